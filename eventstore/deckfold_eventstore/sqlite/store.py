"""The store contract, in SQL."""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from threading import Lock
from typing import Any

from msgspec import json

from ..limits import check_append, check_text
from ..records import (
    STATUSES,
    Append,
    Listing,
    Look,
    Player,
    Record,
    SeatSummary,
    Summary,
    Text,
    Ticket,
)
from ..store import Store, StoreError
from .files import check_readable, connect_reader, is_frozen, reporting, scrub, writing
from .tickets import Tickets
from .writer import Change, Writer

_END = 2**63 - 1
_PROBE_BYTES = 128 * 1024
_RECORD = "match_id, kind, step, body, salt, hash, ended, key, signature, command_key, seed"
_SEATS = json.Decoder(tuple[SeatSummary, ...])

_ADD_RECORD = f"INSERT INTO log ({_RECORD}, previous) VALUES {{}}"
_SET_SUMMARY = """
    REPLACE INTO summaries (position, match_id, game, status, created_at, seed_hash, reason, seats)
    SELECT (SELECT min(position) FROM log WHERE match_id = new.column1 AND step = 0), new.*
    FROM (VALUES {}) AS new
"""
_ADD_CARD_SET = "INSERT INTO card_sets (hash, body) VALUES {}"
_ADD_TEXT = "INSERT INTO texts (hash, salt, text) VALUES {} ON CONFLICT DO NOTHING"
_ADD_PLAYER = "INSERT INTO players (player_id, role, key, name_hash) VALUES {}"
_ADD_TOKEN = "INSERT INTO tokens (hash, player_id) VALUES {}"
_REVOKE = "DELETE FROM tokens WHERE player_id IN (VALUES {})"
_ADD_LOOK = "INSERT INTO look_log (at, player, call, viewer, match_id, seed_hash, step) VALUES {}"
_SET_PULSE = "REPLACE INTO pulse (only, at) VALUES {}"
_ERASE = "DELETE FROM texts WHERE hash IN (VALUES {})"
_SET_KEY_LINE = "REPLACE INTO key_lines (name, body) VALUES {}"
_CLEAR = tuple(f"DELETE FROM {table} WHERE 1 IN (VALUES {{}})" for table in ("listed", "summaries"))
_WRITES = (
    *_CLEAR,
    _ERASE,
    _SET_KEY_LINE,
    _SET_PULSE,
    _ADD_RECORD,
    _SET_SUMMARY,
    _ADD_CARD_SET,
    _ADD_TEXT,
    _ADD_PLAYER,
    _ADD_TOKEN,
    _REVOKE,
    _ADD_LOOK,
)


