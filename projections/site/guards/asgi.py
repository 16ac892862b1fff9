"""What every response goes through on its way out."""

import csv
import io
import re
from collections.abc import Awaitable, Callable
from typing import Any

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

# A private page's address is its password, so no referrer, cache or index may be given it.
_HEADERS = {
    b"referrer-policy": b"no-referrer",
    b"cache-control": b"private, no-store",
    b"x-robots-tag": b"noindex",
    b"x-content-type-options": b"nosniff",
    b"content-security-policy": b"default-src 'self' 'unsafe-inline' data:; "
    b"form-action 'self'; frame-ancestors 'none'",
}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]\d+)?")
_LARGEST_CELL = 2**31 - 1


async def say(send: Send, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), *_HEADERS.items()]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})


def discreet(send: Send) -> Send:
    """Add the headers that keep a page's address private."""

    async def with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = [each for each in message.get("headers", ()) if each[0].lower() not in _HEADERS]
            message = message | {"headers": [*own, *_HEADERS.items()]}
        await send(message)

    return with_headers


def without_formulas(send: Send) -> Send:
    """Quote the cells that a spreadsheet would run. Datasette sends a CSV a row at a time."""
    csv.field_size_limit(_LARGEST_CELL)  # the default is shorter than a long post
    is_csv = False

    async def neutralised(message: Message) -> None:
        nonlocal is_csv
        if message["type"] == "http.response.start":
            is_csv = message["status"] == 200
        elif is_csv and message.get("body"):
            message = message | {"body": _rows_as_text(message["body"])}
        await send(message)

    return neutralised


def _rows_as_text(body: bytes) -> bytes:
    rows = csv.reader(io.StringIO(body.decode(), newline=""))
    written = io.StringIO()
    csv.writer(written).writerows(map(_as_text, row) for row in rows)
    return written.getvalue().encode()


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
