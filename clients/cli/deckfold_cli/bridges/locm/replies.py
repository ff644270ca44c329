"""What a bot's line means (L46 to L48, L59)."""

import re
from collections.abc import Sequence

from deckfold_domain.games.locm.commands import (
    Attack,
    ChooseDeck,
    EndTurn,
    PickCard,
    Summon,
    UseItem,
)
from deckfold_domain.games.locm.state import DECK_SIZE, MAX_COPIES

from ..bridge import Action, MalformedReply

_BLANKS = "".join(map(chr, range(33)))  # What Java's `trim` drops.


def actions(phase: str, offered: Sequence[int], line: str) -> list[Action]:
    """The whole line is read before any of it is tried. `offered` holds card numbers."""
    if phase == "draft":
        return [Action(line[:200], PickCard(_position(offered, line)))]
    commands = [command for part in line.split(";") if (command := part.strip(_BLANKS))]
    if phase == "constructed":
        return [Action(line[:200], ChooseDeck(_deck(offered, commands)))]
    played = [action for command in commands if (action := _battle_action(command))]
    return [*played, Action("the end of the turn", EndTurn())]


def _position(offered: Sequence[int], line: str) -> int:
    match line.split(" ")[0]:
        case "PASS":
            return 0
        case "PICK":
            if (position := _number(line, 1, "L46")) not in range(len(offered)):
                raise _malformed(line, "must pick position 0, 1 or 2 (L46)")
            return position
        case "CHOOSE":
            if (card := _number(line, 1, "L46")) not in offered:
                raise _malformed(line, "names a card that is not on offer (L46)")
            return offered.index(card)
    raise _malformed(line, "is not PICK, CHOOSE or PASS, with nothing before it and no ';' (L46)")


def _deck(offered: Sequence[int], commands: Sequence[str]) -> tuple[int, ...]:
    deck: list[int] = []

    def lowest_left() -> int:
        return min(card for card in offered if deck.count(card) < MAX_COPIES)

    for command in commands:
        word = command.split(" ")[0]
        if command == "PASS":
            while len(deck) < DECK_SIZE:
                deck.append(lowest_left())
        elif word == "PASS":
            deck.append(lowest_left())
        elif word != "CHOOSE":
            raise _malformed(command, "is not CHOOSE or PASS (L59)")
        elif (card := _number(command, 1, "L59")) not in offered:
            raise _malformed(command, "names a card that is not on offer (L59)")
        elif deck.count(card) == MAX_COPIES:
            raise _malformed(command, "takes a third copy (L59)")
        else:
            deck.append(card)
        if len(deck) > DECK_SIZE:
            raise _malformed(command, f"takes more than {DECK_SIZE} cards (L59)")
    if len(deck) < DECK_SIZE:
        raise MalformedReply(f"It takes {len(deck)} cards, and not {DECK_SIZE} (L59).")
    return tuple(deck)


def _battle_action(command: str) -> Action | None:
    word = command.split(" ")[0]
    if word == "PASS":
        return None
    if word not in ("SUMMON", "ATTACK", "USE"):
        raise _malformed(command, "is not SUMMON, ATTACK, USE or PASS (L48)")
    card, aim = _number(command, 1, "L48"), _number(command, 2, "L48")
    text, target = f"{word} {card} {aim}", None if aim == -1 else aim
    if word == "SUMMON":
        return Action(text, Summon(card, aim))
    return Action(text, Attack(card, target) if word == "ATTACK" else UseItem(card, target))


def _number(command: str, place: int, rule: str) -> int:
    words = command.split(" ")
    if place < len(words) and (found := re.fullmatch(r"([+-]?)0*([0-9]{1,10})", words[place])):
        number = int(found[1] + found[2])
        if -(2**31) <= number < 2**31:
            return number
    raise _malformed(command, f"needs one space and a whole number as argument {place} ({rule})")


def _malformed(command: str, why: str) -> MalformedReply:
    return MalformedReply(f"{command[:100]!r} {why}.")