class SqliteStore(Store):
    def __init__(self, path: Path, *, write: bool) -> None:
        self._path = path
        self._writer: Writer | None = None
        self._idle: list[sqlite3.Connection] = []
        self._closed = False
        self._lock = Lock()
        self._tickets = Tickets()
        with reporting(path), ExitStack() as stack:
            self._file = path.resolve()  # The current folder may change while we are open.
            if write:
                self._writer = Writer(path, stack.enter_context(writing(path)), _WRITES)
                stack.callback(self._writer.close)
            else:
                check_readable(path)
            self._frozen = is_frozen(path)
            self._resources = stack.pop_all()

    @property
    def engine(self) -> str:
        return f"SQLite {sqlite3.sqlite_version}"

    @property
    def shared(self) -> bool:
        return False

    def append(self, *appends: Append) -> Future[None]:
        try:
            return self._submit([change for append in appends for change in _changes(append)])
        except StoreError as error:
            refused: Future[None] = Future()
            refused.set_exception(error)
            return refused

    def read(self, match_id: str, *, start: int = 0, stop: int | None = None) -> list[Record]:
        where = "match_id = ? AND step >= ? AND step < ? AND kind != 'refusal' ORDER BY step"
        return self._records(where, match_id, start, _END if stop is None else stop)

    def refusals(self, match_id: str) -> list[Record]:
        return self._records("match_id = ? AND kind = 'refusal' ORDER BY step, position", match_id)

    def answer(self, match_id: str, command_key: str) -> Record | None:
        where = "match_id = ? AND command_key = ? AND command_key != ''"
        return next(iter(self._records(where, match_id, command_key)), None)

    def follow(self, after: int, limit: int) -> list[tuple[int, Record]]:
        sql = f"SELECT position, {_RECORD} FROM log WHERE position > ? ORDER BY position LIMIT ?"
        return [(row[0], _record(row[1:])) for row in self._rows(sql, after, max(limit, 0))]

    def last_position(self) -> int:
        return int(self._rows("SELECT coalesce(max(position), 0) FROM log")[0][0])

    def listen(self, wake: Callable[[], None]) -> None:
        pass  # No other process appends.

    def matches(
        self,
        *,
        limit: int,
        before: int | None = None,
        game: str = "",
        statuses: Collection[str] = (),
        player: str = "",
        seed_hash: str = "",
        id_prefix: str = "",
    ) -> list[Listing]:
        # Naming every status lets SQLite take the newest few of each, instead of sorting them all.
        wanted = list(statuses or STATUSES)
        filters: dict[str, Sequence[str | int]] = {
            "l.player = ?": [player],
            f"l.status IN ({','.join('?' * len(wanted))})": wanted,
            "position < ?": [_END if before is None else before],
        }
        if game:
            filters["l.game = ?"] = [game]
        if seed_hash:
            filters["s.seed_hash = ?"] = [seed_hash]
        if id_prefix:
            filters["s.match_id BETWEEN ? AND ?"] = [id_prefix, id_prefix + "\U0010ffff"]
        if seed_hash or id_prefix:
            index = "summaries_by_seed" if seed_hash else "summaries_by_id"
            source = f"summaries AS s INDEXED BY {index} CROSS JOIN listed AS l USING (position)"
        else:
            source = f"listed AS l INDEXED BY listed_by_{'game' if game else 'status'}"
        sql = f"""
            SELECT summaries.*, header.body,
                (SELECT max(step) FROM log WHERE log.match_id = summaries.match_id)
            FROM summaries JOIN log AS header USING (position)
            WHERE position IN (
                SELECT position FROM {source} WHERE {" AND ".join(filters)}
                ORDER BY position DESC LIMIT ?
            )
            ORDER BY position DESC
        """
        values = [value for values in filters.values() for value in values]
        with reporting(self._path):
            return [_listing(row) for row in self._rows(sql, *values, max(limit, 0))]

    def put_card_set(self, card_set_hash: str, body: str) -> None:
        check_text(body)
        if self.card_set(card_set_hash) is None:
            self._submit([(_ADD_CARD_SET, (card_set_hash, body))]).result()

    def card_set(self, card_set_hash: str) -> str | None:
        rows = self._rows("SELECT body FROM card_sets WHERE hash = ?", card_set_hash)
        return rows[0][0] if rows else None

    def add_player(self, player: Player, name: Text, token_hash: str) -> None:
        check_text(player.player_id, name.text)
        changes: list[Change] = [
            (_ADD_TEXT, (name.hash, name.salt, name.text)),
            (_ADD_PLAYER, (player.player_id, player.role, player.key, player.name_hash)),
            (_ADD_TOKEN, (token_hash, player.player_id)),
        ]
        self._submit(changes).result()

    def player_by_token(self, token_hash: str) -> Player | None:
        sql = """
            SELECT player_id, role, key, name_hash FROM tokens JOIN players USING (player_id)
            WHERE tokens.hash = ?
        """
        rows = self._rows(sql, token_hash)
        return Player(*rows[0]) if rows else None

    def revoke_tokens(self, player_id: str) -> bool:
        known = bool(self._rows("SELECT 1 FROM players WHERE player_id = ?", player_id))
        if known:
            self._submit([(_REVOKE, (player_id,))]).result()
        return known

    def revoked(self, player_ids: Collection[str]) -> list[str]:
        sql = """
            SELECT player_id FROM players WHERE player_id IN (SELECT value FROM json_each(?))
                AND player_id NOT IN (SELECT player_id FROM tokens)
        """
        return [row[0] for row in self._rows(sql, json.encode(list(player_ids)).decode())]

    def token_holders(self, *, limit: int, after: str = "", role: str = "") -> list[Player]:
        sql = """
            SELECT player_id, role, key, name_hash FROM players
            WHERE player_id > ? AND ? IN ('', role) AND player_id IN (SELECT player_id FROM tokens)
            ORDER BY player_id LIMIT ?
        """
        return [Player(*row) for row in self._rows(sql, after, role, max(limit, 0))]

    def add_look(self, look: Look) -> None:
        who = (look.at, look.player, look.call, look.viewer)
        self._submit([(_ADD_LOOK, (*who, look.match_id, look.seed_hash, look.step))]).result()

    def has_looked(self, player_id: str, seed_hash: str) -> bool:
        sql = "SELECT 1 FROM look_log WHERE player = ? AND seed_hash = ? LIMIT 1"
        return bool(self._rows(sql, player_id, seed_hash))

    def texts(self, hashes: Sequence[str]) -> dict[str, Text]:
        sql = "SELECT hash, salt, text FROM texts WHERE hash IN (SELECT value FROM json_each(?))"
        with reporting(self._path):
            return {row[0]: Text(*row) for row in self._rows(sql, json.encode(hashes).decode())}

    def players_named(self, name: str) -> list[str]:
        sql = """
            SELECT player_id FROM players JOIN texts ON hash = name_hash WHERE text = ?
            UNION SELECT player FROM seats WHERE name = ? ORDER BY 1
        """
        return [row[0] for row in self._rows(sql, name, name)]

    def names_of(self, player_id: str) -> list[Text]:
        sql = """
            SELECT hash, salt, text FROM texts WHERE hash IN (
                SELECT name_hash FROM players WHERE player_id = ?
                UNION SELECT json_extract(body, '$.name_hash') FROM commands
                WHERE player = ? AND type IN ('join', 'rule')
            )
        """
        return [Text(*row) for row in self._rows(sql, player_id, player_id)]

    def texts_holding(self, part: str) -> list[Text]:
        sql = "SELECT hash, salt, text FROM texts WHERE instr(text, ?)"
        return [Text(*row) for row in self._rows(sql, part)]

    def erase(self, hashes: Sequence[str]) -> None:
        self._submit([(_ERASE, (text_hash,)) for text_hash in hashes]).result()
        assert self._writer
        with reporting(self._path), self._writer.paused() as connection:
            scrub(self._path, connection)

    def match_ids(self) -> list[str]:
        sql = "SELECT match_id FROM log WHERE kind = 'header' ORDER BY position"
        return [row[0] for row in self._rows(sql)]

    def replace_summaries(self, summaries: Sequence[Summary]) -> None:
        clear: list[Change] = [(statement, (1,)) for statement in _CLEAR]
        self._submit([*clear, *map(_set_summary, summaries)]).result()

    def put_key_line(self, name: str, body: str) -> None:
        check_text(name, body)
        self._submit([(_SET_KEY_LINE, (name, body))]).result()

    def key_line(self, name: str) -> str | None:
        rows = self._rows("SELECT body FROM key_lines WHERE name = ?", name)
        return rows[0][0] if rows else None

    def try_lock(self, name: str) -> bool:
        return True  # The file's one writer has them all.

    def unlock(self, name: str) -> None:
        pass

    def put_ticket(self, ticket: Ticket) -> None:
        self._tickets.put(ticket)

    def drop_ticket(self, ticket_id: str) -> None:
        self._tickets.drop(ticket_id)

    def tickets(self, renew: Collection[str] = ()) -> list[Ticket]:
        return self._tickets.current(renew)

    def pulse(self) -> int:
        return int(self._rows("SELECT coalesce(max(at), 0) FROM pulse")[0][0])

    def set_pulse(self, at: int) -> None:
        self._submit([(_SET_PULSE, (1, at))]).result()

    @property
    def failed_commits(self) -> int:
        return self._writer.failed_commits if self._writer else 0

    def probe(self) -> None:
        erase: Change = (_ERASE, ("probe",))
        self._submit([erase, (_ADD_TEXT, ("probe", "", "." * _PROBE_BYTES))]).result()
        self._submit([erase]).result()

    def close(self) -> None:
        # Readers go first: only as the last connection can the writer fold the WAL into the file.
        with reporting(self._path):
            with self._lock:
                self._closed = True
                while self._idle:
                    self._idle.pop().close()
            self._resources.close()

    def _submit(self, changes: Sequence[Change]) -> Future[None]:
        if self._writer is None:
            raise StoreError(f"{self._path} was opened for reading only.")
        return self._writer.submit(changes)

    def _records(self, where: str, *values: str | int) -> list[Record]:
        rows = self._rows(f"SELECT {_RECORD} FROM log WHERE {where}", *values)
        return [_record(row) for row in rows]

    def _rows(self, sql: str, *values: str | int) -> list[Any]:
        """Every row at once, since a half-read cursor would block checkpoints."""
        with self._lock:
            if self._closed:
                raise StoreError(f"{self._path} is closed.")
            idle = self._idle.pop() if self._idle else None
        with reporting(self._path):
            connection = idle or connect_reader(self._file, frozen=is_frozen(self._file))
            try:
                return connection.execute(sql, values).fetchall()
            finally:
                with self._lock:
                    # A frozen connection would never notice a writer that starts later.
                    if self._closed or self._frozen:
                        connection.close()
                    else:
                        self._idle.append(connection)


