"""From a post to its orders, with every problem found in one pass."""

import re
from contextlib import suppress

from msgspec import Struct, structs

from ledger.core.dice import luck_word
from ledger.core.errors import Problem, Refused
from ledger.core.game import Kingdom
from ledger.core.grammar import WHOLE_LINE, Slot, read_order
from ledger.core.markup import Written, sort_post
from ledger.core.names import slug, unknown
from ledger.core.orders import Luck, Pass, StandingOrder, Stop, fingerprint
from ledger.core.record import Line, Order
from ledger.core.scope import Scope

LARGEST_POST = 1_000_000
MOST_ORDERS = 2_000
LONGEST_ORDER = 2_000

_PREFIX = re.compile(r"(?:(secret(?:ly)?)|(?:every|each) turn)\b[:,]? *", re.IGNORECASE)


class Reading(Struct):
    lines: list[Line] = []
    problems: list[Problem] = []
    warnings: list[Problem] = []


def read_post(scope: Scope, kingdom: Kingdom, post: str) -> Reading:
    if len(post) > LARGEST_POST:
        return Reading(problems=[Problem("a post has at most 1 MB: send only the orders")])
    try:
        written, story = sort_post(post)
    except Refused as refusal:
        return Reading(problems=list(refusal.problems))
    if not written:
        return Reading(problems=[Problem("the post holds no orders: to give none, write `pass`")])
    if len(written) > MOST_ORDERS:
        return Reading(problems=[Problem(f"a post has at most {MOST_ORDERS:,} orders")])

    reader, reading = _OrderReader(scope, kingdom), Reading()
    for number, text in written:
        try:
            reading.lines.append(Line(number, reader.read(text)))
        except Refused as refusal:
            reading.problems.append(Problem(refusal.message, number))
    for line in [line for line in reading.lines if line.order.verb == Luck.verb][:-1]:
        reading.warnings.append(Problem("only the last `luck` of a post counts", line.number))
    reading.warnings += reader.strays(story)
    return reading


def read_decree(scope: Scope, text: str) -> Order:
    forms = list(scope.mix.decrees.values())
    return read_order(
        " ".join(text.split()), forms, scope.words(None), "ruling in these rules called"
    )


class _OrderReader:
    def __init__(self, scope: Scope, kingdom: Kingdom) -> None:
        self.forms = list(scope.mix.orders.values())
        self.standing = {each.id: each.order for each in kingdom.all(StandingOrder)}
        self.vocabulary = {
            **scope.words(kingdom),
            "words": Slot(_luck, most_words=WHOLE_LINE),
            "order": Slot(self._standing_id, lambda id_: self.standing[id_].text, WHOLE_LINE),
        }

    def read(self, text: str) -> Order:
        if len(text) > LONGEST_ORDER:
            raise Refused(f"an order has at most {LONGEST_ORDER:,} characters")
        secret, standing, text = _without_prefixes(text)
        order = read_order(text, self.forms, self.vocabulary)
        if order.verb == Luck.verb and secret:
            raise Refused("luck is published with the result, so it cannot be secret")
        if order.verb in (Luck.verb, Pass.verb, Stop.verb) and standing:
            raise Refused(f"`{order.text.split()[0]}` cannot be a standing order")
        if order.verb == Stop.verb:
            # Stopping a secret order in the open would give it away.
            secret = secret or self.standing[order.args["order"]].secret
        return structs.replace(order, secret=secret, standing=standing)

    def strays(self, story: list[Written]) -> list[Problem]:
        """Lines of the story that would have been orders inside the block."""
        found = []
        for number, text in story[:MOST_ORDERS]:
            with suppress(Refused):
                message = f"`{self.read(text)}` is outside the orders, so it is taken as story"
                found.append(Problem(message, number))
        return found

    def _standing_id(self, text: str) -> str:
        # By its words first: an order may name a settlement that has since been lost.
        secret, _, text = _without_prefixes(text)
        found = [id_ for id_, order in self.standing.items() if slug(order.text) == slug(text)]
        if not found:
            with suppress(Refused):
                forms = [form for form in self.forms if form.kind is not Stop]
                meant = fingerprint(read_order(text, forms, self.vocabulary))
                found = [id_ for id_, order in self.standing.items() if fingerprint(order) == meant]
        if not found:
            raise Refused(unknown("standing order", text, (o.text for o in self.standing.values())))
        return min(found, key=lambda id_: self.standing[id_].secret != secret)


def _without_prefixes(text: str) -> tuple[bool, bool, str]:
    secret = standing = False
    while prefix := _PREFIX.match(text):
        secret, standing = secret or bool(prefix[1]), standing or not prefix[1]
        text = text[prefix.end() :]
    if not text:
        raise Refused("an order must follow on the same line")
    return secret, standing, text


def _luck(text: str) -> str:
    if not luck_word(text):
        raise Refused("luck needs at least one letter or digit")
    return text
