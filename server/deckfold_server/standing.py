"""How a match stands now, as far as that decides who may see it."""

from typing import Protocol

from deckfold_domain.match.messages import LIVE, Header
from deckfold_eventstore import Listing

from .history import read_header


class Standing(Protocol):
    """A `Match` is one."""

    @property
    def header(self) -> Header: ...
    @property
    def step(self) -> int: ...
    @property
    def ended(self) -> bool: ...
    def seats_of(self, player: str) -> list[int]: ...


class Listed:
    """The standing of a match that has not been folded. A summary is committed with its step."""

    def __init__(self, listing: Listing) -> None:
        self.header = read_header(listing.header)
        self.step = listing.steps
        self.ended = listing.summary.status not in LIVE
        self._seats = listing.summary.seats

    def seats_of(self, player: str) -> list[int]:
        return [taken.seat for taken in self._seats if taken.player == player]
