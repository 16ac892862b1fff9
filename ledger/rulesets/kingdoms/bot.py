"""A player for simulations, and a world for it to play in."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ledger.core.kit.bots import Bot, Budget, quoted
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.holdings import (
    BORDER,
    COAST,
    MILITARY,
    STATS,
    Arena,
    Character,
    Company,
    Continent,
    Estate,
    Location,
    Member,
    Region,
    Roots,
    Span,
    Voyage,
)
from ledger.rulesets.kingdoms.land import estates
from ledger.rulesets.kingdoms.land.tracks import POWER
from ledger.rulesets.kingdoms.tables import UNIT, Tables
from ledger.rulesets.kingdoms.travel import parties
from ledger.rulesets.kingdoms.travel.ways import Ways
from ledger.rulesets.kingdoms.world import atlas

# By turn in a round, so that all the bots agree.
_ROUND = 24
_SKIPS = {
    2: "none",
    3: "months",
    5: "years",
    9: "weeks",
    11: "years",
    15: "months",
    17: "years",
    23: "ages for 2 lifesteps",
}
_INBORN = ("phoenix", "stone-ink", "hunger", "listening")  # Omens that call for orders of their own
_FAMILY = 4
_MOST_COMPANIES = 2
_MOST_CONTINENTS = 4
_SYLLABLES = ("al", "bry", "cor", "dun", "el", "fen", "gar", "hol", "is", "mor", "ny", "tam", "ul")

_WORLD = """
[seasons]
Thaw = { descriptor = "mud and geese", opening = "the ice breaking", midpoint = "the eel run" }
Blaze = { descriptor = "dust", opening = "the first cicada", midpoint = "the white noon" }
Dark = { descriptor = "long frost", opening = "the last ferry", midpoint = "the lamp feast" }

[start]
invented = ["boats"]

[tables.kingdoms]
options.power-per-lifestep = 10
prices = { unit = 1, military = 2, border = 2 }

[fights]
"Seat 1" = "3x3"

