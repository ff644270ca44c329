"""Files that commands write."""

from pathlib import Path
from typing import Annotated

import typer

from deckfold_domain.errors import InputError

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]

_BESIDE_A_DATABASE = (".key", ".operator", "-wal", "-shm", "-lock")


def writable(path: Path) -> Path:
    """Refuse a slip that would replace a database, or a file that belongs to one."""
    for suffix in ("", *_BESIDE_A_DATABASE):
        owner = Path(str(path.resolve()).removesuffix(suffix))
        if owner.is_file():
            with owner.open("rb") as file:
                if file.read(15) == b"SQLite format 3":
                    raise InputError(f"{path} is part of a database. Choose another file with -o.")
    return path
