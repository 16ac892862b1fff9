"""Designing units, popping them in cities, and hiring them."""

from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.names import counted, listed, slug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.questions import Subject
from ledger.rulesets.erf import cities, designs, economy, roster, rules, tracks, traits
from ledger.rulesets.erf.actions import Action, SideTurn
from ledger.rulesets.erf.holdings import City, Popping
from ledger.rulesets.erf.magic.rigging import Throw, rigged
from ledger.rulesets.erf.parties import check_name_is_free, plural
from ledger.rulesets.erf.pieces import SPECIALS, Design, Knighthood, Role, Stats, Unit
from ledger.rulesets.erf.tables import Gait, Tables


def drafted(name: str, gait: Gait, stats: Stats, features: Iterable[str] = ()) -> Design:
    """The features are specials, a subtype, and natural traits such as `basic thinkamancy`."""
    listing = list(dict.fromkeys(features))
    subtype, *more = [each for each in listing if each in traits.SUBTYPES] or [""]
    if more:
        raise Impossible(rules.DESIGNS, "A design has at most one subtype.")
    ranked = (each.split() for each in listing if " " in each)
    natural = {trait: traits.read_rank(rank) for rank, trait in ranked}
    specials = tuple(each for each in SPECIALS if each in listing)
    return Design(name, gait, stats, specials, natural, subtype=subtype)


def costs(tables: Tables, design: Design) -> str:
    pop, price, upkeep = _prices(tables, design)
    return f"{pop} Pop and {price} Shmuckers, with upkeep {upkeep}"


def _prices(tables: Tables, design: Design) -> list[int | str]:
    figures = (designs.pop_cost, designs.price, designs.upkeep)
    return [exact(figure(tables, design).value) for figure in figures]


def _build(design: Design) -> tuple[str, tuple[int, ...]]:
    stats = design.stats
    return design.gait, (stats.hits, stats.attack, stats.defense, stats.move)


class Draft(Action, frozen=True):
    """Add a design, for orders from next turn on. Stats are hits/attack/defense/move."""

    verb = "erf.design"
    patterns = ("design <name> as <gait> <stats> [with <features>] [learning <path>]",)
    example = "design Slinger as infantry 2/4/1/2 with ranged learning hardiness, ranged attack"
    name: str
    gait: Gait
    stats: Stats
    features: tuple[str, ...] = ()
    path: tuple[str, ...] = ()

    def carry_out(self, turn: SideTurn) -> None:
        design = replace(drafted(self.name, self.gait, self.stats, self.features), path=self.path)
        designs.check_new(turn.tables, turn.side, design)
        question = f"{design}. If you allow it, how much Pop do its specials add?"
        features = (*design.specials, design.subtype, *design.natural, *design.path)
        subject = Subject((design.name, *_build(design), *features), (design.natural,))
        surcharge = turn.quote(f"design {self.name}", rules.SPECIALS, question, subject, "0")
        _adopt(turn, replace(design, surcharge=ceil(surcharge)))


def _adopt(turn: SideTurn, design: Design) -> None:
    rule = rules.KNIGHTS if design.knight else rules.DESIGNS
    turn.clerk.add(turn.side, design, rule, f"{design.name} costs {costs(turn.tables, design)}.")


class Knight(Action, frozen=True):
    """Give a city its knight: a design with the 4 points of its levels, plus 5 free ones."""

    verb = "erf.knight"
    patterns = ("knight <design> as <name> [at|in <city>] with <gains> plus <free>",)
    example = 'knight Piker as "Pike Knight" with 4 attack plus 3 hits, 2 defense'
    design: str
    name: str
    gains: Stats
    free: Stats
    city: str | None = None

    def carry_out(self, turn: SideTurn) -> None:
        city, base = turn.city(self.city), roster.design_of(turn.side, self.design)
        for other in turn.side.all(Design):
            if other.knight and other.knight.at == city.at:
                raise Impossible(rules.KNIGHTS, f"{city.name} has its knight, the {other.name}.")
        knighthood = Knighthood(base.id, city.at, self.gains, self.free)
        design = designs.knighted(turn.tables, base, self.name, knighthood)
        designs.check_new(turn.tables, turn.side, design)
        _adopt(turn, design)


class Scrap(Action, frozen=True):
    """Give up a design that nothing is made to, so that another can take its place."""

    verb = "erf.scrap"
    patterns = ("scrap <design>",)
    example = "scrap Scout"
    design: str

    def carry_out(self, turn: SideTurn) -> None:
        side = turn.side
        design = roster.design_of(side, self.design)
        made = [unit.design for unit in side.all(Unit)]
        made += [popping.design for city in side.all(City) for popping in city.queue]
        made += [each for each in side.all(Design) if each.knight and each is not design]
        if design.id in _slots(made):
            raise Impossible(rules.DESIGNS, f"The design {design.name} is still in use.")
        turn.clerk.remove(side, design, rules.DESIGNS, f"The design {design.name} is given up.")


def _slots(made: Iterable[Design]) -> set[str]:
    """A knight takes its base design's slot as well."""
    return {id_ for d in made for id_ in ((d.id, d.knight.base) if d.knight else (d.id,))}


def _batch(design: Design, count: int, name: str) -> str:
    return name or counted(count, design.name, plural(design.name))


