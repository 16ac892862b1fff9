"""Replacing a private link when its kingdom goes back to another player."""

from collections.abc import Mapping

from commands.cli.shell.options import in_a_played_folder, ledger_path
from ledger.access.links import links_file, replace_link
from ledger.access.view import reading
from projections.markup.prose import Page, Paragraph


def linked_players() -> dict[str, str]:
    """Who plays each kingdom, if links have been given out."""
    if in_a_played_folder() or not links_file(ledger_path()).exists():
        return {}
    with reading(ledger_path()) as view:
        return {id_: seat.player for id_, seat in view.campaign.seats.items()}


def relink(before: Mapping[str, str]) -> dict[str, str]:
    """A new link for each kingdom that has changed hands, as when a handover is struck."""
    changed = (id_ for id_, player in linked_players().items() if player != before.get(id_, player))
    return {id_: replace_link(ledger_path(), id_) for id_ in changed}


def new_links(links: Mapping[str, str]) -> Page:
    return [
        Paragraph(f"The old private link of {kingdom} no longer works. The new one: {link}")
        for kingdom, link in links.items()
    ]
