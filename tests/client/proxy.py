"""A loopback TCP proxy that can lose what a network loses."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target):
        self.target = target
        self.budget = None  # Bytes from the server after which each connection is cut.
        self.connections = 0
        self._links = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        for link in self._links:
            link.cut()

    def mute(self):
        """The open connections stay open, but nothing more arrives from the server."""
        for link in self._links:
            link.muted = True

    def close(self):
        _shut(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", int(self.target.split(":")[1])))
                self.connections += 1
                link = _Link(client, server, self.budget)
                self._links.append(link)
                link.start()


class _Link:
    def __init__(self, client, server, budget):
        self.muted = False
        self._client, self._server, self._budget = client, server, budget
        # Before anything can cut the link: on a closed socket this fails, and would end `_accept`.
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def start(self):
        for source, sink in ((self._client, self._server), (self._server, self._client)):
            threading.Thread(target=self._copy, args=(source, sink), daemon=True).start()

    def cut(self):
        _shut(self._client)
        _shut(self._server)

    def _copy(self, source, sink):
        budget = self._budget if source is self._server else None
        with suppress(OSError):
            while budget != 0 and (data := source.recv(budget or 65536)):
                budget = budget and budget - len(data)
                if not (self.muted and source is self._server):
                    sink.sendall(data)
        self.cut()


def _shut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