def _order(turn: SideTurn, at: str | None, design: Design, count: int, name: str = "") -> None:
    tables, city = turn.tables, turn.city(design.knight.at if design.knight and not at else at)
    roster.check_count(count)
    if design.knight and design.knight.at != city.at:
        raise Impossible(rules.KNIGHTS, f"{design.name} pops only at {design.knight.at}.")
    busy = [each.design for each in city.queue] + [unit.design for unit in turn.popped[city.at]]
    if (needed := len(_slots([*busy, design]))) > (slots := cities.gives(tables, city, "slots")):
        names = listed(dict.fromkeys(each.name for each in (*busy, design)))
        reason = f"{city.name} has {counted(slots, 'slot')}, and {names} would take {needed}."
        raise Impossible(rules.SLOTS, reason)
    price = designs.price(tables, design)
    terms = (Term(f"{count} x " * (count > 1) + t.label, count * t.amount) for t in price.terms)
    tracks.pay(turn.clerk, turn.side, rules.POPPING, _batch(design, count, name), *terms)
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
            turn.popped[city.at].append(_arrive(turn, done.design, city.at, done.name, "pops"))
    if tuple(queue) != city.queue:
        left = sum(each.left for each in queue)
        text = f"{city.name} has {counted(len(queue), 'unit')} to pop, with {left} Pop to go."
        turn.clerk.change(
            turn.side, replace(city, queue=tuple(queue)), rules.POPPING, text * bool(left)
        )


def _arrive(turn: SideTurn, design: Design, at: str, name: str, verb: str) -> Unit:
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
        turn.pop[city.at] = cities.gives(turn.tables, city, "pop")
        produce(turn, city)


class Pop(Action, frozen=True):
    """Pay for units. Each pops as soon as its city has made its Pop cost."""

    verb = "erf.pop"
    patterns = ("pop [<count>] <design> [at|in <city>]",)
    example = "pop 2 Pikers at Alderhall"
    design: str
    count: int = 1
    city: str | None = None

    def carry_out(self, turn: SideTurn) -> None:
        _order(turn, self.city, roster.design_of(turn.side, self.design), self.count)


class _NewCharacter(Action, frozen=True):
    role: Role
    name: str
    stats: Stats
    gait: Gait = "infantry"
    city: str | None = None

    def design(self, turn: SideTurn) -> Design:
        check_name_is_free(turn.side, self.name, rules.CHARACTERS)
        return designs.character(turn.tables, self.role, self.gait, self.stats)


class PopCharacter(_NewCharacter, frozen=True):
    """Pay for a warlord or a caster of 20 points, who pops at a level from 1 to 3."""

    verb = "erf.pop-character"
    patterns = ("pop <role> <name> as [<gait>] <stats> [at|in <city>]",)
    example = "pop warlord Tamsin as 5/8/4/3"

    def carry_out(self, turn: SideTurn) -> None:
        _order(turn, self.city, self.design(turn), 1, self.name)


class Cancel(Action, frozen=True):
    """Cancel the last units in a city's queue, or all of it. Their Pop is lost."""

    verb = "erf.cancel"
    patterns = ("cancel [<count>] popping [<design>] [at|in <city>]",)
    example = "cancel 1 popping Piker at Alderhall"
    count: int | None = None
    design: str | None = None
    city: str | None = None

    def carry_out(self, turn: SideTurn) -> None:
        city = turn.city(self.city)
        fit = [n for n, p in enumerate(city.queue) if self.design in (None, slug(p.design.name))]
        if not (dropped := fit[::-1][: self.count]):
            raise Impossible(rules.CANCEL, f"{city.name} is popping nothing of the kind.")
        refund = term(counted(len(dropped), "unit"), sum(city.queue[n].paid for n in dropped))
        turn.clerk.post(turn.side, tracks.SHMUCKERS, rules.CANCEL, "Refund", refund)
        kept = tuple(each for n, each in enumerate(city.queue) if n not in dropped)
        turn.clerk.change(turn.side, replace(city, queue=kept), rules.CANCEL)


def _hire(turn: SideTurn, at: str | None, design: Design, count: int, name: str = "") -> None:
    city, what = turn.city(at), _batch(design, count, name)
    roster.check_count(count)
    question = (
        f"{turn.side.name} would hire {what} ({design.gait} {design.stats}; to pop one costs "
        f"{costs(turn.tables, design)}). What is the price in all?"
    )
    subject = Subject((name or count, *_build(design), *_prices(turn.tables, design)))
    key = f"hire {name or design.name}"
    asked = term("asked", turn.quote(key, rules.HIRING, question, subject))
    tracks.pay(
        turn.clerk, turn.side, rules.HIRING, f"Hiring {what}", *economy.contracted(turn, asked)
    )
    for _ in range(count):
        _arrive(turn, design, city.at, name, "is hired")


class Hire(Action, frozen=True):
    """Hire mercenaries at the GM's price. They take no Pop and arrive at once."""

    verb = "erf.hire"
    patterns = ("hire [<count>] <design> [at|in <city>]",)
    example = "hire 3 Archers"
    design: str
    count: int = 1
    city: str | None = None

    def carry_out(self, turn: SideTurn) -> None:
        design = roster.design_of(turn.side, self.design)
        if design.knight:
            raise Impossible(rules.KNIGHTS, "A knight can only be popped.")
        _hire(turn, self.city, design, self.count)


class HireCharacter(_NewCharacter, frozen=True):
    """Hire a warlord or a caster at the GM's price."""

    verb = "erf.hire-character"
    patterns = ("hire <role> <name> as [<gait>] <stats> [at|in <city>]",)
    example = "hire caster Wren as 5/8/4/3"

    def carry_out(self, turn: SideTurn) -> None:
        _hire(turn, self.city, self.design(turn), 1, self.name)
