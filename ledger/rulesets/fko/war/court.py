"""A king's orders for himself and his cohorts, and what becomes of him when he has fallen."""

from msgspec.structs import replace

from ledger.core.base.amounts import term, total
from ledger.core.base.names import counted, slug, title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import tracks
from ledger.rulesets.fko.realm.holdings import City, capital_of, domain_of, people_of
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import armies, designs, kings, orders, recruiting, rules
from ledger.rulesets.fko.war.holdings import Army, Cohort, King


def improve(clerk: Clerk, kingdom: Kingdom, deed: orders.Improve) -> None:
    king = kings.improved(clerk.tables(Tables), kings.living(kingdom), deed.branch, deed.count)
    spent = counted(king.gains[-1].points, "point")
    text = f"{king.name} spends {spent}, for +{deed.count} to {deed.branch.replace('-', ' ')}."
    kings.save(clerk, kingdom, king, rules.KING, text)


def learn(clerk: Clerk, kingdom: Kingdom, deed: orders.Learn) -> None:
    tables, king = clerk.tables(Tables), kings.living(kingdom)
    known = tables.specials.get(deed.ability)
    price = known.points if known else None
    if price is None:
        price = recruiting.allowance(clerk, kingdom, deed.ability, royal=True)
    king = kings.taught(tables, king, deed.ability, price)
    text = f"{king.name} learns {title(deed.ability)}, for {price} points."
    kings.save(clerk, kingdom, king, rules.FEAT, text)


def mount(clerk: Clerk, kingdom: Kingdom, deed: orders.Mount) -> None:
    king, text = kings.living(kingdom), "A mount for the king"
    if king.mount == deed.steed:
        raise Impossible(rules.KING, f"{king.name} has such a mount already.")
    goods = designs.mount_goods(clerk.tables(Tables), Modifiers.of(clerk, kingdom), deed.steed)
    recruiting.settle_up(clerk, kingdom, rules.KING, text, recruiting.bills(clerk, goods))
    text = f"{king.name} now rides the {deed.steed}."
    kings.save(clerk, kingdom, replace(king, mount=deed.steed), rules.KING, text)


def follow(clerk: Clerk, kingdom: Kingdom, deed: orders.Follow) -> None:
    king = replace(kings.living(kingdom), calling=deed.calling)
    kind = "open to either path" if deed.calling == "either" else deed.calling
    clerk.change(kingdom, king, rules.KING, f"{king.name}'s levels to come will be {kind}.")


def _check_at_home(kingdom: Kingdom, army: Army | None) -> None:
    if army and army.at not in domain_of(kingdom).squares:
        raise Impossible(rules.COURT, f"{army.name} is outside the borders.")


def _check_journey(kingdom: Kingdom, old: Army | None, new: Army | None) -> None:
    if not (old and new and old.at == new.at):
        _check_at_home(kingdom, old)
        _check_at_home(kingdom, new)


def join(clerk: Clerk, kingdom: Kingdom, deed: orders.JoinArmy) -> None:
    king, army = kings.living(kingdom), armies.obedient(kingdom, deed.army)
    if king.confined:
        reason = f"{king.name} must keep to the capital to the end of turn {king.confined}."
        raise Impossible(rules.COURT, reason)
    if army.king:
        raise Impossible(rules.COURT, f"{king.name} is with {army.name} already.")
    _check_journey(kingdom, kings.escort(kingdom), army)
    kings.leave_army(clerk, kingdom, rules.COURT)
    clerk.change(kingdom, replace(army, king=True), rules.COURT, f"{king.name} joins {army.name}.")


def go_home(clerk: Clerk, kingdom: Kingdom, _: orders.GoHome) -> None:
    king, army = kings.living(kingdom), kings.escort(kingdom)
    if army is None:
        raise Impossible(rules.COURT, f"{king.name} is at court already.")
    _check_at_home(kingdom, army)
    kings.leave_army(clerk, kingdom, rules.COURT, f"{king.name} returns to court.")


def crown(clerk: Clerk, kingdom: Kingdom, deed: orders.Crown) -> None:
    present, lost = kings.ruler(kingdom), kingdom.get(King, "king")
    if present and present.stand_in and slug(present.name) == slug(deed.cohort):
        _succeed(clerk, kingdom, present)
        return
    if present:
        raise Impossible(rules.STAND_IN, f"{present.name} rules {kingdom.name}.")
    cohort = kingdom.get(Cohort, Cohort(deed.cohort, 0).id)
    level = cohort.level if cohort else clerk.tables(Tables).kings.stand_in_level
    if cohort:
        _dismiss(clerk, kingdom, cohort, "")
    race, levels = people_of(kingdom).race, (deed.calling,) * level
    king = King(cohort.name if cohort else deed.cohort, race, levels, deed.calling)
    text = f"{king.name} rules in {lost.name}'s stead." if lost else f"{king.name} is crowned."
    kings.save(clerk, kingdom, replace(king, stand_in=bool(lost)), rules.STAND_IN, text)
    if not lost:
        _fit_retinue(clerk, kingdom, king)


def _succeed(clerk: Clerk, kingdom: Kingdom, heir: King) -> None:
    clerk.remove(kingdom, heir, rules.STAND_IN)
    text = f"{heir.name} takes the crown for good."
    clerk.put(kingdom, replace(heir, stand_in=False), rules.STAND_IN, text)
    _fit_retinue(clerk, kingdom, heir)


