"""An arena from start to report, going on from whatever the database holds."""

from deckfold_eventstore import open_store

from ..hints import shown
from ..terminal import say
from .notebook import read_notes
from .playing import play_missing, void_cut_off
from .schedule import Arena, fixtures
from .standings import Report, read_outings, report


def run_arena(arena: Arena, db: str, jobs: int) -> Report:
    notes = read_notes(db)  # First, so that a file that we cannot read stops us before any game.
    played, total = _take_stock(arena, db)
    if played == total:
        anew = "To play anew, give another --db or --seed."
        say(f"All {total} games are in {shown(db)} already. {anew}")
    else:
        resumed = f" The other {played} are in {shown(db)} already." if played else ""
        say(f"Playing {total - played} games, {min(jobs, total - played)} at a time.{resumed}")
        try:
            play_missing(arena, db, jobs)
        except KeyboardInterrupt:
            played, total = _take_stock(arena, db)
            say(f"Stopped after {played} of {total} games. The same command goes on from there.")
            raise
        notes = read_notes(db)
    with open_store(db, write=True) as store:  # A writer leaves no journal behind on closing.
        games = fixtures(arena, store)
        return report(arena, [o for g in games for o in read_outings(arena.game, store, g, notes)])


def _take_stock(arena: Arena, db: str) -> tuple[int, int]:
    """How many of the games are finished, and how many there are."""
    with open_store(db, write=True, alone=True) as store:
        if voided := void_cut_off(store, db):
            say(f"Games that were cut off, and are void and will be played again: {voided}.")
        games = fixtures(arena, store)
    return sum(bool(game.played) for game in games), len(games)
