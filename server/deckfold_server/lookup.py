"""Finding matches in a store."""

from collections.abc import Iterator, Sequence
from typing import Any

from deckfold.v1 import common_pb2
from deckfold_eventstore import Listing, Store

from .accounts import names
from .history import read_header
from .problems import invalid, no_such_match
from .wire import match_message


def all_matches(store: Store, **filters: Any) -> Iterator[Listing]:
    """Every match that passes the filters, newest first, read a page at a time."""
    before = None
    while page := store.matches(limit=500, before=before, **filters):
        yield from page
        before = page[-1].position


def describe_listings(store: Store, page: Sequence[Listing]) -> list[common_pb2.Match]:
    known = names(store, [seat.name_hash for listing in page for seat in listing.summary.seats])
    return [match_message(read_header(m.header), m.summary, m.steps, known) for m in page]


def find_match(store: Store, id_or_prefix: str) -> str:
    """The id of the one match that has this id, or an id that starts with it."""
    if not id_or_prefix or not id_or_prefix.isprintable():
        raise no_such_match(id_or_prefix)
    if store.read(id_or_prefix, stop=1):
        return id_or_prefix
    ids = [found.summary.match_id for found in store.matches(limit=3, id_prefix=id_or_prefix)]
    if not ids:
        raise no_such_match(id_or_prefix)
    if len(ids) > 1:
        raise invalid(f"Several matches start with {id_or_prefix!r}: {', '.join(ids)}. Give more.")
    return ids[0]
