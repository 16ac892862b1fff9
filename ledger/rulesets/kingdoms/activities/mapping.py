"""The Mapping activity, and its eight results."""

from itertools import count

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Bug
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.activities.downtime import Downtime
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character, Location, Region
from ledger.rulesets.kingdoms.omens import bearing, reminders
from ledger.rulesets.kingdoms.order_kinds import TimedOrder
from ledger.rulesets.kingdoms.world import atlas, discovery

_FINDS = {
    "omen": ", but the strange country follows them home",
    "disease": ", but sickens on the way",
    "other-biome": ", which is unlike the land around it",
    "hard-to-reach": ", which can be entered only from within the region",
    "passage": ", and a hidden passage there",
    "ruins": ", where ancient ruins make a settlement cheap",
    "more": ", and sees further still",
    "lair": ", where a beast has its lair",
}


class Map(Downtime, frozen=True):
    """Downtime: add a location to a region, and roll on the Mapping table."""

    verb = "kingdoms.map"
    patterns = ("map <region> with <character>",)
    example = "map Greyvale with Ada"

    region: str

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        clerk, who = scene.clerk, scene.character(self.character)
        region = atlas.region(clerk, self.region)
        if region.continent != atlas.region_of(clerk, who.at).continent:
            abroad = f"{who.name} is not on the continent of {region.name}."
            raise Impossible(rules.FOOTHOLD, abroad)
        place, most = _next_location(scene, region), scene.tables.world.most_locations
        if place is None:
            raise Impossible(rules.REGION, f"{region.name} has its {most} locations already.")
        address, text = f"{slug(who.name)}/mapping", f"{who.name} maps {region.name}"
        result = scene.roll_on(scene.tables.rolls.mapping, address, rules.MAPPING, text)
        scene.tell(rules.MAPPING, f"{who.name} finds {place.name}{_FINDS[result]}.")
        _discover(scene, who, place, result)


class Passage(TimedOrder, frozen=True):
    """Say where a hidden passage that you mapped leads."""

    verb = "kingdoms.passage"
    patterns = ("passage from <location> to <goal>",)
    example = "passage from Greyvale 3 to Saltmere 2"

    location: str
    goal: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        clerk = scene.clerk
        start, end = atlas.location(clerk, self.location), atlas.location(clerk, self.goal)
        if start.passage_finder != kingdom.id:
            raise Impossible(rules.PASSAGE, f"{kingdom.name} found no passage at {start.name}.")
        if start.passage_to:
            leads = atlas.name(clerk, start.passage_to)
            raise Impossible(rules.PASSAGE, f"That passage leads to {leads}, and always will.")
        if start.region == end.region:
            raise Impossible(rules.PASSAGE, "A hidden passage leads to another region.")
        text = f"The hidden passage at {start.name} leads to {atlas.name(clerk, self.goal)}."
        clerk.change(clerk.game.world, replace(start, passage_to=self.goal), rules.PASSAGE, text)


def _next_location(scene: Scene, region: Region) -> Location | None:
    """The region's next location, if it has room for one."""
    known = atlas.locations_in(scene.clerk, region)
    if len(known) >= scene.tables.world.most_locations:
        return None
    stem = f"at-{slug(region.name)}--{scene.kingdom.id}-t{scene.clerk.turn}"
    keys, taken = (f"{stem}-{number}" for number in count(1)), {each.id for each in known}
    free = next(key for key in keys if key not in taken)
    return Location(free, f"{region.name} {len(known) + 1}", region.id, region.biome)


def _discover(scene: Scene, who: Character, place: Location, result: str) -> None:
    """Put the place on the map, with what this row of the Mapping table brings."""
    match result:
        case "omen":
            _chart(scene, place, rules.MAPPING)
            bearing.gain_random(scene, who)
        case "disease":
            _chart(scene, place, rules.MAPPING)
            _fall_ill(scene, who)
        case "other-biome":
            _chart(scene, replace(place, biome=_other_biome(scene, place)), rules.OTHER_BIOME)
        case "hard-to-reach":
            _chart(scene, replace(place, hard_to_reach=True), rules.HARD_TO_REACH)
        case "passage":
            _chart(scene, replace(place, passage_finder=scene.kingdom.id), rules.PASSAGE)
            order = f"passage from {place.name} to <location>"
            scene.tell(rules.PASSAGE, f"Say where it leads, with `{order}`.")
        case "ruins":
            _chart(scene, replace(place, ruins=True), rules.RUINS)
        case "more":
            _chart(scene, place, rules.MAPPING)
            _see_further(scene, atlas.region(scene.clerk, place.region))
        case "lair":
            _chart(scene, replace(place, lair=True), rules.LAIR)
            _meet_the_beast(scene, who, place)
        case _:
            raise Bug(f"the tables let in the Mapping result {result}")


def _chart(scene: Scene, place: Location, rule: Rule) -> None:
    text = f"{scene.kingdom.name} adds to the map {place}."
    scene.clerk.add(scene.clerk.game.world, place, rule, text, to=EVERYONE)


def _fall_ill(scene: Scene, who: Character) -> None:
    question, default = f"Which disease has {who.name} caught?", "an unnamed sickness"
    disease = scene.draw("diseases", f"disease {who.name}", rules.DISEASE, question, default)
    who, disease = scene.character(who.id), disease.rstrip(".")
    ill = replace(who, diseases=tuple(dict.fromkeys((*who.diseases, disease))))
    scene.change(ill, rules.DISEASE, f"{who.name} comes home with {disease}.")


def _other_biome(scene: Scene, place: Location) -> str:
    clerk, continent = scene.clerk, atlas.region(scene.clerk, place.region).continent
    rows = scene.tables.biome_rows(len(atlas.regions_on(clerk, continent)))
    text = f"Biome of {place.name}"
    addresses = (f"location/{place.id}/biome/{attempt}" for attempt in count(1))
    with clerk.because(openly=True):
        rolled = (discovery.roll_on(clerk, rows, at, rules.OTHER_BIOME, text) for at in addresses)
        return next(biome for biome in rolled if biome != place.biome)


def _see_further(scene: Scene, region: Region) -> None:
    if further := _next_location(scene, region):
        _chart(scene, further, rules.MAPPING)
    else:
        most = scene.tables.world.most_locations
        scene.tell(rules.REGION, f"There would be one more, but {most} is a region's limit.")


def _meet_the_beast(scene: Scene, who: Character, place: Location) -> None:
    text = f"The cleverest beast of the region lairs at {place.name}, and would talk to {who.name}."
    text += " What is it, and what does it want?" + reminders.of_omens(scene, who, "meeting")
    scene.ask(f"lair {who.name}", rules.LAIR, text, on=place.id)
