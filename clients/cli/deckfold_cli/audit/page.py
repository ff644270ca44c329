"""A match's report, as one page that loads nothing. All text reaches it through `_tag`."""

import base64
import hashlib
import html
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.resources import files

import msgspec

from deckfold_domain.errors import InputError
from deckfold_domain.match.codec import to_json
from deckfold_domain.match.messages import AnyRefusal, Refusal
from deckfold_eventstore import Record
from deckfold_server.export import UNREADABLE
from deckfold_server.history import read_body
from deckfold_server.verify import Report

from ..sources import row_labels
from ..terminal import progress, safe
from .board_film import Film
from .case import Case, replaying, tell_late, tell_time
from .explanation import happenings


class _Markup(str):
    """What `_tag` made, and so needs no escaping."""


def report_page(case: Case, report: Report) -> str:
    seated = {seat.seat: seat.name for seat in report.seats}  # All there is, with no game.
    names = case.names or [seated.get(seat, "Unknown") for seat in range(len(seated))]
    film = Film(names)
    story, problem = _replay(case, film)
    title = f"Match {report.match_id}"
    body = _tag(
        "main",
        _summary(title, report),
        _section("Verdicts", *_verdicts(report)),
        _section("Timeouts and rulings", _interventions(report, len(film))),
        _section("Refused and late commands", *_refusals(case, names, len(film))),
        _section(
            "The match",
            _tag("p", problem, class_="problem") if problem else "",
            _player(story, names, report.failed) if story else "",
        ),
        _tag("footer", "Every time is the server's word. This page shows every hand."),
    )
    assets = files(__package__)
    css = assets.joinpath("page.css").read_text("utf-8") + film.css()
    script = assets.joinpath("page.js").read_text("utf-8")
    policy = (
        f"default-src 'none'; style-src {_hash(css)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{_tag('title', f'{title}: {report.verdict}')}<style>{css}</style></head>\n"
        f'<body>{body}\n<div id="film" hidden>{film.packed()}</div>\n'
        f"<script>{script}</script></body></html>\n"
    )


def _replay(case: Case, film: Film) -> tuple[list[_Markup], str]:
    """The story of each step that can be told, and why the rest cannot."""
    story: list[_Markup] = []
    try:
        with replaying(), progress("Drawing boards", len(case.moments)) as advance:
            for number, moment in enumerate(case.moments):
                lines = [event.text for event in happenings(moment, case.names) if event.text]
                step = moment.step
                by = case.author(step, moment.before).text if step else ""
                lines = lines if step else ["The match is created."]
                about = _tag("small", tell_time(moment.match.at), title=safe(by))
                film.add(moment)
                story.append(_tag("li", *(_tag("p", x) for x in lines), about, value=str(number)))
                moment.seen.clear()
                advance()
    except InputError as error:
        return story, f"The story stops before step {len(story)}. {error}"
    return story, case.problem


def _summary(title: str, report: Report) -> _Markup:
    ending = f"finished ({report.reason.replace('_', ' ')})" if report.finished else ""
    facts = [report.game, f"{report.steps} steps" * bool(report.game), ending]
    seats = [
        _tag(
            "li",
            _tag("b", seat.name),
            _tag("span", seat.result, class_="result"),
            _tag("small", f"seat {seat.seat}, {_signing(seat.bot, seat.key)}"),
        )
        for seat in report.seats
    ]
    return _tag(
        "header",
        _tag("p", "Deckfold report", class_="kicker"),
        _tag("h1", title),
        _tag("p", " · ".join(filter(None, facts)), class_="quiet"),
        _tag("p", _tag("b", report.verdict), report.summary, class_=f"verdict {report.verdict}"),
        _tag("ul", *seats, class_="seats"),
    )


def _signing(bot: bool, key: str) -> str:
    return "house bot" if bot else f"key {key[:16]}…" if key else "unsigned"


