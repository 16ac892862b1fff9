"""The decrees that a GM has in any game: on their own, or as what comes of an answer."""

import re
from fractions import Fraction
from functools import reduce
from typing import Any

from msgspec import structs

from ledger.core import rules, slots
from ledger.core.amounts import Term, exact, parse_amount, signed, thousandths
from ledger.core.audience import GM, Audience, overlap
from ledger.core.clerk import Clerk
from ledger.core.codec import plain, to_json, typed
from ledger.core.contract import Track
from ledger.core.documents import parse_value
from ledger.core.errors import Refused
from ledger.core.expressions import Expression
from ledger.core.game import Holder, Holding, Kingdom
from ledger.core.grammar import WHOLE_LINE, Deed, Form, Slot, Vocabulary
from ledger.core.names import look_up, slug
from ledger.core.orders import fingerprint
from ledger.core.reading import read_decree
from ledger.core.record import Order
from ledger.core.rules import Impossible
from ledger.core.scope import Scope

_WORLD = "world"
_DEEPEST = 4  # decrees within decrees


class Adjust(Deed, frozen=True):
    """Change one of a kingdom's numbers, by an amount or by a roll such as -2d6."""

    verb = "core.adjust"
    realm: str
    track: str
    change: str


class Test(Deed, frozen=True):
    """Roll, and carry out a decree if the roll reaches the target, or another if it does not."""

    verb = "core.test"
    realm: str
    dice: str
    difficulty: int
    branches: tuple[Order | None, Order | None] = (None, None)


class Tell(Deed, frozen=True):
    """Tell one kingdom something, in its own report."""

    verb = "core.tell"
    realm: str
    text: str


class Recur(Deed, frozen=True):
    """Carry out a decree at the end of each turn from this one on, for ever or for some turns."""

    verb = "core.recur"
    decree: Order
    count: int | None = None


class Lend(Deed, frozen=True):
    """Change a number now, and change it back after some turns."""

    verb = "core.adjust-for"
    count: int
    realm: str
    track: str
    change: str


class Create(Deed, frozen=True):
    """Give a kingdom, or the world, a holding of any kind. `show --json` has kinds and fields."""

    verb = "core.create"
    holder: str
    kind: str
    fields: dict[str, Any]


class Bestow(Deed, frozen=True):
    """Put a line on a kingdom's sheet that no rule acts on, such as a title or a relic."""

    verb = "core.bestow"
    realm: str
    text: str


class Change(Deed, frozen=True):
    """Change fields of a holding."""

    verb = "core.change"
    holder: str
    holding: str
    fields: dict[str, Any]


class Remove(Deed, frozen=True):
    """Take a holding away, or end a lasting effect."""

    verb = "core.remove"
    holder: str
    holding: str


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
        back = read_decree(clerk, f"adjust {decree.realm} {decree.track} by {signed(-moved)}")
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
    holder = clerk.game.world if decree.holder == _WORLD else clerk.game.kingdom(decree.holder)
    if isinstance(decree, Create):
        made = _holding(clerk.mix.holdings[decree.kind], decree.fields)
        if made.id in holder.holdings:
            raise Impossible(rules.RULING, f"There is such a holding already: {made.id}.")
        clerk.add(holder, made, rules.RULING, f"New: {made}.")
        return
    _, held = look_up("holding", decree.holding, holder.holdings)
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
    trial = Clerk(clerk.game, clerk.mix, clerk.pen, clerk.dice)
    _edit(trial, decree)
    if clerk.viewer != GM:
        return  # a part of the game need not keep the invariants of the whole
    try:
        trial.enforce_caps()
        broken = next(trial.broken_invariants(), None)
        for kingdom in trial.realms:
            trial.figures(kingdom)
        trial.chart()
    except (Refused, LookupError, ValueError, ArithmeticError) as error:
        broken = f"the rules could not read the game ({error})"
    if broken:
        raise Impossible(rules.RULING, f"That cannot be, for then {broken}.")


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


