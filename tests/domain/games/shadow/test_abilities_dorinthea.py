from deckfold_domain.games.shadow import commands as do
from tests.domain.games.shadow.abilities import (
    FIVE,
    SIX,
    VISIT,
    WRAITH,
    actions,
    both,
    can_play,
    exercises,
    holding,
    next_shadow_turn,
    powers,
    result,
    seated,
    spent,
    turn,
)

BLADE, SABER = "Dawnblade", "Cintari Saber"


def armed(*hand, gear=(BLADE,), hero="Prism", quicken=0):
    table = seated(hero).deck(FIVE, FIVE).hand(*hand).gear(*gear)
    return turn(table.token("Quicken", quicken, seat=0))


def swing(table, reprise=False):
    """An ally's stack defends from hand (S62), and so brings reprise."""
    return table.ally(VISIT).swing(BLADE, VISIT if reprise else None)


@exercises("Dorinthea")
def test_dorinthea_lets_a_weapon_that_hit_attack_again_once_a_turn(card):
    table = armed(hero=card, quicken=1).swing(BLADE).resolve()
    table.token("Quicken", seat=0).swing(BLADE)
    assert (result(table), table.offered(do.Swing)) == ((2, 6, 1), [])
    assert armed(quicken=1).swing(BLADE).resolve().offered(do.Swing) == []


@exercises("Dawnblade")
def test_dawnblade_grows_on_its_second_hit_and_resets_after_a_turn_without_one(card):
    table = armed(hero="Dorinthea", quicken=1).swing(card).resolve().swing(card)
    for _ in range(2):
        next_shadow_turn(table).resources(1).swing(card)
    next_shadow_turn(next_shadow_turn(table)).resources(1).swing(card).resolve()
    assert powers(table) == [3, 3, 4, 4, 3]


@exercises("Cintari Saber")
@both("defended")
def test_cintari_saber_gains_1_when_an_attack_card_defends(card, defended):
    table = armed(gear=[card]).ally(VISIT).swing(card, VISIT if defended else None).resolve()
    assert (powers(table), spent(table)) == ([2 + defended], 1)


@exercises("Courage of Bladehold")
def test_courage_of_bladehold_is_destroyed_to_make_each_sword_attack_cheaper(card):
    table = armed(gear=[BLADE, card], hero="Dorinthea", quicken=1).use(card)
    assert result(table.swing(BLADE).resolve().swing(BLADE)) == (0, 6, 0)
    assert table.cards("graveyard", 0) == [card]
    assert spent(armed(gear=["Romping Club", card]).use(card).swing("Romping Club")) == 2


@exercises("Courage of Bladehold")
def test_s17_courage_of_bladehold_defends_for_2_then_1_and_breaks(card):
    table = seated().gear(card).ally(WRAITH)
    assert [table.phases(3).defend(card).resolve().lives for _ in range(2)] == [[16], [11]]
    assert table.cards("graveyard", 0) == [card]


@exercises("Gallantry Gold")
def test_gallantry_gold_is_destroyed_to_strengthen_each_weapon_attack(card):
    table = armed(gear=[BLADE, card], hero="Dorinthea", quicken=1).use(card)
    assert result(table.swing(BLADE).resolve().swing(BLADE)) == (3, 4 + 4, 0)
    assert table.cards("graveyard", 0) == [card]
    assert result(armed(SIX, gear=[card]).use(card).play(SIX)) == (3, 6, 0)


@exercises("Refraction Bolters")
@both("yes")
def test_refraction_bolters_may_be_destroyed_for_go_again_on_a_weapon_hit(card, yes):
    table = armed(gear=[BLADE, card]).swing(BLADE).resolve().answer("Yes" if yes else "No")
    assert (actions(table), table.cards("graveyard", 0)) == (yes, [card] * yes)


@exercises("Driving Blade")
def test_driving_blade_gives_the_next_weapon_attack_power_and_go_again(card):
    assert result(armed(card).play(card).swing(BLADE)) == (3, 3 + card.of(3, 2, 1), 1)
    assert result(armed(card, SIX).play(card).play(SIX)) == (4, 6, 0)


@exercises("Glint the Quicksilver")
@both("reprise")
def test_glint_the_quicksilver_gives_go_again_and_draws_on_reprise(card, reprise):
    table = swing(armed(card), reprise).play(card).resolve()
    assert (actions(table), table.cards("hand", 0)) == (1, [FIVE] * reprise)


@exercises("Glint the Quicksilver", "Ironsong Response", "Out for Blood")
def test_a_weapons_reaction_cannot_be_played_on_an_attack_card(card):
    table = holding(card, SIX).play(SIX)
    assert (table.asked.kind, can_play(table, card)) == ("react", False)


@exercises("Hit and Run")
def test_hit_and_run_gives_go_again_and_power_after_a_weapon_attack(card):
    table = armed(card, card, SIX).play(card).swing(BLADE).resolve().play(card).play(SIX)
    assert (result(table)[::2], powers(table)) == ((3, 0), [3, 6 + card.of(3, 2, 1)])


@exercises("Ironsong Response")
@both("reprise")
def test_ironsong_response_adds_power_only_on_reprise(card, reprise):
    table = swing(armed(card), reprise).play(card).resolve()
    assert (powers(table), spent(table)) == ([3 + card.of(3, 2, 1) * reprise], 1)


@exercises("Out for Blood")
@both("reprise")
def test_out_for_blood_adds_power_and_on_reprise_1_to_the_next_attack(card, reprise):
    table = swing(armed(card, SIX, quicken=1), reprise).play(card).resolve().play(SIX).resolve()
    assert (powers(table), spent(table)) == ([3 + card.of(3, 2, 1), 6 + reprise], 4)


@exercises("Sharpen Steel")
def test_sharpen_steel_waits_for_one_weapon_attack(card):
    table = armed(card, SIX, hero="Dorinthea", quicken=1).play(card).play(SIX).resolve()
    table.token("Quicken", seat=0).swing(BLADE).resolve().swing(BLADE).resolve()
    assert (powers(table), spent(table)) == ([6, 3 + card.of(3, 2, 1), 3], 4)


@exercises("Steelblade Supremacy")
def test_steelblade_supremacy_gives_one_weapon_2_and_a_draw_on_each_hit(card):
    table = armed(card, gear=[BLADE, SABER], hero="Dorinthea").play(card).answer(SABER)
    for weapon in (SABER, SABER, BLADE):
        table.token("Quicken", seat=0).swing(weapon).resolve()
        assert len(table.cards("hand", 0)) == min(2, len(powers(table)))
    assert (powers(table), spent(table)) == ([4, 4, 3], 4)


@exercises("Warrior's Valor")
def test_warriors_valor_gives_a_weapon_power_and_go_again_on_a_hit(card):
    assert result(armed(card).play(card).swing(BLADE)) == (2, 3 + card.of(3, 2, 1), 1)
    assert result(armed(card, SIX).play(card).play(SIX)) == (3, 6, 0)
