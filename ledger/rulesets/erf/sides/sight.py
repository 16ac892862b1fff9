"""What each side sees of the others. It can aim only at what is among its sightings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import structs

from ledger.core.base.audience import GM, GM_ONLY
from ledger.core.base.names import counted, listed
from ledger.core.base.rules import Rule
from ledger.core.kit.sightings import sight, sightings, survey
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import Atlas, others, sides, site_at
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.spells import Ward
from ledger.rulesets.erf.holdings.units import Charm, Glimpse, Unit
from ledger.rulesets.erf.juice.rigging import Throw, outdoes
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import abilities, appearance


class Foe(NamedTuple):
    """A unit of another side."""

    side: Kingdom
    unit: Unit

    @property
    def seems(self) -> Unit:
        return appearance.seeming(self.unit)


def foolamancy(unit: Unit) -> Charm | None:
    return unit.charm("veiled") or unit.charm("illusion")


def _pierced(unit: Unit) -> Literal["veiled", "illusion"] | None:
    if not unit.real:
        return "illusion"
    return "veiled" if unit.charm("veiled") else None


Watchers = dict[str, list[Unit]]  # the hexes in sight, each with the units that watch it
Known = dict[tuple[str, int], Glimpse]  # by owner and number


def _seen_from(atlas: Atlas, tables: Tables, party: Iterable[Unit]) -> Watchers:
    found: Watchers = defaultdict(list)
    for unit in (unit for unit in party if unit.real):
        for at in atlas.within(unit.at, abilities.sight(tables, unit)):
            found[at].append(unit)
    return found


def _watched(atlas: Atlas, tables: Tables, side: Kingdom) -> Watchers:
    found = _seen_from(atlas, tables, side.all(Unit))
    around = (at for city in side.all(City) for at in atlas.within(city.at, tables.war.sight))
    return {at: found[at] for at in (*found, *around, *_scried(side))}


def _scried(side: Kingdom) -> list[str]:
    return [ward.at for ward in side.all(Ward) if ward.spell == "look"]


def _known(observer: Kingdom) -> Known:
    return {(owner, seen.number): seen for owner, seen, _ in sightings(observer, Glimpse)}


class Lookout:
    """The keeper of sightings. If `rolling`, a spotter tries each hidden unit once a turn."""

    def __init__(self, clerk: Clerk, rolling: bool = False) -> None:
        self.clerk = clerk
        self.tables = clerk.tables(Tables)
        self.rolling = rolling
        self._atlas = Atlas(clerk)
        self._searches: dict[str, bool] = {}  # by the address of their dice
        self._passed: dict[str, Known] = defaultdict(dict)  # seen since each side last looked
        self._looks: dict[int, tuple[Unit, Glimpse]] = {}  # kept until the unit changes

    def in_sight(self, observer: Kingdom) -> list[Foe]:
        """The foes that a side sees and takes for real, in the order that blows fall on them."""
        known = _known(observer)
        found = [
            Foe(side, unit)
            for side in others(self.clerk.game, observer)
            for unit in side.all(Unit)
            if (seen := known.get((side.id, unit.shown))) and seen.pierced != "illusion"
        ]
        return sorted(found, key=lambda foe: appearance.place_in_line(self.tables, foe.unit))

    def all_look(self) -> None:
        for side in sides(self.clerk):
            self.look(side)

    def look(self, observer: Kingdom) -> None:
        clerk = self.clerk
        if clerk.viewer != GM:  # a trial turn lacks what there is to see
            return
        self._atlas = Atlas(clerk)  # a ruling may have reshaped it
        watchers, known = _watched(self._atlas, self.tables, observer), _known(observer)
        now = self._glimpses(observer, self._foreigners(observer), watchers, known)
        if now != known:
            pairs = [(owner, seen) for (owner, _), seen in now.items()]
            survey(clerk, observer, Glimpse, pairs, rules.SIGHT)
        survey(clerk, observer, City, self._cities(observer, watchers), rules.SIGHT, remember=True)
        passed = self._passed.pop(observer.id, {})
        gone = {key: s for key, s in passed.items() if key not in now and s != known.get(key)}
        self._tell(observer, "Seen in passing", gone)
        self._tell(observer, "Sighted", {key: s for key, s in now.items() if key not in known})

    def cross(self, side: Kingdom, party: Sequence[Unit], way: Sequence[str]) -> None:
        """Let a march see and be seen in each hex on its way. The next `look` reports it."""
        if self.clerk.viewer != GM or not way:
            return
        marching = [structs.replace(unit, at=at) for at in way for unit in party]
        for observer in sides(self.clerk):
            if observer is side:
                foes = self._foreigners(side)
                watchers = _seen_from(self._atlas, self.tables, marching)
                for owner, city in self._cities(side, watchers):
                    text = f"Sighted: {self._held_by(owner, city)}."
                    sight(self.clerk, side, owner, city, rules.SIGHT, text)
            else:
                foes = [Foe(side, unit) for unit in marching]
                watchers = _watched(self._atlas, self.tables, observer)
            self._passed[observer.id] |= self._glimpses(observer, foes, watchers, _known(observer))

    def _foreigners(self, observer: Kingdom) -> list[Foe]:
        foreign = others(self.clerk.game, observer)
        return [Foe(side, unit) for side in foreign for unit in side.all(Unit)]

    def _cities(self, observer: Kingdom, watchers: Watchers) -> list[tuple[str, City]]:
        held = ((s.id, city) for s in others(self.clerk.game, observer) for city in s.all(City))
        return [(owner, city.outside) for owner, city in held if city.at in watchers]

    def _held_by(self, owner: str, city: City) -> str:
        return f"{city}; held by {self.clerk.game.kingdom(owner).name}"

    def _glimpses(
        self, observer: Kingdom, foes: Iterable[Foe], watchers: Watchers, known: Known
    ) -> Known:
        found = {}
        for foe in (foe for foe in foes if foe.unit.at in watchers):
            key = foe.side.id, foe.unit.shown
            if seen := self._glimpse(observer, foe, known.get(key), watchers[foe.unit.at]):
                found[key] = seen
        return found

    def _glimpse(
        self, observer: Kingdom, foe: Foe, before: Glimpse | None, watchers: Sequence[Unit]
    ) -> Glimpse | None:
        """What a side sees of a foe. One that is seen, or seen through, stays so in sight."""
        unit = foe.unit
        if self._looks.get(unit.number, (None,))[0] is not unit:
            self._looks[unit.number] = unit, appearance.glimpse(self.tables, unit)
        seen = self._looks[unit.number][1]
        if foolamancy(unit):
            if (before and before.pierced) or self._spots(observer, foe, watchers):
                return structs.replace(seen, pierced=_pierced(unit))
            if unit.charm("veiled"):
                return None
        if before or not ("stealth" in unit.traits or self._cover(unit)):
            return seen
        found = unit.at in _scried(observer) or self._spots(observer, foe, watchers)
        return seen if found else None

    def _cover(self, unit: Unit) -> int:
        if abilities.gait(unit) == "flyer" or site_at(self.clerk.game, unit.at):
            return 0
        return self._atlas.ground(unit.at).cover

    def _spots(self, observer: Kingdom, foe: Foe, watchers: Sequence[Unit]) -> bool:
        """Whether a character finds a foe or, unless magic hides it, the best scout does."""
        if not self.rolling:
            return False
        tables, magic = self.tables, foolamancy(foe.unit)
        stealth = tables.trait(foe.unit.traits, "stealth")
        able = [each for each in watchers if tables.trait(each.traits, "scouting") >= stealth]
        able.sort(key=self._keenness, reverse=True)
        characters = [each for each in able if each.design.role]
        scouts = [each for each in able if "scouting" in each.traits and not each.design.role]
        for spotter in characters if magic else characters + scouts[:1]:
            what = magic.name if magic else "hidden"
            address = f"spot/{observer.id}/{spotter.number}/{what}/{foe.unit.number}"
            if address not in self._searches:
                self._searches[address] = self.contest(observer, spotter, foe, address)
            if self._searches[address]:
                return True
        return False

    def _keenness(self, unit: Unit) -> int:
        return unit.level + int(self.tables.trait(unit.traits, "scouting"))

    def contest(
        self, observer: Kingdom, spotter: Unit, foe: Foe, address: str, bonus: int = 0
    ) -> bool:
        """Roll a search, for the GM alone: that it was rolled at all would give the unit away."""
        clerk, die, unit = self.clerk, self.tables.war.contest_die, foe.unit
        stealth = abilities.size(self.tables, unit).stealth + self._cover(unit)
        if spell := foolamancy(unit):
            stealth += int(self.tables.magic.veil_strength[spell.rank - 1])
        keenness = self._keenness(spotter) + bonus
        with clerk.because(within=GM_ONLY):
            text = f"{spotter.label} searches {unit.at}, at {keenness:+}"
            face = clerk.roll(f"d{die}", f"{address}/seek", rules.SPOT, text, observer).total
            text = f"{unit.label} hides, at {stealth:+}"
            against = clerk.roll(f"d{die}", f"{address}/hide", rules.SPOT, text, observer).total
            seek, hide = Throw(observer, spotter, face, keenness), Throw(*foe, against, stealth)
            return outdoes(clerk, "spot", seek, hide)

    def expose(self, observer: Kingdom, foes: Iterable[Foe], rule: Rule) -> None:
        """Show units to a side, whatever hides them."""
        for side, unit in sorted(foes, key=lambda foe: foe.unit.shown):
            seen = structs.replace(appearance.glimpse(self.tables, unit), pierced=_pierced(unit))
            if _known(observer).get((side.id, seen.number)) != seen:
                sight(self.clerk, observer, side.id, seen, rule, f"Revealed: {side.name}'s {seen}.")

    def report(self) -> None:
        """Tell each side what it sees as the turn ends, for it to write its next orders by."""
        if not self.clerk.game.world.fog:
            return
        for observer in sides(self.clerk):
            self._tell(observer, "In sight as the turn ends", _known(observer))
            for owner, city, lost in sightings(observer, City):
                if lost is None:
                    text = f"In sight: {self._held_by(owner, city)}."
                    self.clerk.inform(observer, observer.keepers, rules.SIGHT, text)

    def _tell(self, observer: Kingdom, heading: str, known: Known) -> None:
        seen = [(owner, glimpse) for (owner, _), glimpse in known.items()]
        seen.sort(key=lambda pair: (pair[0], pair[1].at, pair[1].title, pair[1].number))
        for (owner, at), stack in groupby(seen, lambda pair: (pair[0], pair[1].at)):
            notes = listed(
                f"{each.label} ({counted(each.hits, 'hit')}"
                + (f", {each.pierced})" if each.pierced else ")")
                for _, each in stack
            )
            text = f"{heading}, at {at}: {self.clerk.game.kingdom(owner).name}'s {notes}."
            self.clerk.inform(observer, observer.keepers, rules.SIGHT, text)


def report_sightings(clerk: Clerk) -> None:
    Lookout(clerk).report()
