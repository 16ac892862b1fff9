"""The tactics that decide who meets whom, and how: hunting, splitting, dividing and flanking."""

from msgspec.structs import replace

from ledger.core.base.amounts import total
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.battle.field import (
    Field,
    Fight,
    Side,
    Umpire,
    attacking,
    attempt,
    count,
    divided,
    lapse,
    marked,
    named,
    send,
    take,
)
from ledger.rulesets.yak.tactics import difficulty
from ledger.rulesets.yak.tactics.plans import Move
from ledger.rulesets.yak.units.stacks import all_mounted, can_fight
from ledger.rulesets.yak.units.strength import Troop, Troops, cut_off, stacks_of

_ONE_MUST_STAY = "one unit must stay on the enemy's main body, unless all are cavalry"


def hunt(field: Field, umpire: Umpire, side: Side) -> None:
    if not (moves := side.intent.of("hunt")):
        return
    fight = next((f for f in field.fights if f.key == f"hunt/{side.host.kingdom}"), None)
    hunters, left = send(side.main, tuple(pick for move in moves for pick in move.troops))
    if not fight:
        lapse(umpire, side, moves[0], rules.HUNT, "no enemy has left the line to hide")
    elif not hunters:
        lapse(umpire, side, moves[0], rules.HUNT, "it has no such units free")
    elif not _may_leave(field, side, left):
        lapse(umpire, side, moves[0], rules.HUNT, _ONE_MUST_STAY)
    else:
        umpire.move_on()
        side.main = left
        fight.bodies[field.sides.index(side)] = tuple(
            replace(troop, stance="offensive") for troop in hunters
        )
        umpire.note(side, rules.HUNT, f"{side.name} sends {named(hunters)} after the hiders.")


def _may_leave(field: Field, side: Side, left: Troops) -> bool:
    return can_fight(stacks_of(left)) or all_mounted(field.tables, side.host.stacks)


def split(field: Field, umpire: Umpire, side: Side) -> None:
    """Try each split. Its units are named in advance, so those that fail cannot try another."""
    failed: Troops = ()
    for number, move in enumerate(side.intent.of("split"), 1):
        failed += _split(field, umpire, side, move, number)
    side.main += failed


def _split(field: Field, umpire: Umpire, side: Side, move: Move, number: int) -> Troops:
    """Try one split, and return the units that tried it and failed."""
    tables, foe = field.tables, field.foe(side)
    sent, left = send(side.main, move.troops)
    targets, rest = take(foe.main, move.foes)
    obstacles = {
        "it has no such units free": not sent,
        "the enemy's main body has no such units": not targets,
        "that is the whole of the enemy's main body": not rest,
        _ONE_MUST_STAY: not _may_leave(field, side, left),
    }
    if reason := next((reason for reason, stands in obstacles.items() if stands), None):
        lapse(umpire, side, move, rules.SPLIT, reason)
        return ()
    here = field.situation(foe, sent)
    if count(foe.main) == 2:
        pair = [(targets, rest), (rest, targets)]
        targets, rest = max(pair, key=lambda p: total(difficulty.split(tables, p[0], here)))
    terms = difficulty.split(tables, targets, here)
    terms = difficulty.led(tables, terms, (troop.general for troop in sent))
    aim = f"split off {named(targets)} with {named(sent)}"
    side.main = left
    if not attempt(tables, umpire, side, f"split/{number}", rules.SPLIT, aim, terms):
        umpire.note(side, rules.SPLIT, f"{side.name}'s split fails, and weakens those it sent.")
        return marked(sent, "failed split")
    foe.main, targets = rest, cut_off(targets)
    if not attacking(sent + targets):  # somebody must, for the two to be engaged
        sent = tuple(replace(troop, stance="offensive") for troop in sent)
    key = f"split/{side.host.kingdom}/{number}"
    field.draw_apart(key, f"In {side.name}'s split", side, sent, targets)
    umpire.note(side, rules.SPLIT, f"{side.name} cuts off {named(targets)}.")
    return ()


def pair_off(field: Field) -> None:
    """Set the parts that both sides have divided off against each other."""
    first, second = (divided(side.main, [_if_apart(t) for t in side.main]) for side in field.sides)
    if all((*first, *second)) and attacking(first[0] + second[0]):
        field.draw_apart("apart", "Between the divided parts", field.sides[0], first[0], second[0])
        field.sides[0].main, field.sides[1].main = first[1], second[1]


def _if_apart(troop: Troop) -> int:
    return troop.stack.count if troop.apart else 0


def flank(field: Field, umpire: Umpire, side: Side) -> None:
    """Try each flank, in the body that has most of its units and has not yet tried one."""
    tables, at = field.tables, field.sides.index(side)
    untried = [fight for fight in field.fights if all(fight.bodies)]
    for move in side.intent.of("flank"):

        def flankers(fight: Fight, move: Move = move) -> int:
            return count(send(fight.bodies[at], move.troops)[0])

        fight = max(untried, key=flankers, default=None)
        if not (fight and flankers(fight)):
            reason = "it has no such units in a body that faces the enemy and has yet to flank"
            lapse(umpire, side, move, rules.FLANK, reason)
            continue
        untried.remove(fight)
        sent, left = send(fight.bodies[at], move.troops)
        terms = difficulty.flank(tables, stacks_of(sent))
        terms = difficulty.led(tables, terms, (troop.general for troop in sent))
        key, aim = f"{fight.key}/flank".lstrip("/"), f"flank with {named(sent)}"
        if attempt(tables, umpire, side, key, rules.FLANK, aim, terms):
            fight.bodies[at] = left + marked(sent, "flank", "offensive")
            umpire.note(side, rules.FLANK, f"{side.name} turns the flank.")
        else:
            fight.bodies[at] = left + marked(sent, "failed flank")
            umpire.note(side, rules.FLANK, f"{side.name}'s flank fails, and weakens those it sent.")
