"""A bot's peace: it settles, budgets, studies, builds, trades and spies."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from math import ceil

from ledger.core.base.amounts import total
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.kit.bots import Bot, sometimes
from ledger.core.kit.wars import war_between, wars_of
from ledger.core.maps.grid import in_order
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.common import forces, tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.culture import requirements, trait_names, traits
from ledger.rulesets.fko.economy import income
from ledger.rulesets.fko.holdings.land import City, Settler, Square, domain_of
from ledger.rulesets.fko.holdings.realm import (
    Achievement,
    Captive,
    Power,
    Riot,
    people_of,
    policy_of,
    study_of,
)
from ledger.rulesets.fko.land import borders, expansion, settlers, travel, works
from ledger.rulesets.fko.land.atlas import Atlas, distance
from ledger.rulesets.fko.land.sight import with_neighbours
from ledger.rulesets.fko.science import studies
from ledger.rulesets.fko.tables import Tables

_SMITHING = ("weaponsmithing", "armorsmithing")
_MAGIC = ("spell-concept", "arcane-art")
_LESSER_STUDIES = ("speed", "range", "advanced-formations", "roads", "bridges", "religion")
_IDLE_TRAITS = ("scientific-1", "diplomatic-1", "seafaring-1")  # of little use to a bot by then
_HOME_GUARD = 400  # people who stay when settlers leave
_CITY_GAP = 3  # squares, at the least, between a new city and any other
_UNEXPLORED, _GOOD_SITE = 12, 80  # in eighths of `land.worth`
_PURSE = 150  # the Wealth that is kept back for spies


def govern(scope: Scope, kingdom: Kingdom, rng: Randomness) -> list[str]:
    if not kingdom.all(City):
        return []
    bot = _Ruler(scope, kingdom, rng)
    return [
        *(*bot.settle(), *bot.budget(), *bot.set_policies(), *bot.choose_traits(), *bot.study()),
        *(*bot.cultivate(), *bot.build(), *bot.keep_order(), *bot.trade(), *bot.scheme()),
    ]


class _Ruler(Bot):
    def __init__(self, scope: Scope, kingdom: Kingdom, rng: Randomness) -> None:
        super().__init__(scope, kingdom, rng)
        self.tables, self.modifiers = scope.tables(Tables), Modifiers.of(scope, kingdom)
        self.atlas, self.own = Atlas.known_to(scope, kingdom), domain_of(kingdom).squares
        self.people = kingdom[tracks.POPULATION.id]
        self.cities, self.at_war = kingdom.all(City), bool(wars_of(scope.game, kingdom.id))
        self.horizon = with_neighbours(scope, self.own)
        self.wages = total(income.wages(scope, kingdom))
        self.joy = income.happiness_upkeep(self.tables, self.modifiers, self.people).value
        value = kingdom[tracks.CULTURAL_VALUE.id]
        self.spare = income.culture(self.tables, self.modifiers, value).value - self.joy
        self.sites = self._sites()
        cramped = self.people < _HOME_GUARD + self.tables.cities.settler
        self.growing = cramped or self.spare > (0 if self.sites else self.joy)

    def settle(self) -> Iterator[str]:
        bands, sites = self.kingdom.all(Settler), self.sites
        for band in (band for band in bands if not band.goal):
            if sites:
                yield f'found "{band.name}" at {self.rng.choice(sites)}'
            elif band.at in self.own:
                yield f'recall settlers "{band.name}"'
            else:
                yield f'send settlers "{band.name}" to {self.cities[0].at}'
        cost = total(settlers.price(self.tables, self.modifiers))
        if bands or not sites or self.people < cost + _HOME_GUARD:
            return
        name = f"Fort {(site := self.rng.choice(sites[:2]))}"
        if any(slug(city.name) == slug(name) for city in self.cities):
            return
        fleets = [fleet for fleet in forces.fleets(self.kingdom) if fleet.room >= cost]
        if ports := [c.at for c in self.cities if any(distance(c.at, f.at) <= 1 for f in fleets)]:
            yield from (f'raise settlers "{name}" at {ports[0]}', f'embark settlers "{name}"')
        else:
            yield f'found "{name}" at {site}'

    def _sites(self) -> list[str]:
        """The best few places for a city just beyond the border, with room for its squares."""
        atlas, terrain = self.atlas, self.tables.terrain

        @cache
        def worth(ground: str, goods: tuple[str, ...]) -> int:
            return int(8 * borders.worth(self.tables, Square(ground, goods)))

        @cache
        def promise(at: str) -> int:
            if not (square := atlas.get(at)):
                return _UNEXPLORED
            return 0 if square.owner else worth(square.terrain, square.goods)

        def dry(at: str) -> bool:
            return not ((square := atlas.get(at)) and terrain[square.terrain].water)

        rim = self.horizon.difference(self.own)
        scores = {
            at: score
            for at in in_order(filter(promise, with_neighbours(self.scope, rim)))
            if dry(at)
            and (score := 2 * promise(at) + sum(map(promise, atlas.around(at)))) >= _GOOD_SITE
        }
        best = sorted(scores, key=scores.__getitem__, reverse=True)
        return list(islice(filter(self._has_room, best), 4))

    def _has_room(self, at: str) -> bool:
        near = {at}
        for _ in range(_CITY_GAP - 1):
            near = with_neighbours(self.scope, near)
        return not any(square and square.city for square in map(self.atlas.get, near))

    def budget(self) -> Iterator[str]:
        """Split the Economy: upkeeps first, then any growth, then Production while it is low."""
        kingdom, tables, modifiers = self.kingdom, self.tables, self.modifiers
        squares, rating = income.lands(self.scope, self.atlas, kingdom), kingdom["happiness"]
        economy = income.economy(tables, modifiers, squares, rating, len(kingdom.all(Riot))).value

        def share(amount: Fraction) -> int:
            return min(ceil(100 * amount / economy), 100) if economy else 0

        food = share(income.food_upkeep(tables, modifiers, self.people).value)
        rest = max(100 - food - share(self.wages + 2), 0)
        growth = min(rest // 2, share(Fraction(15))) if self.growing else 0
        building = kingdom[tracks.PRODUCTION.id] < max(tables.works.values())
        production = (rest - growth) // 3 if building else 0
        shares = [food + growth, production, 100 - food - growth - production]
        if shares != [*map(int, policy_of(kingdom).economy)]:
            yield f"split economy {'/'.join(map(str, shares))}"

    def set_policies(self) -> Iterator[str]:
        policy, aim = policy_of(self.kingdom), 75 if self.spare > self.joy else 55
        if self.spare < 0 and policy.happiness_share is None:
            yield "split culture 10/90"  # so that the Cultural Value still grows
        elif self.spare >= 0 and policy.rating != aim:
            yield f"keep happiness at {aim}"
        if self.growing == bool(policy.food_stored):
            yield f"store {0 if self.growing else 100}% food"
        if self.growing and self.kingdom[tracks.FOOD.id] > 10:
            yield "invest 5 in growth"
        if not policy.donation:
            yield f"donate {self.tables.fortune.most_donated} to festivals"
        if self.at_war and not policy.protection:
            yield "protect with 2"
        if self.at_war == policy.hunts:
            yield "decline hunts" if self.at_war else "join hunts"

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
            if not requirements.unmet(self.scope, kingdom, id_, turn):
                open_.append(id_)
        higher = [id_ for id_ in open_ if trait_names.branch_and_step(id_)[1] > 1]
        picked = self.rng.choice(higher or open_ or ["focus wheat"])
        yield f"pick {picked}"
        steps = (*people_of(kingdom).traits, picked)
        for idle in (id_ for id_ in _IDLE_TRAITS if id_ in people_of(kingdom).traits):
            if f"{trait_names.branch_and_step(idle)[0]}-2" not in steps:
                yield f"swap {idle} for focus {self.rng.choice(list(self.tables.bonus_goods))}"
                break

    def study(self) -> Iterator[str]:
        def level(key: str) -> int:
            return study_of(self.kingdom, key).level

        wanted = (*_SMITHING, *(_MAGIC if self.kingdom["components"] else ()), *_LESSER_STUDIES)
        known = [key for key in wanted if key in self.tables.research]
        left = [k for k in known if level(k) != studies.top(self.tables, self.modifiers, k)]
        # The smiths' arts come first, and the others only a few levels behind.
        left.sort(key=lambda key: level(key) if key in _SMITHING else 3 * level(key) + 2)
        granted = self.kingdom[tracks.SCIENCE_GRANT.id]
        if granted or self.kingdom[tracks.WEALTH.id] > 2 * self.wages:
            yield from (f"research {key}" for key in left[: 2 if granted else 1])

    def cultivate(self) -> Iterator[str]:
        """Buy Cultural Value until the people can be kept happy, then land, and then Manna."""
        kingdom, stored = self.kingdom, self.kingdom[tracks.CULTURE.id]
        price = total(expansion.square_price(self.tables, self.modifiers))
        rim = (at for at in self.horizon if not self.atlas.owner(at))
        free = in_order(
            at for at in rim if kingdom.id in map(self.atlas.owner, self.atlas.beside(at))
        )
        spreading = free and kingdom[tracks.POTENTIAL_LAND.id]
        if spreading and stored >= price:
            best = max(free, key=lambda at: borders.worth(self.tables, self.atlas.get(at)))
            yield f"annex {best}"
        elif stored and self.modifiers.has("miracle-chance") and sometimes(self.rng, 0.1):
            yield from ("invest in manna", "pray for a good harvest")
        elif stored and (self.spare <= self.joy / 4 or kingdom[tracks.CULTURAL_VALUE.id] < price):
            yield "invest in cultural value"
        elif stored >= price:
            yield "invest in manna"
        if not kingdom.all(Achievement) and sometimes(self.rng, 0.05):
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
        if stored < min(self.tables.works.values()):
            return
        for work, at in self._wanted_works():
            try:
                works.check_site(self.tables, self.modifiers, self.atlas, self.kingdom, work, at)
            except Impossible:
                continue
            if stored >= works.price(self.tables, self.modifiers, work).value:
                yield f"build {work} at {at}"
            return
        if stored >= self.tables.cities.capacity_cost and sometimes(self.rng, 0.1):
            yield "buy 1 potential land"

    def _wanted_works(self) -> Iterator[tuple[str, str]]:
        """The works that one city could use, chosen anew each turn: its own, and a road home."""
        seat, city = self.cities[0].at, self.rng.choice(self.cities).at
        if self.at_war:
            yield "fortress", seat
        yield "harbor", city
        way = travel.search(self.atlas, seat, city, lambda _: True, lambda _: travel.FULL)
        yield from ((work, at) for at in way for work in ("bridge", "road"))
        yield "watch-post", city
        yield from (("stone-road", at) for at in way)

    def keep_order(self) -> Iterator[str]:
        kingdom, fortune = self.kingdom, self.tables.fortune
        for riot in kingdom.all(Riot):
            if forces.soldiers_at(kingdom, riot.at) >= fortune.riot_troops:
                yield f"quell riot at {riot.at}"
        for captive in kingdom.all(Captive):
            yield f"{self.rng.choice(['free', 'execute'])} spy of {slug(captive.of)}"
        if kingdom[tracks.TROPHIES.id] >= fortune.trophies_per_triumph:
            yield "exchange trophies"
        if kingdom[tracks.RESOURCE_POINTS.id]:
            yield "redeem point for wealth"

    def trade(self) -> Iterator[str]:
        """Buy metal as it is needed, and culture with whatever the treasury can spare."""
        science_cap = studies.cap(self.tables, self.kingdom[tracks.ECONOMY.id]).value
        surplus = self.kingdom[tracks.WEALTH.id] - _PURSE - 2 * self.wages - science_cap
        for power in self.scope.game.world.all(Power):
            for good, price in power.prices.items():
                if good == tracks.CULTURE.id:
                    amount = surplus // price if price else 0
                elif self.kingdom[good] > 300:
                    yield f"sell 50 {good} to {slug(power.name)}"
                    continue
                else:
                    amount = 20 if self.kingdom[good] < 20 and surplus > 20 * price else 0
                if amount >= 10:
                    surplus -= amount * price
                    yield f"buy {amount} {good} from {slug(power.name)}"

    def scheme(self) -> Iterator[str]:
        game, kingdom = self.scope.game, self.kingdom
        if kingdom[tracks.WEALTH.id] < _PURSE or not sometimes(self.rng, 0.1):
            return
        owners = {self.atlas.owner(at) or kingdom.id for at in self.horizon} - {kingdom.id}
        if not (neighbours := [id_ for id_ in sorted(owners) if not game.kingdom(id_).npc]):
            return
        rival = self.rng.choice(neighbours)
        missions = [f"spy on {rival}"]
        if war_between(game, kingdom.id, rival):
            deeds = ("incite riot in", "steal wealth from", "assassinate king of")
            missions += [f"{deed} {rival}" for deed in deeds]
            theirs = [(at, s.works) for at, s in self.atlas.known() if s.owner == rival and s.works]
            missions += [f"sabotage {built[-1]} of {rival} at {at}" for at, built in theirs[:2]]
        yield f"{self.rng.choice(missions)} with {self.rng.randint(10, 40)}"
