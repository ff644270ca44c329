"""The list of commands, and the one place where errors become a line and an exit code."""

import io
import os
import sys
from itertools import pairwise

import typer

from .commands import (
    arena,
    backup,
    bot,
    cards,
    check,
    copy,
    deck,
    demo,
    erase,
    explain,
    export,
    follow,
    fork,
    games,
    impact,
    import_match,
    key,
    make_test,
    matches,
    new_game,
    play,
    proto,
    query,
    rebuild,
    receipts,
    replay,
    report,
    restore,
    rule,
    serve,
    simulate,
    token,
    trust,
    verify,
    watch,
)
from .options import shown
from .terminal import say

app = typer.Typer(
    help="A referee for card games, whose every match can be checked. Start with `deckfold demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(demo.demo)
app.command(cls=serve.ServeCommand)(serve.serve)
app.command()(play.play)
app.command()(bot.bot)
app.command()(watch.watch)
app.command()(simulate.simulate)
app.command()(arena.arena)
app.command()(games.games)
app.command()(cards.cards)
app.add_typer(deck.app, name="deck")
app.command()(matches.matches)
app.command()(replay.replay)
app.command()(export.export)
app.command()(verify.verify)
app.command()(receipts.receipts)
app.command()(report.report)
app.command()(explain.explain)
app.command()(rule.rule)
app.command()(query.query)
app.command()(follow.follow)
app.add_typer(token.app, name="token")
app.command()(fork.fork)
app.command()(impact.impact)
app.command()(make_test.make_test)
app.command()(trust.trust)
app.command()(key.key)
app.command()(backup.backup)
app.command()(restore.restore)
app.command()(copy.copy)
app.command("import")(import_match.import_match)
app.command()(rebuild.rebuild)
app.command()(erase.erase)
app.command()(new_game.new_game)
app.command()(check.check)
app.command()(proto.proto)


def main() -> None:
    """Exit 0 on success, 1 when the thing checked is wrong, 2 on bad usage or unreadable input."""
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _refuse_stray_password(sys.argv[1:])
        app(prog_name="deckfold")
    except Exception as error:
        if not (message := _explain(error)):
            raise
        say(f"error: {message}")
        sys.exit(2)


def _refuse_stray_password(words: list[str]) -> None:
    """Anywhere else, a database's URL would be taken for a file or a name, and be echoed."""
    for before, word in pairwise(["", *words]):
        flag, value = word.split("=", 1) if word[:2] == "--" and "=" in word else (before, word)
        if flag not in ("--db", "--to") and value.startswith("postgres") and "://" in value:
            from deckfold_domain.errors import InputError

            raise InputError(f"{shown(value)} is a database. Give it as --db.")


def _explain(error: Exception) -> str:
    """The message of an error that is not a bug of ours."""
    from deckfold_client import ClientError
    from deckfold_domain.errors import InputError
    from deckfold_eventstore import StoreError

    if isinstance(error, InputError | StoreError | ClientError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return ""
