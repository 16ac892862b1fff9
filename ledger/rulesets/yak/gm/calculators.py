"""yak's formulas for `calc`."""

from collections.abc import Sequence
from fractions import Fraction

from ledger.core.base.amounts import Term, exact, term, total
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Rule
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.contract import Calculator
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.tables import Tables, Tier, read_fort, read_terrain
from ledger.rulesets.yak.tactics import difficulty
from ledger.rulesets.yak.units.generals import General, Stance
from ledger.rulesets.yak.units.modifiers import days_of_supply, speed_terms, supply_terms
from ledger.rulesets.yak.units.profiles import SIEGE, profile
from ledger.rulesets.yak.units.reading import read_units
from ledger.rulesets.yak.units.stacks import Stacks, any_mounted
from ledger.rulesets.yak.units.strength import Situation, Terms, Troop, Troops, hit_points, strength

_Results = Sequence[Figure | Finding]
_TRAITS = {
    "mounted": "mounted",
    "may reveal": "reveals",
    "ranged": "ranged",
    "fights at sea": "at_sea",
}


class StrengthKeys(Shape, frozen=True):
    """The strength and hit points of some units."""

    units: str
    stance: Stance
    terrain: str | None = None
    fort: str = "no"
    against: str = ""
    offensive_strategy: Tier = 0
    defensive_strategy: Tier = 0


class SplitKeys(StrengthKeys, frozen=True):
    """How hard it is to split off some enemy units, `against` those that are sent."""

    tactics: Tier = 0


class FlankKeys(Shape, frozen=True):
    """How hard it is to flank with some units."""

    units: str
    tactics: Tier = 0


class AmbushKeys(FlankKeys, frozen=True):
    """How hard it is to ambush with some hidden units."""


class ConcealKeys(FlankKeys, frozen=True):
    """How hard it is to hide some units, in battle or `early`, before it."""

    early: bool = False


class PriceKeys(Shape, frozen=True):
    """What some units cost in d, to raise and for each year, and what they may do."""

    units: str


class LogisticsKeys(Shape, frozen=True):
    """An army's speed and days of supply on a roll. A fleet has `ships`, some `laden`."""

    units: str
    roll: Positive
    logistics: Tier = 0
    ships: Natural = 0
    laden: Natural = 0


def _units(tables: Tables, text: str) -> Stacks:
    if stacks := read_units(tables, [text]):
        return stacks
    raise Refused("name at least one unit, such as units=infantry")


def _placed(tables: Tables, keys: StrengthKeys) -> tuple[Troops, Situation]:
    general = General(0, 0, keys.offensive_strategy, keys.defensive_strategy)
    troops = tuple(Troop(stack, keys.stance, general) for stack in _units(tables, keys.units))
    facing_horse = any_mounted(tables, read_units(tables, [keys.against]))
    terrain, (_, fort) = read_terrain(tables, keys.terrain), read_fort(tables, keys.fort)
    return troops, Situation(terrain, fort, facing_horse)


def _strength(tables: Tables, keys: StrengthKeys) -> _Results:
    return [
        Figure("strength", rules.STRENGTH, strength(tables, *_placed(tables, keys)).terms),
        Figure("hp", rules.UNITS, hit_points(tables, _units(tables, keys.units))),
    ]


def _tactic(tables: Tables, rule: Rule, terms: Terms, tactics: int) -> _Results:
    terms = difficulty.led(tables, terms, [General(tactics)])
    die, needed = tables.tactics.die, difficulty.roll_needed(tables, terms)
    how = f"{needed} or more on a d{die}" if needed <= die else f"more than a d{die} can roll"
    chance = difficulty.chance(tables, terms)
    working = "no roll is needed" if needed == 1 else how
    # A chance is written as a fraction even where a decimal would end.
    return [
        Figure("difficulty", rule, terms),
        Figure("chance", rule, (Term(working, chance),))
        if chance.denominator == 1
        else Finding("chance", rule, str(chance), working),
    ]


