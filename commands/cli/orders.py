"""Commands for taking orders."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from commands.cli.shell.options import (
    dates_option,
    format_option,
    key_option,
    ledger_path,
    open_view,
    read_text,
    sentence,
    setting,
    source_name,
    standard,
)
from commands.cli.shell.output import (
    REFUSED,
    at_a_terminal,
    complain,
    emit,
    emit_post,
    warn,
    warn_of_crash,
)
from ledger.core.base.amounts import exact, signed
from ledger.core.base.audience import PUBLIC
from ledger.core.base.errors import Problem, Refused, placed
from ledger.core.base.names import title
from projections.markup.prose import Bad, Bullets, Doubtful, Item, Page, Paragraph, Table, section

if TYPE_CHECKING:
    from ledger.access.times import DateOrder
    from ledger.orders.submit import Submitted

refer_option = click.option(
    "--refer", is_flag=True, help="Keep each line that cannot be read as a question for the GM."
)
_sent_option = click.option(
    "--sent", metavar="TIME", help="When the player sent it, for the deadline. Default: now."
)


@click.command()
@click.option(
    "--reminder", is_flag=True, help="Write a post that names who has yet to send orders."
)
@format_option
@standard
def status(reminder: bool, format_: str) -> None:
    """The GM's to-do list: the deadline, who has sent orders, and what waits."""
    from projections.posts import status as standing

    with open_view(PUBLIC if reminder else None) as view:
        now, page = standing.status(view)
    if reminder:
        emit_post({"turn": now.turn, "missing": now.missing}, standing.reminder(now), format_)
    elif setting("json"):
        emit(now, page)
    else:
        emit_post({}, page, format_)


@click.command()
@click.argument("kingdom")
@click.argument("file")
@standard
def check(kingdom: str, file: str) -> None:
    """Read a post and price its orders. Nothing is written.

    It uses only what the kingdom may know, so a player can run it on their own export.
    """
    from ledger.orders.check import check

    post = read_text(file)
    with open_view() as view:
        checked = check(view, kingdom, post)
    orders = [
        [
            each.line,
            each.order,
            ", ".join(f"{title(t)} {signed(n)}" for t, n in each.changes.items()),
        ]
        for each in checked.orders
    ]
    tracks = [
        [title(track), exact(now), exact(then)] for track, (now, then) in checked.tracks.items()
    ]
    source = source_name(file)
    page: Page = [
        *section("Problems", Bullets([Item(Bad(placed(p, source))) for p in checked.problems])),
        *section(
            f"{checked.kingdom.name}'s orders", Table(["Line", "Order", "Would change"], orders)
        ),
        *section(
            "Warnings", Bullets([Item(Doubtful(placed(w, source))) for w in checked.warnings])
        ),
        Table(
            ["", "Now", "After the turn, if all else is still"], [] if checked.problems else tracks
        ),
    ]
    data = {
        "kingdom": checked.kingdom.id,
        "orders": [each.order for each in checked.orders],
        "prices": checked.orders,
        "problems": by_line(checked.problems),
        "warnings": by_line(checked.warnings),
        "after": {track: then for track, (_, then) in checked.tracks.items()},
    }
    if checked.crash:
        from commands.cli.shell.crashes import explain

        if not setting("json"):
            emit(data, page)
        complain(Refused(explain(checked.crash, ledger_path())), **data)
    else:
        emit(data, page)
    if checked.problems or checked.crash:
        click.get_current_context().exit(REFUSED)


