"""What a unit does with its round: what it was told to, or else what the plan suggests."""

from typing import assert_never

from msgspec.structs import replace

from ledger.core.base.amounts import total
from ledger.core.base.rules import Impossible
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import blows, casting, movement, spell_choice, stealth
from ledger.rulesets.fko.battle.blows import WEAPONS, Weapon
from ledger.rulesets.fko.battle.field import Field, Fight
from ledger.rulesets.fko.battle.movement import move, near, stride
from ledger.rulesets.fko.holdings.battle import Directive, Troop


def act(fight: Fight, troop: Troop) -> None:
    directive = fight.battle.get(Directive, Directive(troop.id).id)
    if troop.charm("disease"):
        fight.clerk.tell(fight.battle, rules.ROUND, f"{fight.name(troop)} is too sick to act.")
    elif fight.side(troop.side).withdrawn:
        _run(fight, troop)
    elif directive:
        with fight.clerk.because(fight.battle.origin(directive)):
            _obey(fight, troop, directive)
    else:
        _follow_plan(fight, troop)


def blooded(field: Field, kingdom: str) -> bool:
    """Whether a side has been hurt or reached, after which no plan keeps it waiting."""
    own = field.fielded(kingdom)
    return any(t.hp < t.most_hp for t in own) or any(blows.engaged(field, t) for t in own)


def _obey(fight: Fight, troop: Troop, directive: Directive) -> None:
    left = directive
    if directive.goal:
        to = stride(fight, troop, directive.goal, 1 if directive.action else 2)
        stuck = (to.box, to.feet) == (troop.box, 0)
        troop = move(fight, troop, to)
        left = replace(left, goal=None if to.arrived or stuck else directive.goal)
    try:
        lasting = _do(fight, troop, directive)
    except Impossible as failure:
        text = f"{fight.name(troop)} cannot {directive.action}: {failure.reason}."
        keepers = fight.clerk.game.kingdom(troop.side).keepers
        fight.clerk.inform(fight.battle, keepers, failure.rule, text)
        lasting = False
    if not lasting:
        # A unit that was sent somewhere stays there.
        left = Directive(troop.id, left.goal, "hold" if directive.goal and not left.goal else "")
    if not (left.goal or left.action):
        fight.clerk.remove(fight.battle, directive, rules.COMMAND)
    elif left != directive:
        fight.clerk.change(fight.battle, left, rules.COMMAND)


def _do(fight: Fight, troop: Troop, directive: Directive) -> bool:
    """Take a directive's action, and return whether it stands for the next round too."""
    targets = [fight.troops[id_] for id_ in directive.targets]
    match directive.action:
        case "attack" | "charge" | "shoot":
            [target] = targets
            if not target.hp or target.hidden:
                _follow_plan(fight, troop, may_move=not directive.goal)
                return False
            weapon = None if directive.action == "attack" else WEAPONS[directive.action][0]
            _engage(fight, troop, target, weapon, not directive.goal)
            return bool(fight.troops[target.id].hp)
        case "hold":
            _follow_plan(fight, troop, may_move=False)
            return True
        case "sneak":
            stealth.sneak(fight, troop)
        case "form":
            movement.form(fight, troop, directive.formation, directive.number)
        case "split":
            movement.split(fight, troop, directive.number)
        case "cast":
            spell = casting.known(fight, troop, directive.spell, directive.number)
            troop = troop if directive.goal else _into_spell_range(fight, troop, targets)
            casting.cast(fight, troop, spell, [fight.troops[each.id] for each in targets])
        case "":
            pass
        case _:
            assert_never(directive.action)
    return False


def _follow_plan(fight: Fight, troop: Troop, may_move: bool = True) -> None:
    tactic = fight.counsel(troop.side).plan.tactic
    may_move = may_move and not (tactic in ("hold", "ambush") and _stays(fight, troop))
    if troop.sp and (choice := spell_choice.best_spell(fight, troop, may_move)):
        troop = _into_spell_range(fight, troop, choice.targets) if may_move else troop
        targets = [fight.troops[each.id] for each in choice.targets]
        if in_range := [each for each in targets if casting.in_range(fight, troop, each)]:
            casting.cast(fight, troop, choice.spell, in_range)
        elif not targets:
            casting.cast(fight, troop, choice.spell, [])
        return
    target = _quarry(fight, troop)
    if not may_move:
        if not target.hidden and blows.best_weapon(fight, troop, target):
            _engage(fight, troop, target, None, may_move=False)
        elif tactic == "ambush" and not stealth.exposed(fight, troop):
            stealth.sneak(fight, troop)
    elif troop.profile.role == "wizard" or (troop.profile.hero and _screen(fight, troop, target)):
        _keep_behind(fight, troop, target)
    elif target.hidden:
        move(fight, troop, stride(fight, troop, near(troop, target, 0), 2))
    else:
        _engage(fight, troop, target, None, may_move=True)


