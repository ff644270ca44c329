"""Erasing names and reasons. The log holds only their salted hashes, so no proof breaks."""

import re
from dataclasses import dataclass

from deckfold_domain.errors import InputError
from deckfold_domain.match.messages import SERVER, Rule
from deckfold_eventstore import Store, Text

from ..accounts import OPERATOR
from ..export import text_hashes
from ..export_file import Export
from ..lookup import all_matches
from ..verify.report import Failure, clip
from ..verify.rows import read_log


@dataclass(frozen=True)
class Erased:
    player_id: str
    names: int
    reasons: int
    elsewhere: list[Text]  # Other people's texts that hold one of the names.


def erase_player(store: Store, id_or_name: str) -> Erased:
    """Remove a player's names and tokens, and the reasons in their matches that name them."""
    player_id = _find_player(store, id_or_name)
    names = store.names_of(player_id)
    words = {name.text.strip() for name in names}
    reasons = {
        text.hash
        for text in _reasons_about(store, player_id)
        if any(_mentions(text, word) for word in words)
    }
    store.revoke_tokens(player_id)
    store.erase([*(name.hash for name in names), *reasons])
    left = {text for word in words for text in store.texts_holding(word) if _mentions(text, word)}
    return Erased(player_id, len(names), len(reasons), sorted(left, key=lambda text: text.text))


def erase_reason(store: Store, match_id: str, step: int) -> None:
    header, *steps = store.read(match_id)
    rulings = _rulings(Export(header, tuple(steps), "", (), None))
    if step not in rulings:
        have = f"Choose among: {', '.join(map(str, rulings))}." if rulings else "It has none."
        raise InputError(f"Step {step} of match {match_id} is not a ruling with a reason. {have}")
    store.erase([rulings[step]])


def _find_player(store: Store, id_or_name: str) -> str:
    if id_or_name in (SERVER, OPERATOR.player_id) or id_or_name.startswith("bot:"):
        is_id = False
    else:
        is_id = bool(id_or_name) and (
            bool(store.names_of(id_or_name) or store.matches(limit=1, player=id_or_name))
            or store.revoke_tokens(id_or_name)  # True of one who is erased already.
        )
    found = [id_or_name] if is_id else store.players_named(id_or_name)
    if not found:
        raise InputError(
            f"No player has the id or name {clip(id_or_name)!r}. "
            'To see them, run: deckfold query "select distinct player, name from seats"'
        )
    if len(found) > 1:
        ids = ", ".join(found[:20])
        raise InputError(f"{len(found)} players go by {id_or_name!r}: {ids}. Give one's id.")
    return found[0]


def _reasons_about(store: Store, player_id: str) -> list[Text]:
    hashes: list[str] = []
    for listing in all_matches(store, player=player_id):
        header, *steps = store.read(listing.summary.match_id)
        named = tuple(step for step in steps if text_hashes(step.body))
        hashes += _rulings(Export(header, named, "", (), None)).values()
    return list(store.texts(hashes).values())


def _rulings(export: Export) -> dict[int, str]:
    """The hash of each ruling's reason, by its step."""
    try:
        rows = read_log(export).steps
    except Failure as failure:
        raise InputError(f"Match {export.match_id} is damaged. {failure}") from None
    return {
        row.record.step: row.command.reason_hash
        for row in rows
        if isinstance(row.command, Rule) and row.command.reason_hash
    }


def _mentions(text: Text, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text.text, re.IGNORECASE))
