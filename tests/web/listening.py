"""All that the server tells a page. Playwright cannot read a response that is still streaming."""

import json
import re

_LISTEN = """{
  const plainFetch = fetch;
  window.heard = [];
  window.fetch = async (...request) => {
    const response = await plainFetch(...request);
    const at = heard.push("") - 1;
    const write = (text) => { heard[at] += text; };
    const copy = response.clone().body.pipeThrough(new TextDecoderStream());
    copy.pipeTo(new WritableStream({ write })).catch(() => {});
    return response;
  };
}"""


def listen(page):
    page.add_init_script(_LISTEN)


def heard_by(page):
    """The bodies of the responses since the page was loaded."""
    return page.evaluate("heard")


def updates_in(bodies):
    """The updates in these bodies, and all the text around them."""
    updates, rest, decoder = [], [], json.JSONDecoder()
    for body in bodies:
        end = 0
        for found in re.finditer(r'"update":\s*', body):
            rest.append(body[end : found.start()])
            try:
                update, end = decoder.raw_decode(body, found.end())
            except json.JSONDecodeError:  # A stream's last message may be on its way.
                end = len(body)
                break
            updates.append(update)
        rest.append(body[end:])
    return updates, "".join(rest)


def assert_only_its_seat_was_heard(judge, match, bodies, seat=0):
    """Each step came as the seat's own or as a spectator's, and nothing else held any of the game.

    What those may hold is for the twins in tests/server/test_secrets.py.
    """
    own, public, everything = (
        [
            (update.view, [(event.text, event.data) for event in update.events])
            for update in judge.steps(match.id, viewer=viewer)
        ]
        for viewer in (seat, "spectator", "judge")
    )
    assert own != everything, "This match has no secret to keep."
    updates, rest = updates_in(bodies)
    for update in updates:
        events = [(e.get("text", ""), _decoded(e["payload"])) for e in update.get("events", ())]
        step = _step(update)
        assert (_decoded(update.get("view")), events) in (own[step], public[step])
    assert {_step(update) for update in updates} == set(range(len(own)))
    assert not re.findall(r'"(?:view|events|prompt|seed)"', rest)


def _step(update):
    return int(update["head"].get("step", 0))


def _decoded(payload):
    return payload and json.loads(payload["json"])
