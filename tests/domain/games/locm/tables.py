"""Positions for rule tests."""

from msgspec.structs import replace

from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm.cards import KEYWORDS
from deckfold_domain.games.locm.commands import ChooseDeck, EndTurn, PickCard
from deckfold_domain.games.locm.state import Creature, Instance, Options, Player, find, ref
from deckfold_domain.testing import Scenario

CARDS = {card.name: card for card in GAME.cards().cards}
FILLER = CARDS["Beavrat"]
V15 = Options("1.5")
DECKS = (ChooseDeck(tuple(range(119, 89, -1))), ChooseDeck(tuple(range(15)) * 2))


def held(id, name):
    return Instance(id, CARDS[name])


def filler(count, first_id=100):
    return tuple(Instance(first_id + place, FILLER) for place in range(count))


def body(id, attack, defense, letters="", lane=0, ready=True):
    keywords = tuple(word for word in KEYWORDS if word[0].upper() in letters)
    return Creature(id, FILLER, lane, attack, defense, keywords, ready)


def side(**fields):
    """A player in mid-battle, with mana to spare."""
    usual = {"mana": 12, "max_mana": 12, "turn": 12, "deck": filler(10)}
    given = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    return Player(**usual | given)


def battle(first=None, second=None, active=0):
    table = Scenario(GAME)
    players = (first or side(), second or side())
    table.state = replace(table.state, phase="battle", players=players, active=active)
    return table


def drafted(seed=0, rounds=30):
    """Seat 0 takes the first card of each triple, and seat 1 the last."""
    table = Scenario(GAME, seed=seed).start()
    for _ in range(rounds):
        table.when(0, PickCard(0)).when(1, PickCard(2))
    return table


def offered_cards(seed=0):
    """A 1.5 match in which neither seat has chosen."""
    return Scenario(GAME, V15, seed=seed).start()


def built():
    return offered_cards().when(0, DECKS[0]).when(1, DECKS[1])


def pass_turns(table, count=1):
    for _ in range(count):
        table.when(table.state.active, EndTurn())
    return table


def creature(table, id):
    first, second = table.state.players
    return find(first.board + second.board, id)


def figures(table, id):
    """A creature as (attack, defense, keyword letters), or None once it has died."""
    found = creature(table, id)
    return found and (found.attack, found.defense, "".join(w[0].upper() for w in found.keywords))


def healths(table):
    return tuple(player.health for player in table.state.players)


def commands(table):
    return [option.command for option in table.prompt(table.state.active).options]


def named(id, name=FILLER.name):
    return ref(held(id, name))
