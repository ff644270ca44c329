"""Building the decks in 1.5 (L51 to L53).

Both shuffles follow the second choice and have labels of their own, so who chooses first changes
no draw.
"""

from collections import Counter

from deckfold_domain import Refused, Rng

from .commands import ChooseDeck
from .events import CardName, CardRef, CardsGenerated, DeckChosen, DeckShuffled, Event
from .generator import CARD_COUNT, generate
from .state import DECK_SIZE, MAX_COPIES, State
from .turns import start_battle

LOWEST_CARDS = ChooseDeck(tuple(place // MAX_COPIES for place in range(DECK_SIZE)))


def start(rng: Rng) -> list[Event]:
    return [CardsGenerated(generate(rng))]


def must_choose(state: State, seat: int) -> bool:
    return bool(state.cards) and not state.players[seat].picks


def instance_id(seat: int, place: int) -> int:
    """The id of a seat's choice. The odd number after it is kept for its copy (L54)."""
    return 2 * (DECK_SIZE * seat + place)


def choose(state: State, seat: int, command: ChooseDeck, rng: Rng) -> list[Event] | Refused:
    if not must_choose(state, seat):
        return Refused("already_picked", f"You have chosen. Wait for seat {1 - seat} to choose.")
    if problem := _problem(state, command.cards):
        return problem
    chosen = DeckChosen(seat, tuple(CardName(n, state.cards[n].name) for n in command.cards))
    if must_choose(state, 1 - seat):
        return [chosen]
    return start_battle(state, chosen, _shuffle, rng)


def _problem(state: State, numbers: tuple[int, ...]) -> Refused | None:
    if len(numbers) != DECK_SIZE:
        return Refused("wrong_deck_size", f"Choose {DECK_SIZE} cards, not {len(numbers)}.")
    for number, copies in Counter(numbers).items():
        if number not in state.cards:
            known = f"The cards are numbered 0 to {CARD_COUNT - 1}."
            return Refused("no_such_card", f"There is no card {number}. {known}")
        if copies > MAX_COPIES:
            card = f"card {number}, {state.cards[number].name}"
            return Refused("too_many_copies", f"Choose at most {MAX_COPIES} of {card}.")
    return None


def _shuffle(state: State, seat: int, rng: Rng) -> DeckShuffled:
    picks = state.players[seat].picks
    cards = [CardRef(instance_id(seat, k), card.number, card.name) for k, card in enumerate(picks)]
    return DeckShuffled(seat, rng.shuffled(f"deck:{seat}", cards))
