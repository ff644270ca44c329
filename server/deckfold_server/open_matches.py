"""The live matches that each player has created or sits in."""

from collections.abc import Collection

from deckfold_domain.match.state import Match


class OpenMatches:
    def __init__(self) -> None:
        self._by_player: dict[str, set[str]] = {}

    def of(self, player_id: str) -> Collection[str]:
        return self._by_player.get(player_id, ())

    def note(self, match: Match) -> None:
        for player in {match.header.creator, *(seat.player for seat in match.seats if seat)}:
            mine = self._by_player.setdefault(player, set())
            (mine.discard if match.ended else mine.add)(match.header.match_id)
            if not mine:
                del self._by_player[player]
