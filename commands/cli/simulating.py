"""`turnledger simulate`."""

from secrets import token_hex

import click

from commands.cli.shell.options import (
    for_the_gm,
    ledger_path,
    open_view,
    pair_option,
    read_document,
)
from commands.cli.shell.output import REFUSED, emit, progress
from ledger.files.found import found
from ledger.simulation.simulate import MOST_KINGDOMS, Simulation, sample, with_options
from projections.markup.prose import Paragraph
from projections.posts.standings import fortunes


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--kingdoms", type=click.IntRange(1, MOST_KINGDOMS), metavar="N", help="Default: 4.")
@click.option(
    "--turns", type=click.IntRange(1, 10**6), default=20, metavar="N", help="Default: 20."
)
@click.option("--seed", metavar="TEXT", help="The same text plays the same campaign.")
@click.option("--setup", metavar="FILE", help="In place of RULES: a set-up of your own.")
@pair_option("--option", "options", metavar="NAME=VALUE", help="An option, or a table's value.")
@click.option("--fog", is_flag=True, help="Play the sample kingdoms under fog.")
@click.option("--calm", is_flag=True, help="No rulings, plots, missed turns or corrections.")
@for_the_gm
def simulate(
    rules: tuple[str, ...],
    kingdoms: int | None,
    turns: int,
    seed: str | None,
    setup: str | None,
    options: list[list[str]],
    fog: bool,
    calm: bool,
) -> None:
    """Have bots play a new campaign, and say how the kingdoms fared.

    To try a house rule, run it with and without the --option, on one --seed and into two ledgers.
    """
    if bool(rules) == bool(setup) or (setup and (kingdoms or fog)):
        raise click.UsageError("Give either RULES, or --setup FILE with its own kingdoms and fog.")
    if setup:
        document = with_options(read_document(setup), dict(options))
    else:
        document = sample(rules, kingdoms or 4, fog, dict(options))
    seed = token_hex(4) if seed is None else seed
    found(ledger_path(), document, seed)
    playing = Simulation(ledger_path(), seed, meddling=not calm).play(turns)
    for _ in progress(range(turns), "Playing"):
        next(playing)
    with open_view() as view:
        fared, page = fortunes(view)
    emit(fared, [*page, Paragraph(f"It is in {ledger_path()}. The seed was: {seed}")])
    if fared.broken:
        click.get_current_context().exit(REFUSED)
