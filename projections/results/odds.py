"""A battle's odds, as a page and as data."""

from decimal import Decimal
from fractions import Fraction

from ledger.core.base.amounts import exact
from ledger.core.kit.odds import CONFIDENCE
from ledger.turns.odds import Weighed
from projections.markup.prose import Heading, Page, Paragraph, Table

_LONGEST_SHOWN = 40


def odds(weighed: Weighed) -> tuple[dict[str, object], Page]:
    found, nobody = weighed.odds, weighed.odds.chances[None]
    chances = {side: found.chances[side] for side in weighed.sides}
    data: dict[str, object] = {
        "name": weighed.name,
        "exact": found.exact,
        "wins": {side: _ratio(chance.value) for side, chance in chances.items()},
        "nobody": _ratio(nobody.value),
        "losses": {side: _amount(lost) for side, lost in found.losses.items()},
    }
    if not found.exact:
        intervals = {side: [_ratio(each.low), _ratio(each.high)] for side, each in chances.items()}
        data |= {"trials": found.trials, "confidence": CONFIDENCE, "intervals": intervals}
    if weighed.result:
        data["winner"] = weighed.result.winner
    rows: list[list[object]] = [
        [name, str(chances[side]), exact(round(found.losses[side], 2))]
        for side, name in weighed.sides.items()
    ]
    rows += [["Nobody", str(nobody), ""]] * bool(nobody.value)
    fractions = [f"{name}: {_ratio(chances[side].value)}" for side, name in weighed.sides.items()]
    short = found.exact and max(map(len, fractions)) <= 2 * _LONGEST_SHOWN
    return data, [
        Heading(f"The odds at {weighed.name}", 1),
        Paragraph(f"{weighed.basis} These odds are {found.method}."),
        Table(["Side", "Wins", "Expected losses"], rows),
        Paragraph("\n".join(fractions) * short),
        Paragraph(str(weighed.result or "")),
    ]


def _ratio(value: Fraction) -> int | str:
    """In lowest terms. `str` refuses an integer of over 4,300 digits, and a Decimal does not."""
    if value.denominator == 1:
        return value.numerator
    return f"{Decimal(value.numerator):f}/{Decimal(value.denominator):f}"


def _amount(value: Fraction) -> int | str:
    return exact(value) if value.denominator < 10**_LONGEST_SHOWN else _ratio(value)
