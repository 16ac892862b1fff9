"""Commands for a whole turn's mail: many posts in, and every report out."""

from collections import Counter
from pathlib import Path

import click
from msgspec import structs

from commands.cli.orders import by_line, refer_option, sent_at
from commands.cli.shell.options import (
    dates_option,
    for_the_gm,
    format_option,
    ledger_path,
    open_view,
    read_text,
    source_name,
    step_option,
    turn_option,
)
from commands.cli.shell.output import REFUSED, emit, progress
from ledger.access import times
from ledger.core.base.audience import GM
from ledger.core.base.errors import placed
from ledger.core.base.names import counted, listed
from ledger.orders import arrivals
from ledger.orders import intake as desk
from ledger.store.written import note_write
from projections.markup.prose import (
    Bad,
    Bullets,
    Doubtful,
    Good,
    Item,
    Page,
    Paragraph,
    Table,
    section,
)
from projections.posts.postbag import write_postbag
from projections.posts.status import status

_LARGEST_EXPORT = 200_000_000
_TONES = {"recorded": Good, "late": Doubtful, "refused": Bad, "unplaced": Bad}
_PASSED_OVER = {"chatter": "as chatter", "old": "as older than this turn"}
_SAVED_LATE = (
    "A file counts as sent when it was saved. If these were posted in time, "
    "run this again with --sent and that time."
)


@click.command()
@click.argument("path")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="NAME=KINGDOM",
    help="A name that the set-up does not know. May be repeated.",
)
@click.option("--since", metavar="TIME", help="Pass over older posts. Default: the turn's opening.")
@click.option("--sent", metavar="TIME", help="When posts with no time of their own were sent.")
@click.option("--zone", default="", metavar="ZONE", help="For times that name none.")
@dates_option
@refer_option
@for_the_gm
def intake(
    path: str,
    players: tuple[str, ...],
    since: str | None,
    sent: str | None,
    zone: str,
    dates: times.DateOrder | None,
    refer: bool,
) -> None:
    """Record many posts: a folder, a form's CSV or a Discord export.

    Each kingdom's latest post wins, and running it again changes nothing. A post that is refused
    does not hold up the others, but makes the exit status 1.
    """
    names = dict(pair.rpartition("=")[::2] for pair in players)
    if "" in names:
        raise click.UsageError("Give --player as NAME=KINGDOM.")
    with open_view() as view:
        zone = zone or view.campaign.zone
    if Path(path).is_dir():
        posts = list(arrivals.from_folder(Path(path)))
    else:
        posts = arrivals.from_file(read_text(path, _LARGEST_EXPORT), source_name(path), zone, dates)
    if when := sent_at(sent, dates, zone):
        posts = [structs.replace(p, sent=when) if p.file or not p.sent else p for p in posts]
    terms = desk.Terms(names, sent_at(since, dates, zone), refer)
    handled = desk.intake(ledger_path(), posts, terms, lambda each: progress(each, "Recording"))
    with open_view() as view:
        now, _ = status(view)
    kingdoms = {kingdom.id: kingdom.name for kingdom in now.kingdoms}
    mend = any(each.needs_the_gm for each in handled)
    missing = listed(kingdoms[id_] for id_ in now.missing)
    page: Page = [
        *_account(handled, kingdoms, zone or "UTC"),
        Paragraph(
            _SAVED_LATE * any(e.file and e.fate == "late" for e in handled if not now.closed)
        ),
        Paragraph(f"No orders yet from {missing}." * bool(missing)),
        Paragraph(f"Next: {'mend those posts, and run this again' if mend else now.next}"),
    ]
    entries = [
        structs.asdict(each)
        | {"problems": by_line(each.problems), "warnings": by_line(each.warnings)}
        for each in handled
    ]
    emit({"turn": now.turn, "step": now.step, "posts": entries, "missing": now.missing}, page)
    if mend:
        click.get_current_context().exit(REFUSED)


def _account(handled: list[desk.Handled], kingdoms: dict[str, str], zone: str) -> Page:
    """A channel's chatter and a form's old rows are only counted. A file always has its line."""
    bulk = [e for e in handled if e.fate in _PASSED_OVER and not e.file]
    rows = [
        [
            each.source,
            kingdoms.get(each.kingdom or "", each.sender),
            times.spoken(each.sent, zone)[4:20],
            _TONES.get(each.fate, str)("passed over" if each.fate in _PASSED_OVER else each.fate),
            "; ".join(
                filter(None, [counted(len(each.orders), "order") * bool(each.orders), each.note])
            ),
        ]
        for each in handled
        if each.file or each.fate not in _PASSED_OVER
    ]
    counts = [f"{n} {_PASSED_OVER[fate]}" for fate, n in Counter(e.fate for e in bulk).items()]
    problems = [Item(Bad(placed(p, each.source))) for each in handled for p in each.problems]
    warnings = [Item(Doubtful(placed(w, each.source))) for each in handled for w in each.warnings]
    return [
        Table(["Post", "From", f"Sent ({zone})", "Result", ""], rows),
        Paragraph("There are no posts in it." * (not handled)),
        Paragraph(f"Passed over: {listed(counts)}. --json lists each." * bool(counts)),
        *section("Problems", Bullets(problems)),
        *section("Warnings", Bullets(warnings)),
    ]


@click.command()
@click.argument(
    "folder", metavar="[DIR]", default="reports", type=click.Path(file_okay=False, path_type=Path)
)
@turn_option
@step_option
@format_option
@for_the_gm
def reports(folder: Path, turn: int | None, step: int | None, format_: str) -> None:
    """Write the public post, and each kingdom's report and order form.

    They go in a folder for the turn under DIR, which is reports by default.
    """
    with open_view(GM) as view:
        bag = write_postbag(view, folder, format_, turn, step, lambda k: progress(k, "Writing"))
        seats = view.campaign.seats
    note_write(bag.folder)
    rows = []
    for letter in bag.letters:
        seat, first = seats.get(letter.audience), Path(letter.files[0]).relative_to(bag.folder)
        reader = f"{seat.name}{f' ({seat.player})' * bool(seat.player)}" if seat else "everyone"
        rows.append(
            [
                reader,
                first.as_posix() + f" and {len(letter.files) - 1} more" * (len(letter.files) > 1),
            ]
        )
    emit(bag, [Paragraph(f"Wrote {Path(bag.folder).as_posix()}:"), Table(["For", "File"], rows)])
