"""Part A of the rules, where no scenario reaches."""

import pytest

from deckfold_domain import Refused
from deckfold_domain.games.shadow import GAME
from deckfold_domain.games.shadow import commands as do
from deckfold_domain.games.shadow import events as e
from deckfold_domain.testing import ScriptedRng
from tests.domain.games.shadow.table import Table

VISIT, WRAITH = "Ghostly Visit (red)", "Vantom Wraith (red)"
RED, YELLOW, BLUE = "Pack Hunt (red)", "Pack Hunt (yellow)", "Pack Hunt (blue)"


def refused(table, command, seat=0):
    return isinstance(GAME.decide(table.state, seat, command, ScriptedRng({})), Refused)


def handles(table, *names):
    return tuple(table.piece(name, 0).handle for name in names)


def playable(table, card):
    return bool(table.offered(do.Play, card=table.name(card)))


def tally(table):
    return table.state.sides[0].tally


def test_s1_power_never_falls_below_0():
    table = (
        Table().ally("Bounding Demigon (blue)").token("Frostbite", 3, on="Bounding Demigon (blue)")
    )
    assert table.phases(3).seen(e.AttackResolved)[0].power == 0
    assert (table.lives, table.seen(e.AttackHit)) == ([20], [])


def test_s4_an_arsenal_card_neither_pitches_nor_defends():
    table = Table().hand(RED).put("arsenal", BLUE, seat=0).ally(VISIT).phases(3)
    assert refused(table, do.Defend(handles(table, BLUE)))
    assert not playable(table.resolve().hero_turn(), RED)


def test_s8_floating_resources_go_first_and_change_floats_for_the_turn():
    table = Table("Rhinar", "Oldhim").hand(RED, BLUE).hero_turn(resources=1).play(RED, pitch=BLUE)
    assert (tally(table).resources, table.cards("pitch", 0)) == (2, [BLUE])
    assert tally(table.resolve().end_turn()).resources == 0


def test_s8_pitching_when_not_short_is_illegal():
    table = Table().hand(RED, YELLOW, BLUE, "Wild Ride").hero_turn()
    assert refused(table, do.Play(RED, pitch=handles(table, BLUE, YELLOW)))
    assert refused(table, do.Play(RED, pitch=handles(table, "Wild Ride")))
    assert not refused(table, do.Play(RED, pitch=handles(table, "Wild Ride", BLUE)))
    assert refused(table.resources(2), do.Play(RED, pitch=handles(table, BLUE)))


def test_s8_change_floats_across_the_shadows_attacks():
    table = Table("Dorinthea").hand("Steelblade Shunt", "Steelblade Shunt (yellow)", BLUE)
    table.ally(VISIT).ally(WRAITH).phases(3, 4).defend().play("Steelblade Shunt", pitch=BLUE)
    table.skip().defend().play("Steelblade Shunt (yellow)")
    assert (table.lives, tally(table).resources, table.cards("deck", 0)) == ([19], 0, [BLUE])


def test_s9_a_random_discard_needs_a_card_left_after_pitching():
    table = Table().hand("Wrecker Romp", BLUE).hero_turn()
    assert refused(table, do.Play("Wrecker Romp (red)", pitch=handles(table, BLUE)))
    assert table.hand(RED).play("Wrecker Romp", pitch=BLUE).cards("graveyard", 0) == [RED]


def test_s10_one_action_point_unless_go_again():
    table = Table("Dorinthea").gear("Dawnblade").hand("Sharpen Steel", RED, "Sigil of Solace")
    table.hero_turn(resources=9).play("Sharpen Steel").swing("Dawnblade").resolve()
    assert not table.offered(do.Swing)
    assert (playable(table, RED), playable(table, "Sigil of Solace")) == (False, True)


def test_s10_go_again_does_not_stack():
    table = Table("Dorinthea").gear("Dawnblade").hand("Driving Blade", "Hit and Run")
    table.hero_turn(resources=3).play("Driving Blade").play("Hit and Run").swing("Dawnblade")
    assert tally(table.resolve()).actions == 1


