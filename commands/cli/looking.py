"""Commands that look things up. Each takes an export as readily as a ledger."""

import click
from msgspec import structs

from commands.cli.shell.options import format_option, open_view, standard, step_option, turn_option
from commands.cli.shell.output import emit, emit_post
from ledger.core.base.audience import PUBLIC

_kingdom_option = click.option("--kingdom", metavar="NAME", help="Only what concerns this kingdom.")


@click.command()
@click.argument("kingdom")
@turn_option
@standard
def show(kingdom: str, turn: int | None) -> None:
    """A kingdom's sheet, now or at the end of a turn."""
    from projections.telling.sheet import show

    with open_view() as view:
        emit(*show(view, kingdom, turn))


@click.command()
@click.argument("subject", metavar="KINGDOM|EVENT")
@click.argument("track", required=False)
@turn_option
@standard
def why(subject: str, track: str | None, turn: int | None) -> None:
    """How a number on a sheet, or an event, came to be."""
    from projections.telling.why import why_event, why_track

    with open_view() as view:
        if track:
            emit(*why_track(view, subject, track, turn))
        else:
            emit(*why_event(view, subject))


@click.command()
@turn_option
@_kingdom_option
@click.option("--rule", default="", metavar="TEXT", help="Only rules whose id holds this.")
@click.option(
    "--topic", default="", metavar="TEXT", help="Only topics that hold this, such as ruled."
)
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the last N.")
@standard
def log(turn: int | None, kingdom: str | None, rule: str, topic: str, last: int | None) -> None:
    """List events."""
    from projections.telling.logs import log

    with open_view() as view:
        emit(*log(view, turn, kingdom, rule, topic, last))


@click.command()
@turn_option
@_kingdom_option
@standard
def rolls(turn: int | None, kingdom: str | None) -> None:
    """List rolls. With --json, each has all it takes to check it."""
    from projections.telling.logs import rolls

    with open_view() as view:
        emit(*rolls(view, turn, kingdom))


@click.command()
@turn_option
@step_option
@format_option
@standard
def report(turn: int | None, step: int | None, format_: str) -> None:
    """The post that tells a turn, ready to paste.

    It is the latest step, for the public, unless you ask otherwise. A turn has one step unless
    its battles go by round; --turn alone tells them all.
    """
    from projections.posts.report import report

    with open_view(PUBLIC) as view:
        told = report(view, turn, step)
    data = {"turn": told.turn, "step": told.step, "audience": view.viewer}
    emit_post(data | {"checkpoint": told.checkpoint}, told.page, format_)


@click.command()
@click.argument("rulesets", nargs=-1)
@click.option("--search", default="", metavar="TEXT", help="Only what mentions this.")
@format_option
@standard
def rules(rulesets: tuple[str, ...], search: str, format_: str) -> None:
    """List orders, rulings, rules, options and tables.

    They are the campaign's, as they stand. Name RULESETS to see their defaults, with no ledger.
    """
    from ledger.rulesets import mix_of
    from projections.results.reference import reference

    if rulesets:
        mix = mix_of(rulesets)
        tables = mix.default_tables()
    else:
        with open_view() as view:
            mix, tables = view.mix, view.game().world.tables
    data, page = reference(mix, tables, search)
    emit_post(structs.asdict(data), page, format_)


@click.command()
@click.argument("ruleset", metavar="RULES")
@click.argument("name")
@click.argument("pairs", metavar="KEY=VALUE...", nargs=-1)
@standard
def calc(ruleset: str, name: str, pairs: tuple[str, ...]) -> None:
    """Work one of a rulebook's formulas. It needs no ledger.

    `turnledger rules RULES` lists the calculators and their keys.
    """
    from ledger.turns.calc import calculate
    from projections.telling.why import figures

    keys: dict[str, str] = {}
    for key, equals, value in (pair.partition("=") for pair in pairs):
        if not equals or key in keys:
            raise click.UsageError(f"Give each key once, as KEY=VALUE: {key!r} does not fit.")
        keys[key] = value
    worked = list(calculate(ruleset, name, keys))
    values = {figure.name: figure.value for figure in worked}
    emit({**values, "working": {figure.name: figure.terms for figure in worked}}, figures(worked))
