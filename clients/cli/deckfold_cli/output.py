"""Files that commands write."""

from pathlib import Path
from typing import Annotated

import typer

from deckfold_domain.errors import InputError

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]

_BESIDE_A_DATABASE = (".key", ".operator", "-wal", "-shm", "-lock")


def writable(path: Path, *inputs: str | Path) -> Path:
    """Refuse a slip that would replace an input, a database, or a file that belongs to one."""
    if path.exists() and any(Path(given).exists() and path.samefile(given) for given in inputs):
        raise InputError(f"{path} is a file that this command reads. Choose another with -o.")
    for suffix in ("", *_BESIDE_A_DATABASE):
        owner = Path(str(path.resolve()).removesuffix(suffix))
        if owner.is_file():
            with owner.open("rb") as file:
                if file.read(15) == b"SQLite format 3":
                    raise InputError(f"{path} is part of a database. Choose another file with -o.")
    return path
