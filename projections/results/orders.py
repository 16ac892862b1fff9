"""The pages that tell how a post, or a batch of them, was read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from ledger.access import times
from ledger.core.base.amounts import exact, signed
from ledger.core.base.names import counted, listed, title
from ledger.core.events.envelope import Moment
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

# The use cases are slow to import, and each command needs only one of them.
if TYPE_CHECKING:
    from ledger.orders.check import Checked
    from ledger.orders.intake import Handled, Intake
    from ledger.orders.remarks import Remark
    from ledger.orders.submit import Submitted

_TONES = {"recorded": Good, "late": Doubtful, "refused": Bad, "unplaced": Bad}
_PASSED_OVER = {"chatter": "as chatter", "old": "as older than this turn"}


def checked_page(checked: Checked, source: str) -> Page:
    orders = [
        [
            each.line,
            each.order,
            ", ".join(f"{title(t)} {signed(n)}" for t, n in each.changes.items()),
        ]
        for each in checked.prices
    ]
    tracks = [[title(t), exact(checked.before[t]), exact(n)] for t, n in checked.after.items()]
    return [
        *section("Problems", Bullets(_items(Bad, checked.problems, source))),
        *section(f"{checked.name}'s orders", Table(["Line", "Order", "Would change"], orders)),
        *section("Warnings", Bullets(_items(Doubtful, checked.warnings, source))),
        Table(
            ["", "Now", "After the turn, if all else is still"], [] if checked.problems else tracks
        ),
    ]


def _items(tone: Callable[[str], str], remarks: Iterable[Remark], source: str) -> list[Item]:
    return [Item(tone(remark.placed(source))) for remark in remarks]


def submitted_page(done: Submitted, verb: str, if_late: str) -> Page:
    """The orders as they were read, and the receipt. `if_late` is the way to make them count."""
    moment = Moment(done.turn, done.step)
    late = ", as late" if done.late else ""
    page: Page = [
        Paragraph(
            f"{'Already recorded' if done.repeated else verb} for {done.name} in {moment}{late}:"
        ),
        Bullets([Item(each) for each in done.orders]),
    ]
    if done.replaced:
        replaces = "If admitted, in place of" if done.late else "In place of"
        page.append(Paragraph(f"{replaces}: {'; '.join(done.replaced)}"))
    if done.late:
        cause = "The orders have closed" if done.closed else "The deadline has passed"
        page.append(Paragraph(Doubtful(f"{cause}, so these are kept as late. {if_late}")))
    return [*page, Paragraph(f"Receipt: {done.receipt}")]


def intake_page(taken: Intake, names: Mapping[str, str], to_list_all: str) -> Page:
    """A line for each post. A channel's chatter and a form's old rows are only counted."""
    posts, zone = taken.posts, taken.zone or "UTC"
    rows = [_row(each, names, zone) for each in posts if each.file or each.fate not in _PASSED_OVER]
    bulk = Counter(each.fate for each in posts if each.fate in _PASSED_OVER and not each.file)
    counts = listed(f"{count} {_PASSED_OVER[fate]}" for fate, count in bulk.items())
    problems = [item for each in posts for item in _items(Bad, each.problems, each.source)]
    warnings = [item for each in posts for item in _items(Doubtful, each.warnings, each.source)]
    return [
        Table(["Post", "From", f"Sent ({zone})", "Result", ""], rows),
        Paragraph("" if posts else "There are no posts in it."),
        Paragraph(f"Passed over: {counts}. {to_list_all}" if bulk else ""),
        *section("Problems", Bullets(problems)),
        *section("Warnings", Bullets(warnings)),
    ]


def _row(post: Handled, names: Mapping[str, str], zone: str) -> list[str]:
    orders = counted(len(post.orders), "order") if post.orders else ""
    return [
        post.source,
        names.get(post.kingdom or "", post.sender),
        times.spoken(post.sent, zone)[4:20],
        _TONES.get(post.fate, str)("passed over" if post.fate in _PASSED_OVER else post.fate),
        "; ".join(filter(None, [orders, post.note])),
    ]
