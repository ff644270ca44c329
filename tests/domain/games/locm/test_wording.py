from typing import get_args

import msgspec

from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm.commands import Summon
from deckfold_domain.games.locm.wording import summary
from deckfold_domain.testing import play_out
from tests.domain.games.locm.tables import CARDS, V15, battle, body, held, side


def test_events_read_well_alone():
    table = battle(side(hand=[held(1, "Slimer")])).when(0, Summon(1, 0))
    assert [GAME.describe(event) for event in table.events] == [
        "Seat 0 summons Slimer (2/1) in the left lane",
        "Seat 0 gains 1 health from Slimer (now 31)",
    ]


def test_every_kind_of_event_occurs_has_words_and_survives_json():
    unseen = set(get_args(GAME.event_type))
    for seed in range(60):
        history = play_out(
            GAME, ["random", "random"], seed, options=V15 if seed % 2 else None
        ).history
        encoded = msgspec.json.encode(history)
        assert msgspec.json.decode(encoded, type=list[GAME.event_type]) == history
        assert all(GAME.describe(event) for event in history)
        if not (unseen := unseen - {type(event) for event in history}):
            break
    assert not unseen


def test_a_card_is_summed_up_in_one_line():
    assert [summary(CARDS[name]) for name in ("Night Howler", "Helm Crusher", "Poison")] == [
        "Night Howler: 6 mana, creature 6/5, Breakthrough Drain, you -3 health",
        "Helm Crusher: 2 mana, red item +0/-2, removes all keywords",
        "Poison: 2 mana, blue item, foe -2 health, draw +1",
    ]


def test_options_name_their_cards_and_targets():
    first = side(hand=[held(1, "Imp"), held(3, "Rune Axe")], board=[body(5, 2, 2)])
    prompt = battle(first, side(board=[body(2, 1, 4)])).prompt(0)
    assert [option.label for option in prompt.options] == [
        "Summon Imp #1 (1/3, 1 mana) in the left lane",
        "Summon Imp #1 (1/3, 1 mana) in the right lane",
        "Use Rune Axe #3 (1 mana) on Beavrat #2 (1/4)",
        "Attack Beavrat #2 (1/4) with Beavrat #5 (2/2)",
        "Attack the opponent with Beavrat #5 (2/2)",
        "End your turn",
    ]
