"""The games that are installed."""

from collections.abc import Iterable
from importlib.metadata import entry_points

from .errors import InputError, did_you_mean
from .game import AnyGame


class UnknownGame(InputError):
    """No installed package provides the game."""


class Catalog:
    """The games named in the `deckfold.games` entry point, each loaded when first asked for."""

    def __init__(self, extra: Iterable[AnyGame] = ()) -> None:
        self._entry_points = {point.name: point for point in entry_points(group="deckfold.games")}
        self._games = {game.id: game for game in extra}

    def ids(self) -> list[str]:
        return sorted(self._entry_points.keys() | self._games.keys())

    def games(self) -> list[AnyGame]:
        return [self.get(game_id) for game_id in self.ids()]

    def get(self, game_id: str) -> AnyGame:
        if game_id not in self._games:
            if game_id not in self._entry_points:
                hint = did_you_mean(game_id, self.ids())
                raise UnknownGame(f"No game called {game_id[:64]!r} is installed. {hint}".strip())
            self._games[game_id] = self._entry_points[game_id].load()
        return self._games[game_id]

    def for_match(self, game_id: str, rules_version: int) -> AnyGame:
        """That version of the rules or, failing it, the newest, which can still fold its events."""
        newest = self.get(game_id)
        return next((g for g in newest.earlier if g.rules_version == rules_version), newest)
