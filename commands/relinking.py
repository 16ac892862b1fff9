"""Replacing a private link when its kingdom goes back to another player."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import click

from commands.options import PLAYED_LEDGER, ledger_path
from ledger.view import reading
from projections.prose import Page, Paragraph
from projections.tokens import links_file, replace_link


@contextmanager
def relinking() -> Iterator[dict[str, str]]:
    """For work that may strike a handover. Afterwards the dict holds each new link, by kingdom."""
    links: dict[str, str] = {}
    if PLAYED_LEDGER in click.get_current_context().meta or not links_file(ledger_path()).exists():
        yield links
        return
    before = _players()
    yield links
    for kingdom, player in _players().items():
        if player != before.get(kingdom, player):
            links[kingdom] = replace_link(ledger_path(), kingdom)


def _players() -> dict[str, str]:
    with reading(ledger_path()) as view:
        return {id_: seat.player for id_, seat in view.campaign.seats.items()}


def new_links(links: Mapping[str, str]) -> Page:
    return [
        Paragraph(f"The old private link of {kingdom} no longer works. The new one: {link}")
        for kingdom, link in links.items()
    ]
