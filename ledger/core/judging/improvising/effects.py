"""What the decrees do, now and in later turns."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import Any

from msgspec import structs

from ledger.core.base import rules
from ledger.core.base.amounts import Term, exact, parse_amount, signed, thousandths
from ledger.core.base.audience import GM, Audience, overlap
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug, unknown
from ledger.core.base.rules import Impossible
from ledger.core.events.codec import typed
from ledger.core.events.envelope import WORLD
from ledger.core.events.record import Order
from ledger.core.judging.improvising.decrees import (
    Adjust,
    Bestow,
    Change,
    Create,
    Lend,
    Recur,
    Remove,
    Tell,
    Test,
)
from ledger.core.rulebook.changes import Revised
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Track
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.orders import fingerprint
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder, Holding, Kingdom


class Effect(Holding, frozen=True):
    """A decree that is carried out at the end of each turn from `first` to `last`."""

    kind = "core.effect/1"
    decree: Order
    first: int
    last: int | None = None

    @property
    def id(self) -> str:
        return f"effect-{self.first}-{fingerprint(self.decree)}"

    def __str__(self) -> str:
        until = "" if self.last is None else f" to turn {self.last}"
        when = f"In turn {self.last}" if self.first == self.last else f"Each turn{until}"
        return f"{when}: {self.decree}"


class Token(Holding, frozen=True):
    kind = "core.token/1"
    text: str

    @property
    def id(self) -> str:
        return f"token-{slug(self.text)[:40]}"

    def __str__(self) -> str:
        return self.text


def check_adjustment(track: Track, by: Fraction) -> None:
    if track.follows:
        raise Refused(f"{track.name} cannot be adjusted: {track.follows}")
    if track.whole and by.denominator != 1:
        raise Refused(f"{track.name} is a whole number, so it cannot change by {exact(by)}")
    if not thousandths(by):
        raise Refused(f"an adjustment by {exact(by)} changes nothing")


def apply(clerk: Clerk, decree: Deed) -> None:
    match decree:
        case Adjust():
            _adjust(clerk, decree.realm, decree.track, decree.change)
        case Lend():
            _lend(clerk, decree)
        case Test():
            _test(clerk, decree)
        case Tell():
            kingdom = clerk.game.kingdom(decree.realm)
            clerk.inform(kingdom, kingdom.keepers, rules.RULING, decree.text)
        case Recur():
            last = None if decree.count is None else clerk.turn + decree.count - 1
            _set_going(clerk, Effect(decree.decree, clerk.turn, last))
        case Bestow():
            _add(clerk, clerk.game.kingdom(decree.realm), Token(decree.text))
        case Create() | Change() | Remove():
            _check_edit(clerk, decree)
            _edit(clerk, decree)


def _adjust(clerk: Clerk, realm: str, name: str, change: str) -> Fraction:
    """Returns what the track really moved by."""
    kingdom, track = clerk.game.kingdom(realm), clerk.track(name)
    if "d" in change:
        roll = clerk.roll(change.lstrip("+-"), track.id, rules.RULING, track.name, kingdom)
        term = Term(change, Fraction(-roll.total if change[0] == "-" else roll.total))
    else:
        term = Term("ruled", parse_amount(change))
    before = kingdom[track.id]
    check_adjustment(track, term.amount or Fraction(1))
    clerk.post(kingdom, track, rules.RULING, "Ruling", term)
    return kingdom[track.id] - before


def _lend(clerk: Clerk, decree: Lend) -> None:
    if moved := _adjust(clerk, decree.realm, decree.track, decree.change):
        back = clerk.read_decree(f"adjust {decree.realm} {decree.track} by {signed(-moved)}")
        due = clerk.turn + decree.count - 1
        _set_going(clerk, Effect(back, due, due))


def _test(clerk: Clerk, test: Test) -> None:
    kingdom = clerk.game.kingdom(test.realm)
    roll = clerk.roll(test.dice, "test", rules.RULING, f"Against {test.difficulty}", kingdom)
    passed = roll.total >= test.difficulty
    clerk.tell(kingdom, rules.RULING, "It succeeds." if passed else "It fails.")
    if branch := test.branches[not passed]:
        with clerk.rolling_under("then"):
            clerk.decree(branch)


def _set_going(clerk: Clerk, effect: Effect) -> None:
    realm = effect.decree.args.get("realm")
    _add(clerk, clerk.game.kingdom(realm) if realm else clerk.game.world, effect)


def _add(clerk: Clerk, holder: Holder, holding: Holding) -> None:
    """What a secret ruling makes is as secret as the ruling."""
    if holding.id in holder.holdings:
        raise Impossible(rules.RULING, f"There is such a holding already: {holding.id}.")
    clerk.add(holder, holding, rules.RULING, f"{holding}.", to=clerk.told_of(holder))


def _edit(clerk: Clerk, decree: Create | Change | Remove) -> None:
    holder = clerk.game.world if decree.holder == WORLD else clerk.game.kingdom(decree.holder)
    if isinstance(decree, Create):
        made = _holding(clerk.mix.holdings[decree.kind], decree.fields)
        if made.id in holder.holdings:
            raise Impossible(rules.RULING, f"There is such a holding already: {made.id}.")
        clerk.add(holder, made, rules.RULING, f"New: {made}.")
        return
    if not (held := holder.holdings.get(decree.holding)):
        if decree.holding in clerk.game.world.holdings:
            raise Refused(f"{decree.holding} is the world's: write `world` in place of the kingdom")
        raise Refused(unknown("holding", decree.holding, holder.holdings))
    old = clerk.mix.holding(held)
    if isinstance(decree, Remove):
        clerk.remove(holder, old, rules.RULING, f"No more: {old}.")
        return
    new = _holding(type(old), held.fields | decree.fields)
    if new.id != old.id:
        raise Impossible(rules.RULING, "That would make it another holding: remove and create.")
    clerk.change(holder, new, rules.RULING, f"Now: {new}.")


def _holding(kind: type[Holding], fields: dict[str, Any]) -> Holding:
    try:
        return typed(fields, kind)
    except Refused as refusal:
        names = ", ".join(field.encode_name for field in structs.fields(kind))
        cause = refusal.message.partition("(")[2].removesuffix(")")
        raise Impossible(rules.RULING, f"{cause}. Its fields are {names}.") from None


def _check_edit(clerk: Clerk, decree: Create | Change | Remove) -> None:
    """A holding that is edited by hand must leave a game that the rules can go on with."""
    trial = Clerk(clerk.game, clerk.mix, clerk.stamper, clerk.dice)
    _edit(trial, decree)
    if clerk.viewer != GM:
        return  # a part of the game need not keep the invariants of the whole
    for fault in _faults(trial):
        if fault not in faults_to_excuse(clerk):
            raise Impossible(rules.RULING, f"That cannot be, for then {fault}.")


def _faults(trial: Clerk) -> Iterator[str]:
    try:
        trial.enforce_caps()
        yield from trial.broken_invariants()
        for kingdom in trial.realms:
            trial.figures(kingdom)
        trial.chart()
    except (Refused, LookupError, ValueError, ArithmeticError):
        yield "the rules could not read the game"


@Revised
def faults_to_excuse(clerk: Clerk) -> set[str]:
    """Those before an edit, or a game that is wrong in two places could be mended in neither."""
    return set(_faults(Clerk(clerk.game, clerk.mix, clerk.stamper, clerk.dice)))


def readers(scope: Scope, decree: Deed) -> Audience | None:
    game = scope.game
    match decree:
        case Adjust() | Lend() if f"kingdom/{decree.realm}" in game.streams:
            track = scope.tracks.get(decree.track)
            return track.readers(game.kingdom(decree.realm)) if track else None
        case Tell() if f"kingdom/{decree.realm}" in game.streams:
            return game.kingdom(decree.realm).keepers
        case Recur():
            return scope.readers_of_decree(decree.decree)
        case Test() if any(decree.branches):
            return reduce(overlap, map(scope.readers_of_decree, filter(None, decree.branches)))
        case Create() | Change() | Remove():
            holder = game.streams.get(f"kingdom/{decree.holder}", game.world)
            if held := holder.holdings.get(getattr(decree, "holding", "")):
                return held.audience
            return holder.sheet if isinstance(holder, Kingdom) else None
    return None


def run_effects(clerk: Clerk) -> None:
    for holder in (clerk.game.world, *clerk.realms):
        for effect in holder.all(Effect):
            origin = holder.origin(effect)
            with clerk.because(origin, within=origin.audience):
                if effect.first <= clerk.turn:
                    clerk.decree_or_say_why(effect.decree, holder, f"{holder.stream}/{effect.id}")
                if effect.last is not None and effect.last <= clerk.turn:
                    clerk.remove(holder, effect, rules.EFFECTS)
                clerk.enforce_caps()
