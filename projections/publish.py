"""A folder for each audience: its database, its export and its latest report as a page."""

import html
from pathlib import Path
from string import Template

from ledger.core.audience import GM, PUBLIC
from ledger.core.contract import packaged
from ledger.core.errors import Refused
from ledger.export import export
from ledger.store.files import replacing
from ledger.view import View
from projections import database
from projections.markup import render
from projections.report import report

DATABASE = "audit.db"
EXPORT = "export.jsonl"
PAGE = "index.html"
_OURS = b'<meta name="generator" content="turnledger">'


def publish(view: View, directory: Path) -> dict[str, Path]:
    """Write the folder of every audience that the view takes in, the GM's excepted."""
    kingdoms = [id_ for id_ in view.campaign.seats if view.viewer in (GM, id_)]
    folders = {PUBLIC: directory / PUBLIC} | {id_: directory / "private" / id_ for id_ in kingdoms}
    for page in (folder / PAGE for folder in folders.values()):
        if page.exists() and _OURS not in page.read_bytes():
            raise Refused(f"{page} is some other page, so it is left alone: name another folder")
    for viewer, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        own = view.narrowed(viewer)
        database.update(own, folder / DATABASE)
        export(own, folder / EXPORT)
        with replacing(folder / PAGE) as scratch:
            scratch.write_text(_page(own), encoding="utf-8")
    return folders


def _page(view: View) -> str:
    template = Template(packaged(__package__, "page.html"))
    [body] = render(report(view).page, "html")
    title = html.escape(view.campaign.founded.name)
    return template.substitute(title=title, body=body, database=DATABASE, export=EXPORT)
