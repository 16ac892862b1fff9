"""What a kingdom sees, and what its people find."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import structs

from ledger.core.clerk import Clerk
from ledger.core.game import Kingdom
from ledger.core.rules import Rule
from ledger.core.scope import Scope
from ledger.rulesets.fko import forces
from ledger.rulesets.fko.realm import rules
from ledger.rulesets.fko.realm.atlas import Atlas, in_order, map_of, place
from ledger.rulesets.fko.realm.holdings import (
    Explored,
    Settler,
    Square,
    domain_of,
    study_of,
)
from ledger.rulesets.fko.tables import Tables


def with_neighbours(scope: Scope, squares: Iterable[str]) -> set[str]:
    blank = Atlas(map_of(scope).grid, lambda _: None)
    return {near for at in squares for near in (at, *blank.around(at))}


def presence(kingdom: Kingdom) -> list[str]:
    settlers = (settler.at for settler in kingdom.all(Settler))
    return [*domain_of(kingdom).squares, *settlers, *forces.positions(kingdom)]


def in_sight(scope: Scope, kingdom: Kingdom) -> set[str]:
    return with_neighbours(scope, presence(kingdom))


def unfound_goods(scope: Scope, kingdom: Kingdom) -> list[str]:
    """Those that it lacks the research to find."""
    tables = scope.tables(Tables)
    hidden = scope.derived(unfound_goods, lambda: [g for g in tables.goods.items() if g[1].needs])
    return [
        id_
        for id_, good in hidden
        if any(study_of(kingdom, key).level < level for key, level in good.needs.items())
    ]


def without(square: Square, goods: list[str]) -> Square:
    if not goods:
        return square
    found = tuple(good for good in square.goods if good not in goods)
    outputs = {good: output for good, output in square.outputs.items() if good in found}
    return structs.replace(square, goods=found, outputs=outputs)


def reveal(
    clerk: Clerk,
    atlas: Atlas,
    kingdom: Kingdom,
    squares: Iterable[str],
    rule: Rule = rules.EXPLORING,
) -> None:
    """Bring a kingdom's map up to date at some squares. Without fog it needs none."""
    if not clerk.game.world.fog or kingdom.npc:
        return
    unfound = unfound_goods(clerk, kingdom)
    by_row = sorted(squares, key=lambda at: place(at)[::-1])
    for row, names in groupby(by_row, key=lambda at: place(at).row):
        old = kingdom.get(Explored, f"explored-{row}") or Explored(row, {})
        seen = {at: without(square, unfound) for at in names if (square := atlas.get(at))}
        if any(old.squares.get(at) != square for at, square in seen.items()):
            now = old.squares | seen
            clerk.put(kingdom, Explored(row, {at: now[at] for at in in_order(now)}), rule)


def look_around(clerk: Clerk) -> None:
    atlas = Atlas.of(clerk)
    for kingdom in clerk.realms:
        reveal(clerk, atlas, kingdom, in_sight(clerk, kingdom))
