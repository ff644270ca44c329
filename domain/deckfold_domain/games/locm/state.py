"""The table, secrets included."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from deckfold_domain import Setup

from .cards import Card, CardSet, Keyword
from .events import CardRef

SEATS = (0, 1)
LANES = (0, 1)
LANE_SIZE = 3
HAND_SIZE = 8
DRAFT_ROUNDS = 30
RUNES = (25, 20, 15, 10, 5)

Phase = Literal["draft", "battle", "over"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """How a match of Legends of Code and Magic is set up. There is nothing to choose."""


class Instance(Struct, frozen=True):
    """One copy of a card in a hand or a deck. Commands name it by `id`."""

    id: int
    card: Card


class Creature(Struct, frozen=True):
    """A creature in `lane` 0 (left) or 1 (right), with its printed card and current figures.

    It can attack while it is `ready`.
    """

    id: int
    card: Card
    lane: int
    attack: int
    defense: int
    keywords: tuple[Keyword, ...]
    ready: bool = False
    has_attacked: bool = False


class Player(Struct, frozen=True):
    health: int = 30
    runes: tuple[int, ...] = RUNES
    mana: int = 0
    max_mana: int = 0
    bonus: bool = False
    next_draw: int = 1
    turn: int = 0
    picks: tuple[Card, ...] = ()
    deck: tuple[Instance, ...] = ()
    hand: tuple[Instance, ...] = ()
    board: tuple[Creature, ...] = ()  # In the order summoned, across both lanes.


class State(Struct, frozen=True):
    cards: Mapping[int, Card]  # By number.
    phase: Phase = "draft"
    pool: tuple[int, ...] = ()
    triples: tuple[tuple[Card, ...], ...] = ()  # Those offered so far.
    players: tuple[Player, Player] = (Player(), Player())
    active: int = 0
    winner: int | None = None


def initial(setup: Setup[Options, CardSet]) -> State:
    return State({card.number: card for card in setup.cards.cards})


_Copy = TypeVar("_Copy", Instance, Creature)


def find(copies: tuple[_Copy, ...], id: int | None) -> _Copy | None:
    for copy in copies:
        if copy.id == id:
            return copy
    return None


def ref(copy: Instance | Creature) -> CardRef:
    return CardRef(copy.id, copy.card.number, copy.card.name)
