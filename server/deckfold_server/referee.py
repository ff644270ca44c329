"""The command loop: load, judge, store, and only then remember and tell."""

import asyncio
import math
from asyncio import to_thread
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, TypeVar

import structlog

from deckfold_domain.catalog import Catalog
from deckfold_domain.errors import InputError
from deckfold_domain.match.judge import Order
from deckfold_domain.match.messages import LIVE, Expiry, Request
from deckfold_domain.proofs import Receipt, command_digest
from deckfold_eventstore import Conflict, Player, Record, Store, StoreError, Text

from .access import Access
from .admission import admit, own_seat
from .commands import command_key, is_join, is_ruling, signed_bytes
from .creation import Terms, new_header, terms_of
from .history import Moment, read_body, receipt_of
from .house import house_order
from .locks import Locks
from .lookup import all_matches
from .metrics import Metrics
from .open_matches import OpenMatches
from .peers import Peers
from .problems import Problem
from .scribe import Entry, Scribe
from .settings import Settings
from .table import Table
from .tables import Tables
from .timekeeper import PULSE_MS, Timekeeper

T = TypeVar("T")

log = structlog.get_logger()

_ATTEMPTS = 8
_TICK_SECONDS = 0.1
_FOREIGN = "Another server's key signed this match, so here it can only be read."
_STOPPING = "The server is stopping. Try again, and resume from the next step."


