"""Commands for disputes, open questions and precedent."""

from pathlib import Path

import click

from commands.cli.shell.grounds import tell_of, why_option, with_grounds
from commands.cli.shell.options import (
    for_the_gm,
    key_option,
    ledger_option,
    ledger_path,
    open_view,
    standard,
    turn_option,
)
from commands.cli.shell.output import emit
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted
from ledger.core.events.envelope import facts
from ledger.core.events.record import DisputeRaised
from ledger.rulings import dispute as disputes
from ledger.rulings.rule import Grounds
from ledger.store.written import note_write
from projections.markup.prose import Paragraph
from projections.results import rulings as precedent
from projections.telling.logs import find_event
from projections.telling.sentences import Teller


@click.group()
@ledger_option
def dispute() -> None:
    """Open, list and settle disputes."""


@dispute.command("open")
@click.argument("event")
@click.argument("complaint", nargs=-1, required=True)
@click.option("--by", required=True, metavar="KINGDOM", help="Who raises it.")
@turn_option
@click.option("--private", is_flag=True, help="Keep it between that kingdom and the GM.")
@key_option
@for_the_gm
def open_(
    event: str,
    complaint: tuple[str, ...],
    by: str,
    turn: int | None,
    private: bool,
    key: str | None,
) -> None:
    """Record a complaint about an event.

    EVENT is its id, as `why` and `log` give it. With --turn it may be some of its words instead.
    """
    if turn is not None:
        with open_view(by) as view:
            event = find_event(view, turn, event).id
    sealed = disputes.raise_dispute(ledger_path(), event, by, " ".join(complaint), private, key)
    [(raised, fact)] = facts(sealed.events, DisputeRaised)
    with open_view() as view:
        teller, about = Teller(view.now), view.event(fact.event)
    look = f"turnledger why {about.id}, or turnledger replay {about.turn}"
    emit(
        {"id": raised.id, "event": about.id, "audience": raised.audience},
        [
            Paragraph(f"{teller.news(raised)}\nThe event: {teller.sentence(about)}"),
            Paragraph(
                f"Recorded as dispute {raised.id}, seen by {teller.readers(raised.audience)}."
            ),
            Paragraph(f"Next: {look}"),
        ],
    )


@dispute.command("list")
@click.option("--open", "only_open", is_flag=True, help="Only those that are not settled.")
@standard
def list_(only_open: bool) -> None:
    """List the disputes, with their verdicts."""
    with open_view() as view:
        emit(*precedent.disputes(view, only_open))


@dispute.command()
@click.argument("name", metavar="[DISPUTE]", required=False)
@click.option("--upheld/--rejected", default=None, help="The verdict.")
@why_option()
@with_grounds
def settle(grounds: Grounds, name: str | None, upheld: bool | None) -> None:
    """Settle a dispute by a ruling.

    DISPUTE is its id or who raised it. To mend the turn as well, use `replay --adopt --settles`.
    """
    if upheld is None:
        raise click.UsageError("Give the verdict: --upheld or --rejected.")
    tell_of(disputes.settle(ledger_path(), name, upheld, grounds))


@click.command()
@click.argument("words", nargs=-1)
@click.option("--rule", default="", metavar="TEXT", help="Only those that touch such a rule's id.")
@turn_option
@standard
def rulings(words: tuple[str, ...], rule: str, turn: int | None) -> None:
    """Search the rulings, by word and by rule."""
    with open_view() as view:
        emit(*precedent.rulings(view, words, rule, turn))


@click.command()
@click.argument("file", default="answers.toml")
@for_the_gm
def questions(file: str) -> None:
    """Write the open questions to a file, to answer them all at once.

    FILE is answers.toml by default, and is never overwritten. `rule answers FILE` reads it back.
    """
    from ledger.rulings.answers import form

    with open_view() as view:
        waiting = view.campaign.docket.waiting
    if not waiting:
        raise Refused("no question is open: `turnledger resolve` finds them")
    if file == "-":
        click.echo(form(waiting), nl=False)
        return
    if Path(file).exists():
        raise Refused(f"{file} already exists and is never overwritten: name another file")
    Path(file).write_text(form(waiting), encoding="utf-8")
    note_write(file)
    wrote = f"Wrote {counted(len(waiting), 'question')} to {file}."
    emit(
        {"file": file, "questions": waiting},
        f"{wrote} Fill it in, then: turnledger rule answers {file}",
    )
