import pytest

from deckfold_domain import Outcome
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm import events as e
from deckfold_domain.games.locm.commands import Attack, EndTurn, Summon, UseItem
from tests.domain.games.locm.tables import (
    battle,
    body,
    creature,
    drafted,
    filler,
    healths,
    held,
    named,
    pass_turns,
    side,
)


def next_turn(**fields):
    """Seat 1, as its turn starts."""
    return pass_turns(battle(side(), side(**fields))).state.players[1]


def test_l9_turns_alternate_and_each_starts_with_a_draw():
    table = drafted()
    assert (table.state.active, len(table.state.players[0].hand)) == (0, 5)
    table.when(1, EndTurn()).then_refused("not_your_turn")
    top = table.state.players[1].deck[0]
    table.when(0, EndTurn()).then(
        e.TurnEnded(0),
        e.TurnStarted(1, turn=1, mana=2, draws=1),
        e.CardDrawn(1, named(12, top.card.name), "turn"),
    )
    assert (table.state.active, len(table.state.players[1].hand)) == (1, 6)
    assert pass_turns(table).state.active == 0


def test_l10_mana_is_the_turn_number_up_to_12_and_rests_in_the_enemys_turn():
    table = drafted()
    for mana in [*range(1, 13), 12, 12]:
        for _ in range(2):
            assert (table.state.players[0].mana, table.state.players[0].max_mana) == (mana, mana)
            pass_turns(table)


def test_l11_the_bonus_lasts_until_seat_1_ends_a_turn_with_no_mana():
    assert pass_turns(drafted(), 25).state.players[1].max_mana == 13
    second = side(turn=0, mana=1, max_mana=1, bonus=True, hand=[held(2, "Murgling")])
    table = pass_turns(battle(side(), second)).when(1, Summon(2, 0))
    assert pass_turns(table, 2).state.players[1].max_mana == 2
    assert e.BonusLost(1) in table.events
    assert pass_turns(table, 2).state.players[1].max_mana == 3


def test_l12_a_turn_readies_its_players_creatures_and_unreadies_the_enemys():
    table = battle(side(board=[body(1, 1, 1), body(3, 1, 1)]), side(board=[body(2, 1, 1)]))
    pass_turns(table.when(0, Attack(1)))
    assert [creature(table, id).ready for id in (1, 3, 2)] == [False, False, True]
    pass_turns(table)
    assert [creature(table, id).ready for id in (1, 3, 2)] == [True, True, False]
    assert not creature(table, 1).has_attacked


def test_l13_a_turn_draws_the_next_draw_which_returns_to_1():
    player = next_turn(next_draw=3)
    assert (len(player.hand), len(player.deck), player.next_draw) == (3, 7, 1)


@pytest.mark.parametrize(
    ("before", "health", "runes", "deck"),
    [
        ({"deck": (), "health": 44}, 25, (20, 15, 10, 5), 0),
        ({"deck": filler(1), "next_draw": 3}, 20, (15, 10, 5), 0),
        ({"deck": (), "hand": filler(8)}, 25, (20, 15, 10, 5), 0),
        ({"deck": (), "runes": (), "health": 9}, 0, (), 0),
        ({"turn": 49}, 30, (25, 20, 15, 10, 5), 9),
        ({"turn": 50}, 25, (20, 15, 10, 5), 10),
    ],
)
def test_l14_an_empty_deck_or_the_turn_limit_costs_a_rune(before, health, runes, deck):
    player = next_turn(**before)
    assert (player.health, player.runes, len(player.deck)) == (health, runes, deck)
    assert player.next_draw == 1


def test_l15_a_full_hand_draws_nothing_and_loses_nothing():
    player = next_turn(hand=filler(7, first_id=1), next_draw=3)
    assert (len(player.hand), player.deck, player.next_draw) == (8, filler(10)[1:], 1)


def test_l16_the_top_card_goes_to_the_end_of_the_hand():
    kept, top, under = held(2, "Imp"), held(4, "Wurm"), held(6, "Turta")
    player = next_turn(hand=[kept], deck=[top, under])
    assert (player.hand, player.deck) == ((kept, top), (under,))


def test_l17_health_has_no_upper_limit_and_may_go_below_0():
    table = battle(side(hand=[held(1, "Healing Potion")], board=[body(3, 40, 1)]))
    assert healths(table.when(0, UseItem(1)).when(0, Attack(3))) == (35, -10)


def test_l18_runes_at_or_above_the_new_health_break_for_a_draw_each():
    battle(side(board=[body(1, 10, 1)])).when(0, Attack(1)).then(
        e.AttackMade(0, named(1), None),
        e.HealthChanged(1, -10, 20, "attack", named(1)),
        e.RuneBroken(1, 25, draws=1),
        e.RuneBroken(1, 20, draws=1),
    )
    table = battle(side(health=26, hand=[held(1, "Night Howler"), held(3, "Healing Potion")]))
    player = table.when(0, Summon(1, 0)).when(0, UseItem(3)).state.players[0]
    assert (player.health, player.runes, player.next_draw) == (28, (20, 15, 10, 5), 2)


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize(("own", "enemy", "wins"), [(3, 2, True), (2, 2, True), (2, 3, False)])
def test_l19_the_game_stops_at_0_health_and_a_tie_goes_to_the_active_seat(active, own, enemy, wins):
    sides = [side(health=own, hand=[held(1, "Spiney Chompleaf")]), side(health=enemy)]
    table = battle(sides[active], sides[1 - active], active).when(active, Summon(1, 0))
    assert table.outcome.results[active] == ("win" if wins else "loss")
    assert GAME.prompts(table.state) == []
    table.when(active, EndTurn()).then_refused("game_over")


def test_l19_a_seat_can_lose_while_drawing():
    table = pass_turns(battle(side(), side(deck=(), runes=(5,), next_draw=2)))
    assert table.outcome == Outcome(("win", "loss"), "health")