class Referee:
    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        scribe: Scribe,
        settings: Settings,
    ) -> None:
        self.store = store
        self.catalog = catalog
        self.scribe = scribe
        self.tables = Tables(store, catalog, settings.cached_matches)
        self.locks = Locks(store)
        self.access = Access(store, self.tables, self.locks, settings.clock)
        self.open_matches = OpenMatches()
        self._house_only_turn = asyncio.Lock()
        self.metrics = Metrics()
        self._settings = settings
        self._clock = settings.clock
        self._time = Timekeeper(self._clock(), shared=store.shared)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopping = asyncio.Event()

    async def start(self) -> None:
        """Credit the downtime, and let clocks and house bots go on where they were."""
        if self.store.shared:
            await (peers := Peers(self.store, self._hear)).join()
            self.every(0, peers.listen)
        await self._read_pulse()
        await self._look_at_all()
        await self.tick()
        self.every(_TICK_SECONDS, self.tick)
        self.every(self._settings.heartbeat_seconds, self._wake_watchers)

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Do work again and again, until the server stops."""

        async def repeat() -> None:
            while not self._stopping.is_set():
                await self._pause(seconds)
                await work()

        self._spawn(repeat())

    async def tick(self) -> None:
        """Do what the time asks for."""
        keeper, now = self._time, self._clock()
        try:
            needed = keeper.running or self.store.shared
            if needed and (keeper.recovering or now - keeper.pulse >= PULSE_MS):
                if keeper.was_down(now - keeper.pulse):
                    await self._credit_all()
                await to_thread(self.store.set_pulse, now := self._clock())
                keeper.pulse = now
            keeper.recovering = False
        except (StoreError, Problem):
            keeper.recovering = True
            return
        for match_id in [match_id for match_id, alarm in keeper.alarms.items() if alarm < now]:
            await self._look_at(match_id)

    async def stop(self) -> None:
        """End the streams, and finish the commands that are in flight."""
        self._stopping.set()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def check_running(self) -> None:
        if self._stopping.is_set():
            raise Problem("UNAVAILABLE", "STOPPING", _STOPPING)

    async def create(self, terms: Terms, match_id: str, creator: str) -> Table:
        """Open a match, or find the one that an earlier try opened under this id."""
        return await self._see_through(self._create(terms, match_id, creator))

    async def submit(
        self, match_id: str, player: Player, request: Request, text: Text | None = None
    ) -> Receipt:
        """Answer a command. `text` goes with it, and only its salted hash enters the log."""
        return await self._see_through(self._submit(match_id, player, request, text))

    async def follow(self, table: Table, step: int) -> AsyncIterator[Moment | None]:
        """Each step from this one until the match ends, and None as a heartbeat."""
        while True:
            await self.tables.refresh(table)
            if step <= table.now.match.step:
                async for moment in self.tables.moments(table, step, table.now.match.step):
                    step += 1
                    yield moment
            elif table.now.match.ended:
                return
            elif not table.doubts:
                self.check_running()
                await table.woken()
                if step > table.now.match.step and not (table.doubts or self._stopping.is_set()):
                    yield None

    async def _create(self, terms: Terms, match_id: str, creator: str) -> Table:
        s = self._settings
        limits = (
            round(1000 * limit) for limit in (s.join_seconds, s.reveal_seconds, s.idle_seconds)
        )
        header, seed = new_header(
            replace(terms, expiry=Expiry(*limits)), match_id, creator, self._clock()
        )
        append, _ = self.scribe.open(terms.game, header, terms.card_text, seed)
        await to_thread(self.store.put_card_set, header.card_set_hash, terms.card_text)
        with suppress(Conflict):
            await asyncio.wrap_future(self.store.append(append))
            log.info("match_created", match=match_id, game=header.game)
        table = await self.tables.latest(match_id)
        if terms_of(table.now.match.header) != terms_of(header):
            message = "That request_id was used for a match on other terms. Choose a new one."
            raise Problem("ALREADY_EXISTS", "COMMAND_ID_REUSED", message)
        # The creator's next call should find the bots in their seats.
        while table.now.match.status == "waiting" and await self._in_turn(table, self._house_move):
            pass
        self._mind(table)
        return table

    async def _submit(
        self, match_id: str, player: Player, request: Request, text: Text | None
    ) -> Receipt:
        at = self._clock()

        async def answer(table: Table) -> Receipt:
            if not self.scribe.may_continue(table.now):
                raise Problem("FAILED_PRECONDITION", "FOREIGN_MATCH", _FOREIGN)
            seat = (
                None
                if is_join(request) or is_ruling(request)
                else own_seat(table.now.match, request)
            )
            if (key := command_key(request, seat)) in table.answered:
                return await self._first_receipt(table, key, request)
            if is_join(request):
                await self.access.permit_join(player, table.now.match)
            await self._credit(table)
            order = admit(table, player, request, text, at)
            entry = self.scribe.respond(table.now, table.seed, order, text)
            capped = table.refusals[entry.receipt.seat] >= self._settings.refusals_per_seat
            if entry.receipt.refusal and capped:
                message = f"{entry.receipt.message} (This seat has used up its logged refusals.)"
                raise Problem("RESOURCE_EXHAUSTED", "TOO_MANY_REFUSALS", message)
            await self._commit(table, entry)
            return entry.receipt

        table = await self.tables.get(match_id)
        async with self.access.alone(player):
            receipt = await self._in_turn(table, answer)
        self._wake_house(table)
        return receipt

    async def _in_turn(self, table: Table, work: Callable[[Table], Awaitable[T]]) -> T:
        """Do work on the latest state of a match, and again if the log had moved on."""
        async with table.lock:
            for _ in range(_ATTEMPTS):
                await self.tables.catch_up(table)
                try:
                    return await work(table)
                except Conflict:
                    pass
                except Problem:  # Nothing was appended, so nothing has checked the state.
                    if not await self.tables.was_behind(table):
                        raise
        raise Problem("UNAVAILABLE", "BUSY", "The match is changing too fast. Try again.")

    async def _commit(self, table: Table, entry: Entry) -> None:
        table.committing = entry.append.record.hash
        try:
            with self.metrics.commit_seconds.time():
                await asyncio.wrap_future(self.store.append(entry.append))
        except StoreError as error:
            if not isinstance(error, Conflict):
                self.metrics.commands.labels("store_failed").inc()
                log.warning("commit_failed", match=table.match_id, command=entry.receipt.command_id)
            table.doubt()  # It may have been stored all the same.
            if entry.moment:
                table.wake()
            self._time.recovering |= not isinstance(error, Conflict)
            raise
        finally:
            table.committing = ""
        receipt = entry.receipt
        self.metrics.count_command(receipt.refusal)
        if entry.moment:
            table.advance(entry.moment)
            self._note(table)
        else:
            table.note_refusal(entry.append.record, receipt.seat)
        (log.error if receipt.refusal == "rules_fault" else log.debug)(
            receipt.refusal or "accepted",
            match=table.match_id,
            step=receipt.head.step,
            seat=receipt.seat,
            command=receipt.command_id,
        )

    async def _first_receipt(self, table: Table, key: str, request: Request) -> Receipt:
        record = await to_thread(self.store.answer, table.match_id, key)
        assert record
        receipt = receipt_of(record, read_body(table.now.match.game, record))
        if receipt.digest != command_digest(signed_bytes(table.match_id, request)):
            message = f"The id {request.id!r} was used for another command. Choose a new one."
            raise Problem("ALREADY_EXISTS", "COMMAND_ID_REUSED", message)
        return receipt

    def _hear(self, record: Record) -> None:
        """Whoever stored a step minds its match, but may die: so look at it if it goes quiet."""
        self.tables.hear(record)
        table = self.tables.open.get(record.match_id)
        if record.kind != "refusal" and not (table and record.step <= table.minded):
            self._time.look_soon(record.match_id, self._clock())
        if record.ended:
            self._time.forget(record.match_id)
            self.open_matches.forget(record.match_id)

    async def _look_at_all(self) -> None:
        for listing in await to_thread(list, all_matches(self.store, statuses=LIVE)):
            await self._look_at(listing.summary.match_id)

    async def _look_at(self, match_id: str) -> None:
        try:
            table = await self.tables.get(match_id)
        except StoreError:
            self._time.look_soon(match_id, self._clock())
            return
        except Exception:
            log.exception("match_not_resumed", match=match_id)
        else:
            if self._mind(table):
                return
        self._time.forget(match_id)

    def _mind(self, table: Table) -> bool:
        """Start a match's clocks and house bots, if it is ours."""
        if ours := self.scribe.may_continue(table.now):
            self._note(table)
            self._wake_house(table)
        return ours

    def _note(self, table: Table) -> None:
        table.minded = table.now.match.step
        self._time.note(table.now.match)
        self.open_matches.note(table.now.match)
        if table.doubts:
            self._time.look_soon(table.match_id, self._clock())

    def _wake_house(self, table: Table) -> None:
        overdue = self._time.alarms.get(table.match_id, math.inf) < self._clock()
        if (overdue or table.now.match.header.bots) and not table.house_is_playing:
            table.house_is_playing = True
            self._spawn(self._play_house(table))

    async def _play_house(self, table: Table) -> None:
        header = table.now.match.header
        # Matches of bots alone never wait for anyone, so together they get one move at a time.
        turn = self._house_only_turn if len(header.bots) == header.seats else nullcontext()
        try:
            while not self._stopping.is_set():
                try:
                    async with turn:
                        if not await self._in_turn(table, self._house_move):
                            return
                except (StoreError, Problem) as error:
                    log.warning("house_move_failed", match=table.match_id, error=str(error))
                    await self._pause(1)
        finally:
            table.house_is_playing = False

    async def _house_move(self, table: Table) -> bool:
        if not self.scribe.may_continue(table.now):
            return False
        await self._credit(table)
        now, at = table.now, self._clock()
        order = self._time.overdue(now.match, table.answered, at)
        return await self._carry_out(
            table, order or house_order(now, table.seed, table.answered, at)
        )

    async def _read_pulse(self) -> None:
        self._time.pulse = await to_thread(self.store.pulse)

    async def _credit_all(self) -> None:
        """Once a server pulses again, nobody can tell that there was an outage."""
        if self.store.shared:
            await self._read_pulse()
            if not self._time.was_down(self._clock() - self._time.pulse):
                return
            await self._look_at_all()
        for match_id in sorted(self._time.running):
            await self._in_turn(await self.tables.latest(match_id), self._credit)

    async def _credit(self, table: Table) -> None:
        if self.store.shared and self._time.credit(table.now.match, self._clock()):
            await self._read_pulse()  # Another server may have been up.
        await self._carry_out(table, self._time.credit(table.now.match, self._clock()))

    async def _carry_out(self, table: Table, order: Order | None) -> bool:
        if order:
            await self._commit(table, self.scribe.respond(table.now, table.seed, order))
        return order is not None

    async def _wake_watchers(self) -> None:
        for table in list(self.tables.open.values()):
            table.wake()

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)

    async def _see_through(self, work: Coroutine[Any, Any, T]) -> T:
        """A caller who gives up must not stop the work between the commit and the telling."""
        task = self._spawn(work)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(_log_unheard)
            raise

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _log_unheard(task: asyncio.Task[Any]) -> None:
    """Take the failure that no caller will, or asyncio prints it amid the JSON log."""
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, Problem | InputError | StoreError):
        log.error("call_failed", exc_info=error)
