"""Parties: who may set out together, where they may go, and their leaving and arriving."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.scene import Scene, check_in_play
from ledger.rulesets.kingdoms.holdings import Character, Company, Location, Member, Span
from ledger.rulesets.kingdoms.omens import gradual, reminders
from ledger.rulesets.kingdoms.order_kinds import TimedOrder, TravellerDecree
from ledger.rulesets.kingdoms.world import atlas


class Outing(TimedOrder, frozen=True):
    """An order that waits until its party has finished the journey that it is on."""

    party: tuple[str, ...]

    def waits_for(self, time_is_left: bool) -> tuple[str, ...]:
        return self.party

    def turn_away(self, scene: Scene, _: Span) -> None:
        self.gather(scene)  # which has the better reason, if the party is still on its way
        raise Impossible(rules.TRAVEL, "An earlier order for this party is not done.")

    def gather(self, scene: Scene) -> list[Member]:
        """The party, which must be in one place and free to leave it."""
        party = [scene.member(ref) for ref in self.party]
        for each in party:
            if isinstance(each, Character):
                check_in_play(each)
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
    if span is None or company.since <= span.start:
        return False
    there = [kingdom for kingdom in game.kingdoms if atlas.companies_at(kingdom, company.at)]
    if held := atlas.estate_at(scene.clerk, company.at):
        there.append(held[0])
    return any(war_between(game, scene.kingdom.id, other.id) for other in there)


def names(party: Sequence[Member]) -> str:
    return listed(each.name for each in party)


def gates_in_the_way(scope: Scope, kingdom: Kingdom, start: str, end: str) -> list[str]:
    """The border districts by which an army must enter the region of `end`.

    There are none if it starts in that region, or if `end` is itself one of them.
    """
    region = atlas.location(scope, end).region
    if atlas.location(scope, start).region == region:
        return []
    gates = atlas.gates(scope, kingdom, region)
    return [] if end in gates else gates


def check_entry(scene: Scene, party: Sequence[Member], end: Location) -> None:
    army = any(isinstance(each, Company) for each in party)
    if army and (gates := gates_in_the_way(scene.clerk, scene.kingdom, party[0].at, end.id)):
        first = listed((atlas.name(scene.clerk, gate) for gate in gates), "or")
        raise Impossible(rules.GATE, f"An army must enter that region at its border: {first}.")


def refuse_hard_to_reach(scene: Scene, end: Location) -> None:
    if end.hard_to_reach:
        region = atlas.region(scene.clerk, end.region).name
        raise Impossible(rules.HARD_TO_REACH, f"{end.name} is reached only from within {region}.")


def ask_of_dangers(scene: Scene, party: Sequence[Member], goal: str) -> None:
    text = f"The way to {goal} is very dangerous. What does it cost {names(party)}?"
    text += "".join(reminders.of_the_listening(scene, each.id) for each in party)
    scene.ask(f"dangers {party[0].name}", rules.CONTINENTAL, text, on=goal)


def out_of_the_fight(who: Member) -> Member:
    """The traveller in no zone, since whoever leaves a location leaves any fight there."""
    return replace(who, zone="") if isinstance(who, Character) else who


def leaving(scene: Scene, who: Member) -> Member:
    """The traveller on leaving a place: out of any fight, and with the time noted for the Frost."""
    if isinstance(who, Character) and "frost" in who.omens and gradual.in_the_mountains(scene, who):
        who = replace(who, left_mountains=scene.now)
    return out_of_the_fight(who)


def put(scene: Scene, who: Member, at: str, rule: Rule, text: str) -> None:
    """Set a traveller down at a location, which ends any journey."""
    where = f"at {atlas.name(scene.clerk, at)}"
    who = replace(leaving(scene, who), at=at, where=where, since=scene.now)
    scene.change(replace(who, bound_for="", due=0, voyage=""), rule, text)
    if atlas.is_settled(scene.clerk, at):
        reminders.notice(scene, who, "meeting")


class Put(TravellerDecree, frozen=True):
    """Move a character or a company at once, ending any journey."""

    verb = "kingdoms.put"
    patterns = ("put <traveller> at <location>",)
    example = "put Ada at Greyvale 2"

    location: str

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who, place = scene.member(self.traveller), atlas.name(clerk, self.location)
        put(scene, who, self.location, rules.TRAVEL, f"{who.name} is at {place}.")


class Mount(TravellerDecree, frozen=True):
    """Give a character or a company mounts."""

    verb = "kingdoms.mount"
    patterns = ("mount <traveller>",)
    example = "mount Ada"

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.member(self.traveller)
        scene.change(replace(who, mounted=True), rules.MOUNTED, f"{who.name} now rides.")


class Dismount(TravellerDecree, frozen=True):
    """Take mounts away."""

    verb = "kingdoms.dismount"
    patterns = ("dismount <traveller>",)
    example = "dismount Ada"

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.member(self.traveller)
        scene.change(replace(who, mounted=False), rules.MOUNTED, f"{who.name} now walks.")
