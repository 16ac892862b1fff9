"""The map, to be drawn as a graph."""

from typing import get_args

from ledger.core.base.names import counted, match
from ledger.core.maps import charts
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.freeform.land.atlas import places

_TINTS: dict[str, charts.Tint] = {tint: tint for tint in get_args(charts.Tint)}


def draw(scope: Scope, _: charts.Chart | None) -> charts.Chart | None:
    drawn, links = [], []
    for each in places(scope):
        mark = charts.Mark("capital" if each.capital else "settlement", each.name, each.owner)
        tint = _TINTS[match(each.terrain, _TINTS) or "plain"]
        marks = (mark,) if each.town else ()
        drawn.append(charts.Place(each.key, each.name, each.terrain, tint, each.owner, marks))
        links += [
            charts.Link((each.key, onward), counted(days, "day"))
            for onward, days in each.ways
            if each.key < onward
        ]
    return charts.Chart("graph", tuple(drawn), links=tuple(links)) if drawn else None
