"""Who stands in a battle, and what one blow does."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, exact, term, total
from ledger.core.state.game import Battle
from ledger.rulesets.erf.holdings.fighters import Fighter, Truth
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.tables import Tables, Terrain, percent
from ledger.rulesets.erf.units import abilities


def truly(battle: Battle, fighter: Fighter) -> Fighter:
    """A fighter's true numbers if the reader knows them, under the label that all know."""
    if truth := battle.get(Truth, f"truth-{fighter.number}"):
        return replace(truth.fighter, label=fighter.label, damage=fighter.damage)
    return fighter


def belied(seen: Fighter, true: Fighter, dice: str) -> bool:
    """Whether the numbers of its attack, or of its defense, are not those of its guise."""

    def numbers(fighter: Fighter) -> tuple[object, ...]:
        return fighter.die, total(getattr(fighter, dice)), dice == "attack" and fighter.siege

    return true is not seen and numbers(seen) != numbers(true)


def living(battle: Battle, side: str) -> list[Fighter]:
    return [each for each in battle.all(Fighter) if each.side == side and each.slain_by is None]


def arm(
    tables: Tables,
    side: str,
    unit: Unit,
    stack: Sequence[Unit],
    grounds: tuple[Terrain, Terrain],
    walls: int | None = None,
) -> Fighter:
    """A unit as a fighter. The grounds are its own and its enemy's."""
    return Fighter(
        side=side,
        number=unit.number,
        label=unit.label,
        at=unit.at,
        hits=abilities.hits_left(tables, unit, stack),
        die=abilities.size(tables, unit).die,
        attack=abilities.attack(tables, unit, stack, *grounds),
        defense=abilities.defense(tables, unit, stack, grounds[0]),
        siege=abilities.is_siege(unit),
        phased=bool(unit.charm("phased")),
        walls=walls,
    )


def defense_against(tables: Tables, striker: Fighter, target: Fighter) -> tuple[Term, ...]:
    if target.walls and tables.options.wall_defense == "defense" and not striker.phased:
        return *target.defense, term("walls", target.walls)
    return target.defense


class Hit(NamedTuple):
    damage: int
    soaked: int
    working: str


def hit(
    tables: Tables, striker: Fighter, target: Fighter, faces: tuple[int, int], soaked: int
) -> Hit:
    """What one blow does. `soaked` is what the target's walls have absorbed in this battle."""
    attack = faces[0] + total(striker.attack)
    defense = faces[1] + total(defense_against(tables, striker, target))
    working, force = f"{exact(attack)} against {exact(defense)}", percent(100)
    if striker.siege:
        war = tables.war
        force = percent(war.siege_in_the_field if target.walls is None else war.siege_against_walls)
        working += f", x {exact(force)} for siege"
    damage = floor(max(ZERO, attack - defense) * force)
    if tables.options.wall_defense == "soak" and target.walls and not striker.phased:
        absorbed = min(damage, target.walls - soaked)
        if absorbed:
            working += f", less {absorbed} for the walls"
        return Hit(damage - absorbed, absorbed, working)
    return Hit(damage, 0, working)
