"""Our values as the API's messages, and back."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from deckfold.v1 import common_pb2 as pb
from deckfold.v1 import matches_pb2
from deckfold_domain.game import AnyGame, Viewer
from deckfold_domain.match.codec import tag_of, to_json
from deckfold_domain.match.messages import Clock, Header, Request
from deckfold_domain.match.state import MATCH_EVENTS, Match
from deckfold_domain.prompt import Pick, Prompt
from deckfold_domain.proofs import Head, Receipt
from deckfold_eventstore import Summary

from .commands import check_request, payloads
from .history import Moment
from .problems import invalid
from .scribe import summarise

_STATUS_PREFIX = "MATCH_STATUS_"


def _fields(value: Struct, /, **converted: object) -> dict[str, Any]:
    return asdict(value) | converted


def head_message(head: Head) -> pb.Head:
    return pb.Head(**asdict(head))


def receipt_message(receipt: Receipt) -> pb.Receipt:
    return pb.Receipt(**_fields(receipt, head=head_message(receipt.head)))


def status_name(status: pb.MatchStatus.ValueType) -> str:
    known = status in pb.MatchStatus.values()
    return pb.MatchStatus.Name(status).removeprefix(_STATUS_PREFIX).lower() if known else "unknown"


def match_message(
    header: Header, summary: Summary, steps: int, names: Mapping[str, str]
) -> pb.Match:
    seats = [pb.Seat(seat=seat) for seat in range(header.seats)]
    for taken in summary.seats:
        seats[taken.seat] = pb.Seat(
            seat=taken.seat,
            player_id=taken.player,
            name=taken.bot or names.get(taken.name_hash, "(erased)"),
            bot=taken.bot,
            result=taken.result,
        )
    for seat, player in zip(seats, header.reserved_for, strict=False):
        seat.reserved_for = player
    return pb.Match(
        match_id=header.match_id,
        game=header.game,
        rules_version=header.rules_version,
        options_json=to_json(header.options),
        card_set_hash=header.card_set_hash,
        status=pb.MatchStatus.Value(_STATUS_PREFIX + summary.status.upper()),
        seats=seats,
        reason=summary.reason,
        steps=steps,
        created_at=header.at,
        deal=header.deal,
        forked_from=header.fork.match_id if header.fork else "",
        forked_at=header.fork.step if header.fork else 0,
        disclosure=header.disclosure,
        invitation_only=bool(header.invitation_hash),
        clock=pb.Clock(**_fields(header.clock)) if header.clock else None,
    )


def texts_of(match: Match) -> list[str]:
    """The hashes of the names and reasons that `whole_match_message` shows."""
    names = [taken.name_hash for taken in match.seats if taken]
    return names + [ruled.reason_hash for _, ruled in match.rulings]


def whole_match_message(match: Match, texts: Mapping[str, str]) -> pb.Match:
    """With what a listing does not know."""
    message = match_message(match.header, summarise(match), match.step, texts)
    message.paused = match.paused
    for step, ruled in match.rulings:
        reason = texts.get(ruled.reason_hash, "(erased)" if ruled.reason_hash else "")
        message.rulings.add(step=step, author=ruled.author, action=ruled.action, reason=reason)
    return message


def read_clock(clock: pb.Clock) -> Clock:
    if not (clock.move_ms or clock.bank_ms):
        raise invalid("A clock needs a time per move, a bank, or both.")
    if clock.on_timeout not in ("", "default_move", "forfeit"):
        raise invalid("on_timeout must be 'default_move' or 'forfeit'.")
    on_timeout: Any = clock.on_timeout or "default_move"
    return Clock(clock.move_ms, clock.bank_ms, clock.increment_ms, on_timeout)


def update_message(moment: Moment, viewer: Viewer, encoding: int) -> pb.Update:
    """Everything but `match`, which needs the players' names."""
    sight = moment.sight(viewer)
    typed = moment.match.game if encoding == pb.ENCODING_TYPED else None
    return pb.Update(
        head=head_message(moment.head),
        actor=moment.step.seat if moment.step else None,
        events=[
            pb.Event(type=tag_of(told.event), text=told.text, payload=_payload(told.event, typed))
            for told in sight.events
        ],
        view=None if sight.view is None else _payload(sight.view, typed),
        prompt=_prompt(sight.prompt, sight.prompt_id, typed) if sight.prompt else None,
        waiting=[pb.Wait(seat=w.seat, deadline=w.deadline) for w in moment.match.waiting],
        banks_ms=moment.match.banks,
        seat=viewer if isinstance(viewer, int) else None,
    )


def _payload(value: Any, typed: AnyGame | None) -> pb.Payload:
    if typed and type(value) not in MATCH_EVENTS:
        return pb.Payload(typed=payloads(typed).pack(value))
    return pb.Payload(json=to_json(value))


def _prompt(prompt: Prompt[Any], prompt_id: str, typed: AnyGame | None) -> pb.Prompt:
    options = [
        pb.Option(
            option_id=str(number),
            label=option.label,
            command=_payload(option.command, typed),
            picks=map(_pick, option.picks),
        )
        for number, option in enumerate(prompt.options, 1)
    ]
    return pb.Prompt(prompt_id=prompt_id, kind=prompt.kind, text=prompt.text, options=options)


def _pick(pick: Pick) -> pb.Pick:
    fields = _fields(
        pick,
        choices=[pb.Choice(**_fields(choice, value=str(choice.value))) for choice in pick.choices],
        caps=[pb.Cap(**_fields(cap)) for cap in pick.caps],
        number=pb.Span(**_fields(pick.number)) if pick.number else None,
        suggested=map(str, pick.suggested),
    )
    return pb.Pick(**fields)


def read_viewer(viewer: pb.Viewer) -> Viewer | None:
    if viewer.HasField("seat"):
        return viewer.seat
    return "judge" if viewer.judge else "spectator" if viewer.spectator else None


def payload_fields(payload: pb.Payload) -> tuple[str, ...]:
    """A payload as it stands in a signed frame."""
    if payload.HasField("typed"):
        return ("typed", payload.typed.type_url, payload.typed.value.hex())
    return ("json", payload.json)


def read_join(join: matches_pb2.JoinMatchRequest, actor: str) -> Request:
    return _request(join, actor, "", ("join", join.entropy_hash, join.deck_name, join.deck_json))


def read_request(command: matches_pb2.Command, actor: str) -> Request:
    sent: tuple[str, ...]
    match command.WhichOneof("action"):
        case "answer":
            pairs = [(pick.field, value) for pick in command.answer.picks for value in pick.values]
            sent = ("answer", command.answer.option_id, *(text for p in pairs for text in p))
        case "move":
            sent = payload_fields(command.move)
        case "reveal":
            sent = ("reveal", command.reveal.entropy)
        case "concede":
            sent = ("concede", cause) if (cause := command.concede.cause) else ("concede",)
        case _:
            sent = ()
    return _request(command, actor, command.prompt_id, sent)


def _request(
    message: matches_pb2.Command | matches_pb2.JoinMatchRequest,
    actor: str,
    prompt: str,
    sent: tuple[str, ...],
) -> Request:
    request = Request(
        actor=actor,
        seat=message.seat if message.HasField("seat") else None,
        id=message.command_id,
        prompt=prompt,
        head=message.head,
        sent=sent,
        signature=message.signature,
    )
    return check_request(request)
