"""The successions that a store keeps, so that exporting needs no key file."""

from collections.abc import Sequence

import msgspec

from deckfold_domain.errors import InputError
from deckfold_domain.match.codec import to_json
from deckfold_domain.succession import Succession
from deckfold_eventstore import Record, Store

from .secret_files import KeyFile


def publish(store: Store, own: KeyFile) -> None:
    """Bring the store up to date with the key file, which is the first to learn of a change."""
    body = to_json(own.successions)
    kept = [store.key_line(f"key:{key}") for key in own.keys]
    if any(line and line != own.successions[: len(line)] for line in map(_read, kept)):
        raise InputError(
            "That signing key has been replaced by `deckfold key --rotate`. Use the newer key file."
        )
    for key, stored in zip(own.keys, kept, strict=True):
        if stored != body:
            store.put_key_line(f"key:{key}", body)


def was_served_by(store: Store, own: KeyFile) -> bool:
    if any(store.key_line(f"key:{key}") for key in own.keys):
        return True
    signers = (store.read(match_id, stop=1)[0].key for match_id in store.match_ids())
    return any(key in own.keys for key in signers)


def keep_imported(store: Store, match_id: str, successions: Sequence[Succession]) -> None:
    """An imported line is that match's alone, so it cannot change what other exports carry."""
    store.put_key_line(f"match:{match_id}", to_json(successions))


def successions_of(store: Store, header: Record) -> tuple[Succession, ...]:
    return _read(store.key_line(f"match:{header.match_id}") or store.key_line(f"key:{header.key}"))


def _read(body: str | None) -> tuple[Succession, ...]:
    return msgspec.json.decode(body or "[]", type=tuple[Succession, ...])
