"""The reader of posts, which finds a post's orders and all of its problems in one pass."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from msgspec import Struct, structs

from ledger.core.base.errors import Problem, Refused
from ledger.core.base.names import slug, unknown
from ledger.core.base.text import split_lines
from ledger.core.events.record import Line, Order
from ledger.core.events.repertoire import check_repertoire, without_newer_characters
from ledger.core.reading.post_lines import PostLine, sort_post
from ledger.core.rulebook.contract import Layer
from ledger.core.rulebook.grammar import (
    LONGEST_ORDER,
    WHOLE_LINE,
    Deed,
    Slot,
    deed_of,
    keyword,
    read_order,
    spaced,
    verbs,
)
from ledger.core.rulebook.orders import (
    Attempt,
    Luck,
    Pass,
    Refer,
    StandingOrder,
    Stop,
    fingerprint,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.dice import checked_luck
from ledger.core.state.game import Kingdom

LARGEST_POST = 1_000_000
MOST_ORDERS = 2_000
_MOST_COININGS = 100  # each has the vocabulary made again

_MARK = r"(?:(secret(?:ly| order)?)|(?:every|each) turn|standing order)\b"
_PREFIX = re.compile(rf"[\[(]?{_MARK}[\])]? ?[-:,\u2013\u2014]? *", re.IGNORECASE)
_SUFFIX = re.compile(rf"[.,;]? ?[\[(]{_MARK}[\])]$", re.IGNORECASE)
_VERB_AND_COLON = re.compile(r"^(\w+): ?")
_FREE_TEXT = (Attempt.verb, Luck.verb, Refer.verb)
_STORY_HINT = " (if this is story, put the orders between [orders] and [/orders])"


class Reading(Struct):
    lines: list[Line] = []
    problems: list[Problem] = []
    warnings: list[Problem] = []


def read_post(
    scope: Scope,
    kingdom: Kingdom,
    post: str,
    step: int = 1,
    refer: bool = False,
    earlier: Iterable[Order] = (),
) -> Reading:
    """Read a post's orders. With `refer`, a line that cannot be read is kept for the GM.

    `earlier` are the orders that this post adds to.
    """
    if len(post) > LARGEST_POST:
        return Reading(problems=[Problem("a post has at most 1 MB: send only the orders")])
    try:
        written, story, problems, warnings, _ = sort_post(post, kingdom.name)
    except Refused as refusal:
        return Reading(problems=list(refusal.problems))
    if len(written) > MOST_ORDERS:
        too_many = f"a post has at most {MOST_ORDERS:,} orders, and this line is one more"
        return Reading(problems=[Problem(too_many, written[MOST_ORDERS].number)])

    reader, reading = _OrderReader(scope, kingdom, step), Reading([], problems, warnings)
    if not written and not problems:
        none = "the post holds no orders outside quotes and comments: to give none, write `pass`"
        problems.append(Problem(none))
    hint = _STORY_HINT
    reader.foresee(earlier)
    for number, text in written:
        try:
            reading.lines.append(Line(number, reader.read(text)))
            reader.foresee([reading.lines[-1].order])
        except Refused as refusal:
            message = refusal.message
            if refer and len(text) <= LONGEST_ORDER:
                reading.lines.append(Line(number, _referred(text)))
                warnings.append(Problem(f"referred to the GM: {message}", number))
                continue
            if not reader.begins_an_order(text):
                message, hint = message + hint, ""
            problems.append(Problem(message, number))
    warnings += [*reader.doubts(reading.lines), *reader.strays(story)]
    for found in (problems, warnings):
        found.sort(key=lambda problem: problem.line or 0)
    return reading


def _referred(text: str) -> Order:
    # What could not be read may have been the word `secret`, or some other way of saying it.
    text = without_newer_characters(text)
    return Order(Refer.verb, {"text": text}, f"refer {text}", secret=True)


def meant_as_orders(scope: Scope, kingdom: Kingdom, post: str) -> bool:
    """Whether a message in a channel holds orders, readable or not, and is no mere chatter."""
    reader = _OrderReader(scope, kingdom, 1)
    try:
        sorted_ = sort_post(post[:LARGEST_POST], kingdom.name)
    except Refused:
        return any(map(reader.begins_an_order, split_lines(post))) or "orders" in post.lower()
    if sorted_.labelled or sorted_.problems:
        return True
    # `attempt to be on time, all` reads as an order, so free text counts only among others.
    orders = list(filter(None, (reader.tried(text) for _, text in sorted_.orders[:MOST_ORDERS])))
    return any(order.verb not in _FREE_TEXT or order.secret for order in orders) or len(orders) > 1


def resembles_orders(scope: Scope, kingdom: Kingdom, post: str) -> bool:
    """Whether some line of chatter begins as an order does, or nearly."""
    from difflib import get_close_matches

    known = list(verbs(scope.forms))
    with suppress(Refused):
        written = sort_post(post[:LARGEST_POST], kingdom.name).orders[:MOST_ORDERS]
        firsts = (keyword(text.partition(" ")[0][:40]) for _, text in written)
        return any(get_close_matches(first, [*known, "secret"], 1, 0.8) for first in firsts)
    return False


class _OrderReader:
    def __init__(self, scope: Scope, kingdom: Kingdom, step: int) -> None:
        self.kingdoms = [each.name for each in scope.game.kingdoms]
        self.scope, self.kingdom = scope, kingdom
        self.mix, self.step = scope.mix, step
        self.coinings: list[Deed] = []
        self.forms = scope.forms
        self.standing = {each.id: each.order for each in kingdom.all(StandingOrder)}
        self.verbs = verbs(self.forms)
        self.standing_ids: dict[str, list[str]] = {}  # by their words, and by their fingerprint
        for id_, order in self.standing.items():
            for key in (slug(order.text), fingerprint(order)):
                self.standing_ids.setdefault(key, []).append(id_)
        self.vocabulary = {
            **scope.words(kingdom),
            "words": Slot(checked_luck, most_words=WHOLE_LINE),
            "order": Slot(self._standing_id, lambda id_: self.standing[id_].text, WHOLE_LINE),
        }

    def read(self, text: str) -> Order:
        secret, standing, text = _without_marks(spaced(text))
        order = read_order(_VERB_AND_COLON.sub(r"\1 ", text), self.forms, self.vocabulary)
        if order.verb != Luck.verb:
            check_repertoire(order.text, self.kingdoms)
        if order.verb == Luck.verb and secret:
            raise Refused("luck is published with the result, so it cannot be secret")
        if order.verb in (Luck.verb, Pass.verb, Stop.verb) and standing:
            raise Refused(f"`{order.text.split()[0]}` cannot be a standing order")
        if self.step > 1 and not self.mix.between_rounds(order.verb):
            raise Refused(f"`{order.text}` must wait: between rounds, only battle orders count")
        if order.verb == Stop.verb:
            # Stopping a secret order in the open would give it away.
            secret = secret or self.standing[order.args["order"]].secret
        return structs.replace(order, secret=secret or order.secret, standing=standing)

    def foresee(self, orders: Iterable[Order]) -> None:
        """Let later lines name what these orders will make."""
        coining = [order for order in orders if self.mix.deeds[order.verb].coins_a_name]
        if coining and len(self.coinings) < _MOST_COININGS:
            self.coinings += [deed_of(order, self.mix.deeds) for order in coining]
            for layer in self.mix.parts(Layer):
                self.vocabulary.update(layer.foresee(self.scope, self.kingdom, self.coinings))

    def tried(self, text: str) -> Order | None:
        with suppress(Refused):
            return self.read(text)
        return None

    def begins_an_order(self, text: str) -> bool:
        first = text.partition(" ")[0].partition(":")[0]
        return bool(_PREFIX.match(text)) or keyword(first[:40]) in self.verbs

    def doubts(self, lines: list[Line]) -> list[Problem]:
        """Orders that were read, but perhaps not as their writer meant."""
        lucks = [line for line in lines if line.order.verb == Luck.verb]
        found = [Problem("only the last `luck` of a post counts", n.number) for n in lucks[:-1]]
        first_given: dict[str, Line] = {}
        for line in lines:
            first = first_given.setdefault(str(line.order), line)
            if first is not line and line.order.verb != Luck.verb:
                twice = f"this repeats line {first.number}, so it is given twice"
                found.append(Problem(twice, line.number))
            rest = line.order.text.partition(";")[2].strip()
            if self.begins_an_order(rest):
                joined = f"`{rest}` is taken as part of this order: write one order to a line"
                found.append(Problem(joined, line.number))
        return found

    def strays(self, story: list[PostLine]) -> list[Problem]:
        """Lines of the story that would have been orders inside the block."""
        found = []
        likely = (line for line in story if self.begins_an_order(line.text))
        for number, text in islice(likely, MOST_ORDERS):
            if order := self.tried(text):
                message = f"`{order}` is outside the orders, so it is taken as story"
                found.append(Problem(message, number))
        return found

    def _standing_id(self, text: str) -> str:
        # By its words first: an order may name a settlement that has since been lost.
        secret, _, text = _without_marks(text)
        found = self.standing_ids.get(slug(text))
        if not found:
            with suppress(Refused):
                forms = [form for form in self.forms if form.kind is not Stop]
                found = self.standing_ids.get(fingerprint(read_order(text, forms, self.vocabulary)))
        if not found:
            some = (order.text for order in islice(self.standing.values(), 20))
            raise Refused(unknown("standing order", text, some))
        return min(found, key=lambda id_: self.standing[id_].secret != secret)


def _without_marks(text: str) -> tuple[bool, bool, str]:
    """Whether the order is secret, whether it is standing, and the order itself."""
    secret = standing = False
    while mark := _PREFIX.match(text) or _SUFFIX.search(text, len(text) - 20):
        secret, standing = secret or bool(mark[1]), standing or not mark[1]
        text = text[: mark.start()] + text[mark.end() :]
    if not text:
        raise Refused("an order must follow on the same line")
    return secret, standing, text
