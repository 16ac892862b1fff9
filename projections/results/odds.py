"""A battle's odds, as a page."""

from ledger.core.base.amounts import exact
from ledger.turns.odds import Weighed, ratio
from projections.markup.prose import Heading, Page, Paragraph, Table

_LONGEST_SHOWN = 80


def odds_page(weighed: Weighed) -> Page:
    found, nobody = weighed.odds, weighed.odds.chances[None]
    rows: list[list[object]] = [
        [name, str(found.chances[side]), exact(round(found.losses[side], 2))]
        for side, name in weighed.sides.items()
    ]
    if nobody.value:
        rows.append(["Nobody", str(nobody), ""])
    fractions = [
        f"{name}: {ratio(found.chances[id_].value)}" for id_, name in weighed.sides.items()
    ]
    is_short = found.exact and max(map(len, fractions)) <= _LONGEST_SHOWN
    return [
        Heading(f"The odds at {weighed.name}", 1),
        Paragraph(f"{weighed.basis} These odds are {found.method}."),
        Table(["Side", "Wins", "Expected losses"], rows),
        Paragraph("\n".join(fractions) if is_short else ""),
        Paragraph(str(weighed.hindsight or "")),
    ]
