"""The keys of a battle file, and the holdings that they become."""

from collections.abc import Mapping, Sequence

from ledger.core.clerk import Clerk
from ledger.core.errors import Problems, Refused
from ledger.core.game import Battle
from ledger.core.names import listed
from ledger.core.scope import Scope
from ledger.core.shapes import Shape
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.holdings import Army, Fort, General, Ground, Plan, Stack, Stance, kind_of
from ledger.rulesets.yak.strength import read_fort, read_terrain
from ledger.rulesets.yak.tables import Tables, Tier
from ledger.rulesets.yak.units import read_units, read_victims


class GroundKeys(Shape, frozen=True):
    terrain: str | None = None


class SideKeys(Shape, frozen=True):
    units: tuple[str, ...]
    stance: tuple[Stance, ...] = ("offensive",)
    casualties: tuple[str, ...] = ()
    fort: str = "no"
    tactics: Tier = 0
    offensive_strategy: Tier = 0
    defensive_strategy: Tier = 0


def objections(scope: Scope, ground: GroundKeys, sides: Sequence[SideKeys]) -> Problems:
    tables, problems = scope.tables(Tables), Problems()
    if len(sides) != 2:
        problems.add(f"a battle has two sides, and this has {len(sides)}", "sides")
    with problems.at("terrain"):
        read_terrain(tables, ground.terrain)
    for number, side in enumerate(sides):
        stacks: tuple[Stack, ...] = ()
        with problems.at("sides", number, "units"):
            if not (stacks := read_units(tables, side.units)):
                raise Refused("a side needs at least one unit")
        with problems.at("sides", number, "casualties"):
            kinds = dict.fromkeys(kind_of(stack.upgrades) for stack in stacks)
            for victim in read_victims(tables, side.casualties):
                if kinds and kind_of(victim.upgrades) not in kinds:
                    raise Refused(f"this side has no {victim} to lose, only {listed(kinds)}")
        with problems.at("sides", number, "fort"):
            read_fort(tables, side.fort)
        if not side.stance:
            problems.add("name a stance, or one for each round", "sides", number, "stance")
    return problems


def muster(clerk: Clerk, battle: Battle, ground: GroundKeys, sides: Mapping[str, SideKeys]) -> None:
    tables = clerk.tables(Tables)
    field = Ground(read_terrain(tables, ground.terrain))
    clerk.add(battle, field, rules.TERRAIN, f"The ground is {field}.")
    for kingdom, side in sides.items():
        name = clerk.game.kingdom(kingdom).name
        general = General(side.tactics, side.offensive_strategy, side.defensive_strategy)
        army = Army(kingdom, read_units(tables, side.units), side.stance[0], general)
        clerk.add(battle, army, rules.UNITS, f"{name} brings {army}.")
        plan = Plan(kingdom, side.stance, read_victims(tables, side.casualties))
        clerk.add(battle, plan, rules.STANCE)
        fort = Fort(kingdom, *read_fort(tables, side.fort))
        if fort.bonus:
            clerk.add(battle, fort, rules.FORT, f"{name} holds {fort}.")
