"""Dice expressions: `2d6+1`, `4d6kh3`, `1d(2+3)`, `d%`, `1d6!`. Division rounds down."""

import operator
import re
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from ledger.core.base.errors import Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import legible

MOST_DICE = 10_000
DEEPEST = 50
LONGEST = 400
LARGEST = 10**15 - 1
_TOO_LARGE = "a number in it has more than 15 digits"
_MOST_CASES = 50_000

Throw = Callable[[int], int]  # from a die's sides to its face

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_TYPED_SIGNS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00d7\u00f7", "------*/")
_TOKEN = r"[0-9]+(?:[.,][0-9]+)?|x(?=d[0-9%(])|[^\W\d_]+|\S"


class _Sum(Struct, frozen=True):
    sign: str
    left: "_Node"
    right: "_Node"


class _Pool(Struct, frozen=True):
    count: "_Node"
    sides: "_Node"
    explodes: bool = False
    keep: int | None = None
    keeps_highest: bool = True


_Node = int | _Sum | _Pool


class Expression:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            raise Refused(f"a dice expression has at most {LONGEST} characters")
        typed = legible(text).translate(_TYPED_SIGNS).lower().strip("` \n")
        tokens = ["*" if token == "x" else token for token in re.findall(_TOKEN, typed)]
        self.text = "".join(tokens)
        try:
            self._root = _Parser(tokens).whole()
        except Refused as refusal:
            raise refusal.reworded(f"cannot roll {text.strip()!r}: {refusal.message}") from None

    def roll(self, throw: Throw) -> int:
        try:
            return _Roller(throw).value(self._root)
        except _Unrollable as error:
            raise Refused(f"cannot roll {self.text!r}: {error}") from None

    def mean(self) -> Fraction:
        try:
            return _mean(self._root)
        except _Unrollable as error:
            raise Refused(f"cannot average {self.text!r}: {error}") from None


class _Unrollable(Exception):
    pass


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self.depth = 0

    def whole(self) -> _Node:
        node = self.sum()
        if self.tokens:
            raise self.unexpected()
        return node

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None

    def sum(self) -> _Node:
        node = self.product()
        while sign := self.take("+", "-"):
            node = _Sum(sign, node, self.product())
        return node

    def product(self) -> _Node:
        node = self.signed()
        while sign := self.take("*", "/"):
            node = _Sum(sign, node, self.signed())
        return node

    def signed(self) -> _Node:
        sign = self.take("+", "-")
        return _Sum(sign, 0, self.pool()) if sign else self.pool()

    def pool(self) -> _Node:
        count = 1 if self.tokens[-1:] == ["d"] else self.atom()
        if not self.take("d"):
            return count
        sides = 100 if self.take("%") else self.atom()
        explodes = bool(self.take("!"))
        if self.take("k"):
            raise Refused("a bare k means different things on different forums: write kh or kl")
        if keep := self.take("kh", "kl"):
            kept = self.number() if self.tokens and self.tokens[-1][0].isdecimal() else 1
            return _Pool(count, sides, explodes, kept, keep == "kh")
        return _Pool(count, sides, explodes)

    def atom(self) -> _Node:
        if not self.take("("):
            return self.number()
        self.depth += 1
        if self.depth > DEEPEST:
            raise Refused(f"brackets nest at most {DEEPEST} deep")
        node = self.sum()
        if not self.take(")"):
            raise self.unexpected() if self.tokens else Refused("a bracket is not closed")
        self.depth -= 1
        return node

    def number(self) -> int:
        if not (self.tokens and self.tokens[-1][0] in "0123456789"):
            raise self.unexpected()
        if not self.tokens[-1].isdigit():
            raise Refused(f"dice, faces and modifiers are whole numbers, unlike {self.tokens[-1]}")
        if int(self.tokens[-1]) > LARGEST:
            raise Refused(_TOO_LARGE)
        return int(self.tokens.pop())

    def unexpected(self) -> Refused:
        if not self.tokens:
            return Refused("it ends where a number is needed, as in 2d6+1")
        if self.tokens[-1].isalpha() and self.tokens[-1] not in ("d", "kh", "kl"):
            return Refused(
                f"{self.tokens[-1]!r} is no part of a roll", hint=Hint(Way.GIVE_THE_PURPOSE)
            )
        return Refused(f"{self.tokens[-1]!r} is out of place; write it like 2d6+1")


class _Roller:
    def __init__(self, throw: Throw) -> None:
        self.throw = throw
        self.thrown = 0

    def value(self, node: _Node) -> int:
        if isinstance(node, int):
            result = node
        elif isinstance(node, _Pool):
            result = self.pool(node)
        else:
            left, right = self.value(node.left), self.value(node.right)
            if node.sign == "/" and right == 0:
                raise _Unrollable("it divides by zero")
            result = _OPERATORS[node.sign](left, right)
        if abs(result) > LARGEST:
            raise _Unrollable(_TOO_LARGE)
        return result

    def pool(self, pool: _Pool) -> int:
        count, sides = self.value(pool.count), self.value(pool.sides)
        _check_pool(pool, count, sides)
        scores = sorted(self.die(sides, pool.explodes) for _ in range(count))
        return sum((scores[::-1] if pool.keeps_highest else scores)[: pool.keep])

    def die(self, sides: int, explodes: bool) -> int:
        score = 0
        while True:
            self.thrown += 1
            if self.thrown > MOST_DICE:
                raise _Unrollable(f"the limit is {MOST_DICE:,} dice a roll")
            shown = self.throw(sides)
            score += shown
            if not explodes or shown < sides:
                return score


def _check_pool(pool: _Pool, count: int, sides: int) -> None:
    if sides < 1:
        raise _Unrollable("a die has at least one face")
    if count < 1:
        raise _Unrollable("it needs at least one die")
    if count > MOST_DICE:
        raise _Unrollable(f"the limit is {MOST_DICE:,} dice a roll")
    if pool.explodes and sides == 1:
        raise _Unrollable("an exploding d1 would never stop")
    if pool.keep is not None and not 1 <= pool.keep <= count:
        raise _Unrollable(f"it cannot keep {pool.keep} of {count} dice")


def _mean(node: _Node) -> Fraction:
    match node:
        case _Sum(sign="+" | "-" | "*"):
            # The two sides share no die, so even a product's mean is the product of theirs.
            return Fraction(_OPERATORS[node.sign](_mean(node.left), _mean(node.right)))
        case _Pool(count=int(count), sides=int(sides), keep=None):
            _check_pool(node, count, sides)
            throws = Fraction(sides, sides - 1) if node.explodes else 1
            return count * throws * Fraction(sides + 1, 2)
        case _:
            return _mean_by_cases(node)


def _mean_by_cases(node: _Node) -> Fraction:
    """Turn the dice through every way that they can fall, like the wheels of an odometer."""
    wheels: list[list[int]] = []  # face and sides
    position = cases = throws = 0

    def throw(sides: int) -> int:
        nonlocal position, cases, throws
        if position == len(wheels):
            wheels.append([1, sides])
        position, cases, throws = position + 1, cases * sides, throws + 1
        if cases > _MOST_CASES or throws > 10 * _MOST_CASES:
            raise _Unrollable("it can fall in too many ways; use simpler dice")
        return wheels[position - 1][0]

    mean = Fraction(0)
    while True:
        position, cases = 0, 1
        value = _Roller(throw).value(node)
        mean += Fraction(value, cases)
        while wheels and wheels[-1][0] == wheels[-1][1]:
            wheels.pop()
        if not wheels:
            return mean
        wheels[-1][0] += 1
