"""Reading an export. It is only read here: `verify` says whether any of it is true."""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import msgspec

from deckfold_domain.catalog import Catalog
from deckfold_domain.errors import InputError
from deckfold_domain.match.codec import to_json
from deckfold_domain.succession import Succession
from deckfold_eventstore import Kind, Record, Store, Text

from .export import UNREADABLE, HeaderLine, Line, RowLine, SealLine, StepLine, export_lines
from .history import Moment, opening, read_header, unfold

T = TypeVar("T")

MAX_FILE_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Export:
    """One match, from a file or a store."""

    header: Record  # With the seed, if there is a seal.
    rows: tuple[Record, ...]  # Steps and refusals, in the order of the file.
    cards: str
    texts: tuple[Text, ...]
    seal: SealLine | None  # None if the tail was cut off.
    successions: tuple[Succession, ...] = ()

    @classmethod
    def from_store(cls, store: Store, match_id: str) -> Self:
        return cls.from_lines(export_lines(store, match_id))

    @classmethod
    def from_lines(cls, lines: Iterable[Line]) -> Self:
        """From a header, then rows, and then perhaps a seal."""
        first, *rest = lines
        assert isinstance(first, HeaderLine)
        seal = rest[-1] if rest and isinstance(rest[-1], SealLine) else None
        match_id = ""
        with suppress(*UNREADABLE):
            match_id = read_header(first.body).match_id
        rows = tuple(
            _record(match_id, "step" if isinstance(line, StepLine) else "refusal", line)
            for line in rest
            if isinstance(line, RowLine)
        )
        header = _record(match_id, "header", first, seal.seed if seal else "")
        return cls(header, rows, first.cards, first.texts, seal, first.successions)

    @property
    def match_id(self) -> str:
        return self.header.match_id

    @cached_property
    def steps(self) -> tuple[Record, ...]:
        return tuple(row for row in self.rows if row.kind == "step")

    @cached_property
    def refusals(self) -> tuple[Record, ...]:
        return tuple(row for row in self.rows if row.kind == "refusal")

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Names and other free text by their hashes. Erased ones are missing."""
        return {text.hash: text.text for text in self.texts}

    def moments(self, catalog: Catalog) -> Iterator[Moment]:
        """The match at its header and after each step, folded from the stored events."""
        reached = 0
        try:
            header = read_header(self.header.body)
            if header.seats not in catalog.for_match(header.game, header.rules_version).seats:
                raise ValueError("the game is not played with that number of seats")
            first = opening(catalog, self.header, self.cards)
            yield first
            reached = 1
            for moment in unfold(first, self.steps):
                yield moment
                reached += 1
        except InputError:
            raise
        except Exception as error:  # A game's fold may raise anything on events it never made.
            raise InputError(
                f"Step {reached} of this export cannot be replayed: {str(error)[:200]}. "
                "Run `deckfold verify` on it."
            ) from None


def read_export(path: str | os.PathLike[str]) -> Export:
    """Read an export, or raise InputError if the file is not one."""
    file: JsonLines[Line] = JsonLines(path, Line, "an export")
    lines: list[Line] = []
    for line in file:
        if not lines and not isinstance(line, HeaderLine):
            raise file.error("An export starts with its header. Export the match again.")
        if lines and (isinstance(line, HeaderLine) or isinstance(lines[-1], SealLine)):
            raise file.error("An export holds one match and ends with its seal. Export it again.")
        lines.append(line)
    return Export.from_lines(lines)


def _record(match_id: str, kind: Kind, line: RowLine, seed: str = "") -> Record:
    fields = {name: getattr(line, name) for name in RowLine.__struct_fields__}
    return Record(match_id=match_id, kind=kind, seed=seed, **fields)


class JsonLines(Generic[T]):
    """The values in a JSON Lines file, however an editor or a shell has saved it."""

    def __init__(
        self, path: str | os.PathLike[str], line_type: Any, what: str, *, may_be_torn: bool = False
    ) -> None:
        """With `may_be_torn`, a last line that a crash left half written is skipped."""
        self._path, self._what, self._may_be_torn = Path(path), what, may_be_torn
        self._decoder: msgspec.json.Decoder[T] = msgspec.json.Decoder(line_type)
        self._position = 0
        self._text = self._read()

    def __iter__(self) -> Iterator[T]:
        for number, line in enumerate(re.finditer(r"\S[^\r\n]*", self._text)):
            self._position = line.start()
            try:
                yield decode_strictly(self._decoder, line[0])
            except UNREADABLE as error:
                torn = line.end() == len(self._text) and "truncated" in str(error)
                if not (number and torn and self._may_be_torn):
                    raise self.error(self._explain(line[0], error, first=not number)) from None

    def error(self, message: str) -> InputError:
        """An error at the line that was read last."""
        line = 1 + max(self._text.count(end, 0, self._position) for end in "\r\n")
        return InputError(f"{self._path}:{line}: {message}")

    def _read(self) -> str:
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}. Give {self._what}.") from None
        if data.startswith(b"SQLite format 3"):
            raise InputError(f"{self._path} is a database, not {self._what}. Give it as --db.")
        if len(data) > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES // 2**20
            raise InputError(f"{self._path} is over {limit} MiB, the limit for {self._what}.")
        encoding = json.detect_encoding(data)
        try:
            text = codecs.decode(data, encoding)
        except UnicodeDecodeError as error:
            line = 1 + data.count(b"\n", 0, error.start)
            message = f"This is not UTF-8 or UTF-16 text, so it is not {self._what} as it was made."
            raise InputError(f"{self._path}:{line}: {message} Get a fresh copy.") from None
        if not text or text.isspace():
            raise InputError(f"{self._path} is empty. Give {self._what}.")
        return text

    def _explain(self, line: str, error: Exception, *, first: bool) -> str:
        reason = explain(error)
        if not first:
            return f"This line is damaged ({reason}). Get a fresh copy of the file."
        with suppress(*UNREADABLE, AttributeError, TypeError):
            fields = msgspec.json.decode(line)
            if fields.get("kind") in ("header", "seat") and fields.get("format", 1) > 1:
                return "This file has a newer format than this release reads. Upgrade deckfold."
            if fields.get("kind") == "seat" and "export" in self._what:
                return "This is a receipts file. Give the export, and this file as --receipts."
            if fields.get("kind") == "header" and "export" not in self._what:
                return f"This is an export, not {self._what}."
        return f"This is not {self._what}, which has one JSON object on each line ({reason})."


def explain(error: Exception) -> str:
    """Why some JSON could not be decoded, in a few words."""
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return "it breaks off part way" if "truncated" in str(error) else str(error)[:200]


def decode_strictly(decoder: msgspec.json.Decoder[T], text: str) -> T:
    """Decode, but refuse what a decoder passes over: a repeated member or an unknown one."""
    value = decoder.decode(text)
    if (understood := to_json(value)) != text:
        _refuse_unknown(json.loads(text, object_pairs_hook=_once_each), json.loads(understood))
    return value


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for name, value in pairs:
        if name in members:
            raise ValueError(f"the member {name[:40]!r} is given twice")
        members[name] = value
    return members


def _refuse_unknown(given: Any, understood: Any) -> None:
    if isinstance(given, dict) and isinstance(understood, dict):
        for name, value in given.items():
            if name not in understood:
                raise ValueError(f"the member {name[:40]!r} is unknown")
            _refuse_unknown(value, understood[name])
    elif isinstance(given, list) and isinstance(understood, list):
        if len(given) > len(understood):
            raise ValueError("a list has more items than belong in it")
        for pair in zip(given, understood, strict=False):
            _refuse_unknown(*pair)
