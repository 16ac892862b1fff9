"""The orders of diplomacy, and their words."""

import re
from collections.abc import Iterator
from fractions import Fraction

from ledger.core.base.errors import Refused
from ledger.core.base.names import slug
from ledger.core.judging.diplomacy.deals import Deal, Offer, Payment, Terms
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook import slots
from ledger.core.rulebook.contract import Land, Randomness
from ledger.core.rulebook.grammar import WHOLE_LINE, Deed, Form, Slot, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom

_PAYS = re.compile(r"(we|i|they|you) (?:will |shall )?(?:re)?pay\b", re.IGNORECASE)
_PAYMENT = re.compile(
    rf"{_PAYS.pattern} (\S+) (.+?)(?: now| once| at once)?"
    r"( (?:each|every|a|per) turn(?: for (\S+) turns?)?)?(?: (?:after|in) (\S+) turns?)?",
    re.IGNORECASE,
)


class Give(Deed, frozen=True):
    """Hand something over, from what is left at the end of the turn."""

    verb = "core.give"
    amount: Fraction
    goods: str
    realm: str


class Cede(Deed, frozen=True):
    """Hand some of your land over, with what stands on it."""

    verb = "core.cede"
    land: tuple[str, ...]
    realm: str


class Propose(Deed, frozen=True):
    """Offer a deal. Part its terms with semicolons: any text, `peace`, and payments such as
    `we pay 10 wealth`, `they pay 2 wealth each turn for 6 turns` or `they pay 12 wealth after 6
    turns`. A `secret` one is known only to the two of you."""

    verb = "core.propose"
    title: str
    realm: str
    terms: Terms


class _AboutADeal(Deed, frozen=True):
    @property
    def betrays_a_secret(self) -> bool:
        return any(
            str(getattr(self, name)).startswith("secret-") for name in self.__struct_fields__
        )


class Accept(_AboutADeal, frozen=True):
    """Take up an offer that was made to you in an earlier turn. It binds at once."""

    verb = "core.accept"
    offer: str


class Renounce(_AboutADeal, frozen=True):
    """Withdraw or turn down an offer, or end a deal. The GM judges whether that is a breach."""

    verb = "core.renounce"
    deal: str


class DeclareWar(Deed, frozen=True):
    """Go to war. It counts from the start of this turn, and everyone is told."""

    verb = "core.declare-war"
    realm: str


class MakePeace(Deed, frozen=True):
    """Offer a plain peace. The war ends once the other side has ordered the same."""

    verb = "core.make-peace"
    realm: str


FORMS = (
    Form(Give, "give <amount> <core:goods> to <realm>", example="give 5 wealth to Brim"),
    Form(Cede, "cede <core:land> to <realm>", example="cede C2 to Brim"),
    Form(
        Propose,
        "propose <core:title> to|with <realm> <core:terms>",
        example='propose "The Ford Toll" to Brim open roads; they pay 2 wealth each turn',
    ),
    Form(Accept, "accept <core:offer>", example='accept "The Ford Toll"'),
    Form(Renounce, "renounce|decline|withdraw <core:deal>", example='renounce "The Ford Toll"'),
    Form(DeclareWar, "declare war on|against|upon <realm>", example="declare war on Brim"),
    Form(MakePeace, "make peace with <realm>", example="make peace with Brim"),
)


def words(scope: Scope, kingdom: Kingdom) -> Vocabulary:
    tradable = {id_: track.name.lower() for id_, track in scope.tracks.items() if track.tradable}
    goods = slots.one_of("thing that can be given", tradable)
    land = scope.mix.part(Land)
    offers = [each for each in scope.game.world.all(Offer) if kingdom.id in each.sides]
    deals = [each for each in scope.game.world.all(Deal) if kingdom.id in each.sides]
    made_to_it = [offer for offer in offers if offer.sides[1] == kingdom.id]
    return {
        "core:goods": goods,
        "core:land": land.slot(scope, kingdom) if land else Slot(_no_land),
        "core:title": slots.NEW_NAME,
        "core:terms": Slot(lambda text: _terms(text, goods), Terms.words, WHOLE_LINE),
        "core:offer": slots.one_of("offer to you", _labels(made_to_it, kingdom)),
        "core:deal": slots.one_of("deal or offer of yours", _labels([*deals, *offers], kingdom)),
    }


def _no_land(_: str) -> tuple[str, ...]:
    raise Refused("these rules have no land that can be ceded")


def _labels(deals: list[Offer], kingdom: Kingdom) -> dict[str, str]:
    """A name that several share is told apart by the other side, and then by the id."""
    names = [slug(deal.name) for deal in deals]
    labels: dict[str, str] = {}
    for deal in deals:
        other = deal.names[deal.sides[0] == kingdom.id]
        label = deal.name if names.count(slug(deal.name)) == 1 else f"{deal.name} with {other}"
        labels[deal.id] = deal.id if label in labels.values() else label
    return labels


def _terms(text: str, goods: Slot) -> Terms:
    prose, payments, peace = [], [], False
    for clause in filter(None, (part.strip(" .:,") for part in text.split(";"))):
        if slug(clause) == "peace":
            peace = True
        elif _PAYS.match(clause):
            payments.append(_payment(clause, goods))
        elif _PAYS.search(clause):
            raise Refused(f"put a semicolon before the payment in {clause!r}, or it is not made")
        else:
            prose.append(clause)
    if not (prose or payments or peace):
        raise Refused("a deal needs terms")
    return Terms("; ".join(prose), tuple(payments), peace)


def _payment(clause: str, goods: Slot) -> Payment:
    found = _PAYMENT.fullmatch(clause)
    if not found:
        raise Refused(f"write {clause!r} as `we pay 2 wealth [each turn [for 6 turns]]`")
    who, amount, what, recurring, times, after = found.groups()
    return Payment(
        by_proposer=who.lower() in ("we", "i"),
        track=goods.read(what),
        amount=slots.AMOUNT.read(amount),
        after=slots.COUNT.read(after) if after else 0,
        times=slots.COUNT.read(times) if times else None if recurring else 1,
    )


def bot(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    """A little of everything but war, which is for each ruleset's bot to choose."""
    known = words(scope, kingdom)
    others = [k for k in scope.game.kingdoms if not (k.npc or k.retired or k.id == kingdom.id)]
    spare = [id_ for id_, track in scope.tracks.items() if track.tradable and kingdom[id_] >= 10]
    for offer in scope.game.world.all(Offer):
        if offer.sides[1] == kingdom.id and rng.random() < 0.4:
            yield f"accept {known['core:offer'].spell(offer.id)}"
        elif offer.sides[1] == kingdom.id and rng.random() < 0.5:
            yield f"renounce {known['core:deal'].spell(offer.id)}"
    for war in wars_of(scope.game, kingdom.id):
        if rng.random() < 0.03:
            yield f"make peace with {war.defender if war.attacker == kingdom.id else war.attacker}"
    if others and spare and rng.random() < 0.06:
        other, goods = rng.choice(others).id, rng.choice(spare)
        loan = f"we pay 2 {goods}; they pay 1 {goods} each turn for 2 turns"
        offer_ = f'{"secret " * rng.randint(0, 1)}propose "A Loan" to {other} {loan}'
        yield rng.choice([f"give 1 {goods} to {other}", offer_])
