"""The shape of the tables of magic."""

from typing import Literal

from ledger.core.base.shapes import Natural, Positive, Shape

School = Literal["fortification", "corruption", "protection", "infliction", "necromancy"]
Working = Literal[
    "size",
    "speed",
    "attack",
    "armor",
    "range",
    "heal",
    "dispel",
    "ward",
    "inspire",
    "damage",
    "turn-undead",
    "disease",
    "fear",
    "blight",
]


class Effect(Shape, frozen=True, omit_defaults=True):
    school: School
    does: Working
    sp: Positive
    per: Positive = 1
    targets: bool = False  # whether a spell of it pays for a greatest number of targets
    lasts: bool = False  # and for a duration
    also: tuple[str, ...] = ()  # its other names

    @property
    def hostile(self) -> bool:
        return self.school not in ("fortification", "protection")


class Spellcraft(Shape, frozen=True):
    free_targets: Positive
    targets_per_sp: Positive
    sp_per_round: Natural
    difficulty: Natural
    risen_price: Natural


class Talent(Shape, frozen=True):
    start: Natural
    step: Positive  # for each component


class Wizardry(Shape, frozen=True):
    components: Natural
    hp: Talent
    ac: Talent
    sp: Talent
    range: Talent
