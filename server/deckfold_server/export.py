"""A match as a JSON Lines file that can be checked with nothing else at hand."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from deckfold_domain.match.messages import AnyStep
from deckfold_domain.proofs import Head
from deckfold_domain.succession import Succession
from deckfold_eventstore import Record, Store, Text

from .history import head_of, read_header, receipt_of
from .key_lines import successions_of
from .problems import no_such_match

UNREADABLE = (ValueError, RecursionError)  # What decoding JSON can raise.


class _Line(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True, kw_only=True):
    pass


class RowLine(_Line, frozen=True, kw_only=True):
    """A row of the log."""

    step: int
    body: str
    salt: str
    hash: str
    ended: bool
    key: str
    signature: str


class HeaderLine(RowLine, frozen=True, tag="header", kw_only=True):
    format: Literal[1]
    cards: str  # The card set, as the text that the header's hash names.
    texts: tuple[Text, ...]  # Names and other free text, unless erased.
    successions: tuple[Succession, ...] = ()  # Every change of the server's key, oldest first.


class StepLine(RowLine, frozen=True, tag="step", kw_only=True):
    pass


class RefusalLine(RowLine, frozen=True, tag="refusal", kw_only=True):
    """It follows the line of the head that it met."""


class SealLine(_Line, frozen=True, tag="seal", kw_only=True):
    head: Head  # The latest.
    seed: str


Line = HeaderLine | StepLine | RefusalLine | SealLine


def export_lines(store: Store, match_id: str, *, for_judge: bool = True) -> Iterator[Line]:
    """It needs neither the game nor the private key. Only a judge gets the faults' tracebacks.

    Damaged rows are exported as they are, so that `verify` can say what is wrong with them.
    """
    if not (chain := store.read(match_id)):
        raise no_such_match(match_id)
    first, last = chain[0], chain[-1]
    cards = ""
    with suppress(*UNREADABLE):
        cards = store.card_set(read_header(first.body).card_set_hash) or ""
    refusals = [record for record in store.refusals(match_id) if record.step <= last.step]
    named = chain[1:] + refusals if for_judge else chain[1:]
    texts = store.texts([text_hash for record in named for text_hash in text_hashes(record.body)])
    yield HeaderLine(
        format=1,
        cards=cards,
        texts=tuple(texts[text_hash] for text_hash in sorted(texts)),
        successions=successions_of(store, first),
        **_row(first),
    )
    for record in sorted(chain[1:] + refusals, key=lambda r: (r.step, r.kind == "refusal")):
        yield (StepLine if record.kind == "step" else RefusalLine)(**_row(record))
    with suppress(*UNREADABLE):
        yield SealLine(head=_latest_head(last), seed=first.seed)


def export_bytes(store: Store, match_id: str, *, for_judge: bool = True) -> bytes:
    lines = export_lines(store, match_id, for_judge=for_judge)
    return msgspec.json.Encoder().encode_lines(lines)


class _TextsOfCommand(Struct):
    type: str
    name_hash: Any = ""
    reason_hash: Any = ""
    note_hash: Any = ""


class _Texts(Struct):
    command: _TextsOfCommand
    fault_hash: str = ""


def text_hashes(body: str) -> list[str]:
    """The erasable texts that a step or a refusal refers to."""
    try:
        found = msgspec.json.decode(body, type=_Texts)
    except UNREADABLE:
        return []
    command = found.command
    hashes = (command.name_hash, command.reason_hash, command.note_hash)
    ours = hashes if command.type in ("join", "rule", "concede") else ()
    return [
        text_hash for text_hash in (*ours, found.fault_hash) if text_hash and type(text_hash) is str
    ]


def _row(record: Record) -> dict[str, Any]:
    return {field: getattr(record, field) for field in RowLine.__struct_fields__}


def _latest_head(last: Record) -> Head:
    if last.kind == "header":
        return head_of(last, read_header(last.body).at, "")
    return receipt_of(last, msgspec.json.decode(last.body, type=AnyStep)).head
