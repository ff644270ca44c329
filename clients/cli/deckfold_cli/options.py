"""Arguments and flags that several commands share."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_DB = "deckfold.db"
DEFAULT_ADDRESS = "127.0.0.1:7470"

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="See `deckfold games`.")]
MatchArgument = Annotated[
    str, typer.Argument(metavar="MATCH", help="A match's id, or the start of one.")
]
Db = Annotated[
    str,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        envvar="DECKFOLD_DB",
        help="A SQLite file or postgresql:// URL.",
    ),
]
Server = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help="Go through this server, and not a database."),
]
Name = Annotated[
    str | None,
    typer.Option(envvar="DECKFOLD_NAME", help="Your player name. By default, your login name."),
]
Token = Annotated[
    str | None,
    typer.Option(envvar="DECKFOLD_TOKEN", help="A judge's or the operator's token, for --server."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


def shown(word: str) -> str:
    """A database's location, or any other word, with no password in it."""
    if "://" not in word:
        return word  # `deckfold --help` does without the store.
    import deckfold_eventstore

    return deckfold_eventstore.shown(word)


def command_line(*arguments: object) -> str:
    """A deckfold command that works when pasted into the shell that started this one.

    A URL with a password or options is named by DECKFOLD_DB if that holds it, or else loses them.
    """
    program, found = Path(sys.argv[0]), shutil.which("deckfold")
    if program.name != "deckfold":
        start = [sys.executable, "-m", "deckfold_cli"]
    else:
        start = [
            "deckfold" if found and program.resolve() == Path(found).resolve() else sys.argv[0]
        ]
    return " ".join(map(_quoted, [*start, *map(str, arguments)]))


def _quoted(word: str) -> str:
    if shown(word) != word and word == os.environ.get("DECKFOLD_DB"):
        return '"$DECKFOLD_DB"'
    return shlex.quote(shown(word))
