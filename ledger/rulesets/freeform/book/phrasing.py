"""How players write an order that the set-up defines."""

import re
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from ledger.core.base.amounts import parse_amount
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import listed, slug
from ledger.rulesets.freeform.language.formulas import check_nameable
from ledger.rulesets.freeform.tables import OrderKeys

MOST_WORDS = 12
MOST_BLANKS = 4


class BlankKind(StrEnum):
    KINGDOM = "kingdom"
    COUNT = "count"
    AMOUNT = "amount"
    TEXT = "text"
    CHOICE = "choice"


# A choice is not named: it is written as its table.
_NAMED_KINDS = {kind.value: kind for kind in BlankKind if kind is not BlankKind.CHOICE}
_BY_BLANK_NAME = {"target": BlankKind.KINGDOM} | _NAMED_KINDS
# The reader takes what follows these for something else.
_TAKEN = ("attempt", "each", "every", "luck", "refer", "secret", "secretly", "standing", "stop")


class Blank(Struct, frozen=True):
    """A part of an order that the player fills in."""

    kind: BlankKind
    choices: dict[str, Fraction] = {}

    @property
    def sample(self) -> str:
        match self.kind:
            case BlankKind.KINGDOM:
                return "Brim"
            case BlankKind.COUNT | BlankKind.AMOUNT:
                return "2"
            case BlankKind.TEXT:
                return "a few words"
            case BlankKind.CHOICE:
                return next(iter(self.choices))


class Phrasing(Struct, frozen=True):
    """An order's words, with its blanks among them in angle brackets."""

    words: list[str]
    blanks: dict[str, Blank]

    def filled(self, blanks: Mapping[str, str]) -> str:
        line: list[str] = []
        for word in self.words:
            own = word.split("|")[0].replace("(s)", "" if line[-1:] == ["1"] else "s")
            line.append(blanks[word[1:-1]] if word[0] == "<" else own)
        return " ".join(line)

    @property
    def usage(self) -> str:
        return self.filled(
            {name: f"<{'|'.join(blank.choices) or name}>" for name, blank in self.blanks.items()}
        )

    @property
    def example(self) -> str:
        return self.filled({name: blank.sample for name, blank in self.blanks.items()})


def read_phrasing(id_: str, keys: OrderKeys) -> Phrasing:
    problems = Problems()
    words: list[str] = []
    with problems.at("write"):
        words = _words(keys.write or id_.replace("-", " "))
    names = [word[1:-1] for word in words if word[0] == "<"]
    blanks = {name: Blank(_BY_BLANK_NAME.get(name, BlankKind.COUNT)) for name in names}
    for name, kind in keys.takes.items() if words else ():
        with problems.at("takes", name):
            if name not in blanks:
                raise Refused(f"`write` has no <{name}>")
            blanks[name] = _blank(kind)
    texts = (name for name, blank in blanks.items() if blank.kind is BlankKind.TEXT)
    if any(words[-1] != f"<{name}>" for name in texts):
        problems.add("text runs to the end of the line, so its blank must come last", "write")
    problems.refuse("this order cannot be used:")
    return Phrasing(words, blanks)


def _words(written: str) -> list[str]:
    words = [_word(word) for word in re.findall(r"<[^<>]*>(?!\S)|\S+", written)]
    blanks = [word for word in words if word[0] == "<"]
    if not words or words[0] in blanks:
        raise Refused("an order begins with a word of its own, as in `raid <target>`")
    if taken := [word for word in words[0].split("|") if word in _TAKEN]:
        raise Refused(f"`{taken[0]}` already has a meaning at the start of an order")
    if len(words) > MOST_WORDS or len(blanks) > MOST_BLANKS:
        raise Refused(f"an order has at most {MOST_WORDS} words, and {MOST_BLANKS} blanks")
    if len(set(blanks)) < len(blanks):
        raise Refused("two blanks have the same name")
    return words


def _word(word: str) -> str:
    if re.fullmatch(r"<[^<>]*>", word):
        check_nameable(slug(word))
        return f"<{slug(word)}>"
    spellings = [re.fullmatch(r"([^\W_][\w'-]*)(\(s\))?", each) for each in word.split("|")]
    if not all(spellings):
        raise Refused(f"{word!r} is not a word, a <blank>, `this|that` or `ship(s)`")
    return "|".join(slug(each[1]) + (each[2] or "") for each in spellings if each)


def _blank(kind: object) -> Blank:
    if isinstance(kind, dict) and kind and all(map(slug, kind)):
        values = {word: parse_amount(str(value)) for word, value in kind.items()}
        return Blank(BlankKind.CHOICE, values)
    if isinstance(kind, str) and slug(kind) in _NAMED_KINDS:
        return Blank(_NAMED_KINDS[slug(kind)])
    choices = "choices such as { small = 1, large = 3 }"
    raise Refused(f"a blank takes {listed([*_NAMED_KINDS, choices], 'or')}")