def _stays(field: Field, troop: Troop) -> bool:
    """Whether a waiting unit stays put.

    A unit under cover keeps it until it is hurt by a foe that it cannot reach.
    """
    if not blooded(field, troop.side):
        return True
    answers = (blows.best_weapon(field, troop, foe) for foe in field.foes(troop) if not foe.hidden)
    return bool(field.land.cover(troop)) and (troop.hp == troop.most_hp or any(answers))


def _quarry(field: Field, troop: Troop) -> Troop:
    """The nearest foe that a unit can see and hurt: soldiers before heroes, the weaker of two."""

    def appeal(foe: Troop) -> tuple[bool, bool, int, bool, int]:
        usable = troop.profile.ranged is not None or blows.reach(field, troop, foe, "melee")
        return foe.hidden, not usable, troop.box.gap(foe.box), foe.profile.hero, foe.hp

    return min(field.sighted(troop), key=appeal)


def _engage(
    fight: Fight, troop: Troop, target: Troop, weapon: Weapon | None, may_move: bool
) -> None:
    """Close and attack with the weapon ordered or preferred, else the other; or just close."""
    choice = [weapon] if weapon else _preferred(fight, troop, target)
    reaches = {each: r for each in choice if (r := blows.reach(fight, troop, target, each))}
    gap = troop.box.gap(target.box)
    for each, squares in reaches.items():
        if gap > squares:
            if not may_move:
                continue
            to = stride(fight, troop, near(troop, target, squares), 1)
            there = replace(troop, box=to.box)
            if to.box.gap(target.box) > blows.reach(fight, there, target, each):
                continue
            troop = move(fight, troop, to, charging=each == "melee")
        blows.strike(fight, troop, target, each)
        return
    if may_move and reaches:
        squares = next(iter(reaches.values()))
        # The wind may be against it from where it will stand, though not from here.
        squares = min(squares, max(gap - 1, 1)) if gap <= 2 * squares else squares
        move(fight, troop, stride(fight, troop, near(troop, target, squares), 2))


def _preferred(field: Field, troop: Troop, target: Troop) -> list[Weapon]:
    armed = [weapon for weapon in WEAPONS["attack"] if getattr(troop.profile, weapon) is not None]
    if troop.profile.hero and troop.box.gap(target.box) > 1:
        return armed[::-1]
    if len(armed) == 1:
        return armed

    def odds(weapon: Weapon) -> tuple[int, bool]:
        bonus = int(total(blows.attack_terms(field, troop, target, weapon)))
        return -bonus, (weapon == "melee") != (troop.box.gap(target.box) == 1)

    return sorted(armed, key=odds)


def _screen(field: Field, hero: Troop, target: Troop) -> int:
    """How near to a target the nearest of a hero's soldiers stand: 0 if there are none."""
    soldiers = (troop for troop in field.standing(hero.side) if not troop.profile.hero)
    return min((troop.box.gap(target.box) for troop in soldiers), default=0)


def _keep_behind(fight: Fight, hero: Troop, target: Troop) -> None:
    """Have a hero fight from behind the line, or leave it when spent or badly hurt."""
    shot = blows.reach(fight, hero, target, "ranged")
    if 2 * hero.hp < hero.most_hp or not (shot or spell_choice.affordable(fight, hero)):
        _run(fight, hero)
        return
    spells, screen = fight.squares(hero.profile.spell_range), _screen(fight, hero, target)
    hero = move(
        fight, hero, stride(fight, hero, near(hero, target, max(shot, spells, screen + 1)), 1)
    )
    if not target.hidden and (weapon := blows.best_weapon(fight, hero, target)):
        blows.strike(fight, hero, target, weapon)


def _into_spell_range(fight: Fight, caster: Troop, targets: list[Troop]) -> Troop:
    far = (each for each in targets if not casting.in_range(fight, caster, each))
    if (target := next(far, None)) is None or target.hidden:
        return caster
    goal = near(caster, target, fight.squares(caster.profile.spell_range))
    return move(fight, caster, stride(fight, caster, goal, 1))


def _run(fight: Fight, troop: Troop) -> None:
    move(fight, troop, stride(fight, troop, movement.homeward(fight, troop), 2))
