"""The protocol for any game: a line of JSON in, a line of JSON out."""

from typing import Any

import msgspec

from deckfold_client import Answer, Event, Update
from deckfold_domain import Refused

from .bridge import Action, MalformedReply, Question

VERSION = 1
LIMIT_MS = 5000
FAREWELL_MS = 1000

_EITHER = 'Write either {"option": ID} with any "picks", or {"command": COMMAND}.'


class _Reply(msgspec.Struct, forbid_unknown_fields=True):
    option: str | None = None
    picks: dict[str, list[str | int]] = {}
    command: dict[str, Any] | None = None


class JsonLines:
    def __init__(self, time_scale: float) -> None:
        self._time_scale = time_scale
        self._greeted = False
        self._untold: list[Event] = []

    def see(self, update: Update) -> None:
        self._untold += update.events

    def turn(self, update: Update) -> str:
        return update.prompt.id if update.prompt else ""

    def ask(self, update: Update, refusal: Refused | None) -> Question:
        text = self._lines(update, "update", prompt=update.prompt, refusal=refusal)
        return Question(text, LIMIT_MS * self._time_scale)

    def read(self, update: Update, line: str) -> list[Action]:
        try:
            reply = msgspec.json.decode(line, type=_Reply)
        except (msgspec.DecodeError, RecursionError) as error:
            raise MalformedReply(f"{error}. {_EITHER}") from None
        if reply.command is not None and reply.option is None and not reply.picks:
            return [Action(line[:200], reply.command)]
        if reply.command is not None or reply.option is None:
            raise MalformedReply(_EITHER)
        for option in update.prompt.options if update.prompt else ():
            if option.id == reply.option:
                return [Action(line[:200], Answer(option, reply.picks))]
        raise MalformedReply(f"The prompt has no option whose id is {reply.option!r}.")

    def farewell(self, update: Update) -> Question:
        results = [place.result for place in update.match.seats]
        text = self._lines(update, "end", results=results, reason=update.match.reason)
        return Question(text, FAREWELL_MS * self._time_scale)

    def _lines(self, update: Update, kind: str, **fields: object) -> str:
        seen = {"type": kind, "step": update.step, "events": self._untold, "view": update.view}
        lines = [seen | fields] if self._greeted else [self._greeting(update), seen | fields]
        self._greeted, self._untold = True, []
        return msgspec.json.Encoder().encode_lines(lines).decode()

    def _greeting(self, update: Update) -> dict[str, object]:
        return {
            "type": "hello",
            "version": VERSION,
            "game": update.match.game,
            "options": update.match.options,
            "seat": update.seat,
            "seats": len(update.match.seats),
            "time_limit_ms": round(LIMIT_MS * self._time_scale),
        }
