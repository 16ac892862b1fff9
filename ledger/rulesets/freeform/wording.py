"""How players write an order that the set-up defines."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from ledger.core.base.amounts import exact, parse_amount
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import listed, slug
from ledger.core.rulebook import slots
from ledger.core.rulebook.grammar import Deed, Form, Slot
from ledger.rulesets.freeform.formulas import check_nameable
from ledger.rulesets.freeform.tables import OrderKeys

KINGDOM, COUNT, AMOUNT, TEXT, CHOICE = "kingdom", "count", "amount", "text", "choice"
MOST_WORDS = 12
MOST_BLANKS = 4

_KINDS = (KINGDOM, COUNT, AMOUNT, TEXT)
_BY_NAME = {"target": KINGDOM} | {kind: kind for kind in _KINDS}
_SAMPLES = {KINGDOM: "Brim", COUNT: "2", AMOUNT: "2", TEXT: "a few words"}
# The reader takes what follows these for something else.
_TAKEN = ("attempt", "each", "every", "luck", "refer", "secret", "secretly", "standing", "stop")


class HouseOrder(Deed, frozen=True):
    verb = "freeform.order"
    order: str
    blanks: dict[str, str]


class Blank(Struct, frozen=True):
    """A part of an order that the player fills in."""

    kind: str
    choices: dict[str, Fraction] = {}

    def slot(self, name: str, kingdom: Slot) -> Slot:
        if self.kind == CHOICE:
            return slots.one_of(name, {choice: choice for choice in self.choices})
        kinds = {KINGDOM: kingdom, COUNT: slots.COUNT, AMOUNT: slots.AMOUNT, TEXT: slots.TEXT}
        return kinds[self.kind]


class HouseForm(Form):
    """Its slots are named `order.blank`, since every form of a campaign shares one vocabulary."""

    def __init__(self, id_: str, words: list[str], blanks: dict[str, Blank], about: str) -> None:
        self.id, self.words, self.blanks, self.about = id_, words, blanks, about
        samples = {
            name: _SAMPLES.get(blank.kind) or next(iter(blank.choices))
            for name, blank in blanks.items()
        }
        pattern = " ".join(words).replace("<", f"<{id_}.")
        super().__init__(HouseOrder, pattern, example=self.filled(samples))

    def filled(self, blanks: Mapping[str, str]) -> str:
        line: list[str] = []
        for word in self.words:
            own = word.split("|")[0].replace("(s)", "" if line[-1:] == ["1"] else "s")
            line.append(blanks[word[1:-1]] if word[0] == "<" else own)
        return " ".join(line)

    def deed(self, values: Mapping[str, Any]) -> Deed:
        given = {name: values[f"{self.id}.{name}"] for name in self.blanks}
        return HouseOrder(self.id, {name: _stored(value) for name, value in given.items()})

    @property
    def usage(self) -> str:
        return self.filled(
            {name: f"<{'|'.join(blank.choices) or name}>" for name, blank in self.blanks.items()}
        )

    @property
    def help(self) -> str:
        return self.about


def _stored(value: object) -> str:
    return str(exact(value) if isinstance(value, Fraction) else value)


def read_form(id_: str, keys: OrderKeys, about: str) -> HouseForm:
    problems = Problems()
    words: list[str] = []
    with problems.at("write"):
        words = _words(keys.write or id_.replace("-", " "))
    blanks = {w[1:-1]: Blank(_BY_NAME.get(w[1:-1], COUNT)) for w in words if w[0] == "<"}
    for name, kind in keys.takes.items() if words else ():
        with problems.at("takes", name):
            if name not in blanks:
                raise Refused(f"`write` has no <{name}>")
            blanks[name] = _blank(kind)
    if any(blank.kind == TEXT and words[-1] != f"<{name}>" for name, blank in blanks.items()):
        problems.add("text runs to the end of the line, so its blank must come last", "write")
    problems.refuse("this order cannot be used:")
    return HouseForm(id_, words, blanks, about)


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
        return Blank(CHOICE, {word: parse_amount(str(value)) for word, value in kind.items()})
    if isinstance(kind, str) and slug(kind) in _KINDS:
        return Blank(slug(kind))
    choices = "choices such as { small = 1, large = 3 }"
    raise Refused(f"a blank takes {listed([*_KINDS, choices], 'or')}")
