"""Read-only SQL, run in a process of its own so that any query can be stopped."""

import marshal
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Event
from typing import Any

from ..queries import cancelled, distinct, too_slow
from ..records import Rows
from ..store import QueryError
from .files import check_readable, is_frozen, reader_uri, reporting

_SANDBOX = Path(__file__).with_name("sandbox.py")
_POLL_SECONDS = 0.05


def run_query(
    path: Path, sql: str, max_rows: int, seconds: float, max_bytes: int, stop: Event
) -> Rows:
    with reporting(path):
        check_readable(path)
        request = (reader_uri(path, frozen=is_frozen(path)), sql, max_rows, max_bytes)
        match _ask_sandbox(marshal.dumps(request), seconds, stop):
            case (columns, rows, truncated):
                return Rows(distinct(columns), rows, truncated)
            case problem:
                raise QueryError(problem)


def _ask_sandbox(request: bytes, seconds: float, stop: Event) -> Any:
    command = [sys.executable, "-I", "-S", str(_SANDBOX), str(os.getpid())]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as child:
        try:
            reply = _exchange(child, request, seconds, stop)
        finally:
            child.kill()
            child.wait()
    if child.returncode != 0:
        raise QueryError(f"The query's process ended early, with status {child.returncode}.")
    return marshal.loads(reply)


def _exchange(child: Popen[bytes], request: bytes, seconds: float, stop: Event) -> bytes:
    deadline = time.monotonic() + seconds
    assert child.stdin
    with suppress(BrokenPipeError):  # Sent here: after a timeout, `communicate` sends no more.
        child.stdin.write(request)
    while (left := deadline - time.monotonic()) > 0:
        if stop.is_set():
            raise cancelled()
        with suppress(TimeoutExpired):
            return child.communicate(timeout=min(left, _POLL_SECONDS))[0]
    raise too_slow(seconds)
