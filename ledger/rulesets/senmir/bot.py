"""A player for simulations, and a world for it to play in."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import isqrt

from ledger.core.base.names import slug
from ledger.core.kit.wars import wars_of
from ledger.core.maps.grid import Square
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import economy, formulas, land
from ledger.rulesets.senmir.holdings import Land, Obstacle, Settlement
from ledger.rulesets.senmir.sight import known
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables

_PLOT = 4  # the side of each kingdom's share of a sample map
_SPREAD = (4, 3, 2, 3, 2, 2)


def sample(names: Sequence[str]) -> str:
    """Kingdoms in rows, two free squares apart, and a market town on the map's top edge."""
    across = isqrt(len(names) - 1) + 1
    down = -(-len(names) // across)
    corners = [(_PLOT * (n % across), _PLOT * (n // across)) for n in range(len(names))]
    hills = [str(Square(column + 4, row + 3)) for column, row in corners]
    lines = [f'[map]\nsize = "{across * _PLOT}x{down * _PLOT}"', f"terrain.hills = {hills}\n"]
    for number, (name, (column, row)) in enumerate(zip(names, corners, strict=True)):
        seat, farm = Square(column + 2, row + 2), Square(column + 3, row + 2)
        points = (f"{each} = {_SPREAD[(number + n) % 6]}" for n, each in enumerate(ATTRIBUTES))
        lines += [
            f"[kingdoms.{json.dumps(name, ensure_ascii=False)}]",
            f"attributes = {{ {', '.join(points)} }}",
            f'squares = ["{seat}", "{farm}"]',
            f'capital = {{ name = "Keep {seat}", at = "{seat}" }}',
            f'settlements = [{{ name = "Farm {farm}", level = "hamlet", at = "{farm}" }}]',
            "output = { timber = 2 }\n",
        ]
    lines += ['[npcs."The Market"]\nsquares = ["A1", "B1"]\noutput = { grain = 2 }']
    return "\n".join([*lines, 'wants = ["timber"]\n'])


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> list[str]:
    if land.is_annexed(kingdom):
        return []
    bot = _Bot(scope, kingdom, rng)
    return [*bot.trade(), *bot.expand(), *bot.build(), *bot.arm(), *bot.govern()]


class _Bot:
    def __init__(self, scope: Scope, kingdom: Kingdom, rng: Randomness) -> None:
        self.scope, self.kingdom, self.rng = scope, kingdom, rng
        self.tables = scope.tables(Tables)
        self.towns = [town for town in kingdom.all(Settlement) if town.level]
        self.upkeep = economy.upkeep_bill(scope, kingdom).value
        # Income may be dice, so it counts only on what is in hand.
        self.purse = kingdom["wealth"]

    def one_in(self, times: int) -> bool:
        return self.rng.randint(1, times) == 1

    def affords(self, price: Fraction) -> bool:
        """If so, the price is set aside."""
        if price > self.purse:
            return False
        self.purse -= price
        return True

    def trade(self) -> Iterator[str]:
        npcs = [realm for realm in self.scope.game.kingdoms if realm.npc]
        if not npcs or not self.one_in(3):
            return
        market = self.rng.choice(npcs)
        ours = [good for good in self.tables.goods if self.kingdom[good]]
        stocked = [] if self.scope.game.world.fog else self.tables.goods
        theirs = [good for good in stocked if market[good] and good not in ours]
        if ours:
            good = self.rng.choice(ours)
            yield f"sell {self.kingdom[good]} {good} to {market.id}"
        if theirs and self.affords(self.tables.trade.wanted_price):
            yield f"buy 1 {self.rng.choice(theirs)} from {market.id}"

    def expand(self) -> Iterator[str]:
        held = known(self.scope, Land, self.kingdom.id)
        barred = known(self.scope, Obstacle, self.kingdom.id)
        border, price = land.border(self.scope, self.kingdom), self.tables.costs.claim
        free = [at for at in border if at not in held and at not in barred]
        for_sale = [at for at in border if at in held and self.is_npc(held[at].owner)]
        if free and self.affords(price):
            yield f"claim {self.rng.choice(free)}"
        if for_sale and self.one_in(12) and self.affords(Fraction(10)):
            square = self.rng.choice(for_sale)
            yield f"offer {held[square].owner} 10 each for {square}"
        for war in wars_of(self.scope.game, self.kingdom.id):
            if war.attacker == self.kingdom.id and self.one_in(12):
                yield f"annex {war.defender}"

    def is_npc(self, realm: str) -> bool:
        return self.scope.game.kingdom(realm).npc

    def build(self) -> Iterator[str]:
        """Works add to the upkeep, so they wait until that is in the bank twice over."""
        if self.purse < 2 * self.upkeep:
            return
        sites = self.kingdom.all(Settlement)
        taken = {word for site in sites for word in (site.at, slug(site.name))}
        empty = [at for at in land.squares_of(self.kingdom) if at not in taken]
        if empty and self.one_in(3):
            at, level = self.rng.choice(empty), self.rng.choice([*self.tables.settlements][:3])
            price = self.tables.settlements[level].build
            if slug(f"Stead {at}") not in taken and self.affords(price):
                yield f'build {level} "Stead {at}" at {at}'
        if not self.towns:
            return
        town = self.rng.choice(self.towns)
        level = town.level or ""
        rising = self.tables.level_above(level) and not town.works and self.one_in(3)
        if rising and self.affords(formulas.upgrade(self.tables, level, town.capital)[1].value):
            yield f"upgrade {town.at}"
        if len(town.buildings) < self.tables.settlements[level].capacity and self.one_in(8):
            building = self.rng.choice([*self.tables.buildings] or ["market"])
            if self.affords(self.tables.buildings.get(building, Fraction())):
                yield f"build {building} in {town.at}"

    def arm(self) -> Iterator[str]:
        """A battle system has a bot of its own for the Troops."""
        if self.scope.mix.has_battles:
            return
        troops = self.kingdom["troops"]
        if troops and (self.kingdom["unrest"] or self.one_in(12)):
            yield "disband 1 troop"
        elif troops < self.kingdom["military"] and self.affords(self.tables.costs.troop):
            yield "raise 1 troop"

    def govern(self) -> Iterator[str]:
        if self.towns and not any(town.capital or town.next_capital for town in self.towns):
            yield f"move capital to {self.rng.choice(self.towns).at}"
        if self.one_in(10):
            yield f"check {self.rng.choice(ATTRIBUTES)} to settle a quarrel"
        if self.one_in(20) and self.affords(Fraction(3)):
            yield "spend 3 wealth on a feast"
        if self.upkeep and self.one_in(40):
            yield "refuse upkeep 1"
