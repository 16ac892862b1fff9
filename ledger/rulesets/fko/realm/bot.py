"""A ruler for simulations, and a world for it to rule in. It knows only what its kingdom knows."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from ledger.core.amounts import total
from ledger.core.contract import Whim
from ledger.core.game import Kingdom
from ledger.core.names import slug
from ledger.core.rules import Impossible
from ledger.core.scope import Scope
from ledger.core.wars import war_between, wars_of
from ledger.rulesets.fko import forces
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import (
    culture,
    income,
    land,
    science,
    settlers,
    tracks,
    traits,
    travel,
    works,
)
from ledger.rulesets.fko.realm.atlas import Atlas, distance, in_order
from ledger.rulesets.fko.realm.holdings import (
    Achievement,
    Captive,
    City,
    Power,
    Riot,
    Settler,
    domain_of,
    people_of,
    policy_of,
    study_of,
)
from ledger.rulesets.fko.realm.sight import with_neighbours
from ledger.rulesets.fko.tables import Tables

_PEOPLES = (
    ("human", "agricultural", "expansionistic"),
    ("dwarf", "industrial", "militaristic"),
    ("elf", "arcanistic", "artistic"),
    ("half-orc", "militaristic", "nationalistic"),
    ("goblin", "expansionistic", "scientific"),
    ("gnoll", "agricultural", "commercial"),
    ("satyr", "artistic", "religious"),
)
_STUDIES = ("weaponsmithing", "armorsmithing", "spell-concept", "arcane-art", "speed", "range")
_HOME_GUARD = 400  # people who stay when settlers leave
_CITY_GAP = 3  # squares, at the least, between a new city and any other


def sample(names: Sequence[str]) -> str:
    """A generated map, the races in turn, and a market that nobody plays."""
    lines = []
    for number, name in enumerate(names):
        race, *picks = _PEOPLES[number % len(_PEOPLES)]
        lines += [f"[kingdoms.{json.dumps(name, ensure_ascii=False)}]", f'race = "{race}"']
        lines.append(f"traits = {json.dumps(picks)}\n")
    return "\n".join([*lines, '[npcs."The Market"]', "prices = { iron = 2, copper = 1 }\n"])


def play(scope: Scope, kingdom: Kingdom, whim: Whim) -> list[str]:
    if not kingdom.all(City):
        return []
    bot = _Ruler(scope, kingdom, whim)
    return [
        *(*bot.settle(), *bot.budget(), *bot.choose_traits(), *bot.study(), *bot.cultivate()),
        *(*bot.build(), *bot.keep_order(), *bot.trade(), *bot.scheme()),
    ]


class _Ruler:
    def __init__(self, scope: Scope, kingdom: Kingdom, whim: Whim) -> None:
        self.scope, self.kingdom, self.whim = scope, kingdom, whim
        self.tables, self.modifiers = scope.tables(Tables), Modifiers.of(scope, kingdom)
        self.atlas, self.own = Atlas.known_to(scope, kingdom), domain_of(kingdom).squares
        self.people = kingdom[tracks.POPULATION.id]
        self.expanding = True

    def sometimes(self, chance: float) -> bool:
        return self.whim.random() < chance

    def settle(self) -> Iterator[str]:
        bands, sites = self.kingdom.all(Settler), self._sites()
        self.expanding = bool(sites)
        for band in (band for band in bands if not band.goal):
            if sites:
                yield f'found "{band.name}" at {self.whim.choice(sites)}'
            elif band.at in self.own:
                yield f'recall settlers "{band.name}"'
            else:
                yield f'send settlers "{band.name}" to {self.kingdom.all(City)[0].at}'
        cost = total(settlers.price(self.tables, self.modifiers))
        if sites and not bands and self.people >= cost + _HOME_GUARD:
            taken = {slug(city.name) for city in self.kingdom.all(City)}
            site = self.whim.choice(sites[:2])
            if slug(name := f"Fort {site}") not in taken:
                yield f'found "{name}" at {site}'

    def _sites(self) -> list[str]:
        """The best few places for a city just beyond the border, with room for its squares."""
        fringe = with_neighbours(self.scope, with_neighbours(self.scope, self.own))
        around = with_neighbours(self.scope, with_neighbours(self.scope, fringe))
        cities = [at for at in around if (square := self.atlas.get(at)) and square.city]

        def promise(at: str) -> Fraction:
            square = self.atlas.get(at)
            free = not square or not square.owner
            return (land.worth(self.tables, square) if square else Fraction(3, 2)) * free

        scores = {
            at: 2 * promise(at) + sum(map(promise, self.atlas.around(at)))
            for at in in_order(fringe)
            if not (square := self.atlas.get(at))
            or not (square.owner or self.tables.terrain[square.terrain].water)
            if all(distance(at, city) >= _CITY_GAP for city in cities)
        }
        return sorted((at for at in scores if scores[at] >= 10), key=lambda at: -scores[at])[:4]

    def budget(self) -> Iterator[str]:
        """Upkeeps first; growth while there is land to settle or Culture to keep more content."""
        kingdom, tables, modifiers = self.kingdom, self.tables, self.modifiers
        squares, rating = income.lands(self.scope, self.atlas, kingdom), kingdom["happiness"]
        economy = income.economy(tables, modifiers, squares, rating, len(kingdom.all(Riot))).value
        joy = income.happiness_upkeep(tables, modifiers, self.people).value
        spare = income.culture(tables, modifiers, kingdom[tracks.CULTURAL_VALUE.id]).value - joy
        policy = policy_of(kingdom)

        def share(amount: Fraction) -> int:
            return min(ceil(100 * amount / economy), 100) if economy else 0

        food = share(income.food_upkeep(tables, modifiers, self.people).value)
        wealth = min(share(total(forces.upkeep(self.scope, kingdom)) + 2), 100 - food)
        rest = 100 - food - wealth
        cramped = self.people < _HOME_GUARD + tables.cities.settler
        if cramped or (self.expanding and spare > 0) or spare > joy:
            food += min(rest // 2, share(Fraction(15)))
        wealth += min(100 - food - wealth, 2 * (100 - food - wealth) // 3 + 1)
        if (shares := [food, 100 - food - wealth, wealth]) != [*map(int, policy.economy)]:
            yield f"split economy {'/'.join(map(str, shares))}"
        aim = 75 if spare > joy else 55
        if policy.rating != aim:
            yield f"keep happiness at {aim}"
        if not policy.donation:
            yield f"donate {tables.fortune.most_donated} to festivals"
        if wars_of(self.scope.game, kingdom.id) and not policy.protection:
            yield "protect with 2"

    def choose_traits(self) -> Iterator[str]:
        turn, kingdom = people_of(self.kingdom).pick_due, self.kingdom
        if traits.picks_owed(self.scope, kingdom, turn) <= 0:
            return
        open_ = []
        for id_, row in self.tables.traits.items():
            if row.choose != "nothing" or row.surprise or id_ in people_of(kingdom).traits:
                continue
            try:
                traits.next_step(self.scope, kingdom, id_)
            except Impossible:
                continue
            if not traits.unmet(self.scope, kingdom, id_, turn):
                open_.append(id_)
        artistic = [id_ for id_ in open_ if id_.startswith("artistic")]
        yield f"pick {self.whim.choice(artistic or open_ or ['focus wheat'])}"

    def study(self) -> Iterator[str]:
        def level(key: str) -> int:
            return study_of(self.kingdom, key).level

        wanted = _STUDIES if self.kingdom["components"] else (*_STUDIES[:2], *_STUDIES[4:])
        known = [key for key in wanted if key in self.tables.research]
        left = [k for k in known if level(k) != science.top(self.tables, self.modifiers, k)]
        # The smiths' arts come first, and the others only a few levels behind.
        left.sort(key=lambda key: level(key) * (1 if key in _STUDIES[:2] else 3))
        granted = self.kingdom[tracks.SCIENCE_GRANT.id]
        if granted or self.kingdom[tracks.WEALTH.id] > 2 * total(
            forces.upkeep(self.scope, self.kingdom)
        ):
            yield from (f"research {key}" for key in left[: 2 if granted else 1])

    def cultivate(self) -> Iterator[str]:
        kingdom, stored = self.kingdom, self.kingdom[tracks.CULTURE.id]
        price = total(culture.square_price(self.tables, self.modifiers))
        border = in_order(near for at in self.own for near in self.atlas.beside(at))
        free = [at for at in border if not self.atlas.owner(at)]
        if stored >= price and free and kingdom[tracks.POTENTIAL_LAND.id]:
            yield f"annex {max(free, key=lambda at: land.worth(self.tables, self.atlas.get(at)))}"
        elif stored and self.modifiers.has("miracle-chance") and self.sometimes(0.1):
            yield from ("invest in manna", "pray for a good harvest")
        elif stored and (kingdom[tracks.CULTURAL_VALUE.id] < 3 * price or not free):
            yield "invest in cultural value"
        if not kingdom.all(Achievement) and self.sometimes(0.05):
            yield "achieve Cathedral"
        if kingdom[tracks.SURVEYS.id]:
            edge = in_order(with_neighbours(self.scope, (at for at, _ in self.atlas.known())))
            unknown = (at for at in edge if not self.atlas.get(at))
            fit = [
                at
                for at in unknown
                if sum(map(bool, map(self.atlas.get, self.atlas.around(at)))) > 1
            ]
            if fit := fit[: int(kingdom[tracks.SURVEYS.id])]:
                yield f"explore {', '.join(fit)}"

    def build(self) -> Iterator[str]:
        stored = self.kingdom[tracks.PRODUCTION.id]
        for work, at in self._wishes():
            try:
                works.check_site(self.tables, self.modifiers, self.atlas, self.kingdom, work, at)
            except Impossible:
                continue
            if stored >= works.price(self.tables, self.modifiers, work).value:
                yield f"build {work} at {at}"
            return
        if stored >= self.tables.cities.capacity_cost:
            yield "buy 1 potential land"

    def _wishes(self) -> Iterator[tuple[str, str]]:
        seat, *others = (city.at for city in self.kingdom.all(City))
        if wars_of(self.scope.game, self.kingdom.id):
            yield "fortress", seat
        ways = [
            at
            for city in others
            for at in travel.plan(
                self.atlas, self.tables, self.modifiers, seat, city, lambda _: True
            )
        ]
        yield from ((work, at) for at in ways for work in ("bridge", "road"))
        yield from ((work, at) for work in ("watch-post", "harbor") for at in others[-1:])
        yield from (("stone-road", at) for at in ways)

    def keep_order(self) -> Iterator[str]:
        kingdom, fortune = self.kingdom, self.tables.fortune
        for riot in kingdom.all(Riot):
            if forces.soldiers_at(kingdom, riot.at) >= fortune.riot_troops:
                yield f"quell riot at {riot.at}"
        for captive in kingdom.all(Captive):
            yield f"{self.whim.choice(['free', 'execute'])} spy of {slug(captive.of)}"
        if kingdom[tracks.TROPHIES.id] >= fortune.trophies_per_triumph:
            yield "exchange trophies"
        if kingdom[tracks.RESOURCE_POINTS.id]:
            yield "redeem point for wealth"

    def trade(self) -> Iterator[str]:
        for power in self.scope.game.world.all(Power):
            for good, price in power.prices.items():
                if self.kingdom[good] > 300:
                    yield f"sell 50 {good} to {slug(power.name)}"
                elif self.kingdom[tracks.WEALTH.id] > 150 * price and self.sometimes(0.1):
                    yield f"buy 50 {good} from {slug(power.name)}"

    def scheme(self) -> Iterator[str]:
        game, kingdom = self.scope.game, self.kingdom
        near = with_neighbours(self.scope, self.own)
        owners = sorted({self.atlas.owner(at) or kingdom.id for at in near} - {kingdom.id})
        if not (neighbours := [id_ for id_ in owners if not game.kingdom(id_).npc]):
            return
        rival = self.whim.choice(neighbours)
        if kingdom[tracks.WEALTH.id] > 100 and self.sometimes(0.1):
            hostile = ("incite riot in", "steal wealth from", "assassinate king of")
            mission = (
                self.whim.choice(hostile) if war_between(game, kingdom.id, rival) else "spy on"
            )
            yield f"{mission} {rival} with {self.whim.randint(10, 40)}"
