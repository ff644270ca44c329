"""The same table with a viewer's unknowns dealt afresh, for the leak check."""

from collections.abc import Sequence

from msgspec.structs import replace

from deckfold_domain import Rng, Viewer

from .cards import Card
from .state import Instance, Player, State


def twin(state: State, viewer: Viewer, rng: Rng) -> State:
    if viewer == "judge":
        return state
    players = tuple(
        _reshuffled(player, rng) if seat == viewer else _redrafted(state, player, rng)
        for seat, player in enumerate(state.players)
    )
    return replace(state, pool=_other_pool(state, rng), players=players)


def _other_pool(state: State, rng: Rng) -> tuple[int, ...]:
    offered = {card.number for triple in state.triples for card in triple}
    unseen = rng.sample(
        "twin", sorted(state.cards.keys() - offered), len(state.pool) - len(offered)
    )
    return rng.shuffled("twin", [*sorted(offered), *unseen])


def _reshuffled(player: Player, rng: Rng) -> Player:
    cards = rng.shuffled("twin", [copy.card for copy in player.deck])
    return replace(player, deck=_refaced(player.deck, cards))


def _redrafted(state: State, player: Player, rng: Rng) -> Player:
    picks = tuple(rng.choice("twin", triple) for triple in state.triples[: len(player.picks)])
    cards = rng.shuffled("twin", picks)
    hand, deck = _refaced(player.hand, cards), _refaced(player.deck, cards[len(player.hand) :])
    return replace(player, picks=picks, hand=hand, deck=deck)


def _refaced(copies: Sequence[Instance], cards: Sequence[Card]) -> tuple[Instance, ...]:
    # Ids stay: they follow from a card's place in the deck (L6), and so are no secret.
    return tuple(Instance(copy.id, cards[place]) for place, copy in enumerate(copies))
