"""A map drawn in a spreadsheet, as the keys of a set-up."""

from typing import Any

from ledger.core.base.names import slug
from ledger.core.maps.drawings import Drawing


def survey(drawing: Drawing) -> dict[str, Any]:
    """Read cells that give a holder, a terrain, `contested` or `natives: NAME`."""
    drawn: dict[str, Any] = {"size": drawing.size}
    for square, words in drawing.words.items():
        for word in words:
            kind, _, people = word.partition(":")
            if slug(word) == "contested":
                drawn.setdefault("contested", []).append(square)
            elif slug(kind) == "natives":
                drawn.setdefault("natives", {})[square] = people.strip() or "natives"
            else:
                drawn.setdefault("terrain", {}).setdefault(slug(word), []).append(square)
    return {"map": drawn, **drawing.land("squares")}
