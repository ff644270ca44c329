"""The small game on the `eventsourcing` package, written and set up to be as fast as it can be."""

import random
from concurrent.futures import ThreadPoolExecutor

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from tests.benchmarks.small_game import HAND_SIZE, RANKS

SETTINGS = {
    "PERSISTENCE_MODULE": "eventsourcing.sqlite",
    "AGGREGATE_CACHE_MAXSIZE": "1000",
    "AGGREGATE_CACHE_FASTFORWARD": "n",  # No query before each command,
    "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",  # and no copy of the state.
}
_FULL = 2


class Higher(Aggregate):
    """A move is one event, where ours is two, because here each event is a row."""

    def __init__(self, moves, hands):
        self.moves_left, self.hands = moves, [list(hand) for hand in hands]
        self.points, self.top, self.turn = [0, 0], 0, 0

    def play(self, seat, place):
        if not self.moves_left or seat != self.turn or not 0 <= place < HAND_SIZE:
            raise ValueError("That move is not allowed.")
        rank = self.hands[seat][place]
        facts = {"seat": seat, "place": place, "rank": rank, "scores": rank > self.top}
        self.trigger_event(self.Played, **facts, drew=_draw())

    class Played(Aggregate.Event):
        seat: int
        place: int
        rank: int
        scores: bool
        drew: int

        def apply(self, match):
            del match.hands[self.seat][self.place]
            match.hands[self.seat].append(self.drew)
            match.points[self.seat] += self.scores
            match.top, match.turn = self.rank, 1 - self.seat
            match.moves_left -= 1


def _draw():
    return random.randint(1, RANKS)


class Peer:
    def __init__(self, db, matches, moves):
        self._app, self._moves = Application(SETTINGS | {"SQLITE_DBNAME": db}), moves
        with self._app.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous")
            assert tuple(cursor.fetchone()) == ("wal", _FULL)
        hands = [[_draw() for _ in range(HAND_SIZE)] for _ in range(2)]
        opened = [Higher(moves, hands) for _ in range(matches)]
        self._app.save(*opened)
        self._ids = [match.id for match in opened]

    def in_turn(self, ids=None):
        for number in range(self._moves):
            for match_id in ids or self._ids:
                self._app.save(self._moved(match_id, number))

    def in_threads(self, threads=4):
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(self.in_turn, [self._ids[n::threads] for n in range(threads)]))

    def in_batches(self):
        """What a caller could build on top: one transaction for a move in every match."""
        for number in range(self._moves):
            self._app.save(*(self._moved(match_id, number) for match_id in self._ids))

    def stored(self):
        return self._app.recorder.max_notification_id() - len(self._ids)

    def close(self):
        self._app.close()

    def _moved(self, match_id, number):
        match = self._app.repository.get(match_id)
        match.play(number % 2, number % HAND_SIZE)
        return match
