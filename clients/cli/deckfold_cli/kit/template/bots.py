"""House bots. A bot is handed only what its seat may see, so it cannot cheat."""

from deckfold_domain import Prompt, Rng, Setup

from .messages import Bid, Cards, Options, View


def greedy(setup: Setup[Options, Cards], view: View, prompt: Prompt[Bid], rng: Rng) -> Bid:
    """Spend a card that ranks in the hand as the pot ranks among the prizes."""
    hand = view.players[prompt.seat].hand or ()
    prizes = setup.cards.prizes
    smaller = sum(abs(prize) < abs(view.pot) for prize in prizes)
    # A little noise, or a person would soon learn to bid just above it.
    place = smaller * len(hand) // len(prizes) + rng.below("nerve", 2)
    return Bid(hand[min(place, len(hand) - 1)])
