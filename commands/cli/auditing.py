"""Commands that check the record, and hand it to others to check."""

from importlib.resources import files
from pathlib import Path

import click
from msgspec import structs

from commands.cli.shell.options import ledger_path, open_view, setting, source_name, standard
from commands.cli.shell.output import REFUSED, complain, emit, warn, warn_of_crash
from ledger.core.base.audience import PUBLIC
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted
from ledger.store.written import note_write


@click.command()
@click.argument("file", required=False)
@click.argument("other", required=False)
@click.option(
    "--expect", multiple=True, metavar="HASH", help="A checkpoint or receipt that it must hold."
)
@standard
def verify(file: str | None, other: str | None, expect: tuple[str, ...]) -> None:
    """Check a ledger or an export: seals, dice and every turn.

    A rewritten history is sound in itself, and shows only against a hash that you kept, or
    against OTHER: an export that somebody else was given.
    """
    from ledger.history.verify import verify
    from projections.results.verdicts import verdict

    path = Path(file) if file else ledger_path()
    try:
        found = verify(path, expect, setting("viewer"), Path(other) if other else None)
    except Refused as refusal:
        complain(refusal, ok=False, complete=False)
        click.get_current_context().exit(REFUSED)
    data = {"ok": found.ok, "complete": found.complete, **structs.asdict(found)}
    del data["crash"]
    emit(data, verdict(found, path))
    if found.crash:
        from commands.cli.shell.crashes import seals_hold

        warn_of_crash(found.crash, seals_hold(source_name(str(path))))
    if not found.ok:
        click.get_current_context().exit(REFUSED)


@click.command()
def verifier() -> None:
    """Print a short program that checks seals and dice, with no turnledger.

    \b
      turnledger verifier > check.py
      python check.py export.jsonl CHECKPOINT
    """
    click.echo((files("commands") / "standalone.py").read_text(encoding="utf-8"), nl=False)


@click.command()
@click.argument("file")
@standard
def export(file: str) -> None:
    """Write an audience's record as JSON Lines.

    It is the public's unless you ask otherwise. With - for FILE, it goes to standard output.
    """
    from ledger.files.export import export, lines

    with open_view(PUBLIC) as view:
        if file == "-":
            for line in lines(view):
                click.echo(line, nl=False)
            return
        kept = export(view, Path(file))
    note_write(file)
    if kept:
        warn(f"{file} was a GM's export, which can restore a campaign: it is kept as {kept}")
    data = {"file": file, "audience": view.viewer, "kept": str(kept) if kept else None}
    emit(data, f"Wrote {file}: all that {view.viewer} may see.")


@click.command()
@standard
def rebuild() -> None:
    """Throw the ledger's snapshots away, and take them again."""
    from ledger.access.draft import rebuild_snapshots

    steps = rebuild_snapshots(ledger_path())
    emit({"steps": steps}, f"Took snapshots at {counted(steps, 'step')}, from the events alone.")
