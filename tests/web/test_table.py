"""The web table, in a real browser against a real server."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from deckfold.v1 import common_pb2
from deckfold_client import Clock
from deckfold_domain.catalog import Catalog
from deckfold_server.export_file import read_export
from deckfold_server.upkeep.keys import rotate
from deckfold_server.verify import read_receipts, verify
from tests.cli.conftest import deckfold as deckfold
from tests.toy_games import TOY
from tests.web.clicking import click_once, is_asked, play, sit_down, step_of
from tests.web.tables import MARKET, Tables

pytestmark = pytest.mark.slow

SEED = "7a" * 32
HOSTILE = "<img src=x onerror=alert(1)>\"'&amp;$&"
SUBMIT = "**/deckfold.v1.MatchService/Submit"
# Playwright cannot read a stream that is still open, so the page copies all that it receives.
EAVESDROP = """{
  const send = fetch;
  window.heard = [];
  window.fetch = async (...request) => {
    const response = await send(...request);
    const at = heard.push("") - 1;
    const copy = new WritableStream({ write: (text) => void (heard[at] += text) });
    response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(copy).catch(() => {});
    return response;
  };
}"""


@pytest.fixture
def tables(start_server, open_page, tmp_path):
    tables = Tables(start_server(MARKET, web="127.0.0.1:0"), open_page, tmp_path)
    yield tables
    tables.close()


def heading(page):
    return page.locator(".table-panel h2")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def log_of(tables, match):
    """The bodies of the log's steps and refusals."""
    rows = map(json.loads, tables.export(match).read_text().splitlines())
    return [json.loads(row["body"]) for row in rows if row["kind"] in ("step", "refusal")]


def assert_all_is_kept(tables, match, page):
    """The page's receipts are authentic, and hold every step and an answer to every command."""
    path = tables.receipts(page)
    export = read_export(tables.export(match))
    report = verify(export, Catalog([TOY, MARKET]), receipts=[read_receipts(path)])
    assert (report.verdict, report.checks["receipts"].verdict) == ("authentic", "passed"), report
    first, *lines = map(json.loads, path.read_text().splitlines())
    log = log_of(tables, match)
    sent = [body["request"]["id"] for body in log if body["request"]["actor"] == first["player"]]
    answered = [line["receipt"]["command_id"] for line in lines if line["kind"] == "receipt"]
    assert sorted(answered) == sorted(sent)
    steps = [line["head"]["step"] for line in lines if line["kind"] == "update"]
    assert steps == list(range(log[-1]["step"] + 1))
    return first, lines


def forgive_lost_calls(page):
    page.problems[:] = [said for said in page.problems if "Failed to load resource" not in said]


@pytest.mark.parametrize(
    ("game", "terms", "phone"),
    [
        ("toy", {}, False),
        ("locm", {"bots": {1: "greedy"}}, False),
        ("dataclysm", {"bots": {1: "greedy"}}, False),
        ("shadow", {"bots": {}}, True),
    ],
    ids=["toy", "locm", "dataclysm", "shadow"],
)
def test_a_game_is_played_to_its_end_by_clicking_through_a_reload(tables, game, terms, phone):
    match, page = tables.sit(game, seed=SEED, phone=phone, **terms)
    clicked = play(page, clicks=3)
    assert is_asked(page)
    story = page.locator(".table-story p").all_text_contents()

    page.reload()

    assert is_asked(page)
    assert page.locator(".table-story p").all_text_contents()[: len(story)] == story
    clicked += play(page)
    assert (".table-felt .target" in clicked) == (game != "toy")
    ended = tables.client.match(match.id)
    assert ended.status == "finished"
    result = {"win": "You win", "loss": "You lose", "draw": "A draw"}[ended.seats[0].result]
    expect(heading(page)).to_have_text(result)
    replay = page.get_by_role("link", name="Watch the replay")
    expect(replay).to_have_attribute("href", f"#/replay/{match.id}")
    assert not [body for body in log_of(tables, match) if "code" in body]
    assert_all_is_kept(tables, match, page)


