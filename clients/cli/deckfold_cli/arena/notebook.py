"""What only the programs' clients can measure, kept beside the key as JSON Lines."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from deckfold_domain.errors import InputError
from deckfold_server.secret_files import arena_path


class Measured(Struct, frozen=True, kw_only=True):
    """One program in one match."""

    format: Literal[1] = 1
    match_id: str
    seat: int
    replies: int
    total_ms: float
    longest_ms: float
    skipped: int  # Includes any past the cap on logged refusals.


class _Versioned(Struct):
    format: int


def note(db: str, measured: Measured) -> None:
    """The line is on disk when this returns."""
    (path := _path(db)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + msgspec.json.encode(measured) + b"\n")
        file.flush()
        os.fsync(file.fileno())


def read_notes(db: str) -> dict[tuple[str, int], Measured]:
    """By match and seat. A line that a crash tore costs only its own figures."""
    path, found = _path(db), {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, RecursionError):
            if msgspec.json.decode(line, type=_Versioned).format > 1:
                raise InputError(f"{path} is from a newer Deckfold. Upgrade, or move it aside.")
            measured = msgspec.json.decode(line, type=Measured)
            found[measured.match_id, measured.seat] = measured
    return found


def _path(db: str) -> Path:
    return arena_path(db) / "thinking.jsonl"
