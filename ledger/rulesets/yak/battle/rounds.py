"""A round of battle, in the order that things happen."""

from functools import lru_cache

from msgspec.structs import replace

from ledger.core.base.amounts import total
from ledger.core.base.names import counted
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.battle import detachments, exchange, stealth
from ledger.rulesets.yak.battle.field import (
    Contender,
    Contest,
    Field,
    Fight,
    Side,
    Umpire,
    attacking,
    lapse,
    named,
    send,
)
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics import plans
from ledger.rulesets.yak.units.generals import Stance
from ledger.rulesets.yak.units.modifiers import speed_terms
from ledger.rulesets.yak.units.profiles import SIEGE
from ledger.rulesets.yak.units.stacks import Stack, Stacks, can_fight, hit, hp_left
from ledger.rulesets.yak.units.strength import Troops, stacks_of, strength

_TACTICS_IN_ORDER = (
    stealth.reveal,
    stealth.conceal,
    stealth.ambush,
    detachments.hunt,
    detachments.split,
)


def advance(field: Field, umpire: Umpire) -> None:
    """Settle whose nerve breaks, if that is in doubt; otherwise fight a round."""
    if not _take_stances(field, umpire):
        _test_nerve(field, umpire)
        return
    umpire.begin()
    for side in field.sides:
        _divide(umpire, side)
    _flee(field, umpire)
    if not field.ending:
        _fight(field, umpire)
    field.round += 1


def _fight(field: Field, umpire: Umpire) -> None:
    cunning = [
        side for side in field.sides if side.intent.tactics or side.hidden or side.host.shaken
    ]
    for tactic in _TACTICS_IN_ORDER:
        for side in cunning:
            tactic(field, umpire, side)
    if all(side.intent.divisions for side in field.sides):
        detachments.pair_off(field)
    field.fights.insert(0, Fight("", "", [side.main for side in field.sides]))
    for side in cunning:
        detachments.flank(field, umpire, side)
    unfought = []
    for fight in field.fights:
        if all(fight.bodies) and any(map(attacking, fight.bodies)):
            _exchange(field, umpire, fight)
        else:
            unfought.append(fight)
    for side in cunning:
        stealth.remember_failures(field, umpire, side, unfought)
        stealth.vanish(field, umpire, side)
    standing = [s.host.kingdom for s in field.sides if can_fight(s.host.stacks + s.hidden)]
    if len(standing) < 2:
        field.ending, field.winner = rules.LAST_STANDING, next(iter(standing), None)
        return
    for side in field.sides:
        _bombard(field, umpire, side)


def _take_stances(field: Field, umpire: Umpire) -> bool:
    """Set each side's stance, and return whether anyone will attack, flee or spring from hiding."""
    wanted: list[Stance] = []
    astir = False
    for side in field.sides:
        host, side.intent = side.host, plans.intent(side.moves, field.round)
        side.fleeing = side.intent.flees(side.headcount)
        # A viewer who does not know a side's plan takes it to go on as it is.
        stance = side.intent.stance or ("defensive" if host.nerve_broken else host.stance)
        wanted.append("defensive" if side.fleeing else stance)
        astir = astir or side.fleeing or not can_fight(host.stacks) or _attacks(side, wanted[-1])
    # A side whose nerve broke goes on attacking for as long as both plan to defend.
    if not astir and any(side.host.nerve_broken for side in field.sides):
        return True
    for side, stance in zip(field.sides, wanted, strict=True):
        if (changes := stance != side.host.stance) or side.host.nerve_broken:
            side.host = replace(side.host, stance=stance, nerve_broken=False)
            text = f"{side.name} goes on the {stance}." if changes and not side.fleeing else ""
            umpire.note(side, rules.STANCE, text)
    return astir


def _attacks(side: Side, stance: Stance) -> bool:
    if not side.intent.divisions:
        return stance == "offensive"
    left = tuple(replace(troop, stance=stance) for troop in side.troops(side.host.stacks))
    for move in side.intent.divisions:
        part, left = send(left, move.troops)
        if part and move.kind == "sally":
            return True
    return bool(attacking(left))


def _test_nerve(field: Field, umpire: Umpire) -> None:
    tables = field.tables
    first, second = (
        Contender(side, side.host.general.tactics * tables.skills.tactics) for side in field.sides
    )
    die = tables.exchange.nerve_die
    test = Contest("nerve", rules.NERVE, "Nerve", die, (first, second), decisive=True)
    if lead := umpire.contest(test):
        loser = field.sides[lead > 0]
        loser.host = replace(loser.host, stance="offensive", nerve_broken=True)
        text = f"Both sides defend, until {loser.name} loses patience and attacks."
        umpire.note(loser, rules.NERVE, text)


