"""Popping units in cities, and letting them go."""

from msgspec.structs import replace

from ledger.core.base.amounts import Term, term
from ledger.core.base.names import counted, listed, slug
from ledger.core.base.rules import RULING, Impossible
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.holdings import tracks
from ledger.rulesets.erf.holdings.atlas import standing_side
from ledger.rulesets.erf.holdings.cities import City, Popping
from ledger.rulesets.erf.holdings.units import Design, Role, Stats, Unit
from ledger.rulesets.erf.juice.rigging import Throw, rigged
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.production.drafting import slots_taken
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.tables import Gait
from ledger.rulesets.erf.units import designs, roster
from ledger.rulesets.erf.units.parties import Party, check_name_is_free, plural


def batch_name(design: Design, count: int, name: str) -> str:
    return name or counted(count, design.name, plural(design.name))


def _queue(turn: SideTurn, at: str | None, design: Design, count: int, name: str = "") -> None:
    """Pay for units, and put them in a city's queue."""
    tables, city = turn.tables, turn.city(design.knight.at if design.knight and not at else at)
    roster.check_count(count)
    if design.knight and design.knight.at != city.at:
        raise Impossible(rules.KNIGHTS, f"{design.name} pops only at {design.knight.at}.")
    busy = [each.design for each in city.queue] + [unit.design for unit in turn.popped[city.at]]
    needed, slots = len(slots_taken([*busy, design])), buildings.gives(tables, city, "slots")
    if needed > slots:
        names = listed(dict.fromkeys(each.name for each in (*busy, design)))
        reason = f"{city.name} has {counted(slots, 'slot')}, and {names} would take {needed}."
        raise Impossible(rules.SLOTS, reason)
    price = designs.price(tables, design)
    times = f"{count} x " if count > 1 else ""
    terms = (Term(times + each.label, count * each.amount) for each in price.terms)
    tracks.pay(turn.clerk, turn.side, rules.POPPING, batch_name(design, count, name), *terms)
    popping = Popping(design, int(designs.pop_cost(tables, design).value), int(price.value), name)
    produce(turn, city, *[popping] * count)


def produce(turn: SideTurn, city: City, *ordered: Popping) -> None:
    """Spend what Pop a city has left this turn on its queue, in order."""
    queue = [*city.queue, *ordered]
    while queue and turn.pop[city.at]:
        spent = min(queue[0].left, turn.pop[city.at])
        turn.pop[city.at] -= spent
        queue[0] = replace(queue[0], left=queue[0].left - spent)
        if not queue[0].left:
            done = queue.pop(0)
            turn.popped[city.at].append(arrive(turn, done.design, city.at, done.name, "pops"))
    if tuple(queue) != city.queue:
        left = sum(each.left for each in queue)
        text = f"{city.name} has {counted(len(queue), 'unit')} to pop, with {left} Pop to go."
        turn.clerk.change(
            turn.side, replace(city, queue=tuple(queue)), rules.POPPING, text if left else ""
        )


def arrive(turn: SideTurn, design: Design, at: str, name: str, verb: str) -> Unit:
    """Enlist a unit that has popped or been hired. A character rolls for its level."""
    clerk, side, level = turn.clerk, turn.side, 0
    with clerk.because():
        if design.role:
            die, address = turn.tables.characters.level_die, turn.address("level", slug(name))
            level = clerk.roll(f"d{die}", address, rules.CHARACTER_LEVEL, "Level", side).total
            throw = Throw(side, Unit(0, design, at), level)
            level = rigged(clerk, "level", throw, up=level < die, down=level > 1)
        unit = roster.newcomer(clerk, side, design, at, name, level)
        return roster.enlist(clerk, side, unit, rules.POPPING, verb)


def make_pop(turn: SideTurn) -> None:
    for city in turn.side.all(City):
        turn.pop[city.at] = buildings.gives(turn.tables, city, "pop")
        produce(turn, city)


class Pop(SideOrder, frozen=True):
    """Pay for units. Each pops as soon as its city has made its Pop cost."""

    verb = "erf.pop"
    patterns = ("pop [<count>] <design> [at|in <city>]",)
    example = "pop 2 Pikers at Alderhall"
    design: str
    count: int = 1
    city: str | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        _queue(turn, self.city, roster.design_of(side, self.design), self.count)


class NewCharacter(SideOrder, frozen=True):
    """An order for a warlord or a caster, which spells out its design."""

    role: Role
    name: str
    stats: Stats
    gait: Gait = "infantry"
    city: str | None = None

    def design(self, turn: SideTurn) -> Design:
        check_name_is_free(turn.side, self.name, rules.CHARACTERS)
        return designs.character(turn.tables, self.role, self.gait, self.stats)


class PopCharacter(NewCharacter, frozen=True):
    """Pay for a warlord or a caster of 20 points, who pops at a level from 1 to 3."""

    verb = "erf.pop-character"
    patterns = ("pop <role> <name> as [<gait>] <stats> [at|in <city>]",)
    example = "pop warlord Tamsin as 5/8/4/3"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        _queue(turn, self.city, self.design(turn), 1, self.name)


class Cancel(SideOrder, frozen=True):
    """Cancel the last units in a city's queue, or all of it. Their Pop is lost."""

    verb = "erf.cancel"
    patterns = ("cancel [<count>] popping [<design>] [at|in <city>]",)
    example = "cancel 1 popping Piker at Alderhall"
    count: int | None = None
    design: str | None = None
    city: str | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        city = turn.city(self.city)
        fit = [n for n, p in enumerate(city.queue) if self.design in (None, slug(p.design.name))]
        if not (dropped := fit[::-1][: self.count]):
            raise Impossible(rules.CANCEL, f"{city.name} is popping nothing of the kind.")
        refund = term(counted(len(dropped), "unit"), sum(city.queue[n].paid for n in dropped))
        turn.clerk.post(side, tracks.SHMUCKERS, rules.CANCEL, "Refund", refund)
        kept = tuple(each for n, each in enumerate(city.queue) if n not in dropped)
        turn.clerk.change(side, replace(city, queue=kept), rules.CANCEL)


class Disband(SideOrder, frozen=True):
    """Let units go, and pay their upkeep no more."""

    verb = "erf.disband"
    patterns = ("disband <party>",)
    example = "disband 1 Piker"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = turn.party(self.party)
        if bound := [u for u in party if u.office == "ruler" or u.charm("dominated")]:
            raise Impossible(rules.UNITS, f"{roster.roll_call(bound)} cannot be disbanded.")
        for unit in party:
            turn.clerk.remove(side, unit, rules.UNITS, f"{unit.label} is disbanded.")


class Muster(Decree, frozen=True):
    """Give a side units of one of its designs."""

    verb = "erf.muster"
    patterns = ("muster [<count>] <design> for <realm> at|in <place>",)
    example = "muster 3 Pikers for Alder at C3"
    design: str
    realm: str
    place: str
    count: int = 1

    def carry_out(self, clerk: Clerk) -> None:
        roster.check_count(self.count)
        side = standing_side(clerk, self.realm)
        design = roster.design_of(side, self.design)
        for _ in range(self.count):
            unit = roster.newcomer(clerk, side, design, self.place)
            roster.enlist(clerk, side, unit, RULING, "appears")
