// Serves on loopback until stdin closes. Given a folder, it keeps matches there with FlatFile.

const { FlatFile, Server, SocketIO } = require("boardgame.io/server");
const game = require("./game");

const [dir] = process.argv.slice(2);
const server = Server({
  games: [game],
  origins: false,
  db: dir && new FlatFile({ dir }),
  transport: new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } }),
});
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => {
  appServer.keepAliveTimeout = 3_600_000; // So that no call to the lobby meets a closing socket.
  // Every two minutes this would read all the files, and crash on one that is being written.
  if (dir) require("node-persist").stopExpiredKeysInterval();
  console.log(`http://127.0.0.1:${appServer.address().port}`);
});
process.stdin.on("end", process.exit).resume();
