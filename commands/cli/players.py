"""Commands for players who come and go, and for the end of a campaign."""

import click

from commands.cli.shell.context import (
    access,
    read_document,
)
from commands.cli.shell.grounds import tell_of, why_option, with_grounds
from commands.cli.shell.output import at_a_terminal
from ledger.rulings import seats
from ledger.rulings.rule import Grounds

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
    tell_of(seats.join(access(), kingdom, player, keys, grounds))


@click.command()
@click.argument("kingdom")
@_stop_option
@why_option("Its player is away.")
@with_grounds
def pause(grounds: Grounds, kingdom: str, stop_standing: bool) -> None:
    """Expect no orders from a kingdom for a while."""
    tell_of(seats.reseat(access(), kingdom, "paused", None, stop_standing, grounds))


@click.command("take-over")
@click.argument("kingdom")
@_stop_option
@why_option("The GM runs it.")
@with_grounds
def take_over(grounds: Grounds, kingdom: str, stop_standing: bool) -> None:
    """Run a kingdom yourself. It gives no luck, and is never missing."""
    tell_of(seats.reseat(access(), kingdom, "run-by-gm", None, stop_standing, grounds))


@click.command()
@click.argument("kingdom")
@why_option("Its player is back.")
@with_grounds
def resume(grounds: Grounds, kingdom: str) -> None:
    """Give a paused or GM-run kingdom back to its player."""
    tell_of(seats.reseat(access(), kingdom, "playing", None, False, grounds))


@click.command()
@click.argument("kingdom")
@click.option("--to", "player", required=True, metavar="PLAYER", help="As `intake` will see it.")
@_stop_option
@why_option("It has a new player.")
@with_grounds
def handover(grounds: Grounds, kingdom: str, player: str, stop_standing: bool) -> None:
    """Give a kingdom to another player, and replace its private link."""
    tell_of(seats.hand_over(access(), kingdom, player, stop_standing, grounds))


@click.command()
@click.argument("kingdom")
@click.option("--heir", metavar="KINGDOM", help="Who takes its land. Default: nobody.")
@why_option("Its player has left.")
@with_grounds
def retire(grounds: Grounds, kingdom: str, heir: str | None) -> None:
    """Take a kingdom out of the game."""
    tell_of(seats.retire(access(), kingdom, heir, grounds))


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
    tell_of(seats.end(access(), winners, then, by, grounds), onward)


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
    tell_of(seats.unseal(access(), grounds), onward)
