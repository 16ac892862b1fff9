"""Battle orders. The same words make a plan, in a battle file or for an army."""

from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from ledger.core.base.errors import Refused
from ledger.core.base.names import legible
from ledger.core.events.codec import typed
from ledger.core.rulebook import slots
from ledger.core.rulebook.grammar import Deed, Form, Slot, Vocabulary, read_order
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak.plans import Kind, Move, Moves, kinds_of
from ledger.rulesets.yak.reading import read_picks, read_victims
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import Picks

_LONGEST_LIST = 40  # words


class Manoeuvre(Deed, frozen=True):
    kind: ClassVar[Kind]
    units: Picks = ()
    kinds: Picks = ()
    targets: Picks = ()
    count: int | None = None
    round: int | None = None
    since: int | None = None
    until: int | None = None
    battle: str | None = None

    @property
    def betrays_a_secret(self) -> bool:
        return True

    def move(self, first: int = 1, last: int | None = None) -> Move:
        """For the rounds that it names or, if it names none, those given."""
        if self.round and (self.since or self.until):
            raise Refused("give either `in round` or `from round` and `until round`")
        if self.round or self.since or self.until:
            first, last = self.round or self.since or first, self.round or self.until
        if last and last < first:
            raise Refused(f"round {last} comes before round {first}")
        return Move(self.kind, self.units or self.kinds, self.targets, self.count, first, last)


class Attack(Manoeuvre, frozen=True):
    """Take the offensive stance, from this round on."""

    verb, kind = "yak.attack", "attack"


class Defend(Manoeuvre, frozen=True):
    """Take the defensive stance, from this round on."""

    verb, kind = "yak.defend", "defend"


class Sally(Manoeuvre, frozen=True):
    """Divide the army: these units attack, whatever the stance of the rest."""

    verb, kind = "yak.sally", "sally"


class Guard(Manoeuvre, frozen=True):
    """Divide the army: these units defend, whatever the stance of the rest."""

    verb, kind = "yak.guard", "guard"


class Rejoin(Manoeuvre, frozen=True):
    """Make a divided army whole again."""

    verb, kind = "yak.rejoin", "rejoin"


class Split(Manoeuvre, frozen=True):
    """Try to cut some of the enemy off, and fight them apart with the units named."""

    verb, kind = "yak.split", "split"


class Flank(Manoeuvre, frozen=True):
    """Try to turn the enemy's flank."""

    verb, kind = "yak.flank", "flank"


class Conceal(Manoeuvre, frozen=True):
    """Try to hide some units. They deal no damage this round."""

    verb, kind = "yak.conceal", "conceal"


class Wait(Manoeuvre, frozen=True):
    """In a plan: hide units before the battle, on home ground or if first to the field."""

    verb, kind = "yak.lie-in-wait", "wait"


class Reveal(Manoeuvre, frozen=True):
    """Search for hidden enemies, with these units or all that may."""

    verb, kind = "yak.reveal", "reveal"


class Hunt(Manoeuvre, frozen=True):
    """Attack any enemy units that leave the line to hide."""

    verb, kind = "yak.hunt", "hunt"


class Ambush(Manoeuvre, frozen=True):
    """Spring out with these hidden units, or all of them."""

    verb, kind = "yak.ambush", "ambush"


class Hold(Manoeuvre, frozen=True):
    """Try no tactic this round, whatever the plan says."""

    verb, kind = "yak.hold", "hold"


class Flee(Manoeuvre, frozen=True):
    """Quit the field: now, or once you are down to so many units."""

    verb, kind = "yak.flee", "flee"


class Stand(Manoeuvre, frozen=True):
    """Give up any thought of flight."""

    verb, kind = "yak.stand", "stand"


class Lose(Manoeuvre, frozen=True):
    """Name the kinds of unit that take damage, in order."""

    verb, kind = "yak.lose", "lose"


class Lead(Manoeuvre, frozen=True):
    """Name the kind of unit that your general fights with, searches with and hides with."""

    verb, kind = "yak.lead", "lead"


_ROUNDS = "[in round <yak:round>] [from round <yak:since>] [until round <yak:until>]"


def _form(kind: type[Manoeuvre], *patterns: str, example: str) -> Form:
    return Form(kind, *(f"{p} {_ROUNDS} [at <yak:battle>]" for p in patterns), example=example)


FORMS = (
    _form(Attack, "attack", example="attack"),
    _form(Defend, "defend", example="defend from round 3"),
    _form(Sally, "sally [forth|out] with <yak:units>", example="sally with all cavalry"),
    _form(Guard, "guard with <yak:units>", example="guard with 2 archers"),
    _form(Rejoin, "rejoin", example="rejoin"),
    _form(
        Split,
        "split [off] <yak:targets> with <yak:units>",
        example="split 1 siege weapon with 2 cavalry",
    ),
    _form(Flank, "flank with <yak:units>", example="flank with 2 cavalry"),
    _form(Conceal, "conceal|hide <yak:units>", example="conceal 2 scouts in round 1"),
    _form(Wait, "lie in wait with <yak:units>", example="lie in wait with 2 ambushers"),
    _form(Reveal, "reveal [with <yak:units>]", example="reveal with 1 scout"),
    _form(Hunt, "hunt with <yak:units>", example="hunt with 1 cavalry"),
    _form(Ambush, "ambush [with <yak:units>]", example="ambush"),
    _form(Hold, "hold", example="hold"),
    _form(Flee, "flee|retreat [with <count> unit(s) left]", example="flee with 2 units left"),
    _form(Stand, "stand fast|firm", example="stand fast"),
    _form(Lose, "lose <yak:kinds>", example="lose infantry, pikemen"),
    _form(Lead, "lead from <yak:kinds>", example="lead from cavalry"),
)
_DEEDS = {form.kind.verb: form.kind for form in FORMS}


def units_slot(tables: Tables, read: Callable[[Tables, list[str]], Picks] = read_picks) -> Slot:
    def at_least_one(text: str) -> Picks:
        if picks := read(tables, [text]):
            return picks
        raise Refused("name at least one unit, such as 2 infantry")

    def spell(picks: Picks) -> str:
        return kinds_of(picks) if read is read_victims else ", ".join(map(str, picks))

    return Slot(at_least_one, spell, _LONGEST_LIST)


def words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    tables = scope.tables(Tables)
    battles = [each for each in scope.game.battles if not kingdom or kingdom.id in each.sides]
    return {
        "count": slots.COUNT,
        "yak:units": units_slot(tables),
        "yak:targets": units_slot(tables),
        "yak:kinds": units_slot(tables, read_victims),
        "yak:round": slots.COUNT,
        "yak:since": slots.COUNT,
        "yak:until": slots.COUNT,
        "yak:battle": slots.one_of("open battle of yours at", {b.id: b.name for b in battles}),
    }


def read_move(scope: Scope, text: str) -> Move:
    """One line of a plan. A tactic that names no round is tried in every round."""
    line = " ".join(legible(text).split()).strip(":. ")
    order = read_order(line, FORMS, words(scope, None), "battle order")
    deed = typed(order.args, _DEEDS[order.verb])
    assert isinstance(deed, Manoeuvre)
    if deed.battle:
        raise Refused("a plan is for any battle, so it names none")
    return deed.move()


def read_plan(scope: Scope, lines: Iterable[str]) -> Moves:
    return tuple(read_move(scope, line) for line in _whole_lines(lines))


def _whole_lines(entries: Iterable[str]) -> Iterator[str]:
    return (
        line for entry in entries for line in entry.replace(";", "\n").splitlines() if line.strip()
    )
