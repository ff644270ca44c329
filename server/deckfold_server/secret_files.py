"""The signing key and the operator's token: files beside the database, made on first use."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from deckfold_domain.errors import InputError
from deckfold_domain.proofs import Signer
from deckfold_domain.succession import BrokenLine, Succession, line_of


@dataclass(frozen=True)
class KeyFile:
    """A secret on the first line, and a line of JSON for each change of key that led to it."""

    secret: str
    successions: tuple[Succession, ...] = ()

    @property
    def signer(self) -> Signer:
        return Signer(self.secret)

    @property
    def keys(self) -> tuple[str, ...]:
        """The public keys, oldest first."""
        return (*(change.old_key for change in self.successions), self.signer.public_key)

    def encode(self) -> bytes:
        return f"{self.secret}\n".encode() + msgspec.json.Encoder().encode_lines(self.successions)


def key_path(db: str) -> Path:
    return Path(f"{db}.key")


def operator_token_path(db: str) -> Path:
    return Path(f"{db}.operator")


def arena_path(db: str) -> Path:
    """The folder for what an arena keeps outside the log, its programs' logins among it."""
    return Path(f"{db}.arena")


def load_signer(db: str) -> Signer:
    return load_key_file(db).signer


def load_key_file(db: str) -> KeyFile:
    return read_key_file(_made(key_path(db)))


def read_key_file(path: Path) -> KeyFile:
    secret, rest = _read(path)
    with suppress(ValueError, RecursionError, BrokenLine):
        own = KeyFile(secret, tuple(msgspec.json.Decoder(Succession).decode_lines(rest)))
        if line_of(own.keys[-1], own.successions) == own.keys:
            return own
    raise InputError(f"{path}: the lines after the first are damaged. Restore it from a backup.")


def save_key_file(db: str, own: KeyFile) -> None:
    """Replace the key file at once. Through a link, the file that it names is replaced."""
    path = key_path(db).resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".deckfold-") as folder:
        (draft := Path(folder, "key")).touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(own.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    if os.name == "posix":
        parent = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(parent)
        finally:
            os.close(parent)


def load_operator_token(db: str) -> str:
    return _read(_made(operator_token_path(db)))[0]


def _made(path: Path) -> Path:
    try:
        if not path.exists():
            _create(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the folder's permissions.") from None
    return path


def _read(path: Path) -> tuple[str, str]:
    """The secret on the first line, and the rest."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            first, _, rest = file.read(2**20).strip().partition("\n")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path and permissions.") from None
    secret = first.strip()
    if not re.fullmatch("[0-9a-f]{64}", secret):
        raise InputError(f"{path}: this should hold 64 hex digits. Restore it from a backup.")
    return secret, rest


def _create(path: Path) -> None:
    """The file appears whole or not at all, with mode 0600, and never replaces another."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=f"{path.name}.") as draft:
        draft.write(secrets.token_hex(32) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