@click.command()
@click.argument("kingdom")
@click.argument("file", required=False)
@refer_option
@_sent_option
@dates_option
@standard
def submit(
    kingdom: str, file: str | None, refer: bool, sent: str | None, dates: "DateOrder | None"
) -> None:
    """Record a post, in place of that kingdom's earlier orders.

    With no FILE, your editor opens for you to paste the post into.
    """
    from ledger.orders.submit import submit

    when = sent_at(sent, dates)

    def record(post: str, source: str) -> None:
        _print(submit(ledger_path(), kingdom, post, source, sent=when, refer=refer), source)

    if file or not (sys.stdin.isatty() or os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        record(read_text(file or "-"), source_name(file or "-"))
    else:
        _from_the_editor(kingdom, record)


def _from_the_editor(kingdom: str, record: Callable[[str, str], None]) -> None:
    """What was pasted is never lost: it goes back to the editor, or into a file."""
    from tempfile import NamedTemporaryFile

    from ledger.core.base.text import decode_text

    with open_view() as view:
        seat = view.campaign.seat(kingdom)
    pasted = b""
    while (pasted := click.edit(pasted, require_save=False) or b"").strip():
        try:
            return record(decode_text(pasted, "the post"), "the post")
        except Refused as refusal:
            if at_a_terminal():
                complain(refusal)
                with suppress(click.Abort):
                    if click.confirm("Mend it now?", default=True):
                        continue
            with NamedTemporaryFile(prefix=f"{seat.id}-", suffix=".txt", delete=False) as kept:
                kept.write(pasted)
            warn(f"what you pasted is kept in {kept.name}")
            raise click.exceptions.Exit(REFUSED) if at_a_terminal() else refusal from None
    raise Refused(f"the editor was left empty, so nothing was recorded for {seat.name}")


@click.command()
@click.argument("kingdom")
@click.argument("text", nargs=-1, required=True)
@_sent_option
@dates_option
@key_option
@standard
def order(
    kingdom: str,
    text: tuple[str, ...],
    sent: str | None,
    dates: "DateOrder | None",
    key: str | None,
) -> None:
    """Add one order to those that a kingdom has sent."""
    from ledger.orders.submit import submit

    when, source = sent_at(sent, dates), "the order"
    done = submit(ledger_path(), kingdom, sentence(text), source, True, key, sent=when)
    _print(done, source, verb="Added")


def sent_at(text: str | None, dates: "DateOrder | None", zone: str = "") -> str:
    """What `--sent` says, in the zone of the campaign's deadlines unless it names another."""
    from ledger.access import times

    if not text:
        return ""
    with open_view() as view:
        return times.stamp(times.read_time(text, zone or view.campaign.zone, dates))


def _print(done: "Submitted", source: str, verb: str = "Recorded") -> None:
    from ledger.orders.check import likely_failures

    campaign = done.draft.campaign
    closed = campaign.docket.closed
    failures = []
    try:
        if not done.sealed.repeated:
            failures = likely_failures(done.draft.scope, campaign, done.kingdom.id)
    except Exception as crash:
        warn_of_crash(crash, "The orders are recorded, but could not be tried out.")
    warnings = sorted([*done.warnings, *failures], key=lambda warning: warning.line or 0)
    for warning in warnings:
        warn(placed(warning, source))
    verb = "Already recorded" if done.sealed.repeated else verb
    cause = "The orders have closed" if closed else "The deadline has passed"
    late = (
        f"{cause}, so these are kept as late. To let them count: "
        f'turnledger rule admit {done.kingdom.id} --why "..."'
    ) + "\nIf they were posted in time, give them again with --sent and that time." * (not closed)
    replaces = "If admitted, in place of" if done.late else "In place of"
    page: Page = [
        Paragraph(f"{verb} for {done.kingdom.name} in {done.moment}:"),
        Bullets([Item(each) for each in done.orders]),
        Paragraph(f"{replaces}: {'; '.join(done.replaced)}" * bool(done.replaced)),
        Paragraph(Doubtful(late * done.late)),
        Paragraph(f"Receipt: {done.sealed.seal}"),
    ]
    data = {
        "kingdom": done.kingdom.id,
        "turn": done.moment.turn,
        "step": done.moment.step,
        "receipt": done.sealed.seal,
        "orders": done.orders,
        "replaced": done.replaced,
        "warnings": by_line(warnings),
        "late": done.late,
        "repeated": done.sealed.repeated,
    }
    emit(data, page)


def by_line(problems: list[Problem]) -> list[dict[str, object]]:
    return [{"line": problem.line, "message": problem.message} for problem in problems]