def test_s11_a_pitched_card_cannot_be_shown_and_elemental_is_not_ice():
    ice = "Winter's Grasp (blue)"
    table = Table("Oldhim").hand("Snow Under", "Glacial Footsteps (blue)").hero_turn(resources=3)
    assert not table.offered(do.Play, fused=True)
    table = Table("Oldhim").hand("Snow Under", ice, BLUE).hero_turn()
    both = handles(table, ice)
    assert refused(table, do.Play("Snow Under (red)", fused=True, shown=both, pitch=both))
    table.play("Snow Under", shown=ice, pitch=BLUE).resolve()
    assert (table.cards("hand", 0), table.tokens("Frostbite")) == ([ice], 1)


def test_s12_a_weapon_attacks_once_a_turn():
    table = Table().gear("Romping Club").hand("Driving Blade").hero_turn(resources=9)
    table.play("Driving Blade").swing("Romping Club")
    assert (tally(table).actions, table.offered(do.Swing)) == (1, [])
    assert table.end_turn().resources(2).offered(do.Swing)


@pytest.mark.parametrize(
    ("zone", "gear", "legal"),
    [
        ("arsenal", "Death Dealer", True),
        ("hand", "Death Dealer", False),
        ("arsenal", "Dawnblade", False),
    ],
)
def test_s12_an_arrow_needs_the_arsenal_and_a_bow(zone, gear, legal):
    table = Table("Azalea").gear(gear).put(zone, "Searing Shot", seat=0).hero_turn()
    assert playable(table, "Searing Shot") == legal


def test_s14_arsenal_then_pitch_then_only_the_turns_hero_draws():
    table = Table("Rhinar", "Oldhim").deck(YELLOW).deck(RED, seat=1).hand(RED, BLUE, "Wild Ride")
    table.hero_turn().play(RED, pitch=BLUE).resolve().end_turn("Wild Ride")
    assert table.cards("arsenal", 0) == ["Wild Ride (red)"]
    assert (table.cards("hand", 0), table.cards("hand", 1)) == ([YELLOW, BLUE], [])


def test_s15_a_defence_reaction_or_a_card_without_defence_cannot_be_declared():
    table = Table().hand("Sink Below", "Wild Ride", "Pummel").ally(VISIT).phases(3)
    assert refused(table, do.Defend(handles(table, "Sink Below")))
    assert refused(table, do.Defend(handles(table, "Wild Ride")))
    assert table.defend("Pummel").resolve().lives == [18]


def test_s15_a_fully_prevented_attack_is_no_hit():
    table = Table("Prism").token("Spectral Shield", 5, seat=0).ally(VISIT).phases(3)
    assert (table.lives, table.seen(e.AttackHit)) == ([20], [])
    assert table.tokens("Spectral Shield", 0) == 1


def test_s16_a_non_attack_action_closes_the_chain_and_an_instant_does_not():
    table = Table().hand("Scar for a Scar", "Sigil of Solace", "Sharpen Steel").hero_turn()
    table.play("Scar for a Scar").resolve().play("Sigil of Solace")
    assert table.cards("chain", 0) == ["Scar for a Scar (red)"]
    assert table.play("Sharpen Steel").cards("chain", 0) == []


def test_s16_equipment_defends_once_a_chain():
    table = Table().gear("Barkbone Strapping").hand(RED).ally(VISIT).ally(WRAITH).phases(3)
    table.defend("Barkbone Strapping").until("defend")
    assert refused(table, do.Defend(handles(table, "Barkbone Strapping")))


@pytest.mark.parametrize(
    ("gear", "damage", "survives"),
    [
        ("Ironrot Helm", [3, 4, 4], False),
        ("Gallantry Gold", [3, 4, 4], True),
        ("Courage of Bladehold", [2, 3, 4], False),
    ],
)
def test_s17_equipment_wears(gear, damage, survives):
    table = Table("Dorinthea").gear(gear).ally(VISIT)
    for _ in damage:
        table.shadow_turn()
        if table.asked.kind == "defend":
            table.defend(gear).resolve()
    assert [-change.amount for change in table.seen(e.LifeChanged)] == damage
    assert bool(table.cards("gear", 0)) == survives


def dominated():
    table = Table(top=["Consuming Aftermath"]).script(may=[1]).gear("Ironrot Helm")
    table.hand(RED, BLUE, "Sink Below").put("arsenal", "Fate Foreseen", seat=0)
    return table.shadow_turn()


