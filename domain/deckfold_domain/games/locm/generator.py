"""The cards of a 1.5 match (L51, L60).

Budgets are counted in tenths of mana, which makes every figure of L60 a whole number. Each card
costs the log one draw: a number whose digits, in mixed bases, are all of that card's rolls.
"""

from collections.abc import Sequence
from itertools import permutations
from math import prod
from typing import Any, TypeVar

from msgspec.structs import replace

from deckfold_domain import Rng

from .cards import KEYWORDS, Card

T = TypeVar("T")

CARD_COUNT = 120
_MANA = 10


def _weighted(values: Sequence[T], weights: Sequence[int]) -> list[T]:
    return [value for value, weight in zip(values, weights, strict=True) for _ in range(weight)]


_DICE: dict[str, Sequence[Any]] = {
    "kind": _weighted(("creature", "green", "red", "blue"), (2, 1, 1, 1)),
    "cost": range(13),
    "order": list(permutations(("area", "keywords", "draw", "own_health", "enemy_health"))),
    "area": _weighted((0, 1, 2), (2, 1, 1)),
    "keywords": _weighted(range(7), (10, 5, 3, 2, 1, 1, 1)),
    "which_keywords": list(permutations(KEYWORDS)),
    "draw": _weighted(range(5), (20, 10, 5, 5, 1)),
    "own_health": _weighted((0, 1, 2, 3), (4, 2, 1, 1)),
    "enemy_health": _weighted((0, -1, -2, -3), (4, 2, 1, 1)),
    "attack": range(_MANA, 3 * _MANA),
    "defense": range(_MANA, 3 * _MANA),
}
_OUTCOMES = prod(map(len, _DICE.values()))
_TENTHS_KEPT = (10, 7, 6)  # By area.
_PRICES = (0, 0, _MANA, _MANA, 2 * _MANA)  # By the size of an on-play figure.

# A name is only a handle for people. Nouns grow grander with the card's number, and so its cost.
_ADJECTIVES = "Amber Bleak Coral Dusk Ember Frost Gilded Hollow Iron Jade Lunar Moss"
_NOUNS = {
    "creature": "Gnat Newt Stoat Jackal Boar Ogre Golem Wyvern Hydra Titan",
    "green": "Seed Berry Charm Cloak Gloves Blade Armour Banner Crown Relic",
    "red": "Thorn Dart Snare Dagger Spear Curse Blight Pike Plague Doom",
    "blue": "Spark Drop Vial Tonic Scroll Bolt Wave Storm Comet Nova",
}
_NAMES_BY_KIND = {
    kind: [f"{adjective} {noun}" for noun in nouns.split() for adjective in _ADJECTIVES.split()]
    for kind, nouns in _NOUNS.items()
}
NAMES = frozenset(name for names in _NAMES_BY_KIND.values() for name in names)


def generate(rng: Rng) -> tuple[Card, ...]:
    cards = [_card(_rolls(rng.below("card", _OUTCOMES))) for _ in range(CARD_COUNT)]
    cards.sort(key=lambda card: card.cost)
    return tuple(
        replace(card, number=n, name=_NAMES_BY_KIND[card.kind][n]) for n, card in enumerate(cards)
    )


def _rolls(outcome: int) -> dict[str, Any]:
    rolls = {}
    for name, faces in _DICE.items():
        outcome, face = divmod(outcome, len(faces))
        rolls[name] = faces[face]
    return rolls


def _card(rolls: dict[str, Any]) -> Card:
    kind, budget = rolls["kind"], rolls["cost"] * _MANA
    bought = {}
    for name in rolls["order"]:
        value = rolls[name]
        if name == "area":
            budget = budget * _TENTHS_KEPT[value] // 10  # Exact: it is whole mana until now.
        elif name == "keywords":
            value = 0 if kind == "blue" else min(value, budget // _MANA)
            budget -= value * _MANA
        else:
            value = value if _PRICES[abs(value)] <= budget else 0
            budget -= _PRICES[abs(value)]
        bought[name] = value
    keywords = rolls["which_keywords"][: bought.pop("keywords")]
    sign = -1 if kind in ("red", "blue") else 1
    return Card(
        number=0,
        name="",
        kind=kind,
        cost=rolls["cost"],
        attack=0 if kind == "blue" else sign * ((budget + rolls["attack"]) // _MANA),
        defense=sign * ((budget + rolls["defense"]) // _MANA),
        keywords=tuple(word for word in KEYWORDS if word in keywords),
        **bought,
    )
