"""A battle as it stands, and the one way to change the units on it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import Term, term, total
from ledger.core.base.errors import Bug
from ledger.core.base.rules import Rule
from ledger.core.events.codec import Damaged
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Holding
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import measures
from ledger.rulesets.fko.battle.landscape import landscape
from ledger.rulesets.fko.holdings.battle import Battlefield, Counsel, Hideout, Side, Troop
from ledger.rulesets.fko.holdings.boxes import Box, outward
from ledger.rulesets.fko.tables import Tables


class Field:
    def __init__(self, scope: Scope, battle: Battle) -> None:
        self.scope = scope
        self.battle = battle
        self.tables = scope.tables(Tables)
        self.combat = self.tables.combat
        self.ground = battle.one(Battlefield)
        footings = tuple(self.tables.grounds[patch.ground] for patch in self.ground.patches)
        self.land = landscape(self.ground, footings, self.combat.cliff)
        self._modifiers = {side.kingdom: side.modifiers for side in battle.all(Side)}
        self.troops = {troop.id: troop for troop in battle.all(Troop)}
        for hideout in battle.all(Hideout):
            seen = self.troops[hideout.troop]
            self.troops[seen.id] = replace(seen, box=hideout.box, feet=hideout.feet)
        bounds = self.ground.bounds
        if any(troop.hp and not troop.box.within(bounds) for troop in self.troops.values()):
            raise Damaged(f"a stored unit stands off the field at {battle.name}")

    def side(self, kingdom: str) -> Side:
        side = self.battle.get(Side, f"side-{kingdom}")
        if not side:
            raise Bug(f"{kingdom} has no side at {self.battle.name}")
        return side

    def counsel(self, kingdom: str) -> Counsel:
        """A side's counsel. One that the viewer may not see is taken to be the usual."""
        return self.battle.get(Counsel, Counsel(kingdom).id) or Counsel(kingdom)

    def enemy(self, kingdom: str) -> str:
        attacker, defender = self.battle.sides
        return defender if kingdom == attacker else attacker

    def fielded(self, kingdom: str) -> list[Troop]:
        """A side's units, including those that have fallen."""
        return [troop for troop in self.troops.values() if troop.side == kingdom]

    def standing(self, kingdom: str) -> list[Troop]:
        return [troop for troop in self.troops.values() if troop.side == kingdom and troop.hp]

    def foes(self, troop: Troop) -> list[Troop]:
        return self.standing(self.enemy(troop.side))

    def last_seen(self, troop: Troop) -> Troop:
        """A unit as its enemies know it."""
        return self.battle.get(Troop, troop.id) or troop

    def sighted(self, troop: Troop) -> list[Troop]:
        """A unit's foes, as it knows them."""
        return [self.last_seen(foe) if foe.hidden else foe for foe in self.foes(troop)]

    def realm(self, kingdom: str) -> str:
        return self.scope.game.kingdom(kingdom).name

    def name(self, troop: Troop) -> str:
        return f"{self.realm(troop.side)} {troop.number} ({troop.profile.name})"

    def terms(self, troop: Troop, stat: str) -> list[Term]:
        """All that a unit's kingdom, its abilities and the spells on it add to a stat."""
        found = list(self._modifiers[troop.side].get(stat, ()))
        for name in troop.profile.specials:
            if bonus := getattr(self.tables.specials.get(name), stat.replace("-", "_"), 0):
                found.append(term(name.replace("-", " "), bonus))
        for charm in troop.charms:
            if charm.does == stat.removeprefix("combat-"):
                found.append(term(charm.name, charm.amount))
        return found

    def bonus(self, troop: Troop, stat: str) -> int:
        return self._based(stat, self.terms(troop, stat))

    def army_bonus(self, kingdom: str, stat: str) -> int:
        return self._based(stat, self._modifiers[kingdom].get(stat, ()))

    def _based(self, stat: str, added: Sequence[Term]) -> int:
        return self.combat.bases.get(stat, 0) + (int(total(added)) if added else 0)

    def size(self, troop: Troop) -> str:
        """A unit's size, as spells have left it."""
        if not (troop.charms and troop.charm("size")):
            return troop.profile.size
        sizes = self.tables.sizes
        step = sizes[troop.profile.size].step + self.bonus(troop, "size")
        return min(sizes, key=lambda name: abs(sizes[name].step - step))

    def headcount(self, kingdom: str) -> Fraction:
        crowds = ((self.size(troop), troop.count) for troop in self.standing(kingdom))
        return measures.weighed(self.tables, crowds)

    def squares(self, feet: int) -> int:
        """How far something reaches. It always gets to the next square."""
        return max(feet // self.ground.scale, 1)

    def footprint(self, troop: Troop, wide: int = 0) -> Box:
        return measures.footprint(
            self.tables, self.size(troop), troop.count, troop.formation, self.ground.scale, wide
        )

    def room(self, troop: Troop, wide: int, others: Iterable[Troop]) -> Box | None:
        """A new footprint that overlaps or touches the old, on its side of any cliff's edge."""
        box, (x, y) = self.footprint(troop, wide), troop.box.centre
        taken = [*self.land.rocks, *(each.box for each in others if each.hp)]
        places = outward(box.at(x - box.wide // 2, y - box.deep // 2), self.ground.bounds)
        found = next((place for place in places if all(map(place.gap, taken))), None)
        near = found and found.gap(troop.box) <= 1
        return (
            found
            if found and near and self.land.aloft(found) == self.land.aloft(troop.box)
            else None
        )

    def refitted(self, troop: Troop) -> Box:
        """A footprint for a unit's present number and size.

        It closes up toward the enemy, or spreads if it can.
        """
        old, box = troop.box, self.footprint(troop, troop.box.wide)
        if box.deep > old.deep:
            others = (each for each in self.troops.values() if each.id != troop.id)
            return self.room(troop, max(old.wide, self.footprint(troop).wide), others) or old
        foes = (foe.box for foe in self.sighted(troop))
        box = box.drawn_toward(min(foes, key=old.gap, default=old).centre, within=old)
        return box if self.land.aloft(box) == self.land.aloft(old) else old


class Fight(Field):
    def __init__(self, clerk: Clerk, battle: Battle) -> None:
        super().__init__(clerk, battle)
        self.clerk = clerk

    def enter(self, troop: Troop, rule: Rule, text: str) -> None:
        self.troops[troop.id] = troop
        self.clerk.add(self.battle, troop, rule, text)

    def update(self, troop: Troop, rule: Rule, text: str = "") -> Troop:
        """Record a change to a unit. Only its own side learns where a hidden one has got to."""
        before = self.troops[troop.id]
        if troop.hp and (troop.count, self.size(troop)) != (before.count, self.size(before)):
            troop = replace(troop, box=self.refitted(troop))
        self.troops[troop.id] = troop
        seen, hideout = self.last_seen(troop), Hideout(troop.id, troop.box, troop.feet)
        shown = replace(troop, box=seen.box, feet=seen.feet) if troop.hidden else troop
        if shown != seen:
            self.clerk.change(self.battle, shown, rule, text)
            text = ""
        if troop.hidden:
            self.confide(troop.side, hideout, rule, text)
        elif hideout.id in self.battle.holdings:
            self.clerk.remove(self.battle, hideout, rule)
        return troop

    def confide(self, kingdom: str, holding: Holding, rule: Rule, text: str = "") -> None:
        if holding.id in self.battle.holdings:
            self.clerk.change(self.battle, holding, rule, text)
        else:
            keepers = self.clerk.game.kingdom(kingdom).keepers
            self.clerk.add(self.battle, holding, rule, text, to=keepers)

    def roll(self, dice: str, actor: Troop | Side, address: str, rule: Rule, text: str) -> int:
        who = f"{actor.side}/{actor.number}" if isinstance(actor, Troop) else actor.kingdom
        kingdom = self.clerk.game.kingdom(who.partition("/")[0])
        address = f"round/{self.battle.round}/{who}/{address}"
        return self.clerk.roll(dice, address, rule, text, kingdom, self.battle).total

    def wound(self, troop: Troop, points: int, rule: Rule, by: str) -> int:
        """Take hit points from a unit, and return how many it lost."""
        hurt = replace(troop, hp=max(troop.hp - points, 0))
        lost = troop.hp - hurt.hp
        loss = f"{lost} HP" if troop.profile.hp > 1 else lost
        self.update(
            hurt, rule, f"{self.name(troop)} loses {loss} to {by}: {hurt.hp or 'none'} left."
        )
        by_the_head = self.tables.options.morale_unit_falls == "soldier"
        if fallen := troop.count - hurt.count if by_the_head else int(not hurt.hp):
            rule, why = (
                (rules.TERROR, "Losses") if hurt.hp else (rules.LOSSES, f"{self.name(troop)} falls")
            )
            self.sway(troop.side, -fallen * self.tables.morale.unit_falls, rule, why)
        return lost

    def sway(self, kingdom: str, points: int, rule: Rule, why: str) -> None:
        side, limits = self.side(kingdom), self.tables.morale
        morale = min(max(side.morale + points, limits.least), limits.most)
        text = f"{why}: morale {points:+} for {self.realm(kingdom)}, to {morale}."
        self.clerk.change(self.battle, replace(side, morale=morale), rule, text)
