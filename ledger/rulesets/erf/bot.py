"""A player that keeps its side solvent, marches on the nearest city and uses its magic."""

from collections.abc import Iterator, Sequence
from string import Template

from ledger.core.kit.bots import Bot, lattice_side, sometimes
from ledger.core.kit.sightings import sightings
from ledger.core.maps import hexes
from ledger.core.maps.grid import Square
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.economy import treasury
from ledger.rulesets.erf.holdings.atlas import standing
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.sides import Loan
from ledger.rulesets.erf.holdings.spells import Link, Trap
from ledger.rulesets.erf.holdings.units import Design, Glimpse, Unit
from ledger.rulesets.erf.holdings.world import Site
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.traits import trees
from ledger.rulesets.erf.traits.ranks import why_barred
from ledger.rulesets.erf.units import abilities, designs, roster
from ledger.rulesets.erf.units.parties import unquoted

_NAMES = ("Ash", "Briar", "Cole", "Dara", "Edda", "Fenn", "Gale", "Hart", "Isa", "Jory", "Lark")
_RESERVE = 1_500

# What a caster of each discipline may try. A line is given only if all its blanks can be filled.
_SPELLS = {
    "findamancy": ("find units around $goal within 1", "pierce $goal for 8 juice"),
    "predictamancy": (
        "reroll attack dice below 3 for 15 juice",
        "reroll enemy defense dice above 3 for 20 juice",
    ),
    "mathamancy": ("calculate 1 on attack dice for 15 juice",),
    "turnamancy": ("turn $foe", "hasten $home for 10 juice"),
    "dollomancy": ("conjure $own", 'craft "Scarf" giving 1 defense for $me', "mend $golem"),
    "weirdomancy": (
        *("quicken $me by 1", "phase $me", "endow $me with flying"),
        *("strip ranged from enemy $foe", 'open portal "Door" for 10 juice'),
    ),
    "dirtamancy": (
        *("lay traps for 10 juice", "prepare $home for 10 juice", "conjure $own", "mend $golem"),
        *("disarm traps at $trap", "arm traps at $trap"),
    ),
    "changemancy": ("change $troop into $design",),
    "dittomancy": ("dupe $troop", "redouble $archer", "replicate 1 troop at $home"),
    "lookamancy": ("look at $goal", "pierce $goal for 15 juice"),
    "thinkamancy": ("dominate $foe for 1 turn", "link $peer", "thinkagram to $rival Yield."),
    "foolamancy": ("veil $me", "double $troop"),
    "flower-power": ("poison $foe", "pacify $foe", "conjure $own", "call truce at $here"),
    "signamancy": ("disguise $me as $design",),
    "date-a-mancy": ("match all at $here against $foe for 15 juice",),
    "shockamancy": ("shock $foe for 10 juice", "stun $foe"),
    "croakamancy": ("uncroak at $front",),
    "retconjuration": ("shock $foe for 15 juice", "enrich for 15 juice"),
    "hat-magic": ('make hats "Topper" for 10 juice', "pull $mindless", 'hand "Topper" to $troop'),
    "carnymancy": ("rig attack dice for 15 juice", "rig enemy attack dice for 15 juice"),
    "rhyme-o-mancy": ("rhyme $me by 1", "amplify $peer for 10 juice"),
    "luckamancy": ("swap attack dice for 20 juice",),
    "healomancy": ("heal $hurt",),
    "moneymancy": ("enrich for 15 juice", "mint 100 gems"),
}


def play(scope: Scope, side: Kingdom, rng: Randomness) -> Iterator[str]:
    if standing(side) and side.all(Unit):
        bot = _Bot(scope, side, rng)
        for part in (bot.study, bot.cast, bot.spend, bot.dabble, bot.campaign):
            yield from part()


