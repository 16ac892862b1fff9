"""A yak battle: two armies trade exchanges until one is gone."""

from collections.abc import Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from ledger.core.amounts import total
from ledger.core.battles import end_battle
from ledger.core.clerk import Clerk
from ledger.core.errors import Problems, Refused
from ledger.core.game import Battle
from ledger.core.outcomes import Blow, Exchanged
from ledger.core.rules import Rule
from ledger.core.scope import Scope
from ledger.core.shapes import Natural, Shape
from ledger.rulesets.yak import exchange, rules
from ledger.rulesets.yak.strength import Situation, army_strength, fort_bonus, read_terrain
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import Army, Ground, Stack, Stance, full_hp, read_unit, read_units


class GroundPlan(Shape, frozen=True):
    terrain: str | None = None


class SidePlan(Shape, frozen=True):
    units: tuple[str, ...]
    stance: tuple[Stance, ...] = ("offensive",)
    casualties: tuple[str, ...] = ()
    fort: str = "no"
    tactics: Natural = 0
    offensive_strategy: Natural = 0
    defensive_strategy: Natural = 0


def objections(scope: Scope, ground: GroundPlan, sides: Sequence[SidePlan]) -> Problems:
    tables, problems = scope.tables(Tables), Problems()
    if len(sides) != 2:
        problems.add(f"a battle has two sides, and this has {len(sides)}", "sides")
    with problems.at("terrain"):
        read_terrain(tables, ground.terrain)
    for number, side in enumerate(sides):
        with problems.at("sides", number):
            _army(tables, "", side)
    return problems


def _army(tables: Tables, kingdom: str, plan: SidePlan) -> Army:
    problems, casualties = Problems(), []
    stacks: tuple[Stack, ...] = ()
    with problems.at("units"):
        stacks = read_units(tables, plan.units)
        if not stacks:
            raise Refused("a side needs at least one unit")
    with problems.at("casualties"):
        casualties = [read_unit(tables, text).name for text in plan.casualties]
        strangers = set(casualties) - {stack.name for stack in stacks}
        if stacks and strangers:
            raise Refused(f"this side has no {min(strangers)} to lose")
    with problems.at("fort"):
        fort_bonus(tables, plan.fort)
    if not plan.stance:
        problems.add("name a stance, or one for each round", "stance")
    problems.refuse("the side cannot be mustered:")
    return Army(
        kingdom=kingdom,
        stacks=stacks,
        stances=plan.stance,
        casualties=tuple(casualties),
        fort=plan.fort,
        tactics=plan.tactics,
        offensive_strategy=plan.offensive_strategy,
        defensive_strategy=plan.defensive_strategy,
    )


def muster(clerk: Clerk, battle: Battle, ground: GroundPlan, sides: Mapping[str, SidePlan]) -> None:
    tables = clerk.tables(Tables)
    field = Ground(read_terrain(tables, ground.terrain))
    clerk.add(battle, field, rules.TERRAIN, f"The ground is {field}.")
    for kingdom, plan in sides.items():
        army = _army(tables, kingdom, plan)
        clerk.add(battle, army, rules.UNITS, f"{_name(clerk, army)} brings {army}.")


def advance(clerk: Clerk, battle: Battle) -> None:
    armies, round_ = battle.all(Army), battle.round + 1
    if any(army.planned_stance(round_) == "offensive" for army in armies):
        for army in (army for army in armies if army.nerve_broken):
            clerk.change(battle, replace(army, nerve_broken=False), rules.STANCE)
    elif not any(army.nerve_broken for army in armies):
        _test_nerve(clerk, battle, armies, round_)
        return
    _exchange(clerk, battle, battle.all(Army), round_)


def _test_nerve(clerk: Clerk, battle: Battle, armies: Sequence[Army], round_: int) -> None:
    """The side whose nerve breaks goes on attacking for as long as both plan to defend."""
    die = clerk.tables(Tables).exchange.nerve_die
    for attempt in count(1):
        address = f"round/{round_}/nerve/{attempt}"
        first, second = (
            _roll(clerk, battle, army, f"d{die}+{army.tactics}", address, rules.NERVE, "Nerve")
            for army in armies
        )
        if first != second:
            break
    loser = armies[int(second < first)]
    text = f"Both sides defend, until {_name(clerk, loser)} loses patience and attacks."
    clerk.change(battle, replace(loser, nerve_broken=True), rules.NERVE, text)


def _exchange(clerk: Clerk, battle: Battle, armies: Sequence[Army], round_: int) -> None:
    tables, terrain = clerk.tables(Tables), battle.one(Ground).terrain
    situations = [_situation(tables, a, b, terrain, round_) for a, b in (armies, armies[::-1])]
    terms = [army_strength(tables, a.stacks, s) for a, s in zip(armies, situations, strict=True)]
    dice = exchange.dice_for(tables, total(terms[0]), total(terms[1]))
    blows: tuple[Blow, ...] = ()
    for army, parts, sides in zip(armies, terms, dice.sides, strict=True):
        roll = _roll(
            clerk, battle, army, f"d{sides}", f"round/{round_}", rules.EXCHANGE, "Exchange"
        )
        blows += (Blow(army.kingdom, total(parts), parts, sides, roll),)
    winner, damage, rule = exchange.judge(tables, dice, [blow.roll for blow in blows])
    if winner is None:
        clerk.narrate(Exchanged(round_, blows, None, 0, "A draw."), battle, rule)
        return
    victor, loser = armies[winner], armies[1 - winner]
    text = f"{_name(clerk, victor)} wins{', critically' * (rule is rules.CRITICAL)}."
    exchanged = clerk.narrate(Exchanged(round_, blows, victor.kingdom, damage, text), battle, rule)
    with clerk.because(exchanged):
        if not _take_damage(clerk, battle, loser, situations[1 - winner], damage).stacks:
            end_battle(clerk, battle, victor.kingdom, rules.LAST_STANDING)


def _situation(
    tables: Tables, army: Army, foe: Army, terrain: str | None, round_: int
) -> Situation:
    stance = "offensive" if army.nerve_broken else army.planned_stance(round_)
    strategy = army.offensive_strategy if stance == "offensive" else army.defensive_strategy
    return Situation(stance, terrain, fort_bonus(tables, army.fort), foe.stacks, strategy)


def _take_damage(clerk: Clerk, battle: Battle, army: Army, here: Situation, damage: int) -> Army:
    tables = clerk.tables(Tables)
    while damage and army.stacks:
        victim, rule = exchange.choose_victim(tables, army.stacks, army.casualties, here)
        fate = "falls" if victim.wounds + 1 >= full_hp(tables, victim) else "is wounded"
        army, damage = replace(army, stacks=exchange.hit(tables, army.stacks, victim)), damage - 1
        clerk.change(
            battle, army, rule, f"One of {_name(clerk, army)}'s {victim.name} units {fate}."
        )
    return army


def _roll(
    clerk: Clerk, battle: Battle, army: Army, dice: str, address: str, rule: Rule, text: str
) -> int:
    kingdom = clerk.game.kingdom(army.kingdom)
    return clerk.roll(dice, f"{address}/{kingdom.id}", rule, text, kingdom, battle).total


def _name(clerk: Clerk, army: Army) -> str:
    return clerk.game.kingdom(army.kingdom).name
