"""Replays games recorded on the official engine, comparing after every action."""

import gzip
import os
from pathlib import Path

import msgspec
import pytest

from deckfold_domain import Refused, Rng
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm.cards import letters
from deckfold_domain.games.locm.commands import Attack, EndTurn, PickCard, Summon, UseItem
from deckfold_domain.games.locm.events import TurnStarted
from deckfold_domain.testing import Scenario

USUAL_TRACES = Path(__file__).parents[4] / "../shared/locm/referee-1.2.jsonl.gz"


class RecordedDeal(Rng):
    """Answers with a trace's triples and decks, which must come from what the rules offer."""

    def __init__(self, trace):
        super().__init__("unused")
        self.trace = trace
        self.triples = iter(trace["triples"])

    def sample(self, label, items, count):
        if label == "pool":
            offered = {number for triple in self.trace["triples"] for number in triple}
            answer = [*sorted(offered), *(n for n in items if n not in offered)][:count]
        else:
            answer = next(self.triples)
        assert len(answer) == count and set(answer) <= set(items)
        return tuple(answer)

    def shuffled(self, label, items):
        deck = [number for number, _ in self.trace["decks"][int(label.removeprefix("deck:"))]]
        assert sorted(deck) == sorted(items)
        return tuple(deck)


def command_of(action):
    word, *numbers = action.split()
    if word == "PASS":
        return EndTurn()
    card, where = int(numbers[0]), int(numbers[1])
    if word == "SUMMON":
        return Summon(card, where)
    return {"USE": UseItem, "ATTACK": Attack}[word](card, None if where == -1 else where)


def recorded_form(state):
    return [
        {
            "health": player.health,
            "mana": player.mana,
            "max_mana": player.max_mana,
            "next_rune": max(player.runes, default=0),
            "next_draw": player.next_draw,
            "deck": len(player.deck),
            "hand": [copy.id for copy in player.hand],
            "lanes": [
                [
                    {
                        "id": creature.id,
                        "card": creature.card.number,
                        "attack": creature.attack,
                        "defense": creature.defense,
                        "keywords": letters(creature.keywords),
                        "can_attack": creature.ready,
                    }
                    for creature in player.board
                    if creature.lane == lane
                ]
                for lane in (0, 1)
            ],
        }
        for player in state.players
    ]


def replay_draft(trace):
    rng = RecordedDeal(trace)
    table = Scenario(GAME).start(rng=rng)
    for triple, *positions in zip(trace["triples"], *trace["picks"], strict=True):
        assert [card.number for card in table.view("spectator").triple] == triple
        for seat, position in enumerate(positions):
            table.when(seat, PickCard(position), rng)
    first_turn = [type(event) for event in table.history].index(TurnStarted)
    dealt = Scenario(GAME).given(*table.history[:first_turn]).state
    assert recorded_form(dealt) == trace["start"]
    for player, deck in zip(dealt.players, trace["decks"], strict=True):
        assert [[copy.card.number, copy.id] for copy in player.hand + player.deck] == deck
    return table


def replay_turn(table, turn):
    seat = turn["player"]

    def compare_legal(legal, done):
        offered = [(p.seat, o.command) for p in GAME.prompts(table.state) for o in p.options]
        assert len(offered) == len(set(offered))
        assert set(offered) == {(seat, command_of(action)) for action in legal}
        for skipped in turn["skipped"]:
            if skipped["before_step"] == done:
                answer = GAME.decide(table.state, seat, command_of(skipped["action"]), Rng(""))
                assert isinstance(answer, Refused), skipped

    for done, step in enumerate(turn["steps"]):
        compare_legal(step["legal"], done)
        assert table.when(seat, command_of(step["action"])).events
        assert recorded_form(table.state) == step["state"], step["action"]
    compare_legal(turn["legal_at_end"], len(turn["steps"]))


def replay(trace):
    assert trace["version"] == "1.2"
    table = replay_draft(trace)
    for number, turn in enumerate(trace["turns"], start=1):
        if number > 1:
            table.when(1 - turn["player"], EndTurn())
        assert table.state.active == turn["player"], f"turn {number}"
        assert recorded_form(table.state) == turn["state"], f"turn {number}"
        if trace["end"] == "forfeit" and number == len(trace["turns"]):
            return
        replay_turn(table, turn)
    assert table.outcome.results[trace["winner"]] == "win"


def test_every_game_of_the_official_referee_replays_exactly():
    path = Path(os.environ.get("LOCM_TRACES") or USUAL_TRACES).resolve()
    if not path.is_file():
        pytest.skip(f"No traces at {path}. Set LOCM_TRACES to a file of recorded LOCM 1.2 games.")
    data = path.read_bytes()
    text = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    lines = [line for line in text.splitlines() if line.strip()]
    assert lines, f"{path} holds no games."
    for line in lines:
        trace = msgspec.json.decode(line)
        try:
            replay(trace)
        except AssertionError as error:
            error.add_note(f"In game {trace['id']} of {path}.")
            raise
