"""What the suite reports."""

from typing import Any, Literal

from msgspec import Struct

from .values import differences, path_name

Kind = Literal[
    "leak",  # A secret reaches a viewer.
    "handle",  # A card keeps its handle through a shuffle.
    "idle_twin",  # `twin` changes nothing, so the leak check could not fail.
    "nondeterminism",
    "outside_fold",  # Something depends on more than the stored events.
    "offered_refused",
    "unoffered_accepted",
    "default_move",
    "endless",
    "stuck",  # Nobody is asked and the game is not over.
    "contract",  # Prompts or an outcome of the wrong shape.
    "encoding",
    "exception",
]

_MOVES_SHOWN = 30


class Move(Struct, frozen=True):
    """One seat's command."""

    seat: int
    command: Any


class Finding(Struct, frozen=True):
    """One fault. `check(game, matches=1, seed=finding.seed)` finds it again."""

    kind: Kind
    path: str  # The function or field at fault, such as "view.players[].hand[].name".
    message: str
    seed: int
    seats: int
    moves: tuple[Move, ...]  # The shortest match found that shows it, from the deal on.

    def __str__(self) -> str:
        skipped = max(0, len(self.moves) - _MOVES_SHOWN)
        lines = [
            f"{self.kind} at {self.path}: {self.message}",
            f"  Seed {self.seed}, {self.seats} seat(s), {len(self.moves)} move(s) after the deal.",
        ]
        for number, move in enumerate(self.moves[skipped:], skipped + 1):
            lines.append(f"  {number}. seat {move.seat}: {move.command!r}")
        return "\n".join(lines)


class Fault(Exception):
    """Ends the match in which a check failed."""

    def __init__(self, kind: Kind, path: str, message: str) -> None:
        super().__init__(f"{kind} at {path}: {message}")
        self.kind: Kind = kind
        self.path = path
        self.message = message


def expect_same(kind: Kind, name: str, first: object, second: object, why: str) -> None:
    """Raise a Fault that names the first field in which the two differ, if they do."""
    for path, one, other in differences(first, second):
        raise Fault(kind, path_name(name, path), f"{why} ({one!r:.200} against {other!r:.200})")
