"""Where a king and his cohorts serve, and how many he can lead."""

from msgspec.structs import replace

from ledger.core.base.amounts import total
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import City, domain_of
from ledger.rulesets.fko.holdings.war import Army, Cohort, King
from ledger.rulesets.fko.kings import builds, rulers
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables


class JoinArmy(WarOrder, frozen=True):
    """Have the king lead an army."""

    verb = "fko.war.join"
    patterns = ("king joins|join|leads <army>",)
    example = "king joins Vanguard"

    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        king, army = rulers.living(kingdom), armies.obedient(kingdom, self.army)
        if king.confined:
            reason = f"{king.name} must keep to the capital to the end of turn {king.confined}."
            raise Impossible(rules.COURT, reason)
        if army.king:
            raise Impossible(rules.COURT, f"{king.name} is with {army.name} already.")
        _check_journey(kingdom, rulers.escort(kingdom), army)
        rulers.leave_army(clerk, kingdom, rules.COURT)
        text = f"{king.name} joins {army.name}."
        clerk.change(kingdom, replace(army, king=True), rules.COURT, text)


class GoHome(WarOrder, frozen=True):
    """Have the king leave his army for the capital."""

    verb = "fko.war.go-home"
    patterns = ("king returns|return|leaves [home]",)
    example = "king returns"

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        king, army = rulers.living(kingdom), rulers.escort(kingdom)
        if army is None:
            raise Impossible(rules.COURT, f"{king.name} is at court already.")
        _check_at_home(kingdom, army)
        rulers.leave_army(clerk, kingdom, rules.COURT, f"{king.name} returns to court.")


class Appoint(WarOrder, frozen=True):
    """Take on a cohort, by default of the king's level, or make one the general of an army."""

    verb = "fko.war.appoint"
    patterns = ("appoint <cohort> [[at] level <count>] [to lead <army>]",)
    example = "appoint Kay level 3 to lead Vanguard"

    cohort: str
    count: int = 0
    army: str = ""

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        king, old = rulers.living(kingdom), kingdom.get(Cohort, Cohort(self.cohort, 0).id)
        cohort = Cohort(old.name if old else self.cohort, self.count or (old or king).level)
        army = armies.obedient(kingdom, self.army) if self.army else None
        before = _command_of(kingdom, cohort.name)
        _check_leadership(clerk, kingdom, cohort, army or before)
        if army and army != before:
            _check_journey(kingdom, before, army)
        clerk.put(kingdom, cohort, rules.LEADERSHIP, f"{cohort}, serves {king.name}.")
        if army and army != before:
            if before:
                clerk.change(kingdom, replace(before, general=""), rules.COURT)
            text = f"{cohort.name} takes command of {army.name}."
            clerk.change(kingdom, replace(army, general=cohort.name), rules.COURT, text)


class Dismiss(WarOrder, frozen=True):
    """Let a cohort go."""

    verb = "fko.war.dismiss"
    patterns = ("dismiss <cohort>",)
    example = "dismiss Kay"

    cohort: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        known = {cohort.name: cohort for cohort in kingdom.all(Cohort)}
        cohort = armies.pick("cohort", self.cohort, known, rules.LEADERSHIP)
        dismiss(clerk, kingdom, cohort, f"{cohort.name} leaves the king's service.")


def dismiss(clerk: Clerk, kingdom: Kingdom, cohort: Cohort, text: str) -> None:
    if army := _command_of(kingdom, cohort.name):
        clerk.change(kingdom, replace(army, general=""), rules.LEADERSHIP)
    clerk.remove(kingdom, cohort, rules.LEADERSHIP, text)


def fit_retinue(clerk: Clerk, kingdom: Kingdom, king: King) -> None:
    """Cut the cohorts down to what a lesser king can lead. Generals stay first, then the oldest."""
    tables = clerk.tables(Tables)
    room = int(total(builds.leadership(tables, king)))
    for old in sorted(kingdom.all(Cohort), key=lambda each: not _command_of(kingdom, each.name)):
        cohort = replace(old, level=min(old.level, king.level))
        garrison = 0 if _command_of(kingdom, cohort.name) else tables.kings.leadership_at_home
        if cohort.level > room + garrison:
            dismiss(clerk, kingdom, old, f"{king.name} can no longer lead {old.name}, who leaves.")
            continue
        room -= cohort.level
        if cohort != old:
            text = f"{cohort.name} cannot outrank {king.name}, and serves at level {cohort.level}."
            clerk.change(kingdom, cohort, rules.LEADERSHIP, text)


def _command_of(kingdom: Kingdom, name: str) -> Army | None:
    return next((army for army in kingdom.all(Army) if army.general == name), None)


def _check_leadership(clerk: Clerk, kingdom: Kingdom, cohort: Cohort, leads: Army | None) -> None:
    """Raise `Impossible` if the king cannot lead this cohort too.

    The garrison's part of the score can keep a bodyguard, but not a general in the field.
    """
    tables, king = clerk.tables(Tables), rulers.living(kingdom)
    if cohort.level > king.level:
        raise Impossible(rules.LEADERSHIP, f"No cohort may be above level {king.level}.")
    others = [each for each in kingdom.all(Cohort) if each.id != cohort.id]
    generals = [c for c in others if _command_of(kingdom, c.name) not in (None, leads)]
    score = int(total(builds.leadership(tables, king)))
    in_town = any(city.at == rulers.whereabouts(kingdom) for city in kingdom.all(City))
    garrison = tables.kings.leadership_at_home if in_town else 0
    limits = [("cohorts", others, score + garrison)]
    if leads:
        limits.append(("generals", generals, score))
    for whose, serving, most in limits:
        if (levels := cohort.level + sum(each.level for each in serving)) > most:
            reason = f"{king.name}'s {whose} may have {most} levels in all, and not {levels}."
            raise Impossible(rules.LEADERSHIP, reason)


def _check_at_home(kingdom: Kingdom, army: Army | None) -> None:
    if army and army.at not in domain_of(kingdom).squares:
        raise Impossible(rules.COURT, f"{army.name} is outside the borders.")


def _check_journey(kingdom: Kingdom, old: Army | None, new: Army | None) -> None:
    if not (old and new and old.at == new.at):
        _check_at_home(kingdom, old)
        _check_at_home(kingdom, new)
