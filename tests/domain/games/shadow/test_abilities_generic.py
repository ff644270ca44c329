"""Generic cards, tokens, and cards of any class that are only their figures."""

from tests.domain.games.shadow.abilities import (
    BLANK,
    FIVE,
    SIX,
    VISIT,
    WRAITH,
    actions,
    attacked,
    both,
    can_play,
    exercises,
    holding,
    keywords,
    milled,
    plain,
    powers,
    result,
    seated,
    spent,
    turn,
)

IRONROT = ("Ironrot Helm", "Ironrot Plate", "Ironrot Gauntlet", "Ironrot Legs")


@exercises("Autumn's Touch", "Winter's Grasp")
def test_a_plain_attack_costs_hits_and_defends_for_its_figures(card):
    cost, power = {"Autumn's Touch": (3, 7), "Winter's Grasp": (2, 6)}[plain(card)]
    assert result(holding(card).play(card)) == (cost, power - card.of(0, 1, 2), 0)
    assert seated().hand(card).ally(WRAITH).phases(3).defend(card).resolve().lives == [17]


@exercises("Coax a Commotion")
def test_coax_a_commotion_gives_everyone_what_is_chosen(card):
    for chosen in [(), ("Quicken",), ("Quicken", "draw", "life")]:
        table = seated("Prism", "Prism").hand(card).deck(SIX).deck(SIX, seat=1)
        turn(table).play(card).resolve().choose(*chosen)
        everything = len(chosen) == 3
        assert [table.tokens("Quicken", seat) for seat in (0, 1, -1)] == [bool(chosen)] * 3
        assert [table.cards("hand", seat) for seat in (0, 1)] == [[SIX] * everything] * 2
        assert (table.lives, result(table)) == ([20 + everything] * 2, (0, 4, 0))


@exercises("Command and Conquer")
def test_s74_command_and_conquer_takes_the_arsenal_only_when_it_hits_a_hero(card):
    assert result(holding(card).play(card)) == (2, 6 + 1, 0)
    assert result(turn(seated().hand(card).ally(VISIT)).play(card, VISIT)) == (2, 0, 0)


@exercises("Fate Foreseen")
@both("under")
def test_fate_foreseen_defends_and_opts_1(card, under):
    table = attacked(seated().deck(SIX, FIVE).hand(card)).play(card)
    table.answer("under" if under else "Leave").resolve()
    assert table.cards("deck", 0) == ([FIVE, SIX] if under else [SIX, FIVE])
    assert (table.lives, spent(table)) == ([14 + card.of(4, 3, 2)], 0)


@exercises("Pummel")
def test_pummel_strengthens_a_club_or_hammer_but_no_sword(card):
    for weapon, cost in [("Romping Club", 2), ("Winter's Wail", 3)]:
        table = turn(seated().hand(card).gear(weapon)).swing(weapon).play(card)
        assert result(table) == (cost + 2, 4 + card.of(4, 3, 2), 0)
    assert not can_play(turn(seated().hand(card).gear("Dawnblade")).swing("Dawnblade"), card)


@exercises("Pummel")
def test_pummel_makes_an_attack_of_cost_2_force_a_discard(card):
    table = turn(seated().hand(card, SIX).ally(VISIT)).play(SIX).play(card)
    assert (result(table), table.cards("allies")) == ((4, 6 + card.of(4, 3, 2), 0), [])
    assert not can_play(holding(card, "Illuminate").play("Illuminate"), card)
    table = seated(top=[card]).hand(SIX).ally(WRAITH).phases(1, 2, 3).resolve()
    assert (table.lives, table.cards("graveyard", 0)) == ([14 - card.of(4, 3, 2)], [SIX])


@exercises("Scar for a Scar")
def test_s40_scar_for_a_scar_always_goes_again_for_a_hero_and_never_for_the_shadow(card):
    assert result(turn(seated().hand(card).life(99)).play(card)) == (0, card.of(4, 3, 2), 1)
    assert keywords(seated(top=[card]).life(99).phases(1, 3).resolve()) == set()


@exercises("Sigil of Solace")
def test_sigil_of_solace_heals_without_an_action_point(card):
    table = holding(card).play(card)
    assert (table.lives, result(table)) == ([20 + card.of(3, 2, 1)], (0, 0, 1))