def test_a_whole_match_is_played_by_keyboard_alone(tables):
    page = tables.visit(tables.client.create_match("toy", bots={1: "random"}))

    def press(name):
        target = page.get_by_role("button", name=re.compile(name)).first
        for _ in range(30):
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}.")

    press("Take a seat")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ada\n")
    assert is_asked(page)
    press("Swap")
    page.keyboard.press("Escape")
    press("Flash")
    press("^(Ant|Bee|Cat|Dog|Elk|Fox)$")
    press("^Flash$")
    while is_asked(page):
        expect(heading(page)).to_be_focused()
        press("Commit")
    expect(page.locator(".table-story")).to_contain_text("Ada flashes")


def test_the_keyboard_goes_from_a_card_to_its_target_and_escape_goes_back(tables):
    _, page = tables.sit("dataclysm", seed=SEED)
    while is_asked(page) and not page.locator(".table-felt .ready").count():
        click_once(page)
    step = step_of(page)

    page.locator(".table-felt .ready").first.press("Enter")
    expect(page.locator(".target:focus")).to_have_role("button")
    page.keyboard.press("Escape")
    expect(page.locator(".target, .chosen")).to_have_count(0)
    expect(page.locator(".ready:focus")).to_have_count(1)
    assert step_of(page) == step

    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    assert is_asked(page)
    assert step_of(page) > step
    expect(page.locator(".ready:focus, .table-panel h2:focus")).to_have_count(1)


def test_every_kind_of_pick_can_be_given_and_no_wrong_one(tables):
    match, page = tables.sit("market", phone=True, options={"rounds": 1})
    confirm = button(page, "Order")

    def choice(pick, name):
        return page.get_by_role("group", name=pick).locator(".table-choice", has_text=name)

    bid = page.get_by_role("spinbutton", name="Bid")
    expect(bid).to_have_value("2")
    expect(choice("Eat", "Lemon")).to_have_attribute("aria-pressed", "true")
    expect(choice("Eat", "Lime")).to_be_disabled()
    expect(choice("Queue", "Lemon")).to_be_disabled()
    choice("Queue", "Fig").click()
    choice("Eat", "Fig").click()
    choice("Queue", "Pear").click()
    choice("Queue", "Lime").click()
    choice("Pay", "Penny").click(click_count=3)
    expect(choice("Pay", "Crown")).to_be_disabled()
    button(page, "One fewer Penny").click()
    expect(confirm).to_be_disabled()
    choice("Pay", "Crown").click()
    page.get_by_role("searchbox").fill("bird 37")
    page.get_by_role("group", name="Birds").get_by_role("button").click()
    bid.fill("301")
    expect(confirm).to_be_disabled()
    bid.fill("-2")
    button(page, "Less").click(click_count=2)
    expect(confirm).to_be_in_viewport()
    confirm.click()

    assert not is_asked(page)
    [order] = [
        b["command"] for b in log_of(tables, match) if b["request"]["sent"][:1] == ["answer"]
    ]
    assert order == {
        "type": "order",
        "bid": -3,
        "coins": ["penny", "penny", "crown"],
        "fruit": ["lemon", "fig"],
        "queue": ["pear", "lime"],
        "birds": ["b37"],
    }
    assert_all_is_kept(tables, match, page)


def test_the_page_knows_every_field_of_an_update(tables):
    page = tables.visit(tables.client.create_match("toy"))
    fields = page.evaluate("async () => (await import('./table/protobuf.js')).FIELDS")
    for message, listed in fields.items():
        declared = common_pb2.DESCRIPTOR.message_types_by_name[message].fields
        due = {field.number: field.json_name for field in declared if field.name != "typed"}
        assert dict(enumerate(re.findall(r"(?:^| )(\w+)", listed), 1)) == due


def test_a_move_made_while_the_server_is_down_counts_when_it_is_back_with_a_new_key(tables):
    match, page = tables.sit("toy")
    page.get_by_role("button", name="Commit").first.click()
    assert is_asked(page)

    tables.server.stop()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    page.get_by_role("button", name="Commit").first.click()
    rotate(tables.server.db)
    tables.server.start()

    expect(page.locator(".table-story p", has_text="Ada commits")).to_have_count(2)
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    play(page)
    assert_all_is_kept(tables, match, page)
    forgive_lost_calls(page)


