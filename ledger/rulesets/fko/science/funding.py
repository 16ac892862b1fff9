"""Paying for research under the cap, and levels that come free."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, exact, term, total
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.realm import Study, study_of
from ledger.rulesets.fko.order_kinds import Governing, RealmDecree
from ledger.rulesets.fko.science import studies
from ledger.rulesets.fko.tables import Tables


class Research(Governing, frozen=True):
    """Fund a research, as far as the cap allows: with a sum, or else up to its next level."""

    verb = "fko.research"
    patterns = (
        "research <study> [with|for <amount> [wealth]]",
        "spend|put <amount> [wealth] in|into|on research|researching [into] <study>",
    )
    example = "research weaponsmithing with 8"

    study: str
    amount: Fraction | None = None

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        key, asked = self.study, self.amount
        tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
        study, most = study_of(kingdom, key), studies.top(tables, modifiers, key)
        if most is not None and study.level >= most:
            raise Impossible(rules.RESEARCH, f"{title(key)} goes no higher than level {most}.")
        grant = kingdom[tracks.SCIENCE_GRANT.id]
        room = studies.cap(tables, kingdom[tracks.ECONOMY.id]).value
        room += clerk.posted(kingdom, tracks.WEALTH, rules.RESEARCH)
        means = grant + min(room, kingdom[tracks.WEALTH.id])
        capped = room <= kingdom[tracks.WEALTH.id]
        rule = rules.RESEARCH_CAP if capped else rules.RESEARCH
        limit = "science can take no more in this turn" if capped else "there is no more Wealth"
        if means <= 0:
            raise Impossible(rule, f"{title(key)} is not funded: {limit}.")
        if asked and asked > means:
            clerk.tell(kingdom, rule, f"{title(key)} gets only {exact(means)}: {limit}.")
        due = total(studies.price(tables, modifiers, key, study.level + 1)) - study.paid
        after, spent = _advanced(tables, modifiers, study, min(means, asked or max(due, ZERO)))
        from_grant, text = min(spent, grant), f"Research into {title(key)}"
        shares = {tracks.SCIENCE_GRANT: from_grant, tracks.WEALTH: spent - from_grant}
        for track, part in shares.items():
            clerk.post(kingdom, track, rules.RESEARCH, text, term("funding", -part))
        news = [f"{title(key)} reaches level {after.level}."] if after.level > study.level else []
        if after.paid:
            cost = exact(total(studies.price(tables, modifiers, key, after.level + 1)))
            news.append(f"{exact(after.paid)} of {cost} is paid toward level {after.level + 1}.")
        clerk.put(kingdom, after, rules.RESEARCH, " ".join(news))


def _advanced(
    tables: Tables, modifiers: Modifiers, study: Study, offered: Fraction
) -> tuple[Study, Fraction]:
    """The study after a payment, and how much of that it could use."""
    level, paid, most = study.level, study.paid + offered, studies.top(tables, modifiers, study.key)
    while level != most:
        cost = max(total(studies.price(tables, modifiers, study.key, level + 1)), Fraction(1))
        if paid < cost:
            return Study(study.key, level, paid), offered
        level, paid = level + 1, paid - cost
    return Study(study.key, level), max(offered - paid, ZERO)


def grant_level(clerk: Clerk, kingdom: Kingdom, key: str, rule: Rule) -> None:
    study = study_of(kingdom, key)
    most = studies.top(clerk.tables(Tables), Modifiers.of(clerk, kingdom), key)
    if most is not None and study.level >= most:
        clerk.tell(kingdom, rule, f"{title(key)} is at its highest already.")
    else:
        raised = replace(study, level=study.level + 1)
        clerk.put(kingdom, raised, rule, f"{title(key)} reaches level {raised.level}.")


def let_grant_lapse(clerk: Clerk, kingdom: Kingdom) -> None:
    if left := kingdom[tracks.SCIENCE_GRANT.id]:
        text = "A grant that is not spent at once is lost"
        clerk.post(kingdom, tracks.SCIENCE_GRANT, rules.TRAIT_GIFT, text, term("unspent", -left))


class Teach(RealmDecree, frozen=True):
    """Give a kingdom the next level of a research."""

    verb = "fko.teach"
    patterns = ("teach <realm> <study>",)
    example = "teach Avalon weaponsmithing"

    realm: str
    study: str

    def carry_out(self, clerk: Clerk) -> None:
        grant_level(clerk, clerk.game.kingdom(self.realm), self.study, rules.RESEARCH)
