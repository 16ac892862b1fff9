"""Raising soldiers, ships and siege engines."""

from collections.abc import Mapping, Sequence

from ledger.core.base.amounts import Term, term, total
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.paying import pay, require
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import City, Works, capital_of
from ledger.rulesets.fko.holdings.profiles import Unit
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.holdings.war import Army, Blueprint, Design, Siege
from ledger.rulesets.fko.military import armies, designing, designs
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables

Bill = tuple[Track, Sequence[Term]]


class Recruit(WarOrder, frozen=True):
    """Raise soldiers or siege engines at a city, or build ships at a harbor."""

    verb = "fko.war.recruit"
    patterns = (
        "recruit|levy|launch <count> <design> [at|in <where>] [into <army>]",
        "recruit|levy|launch <count> <design> into <army> at|in <where>",
    )
    example = "recruit 20 Spearmen into Vanguard"

    count: int
    design: str
    where: str = ""
    army: str = ""

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
        pattern = armies.pick("design", self.design, _raisable(tables, kingdom), rules.RECRUIT)
        if isinstance(pattern, Design):
            plan = pattern.blueprint
            designs.check_research(tables, modifiers, plan)
            profile, each = pattern.profile, designing.unit_price(clerk, kingdom, plan)
            goods = designs.goods(tables, modifiers, plan, self.count, kingdom.__getitem__)
            rule = rules.DESIGN
        else:
            profile, each = designs.machine(tables, modifiers, people_of(kingdom).race, pattern)
            goods, rule = {}, rules.MACHINES
        price = [Term(part.label, part.amount * self.count) for part in each]
        owed = [(tracks.MILITARY, price), *bills(clerk, goods)]
        enlist(clerk, kingdom, Unit(profile, self.count), self.where, self.army, rule, owed)


class Muster(Decree, frozen=True):
    """Give a kingdom or an NPC soldiers for nothing: of one of its designs, or of a new one."""

    verb = "fko.war.muster"
    patterns = ("muster <count> <design> for <realm> at <where> [into <army>] [with <blueprint>]",)
    example = "muster 80 Raiders for Brim at D4 into Horde with melee 2"

    realm: str
    count: int
    design: str
    where: str
    army: str = ""
    blueprint: Blueprint | None = None

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        if self.blueprint is not None:
            design = designing.drawn_up(clerk, kingdom, self.design, self.blueprint)
            clerk.put(kingdom, design, rules.DESIGN, f"{design}.")
        unit = unit_of(clerk, kingdom, self.count, self.design)
        army = armies.garrison(clerk, kingdom, self.where, self.army or unit.profile.name)
        army = armies.reinforced(army, (unit,), clerk.tables(Tables).morale.most)
        armies.check_footing(clerk, army)
        clerk.put(kingdom, army, rules.RECRUIT, f"{army.name}, at {army.at}, gains {unit}.")


def _raisable(tables: Tables, kingdom: Kingdom) -> dict[str, Design | str]:
    """All that a kingdom could raise, by name: its designs, and the ids of ships and engines."""
    machines = {title(id_): id_ for id_ in (*tables.ships, *tables.engines)}
    return {**{each.profile.name: each for each in kingdom.all(Design)}, **machines}


def unit_of(clerk: Clerk, kingdom: Kingdom, count: int, name: str) -> Unit:
    """A unit of one of a kingdom's designs, or of one of the tables' ships and engines."""
    tables = clerk.tables(Tables)
    pattern = armies.pick("design", name, _raisable(tables, kingdom), rules.RECRUIT)
    if isinstance(pattern, Design):
        return Unit(pattern.profile, count)
    modifiers, race = Modifiers.of(clerk, kingdom), people_of(kingdom).race
    return Unit(designs.machine(tables, modifiers, race, pattern)[0], count)


def bills(scope: Scope, goods: Mapping[str, int]) -> list[Bill]:
    return [(scope.tracks[good], [term(good, count)]) for good, count in goods.items()]


def settle_up(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, owed: Sequence[Bill]) -> None:
    """Pay every one of the bills, or none."""
    for track, price in owed:
        require(kingdom, track, total(price), rule)
    for track, price in owed:
        pay(clerk, kingdom, track, rule, text, *price)


def enlist(
    clerk: Clerk, kingdom: Kingdom, unit: Unit, where: str, name: str, rule: Rule, owed: list[Bill]
) -> None:
    """Pay for a new unit, in goods and in people, and put it in the army of that name."""
    army = _receiving(clerk, kingdom, where, name, unit.profile.role == "ship")
    grown = armies.reinforced(army, (unit,), clerk.tables(Tables).morale.most)
    armies.check_holds(grown)
    people = (tracks.POPULATION, [term("recruits", unit.people)])
    settle_up(clerk, kingdom, rule, f"Raising {unit}", [*owed, people])
    clerk.put(kingdom, grown, rules.RECRUIT, f"{army.name}, at {army.at}, gains {unit}.")


def _besieged(scope: Scope, kingdom: Kingdom, at: str) -> bool:
    return any(Siege("", at, 0).id in enemy.holdings for enemy in armies.enemies(scope, kingdom))


def _receiving(scope: Scope, kingdom: Kingdom, where: str, name: str, ship: bool) -> Army:
    sites = {city.at: f"{city.name} Guard" for city in kingdom.all(City)}
    if ship:
        sites = {w.at: f"{w.at} Fleet" for w in kingdom.all(Works) if "harbor" in w.built}
    army, capital = armies.find(kingdom, name), None if ship else capital_of(kingdom)
    at = where or (army.at if army else capital.at if capital else next(iter(sites), ""))
    if at not in sites:
        what, site = ("Ships are built", "harbor") if ship else ("Troops are raised", "city")
        there = f" at {at}" if at else ""
        reason = f"{what} at a {site}, and {kingdom.name} has none{there}"
        raise Impossible(rules.MACHINES if ship else rules.RECRUIT, f"{reason}.")
    if _besieged(scope, kingdom, at):
        raise Impossible(rules.SIEGE, f"Nothing can be raised at {at} while it is besieged.")
    if army and army.at != at:
        raise Impossible(rules.RECRUIT, f"{army.name} is at {army.at}, and not at {at}.")
    if army:
        return armies.obedient(kingdom, name)
    return armies.garrison(scope, kingdom, at, name or sites[at])
