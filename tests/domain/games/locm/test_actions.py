from itertools import product

import pytest

from deckfold_domain import Refused, Rng
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm import events as e
from deckfold_domain.games.locm.commands import Attack, EndTurn, Summon, UseItem
from tests.domain.games.locm.tables import (
    battle,
    body,
    commands,
    creature,
    drafted,
    figures,
    healths,
    held,
    named,
    pass_turns,
    side,
)


def fight(attacker, defender):
    """Creature 1 attacks creature 2."""
    table = battle(side(board=[body(1, *attacker)]), side(board=[body(2, *defender)]))
    return table.when(0, Attack(1, 2))


def survivors(table):
    return figures(table, 1), figures(table, 2)


def test_l8_each_lane_holds_three_creatures_in_the_order_summoned():
    table = battle(side(hand=[held(id, "Imp") for id in (1, 3, 5, 7, 9)]))
    for id, lane in [(7, 0), (1, 1), (5, 0), (3, 0)]:
        table.when(0, Summon(id, lane))
    board = table.state.players[0].board
    assert [(c.id, c.lane) for c in board] == [(7, 0), (1, 1), (5, 0), (3, 0)]
    assert commands(table) == [Summon(9, 1), EndTurn()]
    table.when(0, Summon(9, 0)).then_refused("lane_full")
    table.when(0, Summon(9, 2)).then_refused("no_such_lane")


def test_l20_a_card_is_paid_for_and_leaves_the_hand():
    table = battle(side(mana=3, hand=[held(1, "Turta"), held(3, "Imp")])).when(0, Summon(1, 0))
    assert (table.state.players[0].mana, table.state.players[0].hand) == (0, (held(3, "Imp"),))
    table.when(0, Summon(1, 0)).then_refused("not_in_hand")
    table.when(0, Summon(3, 0)).then_refused("not_enough_mana")


def test_l21_every_card_applies_its_on_play_figures_even_against_ward():
    hand = [held(1, "Swamp Terror"), held(3, "Flumpy"), held(5, "Life Sap Drop")]
    table = battle(side(hand=hand), side(board=[body(2, 1, 1, "W")]))
    assert healths(table.when(0, Summon(1, 0))) == (31, 29)
    assert healths(table.when(0, Summon(3, 0))) == (31, 30)
    item = named(5, "Life Sap Drop")
    table.when(0, UseItem(5, 2)).then(
        e.ItemUsed(0, item, named(2), cost=3),
        e.WardBroken(1, named(2), item),
        e.HealthChanged(0, 1, 32, "card", item),
        e.DrawGained(0, 1, item),
    )
    assert table.state.players[0].next_draw == 2


def test_l22_a_summoned_creature_is_ready_only_with_charge():
    table = battle(side(hand=[held(1, "Beavrat"), held(3, "Restless Owl"), held(5, "Buckler")]))
    table.when(0, Summon(1, 1)).then(e.CreatureSummoned(0, named(1), 1, 1, 2, 2, (), ready=False))
    assert creature(table.when(0, Summon(3, 0)), 3).ready
    table.when(0, Summon(5, 0)).then_refused("not_a_creature")


@pytest.mark.parametrize(
    ("item", "targets"), [("Buckler", [3]), ("Rune Axe", [2, 4]), ("Healing Potion", [2, 4, None])]
)
def test_l23_an_items_colour_decides_its_targets(item, targets):
    first = side(hand=[held(1, item)], board=[body(3, 1, 1, ready=False)])
    table = battle(first, side(board=[body(2, 1, 1, "G"), body(4, 1, 1, lane=1)]))
    assert commands(table) == [*(UseItem(1, target) for target in targets), EndTurn()]
    for target in {2, 3, 4, None} - set(targets):
        table.when(0, UseItem(1, target)).then_refused("wrong_target")
    table.when(0, UseItem(1, 77)).then_refused("no_such_target")


def test_l23_a_creature_is_not_an_item():
    battle(side(hand=[held(1, "Imp")])).when(0, UseItem(1)).then_refused("not_an_item")


@pytest.mark.parametrize(
    ("item", "before", "after"),
    [
        ("Protein", (1, 1, "W"), (2, 2, "BW")),
        ("Helm Crusher", (3, 3, "GW"), (3, 1, "")),
        ("Cursed Sword", (1, 2, "W"), (0, 2, "")),
        ("Pierce Armour", (1, 1, "GW"), (1, 1, "W")),
        ("Tome of Thunder", (1, 5), (1, 1, "")),
        ("Decimate", (9, 9, "W"), None),
    ],
)
def test_l24_an_item_changes_keywords_then_attack_then_defense(item, before, after):
    board = [body(2, *before)]
    mine, theirs = (board, []) if item == "Protein" else ([], board)
    table = battle(side(hand=[held(1, item)], board=mine), side(board=theirs))
    pass_turns(table.when(0, UseItem(1, 2)), 2)
    assert (figures(table, 2), healths(table)) == (after, (30, 30))


def test_l25_a_charge_item_readies_but_never_grants_a_second_attack():
    hand = [held(1, "Grow Wings"), held(3, "Grow Wings")]
    table = battle(side(hand=hand, board=[body(5, 1, 1, ready=False)]))
    table.when(0, UseItem(1, 5)).when(0, Attack(5)).when(0, UseItem(3, 5))
    table.when(0, Attack(5)).then_refused("not_ready")


