"""Reading a trait's name: its branch, its step and its subject."""

import re
from collections.abc import Iterable

from ledger.core.base.errors import Bug, Refused
from ledger.core.base.names import listed, look_up, slug, title
from ledger.rulesets.fko.tables import Tables

_STEP = re.compile(r"(.+?)(?:-([0-9]+))?")
_FILLERS = ("on", "in", "of", "for", "step")


def branch_and_step(trait: str) -> tuple[str, int]:
    """A trait's branch and step. The step is 0 if it has none, like Focus, or none was named."""
    found = _STEP.fullmatch(trait.partition(" ")[0])
    if not found:
        raise Bug(f"the trait {trait!r} has no branch")
    return found[1], int(found[2] or 0)


def read_trait(tables: Tables, text: str) -> str:
    """Read `Industrial 1`, `focus on gold`, or a bare branch, which stands for its next step."""
    words = [word for word in slug(text).split("-") if word not in _FILLERS] or [""]
    branches = {branch_and_step(id_)[0]: None for id_ in tables.traits}
    cut = next((n for n in range(len(words), 1, -1) if "-".join(words[:n]) in branches), 1)
    id_, rest = look_up("trait", "-".join(words[:cut]), branches)[0], words[cut:]
    if rest and rest[0].isdecimal():
        id_, rest = look_up("trait", f"{id_}-{rest[0]}", tables.traits)[0], rest[1:]
    named = [*tables.terrain, *tables.goods]
    subject = look_up("terrain or good", "-".join(rest), dict.fromkeys(named))[0] if rest else ""
    if id_ in tables.traits and (fault := subject_fault(tables, id_, subject)):
        raise Refused(fault)
    return f"{id_} {subject}".strip()


def with_lower_steps(tables: Tables, named: Iterable[str]) -> list[str]:
    """Some traits as typed, with the steps on which they rest."""
    held: list[str] = []
    for trait in (read_trait(tables, text) for text in named):
        (branch, step), subject = branch_and_step(trait), trait.partition(" ")[2]
        if branch in tables.traits:
            held.append(trait)
            continue
        if not step and (fault := subject_fault(tables, f"{branch}-1", subject)):
            raise Refused(fault)
        steps = [*(f"{branch}-{n}" for n in range(1, step)), trait if step else f"{branch}-1"]
        held += [each for each in steps if each not in held]
    return held


def choices(tables: Tables, id_: str) -> list[str]:
    metals = [good for good, row in tables.strategic_goods.items() if row.metal]
    kinds = {"terrain": list(tables.terrain), "metal": metals, "good": list(tables.goods)}
    return kinds.get(tables.traits[id_].choose, [])


def subject_fault(tables: Tables, id_: str, subject: str) -> str:
    known = choices(tables, id_)
    if known and subject not in known:
        return f"{title(id_)} is taken for one of {listed(known, 'or')}: say which"
    return f"{title(id_)} takes no terrain or good" if subject and not known else ""
