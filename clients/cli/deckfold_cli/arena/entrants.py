"""The bots that --bot names."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from deckfold_domain.errors import InputError
from deckfold_domain.framing import digest
from deckfold_domain.game import AnyGame

from ..programs import Program, check_starts

_NAME_CHARS = 48
_NAMED = re.compile(rf"(\w[\w.+-]{{0,{_NAME_CHARS - 1}}})=(.*)", re.DOTALL)


@dataclass(frozen=True)
class Entrant:
    name: str
    command: str  # Or the name of a house bot.
    is_house: bool
    identity: str  # The same in every run, whichever other bots enter.


def read_entrants(game: AnyGame, given: Sequence[str]) -> list[Entrant]:
    """One entrant for each COMMAND, HOUSE_BOT or NAME=either, all with different names."""
    if len(given) < 2:
        raise InputError(f"An arena needs two bots or more. Repeat --bot. {_house_bots(game)}")
    entries = [_split(text) for text in given]
    taken = Counter(name for name, _ in entries if name)
    if twice := [name for name, count in taken.items() if count > 1]:
        raise InputError(f"Two bots are called {twice[0]!r}. Give each its own name.")
    defaults = _default_names([command for name, command in entries if not name])
    entrants, copies = [], Counter[tuple[str, str]]()
    for chosen, command in entries:
        name, number = chosen or defaults[command], 1
        while not chosen and name in taken:
            name = f"{defaults[command]}-{(number := number + 1)}"
        taken[name] += 1
        copies[chosen, command] += 1
        identity = digest("arena entrant", chosen, ascii(command), copies[chosen, command])
        entrants.append(Entrant(name, command, command in game.bots, identity))
    return entrants


def check_all_start(game: AnyGame, entrants: Sequence[Entrant]) -> None:
    """Report every program that cannot start, and not only the first."""
    problems = []
    for entrant in {each.command: each for each in entrants if not each.is_house}.values():
        try:
            check_starts(Program(entrant.command))
        except InputError as error:
            hint = f"\n{_house_bots(game)}" if entrant.command.isidentifier() else ""
            problems.append(f"{entrant.name}: {error}{hint}")
    if problems:
        raise InputError("\n".join(problems))


def _house_bots(game: AnyGame) -> str:
    return f"The house bots of {game.id} are: {', '.join(game.bots) or 'none'}."


def _split(text: str) -> tuple[str, str]:
    named = _NAMED.fullmatch(text.strip())
    name, command = (named[1], named[2].strip()) if named else ("", text.strip())
    if not command:
        raise InputError(f"--bot {text!r} is empty. Give a command, or a house bot's name.")
    return name, command


def _default_names(commands: Sequence[str]) -> dict[str, str]:
    """Each program's file, with its folder if another program's file is called the same."""
    files = {command: _file_of(command) for command in commands}
    names = {}
    for command, file in files.items():
        clash = any(other.stem == file.stem and other != file for other in files.values())
        name = f"{file.parent.name}/{file.stem}" if clash and file.parent.name else file.stem
        names[command] = "".join(filter(str.isprintable, name)).strip()[:_NAME_CHARS] or "bot"
    return names


def _file_of(command: str) -> PurePath:
    """An interpreter's script, jar or class, or else the program, inside any `sh -c`."""
    try:
        words = shlex.split(command.removeprefix("jsonl:"))
    except ValueError:  # Reported when the command is checked.
        words = []
    if words[1:2] == ["-c"] and words[2:] and PurePath(words[0]).name in ("sh", "bash"):
        folder = re.match(r"cd +([\w./-]+)", words[2])
        last = re.split(r"&&|;", words[2].strip("; "))[-1].strip().removeprefix("exec ")
        return PurePath(folder[1] if folder else "", _file_of(last))
    scripts = (word for word in words if re.fullmatch(r"[^-][^\n;]*\.[A-Za-z]\w{0,3}", word))
    program = words[0] if words else ""
    for flag, folder_name, main in zip(words, words[1:], words[2:], strict=False):
        if flag in ("-cp", "-classpath") and main.isidentifier():
            program = f"{folder_name}/{main}"
    return PurePath(next(scripts, program))