def _changes(append: Append) -> list[Change]:
    check_append(append)
    r, s = append.record, append.summary
    record = (r.match_id, r.kind, r.step, r.body, r.salt, r.hash, int(r.ended), r.key, r.signature)
    changes: list[Change] = [(_ADD_RECORD, (*record, r.command_key, r.seed, append.after))]
    if s is not None:
        changes.append(_set_summary(s))
    changes += [(_ADD_TEXT, (text.hash, text.salt, text.text)) for text in append.texts]
    return changes


def _set_summary(s: Summary) -> Change:
    try:
        seats = json.encode(s.seats).decode()
    except UnicodeEncodeError as error:
        raise StoreError(f"A seat's text cannot be stored: {error}.") from error
    return _SET_SUMMARY, (s.match_id, s.game, s.status, s.created_at, s.seed_hash, s.reason, seats)


def _record(row: Sequence[Any]) -> Record:
    match_id, kind, step, body, salt, hash, ended, key, signature, command_key, seed = row
    return Record(
        match_id=match_id,
        kind=kind,
        step=step,
        body=body,
        salt=salt,
        hash=hash,
        ended=bool(ended),
        key=key,
        signature=signature,
        command_key=command_key,
        seed=seed,
    )


def _listing(row: Sequence[Any]) -> Listing:
    position, match_id, game, status, created_at, seed_hash, reason, seats, header, steps = row
    summary = Summary(
        match_id=match_id,
        game=game,
        status=status,
        created_at=created_at,
        seed_hash=seed_hash,
        reason=reason,
        seats=_SEATS.decode(seats),
    )
    return Listing(position, summary, header, steps)
