"""What each side sees of the others. It can aim only at what is among its sightings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import structs

from ledger.core.audience import GM, GM_ONLY
from ledger.core.clerk import Clerk
from ledger.core.game import Kingdom
from ledger.core.names import counted, listed
from ledger.core.rules import Rule
from ledger.core.sightings import sight, sightings, survey
from ledger.rulesets.erf import rules, units
from ledger.rulesets.erf.atlas import Atlas, others, sides, site_at
from ledger.rulesets.erf.holdings import City, Ward
from ledger.rulesets.erf.magic import fate
from ledger.rulesets.erf.pieces import Charm, Glimpse, Unit
from ledger.rulesets.erf.tables import Tables


class Foe(NamedTuple):
    side: Kingdom
    unit: Unit

    @property
    def seems(self) -> Unit:
        return units.seeming(self.unit)


def foolamancy(unit: Unit) -> Charm | None:
    return unit.charm("veiled") or unit.charm("illusion")


def _pierced(unit: Unit) -> Literal["veiled", "illusion"] | None:
    return "illusion" if not unit.real else "veiled" if unit.charm("veiled") else None


def watched(atlas: Atlas, tables: Tables, side: Kingdom) -> dict[str, list[Unit]]:
    """The hexes in a side's sight, each with the units that watch it."""
    found: dict[str, list[Unit]] = defaultdict(list)
    for unit in (unit for unit in side.all(Unit) if unit.real):
        for at in atlas.within(unit.at, units.sight(tables, unit)):
            found[at].append(unit)
    around = (at for city in side.all(City) for at in atlas.within(city.at, tables.war.sight))
    return {at: found[at] for at in (*found, *around, *_scried(side))}


def _scried(side: Kingdom) -> list[str]:
    return [ward.at for ward in side.all(Ward) if ward.spell == "look"]


def _known(observer: Kingdom) -> dict[tuple[str, int], Glimpse]:
    return {(owner, seen.number): seen for owner, seen, _ in sightings(observer, Glimpse)}


