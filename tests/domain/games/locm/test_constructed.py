"""What 1.5 changes: the building of decks, areas, and draws without runes."""

import pytest
from msgspec.structs import replace

from deckfold_domain import Refused, Rng, offered
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm import events as e
from deckfold_domain.games.locm.cards import Card
from deckfold_domain.games.locm.commands import Attack, ChooseDeck, PickCard, Summon, UseItem
from deckfold_domain.games.locm.state import Instance
from deckfold_domain.testing import Scenario, play_out
from tests.domain.games.locm.tables import (
    DECKS,
    V15,
    battle,
    body,
    built,
    drafted,
    figures,
    filler,
    healths,
    offered_cards,
    pass_turns,
    side,
)


def fight(first=None, second=None, card=None):
    """A 1.5 battle in which seat 0 holds `card` as id 0."""
    first = replace(first or side(), hand=(Instance(0, card),)) if card else first or side()
    table = battle(replace(first, runes=()), replace(second or side(), runes=()))
    cards = {**table.state.cards, 0: card} if card else table.state.cards
    table.state = replace(table.state, version="1.5", cards=cards)
    return table


def made(kind, attack, defense, area, keywords=()):
    return Card(0, "Made", kind, 2, attack, defense, keywords, 1, -1, 1, area)


def test_l52_both_seats_choose_at_once_and_once_only():
    table = offered_cards()
    assert [prompt.seat for prompt in GAME.prompts(table.state)] == [0, 1]
    table.when(1, DECKS[1]).when(1, DECKS[1]).then_refused("already_picked")
    assert [prompt.seat for prompt in GAME.prompts(table.state)] == [0]
    assert table.when(0, DECKS[0]).state == built().state
    assert table.state.phase == "battle"


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        (range(29), "wrong_deck_size"),
        (range(31), "wrong_deck_size"),
        (range(91, 121), "no_such_card"),
        ((5, 5, *range(28)), "too_many_copies"),
    ],
)
def test_l52_a_deck_is_30_of_the_cards_with_at_most_2_of_each(cards, code):
    offered_cards().when(0, ChooseDeck(tuple(cards))).then_refused(code)


def test_each_version_builds_decks_only_in_its_own_way():
    offered_cards().when(0, PickCard(0)).then_refused("wrong_phase")
    drafted(rounds=0).when(0, DECKS[0]).then_refused("wrong_phase")
    built().when(0, DECKS[0]).then_refused("wrong_phase")


def test_l53_ids_follow_the_order_of_choosing_and_not_the_shuffle():
    for seat, player in enumerate(built().state.players):
        dealt = [(copy.id, copy.card.number) for copy in player.hand + player.deck]
        chosen = [(60 * seat + 2 * k, number) for k, number in enumerate(DECKS[seat].cards)]
        assert sorted(dealt) == chosen != dealt


@pytest.mark.parametrize(("area", "lane"), [(1, 0), (2, 1)])
def test_l54_a_creature_with_area_brings_a_free_copy_that_applies_its_figures(area, lane):
    table = fight(card=made("creature", 3, 4, area, ("charge",))).when(0, Summon(0, 0))
    player = table.state.players[0]
    assert [(c.id, c.lane, c.ready) for c in player.board] == [(0, 0, True), (1, lane, True)]
    assert (healths(table), player.next_draw, player.mana) == ((32, 28), 3, 10)


@pytest.mark.parametrize(("area", "lanes"), [(1, [0, 0]), (2, [1, 1, 1])])
def test_l54_a_copy_with_no_room_does_not_come(area, lanes):
    board = [body(10 + n, 1, 1, lane=lane) for n, lane in enumerate(lanes)]
    table = fight(side(board=board), card=made("creature", 3, 4, area)).when(0, Summon(0, 0))
    assert (figures(table, 0), figures(table, 1), healths(table)) == ((3, 4, ""), None, (31, 29))


