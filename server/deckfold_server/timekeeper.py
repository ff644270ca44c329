"""What the passing of time asks of a match: timeouts, expiry, and credit for an outage.

While any clock runs, the server writes a pulse to the store each second. After a restart, a failing
store or a stall, the time since the last pulse is credited before anything else happens. Servers
that share a log share the pulse, so only a time when none of them could referee is an outage.
"""

from collections.abc import Container
from typing import Any

from deckfold_domain.match.clocks import expires_after, is_late
from deckfold_domain.match.judge import Order
from deckfold_domain.match.messages import SERVER, CreditDowntime, Request, Rule, TimeOut
from deckfold_domain.match.state import Match

from .commands import command_key

PULSE_MS = 1000
STALL_MS = 5000
HANDOVER_MS = 2000  # A match that is quiet for this long may have lost its server.


class Timekeeper:
    def __init__(self, now: int, *, shared: bool) -> None:
        # Where others may be up, a short gap is only the wait for their next pulse.
        self._least_outage = 2 * PULSE_MS if shared else 0
        self.pulse = 0
        self.recovering = True
        self.alarms: dict[str, int] = {}  # When each live match next needs a look.
        self.running: set[str] = set()  # The matches in which a deadline is coming.
        self.up_since = now

    def note(self, match: Match) -> None:
        match_id, deadlines = match.header.match_id, _deadlines(match)
        (self.running.add if deadlines else self.running.discard)(match_id)
        if alarm := min(deadlines, default=self._expiry(match)):
            self.alarms[match_id] = alarm
        else:
            self.alarms.pop(match_id, None)

    def look_soon(self, match_id: str, now: int) -> None:
        """For a match whose latest state is not known here."""
        self.alarms[match_id] = now + HANDOVER_MS

    def forget(self, match_id: str) -> None:
        self.running.discard(match_id)
        self.alarms.pop(match_id, None)

    def was_down(self, gap: int) -> bool:
        """Whether this long with no pulse was an outage."""
        return gap > (self._least_outage if self.recovering else STALL_MS)

    def credit(self, match: Match, at: int) -> Order | None:
        """The credit that is owed for an outage, if any."""
        gap = at - max(self.pulse, match.at)
        if _deadlines(match) and self.was_down(gap):
            return _order(None, f"downtime-{match.step}", CreditDowntime(gap), at)
        return None

    def overdue(self, match: Match, answered: Container[str], at: int) -> Order | None:
        """The timeout or expiry that is due. Its id derives from the log, so it fires once."""
        if 0 < self._expiry(match) < at:
            return _order(None, f"expire-{match.step}", TimeOut(), at)
        if not _deadlines(match) or self.credit(match, at):
            return None
        for wait in sorted(match.waiting, key=lambda wait: wait.deadline):
            if is_late(match, wait.seat, at):
                order = _order(wait.seat, f"timeout-{wait.prompt_id}", TimeOut(), at)
                if command_key(order.request, wait.seat) not in answered:
                    return order
                # The rules failed on the timeout, so this match can never go on.
                return _order(None, f"void-{match.step}", Rule(action="void"), at)
        return None

    def _expiry(self, match: Match) -> int:
        limit = expires_after(match)
        return limit and max(match.at, self.up_since) + limit


def _deadlines(match: Match) -> list[int]:
    if match.paused or not match.has_its_rules:
        return []
    return [wait.deadline for wait in match.waiting if wait.deadline]


def _order(seat: int | None, command_id: str, command: Any, at: int) -> Order:
    return Order(seat, Request(actor=SERVER, seat=seat, id=command_id), command, at)
