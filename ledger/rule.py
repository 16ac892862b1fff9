"""Rulings. Each has an author and a reason, and takes effect at once."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from msgspec import Struct

from ledger.core import record, rules
from ledger.core.amounts import exact, thousandths
from ledger.core.audience import EVERYONE, GM_ONLY, Audience, only
from ledger.core.documents import parse_value
from ledger.core.errors import Refused
from ledger.core.events import Event, facts
from ledger.core.names import listed, slug, unknown
from ledger.core.questions import read_answer
from ledger.core.reading import read_decree
from ledger.core.scope import Scope
from ledger.core.tables import amended, find_setting, leaves, value_at
from ledger.draft import Draft, OwnDice, Sealed, drafting


class Grounds(Struct, frozen=True):
    why: str
    author: str | None = None  # the campaign's GM unless given
    secret: bool = False
    key: str | None = None


class Ruling(Struct, frozen=True):
    sealed: Sealed
    before: Scope

    @property
    def event(self) -> Event:
        return next(event for event, _ in facts(self.sealed.events, record.Ruled))


_Decision = tuple[record.AnyAct, Audience]


def adjust(path: Path, kingdom: str, track: str, by: Fraction, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> _Decision:
        subject, spec = draft.scope.game.kingdom(kingdom), draft.scope.track(track)
        if spec.follows:
            raise Refused(f"{spec.name} cannot be adjusted: {spec.follows}")
        if spec.whole and by.denominator != 1:
            raise Refused(f"{spec.name} is a whole number, so it cannot change by {exact(by)}")
        if not thousandths(by):
            raise Refused(f"an adjustment by {exact(by)} changes nothing")
        return record.Adjust(subject.id, spec.id, by), subject.sheet

    return _rule(path, decide, grounds, ("adjust", slug(kingdom), slug(track), by))


def answer(path: Path, question_id: str, value: str, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> _Decision:
        question = _question(draft.campaign.docket.asked, question_id)
        given = record.Answer(question.id, question.basis, read_answer(question, value))
        return given, question.audience

    return _rule(path, decide, grounds, ("answer", question_id, value))


def amend(path: Path, name: str, value: str, grounds: Grounds) -> Ruling:
    """Change an option or a table's value, from the open step on."""

    def decide(draft: Draft) -> _Decision:
        tables = draft.scope.game.world.tables
        setting = find_setting(tables, name)
        # Laid over what is there, so that no row in use can be taken away.
        for (_, *keys), leaf in leaves({"": parse_value(value)}):
            tables = amended(tables, (*setting, *map(slug, keys)), leaf)
        checked = draft.mix.checked_tables(setting[0], tables[setting[0]])
        new = value_at(checked, setting[1:])
        if new is None:
            raise Refused(f"{name} names no value: `turnledger rules` lists them")
        return record.Amend(setting, new), EVERYONE

    return _rule(path, decide, grounds, ("amend", name, value))


def note(path: Path, text: str, to: tuple[str, ...], grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> _Decision:
        if not text.strip():
            raise Refused("the note is empty")
        readers = [draft.campaign.seat(name).id for name in to]
        return record.Note(text.strip()), only(*readers) if readers else EVERYONE

    return _rule(path, decide, grounds, ("note", text, to))


def admit(path: Path, kingdom: str, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> _Decision:
        seat = draft.campaign.seat(kingdom)
        if seat.id not in draft.campaign.docket.late:
            raise Refused(f"{seat.name} has no late orders to admit")
        return record.Admit(seat.id), EVERYONE

    return _rule(path, decide, grounds, ("admit", slug(kingdom)))


def end_battle(path: Path, battle: str, winner: str | None, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> _Decision:
        fought = draft.scope.game.battle(battle)
        victor = draft.scope.game.kingdom(winner).id if winner else None
        if victor and victor not in fought.sides:
            raise Refused(f"{winner} is not at {fought.name}: the sides are {listed(fought.sides)}")
        return record.EndBattle(fought.id, victor), fought.audience

    return _rule(path, decide, grounds, ("end-battle", battle, winner))


def decree(path: Path, text: str, grounds: Grounds, dice: OwnDice) -> Ruling:
    """A ruling in the words of the campaign's ruleset."""

    def decide(draft: Draft) -> _Decision:
        game, order = draft.scope.game, read_decree(draft.scope, text)
        if "realm" in order.args:
            return record.Decree(order), game.kingdom(order.args["realm"]).sheet
        return record.Decree(order), GM_ONLY if game.world.fog else EVERYONE

    return _rule(path, decide, grounds, ("decree", text, dice), dice)


def _rule(
    path: Path,
    decide: Callable[[Draft], _Decision],
    grounds: Grounds,
    request: tuple[object, ...],
    dice: OwnDice | None = None,
) -> Ruling:
    if not grounds.why.strip():
        raise Refused("a ruling needs a reason: give one with --why")
    with drafting(path) as draft:
        if earlier := draft.earlier(grounds.key, *request, grounds):
            return Ruling(earlier, draft.scope)
        act, audience = decide(draft)
        audience = GM_ONLY if grounds.secret else audience
        author = (grounds.author or "").strip() or draft.campaign.founded.gm
        free = draft.free_dice(audience, dice) if dice else None
        draft.act(record.Ruled(author, grounds.why.strip(), act, free), audience, rules.RULING)
        return Ruling(draft.seal(), draft.scope)


def _question(asked: dict[str, record.Question], name: str) -> record.Question:
    if not asked:
        raise Refused("no question has been asked this turn: `turnledger resolve` finds them")
    if slug(name) in asked:
        return asked[slug(name)]
    raise Refused(unknown("question", name, asked))
