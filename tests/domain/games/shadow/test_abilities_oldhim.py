import pytest

from tests.domain.games.shadow.abilities import (
    BLANK,
    EARTH,
    FIVE,
    SIX,
    VISIT,
    WRAITH,
    attacked,
    both,
    can_use,
    exercises,
    holding,
    milled,
    next_shadow_turn,
    powers,
    result,
    seated,
    spent,
    turn,
)

ICE_3, EARTH_3, PLAIN_3 = "Winter's Grasp (blue)", "Autumn's Touch (blue)", "Pack Hunt (blue)"


@exercises("Oldhim")
@pytest.mark.parametrize(
    ("pitch", "earth", "ice"),
    [([EARTH_3], 1, 0), ([ICE_3], 0, 1), ([EARTH, FIVE], 1, 1), ([PLAIN_3], 0, 0)],
)
def test_oldhim_prevents_2_for_earth_and_sends_a_card_back_for_ice(card, pitch, earth, ice):
    table = seated(card).hand(*pitch, PLAIN_3).ally(WRAITH).ally(VISIT).phases(3).defend()
    assert not can_use(table.use(card, pitch), card)
    assert table.resolve().lives == [20 - 6 + 2 * earth - (0 if ice else 4)]
    assert table.cards("deck")[0] == (VISIT if ice else BLANK)


@exercises("Winter's Wail")
@both("ice")
def test_winters_wail_gives_frostbite_if_ice_paid_for_it(card, ice):
    pitch = ICE_3 if ice else EARTH_3
    table = seated().gear(card).hand(pitch).hero_turn().swing(card, pitch=pitch).resolve()
    assert (milled(table), table.tokens("Frostbite")) == (4, ice)


@exercises("Glacial Horns")
def test_s75_glacial_horns_is_destroyed_to_freeze_the_arsenal_and_an_ally(card):
    table = turn(seated(top=[BLANK, FIVE]).gear(card).ally(VISIT)).use(card)
    table.choose("arsenal", "ally")
    assert (result(table), table.cards("frozen")) == ((0, 1, 1), [BLANK])
    assert table.cards("graveyard", 0) == [card]
    assert (next_shadow_turn(table).lives, table.cards("frozen")) == ([15], [])


@exercises("Blessing of Patience")
def test_s37_blessing_of_patience_heals_any_hero_next_turn_even_a_downed_one(card):
    table = turn(seated("Prism", "Prism").life(0, seat=1).hand(card)).play(card)
    assert (result(table), table.cards("permanents", 0)) == ((1, 0, 0), [card])
    next_shadow_turn(table).answer("Seat 1")
    assert (table.lives, table.cards("graveyard", 0)) == ([20, card.of(3, 2, 1)], [card])


@exercises("Burgeoning")
@both("arsenal")
def test_burgeoning_gains_1_from_arsenal(card, arsenal):
    table = turn(seated().put("arsenal" if arsenal else "hand", card, seat=0)).play(card)
    assert result(table) == (2, card.of(6, 5, 4) + arsenal, 0)


@exercises("Cold Snap")
@both("arsenal")
@both("ally")
def test_cold_snap_freezes_one_thing_and_draws_from_arsenal(card, arsenal, ally):
    table = seated().deck(SIX).put("arsenal" if arsenal else "hand", card, seat=0).ally(VISIT)
    turn(table).play(card).answer("ally" if ally else "arsenal")
    assert (result(table), table.cards("hand", 0)) == ((1, not ally, 1), [SIX] * arsenal)
    assert next_shadow_turn(table).lives == [20 if ally else 16]


@exercises("Endless Winter")
@both("fused")
def test_endless_winter_fused_gives_frostbite_for_each_defender(card, fused):
    table = turn(seated().hand(card, SIX).ally(VISIT, attached=["Unmovable"]))
    table.play(card, VISIT, shown=SIX if fused else None)
    assert (result(table), table.tokens("Frostbite")) == ((4, 0, 0), 2 * fused)


@exercises("Endless Winter")
def test_endless_winter_punishes_abilities_until_the_shadows_next_turn_ends(card):
    guardian = "Guardian of the Shadowrealm"
    table = turn(seated().hand(card).put("banished", guardian)).play(card)
    assert (result(table), next_shadow_turn(table).tokens("Frostbite")) == ((4, 8, 0), 1)
    assert next_shadow_turn(table.put("banished", guardian)).tokens("Frostbite") == 1


@exercises("Glacial Footsteps")
@both("fused")
def test_glacial_footsteps_fused_has_dominate(card, fused):
    table = turn(seated().hand(card, SIX).ally(VISIT, attached=["Howl from Beyond"]))
    table.play(card, VISIT, shown=SIX if fused else None)
    assert result(table) == (6, (card.of(10, 9, 8) - 3) * fused, 0)


@exercises("Icy Encounter")
@both("hero")
def test_icy_encounter_gives_frostbite_when_it_hits_a_hero(card, hero):
    table = turn(seated().hand(card).ally(VISIT)).play(card, None if hero else VISIT)
    assert (result(table), table.tokens("Frostbite")) == ((2, card.of(6, 5, 4) * hero, 0), hero)


@exercises("Log Fall")
@both("earth")
def test_log_fall_has_overpower_if_earth_paid_for_it(card, earth):
    pitch = EARTH_3 if earth else ICE_3
    table = seated().hand(card, pitch).ally(VISIT).hero_turn().play(card, VISIT, pitch).resolve()
    assert (powers(table), milled(table)) == ([card.of(5, 4)], card.of(2, 1) * earth)


@exercises("Oaken Old")
@both("fused")
def test_oaken_old_fused_gains_2_dominates_and_buries_two_cards(card, fused):
    table = turn(seated().hand(card, EARTH, SIX).ally(VISIT).ally(WRAITH).ally(WRAITH))
    table.play(card, VISIT, shown=[EARTH, SIX] if fused else None).resolve()
    assert (powers(table), spent(table)) == ([7 + 2 * fused], 3)
    assert table.cards("deck") == ([BLANK] * 34 + [WRAITH] * 2 if fused else [BLANK] * 40)


@exercises("Snow Under")
@both("fused")
def test_snow_under_fused_gives_frostbite(card, fused):
    table = holding(card, SIX).play(card, shown=SIX if fused else None)
    assert (result(table), table.tokens("Frostbite")) == ((3, card.of(7, 6, 5), 0), fused)


@exercises("Turn Timber")
@both("fused")
def test_turn_timber_fused_defends_for_2_more(card, fused):
    table = attacked(seated().hand(card, EARTH), "Glacial Footsteps")
    table.play(card, shown=EARTH if fused else None).resolve()
    assert (table.lives, spent(table)) == ([10 + card.of(6, 5, 4) + 2 * fused], 2)
