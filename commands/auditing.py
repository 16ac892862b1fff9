"""Commands that check the record, and hand it to others to check."""

from pathlib import Path

import click
from msgspec import structs

from commands.options import ledger_path, open_view, setting, standard
from commands.output import REFUSED, complain, emit
from ledger.core.amounts import exact
from ledger.core.audience import PUBLIC
from ledger.core.errors import Refused
from ledger.core.names import counted
from projections.prose import Bullets, Heading, Item, Page, Paragraph, Table, section

_VERDICTS = {
    "matches": "matches the record",
    "differs": "DIFFERS",
    "unchecked": "could not be checked",
}


@click.command()
@click.argument("turn", type=click.IntRange(0))
@standard
def replay(turn: int) -> None:
    """Judge a turn again from its inputs, and compare it with the record."""
    from ledger.core.scope import Scope
    from ledger.replay import replay
    from projections.report import turn_title
    from projections.story import Story
    from projections.telling import Teller

    with open_view() as view:
        again = replay(view, turn)
        scope = Scope(again.after, view.mix)
    teller = Teller(scope, again.before)
    story = Story(again.told, teller, cite=True, strengths=True)
    page: Page = [Heading(f"Replay of {turn_title(scope, turn)}", 1)]
    page += [*story.rulings(), *story.world(), *story.battles()]
    for kingdom in scope.game.kingdoms:
        page += section(kingdom.name, story.kingdom(kingdom.id))
    lines = [
        f"{str(step.moment).capitalize()} {_VERDICTS[step.verdict]}"
        + (f": {step.detail}." if step.detail else ".")
        for step in again.steps
    ]
    rows = [
        [teller.name(c.kingdom), teller.track(c.track), exact(c.recorded), exact(c.replayed)]
        for c in again.changes
    ]
    page += [Paragraph("\n".join(lines)), Table(["Kingdom", "Track", "Recorded", "Replayed"], rows)]
    steps = [{"step": s.moment.step, "verdict": s.verdict, "detail": s.detail} for s in again.steps]
    emit({"turn": turn, "matches": again.matches, "changes": again.changes, "steps": steps}, page)
    if any(step.verdict == "differs" for step in again.steps):
        click.get_current_context().exit(REFUSED)


@click.command()
@click.argument("file", required=False)
@click.option(
    "--expect", multiple=True, metavar="HASH", help="A checkpoint or receipt that it must hold."
)
@standard
def verify(file: str | None, expect: tuple[str, ...]) -> None:
    """Check a ledger or an export: seals, dice and every turn.

    A rewritten history is sound in itself, and shows only against a hash that you kept.
    """
    from ledger.verify import verify

    path = Path(file) if file else ledger_path()
    try:
        found = verify(path, expect, setting("viewer"))
    except Refused as refusal:
        complain(refusal, ok=False, complete=False)
        click.get_current_context().exit(REFUSED)
    checked = [
        f"{counted(found.events, 'event')}, against {counted(found.commits, 'seal')}",
        f"{counted(found.dice_checked, 'die', 'dice')}, against their seeds"
        + f" ({found.dice_entered} more were thrown elsewhere and entered)"
        * bool(found.dice_entered),
        f"{counted(found.steps_rejudged, 'step')}, judged again and found the same",
        *(f"{hash_} is the seal of commit {commit}" for hash_, commit in found.expected.items()),
    ]
    verdict = "is sound" if found.ok else "FAILS"
    page: Page = [
        Paragraph(
            f"{path} {verdict}"
            + ", as far as it could be checked" * (found.ok and not found.complete)
            + "."
        ),
        *section("Wrong", Bullets([Item(str(each)) for each in found.problems])),
        *section(
            f"Checked, as {found.audience}", Bullets([Item(each) for each in checked if found.ok])
        ),
        *section("Not checked", Bullets([Item(str(each)) for each in found.unchecked])),
        Paragraph(
            "To rule out a rewrite, add --expect with a checkpoint that you kept."
            * (found.ok and not expect)
        ),
    ]
    emit({"ok": found.ok, "complete": found.complete, **structs.asdict(found)}, page)
    if not found.ok:
        click.get_current_context().exit(REFUSED)


@click.command()
@click.argument("file")
@standard
def export(file: str) -> None:
    """Write an audience's record as JSON Lines.

    It is the public's unless you ask otherwise. With - for FILE, it goes to standard output.
    """
    from ledger.export import export, lines

    with open_view(PUBLIC) as view:
        if file == "-":
            for line in lines(view):
                click.echo(line, nl=False)
            return
        export(view, Path(file))
    emit({"file": file, "audience": view.viewer}, f"Wrote {file}: all that {view.viewer} may see.")


@click.command()
@standard
def rebuild() -> None:
    """Throw the ledger's snapshots away, and take them again."""
    from ledger.draft import rebuild_snapshots

    steps = rebuild_snapshots(ledger_path())
    emit({"steps": steps}, f"Took snapshots at {counted(steps, 'step')}, from the events alone.")