def _verdicts(report: Report) -> Iterator[_Markup]:
    yield _table(
        ("Check", "Verdict", "Finding"),
        [
            (name, _tag("b", c.verdict, class_=f"pill {c.verdict.replace(' ', '-')}"), c.message)
            for name, c in report.checks.items()
        ],
    )
    yield from (_tag("p", note, class_="quiet") for note in report.notes)
    yield _tag("p", "The server's key: ", _tag("code", report.server_key), class_="quiet")


def _interventions(report: Report, shown: int) -> _Markup:
    rows = [(_link(i.step, shown), _time(i.at), i.message) for i in report.interventions]
    if rows:
        return _table(("Step", "Time", "What happened"), rows)
    return _tag("p", "None." if report.game else "The log cannot be read.", class_="quiet")


def _refusals(case: Case, names: Sequence[str], shown: int) -> Iterator[_Markup]:
    labels = row_labels(case.export)
    groups: dict[str, list[tuple[str, ...]]] = {f"{n}, seat {s}": [] for s, n in enumerate(names)}
    seats = dict(enumerate(groups))
    for row in case.export.refusals:
        try:
            body = msgspec.json.decode(row.body, type=AnyRefusal)
        except UNREADABLE:
            groups.setdefault("Unreadable", []).append((str(row.step), "", "", row.body[:200], ""))
            continue
        group = seats.get(-1 if body.seat is None else body.seat, "With no seat")
        groups.setdefault(group, []).append(
            (
                _link(row.step, shown),
                _time(body.at),
                _tag("div", _tag("code", to_json(body.command)[:300]), _tag("small", labels[row])),
                _tag("div", _tag("b", body.code), " ", body.message),
                _lateness(case, row),
            )
        )
    for group, rows in groups.items():
        yield _tag("h3", group)
        columns = ("After step", "Time", "Command and id", "Refused as", "Late")
        yield _table(columns, rows) if rows else _tag("p", "None in this log.", class_="quiet")


def _lateness(case: Case, row: Record) -> str:
    with suppress(InputError), replaying():
        body = read_body(case.moment(row.step).match.game, row)
        late = case.late(body) if isinstance(body, Refusal) else None
        return _tag("span", tell_late(late), class_="late") if late else "no"
    return "unknown"


def _player(story: Sequence[_Markup], names: Sequence[str], failed: bool) -> _Markup:
    last = str(len(story) - 1)
    viewers = ["The judge", *names]
    controls = _tag(
        "div",
        _tag("button", "←", id="back", aria_label="The step before"),
        _Markup(f'<input id="step" type="range" max="{last}" value="{last}" aria-label="Step">'),
        _tag("button", "→", id="forward", aria_label="The next step"),
        _tag("output", id="where"),
        _tag("select", *(_tag("option", name) for name in viewers), id="viewer", aria_label="As"),
        class_="controls",
    )
    hint = "Left and right arrows step through the match. The story is the judge's."
    hint += " A check failed, so this is only what the file claims." * failed
    board = _tag("pre", "The board needs JavaScript.", id="board")
    return _tag(
        "div",
        _tag("ol", *story, id="story"),
        _tag("div", controls, board, _tag("p", hint, class_="quiet")),
        class_="player",
    )


def _link(step: int, shown: int) -> str:
    return _tag("a", str(step), href=f"#step-{step}") if 0 <= step < shown else str(step)


def _time(at: int) -> _Markup:
    return _tag("span", tell_time(at), class_="time")


def _section(title: str, *content: str) -> _Markup:
    return _tag("section", _tag("h2", title), *content)


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> _Markup:
    head = _tag("tr", *(_tag("th", column) for column in columns))
    return _tag("table", head, *(_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows))


def _tag(name: str, *content: str, **attributes: str) -> _Markup:
    inner = "".join(c if isinstance(c, _Markup) else html.escape(safe(c)) for c in content)
    given = "".join(
        f' {key.strip("_").replace("_", "-")}="{html.escape(value)}"'
        for key, value in attributes.items()
    )
    return _Markup(f"<{name}{given}>{inner}</{name}>")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
