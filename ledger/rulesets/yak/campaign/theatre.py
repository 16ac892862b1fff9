"""What armies use of the realm that they stand in: its map, its money and its calendar."""

from collections.abc import Iterator
from fractions import Fraction

from ledger.core.base.amounts import ZERO, Term, exact, term, total, working
from ledger.core.base.audience import covers, sees
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.wars import war_between
from ledger.core.rulebook import slots
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Stronghold, Theatre, Track
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.campaign.forces import Army, Calendar
from ledger.rulesets.yak.tables import Tables

SEASONS_A_YEAR = 4

# For a realm that offers none: battles can still be staged, but there is nowhere to keep an army.
_NOWHERE = Theatre(
    purse=lambda _: None,
    troops=lambda _: None,
    place=lambda *_: slots.one_of("place", {}),
    name=lambda _, place: place,
    ways=lambda *_: (),
    days=lambda _: ZERO,
    terrain=lambda *_: None,
    owner=lambda *_: None,
    strongholds=lambda _: (),
    conquer=lambda *_: None,
)


def theatre(scope: Scope) -> Theatre:
    return scope.mix.part(Theatre) or _NOWHERE


def place_name(scope: Scope, at: str) -> str:
    return theatre(scope).name(scope, at)


def commanded(scope: Scope) -> list[Kingdom]:
    """The kingdoms whose armies are here to be read."""
    return [realm for realm in scope.realms if sees(scope.viewer, realm.keepers)]


def armies(scope: Scope) -> Iterator[tuple[Kingdom, Army]]:
    for kingdom in commanded(scope):
        yield from ((kingdom, army) for army in sorted(kingdom.all(Army), key=lambda a: a.id))


def at_war(scope: Scope, one: str, other: str | None) -> bool:
    return bool(other and war_between(scope.game, one, other))


def enemies(scope: Scope, kingdom: Kingdom) -> list[tuple[Kingdom, Army]]:
    foes = [realm for realm in commanded(scope) if at_war(scope, kingdom.id, realm.id)]
    return [(foe, army) for foe in foes for army in foe.all(Army) if army.stacks]


def strongholds(scope: Scope) -> dict[str, Stronghold]:
    """By place. Where a place has several, the greatest stands for it."""
    found = sorted(theatre(scope).strongholds(scope), key=lambda each: (each.capital, each.rank))
    return {each.at: each for each in found}


def musters(scope: Scope, kingdom: Kingdom) -> list[Stronghold]:
    """Where a kingdom can raise troops, its capital first."""
    found = theatre(scope).strongholds(scope)
    own = (each for each in found if each.owner == kingdom.id and each.musters)
    return sorted(own, key=lambda each: (not each.capital, -each.rank, each.at))


def ways(scope: Scope, kingdom: Kingdom, at: str) -> list[tuple[str, Fraction]]:
    land = theatre(scope)
    return [way for way in land.ways(scope, at) if land.lets(scope, kingdom, at, way[0])]


def today(clerk: Clerk) -> Fraction:
    """The day on which this turn begins."""
    if calendar := next(iter(clerk.game.world.all(Calendar)), None):
        return calendar.day + calendar.days * (calendar.turn < clerk.turn)
    return max(0, clerk.turn - 1) * theatre(clerk).days(clerk)


def troop_track(scope: Scope) -> Track | None:
    id_ = theatre(scope).troops(scope)
    return scope.tracks[id_] if id_ else None


def count_troops(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, change: int) -> None:
    if track := troop_track(clerk):
        clerk.post(kingdom, track, rule, text, term("units", change))


def purse(scope: Scope) -> Track | None:
    id_ = theatre(scope).purse(scope)
    return scope.tracks[id_] if id_ else None


def in_money(scope: Scope, label: str, number: int, d: Fraction) -> Term:
    """The price of so many things at so many d each."""
    alone = scope.mix.lead == rules.RULES.prefix
    rate = 1 if alone else scope.tables(Tables).campaign.money_per_d
    at_rate = f" x {exact(Fraction(rate))}" * (rate != 1)
    return Term(f"{label} x {exact(d)}d{at_rate}", number * d * rate)


def pay(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, *price: Term) -> None:
    """If more may see the purse than may know what was bought, the working is told apart."""
    if not (track := purse(clerk)):
        return
    if (cost := total(price)) > kingdom[track.id]:
        has = f"{kingdom.name} has {exact(kingdom[track.id])}"
        raise Impossible(rule, f"It takes {exact(cost)} {track.name}, and {has}.")
    if cost and not covers(clerk.told_of(kingdom), track.readers(kingdom)):
        clerk.tell(kingdom, rule, f"{text}, in full: {working(price)}.")
        price = (Term("the armies", cost),)
    clerk.post(kingdom, track, rule, text, *(Term(part.label, -part.amount) for part in price))