class Lookout:
    """Keeps sightings up to date. A side rolls for each hidden unit once a turn, if `rolling`."""

    def __init__(self, clerk: Clerk, rolling: bool = False) -> None:
        self.clerk = clerk
        self.tables = clerk.tables(Tables)
        self.rolling = rolling
        self._searched: set[tuple[str, int]] = set()

    def in_sight(self, observer: Kingdom) -> list[Foe]:
        """In the order that blows fall on them, and less the illusions that it has seen through."""
        known = _known(observer)
        found = [
            Foe(side, unit)
            for side in others(self.clerk.game, observer)
            for unit in side.all(Unit)
            if (seen := known.get((side.id, unit.shown))) and seen.pierced != "illusion"
        ]
        return sorted(found, key=lambda foe: units.place_in_line(self.tables, foe.unit))

    def all_look(self) -> None:
        for side in sides(self.clerk):
            self.look(side)

    def look(self, observer: Kingdom) -> None:
        clerk = self.clerk
        if clerk.viewer != GM:  # a trial turn lacks what there is to see
            return
        watchers, known = watched(Atlas(clerk), self.tables, observer), _known(observer)
        now, cities = [], []
        for side in others(clerk.game, observer):
            cities += [(side.id, city.outside) for city in side.all(City) if city.at in watchers]
            for unit in (unit for unit in side.all(Unit) if unit.at in watchers):
                before = known.get((side.id, unit.shown))
                if seen := self._glimpse(observer, unit, before, watchers[unit.at]):
                    now.append((side.id, seen))
        survey(clerk, observer, Glimpse, now, rules.SIGHT)
        survey(clerk, observer, City, cities, rules.SIGHT, remember=True)
        self._tell(observer, "Sighted", [(o, g) for o, g in now if (o, g.number) not in known])

    def _glimpse(
        self, observer: Kingdom, unit: Unit, before: Glimpse | None, watchers: Sequence[Unit]
    ) -> Glimpse | None:
        """What has been seen, or seen through, stays so while it is in sight."""
        seen = units.glimpse(self.tables, unit)
        if foolamancy(unit):
            if (before and before.pierced) or self._spots(observer, unit, watchers):
                return structs.replace(seen, pierced=_pierced(unit))
            if unit.charm("veiled"):
                return None
        hiding = "stealth" in unit.traits or self._cover(unit)
        if before or not hiding or unit.at in _scried(observer):
            return seen
        return seen if self._spots(observer, unit, watchers) else None

    def _cover(self, unit: Unit) -> int:
        if units.gait(unit) == "flyer" or site_at(self.clerk.game, unit.at):
            return 0
        return Atlas(self.clerk).ground(unit.at).cover

    def _spots(self, observer: Kingdom, unit: Unit, watchers: Sequence[Unit]) -> bool:
        """Characters roll, and so do scouts unless there is magic to see through."""
        stealth = self.tables.trait(unit.traits, "stealth")
        able = [
            each
            for each in watchers
            if self.tables.trait(each.traits, "scouting") >= stealth
            and (each.design.role or ("scouting" in each.traits and not foolamancy(unit)))
        ]
        if not (able and self.rolling) or (observer.id, unit.number) in self._searched:
            return False
        self._searched.add((observer.id, unit.number))
        spotter = max(able, key=self._keenness)
        return self.contest(observer, spotter, unit, f"spot/{observer.id}/{unit.number}")

    def _keenness(self, unit: Unit) -> int:
        return unit.level + int(self.tables.trait(unit.traits, "scouting"))

    def contest(
        self, observer: Kingdom, spotter: Unit, unit: Unit, address: str, bonus: int = 0
    ) -> bool:
        """Only the GM sees these dice: that they were rolled at all would give the unit away."""
        clerk, die = self.clerk, self.tables.war.contest_die
        stealth = units.size(self.tables, unit).stealth + self._cover(unit)
        if spell := foolamancy(unit):
            stealth += int(self.tables.magic.veil_strength[spell.rank - 1])
        keenness = self._keenness(spotter) + bonus
        with clerk.because(within=GM_ONLY):
            text = f"{spotter.label} searches {unit.at}, at {keenness:+}"
            face = clerk.roll(f"d{die}", f"{address}/seek", rules.SPOT, text, observer).total
            text = f"{unit.label} hides, at {stealth:+}"
            against = clerk.roll(f"d{die}", f"{address}/hide", rules.SPOT, text, observer).total
            # Juice spent on a search that still failed would show that there was something to find.
            if face + keenness == against + stealth:
                face = fate.rigged(clerk, observer, spotter, "spot", face)
        return face + keenness > against + stealth

    def expose(self, observer: Kingdom, foes: Iterable[Foe], rule: Rule) -> None:
        """Show units to a side, whatever hides them."""
        for side, unit in sorted(foes, key=lambda foe: foe.unit.shown):
            seen = structs.replace(units.glimpse(self.tables, unit), pierced=_pierced(unit))
            if _known(observer).get((side.id, seen.number)) != seen:
                sight(self.clerk, observer, side.id, seen, rule, f"Revealed: {side.name}'s {seen}.")

    def report(self) -> None:
        """Tell each side what it sees as the turn ends, for it to write its next orders by."""
        for observer in sides(self.clerk) if self.clerk.game.world.fog else ():
            seen = [(owner, glimpse) for (owner, _), glimpse in _known(observer).items()]
            self._tell(observer, "In sight as the turn ends", seen)
            for owner, city, lost in sightings(observer, City):
                if lost is None:
                    text = f"In sight: {self.clerk.game.kingdom(owner).name}'s {city}."
                    self.clerk.inform(observer, observer.keepers, rules.SIGHT, text)

    def _tell(self, observer: Kingdom, heading: str, seen: list[tuple[str, Glimpse]]) -> None:
        seen.sort(key=lambda pair: (pair[0], pair[1].at, pair[1].title, pair[1].number))
        for (owner, at), stack in groupby(seen, lambda pair: (pair[0], pair[1].at)):
            notes = listed(
                f"{each.label} ({counted(each.hits, 'hit')}"
                + (f", {each.pierced})" if each.pierced else ")")
                for _, each in stack
            )
            text = f"{heading}, at {at}: {self.clerk.game.kingdom(owner).name}'s {notes}."
            self.clerk.inform(observer, observer.keepers, rules.SIGHT, text)
