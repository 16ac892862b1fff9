"""Commands for taking orders."""

import click

from commands.options import (
    key_option,
    ledger_path,
    open_view,
    read_text,
    sentence,
    source_name,
    standard,
)
from commands.output import REFUSED, emit, warn
from ledger.core.amounts import exact, signed
from ledger.core.errors import Problem, placed
from ledger.core.names import title
from projections.prose import Bullets, Item, Page, Paragraph, Table, section


@click.command()
@standard
def status() -> None:
    """The open turn, who has sent orders, and what waits for the GM."""
    from projections.status import status

    with open_view() as view:
        emit(*status(view))


@click.command()
@click.argument("kingdom")
@click.argument("file")
@standard
def check(kingdom: str, file: str) -> None:
    """Read a post and price its orders. Nothing is written.

    It uses only what the kingdom may know, so a player can run it on their own export.
    """
    from ledger.check import check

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
        *section("Problems", Bullets([Item(placed(each, source)) for each in checked.problems])),
        *section(
            f"{checked.kingdom.name}'s orders", Table(["Line", "Order", "Would change"], orders)
        ),
        *section("Warnings", Bullets([Item(placed(each, source)) for each in checked.warnings])),
        Table(
            ["", "Now", "After the turn, if all else is still"], [] if checked.problems else tracks
        ),
    ]
    data = {
        "kingdom": checked.kingdom.id,
        "orders": [each.order for each in checked.orders],
        "prices": checked.orders,
        "problems": _by_line(checked.problems),
        "warnings": _by_line(checked.warnings),
        "after": {track: then for track, (_, then) in checked.tracks.items()},
    }
    emit(data, page)
    if checked.problems:
        click.get_current_context().exit(REFUSED)


@click.command()
@click.argument("kingdom")
@click.argument("file")
@standard
def submit(kingdom: str, file: str) -> None:
    """Record a post, in place of that kingdom's earlier orders."""
    _record(kingdom, read_text(file), source_name(file), adds=False, key=None)


@click.command()
@click.argument("kingdom")
@click.argument("text", nargs=-1, required=True)
@key_option
@standard
def order(kingdom: str, text: tuple[str, ...], key: str | None) -> None:
    """Add one order to those that a kingdom has sent."""
    _record(kingdom, sentence(text), "the order", adds=True, key=key)


def _record(kingdom: str, post: str, source: str, adds: bool, key: str | None) -> None:
    from ledger.submit import submit

    done = submit(ledger_path(), kingdom, post, source, adds, key)
    for warning in done.warnings:
        warn(placed(warning, source))
    verb = "Already recorded" if done.sealed.repeated else "Added" if adds else "Recorded"
    late = (
        "The orders have closed, so these are kept as late. To let them count: "
        f'turnledger rule admit {done.kingdom.id} --why "..."'
    )
    page: Page = [
        Paragraph(f"{verb} for {done.kingdom.name} in {done.moment}:"),
        Bullets([Item(each) for each in done.orders]),
        Paragraph(f"In place of: {'; '.join(done.replaced)}" * bool(done.replaced)),
        Paragraph(late * done.late),
        Paragraph(f"Receipt: {done.sealed.seal}"),
    ]
    data = {
        "kingdom": done.kingdom.id,
        "turn": done.moment.turn,
        "receipt": done.sealed.seal,
        "orders": done.orders,
        "replaced": done.replaced,
        "warnings": _by_line(done.warnings),
        "late": done.late,
        "repeated": done.sealed.repeated,
    }
    emit(data, page)


def _by_line(problems: list[Problem]) -> list[dict[str, object]]:
    return [{"line": problem.line, "message": problem.message} for problem in problems]
