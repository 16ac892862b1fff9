"""The value of a formula for one kingdom, and who may be shown its working."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from msgspec import Struct

from ledger.core.base.amounts import ZERO, Term, exact, thousandths, total
from ledger.core.base.audience import EVERYONE, Audience, overlap, sees
from ledger.core.base.names import slug
from ledger.core.kit.wars import war_between, wars_of
from ledger.core.rulebook.contract import AnyLayer, Layer
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform.book.definitions import book_of
from ledger.rulesets.freeform.holdings import FilledOrder
from ledger.rulesets.freeform.land import atlas
from ledger.rulesets.freeform.language.arithmetic import Unworkable, apply
from ledger.rulesets.freeform.language.formulas import (
    Call,
    Dice,
    Formula,
    Name,
    Number,
    names_in,
    summands,
)

# Any definition of the GM's hides one of these, so that adding to them can break no campaign.
TURN, LAND, WARS, AT_WAR = GIVEN = ("turn", "land", "wars", "at-war")
_FINEST_TERM = 10**12

Throw = Callable[[int, int, str], int]  # from a count, sides and manner to the total


class Known(Struct, frozen=True):
    """A number that a player filled in, or that `let` named."""

    value: Fraction
    audience: Audience = EVERYONE
    word: str = ""  # the choice that it stands for


Local = Known | Kingdom | str


def hosts(scope: Scope) -> list[AnyLayer]:
    """The layers of the campaign that are not freeform's."""
    layers = scope.mix.parts(Layer)
    return [
        each for each in layers if not (each.house and issubclass(each.house.deed, FilledOrder))
    ]


def host_figures(scope: Scope, kingdom: Kingdom) -> dict[str, Fraction]:
    figures = (figure for layer in hosts(scope) for figure in layer.figures(scope, kingdom))
    return {slug(figure.name): figure.value for figure in figures}


def _no_dice(*_: object) -> int:
    raise Unworkable("dice cannot be rolled here")


class Reckoner:
    """Formulas as they stand for one kingdom. It rolls no dice unless it is given a `throw`."""

    def __init__(self, scope: Scope, kingdom: Kingdom, turn: int = 0) -> None:
        self.scope = scope
        self.kingdom = kingdom
        self.turn = turn
        self.book = book_of(scope)
        self.locals: dict[str, Local] = {}
        self.throw: Throw = _no_dice
        # By kingdom and name. Whoever changes the game must clear it.
        self.worked_out: dict[tuple[str, str], Fraction | Unworkable] = {}

    def party(self, whose: str) -> Kingdom:
        named = self.locals.get(whose) if whose else self.kingdom
        if not isinstance(named, Kingdom):
            raise Unworkable(f"no kingdom was named as {whose}")
        return named

    def value(self, formula: Formula) -> Fraction:
        match formula:
            case Number(value=value):
                return value
            case Name():
                return self._read(formula)
            case Dice(count=count, sides=sides, manner=manner):
                return Fraction(self.throw(count, sides, manner))
            case Call(function="if", arguments=(condition, then, otherwise)):
                return self.value(then if self.value(condition) else otherwise)
            case Call(function="and", arguments=(left, right)):
                return Fraction(bool(self.value(left) and self.value(right)))
            case Call(function="or", arguments=(left, right)):
                return Fraction(bool(self.value(left) or self.value(right)))
            case Call(function="dice", arguments=(many, faces)):
                count, sides = int(self.value(many)), int(self.value(faces))
                pool = Dice(formula.text, count, sides)
                return self.value(pool) if count > 0 and sides > 0 else ZERO
            case Call(function=function, arguments=arguments):
                return apply(function, *map(self.value, arguments))

    def terms(self, formula: Formula) -> list[Term]:
        return _storable(
            [Term(self.label(part), sign * self.value(part)) for sign, part in summands(formula)]
        )

    def label(self, formula: Formula) -> str:
        """The formula with the numbers that went into it: `2 * ships with ships = 4`."""
        if isinstance(formula, Number):
            return "fixed"
        inputs = "" if isinstance(formula, Name) else self.inputs(formula)
        return f"{formula.text} with {inputs}" if inputs else formula.text

    def inputs(self, formula: Formula) -> str:
        shown = []
        for name in names_in(formula):
            try:
                shown.append(f"{name.text} = {exact(thousandths(self._read(name)))}")
            except Unworkable:  # in a branch that was not taken
                continue
        return ", ".join(shown)

    def audience(self, formula: Formula) -> Audience:
        """The audience that may see everything that a formula reads."""
        return reduce(overlap, map(self._audience, names_in(formula)), EVERYONE)

    def knows(self, formula: Formula) -> bool:
        """Whether the game at hand holds all that a formula reads. One player's view may not."""
        return sees(self.scope.viewer, self.audience(formula))

    def _audience(self, name: Name) -> Audience:
        if not name.whose and isinstance(local := self.locals.get(name.id), Known):
            return local.audience
        kingdom, audience = self.party(name.whose), EVERYONE
        for id_ in (name.id, *self.book.behind.get(name.id, ())):
            if track := self.scope.tracks.get(id_):
                audience = overlap(audience, track.readers(kingdom))
            elif id_ not in self.book.values and id_ not in GIVEN:
                audience = overlap(audience, kingdom.sheet)
        return audience

    def _read(self, name: Name) -> Fraction:
        if not name.whose and isinstance(local := self.locals.get(name.id), Known):
            return local.value
        id_, kingdom = name.id, self.party(name.whose)
        if id_ in self.scope.tracks:
            return kingdom[id_]
        if id_ in self.book.values:
            if (kingdom.id, id_) not in self.worked_out:
                self._derive(kingdom, id_)
            if isinstance(found := self.worked_out[kingdom.id, id_], Unworkable):
                raise found.with_traceback(None)
            return found
        if id_ in GIVEN:
            return Fraction(self._given(kingdom, id_))
        # An NPC, for one, may lack a figure that the players have.
        return host_figures(self.scope, kingdom).get(id_, ZERO)

    def _derive(self, kingdom: Kingdom, id_: str) -> None:
        """Work a value out from the bottom up, so that each is done once however many use it."""
        inner = Reckoner(self.scope, kingdom, self.turn)
        inner.worked_out = known = self.worked_out
        for each in (*self.book.behind[id_], id_):
            if each in self.book.values and (key := (kingdom.id, each)) not in known:
                # A set-up with a circle is refused, but a host may ask for a cap before that.
                known[key] = Unworkable("it goes round in a circle")
                try:
                    known[key] = inner.value(self.book.values[each].formula)
                except Unworkable as failure:
                    known[key] = failure

    def _given(self, kingdom: Kingdom, id_: str) -> int:
        game = self.scope.game
        if id_ == LAND:
            return len(atlas.held_by(self.scope, kingdom))
        if id_ == WARS:
            return len(wars_of(game, kingdom.id))
        if id_ == AT_WAR:
            return int(war_between(game, self.kingdom.id, kingdom.id) is not None)
        return self.turn


def _storable(terms: list[Term]) -> list[Term]:
    """The terms, cut to thousandths if a power has given them hundreds of digits."""
    whole = reduce(lambda so_far, part: apply("+", so_far, part.amount), terms, ZERO)
    if all(each.denominator <= _FINEST_TERM for each in (whole, *(t.amount for t in terms))):
        return terms
    cut = [Term(part.label, thousandths(part.amount)) for part in terms]
    rest = thousandths(whole) - total(cut)
    return [*cut, Term("rounding", rest)] if rest else cut
