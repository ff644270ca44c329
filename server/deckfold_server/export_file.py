"""Reading an export. It is only read here: `verify` says whether any of it is true."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from deckfold_domain.catalog import Catalog
from deckfold_domain.errors import InputError
from deckfold_domain.succession import Succession
from deckfold_eventstore import Kind, Record, Store, Text

from .export import UNREADABLE, HeaderLine, Line, RowLine, SealLine, StepLine, export_lines
from .history import Moment, opening, read_header, unfold
from .json_lines import JsonLines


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
