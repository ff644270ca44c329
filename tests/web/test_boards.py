"""The boards, drawn in a browser under the page's own policy."""

import json
from pathlib import Path

import msgspec
import pytest

from deckfold_domain.games.dataclysm import GAME as DATACLYSM
from deckfold_domain.games.dataclysm import commands as do
from deckfold_domain.games.dataclysm.printing import face
from deckfold_domain.games.locm import GAME as LOCM
from deckfold_domain.testing import Scenario
from tests.domain.games.dataclysm import tables as dataclysm
from tests.domain.games.locm import tables as locm

pytestmark = pytest.mark.slow

VIEWERS = (0, 1, "spectator", "judge")
HOSTILE = '<img src=x onerror="alert(1)">'
BENCH = (Path(__file__).parent / "board_bench.js").read_text()
BESIDE_A_PANEL, UNDER_A_HEADER = 900, 730


@pytest.fixture
def bench(start_server, open_page):
    def open_(phone=False):
        page = open_page(start_server(web="127.0.0.1:0").web, phone=phone)
        page.evaluate(BENCH, 374 if phone else BESIDE_A_PANEL)
        return page

    return open_


def show(page, game, view, viewer=0, names=("Ada", "Bob")):
    scene = {"view": view, "cards": {}, "viewer": viewer, "names": names}
    return page.evaluate(
        "([game, scene]) => bench.show(game, JSON.parse(scene))",
        [game, msgspec.json.encode(scene).decode()],
    )


def played(page, game, seed, decks=("", "")):
    """What was drawn and offered at each step of a match between the house's bots."""
    bots = [{"seat": seat, "bot": "random", "deckName": deck} for seat, deck in enumerate(decks)]
    request = {"game": game, "bots": bots, "seed": f"{seed:064x}"}
    return json.loads(page.evaluate("(request) => bench.played(request)", request))


def check_step(step):
    spots = step["spots"]
    assert step["unlabelled"] == step["nested"] == 0
    assert len(set(spots)) == len(spots)
    assert {"hero:0", "hero:1"} <= set(spots)
    assert "undefined" not in step["text"] and "null" not in step["text"]
    players = step["view"]["players"]
    assert step["health"] == [
        {"name": name, "value": player.get("health", player.get("hp"))}
        for name, player in zip(("Ada", "Bob"), players, strict=True)
    ]
    paths = [tuple(gesture["spots"]) for gesture in step["gestures"]]
    assert len(set(paths)) == len(paths)
    assert {spot for path in paths for spot in path} | set(step["choices"]) <= set(spots)


def clickable(step):
    """Each gesture's command. They must be all that the prompt offers, but for the buttons."""
    options = {option["optionId"]: option for option in step["options"]}
    answers = [(gesture["optionId"], gesture["picks"]) for gesture in step["gestures"]]
    offered = []
    for id, option in options.items():
        kind = json.loads(option["command"]["json"])["type"]
        if kind not in ("end_turn", "end_main", "choose_first", "discard"):
            picks = [
                [{"field": pick["field"], "values": [choice["value"]]}]
                for pick in option["picks"]
                for choice in pick["choices"]
            ]
            offered += [(id, picked) for picked in picks or [[]]]
    assert answers == offered
    return [json.loads(options[id]["command"]["json"]) for id, _ in answers]


def test_every_locm_move_is_a_gesture_on_the_board_of_every_step(bench):
    steps = played(bench(), "locm", seed=1)
    for step in steps:
        check_step(step)
        players = step["view"]["players"]
        cards = [card for player in players for card in player["hand"] + player["board"]]
        drawn = {spot for spot in step["spots"] if spot.startswith("card:")}
        assert drawn == {f"card:{card['id']}" for card in cards}
    assert {step["viewer"] for step in steps} == set(VIEWERS)
    kinds = {command["type"] for step in steps for command in clickable(step)}
    assert kinds == {"pick_card", "summon", "use_item", "attack"}


def test_every_dataclysm_play_is_a_gesture_on_the_board_of_every_step(bench):
    page, decks = bench(), [deck.name for deck in DATACLYSM.cards().decks]
    steps = played(page, "dataclysm", 1, decks[:2]) + played(page, "dataclysm", 2, decks[-2:])
    for step in steps:
        check_step(step)
        for player in step["view"]["players"]:
            held = {f"hand:{player['seat']}:{card['name']}" for card in player["hand"]}
            troops = {f"troop:{troop['handle']}" for troop in player["troops"]}
            assert held | troops <= set(step["spots"])
    assert {step["viewer"] for step in steps} == set(VIEWERS)
    kinds = {command["type"] for step in steps for command in clickable(step)}
    assert kinds == {"play_troop", "play_cheat", "play_method", "play_settings", "retrieve"}


def test_a_gesture_ends_on_what_its_command_aims_at(bench):
    page = bench()
    table = locm.battle(active=1)
    commands = [
        {"type": "summon", "card": 4, "lane": 0},
        {"type": "use_item", "card": 5, "target": 0},
        {"type": "attack", "attacker": 6, "target": None},
    ]
    options = [{"optionId": "1", "command": {"json": json.dumps(c)}, "picks": []} for c in commands]
    show(page, "locm", table.view(1), viewer=1)
    assert page.evaluate("(options) => bench.paths({options})", options) == [
        ["card:4", "lane:1:0"],
        ["card:5", "card:0"],
        ["card:6", "hero:0"],
    ]