@pytest.mark.parametrize("arrives", [False, True], ids=["command lost", "receipt lost"])
def test_an_unanswered_command_is_sent_again_unchanged_after_a_reload(tables, arrives):
    match, page = tables.sit("toy", options={"rounds": 1})

    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    page.route(SUBMIT, lose)
    with page.expect_event("requestfailed", lambda request: "Submit" in request.url) as lost:
        page.get_by_role("button", name="Commit").first.click()
    command = lost.value.post_data_json
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    with page.expect_response(SUBMIT) as again:
        page.go_back()

    assert again.value.request.post_data_json == command
    assert not is_asked(page)
    assert_all_is_kept(tables, match, page)
    forgive_lost_calls(page)


def test_two_browsers_play_by_a_friends_link_and_their_receipts_verify(tables, open_page, deckfold):
    match = tables.client.create_match("dataclysm", invitation_only=True)
    ada = tables.visit(match, query=f"?invitation={match.invitation}")
    sit_down(ada, "Ada")
    # The invitation and the entropy must both outlast the page.
    ada.goto("about:blank")
    ada.goto(f"{tables.server.web}/#/table/{match.id}")
    link = ada.get_by_label("Link for a friend").input_value()
    watcher = tables.visit(match)
    expect(watcher.get_by_text("needs the link with the invitation")).to_be_visible()

    grace = open_page(link, phone=True)
    sit_down(grace, "Grace")
    expect(watcher.locator(".table-felt .board")).to_be_visible()
    expect(watcher.locator(".table button.table-option, .table .ready")).to_have_count(0)
    button(grace, "Concede").click()
    button(grace, "Yes, concede").click()

    expect(heading(ada)).to_have_text("You win")
    expect(heading(grace)).to_have_text("You lose")
    expect(heading(watcher)).to_contain_text("Ada wins")
    files = [word for page in (ada, grace) for word in ("--receipts", tables.receipts(page))]
    done = deckfold("verify", tables.export(match), *files, "--json")
    report = json.loads(done.stdout)
    assert (report["verdict"], report["checks"]["receipts"]["verdict"]) == ("authentic", "passed")
    commands = [body["command"] for body in log_of(tables, match)]
    assert [command["type"] for command in commands[:4]] == ["join", "join", "reveal", "reveal"]
    assert all(command["key"] for command in commands[:2])


def test_no_response_holds_the_opponents_hand_or_the_seed(tables):
    match = tables.client.create_match("toy", bots={1: "random"}, options={"rounds": 1})
    page = tables.visit(match)
    page.add_init_script(EAVESDROP)
    page.reload()
    sit_down(page)
    assert is_asked(page)
    expect(page.locator(".table-story")).to_contain_text("random commits")
    heard = "".join(page.evaluate("heard"))
    play(page)

    seed = json.loads(tables.export(match).read_text().splitlines()[-1])["seed"]
    cards = {"shuffled": set(), "shown": set(), "mine": set()}
    for event in (event for body in log_of(tables, match) for event in body.get("events", ())):
        handles = re.findall(r"s\d-\d-\d", json.dumps(event))
        if event["type"] == "shuffled":
            cards["shuffled"].update(handles)
        elif event["type"] in ("flashed", "swapped"):
            cards["shown"].update(handles)
        elif event["type"] == "drew" and event["seat"] == 0:
            cards["mine"].update(handles)
    assert (len(seed), len(cards["shuffled"])) == (64, 12)
    assert seed not in heard
    assert set(re.findall(r"s\d-\d-\d", heard)) == cards["mine"] | cards["shown"]


def test_without_the_browsers_cryptography_the_page_joins_unsigned_and_says_so(tables):
    match, page = tables.sit("toy", host="phone.test", phone=True, options={"rounds": 1})
    expect(page.locator(".table-tools")).to_contain_text("you play unsigned")
    play(page)
    first, _ = assert_all_is_kept(tables, match, page)
    assert (first["key"], first["entropy"]) == ("", "")


