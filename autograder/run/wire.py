"""Messages between the grader and a notebook's process.

Requests are marshalled, since they carry compiled cases and come from the trusted side. Replies
are JSON, and the grader believes nothing about them.
"""

import json
import marshal
import socket
import struct
from typing import Any

HEADER = struct.Struct("!I")
MAX_REPLY_BYTES = 16_000_000


def request(*message: Any) -> bytes:
    return _framed(marshal.dumps(message))


def read_request(channel: socket.socket) -> Any:
    (size,) = HEADER.unpack(_read(channel, HEADER.size))
    return marshal.loads(_read(channel, size))


# Bound now, so that a notebook which replaces json.dumps can still be graded.
_encode = json.JSONEncoder().encode


def send_reply(channel: socket.socket, reply: Any) -> None:
    channel.sendall(_framed(_encode(reply).encode()))


def _framed(payload: bytes) -> bytes:
    return HEADER.pack(len(payload)) + payload


def _read(channel: socket.socket, size: int) -> bytes:
    received = bytearray()
    while len(received) < size:
        if not (chunk := channel.recv(size - len(received))):
            raise EOFError
        received += chunk
    return bytes(received)
