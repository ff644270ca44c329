"""What makes a deck legal (D1)."""

from collections.abc import Iterator, Mapping

from deckfold_domain import Deck, DeckProblem, Setup
from deckfold_domain.errors import did_you_mean

from .cards import Card, CardSet, TroopCard
from .state import Options

MIN_CARDS, MAX_CARDS = 30, 50
MAX_COPIES = 3
_HINTS = 20  # Each costs a search of the whole set.


def ready_decks(cards: CardSet) -> dict[str, Deck]:
    return {ready.name: ready.deck for ready in cards.decks}


def card_names(cards: CardSet) -> list[str]:
    """Placeholders too, so that a list which holds one is told why it may not."""
    return [card.name for card in cards.cards]


def check_deck(deck: Deck, setup: Setup[Options, CardSet]) -> list[DeckProblem]:
    return list(deck_problems(deck, {card.name: card for card in setup.cards.cards}))


def deck_problems(deck: Deck, cards: Mapping[str, Card | None]) -> Iterator[DeckProblem]:
    """A card given as None exists, but nothing more is known of it."""
    entries = deck.canonical().cards
    size = sum(entry.count for entry in entries)
    if not MIN_CARDS <= size <= MAX_CARDS:
        mend = f"Add {MIN_CARDS - size}" if size < MIN_CARDS else f"Remove {size - MAX_CARDS}"
        yield DeckProblem(f"A deck holds {MIN_CARDS} to {MAX_CARDS} cards, not {size}. {mend}.")
    gpus = [entry for entry in entries if (card := cards.get(entry.card)) and card.gpu]
    gpu_count = sum(entry.count for entry in gpus)
    unknown = 0
    for entry in entries:
        name, card = entry.card, cards.get(entry.card)
        if name not in cards:
            unknown += 1
            hint = did_you_mean(name, cards) if unknown <= _HINTS else ""
            yield DeckProblem(f"No card is named {name!r}. {hint}".strip(), name)
        elif isinstance(card, TroopCard) and card.placeholder:
            yield DeckProblem(f"{name} is a placeholder: only effects make it. Remove it.", name)
        elif entry in gpus and gpu_count > 1:
            limit = f"A deck holds at most one [GPU] card, and this one has {gpu_count}"
            yield DeckProblem(f"{limit}, with {entry.count} of {name}. Keep one in all.", name)
        elif entry.count > MAX_COPIES:
            yield DeckProblem(f"A deck holds at most {MAX_COPIES} {name}, not {entry.count}.", name)
