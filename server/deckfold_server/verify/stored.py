"""Verifying every match in a database."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice

from msgspec.structs import replace

from deckfold_domain.catalog import Catalog
from deckfold_eventstore import open_store

from ..export_file import Export
from ..parallel import map_in_processes
from .checks import verify
from .report import Report

_BATCH = 4  # Matches for each opening of the database.


def verify_stored(db: str, match_ids: Iterable[str], key: str | None = None) -> Iterator[Report]:
    """A report on each of these matches, in order. It uses every core and holds few at a time."""
    ids = iter(match_ids)
    batches = iter(lambda: list(islice(ids, _BATCH)), [])
    for reports in map_in_processes(partial(_verify_batch, db, key), batches):
        yield from reports


@cache
def _catalog() -> Catalog:
    return Catalog()


def _verify_batch(db: str, key: str | None, match_ids: list[str]) -> list[Report]:
    with open_store(db) as store:
        reports = [verify(Export.from_store(store, id_), _catalog(), key) for id_ in match_ids]
    # A damaged header may not say which match it is.
    return [replace(r, match_id=id_) for r, id_ in zip(reports, match_ids, strict=True)]
