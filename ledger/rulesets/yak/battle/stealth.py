"""Searching, hiding and ambushing."""

from msgspec.structs import replace

from ledger.rulesets.yak import rules
from ledger.rulesets.yak.battle.field import (
    Contender,
    Contest,
    Field,
    Fight,
    Side,
    Umpire,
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
from ledger.rulesets.yak.units.generals import General
from ledger.rulesets.yak.units.picks import ALL, Picks, picked
from ledger.rulesets.yak.units.profiles import profile
from ledger.rulesets.yak.units.stacks import (
    Stack,
    Stacks,
    can_fight,
    headcount,
    merged,
    roster,
    without,
)
from ledger.rulesets.yak.units.strength import Troop, Troops, stacks_of


def reveal(field: Field, umpire: Umpire, side: Side) -> None:
    """Search for hidden units. It looks the same to the searcher whether or not there are any."""
    foe = field.foe(side)
    if not (moves := side.intent.of("reveal")):
        return
    if not (field.round == 1 or foe.host.lurking or foe.host.suspected):
        lapse(umpire, side, moves[0], rules.REVEAL, "no enemy is known to be in hiding")
        return
    able, others = _searchers(field, side)
    searchers, idle = take(able, tuple(pick for move in moves for pick in move.troops or ALL))
    if not searchers:
        lapse(umpire, side, moves[0], rules.REVEAL, "none of those units may search")
        return
    each = [
        replace(t, stack=replace(t.stack, count=1)) for t in searchers for _ in range(count([t]))
    ]
    for number, searcher in enumerate(each):
        lead = _search(field, umpire, side, searcher, number + 1)
        if lead < 0:
            [each[number]] = marked((searcher,), "failed reveal")
            text = f"{side.name}'s search with {searcher.stack} fails, and leaves it weaker."
            umpire.note(side, rules.REVEAL, text)
        elif not _find(field, umpire, side, number + 1, exposes=lead > 0):
            break
    side.main = others + idle + tuple(each)


def recall_failures(side: Side) -> None:
    """Weaken the units that failed in a search, and have not been in an exchange since."""
    if shaken := side.host.shaken:
        counts = [t.stack.count - headcount(without([t.stack], shaken)) for t in side.main]
        weaker, others = divided(side.main, counts)
        side.main = others + marked(weaker, "failed reveal")


def remember_failures(field: Field, umpire: Umpire, side: Side, unfought: list[Fight]) -> None:
    idle = (troop for fight in unfought for troop in fight.bodies[field.sides.index(side)])
    shaken = merged(troop.stack for troop in idle if "failed reveal" in troop.marks)
    if shaken != side.host.shaken:
        side.host = replace(side.host, shaken=shaken)
        umpire.note(side, rules.REVEAL, "")


def _searchers(field: Field, side: Side) -> tuple[Troops, Troops]:
    """The units that may search, a Tactician general's own among them, and the others."""
    may = [t.stack.count if profile(field.tables, t.stack.unit).reveals else 0 for t in side.main]
    for general in dict.fromkeys(troop.general for troop in side.main if troop.general.tactics):
        escort = side.intent.escort if general == side.host.general else ()
        own = (
            at
            for at, troop in enumerate(side.main)
            if troop.general == general and not (may[at] or troop.harmless)
            if any(pick.fits(troop.stack) for pick in escort or ALL)
        )
        if (at := next(own, None)) is not None and not _is_hidden(side, general):
            may[at] = 1
    return divided(side.main, may)


def _is_hidden(side: Side, general: General) -> bool:
    commander = side.host.general
    hidden = [stack for stack in side.hidden if stack.led_by(commander) == general]
    if general == commander and picked(hidden, side.intent.escort):
        return True
    return bool(hidden) and all(stack.led_by(commander) != general for stack in side.host.stacks)


def _search(field: Field, umpire: Umpire, side: Side, searcher: Troop, number: int) -> int:
    tables, foe = field.tables, field.foe(side)
    generals = (stack.led_by(foe.host.general) for stack in _findable(field, foe))
    cunning = max((each.tactics for each in generals if _is_hidden(foe, each)), default=0)
    skill = searcher.general.tactics * tables.skills.tactics
    contenders = (
        Contender(side, skill + profile(tables, searcher.stack.unit).scouting),
        Contender(foe, cunning * tables.skills.tactics),
    )
    key = f"reveal/{side.host.kingdom}/{number}"
    die = tables.tactics.die
    return umpire.contest(Contest(key, rules.REVEAL, "Search", die, contenders, secret=True))


def _findable(field: Field, side: Side) -> Stacks:
    """The hidden units that a search can find.

    Those that hid beforehand are found at the start, or once they are suspected.
    """
    return side.hidden if field.round == 1 or side.host.suspected else side.host.lurking


def _find(field: Field, umpire: Umpire, side: Side, number: int, exposes: bool) -> bool:
    """Tell what a search has found, and return whether there was anything to find."""
    foe = field.foe(side)
    if not (hidden := _findable(field, foe)):
        foe.host = replace(foe.host, suspected=False)
        umpire.note(foe, rules.REVEAL, f"{side.name} searches, and finds nobody in hiding.")
        return False
    foe.host = replace(foe.host, suspected=foe.host.suspected or not foe.host.lurking)
    if not exposes:
        umpire.note(foe, rules.REVEAL, f"{side.name} learns that an enemy is in hiding.")
        return True
    units = [replace(stack, count=1) for stack in hidden for _ in range(stack.count)]
    found = units[umpire.pick(f"reveal/{side.host.kingdom}/{number}/find", len(units))]
    ambushers = _ambushers(foe)
    foiled = bool(picked([found], ambushers))
    _emerge(foe, (found,))
    foe.main += marked(foe.troops([found]), "failed ambush") if foiled else foe.troops([found])
    if foiled:
        _strike_from_ambush(foe, found)
    and_foils = ", whose ambush fails" if foiled else ""
    umpire.note(foe, rules.REVEAL, f"{side.name} exposes {foe.name}'s {found}{and_foils}.")
    return True


def _ambushers(side: Side) -> Picks:
    return tuple(pick for move in side.intent.of("ambush") for pick in move.troops or ALL)


def _strike_from_ambush(side: Side, exposed: Stack) -> None:
    """Take an exposed unit out of the round's ambush. No other takes its place."""
    if not (moves := side.intent.of("ambush")):
        return
    picks = list(_ambushers(side))
    at, pick = next((at, pick) for at, pick in enumerate(picks) if pick.fits(exposed))
    if pick.count:
        picks[at : at + 1] = [replace(pick, count=pick.count - 1)] if pick.count > 1 else []
    others = tuple(move for move in side.intent.tactics if move.kind != "ambush")
    rest = (replace(moves[0], troops=tuple(picks)),) if picks else ()
    side.intent = side.intent._replace(tactics=others + rest)


def _emerge(side: Side, stacks: Stacks) -> None:
    known = without(stacks, without(stacks, side.host.lurking))
    side.unseen = without(side.unseen, without(stacks, known))
    lurking = without(side.host.lurking, known)
    side.host = replace(side.host, stacks=merged(side.host.stacks + stacks), lurking=lurking)


def conceal(field: Field, umpire: Umpire, side: Side) -> None:
    """Try to hide units. They leave the line for the round, unless they are the whole of it."""
    if not (moves := side.intent.of("conceal")):
        return
    hiders, left = send(side.main, tuple(pick for move in moves for pick in move.troops))
    if not hiders:
        lapse(umpire, side, moves[0], rules.CONCEAL, "it has no such units in sight")
        return
    tables, aim = field.tables, f"conceal {named(hiders)}"
    terms = difficulty.conceal(tables, stacks_of(hiders))
    terms = difficulty.led(tables, terms, (troop.general for troop in hiders))
    side.vanishing = attempt(tables, umpire, side, "conceal", rules.CONCEAL, aim, terms)
    if not side.vanishing:
        umpire.note(side, rules.CONCEAL, f"{side.name}'s units find no cover.")
    hiders = tuple(replace(troop, stance="defensive", hiding=True) for troop in hiders)
    side.main = left or hiders
    if left:
        key = f"hunt/{field.foe(side).host.kingdom}"
        field.draw_apart(key, f"Among {side.name}'s hiders", side, hiders, ())


def vanish(field: Field, umpire: Umpire, side: Side) -> None:
    """Put out of sight the hiders who have lived through the round."""
    at = field.sides.index(side)
    troops = (troop for fight in field.fights for troop in fight.bodies[at])
    if side.vanishing and (hiders := stacks_of(troop for troop in troops if troop.hiding)):
        umpire.move_on()
        host = side.host
        stacks, lurking = without(host.stacks, hiders), merged(host.lurking + hiders)
        side.host = replace(host, stacks=stacks, lurking=lurking)
        umpire.note(side, rules.CONCEAL, f"{side.name} slips {roster(hiders)} out of sight.")


def ambush(field: Field, umpire: Umpire, side: Side) -> None:
    """Try an ambush: once a round, whatever the number of orders."""
    moves = side.intent.of("ambush")
    forced = not can_fight(side.host.stacks)
    if not (moves or forced):
        return
    stacks = picked(side.hidden, _ambushers(side))
    if forced and not stacks:
        stacks = merged(side.hidden)
    if not stacks:
        for move in moves[:1]:
            lapse(umpire, side, move, rules.AMBUSH, "it has no such units in hiding")
        return
    tables, troops = field.tables, side.troops(stacks)
    terms = difficulty.led(tables, difficulty.ambush(tables, stacks), (t.general for t in troops))
    aim = f"ambush with {roster(stacks)}"
    sprung = attempt(tables, umpire, side, "ambush", rules.AMBUSH_DIFFICULTY, aim, terms)
    _emerge(side, stacks)
    troops = marked(troops, "ambush", "offensive") if sprung else marked(troops, "failed ambush")
    side.main += troops
    they = "it is" if headcount(stacks) == 1 else "they are"
    outcome = "is sprung" if sprung else f"fails, and {they} exposed"
    umpire.note(side, rules.AMBUSH, f"{side.name}'s ambush with {roster(stacks)} {outcome}.")
