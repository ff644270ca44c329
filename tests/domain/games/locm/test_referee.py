"""Replays games recorded on the official engines, comparing after every action."""

import pytest

from deckfold_domain import Refused, Rng
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm.cards import letters
from deckfold_domain.games.locm.commands import ChooseDeck, EndTurn, PickCard
from deckfold_domain.games.locm.events import TurnStarted
from deckfold_domain.testing import Scenario
from tests.domain.games.locm.odds import surprises
from tests.domain.games.locm.traces import (
    TRACE_FILES,
    command_of,
    opened,
    read_traces,
    recorded_cards,
)


def recorded_form(state):
    return [
        {
            "health": player.health,
            "mana": player.mana,
            "max_mana": player.max_mana,
            **(
                {"next_rune": max(player.runes, default=0)}
                if state.version == "1.2"
                else {"health_lost": player.health_lost}
            ),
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


def replay_building(trace):
    table, rng = opened(trace)
    if trace["version"] == "1.5":
        for seat, numbers in enumerate(trace["picks"]):
            table.when(seat, ChooseDeck(tuple(numbers)), rng)
    else:
        for triple, *positions in zip(trace["triples"], *trace["picks"], strict=True):
            assert [card.number for card in table.view("spectator").triple] == triple
            for seat, position in enumerate(positions):
                table.when(seat, PickCard(position), rng)
    first_turn = [type(event) for event in table.history].index(TurnStarted)
    dealt = Scenario(GAME, table.setup.options).given(*table.history[:first_turn]).state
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
    table = replay_building(trace)
    for number, turn in enumerate(trace["turns"], start=1):
        if number > 1:
            table.when(1 - turn["player"], EndTurn())
        assert table.state.active == turn["player"], f"turn {number}"
        assert recorded_form(table.state) == turn["state"], f"turn {number}"
        if trace["end"] == "forfeit" and number == len(trace["turns"]):
            return
        replay_turn(table, turn)
    assert table.outcome.results[trace["winner"]] == "win"


@pytest.mark.parametrize("path", TRACE_FILES, ids=lambda path: path.name)
def test_every_game_of_the_official_referee_replays_exactly_and_its_cards_follow_l60(path):
    generated = []
    for trace in read_traces(path):
        try:
            replay(trace)
        except AssertionError as error:
            error.add_note(f"In game {trace['id']} of {path}.")
            raise
        if trace["version"] == "1.5":
            generated += recorded_cards(trace)
    # The same odds that our generator is held to, so a misreading of L60 would show here.
    assert surprises(generated) == {}
