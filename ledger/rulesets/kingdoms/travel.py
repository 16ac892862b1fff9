"""Journeys over land: setting out, arriving, and what is met there."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.names import counted, listed, slug, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import almanac, atlas, discovery, omens, rules
from ledger.rulesets.kingdoms.almanac import A_DAY
from ledger.rulesets.kingdoms.atlas import Member
from ledger.rulesets.kingdoms.holdings import RIVER, Character, Company, Location
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.ways import Way, Ways


def gates_in_the_way(scope: Scope, kingdom: Kingdom, start: str, end: str) -> list[str]:
    """The border districts of which an army must make for one instead."""
    region = atlas.location(scope, end).region
    gates = (
        atlas.gates(scope, kingdom, region) if atlas.location(scope, start).region != region else []
    )
    return [] if end in gates else gates


def names(party: Sequence[Member]) -> str:
    return listed(each.name for each in party)


def gather(scene: Scene, refs: Sequence[str]) -> list[Member]:
    """A party that is free to leave."""
    party = [scene.member(ref) for ref in refs]
    for each in party:
        if isinstance(each, Character):
            scene.character(each.id)
        if each.under_way:
            raise Impossible(rules.TRAVEL, f"{each.name} is still {each.where}.")
        if each.at != party[0].at:
            apart = f"{party[0].name} is {party[0].where}, and {each.name} {each.where}."
            raise Impossible(rules.TRAVEL, f"A party leaves from one place: {apart}")
        if isinstance(each, Company) and _has_just_met_an_enemy(scene, each):
            raise Impossible(rules.HALT, f"{each.name} has met the enemy {each.where}.")
    return party


def _has_just_met_an_enemy(scene: Scene, company: Company) -> bool:
    game, span = scene.clerk.game, almanac.running(scene.clerk)
    held = atlas.estate_at(scene.clerk, company.at)
    armed = [k for k in game.kingdoms if Company in map(type, atlas.present(k, company.at))]
    there = [*armed, *(held[:1] if held else ())]
    arrived = span is not None and company.since > span.start
    return arrived and any(war_between(game, scene.kingdom.id, other.id) for other in there)


def check_entry(scene: Scene, party: Sequence[Member], end: Location) -> None:
    army = any(isinstance(each, Company) for each in party)
    if army and (gates := gates_in_the_way(scene.clerk, scene.kingdom, party[0].at, end.id)):
        first = listed((atlas.name(scene.clerk, gate) for gate in gates), "or")
        raise Impossible(rules.GATE, f"An army must enter that region at its border: {first}.")


def refuse_hard_to_reach(scene: Scene, end: Location) -> None:
    if end.hard_to_reach:
        region = atlas.region(scene.clerk, end.region).name
        raise Impossible(rules.HARD_TO_REACH, f"{end.name} is reached only from within {region}.")


def roll_days(scene: Scene, way: Way, who: str, to: str) -> int:
    text = f"{'Days' if way.unit == 1 else 'Months'} to {atlas.name(scene.clerk, to)}"
    rolled = scene.roll(way.dice, f"{who}/to/{to.removeprefix('at-')}", way.rule, text)
    return max(1, rolled - way.saving) * way.unit


def set_out(scene: Scene, party: Sequence[Member], to: str, by_land: bool = False) -> None:
    clerk = scene.clerk
    start, end = atlas.location(clerk, party[0].at), atlas.location(clerk, to)
    if start == end:
        raise Impossible(rules.TRAVEL, f"{party[0].name} is {party[0].where} already.")
    way = Ways(clerk).best(start, end, all(each.mounted for each in party), by_land)
    if way is None:
        refuse_hard_to_reach(scene, end)
        raise Impossible(rules.CONTINENTAL, f"{end.name} is on another continent: `sail` there.")
    check_entry(scene, party, end)
    goal, days = atlas.name(clerk, to), roll_days(scene, way, slug(party[0].name), to)
    due = scene.now + days * A_DAY
    where = f"on the way to {goal}, due on {scene.almanac.date(due)}"
    scene.tell(way.rule, f"It will take {names(party)} {counted(days, 'day')} {way.manner}.")
    for each in party:
        scene.change(_stirred(replace(each, bound_for=to, due=due, where=where)), way.rule)
        omens.notice(scene, each, "journey")
    fords = start.region != end.region and atlas.region(clerk, end.region).water == RIVER
    if way.by_boat or (fords and way.rule is rules.REGIONAL):
        for each in party:
            omens.cross_water(
                scene, each.id, "goes by boat" if way.by_boat else "has a river to ford"
            )
    if way.rule is rules.CONTINENTAL:
        ask_of_dangers(scene, party, goal)


def ask_of_dangers(scene: Scene, party: Sequence[Member], goal: str) -> None:
    text = f"The way to {goal} is very dangerous. What does it cost {names(party)}?"
    text += "".join(omens.hindrance(scene, each.id) for each in party)
    scene.ask(f"dangers {party[0].name}", rules.CONTINENTAL, text, on=goal)


def explore(scene: Scene, party: Sequence[Member], name: str) -> None:
    clerk = scene.clerk
    continent = atlas.continent(clerk, atlas.region_of(clerk, party[0].at).continent)
    region = discovery.find_region(clerk, continent, name)
    scene.tell(rules.EXPLORE, f"{scene.kingdom.name} sends {names(party)} into {name}.")
    set_out(scene, party, atlas.locations_in(clerk, region)[0].id)


def _stirred(who: Member) -> Member:
    """Whoever leaves a location leaves any fight there."""
    return replace(who, zone="") if isinstance(who, Character) else who


def leaving(scene: Scene, who: Member) -> Member:
    """As they are once they no longer count as being where they were."""
    if isinstance(who, Character) and "frost" in who.omens and omens.in_the_mountains(scene, who):
        who = replace(who, left_mountains=scene.now)
    return _stirred(who)


def put(scene: Scene, who: Member, at: str, rule: Rule, text: str) -> None:
    where = f"at {atlas.name(scene.clerk, at)}"
    who = replace(leaving(scene, who), at=at, where=where, since=scene.now)
    scene.change(replace(who, bound_for="", due=0, voyage=""), rule, text)
    if atlas.is_settled(scene.clerk, at):
        omens.notice(scene, who, "meeting")


def arrive(scene: Scene) -> None:
    for who in atlas.members(scene.kingdom):
        if who.bound_for and who.due <= scene.now:
            place, date = atlas.name(scene.clerk, who.bound_for), scene.almanac.date(scene.now)
            with scene.because_of(who, "bound_for"):
                put(
                    scene,
                    who,
                    who.bound_for,
                    rules.TRAVEL,
                    f"{who.name} reaches {place} on {date}.",
                )


def after_a_kill(scene: Scene, id_: str) -> None:
    if not (who := scene.bearer(id_, "coiling-paths")):
        return
    regions = atlas.regions_on(scene.clerk, atlas.region_of(scene.clerk, who.at).continent)
    places = sorted(each.id for each in atlas.locations_in(scene.clerk, *regions))
    address, text = f"{slug(who.name)}/coiling-paths", f"Where the ground gives {who.name} up"
    at = places[scene.roll(f"d{len(places)}", address, rules.COIL, text) - 1]
    text = f"The ground closes over {who.name}, and opens at {atlas.name(scene.clerk, at)}."
    put(scene, who, at, rules.omen("coiling-paths"), text)


def search(scene: Scene, party: Sequence[Member]) -> None:
    place = atlas.location(scene.clerk, party[0].at)
    if atlas.is_settled(scene.clerk, place.id):
        raise Impossible(rules.ENCOUNTER, f"{place.name} is settled, and has no encounters.")
    who, key = names(party), f"encounter {party[0].name}"
    question = f"What is there for {who} to meet at {place.name}, in {title(place.biome)}?"
    met = scene.draw(place.biome, key, rules.ENCOUNTER, question, "Nothing.")
    if scene.tables.lists.get(place.biome):  # the GM's own answer is in the report already
        scene.tell(
            rules.ENCOUNTER,
            f"At {place.name}, {who} {'come' if party[1:] else 'comes'} on {met.rstrip('.')}.",
        )
    for each in party:
        omens.notice(scene, each, "meeting")