def _fit_retinue(clerk: Clerk, kingdom: Kingdom, king: King) -> None:
    """To a king who is less than they served. The generals stay first, and then the oldest."""
    tables = clerk.tables(Tables)
    room = int(total(kings.leadership(tables, king)))
    for old in sorted(kingdom.all(Cohort), key=lambda each: not _command_of(kingdom, each.name)):
        cohort = replace(old, level=min(old.level, king.level))
        garrison = 0 if _command_of(kingdom, cohort.name) else tables.kings.leadership_at_home
        if cohort.level > room + garrison:
            _dismiss(clerk, kingdom, old, f"{king.name} can no longer lead {old.name}, who leaves.")
            continue
        room -= cohort.level
        if cohort != old:
            text = f"{cohort.name} cannot outrank {king.name}, and serves at level {cohort.level}."
            clerk.change(kingdom, cohort, rules.LEADERSHIP, text)


def _command_of(kingdom: Kingdom, name: str) -> Army | None:
    return next((army for army in kingdom.all(Army) if army.general == name), None)


def appoint(clerk: Clerk, kingdom: Kingdom, deed: orders.Appoint) -> None:
    king, old = kings.living(kingdom), kingdom.get(Cohort, Cohort(deed.cohort, 0).id)
    cohort = Cohort(old.name if old else deed.cohort, deed.count or (old or king).level)
    army = armies.obedient(kingdom, deed.army) if deed.army else None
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


def _check_leadership(clerk: Clerk, kingdom: Kingdom, cohort: Cohort, leads: Army | None) -> None:
    """The garrison's part of the score can keep a bodyguard, but not a general in the field."""
    tables, king = clerk.tables(Tables), kings.living(kingdom)
    if cohort.level > king.level:
        raise Impossible(rules.LEADERSHIP, f"No cohort may be above level {king.level}.")
    others = [each for each in kingdom.all(Cohort) if each.id != cohort.id]
    generals = [c for c in others if _command_of(kingdom, c.name) not in (None, leads)]
    score = int(total(kings.leadership(tables, king)))
    in_town = any(city.at == kings.whereabouts(kingdom) for city in kingdom.all(City))
    limits = [("cohorts", others, score + tables.kings.leadership_at_home * in_town)]
    for whose, serving, most in limits + [("generals", generals, score)] * bool(leads):
        if (levels := cohort.level + sum(each.level for each in serving)) > most:
            reason = f"{king.name}'s {whose} may have {most} levels in all, and not {levels}."
            raise Impossible(rules.LEADERSHIP, reason)


def dismiss(clerk: Clerk, kingdom: Kingdom, deed: orders.Dismiss) -> None:
    known = {cohort.name: cohort for cohort in kingdom.all(Cohort)}
    cohort = armies.pick("cohort", deed.cohort, known, rules.LEADERSHIP)
    _dismiss(clerk, kingdom, cohort, f"{cohort.name} leaves the king's service.")


def _dismiss(clerk: Clerk, kingdom: Kingdom, cohort: Cohort, text: str) -> None:
    if army := _command_of(kingdom, cohort.name):
        clerk.change(kingdom, replace(army, general=""), rules.LEADERSHIP)
    clerk.remove(kingdom, cohort, rules.LEADERSHIP, text)


def return_body(clerk: Clerk, kingdom: Kingdom, deed: orders.ReturnBody) -> None:
    owner = clerk.game.kingdom(deed.realm)
    army = next((army for army in kingdom.all(Army) if owner.id in army.bodies), None)
    if army is None:
        raise Impossible(rules.FALLEN, f"No army of {kingdom.name} carries {owner.name}'s king.")
    rest = tuple(id_ for id_ in army.bodies if id_ != owner.id)
    text = f"The body of {owner.name}'s king is sent home."
    clerk.change(kingdom, replace(army, bodies=rest), rules.FALLEN, text)
    if king := owner.get(King, "king"):
        home = capital_of(owner)
        laid = replace(king, lies=home.at if home else army.at, bearer="")
        clerk.change(owner, laid, rules.FALLEN, f"{kingdom.name} sends {king.name} home.")


def tend_kings(clerk: Clerk) -> None:
    """Bodies are taken up, and those that have come home are raised."""
    for kingdom in clerk.realms:
        with clerk.because():
            if (king := kings.ruler(kingdom)) and 0 < king.confined <= clerk.turn:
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
    """If a kingdom's king lies dead, the first of these with an army there takes the body."""
    king = owner.get(King, "king")
    if king is None or king.bearer or not king.lies:
        return
    for finder in finders:
        for army in armies.at(finder, king.lies):
            text = f"{army.name} takes up the body of {king.name}."
            clerk.change(finder, replace(army, bodies=(*army.bodies, owner.id)), rules.FALLEN, text)
            text = f"{finder.name} has taken the body of {king.name}." * (finder is not owner)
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
        kings.leave_army(clerk, kingdom, rules.STAND_IN)
        clerk.remove(kingdom, stand_in, rules.STAND_IN, f"{stand_in.name} steps down.")
    king = replace(kings.lowered(tables, king, lost), lies="", bearer="")
    kings.save(
        clerk, kingdom, king, rules.RAISED, f"{king.name} lives again, at level {king.level}."
    )
    clerk.post(kingdom, tracks.TRIUMPHS, rules.RAISED, "The king's death", term("a Triumph", -1))
    _fit_retinue(clerk, kingdom, king)
