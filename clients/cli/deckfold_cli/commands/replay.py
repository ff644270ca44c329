import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import DEFAULT_DB, Db, Json, Name, Server, Token, command_line
from ..terminal import say

if TYPE_CHECKING:
    from deckfold_domain.game import Viewer


def replay(
    target: Annotated[
        str, typer.Argument(metavar="MATCH", help="A match's id, the start of one, or an export.")
    ],
    db: Db = DEFAULT_DB,
    server: Server = None,
    at: Annotated[
        int | None, typer.Option(min=0, metavar="STEP", help="Stop after this step.")
    ] = None,
    seen_as: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="SEAT",
            help="A seat's number, spectator or judge. By default a judge, who sees everything; "
            "with --server, your own seat or else a spectator.",
        ),
    ] = None,
    name: Name = None,
    token: Token = None,
    as_json: Json = False,
) -> None:
    """Tell a match in words, and show the board at any step.

    \b
    Examples:
      deckfold replay 3f2a --db deckfold.db --at 70 --as 1
      deckfold replay match.jsonl --json
    """
    from deckfold_client import Client
    from deckfold_eventstore import open_store
    from deckfold_server.export_file import Export, read_export
    from deckfold_server.lookup import find_match

    from ..remote import player_name
    from ..replays import from_export, from_server, print_json, print_replay

    viewer = None if seen_as is None else _read_viewer(seen_as)
    if server:
        with Client(server, player_name(name), token=token) as client:
            found = from_server(client, target, at, viewer)
    else:
        if re.search(r"[./\\]", target) or Path(target).is_file():  # No id has these.
            export = read_export(target)
            say(f"Told as the file has it. To check the file: {command_line('verify', target)}")
        else:
            with open_store(db) as store:
                export = Export.from_store(store, find_match(store, target))
        found = from_export(export, at, "judge" if viewer is None else viewer)
    if as_json:
        print_json(found)
    else:
        print_replay(found)


def _read_viewer(text: str) -> "Viewer":
    from deckfold_domain.errors import InputError

    match text.strip().lower():
        case "judge":
            return "judge"
        case "spectator":
            return "spectator"
        case number if re.fullmatch(r"[0-9]{1,6}", number):
            return int(number)
    raise InputError(f"--as {text[:40]!r} is no viewer. Give a seat's number, spectator or judge.")
