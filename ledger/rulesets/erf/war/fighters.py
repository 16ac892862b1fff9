"""Who stands in a battle, and what one blow does."""

from collections.abc import Sequence
from math import floor
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, exact, term, total
from ledger.core.base.names import counted
from ledger.core.base.wording import Prose
from ledger.core.state.game import Battle, Holding
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.tables import LARGEST_DIE, Tables, Terrain, percent
from ledger.rulesets.erf.units import abilities


class Fighter(Holding, frozen=True):
    """A unit or a building as both sides see it. They stand in the order that they were added."""

    kind = "erf.fighter/1"
    side: str
    number: int
    label: Prose
    at: str
    hits: int
    die: Annotated[int, Meta(ge=0, le=LARGEST_DIE)] = 0  # a building rolls none
    attack: tuple[Term, ...] = ()
    defense: tuple[Term, ...] = ()
    siege: bool = False
    phased: bool = False
    walls: int | None = None  # None in the field
    building: str = ""
    illusion: bool = False  # set only in a `Truth`
    blows: int = 0  # that it has struck
    held: int | None = None  # the die of its next blow, if Luckamancy had it thrown early
    damage: int = 0
    soaked: int = 0  # by its walls
    slain_by: int | None = None

    @property
    def id(self) -> str:
        return f"fighter-{self.number}"

    def __str__(self) -> str:
        return f"{self.label} ({counted(max(0, self.hits - self.damage), 'hit')})"


class Truth(Holding, frozen=True):
    """What a disguised or illusory fighter really is. Only its own side holds this."""

    kind = "erf.truth/1"
    number: int
    fighter: Fighter

    @property
    def id(self) -> str:
        return f"truth-{self.number}"

    def __str__(self) -> str:
        return f"Fighter {self.number} is really unit {self.fighter.number}"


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
