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
from .decks import card_names, check_deck, check_setup, ready_decks, table_deck
from .loading import pool, read_cards, unknown_cards
from .printing import ability_text, card_text, figures, modifiers_text, rules_text, step_text

__all__ = [
    "PAPER",
    "PAPER_DECK",
    "Card",
    "CardSet",
    "Keyword",
    "Kind",
    "Slot",
    "ability_text",
    "by_hand_cards",
    "card_names",
    "card_text",
    "check_deck",
    "check_setup",
    "figures",
    "is_paper",
    "matches",
    "modifiers_text",
    "pool",
    "read_cards",
    "ready_decks",
    "rules_text",
    "step_text",
    "steps_within",
    "table_deck",
    "unknown_cards",
    "vocabulary",
]
