"""Copying a database that may be in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ..store import StoreError
from .files import check_log, connect_reader, is_frozen, reporting


def back_up(path: Path, to: Path) -> None:
    with reporting(path):
        check_log(path)
    with reporting(to):
        refuse_taken(to)
        with tempfile.TemporaryDirectory(dir=to.parent, prefix=".deckfold-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _copy(path, draft)
            place(draft, to)


def refuse_taken(path: Path) -> None:
    """A write-ahead log that was left behind would be played into the new file."""
    for taken in (path, Path(f"{path}-wal")):
        if os.path.lexists(taken):
            raise StoreError(f"{taken} exists, and is never overwritten. Choose another path.")


def place(draft: Path, to: Path) -> None:
    """Give a finished file its name, durably, unless the name is taken."""
    refuse_taken(to)
    try:
        os.link(draft, to)
    except OSError:  # Some file systems have no links.
        refuse_taken(to)
        draft.rename(to)
    if os.name == "posix":
        folder = os.open(to.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy(path: Path, draft: Path) -> None:
    with (
        reporting(path),
        closing(connect_reader(path, frozen=is_frozen(path))) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)  # In one step: in several, each write by the server restarts it.
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()  # So that it is one file.
        if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise StoreError(f"{path} is damaged. Use an earlier backup.")
