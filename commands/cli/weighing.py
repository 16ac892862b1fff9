"""The command that weighs a battle's chances."""

from pathlib import Path

import click

from commands.cli.shell.options import ledger_path, open_view, read_document, setting, standard
from commands.cli.shell.output import emit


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
    from projections.results.odds import odds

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
    emit(*odds(weighed))
