"""What one soldier, hero, ship or engine is like. A unit carries its own copy for life."""

from collections.abc import Iterable
from typing import Literal

from ledger.core.base.names import listed
from ledger.core.events.envelope import Stored

Role = Literal["soldiers", "wizard", "king", "ship", "engine"]


class Profile(Stored, frozen=True):
    name: str
    race: str
    size: str
    kinds: tuple[str, ...]  # that an enemy may have a bonus against, and `undead`
    speed: int
    march: int  # squares in a turn
    ac: int
    role: Role = "soldiers"
    melee: int | None = None
    ranged: int | None = None
    range: int = 0
    against: str = ""
    specials: tuple[str, ...] = ()
    hp: int = 1
    die: int = 0  # of damage, for each; soldiers roll by their number instead
    damage: int = 0
    sp: int = 0
    spell_range: int = 0
    people: int = 1
    hold: int = 0

    @property
    def hero(self) -> bool:
        return self.role in ("king", "wizard")

    def __str__(self) -> str:
        parts = [f"{self.hp} HP"] if self.hp > 1 else []
        parts.append(f"AC {self.ac}")
        if self.melee is not None:
            parts.append(f"melee {self.melee:+}")
        if self.ranged is not None:
            parts.append(f"ranged {self.ranged:+} to {self.range} ft")
        if self.die:
            bonus = f"{self.damage:+}" if self.damage else ""
            parts.append(f"damage 1d{self.die}{bonus}")
        if self.sp:
            parts.append(f"{self.sp} SP to {self.spell_range} ft")
        parts.append(f"speed {self.speed} ft")
        if self.hold:
            parts.append(f"hold {self.hold}")
        if self.against:
            parts.append(f"bonus against {self.against}")
        return ", ".join([*parts, *(special.replace("-", " ") for special in self.specials)])


class Unit(Stored, frozen=True):
    profile: Profile
    count: int = 1

    @property
    def people(self) -> int:
        return self.count * self.profile.people

    def __str__(self) -> str:
        if self.profile.hero:
            name = self.profile.name
            return f"{name} the wizard" if self.profile.role == "wizard" else name
        return f"{self.count} {self.profile.name}"


def roll_call(units: Iterable[Unit]) -> str:
    """A list of units in words. Those of one name are counted together, whatever their gear."""
    named: dict[str, Unit] = {}
    for unit in units:
        before = named.get(unit.profile.name)
        named[unit.profile.name] = Unit(unit.profile, unit.count + (before.count if before else 0))
    return listed(map(str, named.values()))
