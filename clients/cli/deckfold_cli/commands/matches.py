from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from deckfold_domain.errors import InputError, did_you_mean

from ..options import DEFAULT_DB, Csv, Db, Json, Limit, Server
from ..tables import print_rows
from ..terminal import say

if TYPE_CHECKING:
    from deckfold_client import Match


def matches(
    db: Db = DEFAULT_DB,
    server: Server = None,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="Only matches of this game.")
    ] = "",
    status: Annotated[
        list[str] | None,
        typer.Option(
            "--status",
            metavar="STATUS",
            help="waiting, revealing, playing, finished or void; repeatable.",
        ),
    ] = None,
    limit: Limit = 50,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List matches, newest first.

    Example: deckfold matches --status playing
    """

    from deckfold_eventstore import STATUSES

    for word in status or ():
        if word not in STATUSES:
            raise InputError(f"There is no status {word!r}. {did_you_mean(word, STATUSES)}")
    found = list(islice(_listed(db, server, game, status or []), limit + 1))
    rows = [
        [
            match.id,
            match.game,
            match.status,
            match.steps,
            datetime.fromtimestamp(match.created_at // 1000, UTC).strftime("%Y-%m-%d %H:%M:%SZ"),
            ", ".join(seat.name or "(free)" for seat in match.seats),
            ", ".join(seat.result for seat in match.seats if seat.result),
        ]
        for match in found[:limit]
    ]
    columns = ["match_id", "game", "status", "steps", "created", "players", "results"]
    print_rows(columns, rows, as_json=as_json, as_csv=as_csv)
    if len(found) > limit:
        say(f"These are the newest {limit}. Raise --limit to see more.")


def _listed(db: str, server: str | None, game: str, statuses: list[str]) -> Iterator["Match"]:
    from deckfold_client import Client
    from deckfold_client.wire import read_match
    from deckfold_eventstore import open_store
    from deckfold_server.lookup import all_matches, describe_listings

    if server:
        with Client(server) as client:
            yield from client.matches(game=game, statuses=statuses)
    else:
        with open_store(db) as store:
            for listing in all_matches(store, game=game, statuses=statuses):
                yield from map(read_match, describe_listings(store, [listing]))
