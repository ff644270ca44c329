"""The process that runs one query: a script that needs only the standard library, to start fast.

It reads the arguments of `answer`. It writes lists of rows, and then (columns, truncated) or what
went wrong.
"""

import marshal
import os
import sqlite3
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import Any

MB = 2**20
MAX_VALUE_BYTES = 16 * MB
MAX_WORKING_BYTES = 512 * MB
MAX_PROCESS_BYTES = 2048 * MB

_READS = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_UNSAFE_FUNCTIONS = {"load_extension", "fts3_tokenizer"}
_ONLY_SELECT = "Queries only read. Give one SELECT, such as: SELECT * FROM matches"
_PAGE_ROWS = 256

Answer = tuple[list[str], bool] | str


def answer(uri: str, sql: str, max_rows: int, max_bytes: int) -> Answer:
    denied = False

    def authorize(action: int, _: str | None, name: str | None, *context: str | None) -> int:
        nonlocal denied
        unsafe = action == sqlite3.SQLITE_FUNCTION and name in _UNSAFE_FUNCTIONS
        if action in _READS and not unsafe:
            return sqlite3.SQLITE_OK
        denied = True
        return sqlite3.SQLITE_DENY

    try:
        connection = _connect(uri)
        connection.set_authorizer(authorize)
        return _fetch(connection.execute(sql), max_rows, max_bytes)
    except MemoryError:
        return f"The query needs more than {MAX_WORKING_BYTES // MB} MB of memory. Narrow it."
    except sqlite3.DataError:
        return f"A value is larger than {MAX_VALUE_BYTES // MB} MB. Ask for less."
    except (sqlite3.Error, ValueError) as error:
        if denied or str(error).startswith("cannot modify") or "not be modified" in str(error):
            return _ONLY_SELECT
        # SQLite quotes the SQL back, which may be long or hold control characters.
        said = "".join(c if c.isprintable() else " " for c in str(error)[:300])
        return f"The query failed: {said.rstrip('.')}."


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.executescript(f"""
        PRAGMA query_only = ON;
        PRAGMA temp_store = MEMORY;  -- So a huge sort meets the heap limit, and not the disk's.
        PRAGMA hard_heap_limit = {MAX_WORKING_BYTES};
        SELECT * FROM json_each('[]'), json_tree('[]');  -- The authorizer refuses their set-up.
    """)
    connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
    return connection


def _fetch(cursor: sqlite3.Cursor, max_rows: int, max_bytes: int) -> Answer:
    if cursor.description is None:
        return _ONLY_SELECT
    columns = [column[0] for column in cursor.description]
    page: list[Any] = []
    size, truncated = 0, False
    for count, row in enumerate(cursor):
        if truncated := count == max_rows:
            break
        size += sys.getsizeof(row) + sum(map(sys.getsizeof, row))
        if size > max_bytes:
            return f"The result is larger than {max_bytes // MB} MB. Ask for less."
        page.append(row)
        if len(page) == _PAGE_ROWS:
            _send(page)
            page = []
    _send(page)
    return columns, truncated


def _send(message: Answer | list[Any]) -> None:
    marshal.dump(marshal.dumps(message), sys.stdout.buffer)  # As bytes, it is read in one go.


def _limit_memory() -> None:
    """A second bound, for builds of SQLite that do not count their heap."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # Already lower, or not supported here.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_PROCESS_BYTES, MAX_PROCESS_BYTES))


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot stop us."""
    while os.getppid() == parent:
        time.sleep(0.05)
    os._exit(1)


if __name__ == "__main__":
    if sys.platform != "win32":  # There, a parent's id never changes and may be a launcher's.
        Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    _limit_memory()
    _send(answer(*marshal.loads(sys.stdin.buffer.read())))