def test_s18_dominate_allows_one_defender_from_hand():
    table = dominated()
    assert refused(table, do.Defend(handles(table, RED, BLUE)))
    table.defend(RED, "Ironrot Helm")
    assert (playable(table, "Sink Below"), playable(table, "Fate Foreseen")) == (False, True)


def test_s18_equipment_and_arsenal_leave_room_for_one_from_hand():
    assert playable(dominated().defend("Ironrot Helm").play("Fate Foreseen"), "Sink Below")


@pytest.mark.parametrize(("target", "power"), [(VISIT, 6), (None, 3)])
def test_s19_reprise_is_true_against_an_ally_only(target, power):
    table = Table("Dorinthea").gear("Dawnblade").hand("Ironsong Response").ally(VISIT)
    table.hero_turn(resources=1).swing("Dawnblade", target).play("Ironsong Response")
    assert table.seen(e.AttackResolved)[0].power == power


def test_s20_a_destroyed_phantasm_has_no_reaction_step_or_go_again_and_closes_the_chain():
    table = Table("Prism").hand("Scar for a Scar", "Spears of Surreality", "Sigil of Solace")
    table.ally(WRAITH).hero_turn(resources=1).play("Scar for a Scar").resolve()
    table.play("Spears of Surreality", WRAITH)
    assert (table.asked.kind, tally(table).actions, table.cards("chain", 0)) == ("act", 0, [])


def test_s22_arcane_damage_is_no_hit_and_a_barrier_does_not_wear():
    table = Table().gear("Nullrune Hood").hand(RED, YELLOW, BLUE).ally(VISIT, runes=2).phases(3, 4)
    table.barrier(1, pitch=RED).defend(YELLOW, BLUE).resolve()
    assert (table.lives, table.seen(e.AttackHit)) == ([19], [])
    assert table.cards("gear", 0) == ["Nullrune Hood"]


def test_s23_barrier_then_shield_then_ward():
    table = Table("Prism").gear("Nullrune Hood").token("Spectral Shield", 2, seat=0).resources(1)
    table.ally("Bounding Demigon (blue)", runes=3).phases(3).given(e.Gained(0, shield=1)).barrier(1)
    assert [stop.by for stop in table.seen(e.Prevented)][:3] == ["barrier", "shield", "ward"]


def test_s24_opt_can_put_a_card_under():
    table = Table("Azalea").deck(RED, YELLOW, BLUE).hand("Read the Glide Path").hero_turn()
    assert table.play("Read the Glide Path").answer("under").cards("deck", 0) == [YELLOW, BLUE, RED]


def test_s25_after_an_instant_the_barrier_is_asked_again():
    table = Table().hand("Sigil of Solace", RED).ally(VISIT, runes=1).phases(3)
    assert (table.play("Sigil of Solace").asked.kind, table.lives) == ("barrier", [23])


@pytest.mark.parametrize("reordered", [False, True])
def test_s26_pitch_goes_under_in_the_order_pitched_unless_reordered(reordered):
    table = Table("Rhinar", "Oldhim").deck(*[RED] * 4).hand("Smash Instinct", YELLOW, BLUE)
    table.hero_turn().play("Smash Instinct", pitch=[YELLOW, BLUE])
    table.do(do.EndTurn(order=(BLUE, YELLOW) if reordered else ()))
    assert table.cards("deck", 0) == ([BLUE, YELLOW] if reordered else [YELLOW, BLUE])


def test_s27_a_hidden_card_is_asked_about_and_an_empty_hand_is_not():
    table = Table().hand("Wild Ride").ally(VISIT).phases(3)
    assert [table.asked.kind, table.skip().asked.kind] == ["defend", "react"]
    assert Table().ally(VISIT).phases(3).asked.kind == "act"


def test_s27_nobody_acts_for_a_team_mate():
    table = (
        Table("Rhinar", "Oldhim").hand(RED).hand("Sigil of Solace", seat=1).ally(VISIT).phases(3)
    )
    table.when(1, do.Play("Sigil of Solace (red)")).then_refused("not_your_turn")


def test_s28_what_a_cost_sets_off_resolves_before_the_attack_is_defended():
    table = (
        Table().gear("Romping Club").hand("Wrecker Romp", RED).ally(VISIT).hero_turn(resources=2)
    )
    table.play("Wrecker Romp", VISIT)
    assert (table.cards("intimidated"), table.seen(e.StackDefended)) == ([VISIT], [])
    assert table.deck_size == 32