@pytest.mark.parametrize(("target", "health", "defense"), [(None, 26, 5), (2, 29, 2)])
def test_l26_a_blue_item_with_no_target_hits_the_enemy(target, health, defense):
    table = battle(side(hand=[held(1, "Scroll of Firebolt")]), side(board=[body(2, 1, 5)]))
    table.when(0, UseItem(1, target))
    assert (healths(table), creature(table, 2).defense) == ((30, health), defense)


def test_l27_a_ready_creature_attacks_once_for_free_even_with_0_attack():
    first = side(mana=0, board=[body(1, 0, 1), body(3, 1, 1, ready=False)])
    table = battle(first, side(board=[body(2, 1, 1)]))
    table.when(0, Attack(1)).then(e.AttackMade(0, named(1), None))
    table.when(0, Attack(1)).then_refused("not_ready")
    table.when(0, Attack(3)).then_refused("not_ready")
    table.when(0, Attack(2)).then_refused("not_on_board")


def test_l28_guard_binds_only_attackers_in_its_own_lane():
    theirs = [body(2, 1, 1, "G"), body(4, 1, 1), body(6, 1, 1, "G"), body(8, 1, 1, lane=1)]
    table = battle(side(board=[body(1, 1, 1), body(3, 1, 1, lane=1)]), side(board=theirs))
    assert commands(table) == [Attack(1, 2), Attack(1, 6), Attack(3, 8), Attack(3), EndTurn()]
    table.when(0, Attack(1, 4)).then_refused("guarded")
    table.when(0, Attack(1)).then_refused("guarded")
    table.when(0, Attack(3, 2)).then_refused("wrong_target")
    table.when(0, Attack(1, 1)).then_refused("wrong_target")


def test_l29_an_attack_on_the_player_takes_health():
    assert healths(battle(side(board=[body(1, 4, 1)])).when(0, Attack(1))) == (30, 26)


def test_l30_creatures_strike_at_once_and_damage_stays():
    table = fight((3, 5), (2, 3)).then(
        e.AttackMade(0, named(1), named(2)),
        e.CreatureDamaged(1, named(2), 3, 0, named(1)),
        e.CreatureDied(1, named(2), "damage", named(1)),
        e.CreatureDamaged(0, named(1), 2, 3, named(2)),
    )
    assert survivors(pass_turns(table, 2)) == ((3, 3, ""), None)
    assert survivors(fight((2, 2), (2, 2))) == (None, None)


def test_l31_ward_stops_one_strike_of_1_or_more():
    assert survivors(fight((5, 1, "W"), (5, 1, "W"))) == ((5, 1, ""), (5, 1, ""))
    assert survivors(fight((0, 1, "W"), (0, 1, "W"))) == ((0, 1, "W"), (0, 1, "W"))


def test_l32_lethal_kills_any_creature_that_it_damages():
    assert survivors(fight((1, 9, "L"), (1, 9, "L"))) == (None, None)
    assert survivors(fight((1, 9, "L"), (0, 9, "LW"))) == ((1, 9, "L"), (0, 9, "L"))
    assert healths(battle(side(board=[body(1, 1, 1, "L")])).when(0, Attack(1))) == (30, 29)


@pytest.mark.parametrize(
    ("attacker", "defender", "after"),
    [
        ((5, 1, "B"), (1, 2), (30, 27)),
        ((5, 1, "B"), (1, 2, "W"), (30, 30)),
        ((5, 1, "BL"), (1, 2), (30, 27)),
        ((5, 1, "BL"), (1, 7), (30, 30)),
        ((1, 1), (5, 5, "B"), (30, 30)),
    ],
)
def test_l33_breakthrough_passes_an_attackers_excess_to_the_player(attacker, defender, after):
    assert healths(fight(attacker, defender)) == after


def test_l34_drain_heals_by_an_attackers_whole_attack():
    assert healths(fight((5, 1, "BD"), (9, 2))) == (35, 27)
    assert healths(fight((5, 1, "D"), (1, 2, "W"))) == (30, 30)
    assert healths(fight((1, 9), (5, 5, "D"))) == (30, 30)
    assert healths(battle(side(board=[body(1, 3, 1, "D")])).when(0, Attack(1))) == (33, 27)


@pytest.mark.parametrize("seed", range(3))
def test_l35_exactly_the_offered_actions_are_accepted(seed):
    table, rng = drafted(seed), Rng(str(seed))
    while table.outcome is None:
        state, offered = table.state, commands(table)
        assert offered[-1] == EndTurn()
        ids = [copy.id for player in state.players for copy in player.hand + player.board]
        tries = [Summon(id, lane) for id, lane in product(ids, (-1, 0, 1, 2))]
        tries += [kind(a, b) for kind, a, b in product((Attack, UseItem), ids, [*ids, None])]
        answers = {c: GAME.decide(state, state.active, c, rng) for c in tries}
        assert {c for c in tries if not isinstance(answers[c], Refused)} == set(offered[:-1])
        table.when(state.active, rng.choice("move", offered))


def test_l35_an_action_that_kills_its_own_player_is_legal():
    table = battle(side(health=3, hand=[held(1, "Night Howler")]))
    assert Summon(1, 0) in commands(table)
    assert table.when(0, Summon(1, 0)).outcome.results == ("loss", "win")
