"""The one thread that writes. It commits whatever has queued up in one transaction.

Each call into SQLite gives up the GIL, and beside a busy event loop it takes milliseconds to get it
back. So a group goes in as a few many-row statements, and call by call only if that is refused.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from threading import Condition, Lock, Thread

from ..store import Conflict, StoreError
from .files import failure
from .schema import CONFLICT

Row = tuple[str | int, ...]
Change = tuple[str, Row]  # A statement with {} in place of its rows, and one row for it.
_Job = tuple[Sequence[Change], Future[None]]

_ROWS_PER_STATEMENT = 64
_BAD_ROW = (
    sqlite3.IntegrityError,
    sqlite3.DataError,
    sqlite3.ProgrammingError,
    OverflowError,
    UnicodeEncodeError,
)


class Writer:
    """Changes keep their order within a statement; statements run in the order given here."""

    def __init__(
        self, path: Path, connection: sqlite3.Connection, statements: Sequence[str]
    ) -> None:
        self.failed_commits = 0
        self._path = path
        self._connection = connection
        self._statements = statements
        self._queue: list[_Job] = []
        self._closed = False
        self._wake = Condition()
        self._turn = Lock()
        self._thread = Thread(target=self._run, name="deckfold-writer", daemon=True)
        self._thread.start()

    def submit(self, changes: Sequence[Change]) -> Future[None]:
        future: Future[None] = Future()
        with self._wake:
            if self._closed:
                raise StoreError(f"{self._path} is closed.")
            self._queue.append((changes, future))
            if len(self._queue) == 1:
                self._wake.notify()
        return future

    @contextmanager
    def paused(self) -> Iterator[sqlite3.Connection]:
        """The connection, between commits, for what cannot be done in a transaction."""
        with self._turn:
            yield self._connection

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify()
        self._thread.join()

    def _run(self) -> None:
        while queued := self._take():
            if jobs := [job for job in queued if job[1].set_running_or_notify_cancel()]:
                with self._turn:
                    errors = self._commit([changes for changes, _ in jobs])
                for (_, future), error in zip(jobs, errors, strict=True):
                    if error is None:
                        future.set_result(None)
                    else:
                        future.set_exception(self._explain(error))

    def _take(self) -> list[_Job]:
        with self._wake:
            self._wake.wait_for(lambda: self._queue or self._closed)
            queued, self._queue = self._queue, []
        return queued

    def _commit(self, calls: list[Sequence[Change]]) -> Sequence[Exception | None]:
        errors: list[Exception | None] = [None] * len(calls)
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                self._write(list(chain.from_iterable(calls)))
            except _BAD_ROW:
                self._connection.rollback()
                self._connection.execute("BEGIN IMMEDIATE")
                errors = [self._write_alone(changes) for changes in calls]
            self._connection.execute("COMMIT")
        except Exception as error:  # Whatever it was, callers are waiting and more will come.
            # A full disk may have rolled back already; the cause is what callers need to hear.
            with suppress(sqlite3.Error):
                self._connection.rollback()
            self.failed_commits += 1
            return [error] * len(calls)
        return errors

    def _write_alone(self, changes: Sequence[Change]) -> Exception | None:
        refused = None
        self._connection.execute("SAVEPOINT call")
        try:
            self._write(changes)
        except _BAD_ROW as error:
            self._connection.execute("ROLLBACK TO call")
            refused = error
        self._connection.execute("RELEASE call")
        return refused

    def _write(self, changes: Sequence[Change]) -> None:
        grouped: dict[str, list[Row]] = {statement: [] for statement in self._statements}
        for statement, row in changes:
            grouped[statement].append(row)
        for statement, rows in grouped.items():
            for start in range(0, len(rows), _ROWS_PER_STATEMENT):
                chunk = rows[start : start + _ROWS_PER_STATEMENT]
                marks = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
                self._connection.execute(statement.format(marks), list(chain.from_iterable(chunk)))

    def _explain(self, error: Exception) -> StoreError:
        if str(error).startswith(CONFLICT):
            return Conflict(str(error).removeprefix(CONFLICT))
        explained = failure(self._path, error)
        explained.__cause__ = error
        return explained
