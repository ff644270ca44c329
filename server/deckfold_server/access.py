"""Who may see what. Every read of a match goes through `permit`."""

from asyncio import to_thread

from deckfold_domain.game import Viewer
from deckfold_domain.match.messages import LIVE
from deckfold_domain.match.state import Match
from deckfold_eventstore import Player, Store

from .lookup import all_matches
from .problems import Problem, invalid


async def permit(
    store: Store, caller: Player | None, match: Match, wanted: Viewer | None
) -> Viewer:
    """The viewer that the caller asked to be, if they may; by default their own seat."""
    held = match.seats_of(caller.player_id) if caller else []
    if wanted is None:
        return held[0] if held else "spectator"
    if isinstance(wanted, int) and wanted >= len(match.seats):
        raise invalid(f"This match has seats 0 to {len(match.seats) - 1}.")
    if wanted == "spectator" or wanted in held:
        return wanted
    live_twins = []
    if match.header.deal == "seeded":
        found = all_matches(store, statuses=LIVE, seed_hash=match.header.seed_hash)
        live_twins = [listing.summary for listing in await to_thread(list, found)]
    playing = {seat.player for twin in live_twins for seat in twin.seats}
    if judges(caller, match) and caller and caller.player_id not in playing:
        return wanted
    if match.header.disclosure == "judges":
        why = "Only judges who do not sit in this match may see its secrets."
    elif not match.ended:
        why = (
            "This match is live. Until it ends, you may see only your own seat and what is public."
        )
    elif live_twins:
        why = "A match with the same seed is still live. Ask again when it has ended."
    else:
        return wanted
    raise Problem("PERMISSION_DENIED", "SECRET", why)


def judges(caller: Player | None, match: Match) -> bool:
    """Judge rights never apply to a match that one sits in."""
    return bool(caller and caller.role != "player" and not match.seats_of(caller.player_id))
