"""Commands that look things up. Each takes an export as readily as a ledger."""

from pathlib import Path

import click

from commands.cli.shell.context import (
    ledger_path,
    open_view,
    read_document,
    setting,
)
from commands.cli.shell.options import format_option, standard, step_option, turn_option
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
    emit_post(data, page, format_)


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


@click.command()
@click.argument("battle", metavar="FILE|BATTLE")
@click.option(
    "--trials",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="Simulate this many battles, even where exact odds can be had.",
)
@standard
def odds(battle: str, trials: int | None) -> None:
    """Give each side's chance and expected losses.

    A battle FILE needs no ledger. A BATTLE of the campaign, by id or name, is weighed from where it
    stands or, if it is over, from its start; with --as, on what that audience may know.
    """
    from ledger.turns.odds import of_battle, of_file
    from projections.results.odds import odds_page

    has_ledger = bool(setting("ledger")) or ledger_path().exists()
    is_file = battle == "-" or battle.lower().endswith(".toml") or Path(battle).is_file()
    if not has_ledger:
        weighed = of_file(read_document(battle), None, trials)
    else:
        with open_view() as view:
            if is_file:
                weighed = of_file(read_document(battle), view, trials)
            else:
                weighed = of_battle(view, battle, trials)
    emit(weighed.result, odds_page(weighed))