def crowded_locm():
    wordy = ["Far-reaching Nightmare", "Night Howler", "Rootkin Ritual", "Major Life Steal Potion"]
    sides = [
        locm.side(
            hand=[locm.held(20 + 2 * n + seat, name) for n, name in enumerate(wordy * 2)],
            board=[locm.body(40 + 2 * n + seat, 12, 12, "BCDGLW", n % 2) for n in range(6)],
            bonus=True,
            next_draw=3,
        )
        for seat in (0, 1)
    ]
    return locm.battle(*sides)


def crowded_dataclysm():
    wordy = sorted(DATACLYSM.cards().cards, key=lambda card: -len(face(card).text))
    troops = dict(enumerate([card.name for card in wordy if hasattr(card, "atk")][:8]))
    hand = [card.name for card in wordy[:8]]
    full = dataclysm.side(hand, troops, discard=hand, curse=12)
    return dataclysm.table(full, full).when(0, do.PlaySettings("Safe Mode"))


def fullest():
    return [locm.drafted(rounds=29), crowded_locm(), crowded_dataclysm()]


@pytest.mark.parametrize("phone", [False, True])
def test_the_fullest_tables_fit_their_room(bench, phone):
    page = bench(phone)
    for table in fullest():
        for viewer in VIEWERS:
            shown = show(page, table.game.id, table.view(viewer), viewer, ("W" * 64, "M" * 64))
            assert shown["overhang"] <= 0, (table.game.id, viewer)
            if not phone:
                assert shown["height"] <= UNDER_A_HEADER, (table.game.id, viewer)


def test_the_viewers_side_is_nearest(bench):
    page = bench()
    for table in (crowded_locm(), crowded_dataclysm()):
        for seat in (0, 1):
            show(page, table.game.id, table.view(seat), seat)
            near, far = (page.locator(f'[data-spot="hero:{s}"]') for s in (seat, 1 - seat))
            assert near.bounding_box()["y"] > far.bounding_box()["y"]


def test_the_discard_pile_lies_open_while_an_effect_asks_about_it(bench):
    page = bench()
    table = dataclysm.table(dataclysm.side(["Undelete"], discard=["Ranger", "Sandbag"]))
    ranger = page.locator('[data-spot="discard:0:Ranger"]')
    show(page, "dataclysm", table.view(0))
    assert not ranger.is_visible()
    show(page, "dataclysm", table.when(0, do.PlayMethod("Undelete")).view(0))
    assert ranger.is_visible()


def test_each_card_has_a_picture_of_its_own(bench):
    page = bench()
    hand = [locm.held(id, name) for id, name in enumerate([*locm.CARDS, *locm.CARDS])]
    show(page, "locm", locm.battle(locm.side(hand=hand)).view(0))
    pictures = page.locator(".card .art i").evaluate_all(
        "(all) => all.map((i) => getComputedStyle(i)).map((s) => s.clipPath + s.backgroundImage)"
    )
    assert len(pictures) == 2 * len(set(pictures)) == 2 * len(LOCM.cards().cards)


def renamed(value):
    """A view in which every card's name and text is markup."""
    if isinstance(value, dict):
        return {k: HOSTILE if k in ("name", "text") else renamed(v) for k, v in value.items()}
    return [renamed(item) for item in value] if isinstance(value, list | tuple) else value


def test_hostile_names_stay_text(bench):
    page = bench()
    for table in [*fullest(), Scenario(DATACLYSM).start()]:
        view = renamed(msgspec.to_builtins(table.view("judge")))
        for game in (table.game.id, "stranger"):
            assert HOSTILE in show(page, game, view, "judge", (HOSTILE, HOSTILE))["text"]
            assert page.locator(".board img").count() == 0


@pytest.mark.parametrize("game", ["stranger", "constructor"])
def test_an_outsiders_game_shows_all_of_its_view(bench, game):
    page = bench(phone=True)
    players = [{"seat": 0, "score": 0, "hand": ["7H", None]}, {"seat": 1, "score": 9, "hand": []}]
    view = {"last_bid": 0, "open": False, "players": players, HOSTILE: [[1, "x" * 300]]}
    shown = show(page, game, view)
    assert page.locator(".board").inner_text().split("\n") == [
        *("Last bid", "0", "Open", "no", "Players"),
        *("Ada", "Score", "0", "Hand", "7H", "?"),
        *("Bob", "Score", "9", "Hand", "none"),
        *(HOSTILE, "1", "x" * 300),
    ]
    assert shown["overhang"] <= 0
    assert shown["health"] == [{"name": "Ada", "value": 0}, {"name": "Bob", "value": 9}]
    for odd, text in [(None, "Nothing to show"), (7, "View7"), ([], "Viewnone")]:
        shown = show(page, game, odd)
        assert (shown["text"], shown["health"]) == (text, [])
