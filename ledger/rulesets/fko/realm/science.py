"""Research: its prices, and paying for it under the cap."""

from fractions import Fraction

from msgspec import structs

from ledger.core.base.amounts import ZERO, Term, exact, term, thousandths, total
from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, look_up, match, slug, title, unknown
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import rules, tracks
from ledger.rulesets.fko.realm.holdings import Study, study_of
from ledger.rulesets.fko.stats import TARGETS
from ledger.rulesets.fko.tables import Tables

_OTHER_NAMES = {
    "armoursmithing": "armorsmithing",
    "formations": "advanced-formations",
    "the-arcane-art": "arcane-art",
    "inventing-arcane-spell-concepts": "spell-concept",
    "arcane-spell-concepts": "spell-concept",
    "stone-roads": "roads",
    "taming": "exotic-mounts",
}


def subjects(tables: Tables, research: str) -> list[str]:
    per = tables.research[research].per
    return [] if per == "kingdom" else list(TARGETS if per == "target" else tables.exotics)


def read_study(tables: Tables, text: str, whole: bool = True) -> str:
    """The key of a research: its id and then its subject, which only `whole` insists on."""
    names = {id_: id_ for id_ in tables.research} | _OTHER_NAMES
    words = [word for word in slug(text).split("-") if word not in ("against", "vs", "for")]
    for cut in range(len(words), 0, -1):
        if not (found := match("-".join(words[:cut]), names)):
            continue
        id_, rest = names[found], "-".join(words[cut:]).replace("lves", "lf")
        known = subjects(tables, id_)
        if known and rest:
            return f"{id_} {look_up(tables.research[id_].per, rest, dict.fromkeys(known))[0]}"
        if known and whole:
            raise Refused(f"{title(id_)} is researched for one of {listed(known, 'or')}: say which")
        if not rest:
            return id_
    raise Refused(unknown("research", text, tables.research))


def top(tables: Tables, modifiers: Modifiers | None, key: str) -> int | None:
    row = tables.research[key.partition(" ")[0]]
    if row.most is None or modifiers is None:
        return row.most
    return row.most + int(modifiers.value(row.further))


def check_level(tables: Tables, key: str, level: int, modifiers: Modifiers | None = None) -> None:
    if (most := top(tables, modifiers, key)) is not None and level > most:
        raise Refused(f"{title(key)} goes no higher than level {most}")


def price(
    tables: Tables, modifiers: Modifiers, key: str, level: int, hit_dice: int | None = None
) -> tuple[Term, ...]:
    """Of one level."""
    id_, _, subject = key.partition(" ")
    row = tables.research[id_]
    listed_cost = row.costs[min(level, len(row.costs)) - 1]
    cost = listed_cost + row.step * max(level - len(row.costs), 0)
    times = (hit_dice or tables.exotics[subject].hit_dice) if row.per == "species" else 1
    terms = modifiers.terms(row.price, cost, f"level {level}")
    return tuple(Term(each.label, each.amount * times) for each in terms)


def cap(tables: Tables, economy: Fraction) -> Figure:
    percent = tables.science.percent
    share = term(f"{exact(percent)}% of Economy", thousandths(economy * percent / 100))
    return Figure("science-cap", rules.RESEARCH_CAP, (share,))


def fund(clerk: Clerk, kingdom: Kingdom, key: str, asked: Fraction | None) -> None:
    """Put a sum into a research or, with none named, what finishes its next level if it can."""
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    study, most = study_of(kingdom, key), top(tables, modifiers, key)
    if most is not None and study.level >= most:
        raise Impossible(rules.RESEARCH, f"{title(key)} goes no higher than level {most}.")
    grant = kingdom[tracks.SCIENCE_GRANT.id]
    room = cap(tables, kingdom[tracks.ECONOMY.id]).value
    room += clerk.posted(kingdom, tracks.WEALTH, rules.RESEARCH)
    means = grant + min(room, kingdom[tracks.WEALTH.id])
    capped = room <= kingdom[tracks.WEALTH.id]
    rule = rules.RESEARCH_CAP if capped else rules.RESEARCH
    limit = "science can take no more in this turn" if capped else "there is no more Wealth"
    if means <= 0:
        raise Impossible(rule, f"{title(key)} is not funded: {limit}.")
    if asked and asked > means:
        clerk.tell(kingdom, rule, f"{title(key)} gets only {exact(means)}: {limit}.")
    due = total(price(tables, modifiers, key, study.level + 1)) - study.paid
    after, spent = _advanced(tables, modifiers, study, min(means, asked or max(due, ZERO)))
    from_grant, text = min(spent, grant), f"Research into {title(key)}"
    clerk.post(kingdom, tracks.SCIENCE_GRANT, rules.RESEARCH, text, term("funding", -from_grant))
    clerk.post(kingdom, tracks.WEALTH, rules.RESEARCH, text, term("funding", from_grant - spent))
    news = [f"{title(key)} reaches level {after.level}."] * (after.level > study.level)
    if after.paid:
        cost = exact(total(price(tables, modifiers, key, after.level + 1)))
        news.append(f"{exact(after.paid)} of {cost} is paid toward level {after.level + 1}.")
    clerk.put(kingdom, after, rules.RESEARCH, " ".join(news))


def _advanced(
    tables: Tables, modifiers: Modifiers, study: Study, offered: Fraction
) -> tuple[Study, Fraction]:
    """The study after a payment, and how much of that it could use."""
    level, paid, most = study.level, study.paid + offered, top(tables, modifiers, study.key)
    while level != most:
        cost = max(total(price(tables, modifiers, study.key, level + 1)), Fraction(1))
        if paid < cost:
            return Study(study.key, level, paid), offered
        level, paid = level + 1, paid - cost
    return Study(study.key, level), max(offered - paid, ZERO)


def grant_level(clerk: Clerk, kingdom: Kingdom, key: str, rule: Rule) -> None:
    study = study_of(kingdom, key)
    most = top(clerk.tables(Tables), Modifiers.of(clerk, kingdom), key)
    if most is not None and study.level >= most:
        clerk.tell(kingdom, rule, f"{title(key)} is at its highest already.")
    else:
        raised = structs.replace(study, level=study.level + 1)
        clerk.put(kingdom, raised, rule, f"{title(key)} reaches level {raised.level}.")


def let_grant_lapse(clerk: Clerk, kingdom: Kingdom) -> None:
    if left := kingdom[tracks.SCIENCE_GRANT.id]:
        text = "A grant that is not spent at once is lost"
        clerk.post(kingdom, tracks.SCIENCE_GRANT, rules.TRAIT_GIFT, text, term("unspent", -left))
