"""What one caller may ask of the server. The edge puts every call through here."""

import asyncio
import math
import re
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from itertools import accumulate
from typing import Any
from weakref import WeakValueDictionary

from google.protobuf.message import Message

from deckfold_eventstore import Player

from .creation import new_match_id
from .problems import Problem
from .referee import Referee
from .services.lens import find_table
from .settings import Settings

BURST_SECONDS = 5
BYTES_PER_CALL = 4096  # A large message counts as one more call for each of these.
COSTS = {
    "GetServer": 0,  # A constant, which a client must read before it may show its token.
    "ListMatches": 5,
    "GetCardSet": 5,
    "CreateMatch": 5,
    "FindOpponent": 5,
    "CheckDeck": 10,
    "StreamSteps": 10,
    "ForkMatch": 20,
    "ExportMatch": 20,
    "VerifyMatch": 20,
}
_IN_TURN = {"CheckDeck", "CreateMatch", "ForkMatch", "JoinMatch"}
_REMEMBERED = 20_000
_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


class Allowance:
    """So many uses in so many seconds for each key, coming back evenly."""

    def __init__(self, uses: float, seconds: float, keys: int = _REMEMBERED) -> None:
        self._each = seconds / uses if uses else 0
        self._seconds = seconds
        self._keys = keys
        self._whole_at: OrderedDict[str, float] = OrderedDict()

    def wait(self, key: str, uses: int, now: float) -> float:
        """Seconds until these uses can be had. Below zero, the margin that they would leave."""
        return self._owed(key, uses, now) - self._seconds

    def spend(self, key: str, uses: int, now: float) -> None:
        _remember(self._whole_at, key, now + self._owed(key, uses, now), self._keys)

    def _owed(self, key: str, uses: int, now: float) -> float:
        # Whatever a call costs, a whole allowance pays for it.
        return max(self._whole_at.get(key, now) - now, 0) + min(uses * self._each, self._seconds)


