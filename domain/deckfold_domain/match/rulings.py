"""What a judge may do. A ruling never touches the game's own state."""

from ..prompt import Refused
from .messages import MatchEnded, MatchEvent, Rule, Ruled
from .state import Match


def rule(match: Match, author: str, ruling: Rule) -> list[MatchEvent] | Refused:
    if problem := _problem(match, ruling):
        return Refused("bad_ruling", problem)
    ruled = Ruled(author, ruling.action, ruling.seat, ruling.millis, ruling.reason_hash)
    if ruling.action in ("set_result", "void"):
        return [ruled, MatchEnded(ruling.results, "ruling")]
    return [ruled]


def _problem(match: Match, ruling: Rule) -> str:
    seats, action = len(match.seats), ruling.action
    if action == "set_result" and not (all(match.seats) and len(ruling.results) == seats):
        return f"A result needs a full table, and a win, loss or draw for each of {seats} seats."
    if action != "set_result" and ruling.results:
        return "Only set_result takes results."
    if action != "add_time" and (ruling.millis or ruling.seat is not None):
        return "Only add_time takes a seat and a time."
    if action == "add_time" and (match.ended or not match.header.clock):
        return "Time can be added only in a live match that has a clock."
    if action == "add_time" and (ruling.seat not in range(seats) or ruling.millis <= 0):
        return f"Name a seat from 0 to {seats - 1}, and the time to add."
    if action == "pause" and (match.status != "playing" or match.paused):
        return "Only a match that is being played can be paused."
    if action == "resume" and not match.paused:
        return "The match is not paused."
    return ""
