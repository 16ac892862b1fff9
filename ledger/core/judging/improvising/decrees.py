"""The decrees that adjust, test, tell and bestow, at once or over some turns."""

from fractions import Fraction
from functools import reduce

from ledger.core.base import rules
from ledger.core.base.amounts import Term, exact, parse_amount, signed, thousandths
from ledger.core.base.audience import Audience, overlap
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.events.record import Order
from ledger.core.judging.improvising.effects import Effect, Token
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Holder, Holding, Kingdom


class Adjust(Decree, frozen=True):
    """Change one of a kingdom's numbers, by an amount or by a roll such as -2d6."""

    verb = "core.adjust"
    patterns = ("adjust <realm> <core:track> by <core:change>",)
    example = "adjust Brim wealth by -2d6"
    realm: str
    track: str
    change: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, track, change = (
            clerk.game.kingdom(self.realm),
            clerk.track(self.track),
            self.change,
        )
        if "d" in change:
            roll = clerk.roll(change.lstrip("+-"), track.id, rules.RULING, track.name, kingdom)
            term = Term(change, Fraction(-roll.total if change[0] == "-" else roll.total))
        else:
            term = Term("ruled", parse_amount(change))
        check_adjustment(track, term.amount or Fraction(1))
        clerk.post(kingdom, track, rules.RULING, "Ruling", term)

    def readers(self, scope: Scope) -> Audience | None:
        kingdom, track = _kingdom_if_any(scope, self.realm), scope.tracks.get(self.track)
        return track.readers(kingdom) if kingdom and track else None


class AdjustFor(Decree, frozen=True):
    """Change a number now, and change it back after some turns."""

    verb = "core.adjust-for"
    patterns = ("for <count> turn(s) adjust <realm> <core:track> by <core:change>",)
    example = "for 3 turns adjust Brim prestige by -1"
    count: int
    realm: str
    track: str
    change: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, track = clerk.game.kingdom(self.realm), clerk.track(self.track)
        before = kingdom[track.id]
        Adjust(self.realm, self.track, self.change).carry_out(clerk)
        # A cap or a floor may have stopped it short, and only what it moved by is given back.
        if moved := kingdom[track.id] - before:
            back = clerk.read_decree(f"adjust {self.realm} {self.track} by {signed(-moved)}")
            due = clerk.turn + self.count - 1
            _set_going(clerk, Effect(back, due, due))

    def readers(self, scope: Scope) -> Audience | None:
        return Adjust(self.realm, self.track, self.change).readers(scope)


class Recur(Decree, frozen=True):
    """Carry out a decree at the end of each turn from this one on, for ever or for some turns."""

    verb = "core.recur"
    patterns = ("each turn [for <count> turn(s)] <core:decree>",)
    example = "each turn for 3 turns adjust Brim wealth by 2"
    decree: Order
    count: int | None = None

    def carry_out(self, clerk: Clerk) -> None:
        last = None if self.count is None else clerk.turn + self.count - 1
        _set_going(clerk, Effect(self.decree, clerk.turn, last))

    def readers(self, scope: Scope) -> Audience:
        return scope.readers_of_decree(self.decree)


class Test(Decree, frozen=True):
    """Roll, and carry out a decree if the roll reaches the target, or another if it does not."""

    verb = "core.test"
    patterns = ("test <realm> <core:dice> against <core:difficulty> [<core:branches>]",)
    example = "test Brim d20+2 against 12 then adjust Brim wealth by 5 else tell Brim No."
    realm: str
    dice: str
    difficulty: int
    branches: tuple[Order | None, Order | None] = (None, None)

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        roll = clerk.roll(self.dice, "test", rules.RULING, f"Against {self.difficulty}", kingdom)
        passed = roll.total >= self.difficulty
        clerk.tell(kingdom, rules.RULING, "It succeeds." if passed else "It fails.")
        on_success, on_failure = self.branches
        if branch := on_success if passed else on_failure:
            with clerk.rolling_under("then"):
                clerk.decree(branch)

    def readers(self, scope: Scope) -> Audience | None:
        audiences = [scope.readers_of_decree(branch) for branch in self.branches if branch]
        return reduce(overlap, audiences) if audiences else None


class Tell(Decree, frozen=True):
    """Tell one kingdom something, in its own report."""

    verb = "core.tell"
    patterns = ("tell <realm> <text>",)
    example = "tell Brim The ferryman is a spy."
    realm: str
    text: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        clerk.inform(kingdom, kingdom.keepers, rules.RULING, self.text)

    def readers(self, scope: Scope) -> Audience | None:
        kingdom = _kingdom_if_any(scope, self.realm)
        return kingdom.keepers if kingdom else None


class Bestow(Decree, frozen=True):
    """Put a line on a kingdom's sheet that no rule acts on, such as a title or a relic."""

    verb = "core.bestow"
    patterns = ("bestow on <realm> <text>",)
    example = "bestow on Brim The Ferryman's Oath"
    realm: str
    text: str

    def carry_out(self, clerk: Clerk) -> None:
        _add(clerk, clerk.game.kingdom(self.realm), Token(self.text))


def check_adjustment(track: Track, by: Fraction) -> None:
    if track.follows:
        raise Refused(f"{track.name} cannot be adjusted: {track.follows}")
    if track.whole and by.denominator != 1:
        raise Refused(f"{track.name} is a whole number, so it cannot change by {exact(by)}")
    if not thousandths(by):
        raise Refused(f"an adjustment by {exact(by)} changes nothing")


def _kingdom_if_any(scope: Scope, id_: str) -> Kingdom | None:
    """The kingdom, unless a corrected history no longer has it."""
    return scope.game.kingdom(id_) if f"kingdom/{id_}" in scope.game.streams else None


def _set_going(clerk: Clerk, effect: Effect) -> None:
    realm = effect.decree.args.get("realm")
    _add(clerk, clerk.game.kingdom(realm) if realm else clerk.game.world, effect)


def _add(clerk: Clerk, holder: Holder, holding: Holding) -> None:
    """Add a holding that is as secret as the ruling that makes it."""
    if holding.id in holder.holdings:
        raise Impossible(rules.RULING, f"There is such a holding already: {holding.id}.")
    clerk.add(holder, holding, rules.RULING, f"{holding}.", to=clerk.told_of(holder))
