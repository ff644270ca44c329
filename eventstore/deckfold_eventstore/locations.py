"""From a location to the database behind it. A driver is imported only when it is needed."""

import re
from pathlib import Path

from .records import Rows
from .store import Store, StoreError


def open_store(location: str, *, write: bool = False) -> Store:
    """Open a log. Readers are always welcome; the one writer creates and migrates it."""
    from .sqlite.store import SqliteStore

    return SqliteStore(_path(location), write=write)


def query(location: str, sql: str, *, max_rows: int, seconds: float) -> Rows:
    """Run one SELECT, bounded in rows, time and memory, or raise `QueryError`."""
    from .sqlite.query import run_query

    return run_query(_path(location), sql, max_rows=max_rows, seconds=seconds)


def _path(location: str) -> Path:
    if url := re.match(r"[a-z][a-z0-9+]+://", location):  # The rest may hold a password.
        raise StoreError(f"{url[0]} is not supported. Give the path of a SQLite file.")
    if not location or re.search(r"[\x00-\x1f]", location):
        raise StoreError(f"{location!r} is not a usable path. Give the path of a SQLite file.")
    return Path(location)
