"""Picking and swapping cultural traits."""

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, YES, Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.culture import requirements, trait_names
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.order_kinds import TraitChoice
from ledger.rulesets.fko.science import funding
from ledger.rulesets.fko.tables import Tables


def _height(kingdom: Kingdom, branch: str) -> int:
    held = map(trait_names.branch_and_step, people_of(kingdom).traits)
    return max((step for each, step in held if each == branch), default=0)


def next_step(scope: Scope, kingdom: Kingdom, trait: str) -> str:
    """The trait with its step filled in, if that is the one that the kingdom may take next."""
    tables, (id_, _, subject) = scope.tables(Tables), trait.partition(" ")
    branch, step = trait_names.branch_and_step(id_)
    if branch in tables.traits:
        return trait
    due = f"{branch}-{_height(kingdom, branch) + 1}"
    if due not in tables.traits:
        raise Impossible(rules.TRAITS, f"{kingdom.name} has every step of {title(branch)}.")
    if step and id_ != due:
        raise Impossible(rules.TRAITS, f"The next step of that branch is {title(due)}.")
    if fault := trait_names.subject_fault(tables, due, subject):
        raise Impossible(rules.TRAITS, f"{fault}.")
    return f"{due} {subject}".strip()


def picks_owed(scope: Scope, kingdom: Kingdom, turn: int) -> int:
    start, people = scope.tables(Tables).start, people_of(kingdom)
    earned = turn // start.turns_between_picks - people.since // start.turns_between_picks
    return start.traits + earned - len(people.traits)


def is_picking_time(scope: Scope, turn: int) -> bool:
    return turn % scope.tables(Tables).start.turns_between_picks == 0


class Pick(TraitChoice, frozen=True):
    """Take a cultural trait. A branch alone stands for its next step."""

    verb = "fko.pick"
    patterns = ("pick|choose [trait] <trait>",)
    example = "pick focus gold"

    trait: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables = clerk.tables(Tables)
        if picks_owed(clerk, kingdom, clerk.turn) <= 0:
            every = tables.start.turns_between_picks
            due = (clerk.turn // every + 1) * every
            raise Impossible(rules.TRAITS, f"The next pick comes in turn {due}.")
        trait = next_step(clerk, kingdom, self.trait)
        if tables.traits[trait.partition(" ")[0]].needs and not is_picking_time(clerk, clerk.turn):
            reason = f"It is too late for {title(trait)}, which has terms."
            raise Impossible(rules.LATE_PICK, reason)
        take(clerk, kingdom, trait)


class Swap(TraitChoice, frozen=True):
    """Exchange one trait for another, in a turn that brings a pick."""

    verb = "fko.swap"
    patterns = ("swap [trait] <held> for|with <trait>",)
    example = "swap agricultural for artistic"

    held: str
    trait: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        old, new = self.held, self.trait
        people, (branch, step) = people_of(kingdom), trait_names.branch_and_step(old)
        if not is_picking_time(clerk, clerk.turn) or people.swapped == clerk.turn:
            every = clerk.tables(Tables).start.turns_between_picks
            raise Impossible(rules.SWAP, f"One trait may be swapped in every {every}th turn.")
        subject = old.partition(" ")[2]
        held = [
            t
            for t in people.traits
            if trait_names.branch_and_step(t)[0] == branch and t.endswith(subject)
        ]
        if not held or step > _height(kingdom, branch):
            raise Impossible(rules.SWAP, f"{kingdom.name} does not have {title(old)}.")
        dropped = max(held, key=trait_names.branch_and_step)
        if step and step < _height(kingdom, branch):
            raise Impossible(rules.SWAP, f"A higher step rests on {title(old)}.")
        if people.picked == clerk.turn and people.traits.index(dropped) == len(people.traits) - 1:
            raise Impossible(rules.SWAP, f"{title(dropped)} was only picked in this turn.")
        new_branch, _ = trait_names.branch_and_step(new)
        if new_branch == branch and (step or trait_names.branch_and_step(dropped)[1]):
            raise Impossible(rules.SWAP, "Swap it for a trait of another branch.")
        take(clerk, kingdom, next_step(clerk, kingdom, new), instead_of=dropped)


def take(clerk: Clerk, kingdom: Kingdom, trait: str, instead_of: str = "") -> None:
    id_ = trait.partition(" ")[0]
    row = clerk.tables(Tables).traits[id_]
    if not clerk.under_way and (lacking := requirements.unmet(clerk, kingdom, trait, clerk.turn)):
        raise Impossible(rules.TRAITS, f"{title(trait)} needs {listed(lacking)}.")
    if row.surprise and clerk.turn and not _allowed(clerk, kingdom, trait):
        raise Impossible(rules.TRAITS, f"{kingdom.name} is not ready for {title(trait)}.")
    people = people_of(kingdom)
    kept, text = list(people.traits), f"The people take the trait {title(trait)}."
    if instead_of:
        kept.remove(instead_of)
        people = replace(people, swapped=clerk.turn)
        text = f"The people give up {title(instead_of)} for {title(trait)}."
    else:
        people = replace(people, picked=clerk.turn)
    gifted = bool(row.grants or row.free_research) and id_ not in people.granted
    granted = (*people.granted, id_) if gifted else people.granted
    now = replace(people, traits=(*kept, trait), granted=granted)
    clerk.change(kingdom, now, rules.SWAP if instead_of else rules.TRAITS, text)
    if not gifted or clerk.under_way:
        return
    for track, amount in row.grants.items():
        gift = term(title(id_), amount)
        clerk.post(kingdom, clerk.tracks[track], rules.TRAIT_GIFT, "A gift", gift)
    if row.free_research:
        funding.grant_level(clerk, kingdom, row.free_research, rules.TRAIT_GIFT)


def _allowed(clerk: Clerk, kingdom: Kingdom, trait: str) -> bool:
    text = (
        f"{kingdom.name} would take {title(trait)}, which the book keeps as a surprise. "
        "May it? (`bless` gives it an effect.)"
    )
    return clerk.ask(kingdom, trait, rules.TRAITS, text, Takes("choice", NO, (YES, NO))) == YES


def announce_pick(clerk: Clerk, kingdom: Kingdom) -> None:
    if is_picking_time(clerk, due := clerk.turn + 1):
        text = f"In turn {due}, {kingdom.name} may `pick` a trait and `swap` another."
        clerk.change(kingdom, replace(people_of(kingdom), pick_due=due), rules.TRAITS, text)
