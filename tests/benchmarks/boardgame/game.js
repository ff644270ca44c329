// Higher, as in ../small_game.py, written in the way that boardgame.io runs fastest.

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { original } = require("immer");

const HAND_SIZE = 5;
const RANKS = 13;

function play({ G: draft, playerID, random }, place) {
  const G = original(draft); // Returning a new state is quicker than editing Immer's draft.
  const seat = Number(playerID);
  if (seat !== G.turn || !Number.isInteger(place) || place < 0 || place >= HAND_SIZE) {
    return INVALID_MOVE;
  }
  const rank = G.hands[seat][place];
  return {
    movesLeft: G.movesLeft - 1,
    hands: G.hands.with(seat, [...G.hands[seat].toSpliced(place, 1), random.Die(RANKS)]),
    points: G.points.with(seat, G.points[seat] + (rank > G.top ? 1 : 0)),
    top: rank,
    turn: 1 - seat,
  };
}

module.exports = {
  name: "higher",
  disableUndo: true,
  setup: ({ random }, { moves }) => ({
    movesLeft: moves,
    hands: [random.Die(RANKS, HAND_SIZE), random.Die(RANKS, HAND_SIZE)],
    points: [0, 0],
    top: 0,
    turn: 0,
  }),
  turn: { activePlayers: ActivePlayers.ALL }, // Keeping the turn in G is quicker than `endTurn`.
  moves: { play },
  endIf: ({ G }) => (G.movesLeft ? undefined : { points: G.points }),
  playerView: ({ G, playerID }) => ({
    movesLeft: G.movesLeft,
    hand: G.hands[playerID] ?? [],
    points: G.points,
    top: G.top,
    turn: G.turn,
  }),
};
