"""The toy game with card files: a line for each card, lowest rank first."""

from dataclasses import replace

from deckfold_domain import Deck, DeckCard, DeckProblem
from deckfold_domain.errors import InputError
from tests.toy_games import TOY, Cards


def _read_cards(text, source):
    names = tuple(text.split())
    if len(names) < 3:
        raise InputError(f"{source} needs three cards.")
    return Cards(names)


def _check_deck(deck, setup):
    many = [DeckProblem(f"Too many of {e.card}.", e.card) for e in deck.cards if e.count > 3]
    return [*TOY.check_deck(deck, setup), *many]


def _decks(cards):
    """They are named after their lowest card, so another set has other names."""
    ends = (cards.names[:3], cards.names[-3:])
    return {end[0].lower(): Deck(tuple(DeckCard(name, 2) for name in end)) for end in ends}


HOMEMADE = replace(TOY, id="homemade", read_cards=_read_cards, check_deck=_check_deck, decks=_decks)
