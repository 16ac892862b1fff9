"""The Mapping activity, and its eight results."""

from itertools import count

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible, Rule
from ledger.rulesets.kingdoms import atlas, discovery, omens, rules
from ledger.rulesets.kingdoms.holdings import Character, Location, Region
from ledger.rulesets.kingdoms.scene import Scene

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


def _blank(scene: Scene, region: Region) -> Location | None:
    """The region's next location, if it has room for one."""
    known = atlas.locations_in(scene.clerk, region)
    if len(known) >= scene.tables.world.most_locations:
        return None
    stem = f"at-{slug(region.name)}--{scene.kingdom.id}-t{scene.clerk.turn}"
    key = next(key for n in count(1) if (key := f"{stem}-{n}") not in {each.id for each in known})
    return Location(key, f"{region.name} {len(known) + 1}", region.id, region.biome)


def _chart(scene: Scene, place: Location, rule: Rule) -> None:
    text = f"{scene.kingdom.name} adds to the map {place}."
    scene.clerk.add(scene.clerk.game.world, place, rule, text, to=EVERYONE)


def map_region(scene: Scene, who: Character, region_id: str) -> None:
    clerk, region = scene.clerk, atlas.region(scene.clerk, region_id)
    if region.continent != atlas.region_of(clerk, who.at).continent:
        raise Impossible(rules.FOOTHOLD, f"{who.name} is not on the continent of {region.name}.")
    place, most = _blank(scene, region), scene.tables.world.most_locations
    if place is None:
        raise Impossible(rules.REGION, f"{region.name} has its {most} locations already.")
    address, text = f"{slug(who.name)}/mapping", f"{who.name} maps {region.name}"
    result = scene.roll_on(scene.tables.rolls.mapping, address, rules.MAPPING, text)
    scene.tell(rules.MAPPING, f"{who.name} finds {place.name}{_FINDS[result]}.")
    match result:
        case "other-biome":
            _chart(scene, replace(place, biome=_other_biome(scene, place)), rules.OTHER_BIOME)
        case "hard-to-reach":
            _chart(scene, replace(place, hard_to_reach=True), rules.HARD_TO_REACH)
        case "ruins":
            _chart(scene, replace(place, ruins=True), rules.RUINS)
        case "passage":
            _chart(scene, replace(place, passage_finder=scene.kingdom.id), rules.PASSAGE)
            order = f"passage from {place.name} to <location>"
            scene.tell(rules.PASSAGE, f"Say where it leads, with `{order}`.")
        case "lair":
            _find_lair(scene, who, place)
        case _:
            _chart(scene, place, rules.MAPPING)
    match result:
        case "omen":
            omens.gain_random(scene, who)
        case "disease":
            _fall_ill(scene, who)
        case "more" if further := _blank(scene, region):
            _chart(scene, further, rules.MAPPING)
        case "more":
            scene.tell(rules.REGION, f"There would be one more, but {most} is a region's limit.")


def _other_biome(scene: Scene, place: Location) -> str:
    clerk, continent = scene.clerk, atlas.region(scene.clerk, place.region).continent
    rows = scene.tables.biome_rows(len(atlas.regions_on(clerk, continent)))
    text = f"Biome of {place.name}"
    addresses = (f"location/{place.id}/biome/{attempt}" for attempt in count(1))
    with clerk.because(openly=True):
        rolled = (discovery.roll_on(clerk, rows, at, rules.OTHER_BIOME, text) for at in addresses)
        return next(biome for biome in rolled if biome != place.biome)


def _find_lair(scene: Scene, who: Character, place: Location) -> None:
    _chart(scene, replace(place, lair=True), rules.LAIR)
    text = f"The cleverest beast of the region lairs at {place.name}, and would talk to {who.name}."
    text += " What is it, and what does it want?" + omens.reminders(scene, who, "meeting")
    scene.ask(f"lair {who.name}", rules.LAIR, text, on=place.id)


def _fall_ill(scene: Scene, who: Character) -> None:
    question, default = f"Which disease has {who.name} caught?", "an unnamed sickness"
    disease = scene.draw("diseases", f"disease {who.name}", rules.DISEASE, question, default)
    who, disease = scene.character(who.id), disease.rstrip(".")
    ill = replace(who, diseases=tuple(dict.fromkeys((*who.diseases, disease))))
    scene.change(ill, rules.DISEASE, f"{who.name} comes home with {disease}.")


def lead_passage(scene: Scene, start_id: str, end_id: str) -> None:
    start, end = atlas.location(scene.clerk, start_id), atlas.location(scene.clerk, end_id)
    if start.passage_finder != scene.kingdom.id:
        raise Impossible(rules.PASSAGE, f"{scene.kingdom.name} found no passage at {start.name}.")
    if start.passage_to:
        leads = atlas.name(scene.clerk, start.passage_to)
        raise Impossible(rules.PASSAGE, f"That passage leads to {leads}, and always will.")
    if start.region == end.region:
        raise Impossible(rules.PASSAGE, "A hidden passage leads to another region.")
    text = f"The hidden passage at {start.name} leads to {atlas.name(scene.clerk, end_id)}."
    world = scene.clerk.game.world
    scene.clerk.change(world, replace(start, passage_to=end_id), rules.PASSAGE, text)
