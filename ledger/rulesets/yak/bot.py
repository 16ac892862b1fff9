"""A war leader for simulations, on campaign and in a battle that goes by round, and its map."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ledger.core.base.amounts import total
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.kit.battles import open_battles_of
from ledger.core.kit.bots import Bot, other_kingdoms, quoted
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak.armies.recruiting import check_room
from ledger.rulesets.yak.armies.rosters import unit_count
from ledger.rulesets.yak.armies.upkeep import upkeep_bill
from ledger.rulesets.yak.battle.field import Field, Side
from ledger.rulesets.yak.forts.walls import walls_of
from ledger.rulesets.yak.holdings import Army, Officer, Resource, Walls, Works
from ledger.rulesets.yak.realm.theatre import at_war, recruiting_towns, strongholds, theatre
from ledger.rulesets.yak.realm.tracks import in_money, purse
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.picks import Pick
from ledger.rulesets.yak.units.profiles import PLAIN, SIEGE, profile
from ledger.rulesets.yak.units.stacks import headcount

_MOST_UNITS = 12
_MOST_ARMIES = 3


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> list[str]:
    bot = _Bot(scope, kingdom, rng)
    commands = (line for army in bot.armies for line in bot.command(army))
    return [*bot.quarrel(), *bot.recruit(), *bot.build(), *commands]


class _Bot(Bot):
    def __init__(self, scope: Scope, kingdom: Kingdom, rng: Randomness) -> None:
        super().__init__(scope, kingdom, rng)
        self.tables = scope.tables(Tables)
        self.armies = [army for army in kingdom.all(Army) if army.stacks]
        self.homes = [town.at for town in recruiting_towns(scope, kingdom)]
        self.places = theatre(scope).place(scope, kingdom)
        track = purse(scope)
        # The realm's own bot spends from the same purse, and the armies must be paid.
        self.spare = kingdom[track.id] / 2 - total(upkeep_bill(scope, kingdom)) if track else None

    def affords(self, unit: str) -> bool:
        kind, kingdom = profile(self.tables, unit), self.kingdom
        supplied = all(Resource(n).id in kingdom.holdings or kingdom[n] > 0 for n in kind.needs)
        price = in_money(self.scope, unit, 1, kind.cost).amount
        return supplied and (self.spare is None or price <= self.spare)

    def spelt(self, places: list[str]) -> list[str]:
        """The names of those places that this kingdom can name."""
        names = []
        for at in places:
            with suppress(Refused, KeyError):
                name = self.places.spell(at)
                self.places.read(name.strip('"'))
                names.append(name)
        return names

    def quarrel(self) -> Iterator[str]:
        others = other_kingdoms(self.scope, self.kingdom)
        at_peace = not wars_of(self.scope.game, self.kingdom.id)
        if others and at_peace and unit_count(self.kingdom) > 1 and self.one_in(4):
            yield f"declare war on {self.rng.choice(others).id}"

    def recruit(self) -> Iterator[str]:
        kinds = [unit for unit in (PLAIN, *self.tables.upgrades) if self.affords(unit)]
        if self.armies and self.affords(SIEGE):
            kinds.append(SIEGE)
        if self.homes and kinds and unit_count(self.kingdom) < _MOST_UNITS:
            with suppress(Impossible):
                check_room(self.scope, self.kingdom, 1)
                yield f"recruit 1 {self.rng.choice(kinds)}"

    def build(self) -> Iterator[str]:
        if self.kingdom.all(Works):
            return
        breaches = [walls.at for walls in self.kingdom.all(Walls) if walls.breached]
        yield from (f"repair {place}" for place in self.spelt(breaches))
        if self.one_in(20) and (self.spare is None or self.spare > 20):
            bare = [at for at in self.homes if not walls_of(self.scope, self.kingdom, at)]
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
                if len(self.armies) < _MOST_ARMIES:
                    chores.append(f"form {new} with {unit} from {name}")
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


def fight(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    battles = [battle for battle in open_battles_of(scope, kingdom) if battle.by_round]
    names = [battle.name for battle in battles]
    for battle in (battle for battle in battles if names.count(battle.name) == 1):
        field = Field.of(scope, battle)
        side = field.sides[battle.sides.index(kingdom.id)]
        yield from (f'{order} at "{battle.name}"' for order in _battle_orders(field, side, rng))


def _battle_orders(field: Field, side: Side, rng: Randomness) -> Iterator[str]:
    foe, stacks = field.foe(side), [stack for stack in side.host.stacks if stack.unit != SIEGE]
    if side.hidden:
        yield "ambush"
    if not (stacks and foe.host.stacks):
        return
    if 3 * side.headcount < headcount(foe.host.stacks):
        yield "flee"
        return
    yield "defend" if side.host.cover else rng.choice(["attack", "attack", "defend"])
    riders = [stack for stack in stacks if profile(field.tables, stack.unit).mounted]
    unit, target = (Pick(rng.choice(each).unit, 1) for each in (riders or stacks, foe.host.stacks))
    choices = [f"flank with {unit}", "hold", "stand fast", f"lose {unit.kind}", "rejoin"]
    if headcount(stacks) > 1:
        choices += [f"split {target} with {unit}", f"conceal {unit}", f"hunt with {unit}"]
        choices += [f"sally with {unit}", f"guard with {unit}", f"lead from {unit.kind}"]
    yield "reveal" if foe.host.lurking else rng.choice(choices)


def sample(names: Sequence[str]) -> str:
    """A ring of capitals, with a field between each and the next."""
    lines = []
    for number, name in enumerate(names, 1):
        owner, before = quoted(name), number - 1 or len(names)
        roads = ", ".join(f'"Field {n}" = 30' for n in dict.fromkeys((before, number)))
        lines += [
            f'[places."Keep {number}"]\nowner = {owner}\nsettlement = "capital"',
            f'roads = {{ {roads} }}\n[places."Field {number}"]',
            f'terrain = "{("plains", "hills", "forest")[number % 3]}"',
            f"[kingdoms.{owner}]\ntreasury = 12\nincome = 6",
            'resources = ["horses", "iron"]',
            'armies = [{ name = "Host", units = ["2 infantry", "archer", "cavalry"] }]',
            f'generals = [{{ name = "Marshal", {("tactics", "logistics")[number % 2]} = 1 }}]\n',
        ]
    return "\n".join(lines)
