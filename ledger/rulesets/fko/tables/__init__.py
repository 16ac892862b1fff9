"""The tables in force: their shapes, and their default values as TOML."""

from typing import Literal

from ledger.core.base.errors import Problems
from ledger.core.base.names import unknown
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.rulesets.fko.tables import magic, war
from ledger.rulesets.fko.tables.realm import RealmTables


class Options(Shape, frozen=True):
    double_bonus_stacking: Literal["x4", "x3", "x2"]
    plains_event_overlap: Literal["move-unique", "shrink-locusts"]
    spell_duration_cost: Literal["extra-rounds", "every-round"]
    mount_ab_cost: Literal["free", "paid"]
    morale_unit_falls: Literal["formation", "soldier"]


class Tables(RealmTables, frozen=True, kw_only=True):
    options: Options
    designing: war.Designing
    sizes: dict[str, war.Size]
    metals: dict[str, Natural]
    steeds: dict[str, Positive]
    specials: dict[str, war.Special]
    ships: dict[str, war.Machine]
    engines: dict[str, war.Machine]
    kings: war.Kings
    morale: war.Morale
    campaigning: war.Campaigning
    combat: war.Combat
    grounds: dict[str, war.Footing]
    fields: dict[str, tuple[war.Stretch, ...]]
    spellcraft: magic.Spellcraft
    wizardry: magic.Wizardry
    effects: dict[str, magic.Effect]

    def __post_init__(self) -> None:
        problems = Problems()
        self.check_realm(problems)
        self._check_war(problems)
        problems.refuse("the tables cannot be used:")

    def _check_war(self, problems: Problems) -> None:
        """Check each place where one of the war's tables names the rows of another."""
        for table, machines in (("ships", self.ships), ("engines", self.engines)):
            for id_, machine in machines.items():
                if machine.size not in self.sizes:
                    problems.add(unknown("size", machine.size, self.sizes), table, id_, "size")
        for metal in (metal for metal in self.metals if metal not in self.strategic_goods):
            problems.add(unknown("strategic good", metal, self.strategic_goods), "metals", metal)
        mounts = (*self.steeds, *self.exotics)
        for id_, special in self.specials.items():
            for mount in (mount for mount in special.mounts if mount not in mounts):
                problems.add(unknown("mount", mount, mounts), "specials", id_, "mounts")
        for terrain, stretches in self.fields.items():
            if terrain not in self.terrain:
                problems.add(unknown("terrain", terrain, self.terrain), "fields", terrain)
            for name in (each.ground for each in stretches if each.ground not in self.grounds):
                problems.add(unknown("ground", name, self.grounds), "fields", terrain)
