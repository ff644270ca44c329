"""The three ways for a seat to send commands and hear of steps, with no more work than needed."""

import asyncio
import re
from urllib.parse import urlsplit

from deckfold.v1 import matches_pb2 as pb


class OverPlay:
    def __init__(self, load, player, match):
        self._stream = load.call("Play", player.token, player.channel)
        self._match = match

    async def open(self):
        await self._stream.write(pb.PlayRequest(watch={"match_id": self._match}))
        return await self.update()

    async def move(self, command):
        """The receipt, and the update of the step."""
        await self._stream.write(pb.PlayRequest(command=command))
        receipt = update = None
        while receipt is None or (update is None and not receipt.refusal):
            response = await self._stream.read()
            receipt = response.receipt if response.HasField("receipt") else receipt
            update = response.update if response.HasField("update") else update
        return receipt, update

    async def update(self):
        return await _next_update(self._stream.read)

    def close(self):
        self._stream.cancel()


class OverSubmit:
    def __init__(self, load, player, match):
        self._load, self._player = load, player
        self._stream = load.call("Watch", player.token, player.channel, match_id=match)

    async def open(self):
        return await self.update()

    async def move(self, command):
        player = self._player
        reply = await self._load.call("Submit", player.token, player.channel, command=command)
        return reply.receipt, None if reply.receipt.refusal else await self.update()

    async def update(self):
        return await _next_update(self._stream.read)

    def close(self):
        self._stream.cancel()


class OverConnect:
    """Protobuf over HTTP/1.1, with one connection that watches and one that submits."""

    def __init__(self, load, player, match):
        self._web, self._token, self._match = urlsplit(load.web), player.token, match
        self._unread = b""

    async def open(self):
        self._watching = await self._connect()
        request = pb.WatchRequest(match_id=self._match).SerializeToString()
        enveloped = len(request).to_bytes(5, "big") + request
        await self._post(self._watching, "Watch", "connect+proto", enveloped)
        update = await self.update()
        self._submitting = await self._connect()
        return update

    async def move(self, command):
        if self._submitting[0].at_eof():  # The server closes a connection that idles.
            self._submitting[1].close()
            self._submitting = await self._connect()
        request = pb.SubmitRequest(command=command).SerializeToString()
        headers = await self._post(self._submitting, "Submit", "proto", request)
        reader = self._submitting[0]
        if length := re.search(rb"content-length: (\d+)", headers):
            body = await reader.readexactly(int(length[1]))
        else:
            body = b""
            while chunk := await _chunk(reader):
                body += chunk
        receipt = pb.SubmitResponse.FromString(body).receipt
        return receipt, None if receipt.refusal else await self.update()

    async def update(self):
        return await _next_update(self._message)

    def close(self):
        for _, writer in self._watching, self._submitting:
            writer.close()

    async def _connect(self):
        return await asyncio.open_connection(self._web.hostname, self._web.port)

    async def _post(self, connection, method, kind, body):
        reader, writer = connection
        head = (
            f"POST /deckfold.v1.MatchService/{method} HTTP/1.1\r\nhost: {self._web.netloc}\r\n"
            f"authorization: Bearer {self._token}\r\ncontent-type: application/{kind}\r\n"
            f"content-length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        headers = await reader.readuntil(b"\r\n\r\n")
        assert headers.startswith(b"HTTP/1.1 200"), headers
        return headers

    async def _message(self):
        size = int.from_bytes((await self._take(5))[1:], "big")
        return pb.WatchResponse.FromString(await self._take(size))

    async def _take(self, size):
        while len(self._unread) < size:
            self._unread += await _chunk(self._watching[0])
        taken, self._unread = self._unread[:size], self._unread[size:]
        return taken


async def _chunk(reader):
    size = int(await reader.readline(), 16)
    return (await reader.readexactly(size + 2))[:-2]


async def _next_update(read):
    while (response := await read()).HasField("heartbeat"):
        pass
    return response.update
