"""Checks: a die and an attribute, against the GM's target."""

from fractions import Fraction

from ledger.core.base.amounts import Term, exact, total, working
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import ask_price
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes.formulas import Values, term_of
from ledger.rulesets.senmir.month.order_kinds import OwnAffair, is_secret
from ledger.rulesets.senmir.tables import Tables


class Check(OwnAffair, frozen=True):
    """Try something that turns on an attribute, once a month for each. The GM sets the target."""

    verb = "senmir.check"
    patterns = ("check <attribute> to|for <text>",)
    example = "check negotiation to win over the guilds"
    attribute: str
    text: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        name, checks = title(self.attribute), clerk.given(Check, kingdom)
        alike = [given for given in checks if given.deed.attribute == self.attribute]
        # An open check outranks a secret one, or its failure would give the secret one away.
        if min(alike, key=is_secret).deed is not self:
            raise Impossible(rules.CHECK, f"{kingdom.name} has another {name} check this month.")
        target = ask_price(
            clerk,
            kingdom,
            f"check {self.attribute}",
            rules.CHECK,
            f'{kingdom.name} tries {name} to "{self.text}". What is the target?',
            refusal="The GM does not allow this check.",
            default=str(clerk.tables(Tables).checks.target),
            basis=self.text,
        )
        _roll(clerk, kingdom, self.attribute, target)


class CallCheck(Decree, frozen=True):
    """Have a kingdom make a check now."""

    verb = "senmir.call-check"
    patterns = ("check <realm> <attribute> [against <target>]",)
    example = "check Avalon stability against 12"
    realm: str
    attribute: str
    target: int | None = None

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        if kingdom.npc:
            raise Impossible(rules.CHECK, "An NPC has no attributes: make a free roll for it.")
        target = Fraction(self.target or clerk.tables(Tables).checks.target)
        _roll(clerk, kingdom, self.attribute, target)


def _roll(clerk: Clerk, kingdom: Kingdom, attribute: str, target: Fraction) -> None:
    die, name = f"d{clerk.tables(Tables).checks.die}", f"{title(attribute)} check"
    rolled = clerk.roll(die, f"check/{kingdom.id}/{attribute}", rules.CHECK, name, kingdom)
    terms = [Term(die, Fraction(rolled.total)), *_modifiers(kingdom.tracks, attribute)]
    result = "succeeds" if total(terms) >= target else "fails"
    text = f"The {name} {result}: {exact(total(terms))} against {exact(target)} ({working(terms)})."
    clerk.tell(kingdom, rules.CHECK, text)


def _modifiers(values: Values, attribute: str) -> list[Term]:
    """The attribute, and whatever Prestige or Piety below 0 counts against it."""
    penalties = ["prestige", "piety"] if attribute in ("stability", "negotiation") else ["piety"]
    debts = (term_of(values, track) for track in penalties)
    return [term_of(values, attribute), *(debt for debt in debts if debt.amount < 0)]
