"""Commands that begin a campaign."""

import shutil
import sys
from importlib.resources import as_file, files
from pathlib import Path

import click

from commands.cli.playing import play_folder
from commands.cli.shell.options import ledger_path, read_document, standard
from commands.cli.shell.output import WAITING, emit
from ledger.access.view import reading
from ledger.core.base.audience import GM
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug, unknown
from ledger.files.found import found, template
from ledger.store.written import note_write
from projections.markup.prose import Bullets, Heading, Item, Page, Paragraph, Table
from projections.posts.status import status

DEMO_SEED = "turnledger demo"

_into = click.option(
    "--into",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="The folder to write in. Default: this one.",
)
_seed = click.option("--seed", metavar="TEXT", help="Make the dice repeatable. The record says so.")


@click.command()
@click.argument("name", default="senmir")
@_into
@standard
def demo(name: str, into: Path) -> None:
    """Play a sample campaign, verify it and publish it.

    NAME is a ruleset, or ferry or fko-battle. The ledger is written to DIR/campaign.db, and the
    site to DIR/site.
    """
    from ledger.history.verify import verify
    from projections.site.publishing.publish import publish

    samples = {
        each.name: each
        for each in files("campaigns").iterdir()
        if (each / "campaign.toml").is_file()
    }
    if slug(name) not in samples:
        raise Refused(unknown("sample campaign for", name, sorted(samples)))
    path = into / "campaign.db"
    if path.exists():
        raise Refused(f"{path} already exists and is never overwritten: name a folder with --into")
    into.mkdir(parents=True, exist_ok=True)
    with as_file(samples[slug(name)]) as folder:
        play_folder(folder, path, DEMO_SEED)
    checked = verify(path)
    if not checked.complete:
        raise Refused(f"the sample does not verify: {[*checked.problems, *checked.unchecked][0]}")
    with reading(path, GM) as view:
        folders, (now, _) = publish(view, into / "site"), status(view)
        first, track = now.kingdoms[0].id, next(iter(view.scope().tracks), None)
    # After `make demo` the command is in a virtual environment that is not on the PATH.
    program = "turnledger" if shutil.which("turnledger") else _quoted(Path(sys.argv[0]))
    run = f"{program} -l {_quoted(path)}"
    tries = [
        [f"{run} report", "the latest turn, ready to post"],
        [f"{run} why {first} {track}" if track else f"{run} rolls", "where the numbers came from"],
        [f"{run} replay {now.turn - 1}", "a turn, judged again"],
        [f"{run} serve", "browse it all in Datasette"],
    ]
    done = [
        f"Played {now.turn - 1} turns of {len(now.kingdoms)} kingdoms into {path}.",
        f"Verified its {checked.events} events and {checked.dice_checked} dice.",
        f"Published it. The public page is {folders['public'] / 'index.html'}",
    ]
    page: Page = [
        Heading(f"{now.name} (an invented campaign)", 1),
        Bullets([Item(line) for line in done]),
        Table(["Now try", "For"], tries),
    ]
    emit(
        {
            "ledger": str(path),
            "site": str(into / "site"),
            "turn": now.turn,
            "checkpoint": now.checkpoint,
        },
        page,
    )


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


@click.command()
@click.argument("rules", nargs=-1, required=True)
@_into
@standard
def init(rules: tuple[str, ...], into: Path) -> None:
    """Write a commented, working campaign.toml to edit."""
    text, path = template(rules), into / "campaign.toml"
    if path.exists():
        raise Refused(f"{path} already exists and is never overwritten: name a folder with --into")
    into.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    note_write(str(path))
    emit({"setup": str(path)}, f"Wrote {path}. Edit it, then: turnledger new {_quoted(path)}")


@click.command()
@click.argument("setup")
@_seed
@standard
def new(setup: str, seed: str | None) -> None:
    """Found a campaign from a set-up file."""
    path = ledger_path()
    checkpoint = found(path, read_document(setup), seed).seal
    with reading(path) as view:
        turn = view.campaign.moment.turn
    emit(
        {"ledger": str(path), "turn": turn, "checkpoint": checkpoint},
        [
            Paragraph(f"Founded {path}. Turn {turn} is open.\nCheckpoint: {checkpoint}"),
            Paragraph("Next: turnledger reports. The public one commits you to that turn's dice."),
        ],
    )


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@_seed
@standard
def play(folder: Path, seed: str | None) -> None:
    """Run a campaign that is kept as text files.

    DIR holds campaign.toml and a folder for each turn, such as turns/001. In that, KINGDOM.txt is
    a post, and gm.txt lists the GM's commands, one to a line.
    """
    play_folder(folder, ledger_path(), seed)
    with reading(ledger_path()) as view:
        now, page = status(view)
    emit(now, page)
    if now.questions:
        click.get_current_context().exit(WAITING)
