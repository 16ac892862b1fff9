"""`turnledger rule deadline`."""

import click

from commands.cli.shell.grounds import why_option, with_grounds
from commands.cli.shell.options import dates_option, ledger_path
from commands.cli.shell.output import emit, warn
from ledger.access import times
from ledger.core.base.names import counted
from ledger.core.events.envelope import facts
from ledger.core.events.record import Deadline, Ruled
from ledger.rulings.deadlines import set_deadline
from ledger.rulings.rule import Grounds


@click.command()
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
    sealed = set_deadline(ledger_path(), " ".join(when), dates, every or 0, grounds).sealed
    [(event, ruled)] = facts(sealed.events, Ruled)
    act = ruled.act
    assert isinstance(act, Deadline)
    told = "There is now no deadline."
    if act.due:
        again = f", and then every {counted(act.every, 'day')}" * bool(act.every)
        told = f"Orders for {event.moment} are due by {times.spoken(act.due, act.zone)}{again}."
        if act.due < times.now():
            warn("that time has passed, so a post is late unless --sent shows that it was not")
    data = {"id": event.id, "turn": event.turn, "deadline": act.due or None, "zone": act.zone}
    recorded = "Already recorded" if sealed.repeated else "Recorded"
    emit(data | {"repeated": sealed.repeated}, f"{told}\n{recorded} as ruling {event.id}.")
