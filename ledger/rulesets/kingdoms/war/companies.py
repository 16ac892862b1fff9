"""Raising and disbanding companies, for a campaign with no battle system."""

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import pay
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import births
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Company
from ledger.rulesets.kingdoms.land import estates, tracks
from ledger.rulesets.kingdoms.land.tracks import POWER
from ledger.rulesets.kingdoms.order_kinds import Planned, TimedOrder
from ledger.rulesets.kingdoms.tables import UNIT
from ledger.rulesets.kingdoms.world import atlas


class Levy(TimedOrder, frozen=True):
    """Raise units at the capital or a military district, as a new company or into one there."""

    verb = "kingdoms.levy"
    patterns = ("levy <count> unit(s) as|for <name> at|in <location>",)
    example = 'levy 2 units as "First Spears" at Camelot'
    coins_a_name = True

    count: int
    name: str
    location: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        clerk, at = scene.clerk, self.location
        if clerk.mix.has_battles:
            raise Impossible(rules.LEVY, "The battle system keeps the armies here: use its orders.")
        estate = estates.site(clerk, kingdom, at)
        if not estate.musters:
            unfit = f"{estate.place} has neither capital nor military district."
            raise Impossible(rules.LEVY, unfit)
        each = tracks.price_in_power(scene, UNIT, "a unit", rules.LEVY)
        company = self._company_to_join(scene)
        cost = term(counted(self.count, "unit"), each * self.count)
        pay(clerk, kingdom, POWER, rules.LEVY, f"Levying {self.name}", cost)
        company = replace(company, units=company.units + self.count)
        clerk.put(kingdom, company, rules.LEVY, f"Under arms: {company}.")

    def _company_to_join(self, scene: Scene) -> Company:
        """The company of this name, which must be on the spot, or else a new and empty one."""
        where = f"at {atlas.name(scene.clerk, self.location)}"
        new = Company(name=self.name, at=self.location, where=where, since=scene.now, units=0)
        company = scene.kingdom.get(Company, new.id)
        if company is None:
            births.check_unused(scene, self.name, rules.LEVY)
            return new
        if company.under_way or company.at != self.location:
            raise Impossible(rules.LEVY, f"{company.name} is {company.where}.")
        return company

    def foresee(self, _: Scope, planned: Planned) -> None:
        planned.people.append(Company(name=self.name, at="", where="", units=0))


class Dismiss(TimedOrder, frozen=True):
    """Disband a company."""

    verb = "kingdoms.dismiss"
    patterns = ("dismiss <company>",)
    example = "dismiss First Spears"

    company: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        company = scene.member(self.company)
        scene.clerk.remove(kingdom, company, rules.LEVY, f"{company.name} is disbanded.")