class _Bot(Bot):
    def __init__(self, scope: Scope, side: Kingdom, rng: Randomness) -> None:
        super().__init__(scope, side, rng)
        self.tables = scope.tables(Tables)
        self.units = [unit for unit in side.all(Unit) if unit.real]
        self.cities, self.designs = side.all(City), side.all(Design)
        self.foes = [seen.holding for seen in sightings(side, Glimpse)]
        self.sites = [site for site in scope.game.world.all(Site) if site.owner != side.id]
        self.purse = side["shmuckers"]

    def goal(self, at: str) -> Site | None:
        return min(self.sites, key=lambda site: hexes.distance(at, site.at), default=None)

    def study(self) -> Iterator[str]:
        for unit in self.units:
            if unit.lessons and unit.design.role:
                allowed = trees.open_to(unit.design.role, bool(unit.office))
                able = [trait for trait in allowed if not why_barred(unit.traits, trait)]
                begun = [trait for trait in able if trees.PRIMARY[trait] in unit.traits]
                if able:
                    yield f"train {unit.number} in {self.rng.choice(begun or able)}"
            if points := unit.level_points + unit.trait_points:
                stat = "juice" if unit.design.role == "caster" else "attack"
                yield f"assign {points} {stat} to {unit.number}"

    def cast(self) -> Iterator[str]:
        for unit in self.units:
            for discipline in (trait for trait in unit.traits if trait in _SPELLS):
                blanks = self._blanks(unit, discipline)
                lines = (Template(line).safe_substitute(blanks) for line in _SPELLS[discipline])
                if ready := [line for line in lines if "$" not in line]:
                    line = self.rng.choice(ready)
                    named = line.startswith(("thinkagram", "hand"))
                    yield line if named else f"{line} using {unit.number}"

    def _blanks(self, caster: Unit, discipline: str) -> dict[str, object]:
        def close(at: str) -> bool:
            return hexes.distance(caster.at, at) <= self.tables.magic.reach

        near = [unit for unit in self.units if close(unit.at) and unit is not caster]
        foes = [foe for foe in self.foes if close(foe.at) and foe.title != "Ruler"]
        plain = [design for design in self.designs if not design.knight]
        goal = self.goal(caster.at)
        choices: dict[str, Sequence[object]] = {
            "me": [caster.number],
            "here": [caster.at],
            "goal": [goal.at] if goal else [],
            "rival": [goal.owner] if goal and goal.owner else [],
            "home": [city.at for city in self.cities if close(city.at)],
            "trap": [trap.at for trap in self.kingdom.all(Trap) if trap.at == caster.at],
            "foe": [foe.number for foe in foes],
            "front": [foe.at for foe in foes],
            "troop": [unit.number for unit in near if not unit.design.role],
            "archer": [unit.number for unit in near if abilities.has(unit, "ranged")],
            "peer": [unit.number for unit in near if unit.design.role == "caster"],
            "hurt": [unit.number for unit in near if unit.wounds],
            "golem": [u.number for u in near if u.wounds and u.design.subtype.endswith("golem")],
            "design": [unquoted(design.name) for design in plain],
            "mindless": [unquoted(d.name) for d in plain if "mindless" in d.specials],
            "own": [unquoted(d.name) for d in plain if trees.SUBTYPES.get(d.subtype) == discipline],
        }
        return {name: self.rng.choice(some) for name, some in choices.items() if some}

    def spend(self) -> Iterator[str]:
        tables, side = self.tables, self.kingdom
        margin = treasury.income(tables, side).value - treasury.upkeep(tables, side).value
        for city in self.cities:
            mine = (d for d in self.designs if not d.knight or d.knight.at == city.at)
            cheap = [d for d in mine if 0 < 3 * designs.upkeep(tables, d).value < margin]
            if cheap and not city.queue:
                design = self.rng.choice(cheap)
                if (price := designs.price(tables, design).value) < self.purse:
                    self.purse -= price
                    yield f"pop {unquoted(design.name)} at {city.at}"
            building = self.rng.choice(list(tables.buildings))
            cost = buildings.upgrade_cost(tables, building, city.levels.get(building, 0) + 1).value
            if not city.works and cost + _RESERVE < self.purse:
                self.purse -= cost
                yield f"build {building} at {city.at}"

    def dabble(self) -> Iterator[str]:
        """Give, now and then, one of the orders that a side seldom needs."""
        side, rng = self.kingdom, self.rng
        name, unit = f"{rng.choice(_NAMES)} of {rng.choice(_NAMES)}", rng.choice(self.units)
        lines = [f"screen with {unit.number}", "borrow 500"]
        if sum(not design.subtype for design in self.designs) < self.tables.designs.standard:
            lines.append(f'design "{name}" as infantry 3/4/1/2')
        if side.all(Loan):
            lines.append("repay 500")
        if side["gems"] >= 100:
            lines.append("cash 100 gems")
        lines += [f"unlink {link.members[0]}" for link in side.all(Link)]
        for each in {each.title: each for each in self.units}.values():
            if each.title == "Caster":
                lines += [f"store 5 juice from {each.number}", f"have {each.number} cast a mist"]
            elif each.title == "Warlord":
                lines += [f"name {each.number} heir", f'found "{name}" with {each.number}']
        if not unit.design.role:
            lines.append(f"disband {unit.number}")
        if roster.holder_of(side, "heir"):
            lines.append("abdicate")
        lines += self._city_errands(name)
        if sometimes(rng, 1 / 2):
            yield rng.choice(lines)

    def _city_errands(self, name: str) -> Iterator[str]:
        if not (self.cities and self.designs):
            return
        rng = self.rng
        city, design = rng.choice(self.cities), unquoted(rng.choice(self.designs).name)
        for verb in ("pop", "hire"):
            yield f'{verb} {rng.choice(("warlord", "caster"))} "{name}" as 5/8/4/3 at {city.at}'
        yield f"hire {design} at {city.at}"
        yield f"scrap {design}"
        yield f'knight {design} as "{name}" at {city.at} with 4 attack plus 5 hits'
        if city.queue:
            yield f"cancel 1 popping at {city.at}"

    def campaign(self) -> Iterator[str]:
        """Have each stack fight what it sees, and march. The ruler stays at home."""
        stacks: dict[str, list[Unit]] = {}
        for unit in self.units:
            stacks.setdefault(unit.at, []).append(unit)
        for at, stack in stacks.items():
            goal, reach = self.goal(at), max(abilities.reach(self.tables, unit) for unit in stack)
            targets = [foe.at for foe in self.foes if hexes.distance(at, foe.at) <= reach]
            engines = [unit for unit in stack if abilities.is_siege(unit)]
            if goal and goal.owner and goal.at in targets and engines and self.rng.randint(0, 1):
                yield f"bombard center at {goal.at} with siege at {at}"
            if targets:
                yield f"attack {self.rng.choice(targets)} with all at {at}"
            marchers = [str(unit.number) for unit in stack if unit.office != "ruler"]
            garrisoned = any(city.at == at for city in self.cities) and len(marchers) < 4
            if goal and marchers and not garrisoned:
                yield f"move {', '.join(marchers[:25])} to {goal.at}"


