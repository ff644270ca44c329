from typing import Annotated

import typer

from ..options import DEFAULT_DB, Csv, Db, Json
from ..terminal import say


def query(
    sql: Annotated[str, typer.Argument(metavar="SQL", help="One SELECT.")],
    db: Db = DEFAULT_DB,
    as_json: Json = False,
    as_csv: Csv = False,
    max_rows: Annotated[int, typer.Option(min=1, max=10_000_000, help="Stop there.")] = 100_000,
    seconds: Annotated[float, typer.Option(min=0.1, max=86_400, help="Give up after that.")] = 30,
) -> None:
    """Ask the log a question in read-only SQL.

    The views are matches, seats, commands and events.

    Example: deckfold query "select type, count(*) from events group by 1"
    """
    from deckfold_eventstore import query

    from ..tables import print_rows

    found = query(db, sql, max_rows=max_rows, seconds=seconds)
    print_rows(found.columns, found.rows, as_json=as_json, as_csv=as_csv)
    if found.truncated:
        say(f"Only the first {len(found.rows)} rows are shown. Raise --max-rows to see more.")
