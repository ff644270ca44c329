"""Our end of a bot's keeper."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec

from deckfold_domain.errors import InputError

from .program import Program

_TRIAL_MS = 700
_LONGEST_ANSWER = 4 * 1024 * 1024  # The longest reply, with every byte escaped.
_SHELL_WORD = re.compile(r"cd|&&|[;|]|~/.*|\d?[<>].*")


class Reply(msgspec.Struct, frozen=True):
    """A bot's line or, with a `cause`, what it had written of one when it failed."""

    cause: str
    detail: str  # What the bot did, to follow the words "The bot".
    line: str = ""
    ms: float = 0.0
    stderr: str = ""


class NotTheBotsFault(InputError):
    """Our side failed, so the game can neither go on nor be held against the bot."""


class Running:
    def __init__(self, keeper: asyncio.subprocess.Process, start_ms: float) -> None:
        assert keeper.stdin and keeper.stdout
        self._requests, self._answers = keeper.stdin, keeper.stdout
        self._start_ms = start_ms

    async def ask(self, text: str, limit_ms: float, *, last: bool = False) -> Reply:
        """Write to the bot, and wait for one line. After the `last` text its stdin is closed."""
        self._requests.write(_request(text, limit_ms, last, self._start_ms))
        self._start_ms = 0
        return _reply(await self._answers.readline())


@asynccontextmanager
async def running(program: Program, start_ms: float = 0) -> AsyncIterator[Running]:
    """Start a program. Afterwards it is dead, with all that it started.

    Its first question is timed from when it begins to read, or from `start_ms` if that is sooner.
    """
    command, settings = _keeper(program)
    keeper = await asyncio.create_subprocess_exec(*command, limit=_LONGEST_ANSWER, **settings)
    assert keeper.stdin
    try:
        yield Running(keeper, start_ms)
    finally:
        keeper.stdin.close()
        await keeper.communicate()


def check_starts(program: Program) -> None:
    """Run a program for a moment with no input, and raise InputError if it does not wait for it."""
    command, settings = _keeper(program)
    with subprocess.Popen(command, **settings) as keeper:
        assert keeper.stdin and keeper.stdout
        keeper.stdin.write(_request("", _TRIAL_MS, last=False))
        keeper.stdin.flush()
        reply = _reply(keeper.stdout.readline())
    if reply.cause == "crashed":
        said = "".join(f"\n  {line}" for line in reply.stderr.strip().splitlines()[-5:])
        advice = "Check that the command runs in this folder."
        if any(_SHELL_WORD.fullmatch(word) for word in program.arguments):
            advice = "No shell runs it: for cd, &&, ~, pipes or redirection, write sh -c '...'."
        raise InputError(
            f"The bot {program.command!r} cannot start: it {reply.detail} before it was sent "
            f"anything. {advice}{said}"
        )


def _keeper(program: Program) -> tuple[list[str], dict[str, Any]]:
    if os.name != "posix":
        raise InputError("Programs can be seated only on Linux and macOS. On Windows, use WSL.")
    script = str(Path(__file__).with_name("keeper.py"))
    ours = ("DECKFOLD_TOKEN", "DECKFOLD_PLAYER_TOKEN")
    return [sys.executable, "-S", "-I", script, *program.arguments], {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "env": {name: value for name, value in os.environ.items() if name not in ours},
        # A signal for our whole group must not take the keeper before it has cleaned up.
        "start_new_session": True,
    }


def _request(text: str, limit_ms: float, last: bool, start_ms: float = 0) -> bytes:
    request = {"text": text, "limit_ms": limit_ms, "last": last, "start_ms": start_ms}
    return msgspec.json.encode(request) + b"\n"


def _reply(answer: bytes) -> Reply:
    if not answer.endswith(b"\n"):
        raise NotTheBotsFault("The process that times the bot was killed, or could not run.")
    return msgspec.json.decode(answer, type=Reply)