def _divide(umpire: Umpire, side: Side) -> None:
    side.main = side.troops(side.host.stacks)
    stealth.recall_failures(side)
    parts: Troops = ()
    for move in () if side.fleeing or side.host.nerve_broken else side.intent.divisions:
        part, side.main = send(side.main, move.troops)
        if not part:
            lapse(umpire, side, move, rules.DIVIDE, "it has no such units in sight")
            continue
        sally = move.kind == "sally"
        stance: Stance = "offensive" if sally else "defensive"
        parts += tuple(replace(troop, stance=stance, apart=True) for troop in part)
        does = "sallies with {}" if sally else "holds {} back on the defensive"
        umpire.note(side, rules.DIVIDE, f"{side.name} {does.format(named(part))}.")
    side.main += parts


def _flee(field: Field, umpire: Umpire) -> None:
    fleeing = [side for side in field.sides if side.fleeing]
    if not fleeing:
        return
    side, foe, tables = fleeing[0], field.foe(fleeing[0]), field.tables
    if foe.fleeing:
        field.ending = rules.PURSUIT
        umpire.note(side, rules.PURSUIT, "Both sides quit the field.")
        return
    pursuers = stacks_of(attacking(foe.main))
    if pursuers:
        # Counting the unseen would show in the bonus.
        quarry = side.host.stacks + side.host.lurking
        chasers = foe.host.stacks if foe.host.stance == "offensive" else pursuers
        first, second = (
            Contender(each, int(total(speed_terms(tables, stacks, each.host.general))))
            for each, stacks in ((side, quarry), (foe, chasers))
        )
        chase = Contest("chase", rules.SPEED, "Speed", tables.logistics.die, (first, second), 1)
        if umpire.contest(chase) < 0:
            umpire.note(side, rules.PURSUIT, f"{side.name} flees, and is caught.")
            return
    field.ending, field.winner = rules.PURSUIT, foe.host.kingdom
    how = "outruns the pursuit" if pursuers else "is not pursued"
    umpire.note(side, rules.PURSUIT, f"{side.name} flees, and {how}.")


def _exchange(field: Field, umpire: Umpire, fight: Fight) -> None:
    first, second = fight.bodies
    tables = field.tables
    places = field.situation(field.sides[0], second), field.situation(field.sides[1], first)
    strengths = strength(tables, first, places[0]), strength(tables, second, places[1])
    dice = exchange.dice_for(tables, strengths[0].value, strengths[1].value)
    result = umpire.exchange(fight, strengths, dice)
    if result.winner is None:
        return
    at = 1 - result.winner
    loser, before = field.sides[at], None
    for _ in range(fight.damage(result)):
        if not fight.bodies[at]:
            break
        loss = exchange.casualty(tables, fight.bodies[at], loser.intent.victims, places[at])
        stacks, told = _struck(tables, loser.host.stacks, loss.victim)
        told, before = told.replace(" 1 ", " another ", 1) if told == before else told, told
        fight.bodies[at], loser.host = loss.left, replace(loser.host, stacks=stacks)
        umpire.note(loser, loss.rule, f"{loser.name} {told}.")


@lru_cache(maxsize=4096)
def _struck(tables: Tables, stacks: Stacks, victim: Stack) -> tuple[Stacks, str]:
    one = replace(victim, count=1)
    again = " again" if victim.wounds else ""
    wounded = f"has {replace(one, wounds=0)} wounded{again}"
    return hit(tables, stacks, victim), wounded if hp_left(tables, victim) > 1 else f"loses {one}"


def _bombard(field: Field, umpire: Umpire, side: Side) -> None:
    foe = field.foe(side)
    if not (fort := foe.host.fort) or not fort.hp or side.fleeing:
        return
    weapons = sum(stack.count for stack in side.host.stacks if stack.unit == SIEGE)
    if not (damage := weapons * field.tables.siege.damage):
        return
    umpire.move_on()
    left = max(0, fort.hp - damage)
    foe.host = replace(foe.host, fort=replace(fort, hp=left))
    if left:
        text = f"{side.name} batters the {fort.name} down to {counted(left, 'hit point')}."
        umpire.note(foe, rules.SIEGE, text)
    else:
        umpire.note(foe, rules.BREACH, f"{side.name} breaches the {fort.name}.")
