"""The public site and each kingdom's, kept up with a ledger that no Datasette is ever given."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from datasette.app import Datasette
from datasette.plugins import pm

from ledger.access.links import PRIVATE, holder_of
from ledger.access.view import reading
from ledger.core.base.audience import GM, PUBLIC
from ledger.core.base.errors import Refused
from ledger.files.export import export
from ledger.store.files import replacing
from projections.database.schema import DATABASE
from projections.database.update import update
from projections.site import plugin
from projections.site.guards.allowance import Gate
from projections.site.guards.asgi import App, Message, Receive, Send, discreet, say
from projections.site.guards.bounded_database import BoundedDatabase
from projections.site.metadata import NAME, PLUGIN, metadata
from projections.site.pages import PAGES
from projections.site.publishing.publish import EXPORT
from projections.site.reading.archive import Archive

_log = logging.getLogger(__name__)

_CHUNK = 1 << 16
# These run no SQL of a visitor's, and so never wait behind it.
_OWN_PAGES = {"", "site.css", *PAGES}
_SETTINGS: dict[str, object] = {
    "suggest_facets": False,  # most of a second a page, at a million rows
    "default_facet_size": 100,
    "num_sql_threads": 2,
}


class Site:
    """An ASGI application. Its root shows one audience's view, by default the public's."""

    def __init__(self, ledger: Path, viewer: str, folder: Path) -> None:
        if not pm.is_registered(plugin):  # the entry point does it, once the package is installed
            pm.register(plugin, PLUGIN)
        self._ledger = ledger
        self._folder = folder
        with reading(ledger) as view:
            self._campaign = view.seal(1).seal
            self._has_links = view.viewer == GM
        self._gate = Gate()
        self._root = _AudienceSite(ledger, viewer, folder, self._gate)
        self._wings = {viewer: self._root}
        self._root.catch_up()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        try:
            wing, base = self._route(scope)
            if wing is None:
                await say(send, 404, "Not found")
            else:
                await wing.serve(base, scope, receive, send)
        except (Refused, OSError) as error:
            _log.error("The site cannot be brought up to date: %s", error)
            await say(send, 503, "The record cannot be read just now. Tell the GM.")

    def _route(self, scope: Message) -> tuple["_AudienceSite | None", str]:
        if not scope["path"].startswith(PRIVATE):
            # Another site's name can be made to point at this machine, and so to read a secret.
            allowed = self._root.viewer == PUBLIC or _asks_for_loopback(scope)
            return self._root if allowed else None, "/"
        token = scope["path"].removeprefix(PRIVATE).partition("/")[0]
        kingdom = self._has_links and holder_of(self._ledger, self._campaign, token)
        if not kingdom:
            return None, "/"
        if kingdom not in self._wings:
            self._wings[kingdom] = _AudienceSite(self._ledger, kingdom, self._folder, self._gate)
        return self._wings[kingdom], f"{PRIVATE}{token}/"


class _AudienceSite:
    """One audience's database, and the Datasette over it alone."""

    def __init__(self, ledger: Path, viewer: str, folder: Path, gate: Gate) -> None:
        self.viewer = viewer
        self._gate = gate
        self._ledger = ledger
        self._folder = folder / viewer
        self._database = self._folder / DATABASE
        self._stamp: tuple[int, ...] = ()
        self._copies: set[str] = set()
        self._apps: dict[str, App] = {}
        self._busy = asyncio.Lock()

    def _ledger_stamp(self) -> tuple[int, ...]:
        stat = self._ledger.stat()
        return stat.st_ino, stat.st_mtime_ns, stat.st_size

    def catch_up(self) -> None:
        stamp = self._ledger_stamp()
        (self._folder / "copies").mkdir(parents=True, exist_ok=True)
        with reading(self._ledger) as view:
            update(view, {self.viewer: self._database}, self._folder, served=True)
        self._stamp, self._copies = stamp, set()

    async def serve(self, base: str, scope: Message, receive: Receive, send: Send) -> None:
        name = scope["path"].removeprefix(base)
        is_download = name in (DATABASE, EXPORT) and scope["method"] == "GET"
        async with self._busy:
            if self._stamp != self._ledger_stamp():
                await asyncio.to_thread(self.catch_up)
            if is_download and name not in self._copies:
                await asyncio.to_thread(self._copy, name)
        if is_download:
            await _send_file(discreet(send), self._folder / "copies" / name)
        elif f"{scope['path']}/" == base:
            headers = [(b"location", base.encode())]
            await discreet(send)({"type": "http.response.start", "status": 302, "headers": headers})
            await send({"type": "http.response.body"})
        else:
            # Datasette makes links by putting its base before the path that it is given.
            raw = b"/" + scope["raw_path"].split(b"/", base.count("/"))[-1]
            scope = scope | {"path": f"/{name}", "raw_path": raw}
            if name.partition("/")[0] in _OWN_PAGES:
                await self._app(base)(scope, receive, send)
            else:
                await self._gate.serve(self._app(base), scope, receive, send)

    def _app(self, base: str) -> App:
        if base not in self._apps:
            with closing(sqlite3.connect(self._database)) as connection:
                described = metadata(Archive(connection), downloads=True)
            settings = _SETTINGS | {"base_url": base}
            datasette = Datasette([str(self._database)], metadata=described, settings=settings)
            datasette.remove_database(NAME)
            datasette.add_database(BoundedDatabase(datasette, str(self._database)), NAME)
            self._apps[base] = datasette.app()
        return self._apps[base]

    def _copy(self, name: str) -> None:
        """A file that holds still while it is sent."""
        copy = self._folder / "copies" / name
        if name == EXPORT:
            with reading(self._ledger, self.viewer) as view:
                export(view, copy)
        else:
            with replacing(copy) as scratch, closing(sqlite3.connect(self._database)) as source:
                source.execute("VACUUM INTO ?", (str(scratch),))
        self._copies.add(name)


async def _send_file(send: Send, path: Path) -> None:
    headers = [
        (b"content-type", b"application/octet-stream"),
        (b"content-disposition", f'attachment; filename="{path.name}"'.encode()),
    ]
    with path.open("rb") as file:
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while chunk := file.read(_CHUNK):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body"})


def _asks_for_loopback(scope: Message) -> bool:
    try:
        host = urlsplit(f"//{dict(scope['headers']).get(b'host', b'').decode()}").hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
