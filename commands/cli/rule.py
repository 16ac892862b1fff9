"""`turnledger rule` and its subcommands."""

import click

from commands.cli.shell.context import (
    access,
    read_document,
    read_text,
)
from commands.cli.shell.grounds import secret_option, tell_of, why_option, with_grounds
from commands.cli.shell.options import (
    dates_option,
    dice_options,
    ledger_option,
    own_dice,
    sentence,
)
from commands.cli.shell.output import emit, warn
from ledger.access import times
from ledger.core.base.amounts import parse_amount
from ledger.rulings import rule as rulings
from ledger.rulings.deadlines import set_deadline
from ledger.rulings.rule import Grounds
from projections.results.rulings import deadline_page


class _Rulings(click.Group):
    """The group `rule`, in which any name that is not a subcommand begins a decree."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        from difflib import get_close_matches

        mistyped = get_close_matches(cmd_name, self.commands, cutoff=0.85)
        return None if mistyped or cmd_name.startswith("-") else _decree


@click.group(cls=_Rulings, subcommand_metavar="RULING [ARGS]...")
@ledger_option
def rule() -> None:
    """Make a ruling. Each has an author and a reason, and acts at once.

    Besides those below there are decrees, which `turnledger rules` lists:

    \b
      turnledger rule each turn for 3 turns adjust Brim wealth by -2 --why "Blight"
      turnledger rule check Avalon stability against 12 --why "Bread riots"
    """


@rule.command()
@click.argument("kingdom")
@click.argument("track")
@click.option("--by", required=True, metavar="N", help="The change, such as 5 or -2.")
@why_option()
@secret_option
@with_grounds
def adjust(grounds: Grounds, kingdom: str, track: str, by: str) -> None:
    """Change one of a kingdom's numbers."""
    tell_of(rulings.adjust(access(), kingdom, track, parse_amount(by), grounds))


@rule.command()
@click.argument("question", metavar="ID")
@click.argument("value", nargs=-1, required=True)
@click.option(
    "--do", "effects", multiple=True, metavar="DECREE", help="What it does. May be repeated."
)
@why_option()
@with_grounds
def answer(
    grounds: Grounds, question: str, value: tuple[str, ...], effects: tuple[str, ...]
) -> None:
    """Answer a question of the open turn.

    Its effects are carried out when the turn resolves, and told under the order.
    """
    tell_of(rulings.answer(access(), question, " ".join(value), grounds, effects))


@rule.command()
@click.argument("file")
@click.option("--why", default="", metavar="TEXT", help="For answers that give no reason.")
@with_grounds
def answers(grounds: Grounds, file: str) -> None:
    """Answer many questions, from the file that `questions` writes."""
    from ledger.rulings.answers import answer_all

    tell_of(answer_all(access(), read_document(file), grounds))


@rule.command()
@click.argument("name")
@click.argument("value")
@click.option(
    "--from-turn", type=click.IntRange(1, 10**9), metavar="N", help="Default: the open turn."
)
@why_option()
@with_grounds
def option(grounds: Grounds, name: str, value: str, from_turn: int | None) -> None:
    """Change an option or a table's value, now or from a later turn."""
    tell_of(rulings.amend(access(), name, value, grounds, from_turn))


@rule.command()
@click.argument("name")
@why_option("It is the newer house rule.")
@with_grounds
def adopt(grounds: Grounds, name: str) -> None:
    """Take up a house rule that came with an upgrade.

    `turnledger rules` lists those that this campaign does not have yet.
    """
    tell_of(rulings.adopt_house_rule(access(), name, grounds))


@rule.command()
@click.argument("text", required=False)
@click.option("--file", metavar="FILE", help="In place of TEXT.")
@click.option(
    "--to", multiple=True, metavar="KINGDOM", help="Only for this kingdom. May be repeated."
)
@why_option("A note from the GM.")
@with_grounds
def note(grounds: Grounds, text: str | None, file: str | None, to: tuple[str, ...]) -> None:
    """Put your own words in this turn's report."""
    if (text is None) == (file is None):
        raise click.UsageError("Give either TEXT or --file FILE.")
    prose = read_text(file or "-").text if file or text == "-" else text
    tell_of(rulings.note(access(), prose or "", to, grounds))


@rule.command()
@click.argument("kingdom")
@why_option()
@with_grounds
def admit(grounds: Grounds, kingdom: str) -> None:
    """Let orders count that came after the close."""
    tell_of(rulings.admit(access(), kingdom, grounds))


@rule.command()
@click.argument("ruling", metavar="[ID]", required=False)
@why_option("A slip.")
@with_grounds
def undo(grounds: Grounds, ruling: str | None) -> None:
    """Strike a ruling or an answer for the open turn or a later one: by default, the last.

    All is then exactly as if it had not been made. Both stay on the record.
    """
    from ledger.history.undo import undo

    tell_of(undo(access(), ruling, grounds))


@rule.command()
@click.argument("receipt")
@why_option("It was pasted under the wrong kingdom.")
@with_grounds
def misfiled(grounds: Grounds, receipt: str) -> None:
    """Take back a post that was filed under the wrong kingdom.

    RECEIPT may also be the kingdom's name, for its latest post. Its earlier orders are in force
    again, with any that were added after it, and nothing that is published to it from now on
    holds the post.
    """
    onward = "Next: submit the post under the right kingdom, and publish again."
    tell_of(rulings.misfiled(access(), receipt, grounds), onward)


@rule.command("end-battle")
@click.argument("battle")
@click.option("--winner", metavar="KINGDOM", help="Who holds the field. Default: nobody.")
@why_option()
@with_grounds
def end_battle(grounds: Grounds, battle: str, winner: str | None) -> None:
    """End an open battle without fighting it out."""
    tell_of(rulings.end_battle(access(), battle, winner, grounds))


# `-2` in a decree is an amount, and no option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1)
@dice_options
@why_option()
@secret_option
@with_grounds
def _decree(grounds: Grounds, words: tuple[str, ...], rolled: str | None, luck: str) -> None:
    """A ruling in the words of the campaign's rules. `turnledger rules` lists them."""
    if stray := next((word for word in words if word.startswith("--")), None):
        raise click.NoSuchOption(stray)
    text = f"{click.get_current_context().info_name} {sentence(words)}"
    tell_of(rulings.decree(access(), text, grounds, own_dice(rolled, luck)))


@rule.command()
@click.argument("when", metavar="TIME|none", nargs=-1, required=True)
@click.option(
    "--every", type=click.IntRange(1, 366), metavar="DAYS", help="Repeat it for later turns."
)
@dates_option
@why_option("To keep the game moving.")
@with_grounds
def deadline(
    grounds: Grounds, when: tuple[str, ...], every: int | None, dates: times.DateOrder | None
) -> None:
    """Say when orders are due, as in 2027-01-08 18:00 Europe/Paris.

    A post that is sent after it is kept as late, and counts only if you admit it.
    """
    ruling = set_deadline(access(), " ".join(when), dates, every or 0, grounds)
    if ruling.has_passed:
        warn("that time has passed, so a post is late unless --sent shows that it was not")
    emit(ruling, deadline_page(ruling))
