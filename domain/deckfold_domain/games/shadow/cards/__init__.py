"""The Shadow's cards and decks. The effect vocabulary is the module `vocabulary`."""

from . import vocabulary
from .card import (
    PAPER,
    PAPER_DECK,
    Card,
    CardSet,
    Keyword,
    Kind,
    Slot,
    by_hand_cards,
    is_paper,
    matches,
    steps_within,
)

__all__ = [
    "PAPER",
    "PAPER_DECK",
    "Card",
    "CardSet",
    "Keyword",
    "Kind",
    "Slot",
    "by_hand_cards",
    "is_paper",
    "matches",
    "steps_within",
    "vocabulary",
]
