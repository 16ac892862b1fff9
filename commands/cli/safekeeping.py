"""Commands that keep a campaign from being lost."""

from pathlib import Path

import click

from commands.cli.shell.context import (
    access,
    ledger_path,
)
from commands.cli.shell.options import for_the_gm
from commands.cli.shell.output import emit
from ledger.core.base.names import counted
from ledger.core.events.envelope import Moment
from ledger.files import safekeeping
from projections.markup.prose import Bullets, Item, Page, Paragraph, section


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@for_the_gm
def backup(file: Path) -> None:
    """Copy the ledger to a new file, and check the copy.

    It is safe while other commands write, and never overwrites.
    """
    copy = safekeeping.backup(access(), file)
    secrets = "It holds every secret and the open step's seeds, so keep it to yourself."
    _tell("Backed up", copy, [Paragraph(secrets)])


@click.command()
@click.argument("export", type=click.Path(path_type=Path))
@click.option(
    "--expect", multiple=True, metavar="HASH", help="A checkpoint or receipt that it must hold."
)
@for_the_gm
def restore(export: Path, expect: tuple[str, ...]) -> None:
    """Build a new ledger from a GM's export, with the same seals.

    The export must verify. The ledger is the one named by --ledger, and is never overwritten.
    """
    copy = safekeeping.restore(export, ledger_path(), expect)
    unchecked = Bullets([Item(str(finding)) for finding in copy.unchecked])
    since = "Whatever was recorded after that must be entered again."
    _tell("Restored", copy, [Paragraph(since), *section("Not checked", unchecked)])


def _tell(done: str, copy: safekeeping.Copy, more: Page) -> None:
    extent = (
        f"{done} {copy.campaign} to {copy.file}, with {Moment(copy.turn, copy.step)} open. "
        f"It has {counted(copy.commits, 'commit')}, the last of them from {copy.written}."
    )
    emit(copy, [Paragraph(f"{extent}\nCheckpoint: {copy.checkpoint}"), *more])
