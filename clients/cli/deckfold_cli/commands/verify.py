from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import Json
from ..terminal import console, progress, safe

if TYPE_CHECKING:
    from rich.text import Text

    from deckfold_server.verify import Report

_STYLES = {
    "passed": "green",
    "authentic": "bold green",
    "consistent": "bold green",
    "failed": "bold red",
    "not checked": "yellow",
}


def verify(
    target: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="An export or, with --db, a match's id or its start."),
    ] = None,
    key: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The server's public key. By default, the receipts' key."),
    ] = None,
    receipts: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="What a client kept; repeatable.")
    ] = None,
    db: Annotated[
        str | None, typer.Option(metavar="PATH|URL", help="Check one or all matches of a database.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check a match's chain, signatures, deal, rules and receipts. Exits 1 if a check fails.

    Example: deckfold verify match.jsonl --receipts seat-0.jsonl
    """
    from deckfold_domain.catalog import Catalog
    from deckfold_domain.errors import InputError
    from deckfold_eventstore import open_store
    from deckfold_server.export_file import Export, read_export
    from deckfold_server.lookup import find_match
    from deckfold_server.verify import read_key, read_receipts, verify

    key = None if key is None else read_key(key)
    if target is None:
        if db is None:
            raise InputError("Give an export file, or --db PATH to check a database.")
        if receipts:
            raise InputError("Receipts are of one match. Give its id as well.")
        raise typer.Exit(_verify_all(db, key, as_json))
    if db is None:
        export = read_export(target)
    else:
        with open_store(db) as store:
            export = Export.from_store(store, find_match(store, target))
    report = verify(export, Catalog(), key, [read_receipts(path) for path in receipts or ()])
    if as_json:
        print(_to_json(report))
    else:
        print_report(report)
    raise typer.Exit(report.failed)


def print_report(report: "Report") -> None:
    from rich.text import Text

    ending = f"finished ({report.reason.replace('_', ' ')})" if report.finished else ""
    facts = ", ".join(filter(None, [report.game, ending]))
    _print(Text.assemble((safe(f"Match {report.match_id}"), "bold"), safe(f"  {facts}".rstrip())))
    for seat in report.seats:
        name = f"house bot {seat.name}" if seat.bot else seat.name
        _print(Text(safe(f"  seat {seat.seat}  {name}" + f": {seat.result}" * bool(seat.result))))
    print()
    for name, check in report.checks.items():
        label = Text.assemble(f"  {name:<12}", (f"{check.verdict:<13}", _STYLES[check.verdict]))
        _print(Text(safe(check.message)), label)
    print()
    for item in report.interventions:
        _print(Text(safe(item.message)), Text(f"  step {item.step}  ", "yellow"))
    for note in report.notes:
        _print(Text(safe(note)), Text("  note  ", "dim"))
    _print(Text(safe(report.server_key)), Text("  key   ", "dim"))
    print()
    _print(Text(safe(report.summary)), Text(f"{report.verdict}: ", _STYLES[report.verdict]))


def _print(text: "Text", label: "Text | None" = None) -> None:
    """On a terminal, long text hangs beside its label. Elsewhere a finding stays on one line."""
    from rich.text import Text

    out, label = console(), label or Text()
    lines = text.wrap(out, max(out.width - len(label), 40)) if out.is_terminal else [text]
    for line in lines:
        line.rstrip()
        out.print(label + line, soft_wrap=True)
        label = Text(" " * len(label))


def _to_json(value: object) -> str:
    """In ASCII, so that no name can act on a terminal."""
    import json

    import msgspec

    return json.dumps(msgspec.to_builtins(value), indent=1)


def _verify_all(db: str, key: str | None, as_json: bool) -> int:
    """Print each failure as it is found, and then the totals. Returns the exit code."""
    from rich.text import Text

    from deckfold_eventstore import open_store
    from deckfold_server.lookup import all_matches
    from deckfold_server.verify import verify_stored

    totals = Counter(matches=0, steps=0, failed=0, unfinished=0, seeded=0, rules_not_checked=0)
    lacking: set[str] = set()
    if as_json:
        print('{"format": 1, "failures": [', end="")
    with open_store(db) as store:
        total = sum(1 for _ in all_matches(store))
        ids = (listing.summary.match_id for listing in all_matches(store))
        with progress("Verifying", total) as advance:
            for report in verify_stored(db, ids, key):
                if report.failed and as_json:
                    print("," * bool(totals["failed"]) + _to_json(report), end="")
                elif report.failed:
                    first = next(c for c in report.checks.values() if c.verdict == "failed")
                    _print(Text(safe(first.message)), Text(safe(f"{report.match_id}  "), "red"))
                totals.update(matches=1, steps=report.steps, failed=report.failed)
                if not report.failed:
                    totals.update(unfinished=not report.finished, seeded=report.deal == "seeded")
                    if report.checks["rules"].verdict == "not checked":
                        totals.update(rules_not_checked=1)
                        lacking.add(report.checks["rules"].message)
                advance()
    verdict = "failed" if totals["failed"] else "authentic" if key else "consistent"
    if as_json:
        print(f'], "verdict": "{verdict}", "totals": {_to_json(dict(totals))}}}')
    else:
        _print(Text(safe(_sum_up(totals, lacking))), Text(f"{verdict}: ", _STYLES[verdict]))
    return int(verdict == "failed")


def _sum_up(totals: Counter[str], lacking: set[str]) -> str:
    matches = f"{totals['matches']} match" + "es" * (totals["matches"] != 1)
    sentences = [f"{matches} with {totals['steps']} steps checked, {totals['failed']} failed."]
    for name, words in (
        ("unfinished", "Not finished"),
        ("seeded", "Dealt from an organiser's seed"),
        ("rules_not_checked", "Rules not checked"),
    ):
        if totals[name]:
            sentences.append(f"{words}: {totals[name]}.")
    return " ".join([*sentences, *sorted(lacking)])
