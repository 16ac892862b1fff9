"""A player for simulations, and a world for it to play in."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ledger.core.base.names import slug
from ledger.core.kit.bots import Bot, Budget, lattice_side, quoted
from ledger.core.kit.wars import wars_of
from ledger.core.maps.grid import Square
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir.economy import upkeep
from ledger.rulesets.senmir.holdings import Land, Obstacle, Settlement, is_annexed
from ledger.rulesets.senmir.land.sight import known
from ledger.rulesets.senmir.land.squares import border, squares_of
from ledger.rulesets.senmir.settlements import costs
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables

_PLOT = 4  # the side of each kingdom's share of a sample map
_SPREAD = (4, 3, 2, 3, 2, 2)


def sample(names: Sequence[str]) -> str:
    """A set-up of kingdoms in rows, two free squares apart, with a market town at the top."""
    across = lattice_side(len(names))
    down = -(-len(names) // across)
    corners = [(_PLOT * (n % across), _PLOT * (n // across)) for n in range(len(names))]
    hills = [str(Square(column + 4, row + 3)) for column, row in corners]
    lines = [f'[map]\nsize = "{across * _PLOT}x{down * _PLOT}"', f"terrain.hills = {hills}\n"]
    for number, (name, (column, row)) in enumerate(zip(names, corners, strict=True)):
        seat, farm = Square(column + 2, row + 2), Square(column + 3, row + 2)
        points = (f"{each} = {_SPREAD[(number + n) % 6]}" for n, each in enumerate(ATTRIBUTES))
        lines += [
            f"[kingdoms.{quoted(name)}]",
            f"attributes = {{ {', '.join(points)} }}",
            f'squares = ["{seat}", "{farm}"]',
            f'capital = {{ name = "Keep {seat}", at = "{seat}" }}',
            f'settlements = [{{ name = "Farm {farm}", level = "hamlet", at = "{farm}" }}]',
            "output = { timber = 2 }\n",
        ]
    lines += ['[npcs."The Market"]\nsquares = ["A1", "B1"]\noutput = { grain = 2 }']
    return "\n".join([*lines, 'wants = ["timber"]\n'])


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> list[str]:
    if is_annexed(kingdom):
        return []
    bot = _Bot(scope, kingdom, rng)
    return [*bot.trade(), *bot.expand(), *bot.build(), *bot.arm(), *bot.govern()]


class _Bot(Bot):
    def __init__(self, scope: Scope, kingdom: Kingdom, rng: Randomness) -> None:
        super().__init__(scope, kingdom, rng)
        self.tables = scope.tables(Tables)
        self.towns = [town for town in kingdom.all(Settlement) if town.level]
        self.upkeep = upkeep.upkeep_bill(scope, kingdom).value
        # Income may be dice, so it counts only on what is in hand.
        self.budget = Budget(kingdom["wealth"])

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
        if theirs and self.budget.spend(self.tables.trade.wanted_price):
            yield f"buy 1 {self.rng.choice(theirs)} from {market.id}"

    def expand(self) -> Iterator[str]:
        held = known(self.scope, Land, self.kingdom.id)
        barred = known(self.scope, Obstacle, self.kingdom.id)
        beyond, price = border(self.scope, self.kingdom), self.tables.costs.claim
        free = [at for at in beyond if at not in held and at not in barred]
        for_sale = [at for at in beyond if at in held and self.is_npc(held[at].owner)]
        if free and self.budget.spend(price):
            yield f"claim {self.rng.choice(free)}"
        if for_sale and self.one_in(12) and self.budget.spend(Fraction(10)):
            square = self.rng.choice(for_sale)
            yield f"offer {held[square].owner} 10 each for {square}"
        for war in wars_of(self.scope.game, self.kingdom.id):
            if war.attacker == self.kingdom.id and self.one_in(12):
                yield f"annex {war.defender}"

    def is_npc(self, realm: str) -> bool:
        return self.scope.game.kingdom(realm).npc

    def build(self) -> Iterator[str]:
        """Order works, but only with twice the upkeep in the bank, since they add to it."""
        if self.budget.left < 2 * self.upkeep:
            return
        sites = self.kingdom.all(Settlement)
        taken = {word for site in sites for word in (site.at, slug(site.name))}
        empty = [at for at in squares_of(self.kingdom) if at not in taken]
        if empty and self.one_in(3):
            at, level = self.rng.choice(empty), self.rng.choice([*self.tables.settlements][:3])
            price = self.tables.settlements[level].build
            if slug(f"Stead {at}") not in taken and self.budget.spend(price):
                yield f'build {level} "Stead {at}" at {at}'
        if not self.towns:
            return
        town = self.rng.choice(self.towns)
        level = town.level or ""
        rising = self.tables.level_above(level) and not town.works and self.one_in(3)
        if rising and self.budget.spend(
            costs.upgrade_cost(self.tables, level, town.capital)[1].value
        ):
            yield f"upgrade {town.at}"
        if len(town.buildings) < self.tables.settlements[level].capacity and self.one_in(8):
            building = self.rng.choice([*self.tables.buildings] or ["market"])
            if self.budget.spend(self.tables.buildings.get(building, Fraction())):
                yield f"build {building} in {town.at}"

    def arm(self) -> Iterator[str]:
        """Raise or disband a Troop, unless a battle system has a bot of its own for that."""
        if self.scope.mix.has_battles:
            return
        troops = self.kingdom["troops"]
        if troops and (self.kingdom["unrest"] or self.one_in(12)):
            yield "disband 1 troop"
        elif troops < self.kingdom["military"] and self.budget.spend(self.tables.costs.troop):
            yield "raise 1 troop"

    def govern(self) -> Iterator[str]:
        if self.towns and not any(town.capital or town.next_capital for town in self.towns):
            yield f"move capital to {self.rng.choice(self.towns).at}"
        if self.one_in(10):
            yield f"check {self.rng.choice(ATTRIBUTES)} to settle a quarrel"
        if self.one_in(20) and self.budget.spend(Fraction(3)):
            yield "spend 3 wealth on a feast"
        if self.upkeep and self.one_in(40):
            yield "refuse upkeep 1"