[continents.Oru]
"""


def sample(names: Sequence[str]) -> str:
    """A set-up with two kingdoms to a coast, and room for as many regions again and ten more."""
    coasts = range(1, (len(names) + 1) // 2 + 1)
    lines = [f"{_WORLD}size = {2 * len(coasts) + 10}"]
    lines += [f'regions."Shore {n}" = {{ water = "coast", locations = 5 }}' for n in coasts]
    for number, name in enumerate(names):
        lines += [
            f"\n[kingdoms.{quoted(name)}]\npower = 12",
            f'capital = {{ name = "Seat {number + 1}", at = "Shore {number // 2 + 1}" }}',
            f'characters.Ada = {{ spd = 7, omens = "{_INBORN[number % len(_INBORN)]}" }}',
            'characters.Bram = { stage = "young-adult", parent = "Ada", spd = 4, mounted = true }',
        ]
    return "\n".join(lines) + "\n"


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    bot, turn = _Bot(scope, kingdom, rng), len(scope.game.world.all(Span)) + 1
    if skip := _SKIPS.get(turn % _ROUND, ""):
        yield f"vote {skip}"
    years = skip.startswith(("years", "ages"))
    yield from bot.govern()
    yield from bot.lead_passages()
    yield from bot.arm()
    for who in kingdom.all(Character):
        if who.fate or who.stage == "infant":
            continue
        yield from bot.spend_years(who) if years else bot.roam(who)
        yield from bot.bear_omens(who, years)


class _Bot(Bot):
    def __init__(self, scope: Scope, kingdom: Kingdom, rng: Randomness) -> None:
        super().__init__(scope, kingdom, rng)
        self.world, self.prices = scope.game.world, scope.tables(Tables).prices
        self.budget, self.held = Budget(kingdom[POWER.id]), atlas.estates(scope)
        self.own = kingdom.all(Estate)
        reached = atlas.continents_reached(scope, kingdom)
        self.regions = [each for each in self.world.all(Region) if each.continent in reached]
        self.free = [e for e in atlas.locations_in(scope, *self.regions) if e.id not in self.held]

    def new_name(self) -> str:
        return "".join(self.rng.sample(_SYLLABLES, 4)).title()

    def affords(self, price: Fraction | None) -> bool:
        """Set a price aside if there is Power for it. With none known, the GM would be asked."""
        return price is not None and self.budget.spend(price)

    def place_of(self, estate: Estate) -> str:
        """The location's name. A GM's edit may have left the estate's own copy of it behind."""
        return atlas.location(self.scope, estate.at).name

    def govern(self) -> Iterator[str]:
        towns = [each for each in self.own if each.name]
        if towns and not any(town.capital for town in towns):
            yield f'make "{self.place_of(towns[0])}" the capital'
        if self.free and self.one_in(3):
            place = self.free.pop(self.rng.randint(0, len(self.free) - 1))
            if self.affords(estates.settling_cost(self.scope, self.kingdom, place)[1].amount):
                yield f'settle "{self.new_name()}" at "{place.name}"'
        if towns and self.one_in(6):
            town, kind = self.rng.choice(towns), self.rng.choice([MILITARY, BORDER])
            if kind not in town.districts and self.affords(self.prices.get(kind)):
                yield f'build {kind} district at "{self.place_of(town)}"'
        shared = atlas.regions_held(self.scope, self.kingdom)
        others = (at for at, (owner, _) in self.held.items() if owner is not self.kingdom)
        if self.one_in(12) and any(atlas.location(self.scope, e).region in shared for e in others):
            yield "culture roll"

    def lead_passages(self) -> Iterator[str]:
        places = self.world.all(Location)
        for start in places:
            if start.passage_finder != self.kingdom.id or start.passage_to:
                continue
            if ends := [each for each in places if each.region != start.region]:
                yield f'passage from "{start.name}" to "{self.rng.choice(ends).name}"'

    def arm(self) -> Iterator[str]:
        """Raise and move companies, unless a battle system has a bot of its own for the armies."""
        if self.scope.mix.has_battles:
            return
        companies, posts = self.kingdom.all(Company), [each for each in self.own if each.musters]
        wants_more = posts and len(companies) < _MOST_COMPANIES
        if wants_more and self.one_in(3) and self.affords(self.prices.get(UNIT)):
            name, post = self.new_name(), self.rng.choice(posts)
            yield f'levy 1 unit as "{name} Spears" at "{self.place_of(post)}"'
        wars = wars_of(self.scope.game, self.kingdom.id)
        foes = [side for war in wars for side in (war.attacker, war.defender)]
        theirs = {at: k for at, (k, _) in self.held.items() if k is not self.kingdom}
        targets = [at for at, owner in theirs.items() if owner.id in foes]
        if companies and theirs and not wars and self.one_in(10):
            yield f"declare war on {self.rng.choice([*theirs.values()]).id}"
        for company in (each for each in companies if not each.under_way):
            if targets and company.at not in targets:
                yield from self.go(company, self.rng.choice(targets))
            elif not wars and self.one_in(15):
                yield f'dismiss "{company.name}"'

    def go(self, who: Member, to: str) -> Iterator[str]:
        if isinstance(who, Company):
            gates = parties.gates_in_the_way(self.scope, self.kingdom, who.at, to)
            to = gates[0] if gates else to
        start, end = atlas.location(self.scope, who.at), atlas.location(self.scope, to)
        if start != end and Ways(self.scope).best(start, end):
            wary = isinstance(who, Character) and "call" in who.omens
            means = " by land" if wary else ""
            yield f'travel "{who.name}" to "{end.name}"{means}'

    def roam(self, who: Character) -> Iterator[str]:
        name, voyage = f'"{who.name}"', self.kingdom.get(Voyage, who.voyage)
        if voyage and voyage.heading and voyage.visited and self.one_in(2):
            yield f"revisit 1 with {name}"
        if who.under_way:
            return
        region = atlas.region_of(self.scope, who.at)
        near = atlas.regions_on(self.scope, region.continent)
        boats = "boats" in almanac.clock(self.scope).invented
        arena = self.world.get(Arena, Arena(who.at, "", 0, 0).id)
        if arena and who.spd and not who.zone:
            yield f"dash {name} to A{min(2, arena.rows)}"
        elif boats and region.water == COAST and self.one_in(6):
            far = [e for e in self.world.all(Region) if e.water == COAST and e not in near]
            if far and (self.one_in(2) or len(self.world.all(Continent)) >= _MOST_CONTINENTS):
                shore = atlas.locations_in(self.scope, self.rng.choice(far))[0]
                yield f'sail {name} to "{shore.name}"'
            else:
                yield f'sail {name} in search of "{self.new_name()}"'
        elif len(near) < atlas.continent(self.scope, region.continent).size and self.one_in(6):
            yield f'explore "{self.new_name()}" with {name}'
        elif not atlas.is_settled(self.scope, who.at) and self.one_in(4):
            yield f"search with {name}"
        elif self.one_in(2):
            yield from self.go(who, self.rng.choice(atlas.locations_in(self.scope, *near)).id)
        if self.one_in(3):
            stat = self.rng.choice(STATS)
            deeds = ["speak near an old bell", "try to win the herders over", "kill a boar"]
            deeds.append(f"use {stat} and try to tame a colt")
            yield self.rng.choice([*(f"have {name} {e}" for e in deeds), f"save {name} {stat}"])

    def spend_years(self, who: Character) -> Iterator[str]:
        name, most = f'"{who.name}"', self.scope.tables(Tables).world.most_locations
        if who.voyage:
            return
        home = atlas.regions_on(self.scope, atlas.region_of(self.scope, who.at).continent)
        blank = [each for each in home if len(atlas.locations_in(self.scope, each)) < most]
        wild = [each for each in self.free if Roots(each.region).id not in self.kingdom.holdings]
        if wild and self.one_in(3):
            place = self.rng.choice(wild)
            self.free = [each for each in self.free if each.region != place.region]
            yield f'colonize "{place.name}" as "{self.new_name()}" with {name}'
        elif blank and not self.one_in(4):
            yield f'map "{self.rng.choice(blank).name}" with {name}'
        else:
            yield f"downtime {name} to study the old songs"
        if len(atlas.members(self.kingdom)) <= _FAMILY or who.stage == "elder":
            yield f'child "{self.new_name()}" of {name}'

    def bear_omens(self, who: Character, years: bool) -> Iterator[str]:
        name = f'"{who.name}"'
        children = [e for e in self.kingdom.all(Character) if e.parent == who.id and not e.fate]
        if "stone-ink" in who.omens:
            yield f"have {name} write Another day on the road"
        if "hunger" in who.omens and years:
            yield f"have {name} sacrifice an heirloom"
        if "phoenix" in who.omens and who.stage == "elder" and children and not years:
            yield f'burn {name} into "{children[0].name}"'
