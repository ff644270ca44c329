"""Erasing names, reasons and notes. The log holds only their salted hashes, so no proof breaks."""

import re
from dataclasses import dataclass

from deckfold_domain.errors import InputError
from deckfold_domain.match.messages import SERVER, Concede, Rule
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
    remarks: int  # Rulings' reasons and concessions' notes.
    elsewhere: list[Text]  # Other people's texts that hold one of the names.


@dataclass(frozen=True)
class _Remark:
    """A ruling's reason or a concession's note."""

    step: int
    author: str
    hash: str


def erase_player(store: Store, id_or_name: str) -> Erased:
    """Remove a player's names, tokens and notes, and remarks in their matches that name them."""
    player_id = _find_player(store, id_or_name)
    names = store.names_of(player_id)
    words = {name.text.strip() for name in names}
    remarks = _remarks_around(store, player_id)
    own = {remark.hash for remark in remarks if remark.author == player_id}
    doomed = [
        text.hash
        for text in store.texts([remark.hash for remark in remarks]).values()
        if text.hash in own or any(_mentions(text, word) for word in words)
    ]
    store.revoke_tokens(player_id)
    store.erase([*(name.hash for name in names), *doomed])
    left = {text for word in words for text in store.texts_holding(word) if _mentions(text, word)}
    return Erased(player_id, len(names), len(doomed), sorted(left, key=lambda text: text.text))


def erase_remark(store: Store, match_id: str, step: int) -> None:
    hashes = {remark.step: remark.hash for remark in _remarks(store, match_id)}
    if step not in hashes:
        have = f"Choose among: {', '.join(map(str, hashes))}." if hashes else "It has none."
        what = "a ruling with a reason, or a concession with a note"
        raise InputError(f"Step {step} of match {match_id} is not {what}. {have}")
    store.erase([hashes[step]])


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
            'To see them, run: deckfold query "select distinct player_id, name from seats"'
        )
    if len(found) > 1:
        ids = ", ".join(found[:20])
        raise InputError(f"{len(found)} players go by {id_or_name!r}: {ids}. Give one's id.")
    return found[0]


def _remarks_around(store: Store, player_id: str) -> list[_Remark]:
    listings = all_matches(store, player=player_id)
    return [remark for each in listings for remark in _remarks(store, each.summary.match_id)]


def _remarks(store: Store, match_id: str) -> list[_Remark]:
    header, *steps = store.read(match_id)
    named = tuple(step for step in steps if text_hashes(step.body))
    try:
        rows = read_log(Export(header, named, "", (), None)).steps
    except Failure as failure:
        raise InputError(f"Match {match_id} is damaged. {failure}") from None
    found = []
    for row in rows:
        match row.command:
            case Rule(reason_hash=text_hash) | Concede(note_hash=text_hash) if text_hash:
                found.append(_Remark(row.record.step, row.body.request.actor, text_hash))
    return found


def _mentions(text: Text, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text.text, re.IGNORECASE))
