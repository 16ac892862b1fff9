"""What a city gives, how it is built up and knocked down, and how it changes hands."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.audience import EVERYONE
from ledger.core.base.names import counted, slug, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.maps import hexes
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules, tracks
from ledger.rulesets.erf.actions import Action, SideTurn
from ledger.rulesets.erf.atlas import Atlas, besieged, city_at, site_at, standing
from ledger.rulesets.erf.holdings import City, Site, Works
from ledger.rulesets.erf.parties import Pick
from ledger.rulesets.erf.tables import CENTER, Tables, percent

Levels = Mapping[str, int]


def output(tables: Tables, levels: Levels, what: str) -> Figure:
    """`what` is a column of the table of buildings."""
    terms = (
        term(f"{title(name)} {level}", level * getattr(tables.buildings[name], what))
        for name, level in levels.items()
    )
    return Figure(what, rules.CITY, tuple(each for each in terms if each.amount))


def gives(tables: Tables, city: City, what: str) -> int:
    return int(output(tables, city.levels, what).value)


def walls(tables: Tables, city: City) -> int:
    """A breached Center gives none."""
    breached = city.damage.get(CENTER, 0) >= tables.war.building_hits
    standing = {name: n for name, n in city.levels.items() if not (breached and name == CENTER)}
    return int(output(tables, standing, "walls").value)


def upgrade_cost(tables: Tables, building: str, level: int) -> Figure:
    costs, central = tables.cities, building == CENTER
    each = costs.center_cost if central else costs.improvement_cost
    rule = rules.CENTER if central else rules.IMPROVE
    return Figure("cost", rule, (term(f"{each} x level {level}", each * level),))


def upgrade_turns(building: str, level: int) -> int:
    return level if building == CENTER else 1


def improvements_needed(building: str, level: int) -> int:
    return (level - 1) ** 2 if building == CENTER else 0


def _pay_for(turn: SideTurn, at: str, cost: Figure, text: str) -> None:
    share = turn.discounts[at]
    saved = Term(f"Dirtamancy, {exact(share)}%", -cost.value * percent(share))
    tracks.pay(turn.clerk, turn.side, cost.rule, text, *cost.terms, saved)
    turn.discounts[at] = Fraction(0)


class Build(Action, frozen=True):
    """Raise the Center or an improvement by a level. A city builds one thing at a time."""

    verb = "erf.build"
    patterns = ("build|upgrade <building> [at|in <city>]",)
    example = "build smithy at Alderhall"
    building: str
    city: str | None = None

    def carry_out(self, turn: SideTurn) -> None:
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
        _pay_for(turn, city.at, cost, f"{name} {level} at {city.name}")
        works = Works(self.building, turn.clerk.turn + upgrade_turns(self.building, level))
        text = f"It will be ready in turn {works.ready}."
        turn.clerk.change(turn.side, replace(city, works=works), cost.rule, text)


class Found(Action, frozen=True):
    """Found a city where one of your characters stands."""

    verb = "erf.found"
    patterns = ("found <name> with|using|by <unit>",)
    example = 'found "New Alder" with Bram'
    name: str
    unit: Pick

    def carry_out(self, turn: SideTurn) -> None:
        founder = turn.unit(self.unit)
        if not (founder.design.role and founder.lasting):
            raise Impossible(rules.FOUNDING, "Only a character of the side can found a city.")
        check_site(turn.clerk, self.name, founder.at, turn.tables.cities.spacing)
        _pay_for(turn, founder.at, upgrade_cost(turn.tables, CENTER, 1), f"Founding {self.name}")
        city = City(self.name, founder.at, {CENTER: 1})
        establish(
            turn.clerk, turn.side, city, rules.FOUNDING, f"{turn.side.name} founds {city.name}"
        )


def check_site(scope: Scope, name: str, at: str, spacing: int = 1) -> None:
    if "infantry" in (atlas := Atlas(scope)).ground(at).barred:
        raise Impossible(rules.FOUNDING, f"No city can stand on {atlas.terrain(at)}, as at {at}.")
    for site in scope.game.world.all(Site):
        if slug(site.name) == slug(name):
            raise Impossible(rules.FOUNDING, f"There is a city called {site.name} already.")
        if hexes.distance(site.at, at) < spacing:
            apart = counted(spacing, "hex", "hexes")
            raise Impossible(rules.FOUNDING, f"Cities stand {apart} apart, and there is {site}.")


def establish(clerk: Clerk, side: Kingdom | None, city: City, rule: Rule, news: str) -> None:
    """Put a city in a side's hands or in nobody's, and let everyone know."""
    site = Site(city.name, city.at, side.id) if side else Site(city.name, city.at, "", city.levels)
    if site_at(clerk.game, city.at):
        clerk.change(clerk.game.world, site, rule, f"{news}.")
    else:
        clerk.add(clerk.game.world, site, rule, f"{news} at {city.at}.", to=EVERYONE)
    if side:
        clerk.add(side, city, rule, f"{city.name} is now {side.name}'s.")


def hand_over(clerk: Clerk, site: Site, taker: Kingdom | None, rule: Rule, news: str) -> None:
    """The buildings go with a city. What it was building, popping and storing is lost."""
    city = City(site.name, site.at, site.levels)
    if site.owner and (held := city_at(loser := clerk.game.kingdom(site.owner), site.at)):
        city = held.outside
        clerk.remove(loser, held, rule, f"{city.name} is no longer {loser.name}'s.")
    establish(clerk, taker, city, rule, news)


def cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, places: Sequence[str]) -> None:
    sites = [site for site in clerk.game.world.all(Site) if site.at in places]
    if foreign := [site for site in sites if site.owner != giver.id]:
        raise Impossible(rules.CITY, f"{giver.name} does not hold {foreign[0].name}.")
    if not standing(taker):
        raise Impossible(rules.FALL, f"{taker.name} is out of the game.")
    for site in sites:
        hand_over(clerk, site, taker, rules.CITY, f"{giver.name} cedes {site.name} to {taker.name}")


def finish_works(turn: SideTurn) -> None:
    for city in turn.side.all(City):
        if (works := city.works) and works.ready <= turn.clerk.turn:
            level = city.levels.get(works.building, 0) + 1
            built = replace(city, works=None, levels=city.levels | {works.building: level})
            rule = upgrade_cost(turn.tables, works.building, level).rule
            with turn.clerk.because(turn.side.origin(city, "works")):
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
    state = f"level {level}, {counted(left, 'hit')} left" if left else "destroyed"
    state = "breached" if level and not left else state
    clerk.change(side, after, rules.BUILDING_HITS, f"{title(building)} at {city.name}: {state}.")
