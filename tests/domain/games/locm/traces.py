"""Games recorded on the official engines, and how to deal them again."""

import gzip
import os
from functools import cache
from pathlib import Path

import msgspec
import pytest

from deckfold_domain import Rng
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm.cards import KEYWORDS, Card
from deckfold_domain.games.locm.commands import Attack, EndTurn, Summon, UseItem
from deckfold_domain.games.locm.events import CardsGenerated
from deckfold_domain.games.locm.state import Options
from deckfold_domain.testing import Scenario

_USUAL = Path(__file__).parents[4] / "../shared/locm"
TRACE_FILES = (
    [Path(named)]
    if (named := os.environ.get("LOCM_TRACES"))
    else [_USUAL / f"referee-{version}.jsonl.gz" for version in ("1.2", "1.5")]
)
KINDS = ("creature", "green", "red", "blue")


def read_traces(path):
    """Each game of a file of either version. Skips the test if there is no such file."""
    if not (path := path.resolve()).is_file():
        pytest.skip(f"No traces at {path}. Set LOCM_TRACES to a file of recorded LOCM games.")
    lines = _lines(path)
    assert lines, f"{path} holds no games."
    return map(msgspec.json.decode, lines)


@cache
def _lines(path):
    data = path.read_bytes()
    text = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    return [line for line in text.splitlines() if line.strip()]


class RecordedDeal(Rng):
    """Answers with a trace's triples and decks, which must come from what the rules offer."""

    def __init__(self, trace):
        super().__init__("unused")
        self.trace = trace
        self.triples = iter(trace.get("triples", ()))

    def sample(self, label, items, count):
        if label == "pool":
            offered = {number for triple in self.trace["triples"] for number in triple}
            answer = [*sorted(offered), *(n for n in items if n not in offered)][:count]
        else:
            answer = next(self.triples)
        assert len(answer) == count and set(answer) <= set(items)
        return tuple(answer)

    def shuffled(self, label, items):
        deck = self.trace["decks"][int(label.removeprefix("deck:"))]
        if self.trace["version"] == "1.5":
            assert sorted(deck) == sorted([card.number, card.id] for card in items)
            by_id = {card.id: card for card in items}
            return tuple(by_id[id] for _, id in deck)
        assert sorted(number for number, _ in deck) == sorted(items)
        return tuple(number for number, _ in deck)


def recorded_cards(trace):
    """The cards that the engine generated for a 1.5 game."""
    same = ("cost", "attack", "defense", "own_health", "enemy_health", "draw", "area")
    return tuple(
        Card(
            number=card["card"],
            name=f"Card {card['card']}",
            kind=KINDS[card["type"]],
            keywords=tuple(word for word in KEYWORDS if word[0].upper() in card["keywords"]),
            **{field: card[field] for field in same},
        )
        for card in trace["cards"]
    )


def opened(trace):
    """The table at which a trace's first cards are on offer, and the Rng for every later step."""
    table, rng = Scenario(GAME, Options(trace["version"])), RecordedDeal(trace)
    if trace["version"] == "1.5":
        return table.given(CardsGenerated(recorded_cards(trace))), rng
    return table.start(rng=rng), rng


def command_of(action):
    word, *numbers = action.split()
    if word == "PASS":
        return EndTurn()
    card, where = int(numbers[0]), int(numbers[1])
    if word == "SUMMON":
        return Summon(card, where)
    return {"USE": UseItem, "ATTACK": Attack}[word](card, None if where == -1 else where)
