"""Sneaking, and being found."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle.blows import in_the_dark
from ledger.rulesets.fko.battle.field import Field, Fight
from ledger.rulesets.fko.holdings.battle import Troop
from ledger.rulesets.fko.holdings.boxes import Box


def exposed(field: Field, troop: Troop) -> bool:
    return _seen_by(field, troop, field.foes(troop))


def _seen_by(field: Field, troop: Troop, watchers: Iterable[Troop]) -> bool:
    cover, close = field.land.cover(troop), field.squares(field.combat.noticed_within)

    def notices(watcher: Troop) -> bool:
        gap = troop.box.gap(watcher.box)
        if cover and cover[1].solid:
            return gap <= 1 or (gap <= close and not watcher.box.gap(cover[0].box))
        return gap <= close or not (cover or in_the_dark(field, watcher))

    return any(notices(each) and not field.land.screened(troop.box, each.box) for each in watchers)


def sneak(fight: Fight, troop: Troop) -> Troop:
    if exposed(fight, troop):
        raise Impossible(rules.SNEAK, "it is in the enemy's sight")
    if troop.hidden:
        return troop
    fight.update(replace(troop, hidden=True), rules.SNEAK, f"{fight.name(troop)} slips from sight.")
    return fight.troops[troop.id]


def uncover(fight: Fight, mover: Troop | None = None, way: Sequence[Box] = ()) -> None:
    """Reveal the hidden units that a move has exposed. Each keeps its edge for one more round."""
    for troop in [troop for troop in fight.troops.values() if troop.hidden and troop.hp]:
        if exposed(fight, troop) or (mover and _glimpsed(fight, troop, mover, way)):
            found = replace(troop, hidden=False, ambush_until=fight.battle.round + 1)
            fight.update(found, rules.SNEAK, f"{fight.name(troop)} is seen at {troop.box}.")


def _glimpsed(field: Field, troop: Troop, mover: Troop, way: Sequence[Box]) -> bool:
    """Whether a unit was in sight at any step of a move, its own or an enemy's."""
    steps = (replace(mover, box=box) for box in way)
    if troop.id == mover.id:
        return any(exposed(field, step) for step in steps)
    return troop.side != mover.side and _seen_by(field, troop, steps)