class Limits:
    def __init__(self, referee: Referee, settings: Settings) -> None:
        self._referee = referee
        self._settings = settings
        self._calls = Allowance(settings.calls_per_second * BURST_SECONDS, BURST_SECONDS)
        self._registrations = Allowance(settings.registrations_per_hour, 3600)
        self._uploads = Allowance(settings.card_sets_per_hour, 3600)
        self._uploaded: OrderedDict[str, float] = OrderedDict()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.streams: Counter[str] = Counter()
        self.spectators = 0

    def charge(self, who: str, call: str, size: int = 0) -> float:
        """Count a message, before it is parsed. Returns the seconds of allowance that are left."""
        if size > self._settings.message_bytes:
            message = f"A message may hold at most {self._settings.message_bytes:,} bytes."
            raise Problem("RESOURCE_EXHAUSTED", "MESSAGE_TOO_LARGE", message)
        cost = COSTS.get(call, 1) + size // BYTES_PER_CALL
        if not who or not cost:
            return BURST_SECONDS
        if (wait := self._calls.wait(who, cost, now := _now())) > 0:
            rate = f"You may make {self._settings.calls_per_second:g} calls a second."
            message = f"{rate} Send this again in {math.ceil(wait * 1000)} ms."
            raise Problem("RESOURCE_EXHAUSTED", "TOO_FAST", message)
        self._calls.spend(who, cost, now)
        return -wait

    def check_nesting(self, message: Message) -> None:
        limit = self._settings.json_depth
        for field, value in message.ListFields():
            if field.name.endswith("json") and isinstance(value, str):
                if limit and _depth(value) > limit:
                    why = f"{field.name} is nested too deeply. The limit is {limit} levels."
                    raise Problem("RESOURCE_EXHAUSTED", "NESTED_TOO_DEEPLY", why)
            elif field.message_type:
                for part in [value] if isinstance(value, Message) else value:
                    if isinstance(part, Message):
                        self.check_nesting(part)

    @asynccontextmanager
    async def unary(self, who: str, call: str, request: Any) -> AsyncIterator[None]:
        """Run a call that has one reply. A caller's slow calls, and counted ones, take turns."""
        if who and call == "Register":
            if (wait := self._registrations.wait(who, 1, _now())) > 0:
                message = f"This address has registered too many players. {_later(wait)}"
                raise Problem("RESOURCE_EXHAUSTED", "TOO_MANY_REGISTRATIONS", message)
            self._registrations.spend(who, 1, _now())
        if not who or call not in _IN_TURN:
            yield
            return
        async with self._turns.setdefault(who, asyncio.Lock()):
            if call == "JoinMatch":
                self._check_open_matches(who, request.match_id)
            elif call != "CheckDeck":
                self._check_open_matches(who, new_match_id(who, request.request_id))
            with self._upload(who, _upload_hash(request) if call == "CreateMatch" else ""):
                yield

    @contextmanager
    def stream(self, who: str, call: str) -> Iterator[None]:
        if call == "FindOpponent":
            self._check_open_matches(who, "")
        if who and 0 < self._settings.streams_per_player <= self.streams[who]:
            message = f"You have {self.streams[who]} streams open. Close one first."
            raise Problem("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS", message)
        self.streams[who] += 1
        try:
            yield
        finally:
            self.streams[who] -= 1
            if not self.streams[who]:
                del self.streams[who]

    async def count_spectator(self, caller: Player | None, request: Any, held: ExitStack) -> None:
        """If this stream is a spectator's, take one of their places for as long as `held`."""
        match_id = getattr(getattr(request, "watch", request), "match_id", "")
        if not match_id or (caller and caller.role != "player"):
            return
        if caller:
            with suppress(Problem):  # The call itself says what is wrong with the id.
                if (await find_table(self._referee, match_id)).now.match.seats_of(caller.player_id):
                    return
        if 0 < self._settings.spectator_streams <= self.spectators:
            message = "The server has all the spectators that it takes. Try again later."
            raise Problem("RESOURCE_EXHAUSTED", "TOO_MANY_SPECTATORS", message)
        self.spectators += 1
        held.callback(self._spectator_left)

    def _spectator_left(self) -> None:
        self.spectators -= 1

    def _check_open_matches(self, who: str, match_id: str) -> None:
        mine = self._referee.turns.open_matches.of(who)
        if 0 < self._settings.open_matches_per_player <= len(mine) and match_id not in mine:
            message = f"You have {len(mine)} matches open. Finish or concede one first."
            raise Problem("RESOURCE_EXHAUSTED", "TOO_MANY_MATCHES", message)

    @contextmanager
    def _upload(self, who: str, upload: str) -> Iterator[None]:
        """Only a set that was taken counts, and sending the same one again is free."""
        new = upload and upload not in self._uploaded
        if new and (wait := self._uploads.wait(who, 1, _now())) > 0:
            message = f"You have uploaded too many card sets. {_later(wait)}"
            raise Problem("RESOURCE_EXHAUSTED", "TOO_MANY_CARD_SETS", message)
        taken = True  # Also if the caller hangs up, for the match is made all the same.
        try:
            yield
        except Exception:
            taken = False
            raise
        finally:
            if new and taken:
                self._uploads.spend(who, 1, _now())
                _remember(self._uploaded, upload, _now(), _REMEMBERED)


def account(caller: Player | None, host: str) -> str:
    """Whose allowance a call comes out of. The operator's come out of nobody's."""
    if caller:
        return "" if caller.role == "operator" else caller.player_id
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return f"@{host}"
    if isinstance(address, IPv6Address):  # One subscriber has a whole /64.
        return f"@{address.ipv4_mapped or ip_network((address, 64), strict=False)}"
    return f"@{address}"


def _upload_hash(request: Any) -> str:
    if not (request.HasField("card_file") or request.table_deck_list):
        return ""
    parts = request.game, request.card_set_hash, request.card_file.text, request.table_deck_list
    return sha256(repr(parts).encode()).hexdigest()


def _depth(json: str) -> int:
    brackets = _NOT_A_BRACKET.sub("", json)
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _remember(recent: OrderedDict[str, float], key: str, value: float, most: int) -> None:
    recent[key] = value
    recent.move_to_end(key)
    if len(recent) > most:
        recent.popitem(last=False)


def _later(seconds: float) -> str:
    return f"Try again in {math.ceil(seconds)} seconds."


def _now() -> float:
    return asyncio.get_running_loop().time()
