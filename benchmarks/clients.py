"""Clients that are cheap enough to run by the thousand on the same machine as the server."""

import asyncio
import gzip
import itertools
import re
import time
import zlib
from collections import deque
from typing import NamedTuple

from benchmarks.protocol import JSON_HEADERS

CLIENTS_PER_TABLE = 4
REVISION = re.compile(rb'"revision": ?(\d+)')


class TimedOperation(NamedTuple):
    sent_at: float
    answered_at: float
    revision: int


class TimedUpdate(NamedTuple):
    received_at: float
    revision: int


async def send_request(port, method, path, body=""):
    """Returns the reader, the writer and the response's header block, leaving the body unread."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = JSON_HEADERS | {"Host": "table.test", "Content-Length": len(body)}
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", body]
    writer.write("\r\n".join(lines).encode())
    header_block = await reader.readuntil(b"\r\n\r\n")
    assert header_block.startswith(b"HTTP/1.1 200"), header_block
    return reader, writer, header_block


class StreamClient:
    """Records when each revision arrives on one chunked, gzipped event stream."""

    def __init__(self, reader, writer):
        self.updates = []
        self.writer = writer
        self.task = asyncio.create_task(self.read_updates(reader))

    async def read_updates(self, reader):
        decompressor = zlib.decompressobj(16 + zlib.MAX_WBITS)
        while chunk_size := int(await reader.readline() or b"0", 16):
            chunk = await reader.readexactly(chunk_size + 2)
            if match := REVISION.search(decompressor.decompress(chunk[:-2])):
                self.updates.append(TimedUpdate(time.perf_counter(), int(match[1])))

    def get_delay(self, operation):
        """Returns the seconds from sending `operation` to its update here; infinity if none arrived."""
        times = (update.received_at for update in self.updates if update.revision >= operation.revision)
        return next(times, float("inf")) - operation.sent_at

    def close(self):
        self.task.cancel()
        self.writer.close()


class Table:
    """Four clients that follow one game, and enter the cards of `players` into its open round."""

    def __init__(self, protocol, game, players):
        self.protocol, self.path = protocol, game["path"]
        self.send_lock = asyncio.Lock()  # a real client has one request in flight
        entries = [protocol.EntryBuilder(game["round_id"], seat_id) for seat_id in game["seat_ids"]]
        self.pending_cards = deque(
            (entry, zone, card)
            for entry, player in zip(entries, players, strict=True)
            for zone in ("table", "hand")
            for card in player[zone].split()
        )
        self.operations, self.clients = [], []

    async def connect(self, servers):
        self.port = servers[0].port
        for server in itertools.islice(itertools.cycle(servers), CLIENTS_PER_TABLE):
            reader, writer, _ = await send_request(server.port, "GET", f"{self.path}stream/")
            self.clients.append(StreamClient(reader, writer))

    def disconnect(self):
        for client in self.clients:
            client.close()

    async def send_entry(self, entry):
        path, body = entry.build_request()
        sent_at = time.perf_counter()
        async with self.send_lock:
            reader, writer, header_block = await send_request(self.port, "POST", self.path + path, body)
            content = await reader.readexactly(int(re.search(rb"content-length: (\d+)", header_block)[1]))
        answered_at = time.perf_counter()
        writer.close()
        state = self.protocol.decode_state(gzip.decompress(content))
        return TimedOperation(sent_at, answered_at, state["revision"])

    def add_next_card(self):
        """Returns the entry that changed."""
        entry, zone, card = self.pending_cards.popleft()
        entry.add_card(zone, card)
        return entry

    async def prefill_cards(self, card_count):
        for entry in dict.fromkeys(self.add_next_card() for _ in range(card_count)):
            await self.send_entry(entry)

    async def tap_card(self):
        operation = await self.send_entry(self.add_next_card())
        self.operations.append(operation)
        return operation

    def list_delays(self):
        """Returns the delay of each timed operation at each client but the first."""
        return [client.get_delay(operation) for operation in self.operations for client in self.clients[1:]]
