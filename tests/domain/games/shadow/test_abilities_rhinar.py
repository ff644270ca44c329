import pytest

from deckfold_domain.games.shadow import events as e
from tests.domain.games.shadow.abilities import (
    FIVE,
    SIX,
    VISIT,
    attacked,
    both,
    can_play,
    exercises,
    holding,
    plain,
    powers,
    result,
    seated,
    turn,
)

SWING = "Savage Swing (red)"


def facing_an_ally(*hand, hero="Prism"):
    return turn(seated(hero).hand(*hand).ally(VISIT))


@exercises("Rhinar")
@both("six")
def test_rhinar_intimidates_when_he_discards_a_six_in_his_action_phase(card, six):
    table = facing_an_ally(SWING, SIX if six else FIVE, hero=card).play(SWING).resolve()
    assert table.cards("intimidated") == [VISIT] * six
    table = attacked(seated(card).hand("Reckless Swing", SIX).ally(VISIT))
    assert table.play("Reckless Swing").resolve().cards("intimidated") == []


@exercises("Romping Club")
@both("six")
def test_romping_club_gains_1_once_a_turn_when_a_six_is_discarded(card, six):
    table = turn(seated().gear(card)).given(e.Gained(0, actions=2))
    for _ in range(2):
        table.hand(SWING, SIX if six else FIVE).play(SWING).resolve()
    assert result(table.swing(card))[:2] == (1 + 1 + 2, 7 + 7 + 4 + six)


@exercises("Barkbone Strapping")
@pytest.mark.parametrize(("roll", "gained"), [(1, 0), (3, 1), (6, 3)])
def test_barkbone_strapping_is_destroyed_for_half_a_die_of_resources(card, roll, gained):
    table = turn(seated().gear(card)).script(die=[roll - 1]).use(card)
    assert (result(table), table.cards("graveyard", 0)) == ((-gained, 0, 1), [card])


@exercises("Alpha Rampage")
def test_alpha_rampage_discards_and_intimidates(card):
    table = facing_an_ally(card, FIVE).play(card)
    assert (result(table), table.cards("intimidated")) == ((3, 9, 0), [VISIT])
    assert table.cards("graveyard", 0) == [FIVE]
    assert not can_play(holding(card), card)


@exercises("Awakening Bellow")
@both("brute")
def test_awakening_bellow_intimidates_and_strengthens_a_brute_attack_card(card, brute):
    attack = "Pack Hunt" if brute else SIX
    table = facing_an_ally(card, attack).play(card)
    assert table.cards("intimidated") == [VISIT]
    assert result(table.play(attack)) == (3, 6 + card.of(3, 2, 1) * brute, 0)


@exercises("Barraging Beatdown")
@both("alone")
def test_barraging_beatdown_intimidates_and_strengthens_against_under_two_defenders(card, alone):
    table = seated("Prism", "Prism").hand(card).gear("Romping Club").ally(SIX)
    turn(table.ally(VISIT, facing=1, attached=[] if alone else ["Unmovable"])).play(card)
    assert table.cards("intimidated") == [SIX]
    assert powers(table.swing("Romping Club", VISIT).resolve()) == [4 + card.of(4, 3, 2) * alone]


@exercises("Breakneck Battery")
@both("six")
def test_breakneck_battery_goes_again_if_it_discards_a_six(card, six):
    assert result(holding(card, SIX if six else FIVE).play(card)) == (2, card.of(6, 5, 4), six)


@exercises("Pack Hunt", "Smash Instinct")
def test_s73_pack_hunt_and_smash_instinct_intimidate(card):
    cost, power = {"Pack Hunt": (2, 6), "Smash Instinct": (3, 7)}[plain(card)]
    table = facing_an_ally(card).play(card)
    assert result(table) == (cost, power - card.of(0, 1, 2), 0)
    assert table.cards("intimidated") == [VISIT]


@exercises("Reckless Swing")
@both("six")
def test_reckless_swing_defends_for_4_and_deals_2_if_it_discards_a_six(card, six):
    table = attacked(seated().hand(card, SIX if six else FIVE)).play(card).resolve()
    assert (table.lives, table.deck_size, table.cards("hand", 0)) == ([18], 40 - 2 * six, [])


@exercises("Savage Swing", "Wrecker Romp")
def test_s9_savage_swing_and_wrecker_romp_need_a_card_to_discard(card):
    cost, power = {"Savage Swing": (1, 7), "Wrecker Romp": (2, 8)}[plain(card)]
    table = holding(card, FIVE).play(card)
    assert result(table) == (cost, power - card.of(0, 1, 2), 0)
    assert table.cards("graveyard", 0) == [FIVE]
    assert not can_play(holding(card), card)


@exercises("Wild Ride")
@both("six")
def test_wild_ride_draws_discards_and_goes_again_on_a_six(card, six):
    drawn = SIX if six else FIVE
    table = turn(seated().deck(drawn).hand(card)).play(card)
    assert (result(table), table.cards("graveyard", 0)) == ((2, card.of(6, 5, 4), six), [drawn])
