"""The terminal's board at every step for every viewer, packed small for a page."""

import base64
import gzip
import io
from collections.abc import Sequence
from typing import Any

import msgspec
from rich.console import Console
from rich.terminal_theme import TerminalTheme

from deckfold_domain.game import Viewer
from deckfold_server.history import Moment

from ..boards import draw_board
from ..story import with_names
from ..terminal import safe

_WIDTH = 88
_COLOURS = "1b2029 ff7b72 7ee787 f2cc60 79c0ff d2a8ff 76e3ea d7dde5"
_PALETTE = [(red, green, blue) for red, green, blue in map(bytes.fromhex, _COLOURS.split())]
_THEME = TerminalTheme(_PALETTE[0], _PALETTE[7], _PALETTE, [(139, 148, 158), *_PALETTE[1:]])

_Line = tuple[tuple[int, str], ...]  # Pieces of text, each with the number of its style.


class Film:
    """Most lines are the same from step to step and seat to seat, so each is kept once."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._viewers: list[Viewer] = ["judge", *range(len(names))]
        self._console = Console(
            file=io.StringIO(), width=_WIDTH, markup=False, highlight=False, emoji=False
        )
        self._styles: dict[str, int] = {"": 0}
        self._lines: dict[_Line, int] = {}
        self._latest: dict[Viewer, tuple[Any, list[int]]] = {}
        self._frames: list[list[list[int]]] = []

    def __len__(self) -> int:
        return len(self._frames)

    def add(self, moment: Moment) -> None:
        self._frames.append([self._frame(moment, viewer) for viewer in self._viewers])

    def css(self) -> str:
        return "".join(f".s{number}{{{rule}}}\n" for rule, number in self._styles.items())

    def packed(self) -> str:
        """Gzipped JSON in base64, in which nobody's text can end an element."""
        data = msgspec.json.encode({"lines": list(self._lines), "frames": self._frames})
        return base64.b64encode(gzip.compress(data, mtime=0)).decode()

    def _frame(self, moment: Moment, viewer: Viewer) -> list[int]:
        sight = moment.sight(viewer)
        if sight.view is None:
            return self._draw("The game has not started.")
        view, board = self._latest.get(viewer, (None, []))
        if view != sight.view:
            board = self._draw(
                draw_board(moment.match.header.game, sight.view, viewer, self._names)
            )
            self._latest[viewer] = sight.view, board
        if not (prompt := sight.prompt):
            return board
        options = [f"  {n}. {option.label}" for n, option in enumerate(prompt.options, 1)]
        asked = [with_names(line, self._names) for line in ("", prompt.text, *options)]
        return board + self._draw("\n".join(asked))

    def _draw(self, renderable: Any) -> list[int]:
        numbers = []
        for segments in self._console.render_lines(renderable, pad=False):
            pieces = []
            for text, style, _ in segments:
                rule = style.get_html_style(_THEME) if style else ""
                pieces.append((self._styles.setdefault(rule, len(self._styles)), safe(text)))
            numbers.append(self._lines.setdefault(tuple(pieces), len(self._lines)))
        return numbers
