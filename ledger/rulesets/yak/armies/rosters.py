"""Finding an army and its generals, and changing what is in it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.names import counted, unknown
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.holdings import Army, Ground, Officer, Recruits, Role, army_id
from ledger.rulesets.yak.realm.theatre import place_name
from ledger.rulesets.yak.units.generals import NOBODY, General
from ledger.rulesets.yak.units.picks import Picks, lacking, picked
from ledger.rulesets.yak.units.stacks import Stack, Stacks, headcount, merged, roster, without


def sentence(refusal: str) -> str:
    stop = "" if refusal.endswith("?") else "."
    return refusal[0].upper() + refusal[1:] + stop


def find_army(scope: Scope, kingdom: Kingdom, name: str) -> Army:
    """The army that an order names. Raises `Impossible` if there is none, or it is in battle."""
    army = kingdom.get(Army, army_id(name))
    if army is None:
        names = (each.name for each in kingdom.all(Army))
        raise Impossible(rules.ARMIES, sentence(unknown("army", name, names)))
    for battle in scope.game.battles:
        if kingdom.id in battle.sides and battle.one(Ground).place == army.at:
            raise Impossible(rules.ARMIES, f"{army.name} is in battle, and takes battle orders.")
    return army


def check_no_battle(scope: Scope, at: str) -> None:
    if any(battle.one(Ground).place == at for battle in scope.game.battles):
        reason = f"A battle is being fought at {place_name(scope, at)}: wait until it is over."
        raise Impossible(rules.ENGAGE, reason)


def check_berths(army: Army) -> None:
    if (units := headcount(army.stacks)) > army.ships:
        has = f"{counted(army.ships, 'ship')} for {counted(units, 'unit')}"
        raise Impossible(rules.FLEETS, f"At sea each unit needs a ship, and {army.name} has {has}.")


def units_of(army: Army, picks: Picks) -> Stacks:
    if short := lacking(army.stacks, picks):
        reason = f"{army.name} is short of `{short}`: it has {roster(army.stacks)}."
        raise Impossible(rules.ARMIES, reason)
    return picked(army.stacks, picks)


def unit_count(kingdom: Kingdom) -> int:
    """The number of a kingdom's units, with those in training."""
    bodies: list[Army | Recruits] = [*kingdom.all(Army), *kingdom.all(Recruits)]
    return sum(headcount(body.stacks) for body in bodies)


def officers(kingdom: Kingdom, army: Army) -> list[Officer]:
    return [each for each in kingdom.all(Officer) if army_id(each.army) == army.id]


def leader(kingdom: Kingdom, army: Army, role: Role) -> General:
    """The general who was named for the role or, failing that, the one best at it."""

    def fitness(officer: Officer) -> tuple[bool, int]:
        own = officer.general
        skill = own.logistics if role == "march" else skill_in_battle(own)
        return officer.role == role, skill

    staff = officers(kingdom, army)
    return max(staff, key=fitness).general if staff else NOBODY


def skill_in_battle(general: General) -> int:
    return general.tactics + general.offensive_strategy + general.defensive_strategy


def put_secretly(
    clerk: Clerk, kingdom: Kingdom, holding: Holding, rule: Rule, text: str = ""
) -> None:
    """Add or change a holding that only its owner knows."""
    if holding.id not in kingdom.holdings:
        clerk.add(kingdom, holding, rule, text, to=kingdom.keepers)
    elif text or kingdom.get(type(holding), holding.id) != holding:
        clerk.change(kingdom, holding, rule, text)


def put_army(clerk: Clerk, kingdom: Kingdom, army: Army, rule: Rule, text: str = "") -> None:
    """Book an army. One with no units and no ships is no more, and its generals go to court."""
    if army.stacks or army.ships:
        put_secretly(clerk, kingdom, army, rule, text)
        return
    for officer in officers(kingdom, army):
        clerk.change(kingdom, replace(officer, army="", role=None), rule)
    clerk.remove(kingdom, army, rule, f"{text} {army.name} is no more.".strip())


def army_at(scope: Scope, kingdom: Kingdom, name: str, at: str) -> Army:
    """The army of that name if it is there, or a new one, numbered if the name is in use."""
    names = (f"{name} {n}" if n > 1 else name for n in range(1, len(kingdom.holdings) + 2))
    for each in names:
        army = kingdom.get(Army, army_id(each)) or Army(each, at, place_name(scope, at))
        if army.at == at:
            break
    return army


def enlarged(army: Army, stacks: Sequence[Stack]) -> Army:
    return replace(army, stacks=merged([*army.stacks, *stacks]))


def reinforce(clerk: Clerk, kingdom: Kingdom, name: str, at: str, new: Stacks, rule: Rule) -> None:
    army = army_at(clerk, kingdom, name, at)
    text = f"{army.name}, at {army.place}, gains {roster(new)}."
    put_army(clerk, kingdom, enlarged(army, new), rule, text)


def part_with(
    clerk: Clerk, kingdom: Kingdom, body: Army | Recruits, gone: Stacks, rule: Rule, how: str
) -> None:
    left = without(body.stacks, gone)
    if isinstance(body, Army):
        text = f"{body.name} {how} {roster(gone)}."
        put_army(clerk, kingdom, replace(body, stacks=left), rule, text)
    else:
        write = clerk.change if left else clerk.remove
        write(kingdom, replace(body, stacks=left), rule, f"{body.place} {how} {roster(gone)}.")
