"""The exact odds of L60, worked out from the rule's text with none of the generator's code."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import floor, sqrt

from deckfold_domain.games.locm.cards import KEYWORDS

KINDS = {"creature": 0.4, "green": 0.2, "red": 0.2, "blue": 0.2}
WEIGHTS = {
    "area": {0: 2, 1: 1, 2: 1},
    "keywords": {0: 10, 1: 5, 2: 3, 3: 2, 4: 1, 5: 1, 6: 1},
    "draw": {0: 20, 1: 10, 2: 5, 3: 5, 4: 1},
    "own_health": {0: 4, 1: 2, 2: 1, 3: 1},
    "enemy_health": {0: 4, -1: 2, -2: 1, -3: 1},
}
SIGMAS = 4.5  # Wide, because hundreds of counts are tested at once.


def purchase(name, value, budget, blue):
    """The value that a card gets for a roll, and the budget left."""
    if name == "area":
        return value, budget * (1, Fraction(7, 10), Fraction(6, 10))[value]
    if name == "keywords":
        count = 0 if blue else min(value, floor(budget))
        return count, budget - count
    price = {0: 0, 1: 0, 2: 1, 3: 1, 4: 2}[abs(value)]
    return (value, budget - price) if price <= budget else (0, budget)


@cache
def facts_to_come(unrolled, budget, blue, area=0):
    odds = Counter()
    if not unrolled:
        # A budget plus a number in [1, 3) covers three whole numbers, the outer two in part.
        whole, part = floor(budget), float(budget % 1)
        figures = {whole + 1: (1 - part) / 2, whole + 2: 1 / 2, whole + 3: part / 2}
        for defense, chance in figures.items():
            odds["area and defense", area, defense] += chance
            for attack, other in ({} if blue else figures).items():
                odds["attack over defense", attack - defense] += chance * other
    for name in sorted(unrolled):
        for rolled, weight in WEIGHTS[name].items():
            chance = weight / sum(WEIGHTS[name].values()) / len(unrolled)
            value, left = purchase(name, rolled, budget, blue)
            odds[name, value] += chance
            if name == "keywords":
                odds.update({("keyword", word): chance * value / 6 for word in KEYWORDS})
            rest = facts_to_come(unrolled - {name}, left, blue, value if name == "area" else area)
            for fact, later in rest.items():
                odds[fact] += chance * later
    return odds


def groups(cost):
    return cost, "cheap" if cost <= 3 else "dear", "any"


@cache
def expected():
    """The chance that a card has each fact, and a cost in each group."""
    odds = Counter()
    for kind, share in KINDS.items():
        for cost in range(13):
            facts = facts_to_come(frozenset(WEIGHTS), Fraction(cost), kind == "blue")
            for fact, chance in {("kind", kind): 1, ("a card",): 1, **facts}.items():
                for group in groups(cost):
                    odds[group, fact] += chance * share / 13
    return odds


def facts_of(card):
    sign = -1 if card.kind in ("red", "blue") else 1
    yield from [("a card",), ("kind", card.kind), ("keywords", len(card.keywords))]
    yield from ((name, getattr(card, name)) for name in WEIGHTS if name != "keywords")
    yield from (("keyword", word) for word in card.keywords)
    yield "area and defense", card.area, sign * card.defense
    if card.kind != "blue" or card.attack:
        yield "attack over defense", sign * (card.attack - card.defense)


def surprises(cards):
    """Each fact that is too common or too rare in these cards, with its count and the due one."""
    seen = Counter((at, fact) for c in cards for fact in facts_of(c) for at in groups(c.cost))
    found = {}
    for fact in seen.keys() | expected().keys():
        due = expected()[fact] * len(cards)
        # The 2 allows for rare facts, whose counts are far from normal.
        slack = SIGMAS * sqrt(max(0, due * (1 - expected()[fact]))) + 2 if due else 0
        if abs(seen[fact] - due) > slack:
            found[fact] = (seen[fact], round(due, 1))
    return found
