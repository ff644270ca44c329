"""deckfold.v1.GameService."""

from asyncio import to_thread
from typing import Any

import msgspec

from deckfold.v1 import common_pb2
from deckfold.v1 import games_pb2 as pb
from deckfold_domain.game import AnyGame
from deckfold_domain.match.codec import card_set_hash, to_json
from deckfold_eventstore import Player

from ..commands import check_hex, read_deck, read_payload
from ..creation import Terms, built_in_cards
from ..problems import Problem
from ..referee import Referee
from ..wire import payload_fields


def read_options(game: AnyGame, options: common_pb2.Payload) -> Any:
    if not options.WhichOneof("form"):
        return None
    return read_payload(game, payload_fields(options), game.options_type, f"{game.id}'s options")


class GameService:
    descriptor = pb.DESCRIPTOR.services_by_name["GameService"]

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    async def list_games(self, _: Player | None, __: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return pb.ListGamesResponse(games=map(_game_message, self._referee.catalog.games()))

    async def get_card_set(
        self, _: Player | None, request: pb.GetCardSetRequest
    ) -> pb.GetCardSetResponse:
        wanted = check_hex("card_set_hash", request.card_set_hash)
        built_in = map(built_in_cards, self._referee.catalog.games())
        text = next((cards for cards in built_in if card_set_hash(cards) == wanted), None)
        if not (text := text or await to_thread(self._referee.store.card_set, wanted)):
            raise Problem("NOT_FOUND", "CARD_SET_NOT_FOUND", "No card set has that hash.")
        return pb.GetCardSetResponse(json=text)

    async def check_deck(
        self, _: Player | None, request: pb.CheckDeckRequest
    ) -> pb.CheckDeckResponse:
        game = self._referee.catalog.get(request.game)
        setup = Terms(game=game, options=read_options(game, request.options)).setup()
        deck = read_deck(game, setup.cards, "", request.deck_json)
        problems = [pb.DeckProblem(message=p.message) for p in game.check_deck(deck, setup)]
        return pb.CheckDeckResponse(problems=problems, deck_json=to_json(deck))


def _game_message(game: AnyGame) -> pb.Game:
    return pb.Game(
        game=game.id,
        title=game.title,
        summary=game.summary,
        rules_version=game.rules_version,
        min_seats=game.seats[0],
        max_seats=game.seats[-1],
        options_schema_json=to_json(msgspec.json.schema(game.options_type)),
        card_set_hash=card_set_hash(built_in_cards(game)),
        decks=[
            pb.ReadyDeck(name=name, deck_json=to_json(deck.canonical()))
            for name, deck in game.decks(game.cards()).items()
        ],
        bots=list(game.bots),
    )
