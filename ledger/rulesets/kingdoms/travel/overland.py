"""Journeys over land: setting out, arriving, and what is met there."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.names import counted, slug, title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.almanac import A_DAY
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import RIVER, Location, Member, Region
from ledger.rulesets.kingdoms.omens import provoked, reminders
from ledger.rulesets.kingdoms.order_kinds import Planned
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.travel import parties
from ledger.rulesets.kingdoms.travel.parties import Outing
from ledger.rulesets.kingdoms.travel.ways import Way, Ways
from ledger.rulesets.kingdoms.world import atlas, discovery


class Travel(Outing, frozen=True):
    """Send characters or companies to a known location. `by land` keeps them off boats."""

    verb = "kingdoms.travel"
    patterns = (
        "travel|send|move|march <party> to <location> [by <means>]",
        "travel|go to <location> with <party> [by <means>]",
    )
    example = "travel Ada to Greyvale 2"

    location: str
    means: str = ""

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        _set_out(scene, self.gather(scene), self.location, by_land=bool(self.means))


class Explore(Outing, frozen=True):
    """Name a new region of the party's continent, have it rolled, and set out for it."""

    verb = "kingdoms.explore"
    patterns = ("explore <name> with <party>",)
    example = 'explore "Owl Country" with Ada'
    coins_a_name = True

    name: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        clerk, party = scene.clerk, self.gather(scene)
        continent = atlas.continent(clerk, atlas.region_of(clerk, party[0].at).continent)
        region = discovery.find_region(clerk, continent, self.name)
        scene.tell(rules.EXPLORE, f"{kingdom.name} sends {parties.names(party)} into {self.name}.")
        _set_out(scene, party, atlas.locations_in(clerk, region)[0].id)

    def foresee(self, scope: Scope, planned: Planned) -> None:
        region, most = Region(self.name, "", ""), scope.tables(Tables).world.most_locations
        if region.id not in scope.game.world.holdings:
            planned.regions.append(region)
            planned.locations += [Location.of(region, number + 1) for number in range(most)]


class Search(Outing, frozen=True):
    """Have an encounter where the party stands."""

    verb = "kingdoms.search"
    patterns = ("search with <party>",)
    example = "search with Ada"

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        party = self.gather(scene)
        place = atlas.location(scene.clerk, party[0].at)
        if atlas.is_settled(scene.clerk, place.id):
            raise Impossible(rules.ENCOUNTER, f"{place.name} is settled, and has no encounters.")
        who, key = parties.names(party), f"encounter {party[0].name}"
        question = f"What is there for {who} to meet at {place.name}, in {title(place.biome)}?"
        met = scene.draw(place.biome, key, rules.ENCOUNTER, question, "Nothing.").rstrip(".")
        if scene.tables.lists.get(place.biome):  # the GM's own answer is in the report already
            come = "come" if len(party) > 1 else "comes"
            scene.tell(rules.ENCOUNTER, f"At {place.name}, {who} {come} on {met}.")
        for each in party:
            reminders.notice(scene, each, "meeting")


def _set_out(scene: Scene, party: Sequence[Member], to: str, by_land: bool = False) -> None:
    clerk = scene.clerk
    start, end = atlas.location(clerk, party[0].at), atlas.location(clerk, to)
    if start == end:
        raise Impossible(rules.TRAVEL, f"{party[0].name} is {party[0].where} already.")
    way = Ways(clerk).best(start, end, all(each.mounted for each in party), by_land)
    if way is None:
        parties.refuse_hard_to_reach(scene, end)
        raise Impossible(rules.CONTINENTAL, f"{end.name} is on another continent: `sail` there.")
    parties.check_entry(scene, party, end)
    goal, days = atlas.name(clerk, to), roll_days(scene, way, slug(party[0].name), to)
    due = scene.now + days * A_DAY
    where = f"on the way to {goal}, due on {scene.almanac.date(due)}"
    text = f"It will take {parties.names(party)} {counted(days, 'day')} {way.manner}."
    scene.tell(way.rule, text)
    for each in party:
        bound = replace(parties.out_of_the_fight(each), bound_for=to, due=due, where=where)
        scene.change(bound, way.rule)
        reminders.notice(scene, each, "journey")
    fords = start.region != end.region and atlas.region(clerk, end.region).water == RIVER
    if way.by_boat or (fords and way.rule is rules.REGIONAL):
        how = "goes by boat" if way.by_boat else "has a river to ford"
        for each in party:
            provoked.cross_water(scene, each.id, how)
    if way.rule is rules.CONTINENTAL:
        parties.ask_of_dangers(scene, party, goal)


def roll_days(scene: Scene, way: Way, who: str, to: str) -> int:
    text = f"{'Days' if way.unit == 1 else 'Months'} to {atlas.name(scene.clerk, to)}"
    rolled = scene.roll(way.dice, f"{who}/to/{to.removeprefix('at-')}", way.rule, text)
    return max(1, rolled - way.saving) * way.unit


def arrive(scene: Scene) -> None:
    """End those of a kingdom's journeys that are due."""
    for who in atlas.members(scene.kingdom):
        if who.bound_for and who.due <= scene.now:
            place, date = atlas.name(scene.clerk, who.bound_for), scene.almanac.date(scene.now)
            text = f"{who.name} reaches {place} on {date}."
            with scene.because_of(who, "bound_for"):
                parties.put(scene, who, who.bound_for, rules.TRAVEL, text)