def test_a_pause_stops_the_clock_and_hostile_names_and_reasons_stay_text(tables):
    match, page = tables.sit("toy", name=HOSTILE, phone=True, clock=Clock(move_ms=3_000_000))
    running = page.locator(".table-seats li:first-child [data-deadline]")
    expect(running).to_have_text(re.compile(r"^4\d:\d\d$"))

    tables.judge.rule(match.id, "pause", HOSTILE)
    expect(heading(page)).to_have_text(f"A judge has paused the match: {HOSTILE}")
    expect(page.locator("[data-deadline], .table-option")).to_have_count(0)
    tables.judge.rule(match.id, "resume", "Go on.")
    expect(running).to_be_visible()
    tables.judge.rule(match.id, "set_result", HOSTILE, results=["win", "loss"])

    expect(heading(page)).to_have_text("You win")
    for part in (".table-seats", ".table-story", ".table-panel"):
        expect(page.locator(part)).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    _, lines = assert_all_is_kept(tables, match, page)
    last = common_pb2.Update.FromString(base64.b64decode(lines[-1]["update"]))
    assert last.match.seats[0].name == HOSTILE


def test_a_refusal_is_shown_and_its_receipt_is_kept(tables):
    match, page = tables.sit("toy")

    def overtake(route):
        tables.judge.rule(match.id, "pause", "A question.")
        route.continue_()

    page.route(SUBMIT, overtake)
    page.get_by_role("button", name="Commit").first.click()

    expect(page.locator(".table-panel > .problem")).to_contain_text("paused")
    tables.judge.rule(match.id, "void", "Enough.")
    expect(heading(page)).to_contain_text("The match is void")
    assert_all_is_kept(tables, match, page)


def test_a_receipt_that_does_not_hold_stops_the_table(tables):
    _, page = tables.sit("toy")

    def alter(route):
        reply = route.fetch().json()
        reply["receipt"]["refusal"] = "too_late"
        route.fulfill(json=reply)

    page.route(SUBMIT, alter)
    page.get_by_role("button", name="Commit").first.click()

    expect(page.locator(".table-panel > .problem")).to_contain_text("not for the command")
    expect(page.locator(".table-option")).to_have_count(0)


def test_a_fork_is_joined_with_no_deck(tables):
    parent = tables.client.create_match("toy", bots={0: "random", 1: "random"})
    *_, last = tables.client.watch(parent.id)
    fork = tables.client.fork(parent.id, last.step - 1, bots={1: "random"})
    page = tables.visit(fork)
    expect(page.get_by_text("A fork of another match")).to_be_visible()
    expect(page.get_by_label("Deck", exact=True)).to_have_count(0)
    sit_down(page)
    play(page)
    assert_all_is_kept(tables, fork, page)


def test_one_browser_can_hold_several_seats(tables):
    match = tables.client.create_match("toy", options={"rounds": 1})
    page = tables.visit(match)
    sit_down(page)
    page.evaluate("async id => (await import('./table/joining.js')).join(id, {seat: 1})", match.id)

    page.get_by_role("button", name="Commit").first.click()
    page.locator(".table-panel").get_by_role("link", name="Play seat 1").click()
    page.get_by_role("button", name="Commit").first.click()

    assert not is_asked(page)
    assert tables.client.match(match.id).status == "finished"


def test_a_choice_is_toggled_by_clicking_its_card(tables):
    _, page = tables.sit("shadow", bots={}, seed=SEED)
    while is_asked(page) and not page.locator(".table:has(.table-pick) .target").count():
        click_once(page)
    pressed = page.locator(".table-choice[aria-pressed=true]")
    before = pressed.count()
    spot = page.locator(".table-felt .target").first.get_attribute("data-spot")
    card = page.locator(f"[data-spot='{spot}']")

    card.click()
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(pressed).to_have_count(before + 1)
    card.press("Enter")
    expect(card).to_be_focused()
    expect(pressed).to_have_count(before)
