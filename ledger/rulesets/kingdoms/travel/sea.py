"""Voyages across the open sea. Each rolls its own seas, a location at a time."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from ledger.core.base.names import counted, slug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.almanac import A_DAY
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import COAST, Company, Continent, Member, Voyage
from ledger.rulesets.kingdoms.omens import provoked, reminders
from ledger.rulesets.kingdoms.order_kinds import TimedOrder
from ledger.rulesets.kingdoms.travel import parties
from ledger.rulesets.kingdoms.travel.parties import Outing
from ledger.rulesets.kingdoms.world import atlas, discovery

_SIGHTS = {"view": "a sight that stills the whole deck", "calm": "flat water to every horizon"}
_FINDS = {"island": ("islands", "an island"), "hazard": ("hazards", "a hazard or an encounter")}


class Sail(Outing, frozen=True):
    """Cross the open sea from a coast, to a known coast of another continent."""

    verb = "kingdoms.sail"
    patterns = ("sail <party> to <location>",)
    example = "sail Ada to Saltmere 1"

    location: str

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        clerk, party = scene.clerk, self.gather(scene)
        end, shore = atlas.location(clerk, self.location), atlas.region_of(clerk, self.location)
        if shore.continent == atlas.region_of(clerk, party[0].at).continent:
            raise Impossible(rules.SEA, f"{end.name} is on this continent: `travel` there.")
        if shore.water != COAST:
            raise Impossible(rules.COAST, f"{shore.name} has no coast to land on.")
        parties.refuse_hard_to_reach(scene, end)
        parties.check_entry(scene, party, end)
        _put_to_sea(scene, party, end.name, goal=self.location)


class Seek(Outing, frozen=True):
    """Cross the open sea from a coast to a new continent, and name it."""

    verb = "kingdoms.seek"
    patterns = ("sail <party> in search of <name>",)
    example = 'sail Ada in search of "Ysmar"'

    name: str

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        party = self.gather(scene)
        if Continent(self.name, 0).id in scene.clerk.game.world.holdings:
            known = f"{self.name} is known: `sail` to a location on its coast."
            raise Impossible(rules.LANDFALL, known)
        _put_to_sea(scene, party, self.name, goal="")


class Revisit(TimedOrder, frozen=True):
    """After the ship's next stop, go back to a location of this sea."""

    verb = "kingdoms.revisit"
    patterns = ("revisit [location] <count> with <traveller>",)
    example = "revisit 2 with Ada"

    count: int
    traveller: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        who, number = scene.member(self.traveller), self.count
        voyage = kingdom.get(Voyage, who.voyage)
        if voyage is None or not voyage.heading:
            raise Impossible(rules.SEA, f"{who.name} is not crossing a region of sea.")
        if number > voyage.visited:
            raise Impossible(rules.SEA, f"The ship has not been to location {number} of this sea.")
        text = f"After its next stop the ship will put back to location {number}."
        scene.change(replace(voyage, again=number), rules.SEA, text)


def _crew(scene: Scene, voyage: Voyage) -> list[Member]:
    return [each for each in atlas.members(scene.kingdom) if each.voyage == voyage.id]


def _put_to_sea(scene: Scene, party: Sequence[Member], seeking: str, goal: str) -> None:
    port, leader = atlas.region_of(scene.clerk, party[0].at), slug(party[0].name)
    if port.water != COAST:
        raise Impossible(rules.COAST, f"{port.name} has no coast to sail from.")
    if "boats" not in almanac.clock(scene.clerk).invented:
        raise Impossible(rules.SEA_LEG, "Boats have not been invented.")
    key = f"{leader}-{scene.day}"
    if f"voyage-{key}" in scene.kingdom.holdings:
        raise Impossible(rules.SEA_LEG, f"{party[0].name} has put to sea once today already.")
    dice, text = scene.tables.travel.continental_months, f"Months to {seeking}, at the least"
    months = max(1, scene.roll(dice, f"voyage/{leader}/months", rules.CONTINENTAL, text))
    earliest = scene.now + months * scene.almanac.month
    voyage = Voyage(key=key, port=party[0].at, goal=goal, seeking=seeking, earliest=earliest)
    text = f"A ship leaves {port.name} for {seeking} with {parties.names(party)} aboard."
    text += f" The crossing will take {counted(months, 'month')} or more."
    scene.clerk.add(scene.kingdom, voyage, rules.CONTINENTAL, text)
    for each in party:
        aboard = replace(parties.leaving(scene, each), voyage=voyage.id, where="at sea")
        scene.change(aboard, rules.CONTINENTAL)
        reminders.notice(scene, each, "journey")
    _enter_a_sea(scene, voyage)
    parties.ask_of_dangers(scene, party, seeking)


def _leader(voyage: Voyage) -> str:
    return voyage.key.rpartition("-")[0]


def _address(voyage: Voyage) -> str:
    return f"voyage/{_leader(voyage)}/sea/{voyage.sea}"