def _change(text: str) -> str:
    text = "".join(text.lower().replace("\u2212", "-").split())
    if re.search(r"d[0-9%]", text):
        return "-" * text.startswith("-") + Expression(text.lstrip("+-")).text
    if not thousandths(amount := parse_amount(text)):
        raise Refused(f"an adjustment by {text} changes nothing")
    return signed(amount)


def _fields(text: str) -> dict[str, Any]:
    fields = parse_value("{" + text.strip().removeprefix("{").removesuffix("}") + "}")
    if not isinstance(fields, dict):
        raise Refused('write fields as in TOML: name = "Oak Ford", level = "village"')
    return {name.replace("-", "_"): plain(value) for name, value in fields.items()}


def _spell_fields(fields: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {to_json(value).decode()}" for name, value in fields.items())


def words(scope: Scope) -> Vocabulary:
    def decree(text: str) -> Order:
        if len(re.findall(r"\b(?:then|each turn)\b", text)) >= _DEEPEST:
            raise Refused("too many decrees stand within each other")
        return read_decree(scope, text.strip())

    def branches(text: str) -> tuple[Order | None, Order | None]:
        parts = re.fullmatch(r"(?:then\b(.*?))?(?:\belse\b(.*))?", text, re.IGNORECASE)
        if not parts:
            raise Refused("after the target comes `then DECREE`, `else DECREE` or both")
        return (decree(parts[1]) if parts[1] else None, decree(parts[2]) if parts[2] else None)

    def spell(both: tuple[Order | None, Order | None]) -> str:
        named = zip(("then", "else"), both, strict=True)
        return " ".join(f"{word} {order}" for word, order in named if order)

    holders = {_WORLD: "world"} | {each.id: each.name for each in scope.game.kingdoms}
    kinds = {kind: kind.partition("/")[0] for kind in scope.mix.holdings if kind[:5] != "core."}
    return {
        "core:track": slots.one_of("track", {id_: t.name for id_, t in scope.tracks.items()}),
        "core:change": Slot(_change),
        "core:dice": Slot(lambda text: Expression(text).text),
        "core:difficulty": slots.COUNT,
        "core:branches": Slot(branches, spell, WHOLE_LINE),
        "core:decree": Slot(decree, most_words=WHOLE_LINE),
        "core:holder": slots.one_of("kingdom", holders),
        "core:holding": Slot(slug),
        "core:kind": slots.one_of("kind of holding", kinds),
        "core:fields": Slot(_fields, _spell_fields, WHOLE_LINE),
    }


DECREES = (
    Form(
        Adjust,
        "adjust <realm> <core:track> by <core:change>",
        example="adjust Brim wealth by -2d6",
    ),
    Form(
        Lend,
        "for <count> turn(s) adjust <realm> <core:track> by <core:change>",
        example="for 3 turns adjust Brim prestige by -1",
    ),
    Form(
        Recur,
        "each turn [for <count> turn(s)] <core:decree>",
        example="each turn for 3 turns adjust Brim wealth by 2",
    ),
    Form(
        Test,
        "test <realm> <core:dice> against <core:difficulty> [<core:branches>]",
        example="test Brim d20+2 against 12 then adjust Brim wealth by 5 else tell Brim No.",
    ),
    Form(Tell, "tell <realm> <text>", example="tell Brim The ferryman is a spy."),
    Form(Bestow, "bestow on <realm> <text>", example="bestow on Brim The Ferryman's Oath"),
    Form(
        Create,
        "create <core:kind> for <core:holder> with <core:fields>",
        example='create senmir.want for Fenwick with good = "timber"',
    ),
    Form(
        Change,
        "set <core:holding> of <core:holder> to <core:fields>",
        example='set settlement-f4 of Brim to name = "Queensrest"',
    ),
    Form(
        Remove,
        "remove <core:holding> from <core:holder>",
        example="remove token-the-ferrymans-oath from Brim",
    ),
)
