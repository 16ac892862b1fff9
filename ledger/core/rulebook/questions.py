"""What the GM may answer to a question."""

import re
from typing import Literal, assert_never

from msgspec import Struct

from ledger.core.base.amounts import exact, parse_amount
from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, slug
from ledger.core.events.codec import to_json
from ledger.core.events.record import Question


class Takes(Struct, frozen=True):
    """The kind of answer that a question takes. The choices are accepted for every kind."""

    kind: Literal["choice", "number", "some", "text"]
    default: str
    choices: tuple[str, ...] = ()


class Subject(Struct, frozen=True):
    """What a question is about, as names and numbers. If any of them changes, it is asked again.

    Format 1 stored some questions' own words in place of this, and their answers still count.
    """

    named: tuple[object, ...]  # those that format 1's words gave, in their order
    others: tuple[object, ...] = ()

    def __str__(self) -> str:
        return to_json(self).decode()

    def was_worded_as(self, basis: str) -> bool:
        if basis.startswith('{"named":'):
            return False
        rest = f"-{slug(basis)}-"
        for part in filter(None, (slug(str(value)) for value in self.named)):
            _, found, after = rest.partition(f"-{part}-")
            if not found:
                return False
            rest = f"-{after}"
        return True


YES, NO, NONE = "yes", "no", "none"
YES_OR_NO = Takes("choice", NO, (YES, NO))
WHAT_HAPPENS = Takes("text", "Nothing comes of it.")
_SHORT_FORMS = {"y": YES, "n": NO}


def expectation(question: Question) -> str:
    match question.kind:
        case "some":
            return f"all, none, or some of {', '.join(question.choices)}"
        case "number":
            return listed(["a number", *question.choices], "or")
        case "text":
            return listed(["a sentence", *question.choices], "or")
        case "choice":
            return listed(question.choices, "or")
        case _:
            assert_never(question.kind)


def read_answer(question: Question, typed: str) -> str:
    """An answer in the one spelling that the rules compare against."""
    choices = {slug(choice): choice for choice in question.choices}
    word = slug(typed) if slug(typed) in choices else _SHORT_FORMS.get(slug(typed), slug(typed))
    if question.kind == "some":
        picked = set(choices) if word == "all" else _picked(typed, choices)
        if word in (NONE, NO) or (word == "all" and not choices):
            return NONE
        if picked and picked <= choices.keys():
            return ", ".join(choice for id_, choice in choices.items() if id_ in picked)
    elif word in choices:
        return choices[word]
    elif question.kind == "text" and typed.strip():
        return typed.strip()
    elif question.kind == "number" and re.fullmatch(r"\d+(\.\d{1,3})?", typed.strip()):
        return str(exact(parse_amount(typed)))
    raise Refused(f"{question.id} takes {expectation(question)}, not {typed!r}")


def _picked(typed: str, choices: dict[str, str]) -> set[str]:
    """The words of an answer, parted at commas, and at spaces unless they make one choice."""
    parts = re.split(r"[,;]", typed)
    words = (word for part in parts for word in ([part] if slug(part) in choices else part.split()))
    return set(map(slug, words)) - {"", "and"}


def chosen(answer: str) -> list[str]:
    """The choices named by the answer to a question that takes some."""
    return [] if answer == NONE else answer.split(", ")