def _movers(tables: Tables, keys: FlankKeys) -> Stacks:
    stacks = _units(tables, keys.units)
    if any(stack.unit == SIEGE for stack in stacks):
        raise Refused("siege weapons cannot flank, hide or ambush")
    return stacks


def _split(tables: Tables, keys: SplitKeys) -> _Results:
    terms = difficulty.split(tables, *_placed(tables, keys))
    return _tactic(tables, rules.SPLIT, terms, keys.tactics)


def _flank(tables: Tables, keys: FlankKeys) -> _Results:
    terms = difficulty.flank(tables, _movers(tables, keys))
    return _tactic(tables, rules.FLANK, terms, keys.tactics)


def _conceal(tables: Tables, keys: ConcealKeys) -> _Results:
    terms = difficulty.conceal(tables, _movers(tables, keys), keys.early)
    return _tactic(tables, rules.LIE_IN_WAIT if keys.early else rules.CONCEAL, terms, keys.tactics)


def _ambush(tables: Tables, keys: AmbushKeys) -> _Results:
    terms = difficulty.ambush(tables, _movers(tables, keys))
    return _tactic(tables, rules.AMBUSH_DIFFICULTY, terms, keys.tactics)


def _price(tables: Tables, keys: PriceKeys) -> _Results:
    kinds = [(stack, profile(tables, stack.unit)) for stack in _units(tables, keys.units)]
    needs = dict.fromkeys(need for _, kind in kinds for need in kind.needs)
    traits = [name for name, has in _TRAITS.items() if any(getattr(kind, has) for _, kind in kinds)]

    def each(amounts: Sequence[Fraction]) -> tuple[Term, ...]:
        pairs = zip(kinds, amounts, strict=True)
        return tuple(Term(f"{stack} x {exact(d)}", stack.count * d) for (stack, _), d in pairs)

    return [
        Figure("cost", rules.PRICES, each([kind.cost for _, kind in kinds])),
        Figure("upkeep", rules.PRICES, each([kind.upkeep for _, kind in kinds])),
        Finding("needs", rules.PRICES, ", ".join(needs) or "nothing"),
        Finding("traits", rules.UNITS, ", ".join(traits) or "none"),
    ]


def _logistics(tables: Tables, keys: LogisticsKeys) -> _Results:
    if keys.roll > tables.logistics.die:
        raise Refused(f"the roll is on a d{tables.logistics.die}, so it cannot be {keys.roll}")
    if keys.laden > keys.ships:
        raise Refused(f"a fleet of {keys.ships} cannot have {keys.laden} laden ships")
    stacks, general = _units(tables, keys.units), General(logistics=keys.logistics)
    speed = (term("roll", keys.roll), *speed_terms(tables, stacks, general))
    speed += (term("at least 1", max(0, 1 - int(total(speed)))),)
    supply = keys.roll + int(total(supply_terms(tables, stacks, general)))
    days = days_of_supply(tables, supply, keys.ships, keys.laden)
    return [
        Figure("speed", rules.SPEED, nonzero(speed)),
        Figure("days", rules.SUPPLY, (days,)),
    ]


CALCULATORS = (
    Calculator(
        "strength",
        StrengthKeys,
        _strength,
        "units=archer stance=defensive terrain=hills fort=walls",
    ),
    Calculator("split", SplitKeys, _split, "units=pikemen stance=offensive against=cavalry"),
    Calculator("flank", FlankKeys, _flank, "units=cavalry,infantry tactics=1"),
    Calculator("conceal", ConcealKeys, _conceal, "units=scout,archer early=yes"),
    Calculator("ambush", AmbushKeys, _ambush, "units=ambush,archer"),
    Calculator("price", PriceKeys, _price, "units=heavy-2,archer-3,siege-weapon"),
    Calculator("logistics", LogisticsKeys, _logistics, "units=infantry roll=1 ships=4 laden=4"),
)