@pytest.mark.parametrize(
    ("area", "after", "times"),
    [
        (0, [None, (1, 5, "W"), (1, 5, "")], 1),
        (1, [None, (0, 5, ""), (1, 5, "")], 2),
        (2, [None, (0, 5, ""), (0, 3, "")], 3),
    ],
)
def test_l55_an_item_acts_on_its_area_and_applies_its_figures_for_each(area, after, times):
    foes = side(board=[body(60, 1, 2), body(62, 1, 5, "W"), body(64, 1, 5, lane=1)])
    table = fight(side(board=[body(2, 1, 1)]), foes, made("red", -1, -2, area))
    table.when(0, UseItem(0, 60))
    assert [figures(table, id) for id in (60, 62, 64, 2)] == [*after, (1, 1, "")]
    assert healths(table) == (30 + times, 30 - times)


def test_l55_an_item_with_no_target_applies_once():
    foes = side(board=[body(60, 1, 2), body(62, 1, 5)])
    table = fight(None, foes, made("blue", 0, -2, 2)).when(0, UseItem(0))
    assert (healths(table), figures(table, 60)) == ((31, 27), (1, 2, ""))


def test_l56_every_five_health_lost_since_drawing_earn_a_draw():
    table = fight(side(board=[body(2, 4, 1), body(4, 7, 1)]), side(health=50))
    assert table.when(0, Attack(2)).state.players[1].next_draw == 1
    assert table.when(0, Attack(4)).events[-1] == e.DrawEarned(1, health_lost=11, draws=2)
    second = pass_turns(table).state.players[1]
    assert (len(second.hand), second.health_lost, second.next_draw) == (3, 0, 1)


@pytest.mark.parametrize(
    ("fields", "health", "hand"),
    [
        ({"deck": [], "next_draw": 2}, 10, 0),
        ({"deck": [], "hand": filler(8)}, 30, 8),
        ({"turn": 49}, 30, 1),
        ({"turn": 50}, 20, 1),
        ({"deck": [], "next_draw": 4}, -10, 0),
    ],
)
def test_l57_an_empty_deck_and_the_turn_limit_deal_ten_and_earn_nothing(fields, health, hand):
    table = pass_turns(fight(None, side(**fields)))
    second = table.state.players[1]
    assert (second.health, len(second.hand)) == (health, hand)
    assert (second.health_lost, second.next_draw) == (0, 1)
    assert table.state.winner == (0 if health <= 0 else None)
    assert all(map(GAME.describe, table.events))


@pytest.mark.parametrize("viewer", [0, 1, "spectator", "judge"])
def test_a_choice_is_seen_only_by_its_seat_and_judges(viewer):
    table = offered_cards().when(1, DECKS[1])
    count = 30 if viewer in (1, "judge") else 0
    assert len(GAME.redact(table.state, table.events[0], viewer).cards) == count
    second = table.view(viewer).players[1]
    assert (len(second.picks), second.pick_count) == (count, 30)


@pytest.mark.parametrize("viewer", [0, "spectator"])
def test_a_twin_looks_the_same_at_every_event(viewer):
    table = Scenario(GAME, V15)
    for count, event in enumerate(play_out(GAME, ["random", "greedy"], options=V15).history):
        twin = GAME.twin(table.given(event).state, viewer, Rng(str(count)))
        assert GAME.view(twin, viewer) == table.view(viewer)


def test_a_twin_hides_the_ids_in_a_hand_as_well_as_the_cards():
    state = built().state
    (mine, theirs), (first, second) = GAME.twin(state, 0, Rng("")).players, state.players
    assert mine.deck != first.deck and set(mine.deck) == set(first.deck)
    assert theirs.picks != second.picks
    assert {copy.id for copy in theirs.hand} != {copy.id for copy in second.hand}


@pytest.mark.parametrize("seed", range(5))
def test_the_suggested_deck_is_legal_and_mostly_creatures_on_a_curve(seed):
    table = offered_cards(seed)
    prompt = table.prompt(0)
    deck = ChooseDeck(prompt.options[0].picks[0].suggested)
    assert not isinstance(offered(prompt, deck), Refused)
    picks = table.when(0, deck).view(0).players[0].picks
    assert sum(card.kind == "creature" for card in picks) >= 20
    assert 8 <= sum(card.cost <= 2 for card in picks) <= 16


def test_statistics_count_generated_cards_by_cost_and_kind():
    history = play_out(GAME, ["greedy", "greedy"], options=V15).history
    summon = next(event for event in history if isinstance(event, e.CreatureSummoned))
    assert GAME.played(summon) == (summon.seat, f"{summon.cost}-mana creature")
