"""A yak battle: two armies trade exchanges until one is gone."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from ledger.core.amounts import ZERO, total
from ledger.core.battles import end_battle
from ledger.core.clerk import Clerk
from ledger.core.game import Battle
from ledger.core.outcomes import Blow, Exchanged
from ledger.core.rules import Rule
from ledger.core.scope import Scope
from ledger.rulesets.yak import exchange, rules
from ledger.rulesets.yak.holdings import Army, Fort, Ground, Plan, Stack, Stance
from ledger.rulesets.yak.strength import Situation, army_strength
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import hp_left


def advance(clerk: Clerk, battle: Battle) -> None:
    round_, armies = battle.round + 1, _armies(battle)
    planned = [_plan(battle, army).stance(round_) for army in armies]
    # A side whose nerve broke goes on attacking for as long as both plan to defend.
    if "offensive" in planned or not any(army.nerve_broken for army in armies):
        for army, stance in zip(armies, planned, strict=True):
            _take_stance(clerk, battle, army, stance)
        armies = _armies(battle)
    if any(army.stance == "offensive" for army in armies):
        _exchange(clerk, battle, armies, round_)
    else:
        _test_nerve(clerk, battle, armies, round_)


def headcount(_: Scope, battle: Battle) -> dict[str, int]:
    return {army.kingdom: sum(stack.count for stack in army.stacks) for army in _armies(battle)}


def _take_stance(clerk: Clerk, battle: Battle, army: Army, stance: Stance) -> None:
    changed = replace(army, stance=stance, nerve_broken=False)
    if changed != army:
        text = f"{_name(clerk, army)} goes on the {stance}." * (stance != army.stance)
        clerk.change(battle, changed, rules.STANCE, text)


def _test_nerve(clerk: Clerk, battle: Battle, armies: Sequence[Army], round_: int) -> None:
    die = f"d{clerk.tables(Tables).exchange.nerve_die}"
    for attempt in count(1):
        rolls = []
        for army in armies:
            dice = f"{die}+{army.general.tactics}" if army.general.tactics else die
            address = f"round/{round_}/nerve/{attempt}"
            rolls.append(_roll(clerk, battle, army, dice, address, rules.NERVE, "Nerve"))
        if rolls[0] != rolls[1]:
            break
        if clerk.dice.spent:
            return
    loser = armies[rolls.index(min(rolls))]
    text = f"Both sides defend, until {_name(clerk, loser)} loses patience and attacks."
    clerk.change(battle, replace(loser, stance="offensive", nerve_broken=True), rules.NERVE, text)


def _exchange(clerk: Clerk, battle: Battle, armies: Sequence[Army], round_: int) -> None:
    tables, address = clerk.tables(Tables), f"round/{round_}"
    situations = [_situation(battle, army, foe) for army, foe in (armies, armies[::-1])]
    terms = [army_strength(tables, a.stacks, s) for a, s in zip(armies, situations, strict=True)]
    dice = exchange.dice_for(tables, total(terms[0]), total(terms[1]))
    blows: tuple[Blow, ...] = ()
    for army, parts, sides in zip(armies, terms, dice.sides, strict=True):
        roll = _roll(clerk, battle, army, f"d{sides}", address, rules.EXCHANGE, "Exchange")
        blows += (Blow(army.kingdom, total(parts), parts, sides, roll),)
    winner, damage, rule = exchange.judge(tables, dice, [blow.roll for blow in blows])
    if winner is None:
        clerk.narrate(Exchanged(round_, blows, None, 0, "A draw."), battle, rule)
        return
    victor, loser = armies[winner], armies[1 - winner]
    text = f"{_name(clerk, victor)} wins{', critically' * (rule is rules.CRITICAL)}."
    exchanged = clerk.narrate(Exchanged(round_, blows, victor.kingdom, damage, text), battle, rule)
    with clerk.because(exchanged):
        if not _take_damage(clerk, battle, loser, situations[1 - winner], damage).stacks:
            end_battle(clerk, battle, victor.kingdom, rules.LAST_STANDING)


def _situation(battle: Battle, army: Army, foe: Army) -> Situation:
    fort = next((fort.bonus for fort in battle.all(Fort) if fort.kingdom == army.kingdom), ZERO)
    return Situation(army.stance, battle.one(Ground).terrain, fort, foe.stacks, army.general)


def _take_damage(clerk: Clerk, battle: Battle, army: Army, here: Situation, damage: int) -> Army:
    tables, name, offered = clerk.tables(Tables), _name(clerk, army), _plan(battle, army).casualties
    while damage and army.stacks:
        victim, rule = exchange.choose_victim(tables, army.stacks, offered, here)
        if hp_left(tables, victim) == 1:
            text = f"{name} loses {replace(victim, count=1)}."
        else:
            text = (
                f"{name} has {Stack(victim.upgrades, 1)} wounded{' again' * bool(victim.wounds)}."
            )
        army, damage = replace(army, stacks=exchange.hit(tables, army.stacks, victim)), damage - 1
        clerk.change(battle, army, rule, text)
    return army


def _roll(
    clerk: Clerk, battle: Battle, army: Army, dice: str, address: str, rule: Rule, text: str
) -> int:
    kingdom = clerk.game.kingdom(army.kingdom)
    return clerk.roll(dice, f"{address}/{kingdom.id}", rule, text, kingdom, battle).total


def _armies(battle: Battle) -> list[Army]:
    return sorted(battle.all(Army), key=lambda army: battle.sides.index(army.kingdom))


def _plan(battle: Battle, army: Army) -> Plan:
    return next(plan for plan in battle.all(Plan) if plan.kingdom == army.kingdom)


def _name(clerk: Clerk, army: Army) -> str:
    return clerk.game.kingdom(army.kingdom).name
