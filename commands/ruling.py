"""`turnledger rule` and its subcommands."""

from collections import defaultdict
from collections.abc import Callable
from difflib import get_close_matches
from fractions import Fraction
from functools import wraps

import click

from commands.options import (
    dice_options,
    for_the_gm,
    key_option,
    ledger_option,
    ledger_path,
    own_dice,
    sentence,
)
from commands.output import emit
from ledger import rule as rulings
from ledger.core import outcomes
from ledger.core.amounts import exact, parse_amount
from ledger.core.events import facts
from ledger.rule import Grounds, Ruling
from projections.prose import Bullets, Item, Page, Paragraph, Table
from projections.telling import Teller


class _Rulings(click.Group):
    """Any name that is not a subcommand is taken for one of the ruleset's own rulings."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        mistyped = get_close_matches(cmd_name, self.commands, cutoff=0.8)
        return None if mistyped or cmd_name.startswith("-") else _decree


@click.group(cls=_Rulings, subcommand_metavar="RULING [ARGS]...")
@ledger_option
def rule() -> None:
    """Make a ruling. Each has an author and a reason, and acts at once.

    Besides those below, a ruleset has rulings of its own, which `turnledger rules` lists:

    \b
      turnledger rule check Avalon stability against 12 --why "Bread riots"
    """


def _ruling(make: Callable[..., Ruling]) -> Callable[..., None]:
    """Adds the options that rulings share, hands them on as `Grounds`, and prints the result."""

    @click.option("--author", metavar="NAME", help="Who rules. Default: the campaign's GM.")
    @key_option
    @for_the_gm
    @wraps(make)
    def command(
        why: str, author: str | None, key: str | None, secret: bool = False, **own: object
    ) -> None:
        _print(make(Grounds(why, author, secret, key), **own))

    return command


_why = click.option("--why", required=True, metavar="TEXT", help="The reason.")
_secret = click.option(
    "--secret", is_flag=True, help="Hide the ruling. A change to a sheet still shows on it."
)


@rule.command()
@click.argument("kingdom")
@click.argument("track")
@click.option("--by", required=True, metavar="N", help="The change, such as 5 or -2.")
@_why
@_secret
@_ruling
def adjust(grounds: Grounds, kingdom: str, track: str, by: str) -> Ruling:
    """Change one of a kingdom's numbers."""
    return rulings.adjust(ledger_path(), kingdom, track, parse_amount(by), grounds)


@rule.command()
@click.argument("question", metavar="ID")
@click.argument("value", nargs=-1, required=True)
@_why
@_ruling
def answer(grounds: Grounds, question: str, value: tuple[str, ...]) -> Ruling:
    """Answer a question of the open turn."""
    return rulings.answer(ledger_path(), question, " ".join(value), grounds)


@rule.command()
@click.argument("name")
@click.argument("value")
@_why
@_ruling
def option(grounds: Grounds, name: str, value: str) -> Ruling:
    """Change an option or a table's value, from the open turn on."""
    return rulings.amend(ledger_path(), name, value, grounds)


@rule.command()
@click.argument("text")
@click.option(
    "--to", multiple=True, metavar="KINGDOM", help="Only for this kingdom. May be repeated."
)
@click.option("--why", default="A note from the GM.", hidden=True)
@_ruling
def note(grounds: Grounds, text: str, to: tuple[str, ...]) -> Ruling:
    """Put your own words in this turn's report."""
    return rulings.note(ledger_path(), text, to, grounds)


@rule.command()
@click.argument("kingdom")
@_why
@_ruling
def admit(grounds: Grounds, kingdom: str) -> Ruling:
    """Let orders count that came after the close."""
    return rulings.admit(ledger_path(), kingdom, grounds)


@rule.command("end-battle")
@click.argument("battle")
@click.option("--winner", metavar="KINGDOM", help="Who holds the field. Default: nobody.")
@_why
@_ruling
def end_battle(grounds: Grounds, battle: str, winner: str | None) -> Ruling:
    """End an open battle without fighting it out."""
    return rulings.end_battle(ledger_path(), battle, winner, grounds)


@click.command()
@click.argument("words", nargs=-1)
@dice_options
@_why
@_secret
@_ruling
def _decree(grounds: Grounds, words: tuple[str, ...], rolled: str | None, luck: str) -> Ruling:
    """A ruling of the campaign's ruleset. `turnledger rules` lists them."""
    text = f"{click.get_current_context().info_name} {sentence(words)}"
    return rulings.decree(ledger_path(), text, grounds, own_dice(rolled, luck))


def _print(ruling: Ruling) -> None:
    event, events, teller = ruling.event, ruling.sealed.events, Teller(ruling.before)
    moved: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for each, posted in facts(() if ruling.sealed.repeated else events, outcomes.Posted):
        moved[each.kingdom or "", posted.track] += posted.amount
    changes, rows = [], []
    for (kingdom, track), amount in moved.items():
        before = ruling.before.game.kingdom(kingdom)[track]
        changes.append(
            {"kingdom": kingdom, "track": track, "before": before, "after": before + amount}
        )
        rows.append(
            [teller.name(kingdom), teller.track(track), exact(before), exact(before + amount)]
        )
    effects = (teller.news(each) for each in events if each.branch is not None)
    recorded = "Already recorded" if ruling.sealed.repeated else "Recorded"
    page: Page = [
        Paragraph(teller.news(event)),
        Bullets([Item(text) for text in effects if text]),
        Table(["Kingdom", "Track", "Before", "After"], rows),
        Paragraph(f"{recorded} as ruling {event.id}, seen by {teller.readers(event.audience)}."),
    ]
    data = {"id": event.id, "turn": event.turn, "audience": event.audience, "changes": changes}
    emit(data | {"repeated": ruling.sealed.repeated}, page)
