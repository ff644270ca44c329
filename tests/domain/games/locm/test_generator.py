from msgspec.structs import replace

from deckfold_domain import Rng
from deckfold_domain.games.locm import generator
from deckfold_domain.games.locm.generator import NAMES, generate
from tests.domain.games.locm.odds import surprises
from tests.domain.games.locm.tables import CARDS, offered_cards

MATCHES = 200


def sample(matches):
    return [card for seed in range(matches) for card in generate(Rng(str(seed)))]


def test_l51_each_match_makes_120_cards_of_its_own_numbered_by_cost():
    cards = offered_cards(seed=1).view("spectator").cards
    assert [card.number for card in cards] == list(range(120))
    assert [card.cost for card in cards] == sorted(card.cost for card in cards)
    assert cards == offered_cards(seed=1).view(0).cards != offered_cards(seed=2).view(0).cards


def test_l60_generated_cards_follow_the_odds_of_the_rule():
    assert surprises(sample(MATCHES)) == {}


def test_the_odds_notice_a_wrong_price_and_a_fixed_order(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(generator, "_TENTHS_KEPT", (10, 6, 6))
        assert surprises(sample(MATCHES))
    orders = generator._DICE["order"]
    monkeypatch.setitem(generator._DICE, "order", orders[:1] * len(orders))
    assert surprises(sample(MATCHES))


def test_the_odds_notice_one_impossible_card():
    cards = sample(1)
    assert surprises([replace(cards[0], cost=0, draw=4), *cards[1:]])


def test_a_card_takes_one_draw():
    generate(rng := Rng(""))
    assert len(rng.draws) == 120


def test_a_name_is_one_cards_alone():
    assert len({card.name for card in sample(1)}) == 120
    assert not NAMES & CARDS.keys()
