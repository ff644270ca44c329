"""What a store does in SQLite's own way."""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from ..records import Ticket
from ..sql_store import SqlStore
from ..store import StoreError
from ..writer import Writer
from .commits import Commits
from .files import check_readable, connect_reader, failure, is_frozen, reporting, scrub, writing
from .tickets import Tickets


class SqliteStore(SqlStore):
    _EACH = "SELECT value FROM json_each(?)"

    def __init__(self, path: Path, *, write: bool) -> None:
        self._path = path
        self._name = str(path)
        self._idle: list[sqlite3.Connection] = []
        self._closed = False
        self._lock = Lock()
        self._tickets = Tickets()
        with reporting(path), ExitStack() as stack:
            self._file = path.resolve()  # The current folder may change while we are open.
            if write:
                self._commits = Commits(path, stack.enter_context(writing(path)))
                self._writer = Writer(self._name, self._commits.commit, partial(failure, path))
                stack.callback(self._writer.close)
            else:
                check_readable(path)
            self._frozen = is_frozen(path)
            self._resources = stack.pop_all()

    @property
    def engine(self) -> str:
        return f"SQLite {sqlite3.sqlite_version}"

    @property
    def shared(self) -> bool:
        return False

    def listen(self, wake: Callable[[], None]) -> None:
        pass  # No other process appends.

    def try_lock(self, name: str) -> bool:
        return True  # The file's one writer has them all.

    def unlock(self, name: str) -> None:
        pass

    def put_ticket(self, ticket: Ticket) -> None:
        self._tickets.put(ticket)

    def drop_ticket(self, ticket_id: str) -> None:
        self._tickets.drop(ticket_id)

    def tickets(self, renew: Collection[str] = ()) -> list[Ticket]:
        return self._tickets.current(renew)

    def close(self) -> None:
        # Readers go first: only as the last connection can the writer fold the WAL into the file.
        with reporting(self._path):
            with self._lock:
                self._closed = True
                while self._idle:
                    self._idle.pop().close()
            self._resources.close()

    def _reporting(self) -> AbstractContextManager[None]:
        return reporting(self._path)

    def _listed(self, by: str) -> str:
        if by in ("game", "status"):
            return f"listed AS l INDEXED BY listed_by_{by}"
        summaries = f"summaries AS s INDEXED BY summaries_by_{by}"
        return f"{summaries} CROSS JOIN listed AS l USING (position)"

    def _scrub(self) -> None:
        with reporting(self._path), self._commits.paused() as connection:
            scrub(self._path, connection)

    def _rows(self, sql: str, *values: str | int) -> list[Any]:
        """Every row at once, since a half-read cursor would block checkpoints."""
        with self._lock:
            if self._closed:
                raise StoreError(f"{self._path} is closed.")
            idle = self._idle.pop() if self._idle else None
        with reporting(self._path):
            connection = idle or connect_reader(self._file, frozen=is_frozen(self._file))
            try:
                return connection.execute(sql, values).fetchall()
            finally:
                with self._lock:
                    # A frozen connection would never notice a writer that starts later.
                    if self._closed or self._frozen:
                        connection.close()
                    else:
                        self._idle.append(connection)
