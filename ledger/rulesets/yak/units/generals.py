"""Generals, their skills, and the wings that they lead."""

from typing import Literal

from ledger.core.base.names import check_name, listed, title
from ledger.core.base.shapes import Shape
from ledger.core.events.envelope import Stored
from ledger.rulesets.yak.tables import Tier

Stance = Literal["offensive", "defensive"]


SKILLS = ("tactics", "logistics", "offensive-strategy", "defensive-strategy")


class General(Stored, frozen=True):
    """Tiers in each skill. An army with no general has none in any."""

    tactics: int = 0
    logistics: int = 0
    offensive_strategy: int = 0
    defensive_strategy: int = 0
    name: str = ""

    def strategy(self, stance: Stance) -> int:
        return self.offensive_strategy if stance == "offensive" else self.defensive_strategy

    def __str__(self) -> str:
        tiers = {skill: getattr(self, skill.replace("-", "_")) for skill in SKILLS}
        skills = listed(f"{title(skill)} {tier}" for skill, tier in tiers.items() if tier)
        name = self.name or "a general"
        return f"{name} ({skills})" if skills else name


NOBODY = General()


class SkillKeys(Shape, frozen=True, kw_only=True):
    tactics: Tier = 0
    logistics: Tier = 0
    offensive_strategy: Tier = 0
    defensive_strategy: Tier = 0

    def skilled(self, name: str = "") -> General:
        tiers = self.tactics, self.logistics, self.offensive_strategy, self.defensive_strategy
        return General(*tiers, name and check_name(name))


class Wing(Stored, frozen=True):
    name: str
    general: General | None = None  # None if it is subordinate to the army's

    @classmethod
    def under(cls, name: str, general: General, subordinate: bool) -> "Wing":
        """A wing under a general. One with no general of its own follows the commander."""
        return cls(name, None if subordinate or general == NOBODY else general)
