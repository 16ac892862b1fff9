"""What follows a king's fall: his stand-in, his body, and his raising."""

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.kit.phases import separately
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.holdings.land import capital_of
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.holdings.war import Army, Calling, Cohort, King
from ledger.rulesets.fko.kings import builds, court, rulers
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables


class Crown(WarOrder, frozen=True):
    """Name a stand-in for a fallen king: a cohort or a newcomer. Crown him again to keep him."""

    verb = "fko.war.crown"
    patterns = ("crown <cohort> [as <calling>]",)
    example = "crown Kay as martial"

    cohort: str
    calling: Calling = "martial"

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        present, lost = rulers.ruler(kingdom), kingdom.get(King, "king")
        if present and present.stand_in and slug(present.name) == slug(self.cohort):
            _succeed(clerk, kingdom, present)
            return
        if present:
            raise Impossible(rules.STAND_IN, f"{present.name} rules {kingdom.name}.")
        cohort = kingdom.get(Cohort, Cohort(self.cohort, 0).id)
        level = cohort.level if cohort else clerk.tables(Tables).kings.stand_in_level
        if cohort:
            court.dismiss(clerk, kingdom, cohort, "")
        race, levels = people_of(kingdom).race, (self.calling,) * level
        king = King(cohort.name if cohort else self.cohort, race, levels, self.calling)
        text = f"{king.name} rules in {lost.name}'s stead." if lost else f"{king.name} is crowned."
        builds.save(clerk, kingdom, replace(king, stand_in=bool(lost)), rules.STAND_IN, text)
        if not lost:
            court.fit_retinue(clerk, kingdom, king)


def _succeed(clerk: Clerk, kingdom: Kingdom, heir: King) -> None:
    clerk.remove(kingdom, heir, rules.STAND_IN)
    text = f"{heir.name} takes the crown for good."
    clerk.put(kingdom, replace(heir, stand_in=False), rules.STAND_IN, text)
    court.fit_retinue(clerk, kingdom, heir)


class ReturnBody(WarOrder, frozen=True):
    """Send a fallen king whom you hold back to his capital."""

    verb = "fko.war.return"
    patterns = ("return [the] king to <realm>",)
    example = "return king to Brim"

    realm: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        owner = clerk.game.kingdom(self.realm)
        army = next((army for army in kingdom.all(Army) if owner.id in army.bodies), None)
        if army is None:
            reason = f"No army of {kingdom.name} carries {owner.name}'s king."
            raise Impossible(rules.FALLEN, reason)
        rest = tuple(id_ for id_ in army.bodies if id_ != owner.id)
        text = f"The body of {owner.name}'s king is sent home."
        clerk.change(kingdom, replace(army, bodies=rest), rules.FALLEN, text)
        if king := owner.get(King, "king"):
            home = capital_of(owner)
            laid = replace(king, lies=home.at if home else army.at, bearer="")
            clerk.change(owner, laid, rules.FALLEN, f"{kingdom.name} sends {king.name} home.")


def tend_kings(clerk: Clerk) -> None:
    """Free kings who have healed, take up bodies, and raise those that have come home."""
    for kingdom in separately(clerk, clerk.realms):
        if (king := rulers.ruler(kingdom)) and 0 < king.confined <= clerk.turn:
            text = f"{king.name} is well again."
            clerk.change(kingdom, replace(king, confined=0), rules.COURT, text)
        if (king := kingdom.get(King, "king")) and king.lies:
            _tend_body(clerk, kingdom, king)
    for kingdom in clerk.realms:
        for army in (army for army in kingdom.all(Army) if army.bodies):
            owners = (clerk.game.kingdom(id_) for id_ in army.bodies)
            still = tuple(o.id for o in owners if any(k.bearer == kingdom.id for k in o.all(King)))
            if still != army.bodies:
                clerk.change(kingdom, replace(army, bodies=still), rules.FALLEN)


def _tend_body(clerk: Clerk, kingdom: Kingdom, king: King) -> None:
    capital = capital_of(kingdom)
    carried = (army.at for army in kingdom.all(Army) if kingdom.id in army.bodies)
    if capital and capital.at == (next(carried, None) if king.bearer else king.lies):
        _raise(clerk, kingdom, king)
    elif not king.bearer:
        take_up(clerk, kingdom, [kingdom, *armies.enemies(clerk, kingdom)])


def take_up(clerk: Clerk, owner: Kingdom, finders: list[Kingdom]) -> None:
    """Have the first of the finders with an army there take the body, if this king lies dead."""
    king = owner.get(King, "king")
    if king is None or king.bearer or not king.lies:
        return
    for finder in finders:
        for army in armies.at(finder, king.lies):
            text = f"{army.name} takes up the body of {king.name}."
            clerk.change(finder, replace(army, bodies=(*army.bodies, owner.id)), rules.FALLEN, text)
            text = "" if finder is owner else f"{finder.name} has taken the body of {king.name}."
            clerk.change(owner, replace(king, bearer=finder.id), rules.FALLEN, text)
            return


def _raise(clerk: Clerk, kingdom: Kingdom, king: King) -> None:
    tables, stand_in = clerk.tables(Tables), kingdom.get(King, "stand-in")
    if king.level <= (lost := tables.kings.levels_lost_to_death):
        clerk.remove(kingdom, king, rules.RAISED, f"{king.name} is too weak to be raised again.")
        if stand_in:
            _succeed(clerk, kingdom, stand_in)
        return
    if stand_in:
        rulers.leave_army(clerk, kingdom, rules.STAND_IN)
        clerk.remove(kingdom, stand_in, rules.STAND_IN, f"{stand_in.name} steps down.")
    king = replace(builds.lowered(tables, king, lost), lies="", bearer="")
    text = f"{king.name} lives again, at level {king.level}."
    builds.save(clerk, kingdom, king, rules.RAISED, text)
    clerk.post(kingdom, tracks.TRIUMPHS, rules.RAISED, "The king's death", term("a Triumph", -1))
    court.fit_retinue(clerk, kingdom, king)
