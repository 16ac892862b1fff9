"""A war leader for simulations."""

from collections.abc import Iterator
from contextlib import suppress

from ledger.core.base.amounts import total
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak.campaign import forts, levy
from ledger.rulesets.yak.campaign.forces import Army, Officer, Resource, Walls, Works
from ledger.rulesets.yak.campaign.theatre import (
    at_war,
    in_money,
    musters,
    purse,
    strongholds,
    theatre,
)
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import PLAIN, SIEGE, Pick, headcount, profile

_MOST_UNITS = 12
_MOST_ARMIES = 3


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> list[str]:
    bot = _Bot(scope, kingdom, rng)
    commands = (line for army in bot.armies for line in bot.command(army))
    return [*bot.quarrel(), *bot.recruit(), *bot.build(), *commands]


class _Bot:
    def __init__(self, scope: Scope, kingdom: Kingdom, rng: Randomness) -> None:
        self.scope, self.kingdom, self.rng = scope, kingdom, rng
        self.tables = scope.tables(Tables)
        self.armies = [army for army in kingdom.all(Army) if army.stacks]
        self.homes = [town.at for town in musters(scope, kingdom)]
        self.places = theatre(scope).place(scope, kingdom)
        track = purse(scope)
        # The realm's own bot spends from the same purse, and the armies must be paid.
        self.spare = kingdom[track.id] / 2 - total(levy.bill(scope, kingdom)) if track else None

    def one_in(self, times: int) -> bool:
        return self.rng.randint(1, times) == 1

    def affords(self, unit: str) -> bool:
        kind, kingdom = profile(self.tables, unit), self.kingdom
        supplied = all(Resource(n).id in kingdom.holdings or kingdom[n] > 0 for n in kind.needs)
        price = in_money(self.scope, unit, 1, kind.cost).amount
        return supplied and (self.spare is None or price <= self.spare)

    def spelt(self, places: list[str]) -> list[str]:
        """Those that this kingdom can name."""
        names = []
        for at in places:
            with suppress(Refused, KeyError):
                name = self.places.spell(at)
                self.places.read(name.strip('"'))
                names.append(name)
        return names

    def quarrel(self) -> Iterator[str]:
        others = [k for k in self.scope.game.kingdoms if k is not self.kingdom and not k.retired]
        at_peace = not wars_of(self.scope.game, self.kingdom.id)
        if others and at_peace and levy.units(self.kingdom) > 1 and self.one_in(4):
            yield f"declare war on {self.rng.choice(others).id}"

    def recruit(self) -> Iterator[str]:
        kinds = [unit for unit in (PLAIN, *self.tables.upgrades) if self.affords(unit)]
        kinds += [SIEGE] * (bool(self.armies) and self.affords(SIEGE))
        if self.homes and kinds and levy.units(self.kingdom) < _MOST_UNITS:
            with suppress(Impossible):
                levy.check_room(self.scope, self.kingdom, 1)
                yield f"recruit 1 {self.rng.choice(kinds)}"

    def build(self) -> Iterator[str]:
        if self.kingdom.all(Works):
            return
        breaches = [walls.at for walls in self.kingdom.all(Walls) if walls.breached]
        yield from (f"repair {place}" for place in self.spelt(breaches))
        if self.one_in(20) and (self.spare is None or self.spare > 20):
            bare = [at for at in self.homes if not forts.walls_of(self.scope, self.kingdom, at)]
            yield from (f"fortify {place}" for place in self.spelt(bare)[:1])

    def command(self, army: Army) -> Iterator[str]:
        name, stack = f'"{army.name}"', self.rng.choice(army.stacks)
        unit = Pick(stack.unit, 1)
        idle = [officer for officer in self.kingdom.all(Officer) if not officer.army]
        if idle and army is self.armies[0]:
            yield f'assign "{idle[0].general.name}" to {name}'
        if stack.unit != SIEGE and self.one_in(3):
            ruses = [f"flank with {unit}", f"lie in wait with {unit}", "flee with 1 unit left"]
            yield f"plan {name}: {self.rng.choice(ruses)}"
            yield f"plan {name}: ambush"
        yield from self.campaign(army, name)
        if self.one_in(6):
            chores = [f"scout with {name}", f"subordinate {name}", f"detach {name}"]
            if headcount(army.stacks) > 2:
                chores.append(f"disband {unit} from {name}")
                new = f'"Column {self.rng.randint(1, 999)}"'
                chores += [f"form {new} with {unit} from {name}"] * (
                    len(self.armies) < _MOST_ARMIES
                )
            if army.at in self.homes and stack.unit == PLAIN and self.affords("heavy"):
                chores.append(f"equip {unit} in {name} as heavy")
            yield self.rng.choice(chores)

    def campaign(self, army: Army, name: str) -> Iterator[str]:
        scope, own = self.scope, self.kingdom.id
        foes = [realm.id for realm in scope.game.kingdoms if at_war(scope, own, realm.id)]
        if army.task and (not foes or self.one_in(8)):
            yield f"{'engage with' if foes and army.task.kind == 'besiege' else 'halt'} {name}"
        elif foes and not army.task and headcount(army.stacks) > 1:
            towns = [at for at, town in strongholds(scope).items() if town.owner in foes]
            foe = self.rng.choice(foes)
            errands = [f"chase {foe} with {name}", f"raid {foe} with {name}"]
            for place in self.spelt([at for at in towns if at != army.at])[:3]:
                errands += [f"march {name} to {place}"] * 3 + [f"besiege {place} with {name}"]
            yield self.rng.choice(errands)
