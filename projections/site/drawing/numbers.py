"""Numbers as a page prints them. The templates have these as filters."""

from projections.database.rows import Amount


def figure(amount: Amount) -> str:
    if isinstance(amount, float):
        text = f"{amount:,.3f}".rstrip("0").rstrip(".")
    else:
        text = f"{amount:,}" if isinstance(amount, int) else amount
    return text.replace("-", "\N{MINUS SIGN}")


def change(amount: Amount) -> str:
    text = figure(amount)
    return text if text.startswith("\N{MINUS SIGN}") or text == "0" else f"+{text}"


def trend(amount: Amount) -> str:
    return {"+": "up", "0": "level"}.get(change(amount)[0], "down")


def in_a_line(working: str) -> str:
    """A working on one line. A lone term is worth showing only if it is a product."""
    terms = [term.rpartition(": ") for term in working.splitlines()]
    if len(terms) == 1:
        [(label, _, _)] = terms
        return label if " x " in label else ""
    return "; ".join(f"{label}:\N{NO-BREAK SPACE}{figure(amount)}" for label, _, amount in terms)
