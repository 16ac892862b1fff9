"""Finding an army, changing what is in it, and rolling for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.amounts import total
from ledger.core.base.names import counted, unknown
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.yak import difficulty, exchange, plans, rules
from ledger.rulesets.yak.campaign.forces import Army, army_id, leader, officers
from ledger.rulesets.yak.campaign.theatre import count_troops, place_name
from ledger.rulesets.yak.field import stacks_of
from ledger.rulesets.yak.holdings import Ground
from ledger.rulesets.yak.strength import Situation, Troop
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import (
    Picks,
    Stack,
    Stacks,
    headcount,
    lacking,
    merged,
    picked,
    roster,
)


def sentence(refusal: str) -> str:
    return refusal[0].upper() + refusal[1:] + "." * (not refusal.endswith("?"))


def find(scope: Scope, kingdom: Kingdom, name: str) -> Army:
    army = kingdom.get(Army, army_id(name))
    if army is None:
        names = (each.name for each in kingdom.all(Army))
        raise Impossible(rules.ARMIES, sentence(unknown("army", name, names)))
    for battle in scope.game.battles:
        if kingdom.id in battle.sides and battle.one(Ground).place == army.at:
            raise Impossible(rules.ARMIES, f"{army.name} is in battle, and takes battle orders.")
    return army


def units_of(army: Army, picks: Picks) -> Stacks:
    if short := lacking(army.stacks, picks):
        reason = f"{army.name} is short of `{short}`: it has {roster(army.stacks)}."
        raise Impossible(rules.ARMIES, reason)
    return picked(army.stacks, picks)


def keep(clerk: Clerk, kingdom: Kingdom, holding: Holding, rule: Rule, text: str = "") -> None:
    """Put down something that only its owner knows."""
    if holding.id not in kingdom.holdings:
        clerk.add(kingdom, holding, rule, text, to=kingdom.keepers)
    elif text or kingdom.get(type(holding), holding.id) != holding:
        clerk.change(kingdom, holding, rule, text)


def store(clerk: Clerk, kingdom: Kingdom, army: Army, rule: Rule, text: str = "") -> None:
    """An army with no units and no ships is no more, and its generals return to court."""
    if army.stacks or army.ships:
        keep(clerk, kingdom, army, rule, text)
        return
    for officer in officers(kingdom, army):
        clerk.change(kingdom, replace(officer, army="", role=None), rule)
    clerk.remove(kingdom, army, rule, f"{text} {army.name} is no more.".strip())


def army_at(scope: Scope, kingdom: Kingdom, name: str, at: str) -> Army:
    """The army of that name if it is there, or a new one, numbered if the name is in use."""
    names = (name + f" {n}" * (n > 1) for n in range(1, len(kingdom.holdings) + 2))
    for each in names:
        army = kingdom.get(Army, army_id(each)) or Army(each, at, place_name(scope, at))
        if army.at == at:
            break
    return army


def enlarged(army: Army, stacks: Sequence[Stack]) -> Army:
    return replace(army, stacks=merged([*army.stacks, *stacks]))


def harm(clerk: Clerk, kingdom: Kingdom, army: Army, damage: int, rule: Rule, cause: str) -> None:
    """Damage outside battle sinks an empty ship, or else falls as the plan would have it in one."""
    tables, victims = clerk.tables(Tables), plans.intent(army.plan, 1).victims
    troops = tuple(Troop(stack, "defensive") for stack in army.stacks)
    ships = army.ships
    for _ in range(damage):
        if ships > headcount(stacks_of(troops)):
            ships -= 1
        elif troops:
            troops = exchange.casualty(tables, troops, victims, Situation(None)).left
        else:
            break
    left = merged(stacks_of(troops))
    remains = f"{counted(ships, 'ship')} with " * bool(army.ships) + roster(left)
    text = f"{army.name} takes {damage} damage from {cause}, which leaves {remains}."
    store(clerk, kingdom, replace(army, stacks=left, ships=ships), rule, text)
    count_troops(clerk, kingdom, rule, "Losses", headcount(left) - headcount(army.stacks))


def roll_logistics(
    clerk: Clerk, kingdom: Kingdom, army: Army, what: str, rule: Rule, terms: difficulty.Terms
) -> int:
    """Call it within the owner's audience: the modifiers tell what the army is made of."""
    dice = difficulty.with_bonus(clerk.tables(Tables).logistics.die, int(total(terms)))
    why = ", ".join(part.label for part in terms if part.amount)
    text = f"{what.capitalize()} of {army.name}" + f" ({why})" * bool(why)
    return max(1, clerk.roll(dice, f"{kingdom.id}/{army.id}/{what}", rule, text, kingdom).total)


def speed_of(scope: Scope, kingdom: Kingdom, army: Army) -> difficulty.Terms:
    return difficulty.speed(scope.tables(Tables), army.stacks, leader(kingdom, army, "march"))