def _enter_a_sea(scene: Scene, voyage: Voyage) -> None:
    voyage, dice = replace(voyage, sea=voyage.sea + 1), scene.tables.travel.sea_locations
    size = scene.roll(dice, f"{_address(voyage)}/size", rules.SEA, f"Locations in sea {voyage.sea}")
    _steer(scene, replace(voyage, size=max(1, size), visited=0), 1)


def _steer(scene: Scene, voyage: Voyage, heading: int) -> None:
    address = f"{_address(voyage)}/{heading}/days"
    text = f"Days to sea {voyage.sea}, location {heading}"
    days = max(1, scene.roll(scene.tables.travel.sea_leg, address, rules.SEA_LEG, text))
    scene.change(replace(voyage, heading=heading, again=0, due=scene.now + days * A_DAY), rules.SEA)


def sail_on(scene: Scene) -> None:
    """Bring those of a kingdom's ships that are due to their next stop, or to land."""
    for voyage in scene.kingdom.all(Voyage):
        with scene.because_of(voyage):
            if voyage.due <= scene.now and voyage.heading and _crew(scene, voyage):
                _visit(scene, voyage)
    for voyage in scene.kingdom.all(Voyage):
        with scene.because_of(voyage, "due"):
            if voyage.due <= scene.now and _crew(scene, voyage):
                _make_landfall(scene, voyage)
    end_empty_voyages(scene)


def end_empty_voyages(scene: Scene) -> None:
    for voyage in scene.kingdom.all(Voyage):
        if not _crew(scene, voyage):
            text = f"The voyage to {voyage.seeking} ends, with nobody left aboard."
            scene.clerk.remove(scene.kingdom, voyage, rules.SEA, text)


def _visit(scene: Scene, voyage: Voyage) -> None:
    rolls, at = scene.tables.rolls, f"{_address(voyage)}/{voyage.heading}"
    where = f"sea {voyage.sea}, location {voyage.heading} of {voyage.size}"
    found = scene.roll_on(rolls.sea_visit, f"{at}/visit", rules.SEA_VISIT, f"At {where}")
    if found in _FINDS:
        list_, what = _FINDS[found]
        key = f"{found} {_leader(voyage)} {voyage.sea} {voyage.heading}"
        question = f"The ship bound for {voyage.seeking} comes on {what}. What is it?"
        sight = scene.draw(list_, key, rules.SEA_VISIT, question, what).rstrip(".")
    else:
        sight = _SIGHTS[found]
    scene.tell(rules.SEA_VISIT, f"On {scene.almanac.day(scene.now)}, at {where}: {sight}.")
    for each in _crew(scene, voyage):
        provoked.cross_water(scene, each.id, "is at sea")
    voyage = replace(voyage, visited=max(voyage.visited, voyage.heading))
    exit_ = f"{_address(voyage)}/exit"
    if voyage.again or voyage.visited < voyage.size:
        _steer(scene, voyage, voyage.again or voyage.visited + 1)
    elif scene.roll_on(rolls.sea_exit, exit_, rules.SEA_EXIT, "What lies beyond") == "sea":
        scene.tell(rules.SEA_EXIT, "Beyond this sea lies another.")
        _enter_a_sea(scene, voyage)
    else:
        due = max(scene.now, voyage.earliest)
        date = scene.almanac.date(due)
        text = f"Land lies ahead. The ship will reach it on {date}."
        scene.change(replace(voyage, heading=0, due=due, landfall=date), rules.SEA_EXIT, text)


def _make_landfall(scene: Scene, voyage: Voyage) -> None:
    clerk, aboard = scene.clerk, _crew(scene, voyage)
    at = voyage.goal or _new_shore(clerk, voyage.seeking)
    if any(isinstance(each, Company) for each in aboard):  # a border may have risen since it sailed
        gates = parties.gates_in_the_way(clerk, scene.kingdom, voyage.port, at)
        at = gates[0] if gates else at
    text = f"The ship makes land at {atlas.name(clerk, at)} on {scene.almanac.date(scene.now)}."
    clerk.remove(scene.kingdom, voyage, rules.LANDFALL, text)
    for each in aboard:
        parties.put(scene, each, at, rules.LANDFALL, f"{each.name} goes ashore.")
    port, shore = atlas.region_of(clerk, voyage.port), atlas.region_of(clerk, at)
    if port.continent != shore.continent:
        discovery.join_continents(clerk, port, shore, by_water=True)


def _new_shore(clerk: Clerk, name: str) -> str:
    """The place to land on a new continent. Ships that seek the same one find the same coast."""
    regions = atlas.regions_on(clerk, Continent(name, 0).id)
    shore = next((each for each in regions if each.water == COAST), None)
    if shore is None:
        spellings = (name if number == 1 else f"{name} {number}" for number in count(1))
        free = next(
            each
            for each in spellings
            if Continent(each, 0).id not in clerk.game.world.holdings
            and not discovery.is_region(clerk, f"{each} Landing")
        )
        continent = discovery.find_continent(clerk, free)
        shore = discovery.find_region(clerk, continent, f"{free} Landing", water=COAST)
    return atlas.locations_in(clerk, shore)[0].id
