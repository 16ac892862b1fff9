"""Designing and raising soldiers, wizards and machines, and moving them between armies."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from ledger.core.base.amounts import Term, term, total
from ledger.core.base.names import counted, slug, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Track
from ledger.core.rulebook.questions import NO, YES, Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.magic import rules as magic_rules
from ledger.rulesets.fko.magic import spells, wizards
from ledger.rulesets.fko.magic.holdings import Spell
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import tracks
from ledger.rulesets.fko.realm.atlas import distance
from ledger.rulesets.fko.realm.holdings import City, Works, capital_of, domain_of, people_of
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import armies, designs, orders, rules
from ledger.rulesets.fko.war.holdings import Allowance, Army, Blueprint, Design, Siege
from ledger.rulesets.fko.war.profiles import Unit, roll_call

Bill = tuple[Track, Sequence[Term]]


def bills(scope: Scope, goods: Mapping[str, int]) -> list[Bill]:
    return [(tracks.goods(scope, good), [term(good, count)]) for good, count in goods.items()]


def settle_up(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, owed: Sequence[Bill]) -> None:
    """All of it is paid, or none."""
    for track, price in owed:
        require(kingdom, track, total(price), rule)
    for track, price in owed:
        tracks.pay(clerk, kingdom, track, rule, text, *price)


def allowance(clerk: Clerk, kingdom: Kingdom, ability: str, royal: bool = False) -> int:
    """The price of an ability that the tables do not give."""
    if known := kingdom.get(Allowance, Allowance(ability, 0, royal).id):
        return known.price
    price = "the king, in points" if royal else "each soldier, in Military Production"
    text = (
        f"{kingdom.name} wants the special ability {title(ability)}. What does it cost {price}? "
        f"What it does in battle goes in the table specials.{ability}."
    )
    answer = clerk.ask(
        kingdom, f"ability {ability}", rules.SPECIAL, text, Takes("number", NO, (NO,))
    )
    if answer == NO:
        raise Impossible(rules.SPECIAL, f"The GM does not allow {title(ability)}.")
    allowed = Allowance(ability, ceil(Fraction(answer)), royal)
    clerk.add(kingdom, allowed, rules.SPECIAL, f"{allowed}.")
    return allowed.price


def _price(scope: Scope, kingdom: Kingdom, plan: Blueprint) -> list[Term]:
    modifiers = Modifiers.of(scope, kingdom)
    allowed = {each.ability: each.price for each in kingdom.all(Allowance) if not each.royal}
    terms = designs.price(scope.tables(Tables), modifiers.race.size, plan, allowed)
    return terms + modifiers.changes("unit-cost", total(terms))


def drawn_up(scope: Scope, kingdom: Kingdom, name: str, plan: Blueprint) -> Design:
    profile = designs.soldier(scope.tables(Tables), name, people_of(kingdom).race, plan)
    return Design(plan, profile, total(_price(scope, kingdom, plan)))


def design(clerk: Clerk, kingdom: Kingdom, deed: orders.DrawUp) -> None:
    tables, plan = clerk.tables(Tables), deed.blueprint
    if slug(deed.design) in (*tables.ships, *tables.engines):
        raise Impossible(rules.DESIGN, f"{deed.design} is the name of a ship or an engine.")
    designs.check_research(tables, Modifiers.of(clerk, kingdom), plan)
    for ability in (name for name in plan.specials if name not in tables.specials):
        allowance(clerk, kingdom, ability)
    made = drawn_up(clerk, kingdom, deed.design, plan)
    old = kingdom.get(Design, made.id)
    if plan.against and not (old and old.blueprint.against == plan.against):
        text = f"May {kingdom.name}'s {deed.design} have their bonus against {plan.against}?"
        takes = Takes("choice", YES, (YES, NO))
        if clerk.ask(kingdom, f"bonus {deed.design}", rules.BONUS, text, takes, plan.against) == NO:
            raise Impossible(
                rules.BONUS, f"The GM sees no ground for a bonus against {plan.against}."
            )
    clerk.put(kingdom, made, rules.DESIGN, f"{made}.")


def patterns(tables: Tables, kingdom: Kingdom) -> dict[str, Design | str]:
    """All that it could raise, by name: its designs, and the ids of ships and engines."""
    machines = {title(id_): id_ for id_ in (*tables.ships, *tables.engines)}
    return {**{each.profile.name: each for each in kingdom.all(Design)}, **machines}


def recruit(clerk: Clerk, kingdom: Kingdom, deed: orders.Recruit) -> None:
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    pattern = armies.pick("design", deed.design, patterns(tables, kingdom), rules.RECRUIT)
    if isinstance(pattern, Design):
        designs.check_research(tables, modifiers, pattern.blueprint)
        profile, each = pattern.profile, _price(clerk, kingdom, pattern.blueprint)
        goods = designs.goods(tables, modifiers, pattern.blueprint, deed.count, kingdom.__getitem__)
        rule = rules.DESIGN
    else:
        profile, each = designs.machine(tables, modifiers, people_of(kingdom).race, pattern)
        goods, rule = {}, rules.MACHINES
    price = [Term(part.label, part.amount * deed.count) for part in each]
    owed = [(tracks.MILITARY, price), *bills(clerk, goods)]
    _raise(clerk, kingdom, Unit(profile, deed.count), deed.where, deed.army, rule, owed)


def train(clerk: Clerk, kingdom: Kingdom, deed: orders.Train) -> None:
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    serving = (unit.profile.name for army in kingdom.all(Army) for unit in army.units)
    if slug(deed.cohort) in map(slug, serving):
        raise Impossible(magic_rules.WIZARD, f"The name {deed.cohort} is taken.")
    profile, price = wizards.train(
        tables, modifiers, deed.cohort, people_of(kingdom).race, deed.talents
    )
    goods = designs.mount_goods(tables, modifiers, deed.talents.mount)
    owed = [(tracks.goods(clerk, "components"), price), *bills(clerk, goods)]
    _raise(clerk, kingdom, Unit(profile), deed.where, deed.army, magic_rules.WIZARD, owed)


def devise(clerk: Clerk, kingdom: Kingdom, deed: orders.Devise) -> None:
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    spell = spells.devise(tables, deed.spell, deed.craft)
    sp, cap = spells.cost(tables, spell), spells.cap(tables, modifiers)
    if spell.id in kingdom.holdings:
        raise Impossible(magic_rules.CONCEPT, f"{kingdom.name} has a spell of that name.")
    if tables.effects[spell.effect].school == "necromancy" and not modifiers.race.undead:
        raise Impossible(magic_rules.NECROMANCY, "Only the undead have necromancy.")
    if sp > cap:
        reason = f"{spell.name} would take {sp} SP, and the Arcane Art allows {cap} so far."
        raise Impossible(magic_rules.CONCEPT, reason)
    if len(kingdom.all(Spell)) >= modifiers.value("spell-concepts"):
        raise Impossible(magic_rules.CONCEPT, "Another spell concept must be researched first.")
    clerk.add(kingdom, spell, magic_rules.SPELL, f"{spell}, for {sp} SP.")


def _raise(
    clerk: Clerk, kingdom: Kingdom, unit: Unit, where: str, name: str, rule: Rule, owed: list[Bill]
) -> None:
    army = _receiving(clerk, kingdom, where, name, unit.profile.role == "ship")
    grown = armies.reinforced(army, (unit,), clerk.tables(Tables).morale.most)
    check_holds(grown)
    people = (tracks.POPULATION, [term("recruits", unit.people)])
    settle_up(clerk, kingdom, rule, f"Raising {unit}", [*owed, people])
    clerk.put(kingdom, grown, rules.RECRUIT, f"{army.name}, at {army.at}, gains {unit}.")


def garrison(scope: Scope, kingdom: Kingdom, at: str, name: str) -> Army:
    """The army of that name in a square, or a new one, numbered if the name is in use elsewhere."""
    for candidate in (name, *(f"{name} {n}" for n in range(2, len(kingdom.holdings) + 3))):
        army = armies.find(kingdom, candidate)
        if army is None or (army.at == at and not army.routed):
            break
    return army or Army(candidate, at, scope.tables(Tables).morale.most)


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
        reason = f"{what} at a {site}, and {kingdom.name} has none" + f" at {at}" * bool(at)
        raise Impossible(rules.MACHINES if ship else rules.RECRUIT, f"{reason}.")
    if _besieged(scope, kingdom, at):
        raise Impossible(rules.SIEGE, f"Nothing can be raised at {at} while it is besieged.")
    if army and army.at != at:
        raise Impossible(rules.RECRUIT, f"{army.name} is at {army.at}, and not at {at}.")
    return (
        armies.obedient(kingdom, name) if army else garrison(scope, kingdom, at, name or sites[at])
    )


def check_holds(army: Army) -> None:
    if army.ships and army.room < 0:
        reason = f"The holds of {army.name} would be overfull by {-army.room}."
        raise Impossible(rules.FLEET, reason)


def _picked(army: Army, name: str, count: int) -> armies.Units:
    """So many of one name or, with no count, all of them. The oldest go first."""
    names = {unit.profile.name: unit.profile.name for unit in army.units}
    name = armies.pick(f"unit in {army.name} called", name, names, rules.ARMY)
    alike = [unit for unit in army.units if unit.profile.name == name]
    if count > (there := sum(unit.count for unit in alike)):
        raise Impossible(rules.ARMY, f"{army.name} has only {there} {name}.")
    taken, left = [], count or there
    for unit in alike:
        taken.append(Unit(unit.profile, min(unit.count, left)))
        left -= taken[-1].count
    return armies.tallied(taken)


def _check_left_behind(kingdom: Kingdom, before: Army, after: Army) -> None:
    """Only at a harbor can a fleet part with the ships that its soldiers stand on."""
    harbor = any(w.at == after.at and "harbor" in w.built for w in kingdom.all(Works))
    stranded = before.ships and (after.units or after.king) and not (after.ships or harbor)
    if stranded:
        raise Impossible(rules.FLEET, f"That would leave {after.name} with no ship.")
    check_holds(after)


def _check_meeting(giver: Army, taker: Army, units: armies.Units) -> None:
    if giver.id == taker.id:
        raise Impossible(rules.ARMY, "Name two different armies.")
    boarding = bool(giver.ships) != bool(taker.ships) and not Army("", "", 0, units).ships
    if distance(giver.at, taker.at) > boarding:
        reason = f"{giver.name} is at {giver.at}, and {taker.name} at {taker.at}."
        raise Impossible(rules.ARMY, reason)


def transfer(clerk: Clerk, kingdom: Kingdom, deed: orders.Transfer) -> None:
    giver = armies.unspent(kingdom, deed.army, clerk.turn)
    units = _picked(giver, deed.design, deed.count)
    if armies.find(kingdom, deed.other):
        taker = armies.obedient(kingdom, deed.other)
    else:
        taker = Army(deed.other, giver.at, giver.morale)
        if giver.ships and not replace(taker, units=units).ships:
            raise Impossible(rules.FLEET, f"They are aboard {giver.name}: land them first.")
    _check_meeting(giver, taker, units)
    rest = replace(giver, units=armies.less(giver.units, units))
    grown = armies.reinforced(taker, units, giver.morale)
    _check_left_behind(kingdom, giver, rest)
    check_holds(grown)
    text = f"{taker.name} takes {roll_call(units)} from {giver.name}."
    clerk.put(kingdom, grown, rules.ARMY, text)
    armies.store(clerk, kingdom, rest, rules.ARMY)


def merge(clerk: Clerk, kingdom: Kingdom, deed: orders.Merge) -> None:
    giver = armies.unspent(kingdom, deed.army, clerk.turn)
    taker = armies.obedient(kingdom, deed.other)
    _check_meeting(giver, taker, giver.units)
    grown = replace(
        armies.reinforced(taker, giver.units, giver.morale),
        king=taker.king or giver.king,
        general=taker.general or giver.general,
        bodies=taker.bodies + giver.bodies,
    )
    check_holds(grown)
    armies.dissolve(clerk, kingdom, replace(giver, bodies=()), rules.ARMY)
    clerk.change(kingdom, grown, rules.ARMY, f"{giver.name} becomes part of {taker.name}.")


def disband(clerk: Clerk, kingdom: Kingdom, deed: orders.Disband) -> None:
    army = armies.obedient(kingdom, deed.army)
    if army.at not in domain_of(kingdom).squares:
        raise Impossible(rules.DISBAND, f"{army.name} is outside the borders.")
    units = _picked(army, deed.design, deed.count) if deed.design else army.units
    rest = replace(army, units=armies.less(army.units, units), king=army.king and bool(deed.design))
    _check_left_behind(kingdom, army, rest)
    people = sum(unit.people for unit in units)
    text = f"{army.name} sends {counted(people, 'soldier')} home."
    armies.store(clerk, kingdom, rest, rules.DISBAND, text)
    clerk.post(kingdom, tracks.POPULATION, rules.DISBAND, "Disbanded", term(army.name, people))
