"""Tables for rule tests, reached through events."""

import re
from functools import cache

from deckfold_domain.games.dataclysm import GAME
from deckfold_domain.games.dataclysm import commands as do
from deckfold_domain.games.dataclysm import events as e
from deckfold_domain.testing import Scenario

END = do.EndMain()


@cache
def card_set(*cards):
    """The starter set, a plain 2/2 Grunt, and cards given as the insides of inline tables."""
    grunt = 'name = "Grunt", type = "troop", atk = 2, hp = 2'
    tables = ", ".join("{" + re.sub(r"\s+", " ", card) + "}" for card in (grunt, *cards))
    return GAME.read_cards(f"card = [{tables}]", "test.toml")


def side(hand=(), field=None, deck=("Grunt",) * 10, discard=(), hp=30, curse=0):
    return list(hand), field or {}, list(deck), list(discard), hp, curse


def table(first=None, second=None, cards=(), turn=3, active=0):
    """In Main. Each troop arrived earlier, and its handle is 10 * (seat + 1) + slot."""
    scenario = Scenario(GAME, cards=card_set(*cards))
    for seat, given in enumerate([first, second]):
        hand, field, deck, discard, hp, curse = given or side()
        pile = (*discard, *field.values(), *hand, *deck)
        scenario.given(
            e.DeckShuffled(seat, len(pile), pile),
            e.CardsMilled(seat, tuple(discard), ""),
            *(e.CardDrawn(seat, name) for name in [*field.values(), *hand]),
            *(e.TroopPlayed(ref(seat, slot, field[slot])) for slot in sorted(field)),
            e.HpChanged(seat, hp - 30, ""),
            e.CurseChanged(seat, curse, ""),
        )
    return scenario.given(e.TurnStarted(active, turn), e.PhaseBegan(active, "main"))


def ref(seat, slot, name):
    return e.TroopRef(seat, slot, 10 * (seat + 1) + slot, name)


def seen(scenario, seat):
    return scenario.view("judge").players[seat]


def field(scenario, seat):
    return {t.slot: f"{t.card.name} {t.atk}/{t.hp}" for t in seen(scenario, seat).troops}


def hand(scenario, seat):
    return [card.name for card in seen(scenario, seat).hand]


def story(scenario):
    return [line for event in scenario.events if (line := GAME.describe(event))]


def just(scenario, kind):
    return [event for event in scenario.events if isinstance(event, kind)]


def labels(scenario, seat=0):
    return [option.label for option in scenario.prompt(seat).options]