@exercises("Sink Below")
@both("yes")
def test_sink_below_defends_and_may_swap_a_card(card, yes):
    table = attacked(seated().deck(FIVE).hand(card, SIX)).play(card)
    (table.yes() if yes else table.no()).resolve()
    assert table.cards("hand", 0) + table.cards("deck", 0) == ([FIVE, SIX] if yes else [SIX, FIVE])
    assert table.lives == [14 + card.of(4, 3, 2)]


@exercises("Unmovable")
@both("arsenal")
def test_unmovable_defends_for_1_more_from_arsenal(card, arsenal):
    table = seated().put("arsenal" if arsenal else "hand", card, seat=0)
    attacked(table, "Glacial Footsteps").play(card).resolve()
    assert (table.lives, spent(table)) == ([10 + card.of(7, 6, 5) + arsenal], 3)


@exercises("Steelblade Shunt")
def test_steelblade_shunt_defends_for_its_figure(card):
    table = attacked(seated().hand(card), "Glacial Footsteps").play(card).resolve()
    assert (table.lives, spent(table)) == ([10 + card.of(6, 5, 4)], 1)


@exercises(*IRONROT, "Rotten Old Buckler")
def test_s17_blade_break_defends_for_1_and_is_destroyed(card):
    table = seated().gear(card).ally(WRAITH).phases(3).defend(card).resolve()
    assert (table.lives, table.cards("gear", 0), table.cards("graveyard", 0)) == ([15], [], [card])


@exercises("Barkbone Strapping", "Gallantry Gold", "Refraction Bolters")
def test_s17_battleworn_defends_for_1_and_then_for_0(card):
    table = seated().gear(card).ally(WRAITH)
    assert [table.phases(3).defend(card).resolve().lives for _ in range(2)] == [[15], [9]]
    assert table.cards("gear", 0) == [card]


@exercises("Nullrune Hood", "Nullrune Robe", "Nullrune Gloves", "Bull's Eye Bracers")
@both("pays")
def test_s22_arcane_barrier_stops_1_for_1(card, pays):
    table = seated().gear(card).resources(1).put("banished", "Rifted Torment").phases(2)
    (table.barrier(1) if pays else table).resolve()
    assert (table.lives, table.cards("gear", 0)) == ([19 + pays], [card])
    assert table.state.sides[0].tally.resources == 1 - pays


@exercises("Bloodrot Pox")
def test_s77_each_bloodrot_pox_mills_2_in_phase_4(card):
    table = seated().token(card, 2).phases(4)
    assert (milled(table), table.tokens(card)) == (4, 0)


@exercises("Frailty")
def test_s78_frailty_weakens_attacks_on_one_hero_for_a_turn(card):
    table = seated("Prism", "Prism").token(card, 2, facing=0).ally(VISIT).ally(VISIT, facing=1)
    assert (table.phases(3, 4).resolve().lives, table.tokens(card)) == ([18, 16], 0)


@exercises("Frostbite")
def test_s80_frostbite_weakens_the_first_attack_of_the_next_ally(card):
    table = seated(top=[WRAITH]).token(card, 2).ally(VISIT).phases(1, 3).resolve()
    assert (powers(table.phases(3).resolve()), table.tokens(card)) == ([4, 4, 4, 6], 0)


@exercises("Inertia")
def test_s79_inertia_puts_its_ally_and_the_top_card_under_the_deck(card):
    table = seated(top=[SIX]).ally(VISIT).token(card, on=VISIT).phases(4)
    assert sorted(table.cards("deck")[-3:]) == [VISIT, BLANK, SIX]
    assert (table.cards("allies"), table.tokens(card)) == ([], 0)


@exercises("Quicken")
def test_quicken_gives_one_attack_go_again_on_either_side(card):
    table = turn(seated().hand(SIX, FIVE).token(card, seat=0)).play(SIX).resolve()
    assert (actions(table), table.tokens(card, 0)) == (1, 0)
    assert actions(table.play(FIVE).resolve()) == 0
    table = seated(top=[VISIT]).token(card).phases(1, 3).resolve()
    assert (keywords(table), table.tokens(card)) == ({"go_again"}, 0)


@exercises("Spectral Shield")
def test_s23_each_spectral_shield_stops_1_while_damage_remains(card):
    for shields, life, left in [(2, 18, 0), (5, 20, 1)]:
        table = attacked(seated().token(card, shields, seat=0), VISIT).resolve()
        assert (table.lives, table.tokens(card, 0)) == ([life], left)
