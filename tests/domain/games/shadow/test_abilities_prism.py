from deckfold_domain.games.shadow import commands as do
from tests.domain.games.shadow.abilities import (
    SIX,
    VISIT,
    WRAITH,
    both,
    can_use,
    exercises,
    holding,
    next_shadow_turn,
    plain,
    powers,
    result,
    seated,
    turn,
)

SHIELD, SPEARS = "Spectral Shield", "Spears of Surreality (red)"
PHANTASMS = {  # Cost, red power, cards milled on top of that, and action points left.
    "Enigma Chimera": (2, 8, 0, 0),
    "Herald of Protection": (2, 7, 0, 0),
    "Herald of Ravages": (2, 7, 1, 0),
    "Herald of Tenacity": (2, 6, 0, 0),
    "Spears of Surreality": (1, 5, 0, 1),
    "Wartune Herald": (1, 7, 0, 0),
}


@exercises("Prism")
def test_prism_turns_a_soul_card_into_a_shield_once_a_turn(card):
    table = turn(seated(card).put("soul", SIX, SIX, seat=0)).use(card)
    assert (result(table), table.tokens(SHIELD, 0)) == ((2, 0, 1), 1)
    assert (table.cards("soul", 0), table.cards("banished", 0)) == ([SIX], [SIX])
    assert not can_use(table, card)
    assert not can_use(turn(seated(card)), card)


@exercises("Iris of Reality")
def test_iris_of_reality_makes_each_illusionist_aura_a_weapon(card):
    table = seated().token(SHIELD, seat=0).put("permanents", "Haze Bending", seat=0)
    assert turn(table.token("Quicken", seat=0)).offered(do.Swing) == []
    table.gear(card).swing(SHIELD).resolve().swing("Haze Bending")
    assert (result(table), table.offered(do.Swing)) == ((6, 8, 1), [])


@exercises(*PHANTASMS)
def test_a_phantasm_that_hits_does_what_it_says(card):
    cost, power, more, again = PHANTASMS[plain(card)]
    table = holding(card).play(card)
    assert result(table) == (cost, power - card.of(0, 1, 2) + more, again)
    assert table.cards("soul", 0) == [card] * ("Herald" in card)
    assert table.tokens(SHIELD, 0) == ("Protection" in card)


@exercises(*PHANTASMS)
@both("six")
def test_s67_a_phantasm_is_destroyed_by_an_ally_of_power_6(card, six):
    ally = WRAITH if six else "Vantom Wraith (yellow)"
    table = turn(seated().hand(card).ally(ally)).play(card, ally).resolve()
    assert (table.cards("graveyard", 0), table.cards("allies")) == ([card] * six, [ally] * six)


@exercises("Herald of Tenacity")
def test_herald_of_tenacity_has_dominate(card):
    table = turn(seated().hand(card).ally(VISIT, attached=["Howl from Beyond"]))
    assert result(table.play(card, VISIT)) == (2, card.of(6, 5, 4) - 3, 0)


@exercises("Illuminate")
def test_illuminate_goes_to_the_soul_when_it_hits_even_an_ally(card):
    table = turn(seated().hand(card).ally(WRAITH)).play(card, WRAITH)
    assert (result(table), powers(table)) == ((0, 0, 0), [card.of(4, 3, 2)])
    assert table.cards("soul", 0) == [card]


@exercises("Haze Bending", "Parable of Humility", "Pierce Reality")
def test_s58_a_spectra_aura_takes_an_attack_and_is_destroyed(card):
    table = turn(seated().hand(card).ally(WRAITH)).play(card).script(target=[1])
    assert (next_shadow_turn(table).lives, table.cards("graveyard", 0)) == ([20], [card])
    assert table.tokens(SHIELD, 0) == card.startswith("Haze")


@exercises("Haze Bending")
def test_haze_bending_makes_one_shield_a_turn_and_none_for_a_token(card):
    table = seated().put("permanents", card, "Pierce Reality", "Pierce Reality", seat=0)
    table.ally(VISIT).ally(VISIT).script(target=[2, 2]).phases(3).resolve()
    assert table.cards("permanents", 0) == [card, SHIELD]
    table.script(target=[0, 0]).phases(3).resolve()
    assert (table.cards("permanents", 0), table.lives) == ([card], [13])


@exercises("Parable of Humility")
def test_parable_of_humility_weakens_allies_at_every_seat(card):
    table = turn(seated("Prism", "Prism").hand(card).ally(WRAITH, facing=1)).play(card)
    assert (result(table), table.figures(WRAITH)) == ((4, 0, 1), (5, 3))
    assert table.phases(3).resolve().lives == [20, 15]


@exercises("Pierce Reality")
def test_pierce_reality_adds_2_to_the_first_illusionist_attack_card_of_a_turn(card):
    table = turn(seated().put("permanents", card, seat=0).hand("Scar for a Scar", SPEARS, SPEARS))
    for attack in ("Scar for a Scar", SPEARS, SPEARS):
        table.play(attack).resolve()
    next_shadow_turn(table).hand(SPEARS).resources(1).play(SPEARS).resolve()
    assert powers(table) == [4, 7, 5, 7]


@exercises("Prismatic Shield")
def test_prismatic_shield_makes_shields(card):
    table = holding(card).play(card)
    assert (result(table), table.tokens(SHIELD, 0)) == ((3, 0, 1), card.of(3, 2, 1))
