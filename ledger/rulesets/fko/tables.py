"""The shape of fko's tables: the realm's, the war's and magic's, side by side."""

from typing import Literal

from ledger.core.errors import Problems
from ledger.core.shapes import Shape
from ledger.rulesets.fko.realm.tables import RealmTables


class Options(Shape, frozen=True):
    double_bonus_stacking: Literal["x4", "x3", "x2"]
    plains_event_overlap: Literal["move-unique", "shrink-locusts"]


class Tables(RealmTables, frozen=True, kw_only=True):
    options: Options

    def __post_init__(self) -> None:
        problems = Problems()
        self.check_realm(problems)
        problems.refuse("the tables cannot be used:")
