"""Datasette over one audience's audit database. It is never given the ledger."""

import asyncio
import csv
import io
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from datasette.app import Datasette

from ledger.view import reading
from projections import database
from projections.publish import DATABASE
from projections.schema import TABLES

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

# These pages describe the server, its paths included, and not the campaign.
_SERVER_PAGES = re.compile(r"/+-/(databases|threads|versions|plugins|settings|config)")
_FACETS = ("kingdom", "track")
_FORMULA = re.compile(r"[=+\-@\t\r]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class Site:
    """An ASGI application that catches its database up whenever the ledger has changed."""

    def __init__(self, ledger: Path, viewer: str, folder: Path) -> None:
        self._ledger = ledger
        self._viewer = viewer
        self._database = folder / DATABASE
        self._seen: tuple[int, int] | None = None
        self._updating = asyncio.Lock()
        self._catch_up()
        with reading(ledger) as view:
            founded = view.campaign.founded
        tables = {
            name: {
                "description": spec.description,
                "label_column": spec.label,
                "sort": spec.sort,
                "facets": [column for column in _FACETS if column in spec.columns],
            }
            for name, spec in TABLES.items()
        }
        self._app = Datasette(
            files=[str(self._database)],
            metadata={
                "title": founded.name,
                "description": founded.about,
                "databases": {self._database.stem: {"tables": tables}},
            },
            settings={"suggest_facets": False, "default_cache_ttl": 0},
        ).app()

    def _catch_up(self) -> None:
        stat = self._ledger.stat()
        if (stat.st_mtime_ns, stat.st_size) != self._seen:
            with reading(self._ledger, self._viewer) as view:
                database.update(view, self._database)
            self._seen = (stat.st_mtime_ns, stat.st_size)

    async def __call__(
        self, scope: Message, receive: Callable[[], Awaitable[Message]], send: Send
    ) -> None:
        if scope["type"] == "http":
            if _SERVER_PAGES.match(scope["path"]):
                await send({"type": "http.response.start", "status": 404, "headers": []})
                await send({"type": "http.response.body", "body": b"Not found"})
                return
            async with self._updating:
                await asyncio.to_thread(self._catch_up)
            if scope["path"].endswith(".csv"):
                send = _without_formulas(send)
        await self._app(scope, receive, send)


def _without_formulas(send: Send) -> Send:
    """Datasette sends a CSV a row at a time, with players' text as a spreadsheet would run it."""
    is_csv = False

    async def neutralised(message: Message) -> None:
        nonlocal is_csv
        if message["type"] == "http.response.start":
            is_csv = message["status"] == 200
        elif is_csv and message.get("body"):
            rows = csv.reader(io.StringIO(message["body"].decode(), newline=""))
            written = io.StringIO()
            csv.writer(written).writerows(map(_as_text, row) for row in rows)
            message = message | {"body": written.getvalue().encode()}
        await send(message)

    return neutralised


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
