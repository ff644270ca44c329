"""A bot for LOCM 1.2 and 1.5, in the competition's text protocol. It needs only Python."""

import sys
from typing import NamedTuple

HAND, MINE, THEIRS = 0, 1, -1
CREATURE, GREEN, RED, BLUE = range(4)


class Card(NamedTuple):
    number: int
    id: int
    location: int
    kind: int
    cost: int
    attack: int
    defense: int
    keywords: str
    lane: int


def read_block() -> tuple[int, list[Card]]:
    """Our mana, and the cards. The fields that differ between the versions are not needed."""
    mana = int(input().split()[1])
    input()
    for _ in range(int(input().split()[1])):
        input()
    lines = [input().split() for _ in range(int(input()))]
    return mana, [Card._make([*map(int, f[:7]), f[7], int(f[-1])]) for f in lines]


def worth(card: Card) -> float:
    if card.kind != CREATURE:
        return 0
    return (card.attack + card.defense + 6 - card.keywords.count("-")) / (card.cost + 2)


def build(cards: list[Card]) -> list[str]:
    best = sorted(cards, key=worth, reverse=True)
    if len(cards) == 3:
        return [f"PICK {cards.index(best[0])}"]
    return [f"CHOOSE {card.number}" for card in best[:15] * 2]


def battle(mana: int, cards: list[Card]) -> list[str]:
    """Summon the dearest creatures, and attack. The referee skips what turns out illegal."""
    actions = []
    mine = [card for card in cards if card.location == MINE]
    crowd = [sum(card.lane == lane for card in mine) for lane in (0, 1)]
    for card in sorted(cards, key=lambda card: -card.cost):
        lane = crowd.index(min(crowd))
        if (
            card.location == HAND
            and card.kind == CREATURE
            and card.cost <= mana
            and crowd[lane] < 3
        ):
            actions.append(f"SUMMON {card.id} {lane}")
            mana -= card.cost
            crowd[lane] += 1
    guards = {c: c.defense for c in cards if c.location == THEIRS and "G" in c.keywords}
    for card in mine:
        guard = next((g for g, left in guards.items() if g.lane == card.lane and left > 0), None)
        actions.append(f"ATTACK {card.id} {guard.id if guard else -1}")
        if guard:
            guards[guard] -= card.attack
    return actions or ["PASS"]


while True:
    try:
        mana, cards = read_block()
    except EOFError:
        sys.exit()
    print(";".join(battle(mana, cards) if mana else build(cards)), flush=True)
