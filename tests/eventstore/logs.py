"""Small, well-formed logs for tests."""

import json
import queue
import threading
from contextlib import contextmanager

from deckfold_eventstore import Append, Record, Summary
from deckfold_eventstore.chain import link, new_salt


def summary(match_id, **fields):
    usual = {"game": "high", "status": "waiting", "created_at": 1000, "reason": "", "seats": ()}
    return Summary(match_id=match_id, **{"seed_hash": f"seed of {match_id}", **usual, **fields})


def header(match_id, **fields):
    body = {"match_id": match_id, "rules_version": 3, "options": {"lanes": 2}, "deal": "fair"}
    record = _record(match_id, "header", 0, "", body, seed="ab" * 32)
    return Append(record, "", summary(match_id, **fields))


def step(head, key=None, *, events=(), ended=False, **fields):
    """The step after the append `head`. Further fields make a new summary."""
    match_id, number, after = head.record.match_id, head.record.step + 1, head.record.hash
    key = key or f"c{number}"
    body = {**_command(number, key), "events": events, "draws": []}
    record = _record(match_id, "step", number, after, body, command_key=key, ended=ended)
    return Append(record, after, summary(match_id, **fields) if fields else None)


def refusal(head, key):
    match_id, number, after = head.record.match_id, head.record.step, head.record.hash
    body = {**_command(number, key), "code": "not_your_turn", "message": "Wait."}
    return Append(_record(match_id, "refusal", number, after, body, command_key=key), after)


def match(match_id, steps, **fields):
    appends = [header(match_id, **fields)]
    for _ in range(steps):
        appends.append(step(appends[-1]))
    return appends


def records(*appends):
    return [append.record for append in appends]


@contextmanager
def one_group(store):
    """Keep the writer in a callback, so that what is appended meanwhile is committed together."""
    holders, release = queue.SimpleQueue(), threading.Event()
    caller = threading.current_thread()

    def hold(_):
        holders.put(threading.current_thread())
        if threading.current_thread() is not caller:
            release.wait()

    while True:  # A callback runs here instead if the writer has already finished.
        store.append().add_done_callback(hold)
        if holders.get() is not caller:
            break
    try:
        yield
    finally:
        release.set()


def _command(number, key):
    return {
        "step": number,
        "at": 1000 + number,
        "seat": 0,
        "request": {"actor": "p1", "id": key},
        "command": {"type": "play", "card": "é♠"},
    }


def _record(match_id, kind, number, previous, fields, *, ended=False, **rest):
    body, salt = json.dumps(fields, ensure_ascii=False), new_salt()
    return Record(
        match_id=match_id,
        kind=kind,
        step=number,
        body=body,
        salt=salt,
        hash=link(kind, previous, salt, body),
        ended=ended,
        key="cd" * 32,
        signature="ef" * 64,
        **rest,
    )
