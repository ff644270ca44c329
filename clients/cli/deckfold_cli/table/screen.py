"""Printing and asking. Output only ever scrolls, so all that happened stays above the board."""

import io
import select
import sys
import unicodedata
from contextlib import suppress

from rich.console import RenderableType
from rich.text import Text

from ..terminal import console, safe

_LONGEST_INPUT = 1000


class Leave(Exception):
    """The person has had enough for now. The match stays as it is."""


class Screen:
    def __init__(self) -> None:
        self._console = console()
        self.interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self.interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  Gives `input` its arrow keys.

    @property
    def width(self) -> int:
        return self._console.width

    def spare_rows(self, *parts: RenderableType) -> int:
        """The rows left on the screen beside these. A pipe has room for anything."""
        if not self.interactive:
            return sys.maxsize
        used = sum(len(self._console.render_lines(part, pad=False)) for part in parts)
        return self._console.height - used

    def show(self, *parts: RenderableType) -> None:
        for part in parts:
            self._console.print(part)

    def line(self, text: str = "", style: str = "") -> None:
        """One line, never broken, so that a command in it can be pasted."""
        self._console.print(Text(safe(text), style), soft_wrap=True)

    def ask(self, question: str) -> str:
        """A line of input in lower case, with single spaces."""
        if not sys.stdin:
            raise Leave
        try:
            typed = input(safe(question))[:_LONGEST_INPUT]
        except EOFError:
            raise Leave from None
        if not self.interactive:
            self.line(typed.strip())
        typed = " ".join(unicodedata.normalize("NFKC", typed).strip("\ufeff").casefold().split())
        if typed in ("q", "quit", "exit"):
            raise Leave
        return typed

    def has_input(self) -> bool:
        """Whether a person has entered a line unasked. A pipe's lines wait for their prompts."""
        if not self.interactive or sys.platform == "win32":
            return False
        return bool(select.select([sys.stdin], [], [], 0)[0])
