"""What a city's buildings give, and how they are built up and knocked down."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.names import counted, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.sums import nonzero
from ledger.core.kit.works import sites_falling_due
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings import tracks
from ledger.rulesets.erf.holdings.atlas import besieged
from ledger.rulesets.erf.holdings.cities import City, Works
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.tables import CENTER, Tables, percent

Levels = Mapping[str, int]


def output(tables: Tables, levels: Levels, what: str) -> Figure:
    """What some buildings give under one column of their table."""
    terms = (
        term(f"{title(name)} {level}", level * getattr(tables.buildings[name], what))
        for name, level in levels.items()
    )
    return Figure(what, rules.CITY, nonzero(terms))


def gives(tables: Tables, city: City, what: str) -> int:
    return int(output(tables, city.levels, what).value)


def walls(tables: Tables, city: City) -> int:
    """The strength of a city's walls. A breached Center adds nothing."""
    breached = city.damage.get(CENTER, 0) >= tables.war.building_hits
    whole = {name: n for name, n in city.levels.items() if not (breached and name == CENTER)}
    return int(output(tables, whole, "walls").value)


def upgrade_cost(tables: Tables, building: str, level: int) -> Figure:
    costs, central = tables.cities, building == CENTER
    each = costs.center_cost if central else costs.improvement_cost
    rule = rules.CENTER if central else rules.IMPROVE
    return Figure("cost", rule, (term(f"{each} x level {level}", each * level),))


def upgrade_turns(building: str, level: int) -> int:
    return level if building == CENTER else 1


def improvements_needed(building: str, level: int) -> int:
    return (level - 1) ** 2 if building == CENTER else 0


def pay_for_works(turn: SideTurn, at: str, cost: Figure, text: str) -> None:
    share = turn.discounts[at]
    saved = Term(f"Dirtamancy, {exact(share)}%", -cost.value * percent(share))
    tracks.pay(turn.clerk, turn.side, cost.rule, text, *cost.terms, saved)
    turn.discounts[at] = Fraction(0)


class Build(SideOrder, frozen=True):
    """Raise the Center or an improvement by a level. A city builds one thing at a time."""

    verb = "erf.build"
    patterns = ("build|upgrade <building> [at|in <city>]",)
    example = "build smithy at Alderhall"
    building: str
    city: str | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        city, name = turn.city(self.city), title(self.building)
        level = city.levels.get(self.building, 0) + 1
        if city.works:
            reason = f"{city.name} is building its {title(city.works.building)}."
            raise Impossible(rules.IMPROVE, reason)
        built = sum(n for each, n in city.levels.items() if each != CENTER)
        if built < (needed := improvements_needed(self.building, level)):
            reason = f"Level {level} needs {counted(needed, 'improvement')}, and it has {built}."
            raise Impossible(rules.CENTER, reason)
        cost = upgrade_cost(turn.tables, self.building, level)
        pay_for_works(turn, city.at, cost, f"{name} {level} at {city.name}")
        works = Works(self.building, turn.clerk.turn + upgrade_turns(self.building, level))
        text = f"It will be ready in turn {works.ready}."
        turn.clerk.change(side, replace(city, works=works), cost.rule, text)


def finish_works(turn: SideTurn) -> None:
    for city, works in sites_falling_due(turn.clerk, turn.side, City, lambda city: city.works):
        level = city.levels.get(works.building, 0) + 1
        built = replace(city, works=None, levels=city.levels | {works.building: level})
        rule = upgrade_cost(turn.tables, works.building, level).rule
        text = f"{city.name} finishes {title(works.building)} {level}."
        turn.clerk.change(turn.side, built, rule, text)


def repair(turn: SideTurn) -> None:
    for city in turn.side.all(City):
        if city.damage and not besieged(turn.clerk, turn.side, city):
            text = f"The buildings of {city.name} are whole again."
            turn.clerk.change(turn.side, replace(city, damage={}), rules.REPAIR, text)


def building_hits(tables: Tables, city: City, building: str) -> int:
    whole = city.levels.get(building, 0) * tables.war.building_hits
    return whole - city.damage.get(building, 0)


def batter(clerk: Clerk, side: Kingdom, city: City, building: str, damage: int) -> None:
    tables = clerk.tables(Tables)
    each, left = tables.war.building_hits, max(0, building_hits(tables, city, building) - damage)
    level = max(-(-left // each), int(building == CENTER))
    levels, hurt = city.levels | {building: level}, city.damage | {building: level * each - left}
    after = replace(
        city,
        levels={name: n for name, n in levels.items() if n},
        damage={name: n for name, n in hurt.items() if n},
    )
    after = replace(after, juice=min(city.juice, gives(tables, after, "juice")))
    if left:
        state = f"level {level}, {counted(left, 'hit')} left"
    else:
        state = "breached" if level else "destroyed"
    clerk.change(side, after, rules.BUILDING_HITS, f"{title(building)} at {city.name}: {state}.")
