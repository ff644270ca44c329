"""Plays the matches and runs every check on each step."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from ..deck import Deck
from ..errors import InputError
from ..game import AnyGame
from . import leaks, legality
from .findings import Fault, Finding, Move
from .replay import Replay
from .table import Table

MAX_STEPS = 20_000


def check(
    game: AnyGame,
    *,
    matches: int = 20,
    seed: int = 0,
    seats: int | None = None,
    options: Struct | None = None,
    cards: Struct | None = None,
    decks: Sequence[Deck] | None = None,
    max_steps: int = MAX_STEPS,
    progress: Callable[[int, int], object] = lambda match, moves: None,
) -> list[Finding]:
    """The faults that random play brings out, each with the shortest match that showed it.

    The matches have the seeds `seed`, `seed + 1` and so on, and each stops at its first fault.
    Without `seats`, they take each allowed number in turn. Each seat gets one of `decks`, or of
    the game's own, at random. After every step, `progress` hears how many matches are finished
    and how many moves the present one has had.
    """
    if matches < 1:
        raise InputError(f"Checking {matches} matches would show nothing. Ask for at least 1.")
    shortest: dict[tuple[str, str], Finding] = {}
    for done, match_seed in enumerate(range(seed, seed + matches)):
        size = _seats(game, seats, match_seed)
        moves: list[Move] = []
        try:
            table = Table(game, match_seed, size, options, cards, decks)
            _check_match(table, moves, max_steps, partial(progress, done))
        except Fault as fault:
            found = Finding(fault.kind, fault.path, fault.message, match_seed, size, tuple(moves))
            known = shortest.setdefault((found.kind, found.path), found)
            if len(found.moves) < len(known.moves):
                shortest[found.kind, found.path] = found
            if found.kind == "endless":
                break  # Another would take as long, and be no shorter.
        progress(done + 1, 0)
    return sorted(shortest.values(), key=lambda finding: len(finding.moves))


def assert_conforms(game: AnyGame, **settings: Any) -> None:
    """`check` for a test: takes the same arguments, and raises AssertionError on any finding."""
    if findings := check(game, **settings):
        report = "\n\n".join(str(finding) for finding in findings)
        raise AssertionError(f"{game.id} has {len(findings)} fault(s):\n\n{report}")


def fingerprint(
    game: AnyGame,
    seed: int,
    *,
    seats: int | None = None,
    options: Struct | None = None,
    cards: Struct | None = None,
    decks: Sequence[Deck] | None = None,
    max_steps: int = MAX_STEPS,
) -> str:
    """A hash of all that one random match stores and shows, up to its first fault.

    Compare it between processes with different PYTHONHASHSEED values: one process alone cannot
    see that a game depends on the order of a set.
    """
    digest = sha256()
    try:
        table = Table(game, seed, _seats(game, seats, seed), options, cards, decks)
        for step in table.play([], max_steps):
            told = [(table.game.view(step.after, v), table.shown(step, v)) for v in table.viewers]
            record = (step.events, step.draws, table.prompts(step.after), told)
            digest.update(msgspec.json.encode(record, enc_hook=lambda value: None))
    except Fault as fault:
        digest.update(fault.kind.encode())
    return digest.hexdigest()


def _seats(game: AnyGame, seats: int | None, seed: int) -> int:
    if seats is None:
        return game.seats[seed % len(game.seats)]
    if seats not in game.seats:
        allowed = ", ".join(str(number) for number in game.seats)
        raise InputError(f"{game.id} cannot have {seats} seat(s). Choose from: {allowed}.")
    return seats


def _check_match(
    table: Table, moves: list[Move], max_steps: int, progress: Callable[[int], object]
) -> None:
    replay = Replay(table)
    states = []
    legal: list[Move] = []
    for step in table.play(moves, max_steps):
        rng = table.rng(f"check/{len(moves)}")
        replay.follow(step)
        offers = legality.check_offers(table, step, rng)
        refused = legality.check_refusals(table, step, offers, moves, rng)
        leaks.check_position(table, step.after, refused, rng)
        leaks.check_step(table, step, legal, rng)
        legal = offers
        states.append(step.after)
        progress(len(moves))
    replay.look_back()
    leaks.check_twin_works(table, states, table.rng("twin"))
