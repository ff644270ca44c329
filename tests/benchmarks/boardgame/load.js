// The load, as in ../small_load.py. Each line of stdin names a stage, and is echoed once it is done.

const assert = require("node:assert/strict");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [url, matches, moves] = process.argv.slice(2);
const HAND_SIZE = 5;

async function lobby(path, body) {
  const headers = { "content-type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const reply = await fetch(`${url}/games/higher/${path}`, post);
  assert(reply.ok, `${path}: ${reply.status}`);
  return reply.json();
}

async function sync({ socket, matchID, playerID, credentials }) {
  socket.emit("sync", matchID, playerID, credentials, 2);
  const [, { state, log }] = await once(socket, "sync");
  return { state, log };
}

async function begin(sockets) {
  const { matchID } = await lobby("create", { numPlayers: 2, setupData: { moves: +moves + 1 } });
  const seats = [];
  for (const [number, socket] of sockets.entries()) {
    const playerID = String(number);
    const joined = await lobby(`${matchID}/join`, { playerID, playerName: "Load" });
    seats.push({ socket, matchID, playerID, credentials: joined.playerCredentials });
  }
  for (const seat of seats) await sync(seat);
  await lobby(matchID); // This waits behind the writes so far, so that none of them is timed.
  return { seats, played: 0 };
}

async function play(match, count) {
  for (let left = count; left > 0; left--) {
    const { socket, matchID, playerID, credentials } = match.seats[match.played % 2];
    const payload = { type: "play", args: [match.played % HAND_SIZE], playerID, credentials };
    socket.emit("update", { type: "MAKE_MOVE", payload }, match.played, matchID, playerID);
    const updates = await Promise.all(match.seats.map((seat) => once(seat.socket, "update")));
    match.played++;
    for (const [, state] of updates) {
      assert.equal(state._stateID, match.played);
      assert.equal(state.G.hands, undefined);
      assert.equal(state.G.hand.length, HAND_SIZE);
    }
  }
}

async function finish(match) {
  await play(match, 1);
  // A move is sent out before it is stored, so the store may be a moment behind.
  while (!(await lobby(match.seats[0].matchID)).gameover);
  let stored;
  do stored = await sync(match.seats[0]);
  while (stored.state.G.movesLeft > 0);
  assert.equal(stored.log.filter(({ action }) => action.type === "MAKE_MOVE").length, match.played);
}

async function main() {
  const options = { transports: ["websocket"], forceNew: true, reconnection: false };
  const lost = (why) => assert.fail(`boardgame.io dropped a seat: ${why}`);
  const connect = () => io(`${url}/higher`, options).on("disconnect", lost);
  const pairs = Array.from({ length: +matches }, () => [connect(), connect()]);
  let live;
  const stages = {
    begin: async () => (live = await Promise.all(pairs.map(begin))),
    play: () => Promise.all(live.map((match) => play(match, +moves))),
    finish: () => Promise.all(live.map(finish)),
  };
  for await (const stage of createInterface(process.stdin)) {
    await stages[stage]();
    console.log(stage);
  }
  process.exit();
}

main();
