"""Formulas such as `ceil(people / 100) + 2d6`, read into trees. They are data, and never run."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct, structs

from ledger.core.base.amounts import parse_amount
from ledger.core.base.errors import Refused
from ledger.core.base.expressions import Expression
from ledger.core.base.names import legible, slug, unknown
from ledger.rulesets.freeform.language.arithmetic import FUNCTIONS

LONGEST = 400
DEEPEST = 20
MOST_DICE = 1_000
MOST_SIDES = 1_000_000
NAME = r"[^\W\d]\w*"

_SIGNS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00d7\u00f7", "------*/")
_SPELLINGS = {"==": "=", "<>": "!=", "\u2260": "!=", "\u2264": "<=", "\u2265": ">=", "**": "^"}
_COMPARISONS = ("<", "<=", "=", "!=", ">=", ">")
_DICE = r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<manner>(?:!(?!=))?(?:k[hl][0-9]*)?)(?!\w)"
_TOKEN = re.compile(
    rf"(?P<dice>{_DICE})|(?P<number>[0-9]*\.?[0-9]+%?)|(?P<name>{NAME}(?:\.{NAME})?)"
    r"|[<>=!]=|<>|\*\*|\S",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(?<![\w.])[0-9]{1,3},[0-9]{3}(?![0-9])")
KEYWORDS = ("and", "or", "not", "if", "else", "let", "say", "tell", "ask", "roll", "me")


class Number(Struct, frozen=True):
    text: str
    value: Fraction


class Name(Struct, frozen=True):
    text: str
    id: str
    whose: str = ""  # a kingdom that an order names; empty for the one that the rule is run for


class Dice(Struct, frozen=True):
    text: str
    count: int
    sides: int
    manner: str = ""  # such as `!` or `kh3`


class Call(Struct, frozen=True):
    """An operator or a function, and what it is applied to."""

    text: str
    function: str
    arguments: tuple["Formula", ...]


Formula = Number | Name | Dice | Call


def read_formula(text: str) -> Formula:
    if len(text) > LONGEST:
        raise Refused(f"a formula has at most {LONGEST} characters: move a part of it to [values]")
    typed = " ".join(legible(text).translate(_SIGNS).split()).removeprefix("=").strip()
    try:
        return _Parser(typed).whole()
    except Refused as refusal:
        raise Refused(f"cannot read `{typed}`: {refusal.message}") from None


def read_name(text: str) -> Name:
    whose, _, id_ = text.rpartition(".")
    return Name(text, slug(id_), "" if slug(whose) == "me" else slug(whose))


def spelt(id_: str) -> str:
    """An id as a formula writes it, where a hyphen would be a minus."""
    return id_.replace("-", "_")


def check_nameable(id_: str) -> None:
    if not re.fullmatch(NAME, spelt(id_)) or re.fullmatch(_DICE, id_) or id_ in KEYWORDS:
        raise Refused(f"a formula could not use {id_!r} as a name: choose another")


def parts(formula: Formula) -> Iterator[Formula]:
    waiting = [formula]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Call):
            waiting += reversed(part.arguments)


def names_in(formula: Formula) -> list[Name]:
    return list(dict.fromkeys(part for part in parts(formula) if isinstance(part, Name)))


def rolls(formula: Formula) -> bool:
    return any(
        isinstance(part, Dice) or (isinstance(part, Call) and part.function == "dice")
        for part in parts(formula)
    )


def summands(formula: Formula, sign: int = 1) -> Iterator[tuple[int, Formula]]:
    """The parts that are added up, each with its sign. They become the terms of a posting."""
    match formula:
        case Call(function="+" | "-" as operator, arguments=(left, right)):
            yield from summands(left, sign)
            yield from summands(right, -sign if operator == "-" else sign)
        case _:
            yield sign, formula


class _Parser:
    """A parser with one method for each level of precedence, loosest first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))
        self.at = 0
        self.depth = 0

    def whole(self) -> Formula:
        if grouped := _THOUSANDS.search(self.text):
            raise Refused(f"{grouped[0]} could be one number or two: drop the comma or add a space")
        formula = self.either()
        if self.peek():
            raise self.unexpected()
        return formula

    def either(self) -> Formula:
        return self.chain(self.both, "or")

    def both(self) -> Formula:
        return self.chain(self.denial, "and")

    def denial(self) -> Formula:
        first = self.at
        if self.take("not"):
            return self.call(first, "not", self.deeper(self.denial))
        return self.comparison()

    def comparison(self) -> Formula:
        first, formula = self.at, self.addition()
        if sign := self.take(*_COMPARISONS):
            formula = self.call(first, sign, formula, self.addition())
        if self.peek() in _COMPARISONS:
            raise Refused("join two comparisons with `and`")
        return formula

    def addition(self) -> Formula:
        return self.chain(self.product, "+", "-")

    def product(self) -> Formula:
        return self.chain(self.signed, "*", "/")

    def signed(self) -> Formula:
        first = self.at
        if sign := self.take("+", "-"):
            inner = self.deeper(self.signed)
            return self.call(first, "negative", inner) if sign == "-" else inner
        base = self.atom()
        return self.call(first, "^", base, self.deeper(self.signed)) if self.take("^") else base

    def atom(self) -> Formula:
        first = self.at
        if self.take("("):
            inner = self.deeper(self.either)
            self.close()
            if isinstance(inner, Call):
                return structs.replace(inner, text=self.since(first))
            return inner
        if not self.peek() or not (token := self.tokens[first]).lastgroup:
            raise self.unexpected()
        self.at += 1
        if token["dice"]:
            return _dice(token)
        if token["number"]:
            share = 100 if token[0].endswith("%") else 1
            return Number(token[0], parse_amount(token[0].removesuffix("%")) / share)
        return self.function(first, token[0].lower()) if self.take("(") else read_name(token[0])

    def function(self, first: int, name: str) -> Formula:
        if name not in FUNCTIONS:
            raise Refused(unknown("function", name, FUNCTIONS))
        arguments = [self.deeper(self.either)]
        while self.take(","):
            arguments.append(self.deeper(self.either))
        self.close()
        usage = FUNCTIONS[name]
        wanted = usage.count(",") + 1
        if len(arguments) < 2 if "..." in usage else len(arguments) != wanted:
            raise Refused(f"write it as {usage}")
        return self.call(first, name, *arguments)

    def chain(self, operand: Callable[[], Formula], *signs: str) -> Formula:
        first, formula = self.at, operand()
        while sign := self.take(*signs):
            formula = self.call(first, sign, formula, operand())
        return formula

    def deeper(self, inner: Callable[[], Formula]) -> Formula:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Refused(f"a formula nests at most {DEEPEST} deep")
        formula = inner()
        self.depth -= 1
        return formula

    def call(self, first: int, function: str, *arguments: Formula) -> Call:
        return Call(self.since(first), function, arguments)

    def since(self, first: int) -> str:
        return self.text[self.tokens[first].start() : self.tokens[self.at - 1].end()]

    def peek(self) -> str:
        word = self.tokens[self.at][0].lower() if self.at < len(self.tokens) else ""
        return _SPELLINGS.get(word, word)

    def take(self, *wanted: str) -> str:
        if (word := self.peek()) not in wanted:
            return ""
        self.at += 1
        return word

    def close(self) -> None:
        if not self.take(")"):
            raise self.unexpected() if self.peek() else Refused("a bracket is not closed")

    def unexpected(self) -> Refused:
        if not self.peek():
            return Refused("it ends where a number or a name is needed")
        token = self.tokens[self.at]
        if token.lastgroup or token[0] == "(":
            advice = "write * to multiply, _ inside a name, and dice(n, 6) for n dice"
            return Refused(f"a sign is missing before {token[0]!r}: {advice}")
        return Refused(f"{token[0]!r} is out of place")


def _dice(token: re.Match[str]) -> Dice:
    count = int(token["count"] or 1)
    sides = 100 if token["sides"] == "%" else int(token["sides"])
    if count > MOST_DICE or sides > MOST_SIDES:
        raise Refused(f"a roll has at most {MOST_DICE:,} dice, of at most {MOST_SIDES:,} sides")
    Expression(token[0]).roll(lambda _: 1)  # refuses what cannot be rolled, such as 2d0 or 2d6kh3
    return Dice(token[0], count, sides, token["manner"].lower())
