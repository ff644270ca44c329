"""Choosing a deck for LOCM 1.5 on the web board."""

import pytest
from playwright.sync_api import expect

from tests.web.tables import button, log_of
from tests.web.tables import tables as tables

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("phone", [False, True])
def test_the_suggested_deck_is_changed_by_clicking_cards(tables, phone):
    match, page = tables.sit("locm", options={"version": "1.5"}, seed="7a" * 32, phone=phone)
    cards, build = page.locator(".locm-shelf .card"), button(page, "Build your deck")
    expect(cards).to_have_count(120)
    # The bot's move redraws the board, which would lose a click that is under way.
    expect(page.locator(".table-story")).to_contain_text("random chooses a deck")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    dropped = page.locator(".locm-shelf [data-copies='2']").first
    number = int(dropped.get_attribute("data-spot").removeprefix("offer:"))

    dropped.click()
    expect(build).to_be_disabled()
    for copies in "12":
        cards.last.click()
        expect(cards.last).to_have_attribute("data-copies", copies)
    build.click()

    expect(page.locator(".locm-battle .card-full")).to_have_count(5)
    expect(page.locator(".locm-runes")).to_have_count(0)
    events = [event for body in log_of(tables, match) for event in body.get("events", ())]
    [deck] = [e["cards"] for e in events if e["type"] == "deck_chosen" and e["seat"] == 0]
    numbers = [card["number"] for card in deck]
    assert numbers[-2:] == [119, 119] and number not in numbers
