import pytest

from deckfold_domain import Rng
from deckfold_domain.games.locm import GAME
from deckfold_domain.games.locm.commands import Attack, EndTurn
from deckfold_domain.testing import play_out
from tests.domain.games.locm.tables import V15, battle, body, held, side


def choice(table):
    return GAME.bots["greedy"](table.setup, table.view(0), table.prompt(0), Rng(""))


@pytest.mark.parametrize("games", [30, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seat", [0, 1])
def test_greedy_beats_random_nine_times_in_ten(seat, games):
    bots = ["random", "greedy"] if seat else ["greedy", "random"]
    results = [play_out(GAME, bots, seed).outcome.results[seat] for seed in range(games)]
    print(f"greedy won {results.count('win')} of {games} from seat {seat}")
    assert results.count("win") >= 0.9 * games


def test_greedy_beats_random_in_constructed_too():
    matches = [play_out(GAME, ["random", "greedy"], seed, options=V15) for seed in range(20)]
    assert [match.outcome.results[1] for match in matches].count("win") >= 18


def test_greedy_takes_a_win_over_a_good_trade():
    first = side(board=[body(1, 3, 9), body(3, 3, 9)])
    assert choice(battle(first, side(health=7, board=[body(2, 2, 3)]))) == Attack(1, 2)
    assert choice(battle(first, side(health=6, board=[body(2, 2, 3)]))) == Attack(1)


def test_greedy_does_not_kill_itself():
    assert choice(battle(side(health=3, hand=[held(1, "Night Howler")]))) == EndTurn()