_SIDE = """
[kingdoms."{name}"]
cities = [{{ name = "{name} Keep", at = "{at}" }}]
ruler = {{ name = "Regent", stats = "10/3/4/3", traits = {{ rulership = 4, estates = 4 }} }}
warlords = [{{ name = "Marshal", stats = "5/8/4/3", traits = {{ leadership = 2 }} }}]
casters = [{casters}]
units = [{{ design = "Piker", count = 2 }}, {{ design = "Archer" }}, {{ design = "Ram" }}]
designs.Piker = {{ stats = "3/3/2/2" }}
designs.Archer = {{ stats = "2/5/1/2", features = ["ranged"] }}
designs.Ram = {{ stats = "2/18/0/2", type = "siege" }}
designs.Hound = {{ stats = "2/3/0/4", type = "cavalry", features = ["mindless"] }}
"""
_SPACING = 5


def sample(names: Sequence[str]) -> str:
    """Sides on a square lattice, with two casters each. Eight sides have all the disciplines."""
    across = lattice_side(len(names))
    size = across * _SPACING
    ground = ("." * 7 + "l.f..h..") * (size // 15 + 2)
    rows = [list(ground[row * 4 % 15 :][:size]) for row in range(size)]
    classes, sides = list(trees.MAGIC.items()), []
    for number, name in enumerate(names):
        row, column = (_SPACING * each + 3 for each in divmod(number, across))
        rows[row - 1][column - 1] = "."
        first, three = classes[number % len(classes)]
        second, others = classes[(number + 3) % len(classes)]
        skills = (f"{first} = 2, {three[0]} = 1, {three[1]} = 1", f"{second} = 2, {others[2]} = 2")
        casters = ", ".join(
            f'{{ name = "{called}", stats = "5/8/4/3", traits = {{ {skill} }} }}'
            for called, skill in zip(("Sage", "Adept"), skills, strict=True)
        )
        sides.append(_SIDE.format(name=name, at=Square(column, row), casters=casters))
        for subtype, discipline in trees.SUBTYPES.items():
            if discipline in (*three[:2], others[2]):
                sides.append(
                    f'designs.Thrall = {{ stats = "5/3/1/2", features = ["{subtype}"] }}\n'
                )
                break
    drawn = "".join(f'  "{"".join(row)}",\n' for row in rows)
    return f"\n[map]\nrows = [\n{drawn}]\n" + "".join(sides)
