"""Commands for players who come and go, and for the end of a campaign."""

import click

from commands.cli.shell.grounds import tell_of, why_option, with_grounds
from commands.cli.shell.options import in_a_played_folder, ledger_path, read_document
from commands.cli.shell.output import at_a_terminal
from ledger.access.links import replace_link
from ledger.core.events.record import Status
from ledger.rulings import seats
from ledger.rulings.rule import Grounds, Ruling
from projections.markup.prose import Paragraph
from projections.results.seats import what_becomes

_stop_option = click.option("--stop-standing", is_flag=True, help="End its standing orders.")


@click.command()
@click.argument("kingdom")
@click.option("--player", default="", metavar="NAME", help="Who plays it.")
@click.option("--from", "file", metavar="FILE", help="Its keys, as it would have in the set-up.")
@why_option("A new kingdom joins.")
@with_grounds
def join(grounds: Grounds, kingdom: str, player: str, file: str | None) -> None:
    """Bring a new kingdom into the campaign."""
    keys = read_document(file) if file else None
    ruling = seats.join(ledger_path(), kingdom, player, keys, grounds)
    tell_of(ruling, [Paragraph(f"{kingdom} gives orders from this turn on.")])


def _reseat(
    grounds: Grounds, kingdom: str, status: Status, player: str | None, stop_standing: bool
) -> Ruling:
    return seats.reseat(ledger_path(), kingdom, status, player, stop_standing, grounds)


@click.command()
@click.argument("kingdom")
@_stop_option
@why_option("Its player is away.")
@with_grounds
def pause(grounds: Grounds, kingdom: str, stop_standing: bool) -> None:
    """Expect no orders from a kingdom for a while."""
    ruling = _reseat(grounds, kingdom, "paused", None, stop_standing)
    tell_of(ruling, what_becomes(ruling))


@click.command("take-over")
@click.argument("kingdom")
@_stop_option
@why_option("The GM runs it.")
@with_grounds
def take_over(grounds: Grounds, kingdom: str, stop_standing: bool) -> None:
    """Run a kingdom yourself. It gives no luck, and is never missing."""
    ruling = _reseat(grounds, kingdom, "run-by-gm", None, stop_standing)
    tell_of(ruling, what_becomes(ruling))


@click.command()
@click.argument("kingdom")
@why_option("Its player is back.")
@with_grounds
def resume(grounds: Grounds, kingdom: str) -> None:
    """Give a paused or GM-run kingdom back to its player."""
    ruling = _reseat(grounds, kingdom, "playing", None, False)
    tell_of(ruling, what_becomes(ruling))


@click.command()
@click.argument("kingdom")
@click.option("--to", "player", required=True, metavar="PLAYER", help="As `intake` will see it.")
@_stop_option
@why_option("It has a new player.")
@with_grounds
def handover(grounds: Grounds, kingdom: str, player: str, stop_standing: bool) -> None:
    """Give a kingdom to another player, and replace its private link."""
    ruling = _reseat(grounds, kingdom, "playing", player, stop_standing)
    page, link = what_becomes(ruling), None
    if not (ruling.sealed.repeated or in_a_played_folder()):
        link = replace_link(ledger_path(), kingdom)
        page.append(Paragraph(f"The old private link no longer works. The new one: {link}"))
    tell_of(ruling, page, link=link)


@click.command()
@click.argument("kingdom")
@click.option("--heir", metavar="KINGDOM", help="Who takes its land. Default: nobody.")
@why_option("Its player has left.")
@with_grounds
def retire(grounds: Grounds, kingdom: str, heir: str | None) -> None:
    """Take a kingdom out of the game."""
    ruling = seats.retire(ledger_path(), kingdom, heir, grounds)
    tell_of(ruling, what_becomes(ruling))


@click.command()
@click.option("--winner", "winners", multiple=True, metavar="KINGDOM", help="May be repeated.")
@click.option("--then", multiple=True, metavar="KINGDOM", help="The places after, in order.")
@click.option("--by", metavar="TRACK", help="Rank the rest by this public number.")
@why_option("The campaign has run its course.")
@with_grounds
def end(grounds: Grounds, winners: tuple[str, ...], then: tuple[str, ...], by: str | None) -> None:
    """Close the campaign, with its winner and final standings.

    It opens no secret, and `rule undo` takes it back.
    """
    onward = "Next: turnledger reports. To let anyone check every turn: turnledger unseal"
    tell_of(seats.end(ledger_path(), winners, then, by, grounds), [Paragraph(onward)])


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask.")
@why_option("So that anyone can check it all.")
@with_grounds
def unseal(grounds: Grounds, yes: bool) -> None:
    """Open every secret of a finished campaign, for good.

    Every post, secret order, ruling and seed goes into every export and site from then on.
    """
    if not yes:
        doubt = "This shows every post and secret to everyone, and cannot be undone. Go on?"
        click.confirm(doubt, abort=True, err=not at_a_terminal())
    onward = "Next: turnledger publish DIR, or turnledger export FILE"
    tell_of(seats.unseal(ledger_path(), grounds), [Paragraph(onward)])
