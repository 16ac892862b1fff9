"""Sneaking, and being found."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.rules import Impossible
from ledger.rulesets.fko.war import rules
from ledger.rulesets.fko.war.battle.blows import in_the_dark
from ledger.rulesets.fko.war.battle.field import Field, Fight
from ledger.rulesets.fko.war.battle.geometry import Box
from ledger.rulesets.fko.war.battle.holdings import Troop


def exposed(field: Field, troop: Troop) -> bool:
    return any(_sees(field, foe, troop) for foe in field.foes(troop))


def _sees(field: Field, watcher: Troop, troop: Troop) -> bool:
    gap, cover = troop.box.gap(watcher.box), field.land.cover(troop)
    close = gap <= field.squares(field.combat.noticed_within)
    if field.land.screened(troop.box, watcher.box):
        return False
    if cover and cover[1].solid:
        return gap <= 1 or (close and not watcher.box.gap(cover[0].box))
    return close or not (cover or in_the_dark(field, watcher))


def sneak(fight: Fight, troop: Troop) -> Troop:
    if exposed(fight, troop):
        raise Impossible(rules.SNEAK, "it is in the enemy's sight")
    if troop.hidden:
        return troop
    fight.update(replace(troop, hidden=True), rules.SNEAK, f"{fight.name(troop)} slips from sight.")
    return fight.troops[troop.id]


def uncover(fight: Fight, mover: Troop | None = None, way: Sequence[Box] = ()) -> None:
    """After anything has moved. A unit that is found keeps its edge for one more round."""
    for troop in [troop for troop in fight.troops.values() if troop.hidden and troop.hp]:
        if exposed(fight, troop) or (mover and _glimpsed(fight, troop, mover, way)):
            found = replace(troop, hidden=False, ambush_until=fight.battle.round + 1)
            fight.update(found, rules.SNEAK, f"{fight.name(troop)} is seen at {troop.box}.")


def _glimpsed(field: Field, troop: Troop, mover: Troop, way: Sequence[Box]) -> bool:
    """Whether it was in sight at any step of a move, its own or an enemy's."""
    steps = (replace(mover, box=box) for box in way)
    if troop.id == mover.id:
        return any(exposed(field, step) for step in steps)
    return troop.side != mover.side and any(_sees(field, step, troop) for step in steps)
