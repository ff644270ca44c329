from typing import Annotated

import typer

from deckfold_domain.catalog import Catalog
from deckfold_domain.errors import InputError

from ..options import Json, Key, Receipts
from ..tables import json_text


def verify(
    target: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="An export or, with --db, a match's id or its start."),
    ] = None,
    key: Key = None,
    receipts: Receipts = None,
    db: Annotated[
        str | None, typer.Option(metavar="PATH|URL", help="Check one or all matches of a database.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check a match's chain, signatures, deal, rules and receipts. Exits 1 if a check fails.

    Example: deckfold verify match.jsonl --receipts seat-0.jsonl
    """
    from deckfold_eventstore import open_store
    from deckfold_server.export_file import Export, read_export
    from deckfold_server.lookup import find_match
    from deckfold_server.verify import read_key, read_receipts, verify

    from ..audit.verdicts import print_report, verify_all

    key = None if key is None else read_key(key)
    if target is None:
        if db is None:
            raise InputError("Give an export file, or --db PATH to check a database.")
        if receipts:
            raise InputError("Receipts are of one match. Give its id as well.")
        raise typer.Exit(verify_all(db, key, as_json))
    if db is None:
        export = read_export(target)
    else:
        with open_store(db) as store:
            export = Export.from_store(store, find_match(store, target))
    report = verify(export, Catalog(), key, [read_receipts(path) for path in receipts or ()])
    if as_json:
        print(json_text(report))
    else:
        print_report(report)
    raise typer.Exit(report.failed)
