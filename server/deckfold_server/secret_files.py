"""The signing key and the operator's token: files beside the database, made on first use."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from deckfold_domain.errors import InputError
from deckfold_domain.proofs import Signer


def key_path(db: str) -> Path:
    return Path(f"{db}.key")


def operator_token_path(db: str) -> Path:
    return Path(f"{db}.operator")


def load_signer(db: str) -> Signer:
    return Signer(_secret(key_path(db)))


def load_operator_token(db: str) -> str:
    return _secret(operator_token_path(db))


def _secret(path: Path) -> str:
    try:
        if not path.exists():
            _create(path)
        secret = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the folder's permissions.") from None
    if not re.fullmatch("[0-9a-f]{64}", secret):
        raise InputError(f"{path}: this should hold 64 hex digits. Restore it from a backup.")
    return secret


def _create(path: Path) -> None:
    """The file appears whole or not at all, with mode 0600, and never replaces another."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=f"{path.name}.") as draft:
        draft.write(secrets.token_hex(32) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
