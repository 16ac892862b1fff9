"""The odds of a battle: one that a file gives, or one of the campaign."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct, UnsetType

from ledger.access.view import View
from ledger.core.base.amounts import exact
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problem, Refused
from ledger.core.base.names import check_name, match, slug, unknown
from ledger.core.events import outcomes
from ledger.core.events.envelope import Event, Moment, facts
from ledger.core.kit import odds
from ledger.core.kit.battles import battle_rules, stage_battle
from ledger.core.kit.odds import Effort, Hindsight, Odds
from ledger.core.reading.battle_files import read_muster
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Game, Kingdom
from ledger.rulesets import mix_of

# The TOML reader is slow to import, and a report has no use for it.
if TYPE_CHECKING:
    from ledger.core.documents.toml import Document

Number = int | str  # a whole number, or any other as exact text
_LARGEST_DECIMAL_DENOMINATOR = 10**40


class BattleOdds(Struct, frozen=True):
    name: str
    exact: bool
    wins: dict[str, Number]
    nobody: Number
    losses: dict[str, Number]
    trials: int | UnsetType
    confidence: int | UnsetType
    intervals: dict[str, tuple[Number, Number]] | UnsetType
    winner: str | UnsetType | None


class Weighed(Struct, frozen=True):
    """A battle's odds, with what a page needs to explain them."""

    name: str
    sides: dict[str, str]  # their names, by id
    odds: Odds
    basis: str  # what the odds were worked out from
    hindsight: Hindsight | None = None  # of a battle that is over

    @property
    def result(self) -> BattleOdds:
        found = self.odds
        chances = {side: found.chances[side] for side in self.sides}
        intervals = {side: (ratio(each.low), ratio(each.high)) for side, each in chances.items()}
        return BattleOdds(
            name=self.name,
            exact=found.exact,
            wins={side: ratio(chance.value) for side, chance in chances.items()},
            nobody=ratio(found.chances[None].value),
            losses={side: _amount(lost) for side, lost in found.losses.items()},
            trials=UNSET if found.exact else found.trials,
            confidence=UNSET if found.exact else odds.CONFIDENCE,
            intervals=UNSET if found.exact else intervals,
            winner=self.hindsight.winner if self.hindsight else UNSET,
        )


def ratio(value: Fraction) -> Number:
    """A fraction in lowest terms. `str` refuses over 4,300 digits, and a Decimal does not."""
    if value.denominator == 1:
        return value.numerator
    return f"{Decimal(value.numerator):f}/{Decimal(value.denominator):f}"


def _amount(value: Fraction) -> Number:
    return exact(value) if value.denominator < _LARGEST_DECIMAL_DENOMINATOR else ratio(value)


def of_file(document: "Document", view: View | None, trials: int | None = None) -> Weighed:
    """Weigh a file by the campaign's tables if it has those rules, or else by the book's."""
    named = next((str(rules) for key, rules in document.data.items() if match(key, ["rules"])), "")
    ours = view and [id_ for id_, part in view.mix.rulesets.items() if part.battles]
    with document.placing_faults():
        if view and ours and slug(named) in ("", *ours):
            scope, basis = view.scope(), f"Under the tables of {view.campaign.founded.name}."
        else:
            scope, basis = _by_the_book(named), "Under the book's tables."
        muster = read_muster(document.data, scope, lambda name: _entered(scope.game, name))
    moment = view.campaign.moment if view else Moment(1)
    found = _reckon(scope, moment, lambda clerk: stage_battle(clerk, "odds", muster), trials)
    return Weighed(muster.name, _names(scope, tuple(muster.sides)), found, basis)


def _by_the_book(rules: str) -> Scope:
    try:
        if not rules:
            raise Refused("`rules` must be given, since there is no campaign to take them from")
        mix = mix_of([rules])
        if not mix.battles:
            raise Refused(f"{rules} has no battles")
    except Refused as refusal:
        problem = Problem(refusal.message, path=("rules",) if rules else ())
        raise Refused("the battle cannot be weighed:", [problem]) from None
    tables = {id_: mix.checked_tables(id_, own) for id_, own in mix.default_tables().items()}
    return Scope.bare(mix, tables)


def _entered(game: Game, name: str) -> str:
    """The id of a side. Any name will do, since nothing is written."""
    stranger = Kingdom(slug(name), check_name(name), npc=False, sheet=EVERYONE)
    game.streams.setdefault(stranger.stream, stranger)
    return stranger.id


def of_battle(view: View, name: str, trials: int | None = None) -> Weighed:
    """An open battle from where it stands, or a finished one from its start."""
    battle_rules(view.mix)
    scope, knows = view.scope(), f"on what {view.viewer} may know"
    if any(slug(name) in (b.id, slug(b.name)) and not b.over for b in scope.game.battles):
        battle = scope.game.battle(name)
        found = _reckon(scope, view.campaign.moment, odds.standing(battle.id), trials)
        basis = f"From round {battle.round + 1}, {knows}."
        return Weighed(battle.name, _names(scope, battle.sides), found, basis)
    scope, moment, battle, winner = _on_its_eve(view, name)
    found = _reckon(scope, moment, odds.standing(battle.id), trials)
    basis = f"From its start, {knows}."
    return Weighed(battle.name, _names(scope, battle.sides), found, basis, Hindsight(winner, found))


def of_results(view: View, before: Game, events: Sequence[Event]) -> dict[str, Hindsight]:
    """The odds, by id, of the battles that were under way before some events and ended in them."""
    ended = {event.stream for event, _ in facts(events, outcomes.BattleEnded)}
    found = {}
    for battle in (battle for battle in before.battles if battle.round and battle.stream in ended):
        scope, moment, _, winner = _on_its_eve(view, battle.id)
        start = odds.standing(battle.id)
        found[battle.id] = Hindsight(winner, odds.reckon(scope, moment, start, odds.QUICK))
    return found


def _on_its_eve(view: View, name: str) -> tuple[Scope, Moment, Battle, str | None]:
    """A finished battle as it stood before its first round, and who went on to win it."""
    opened = _opening(view, name)
    events = [event for event in view.outcomes() if event.moment >= opened.moment]
    scope = Scope(view.game(opened.moment), view.mix, view.viewer)
    for event in events:
        battle = scope.game.streams.get(opened.stream)
        if isinstance(battle, Battle) and event.stream == opened.stream:
            eve = battle
            if odds.is_eve(battle, event) or isinstance(event.fact, outcomes.BattleEnded):
                break
        scope.game.evolve(event)
    [winner] = (
        f.winner for e, f in facts(events, outcomes.BattleEnded) if e.stream == opened.stream
    )
    return scope, opened.moment, eve, winner


def _opening(view: View, name: str) -> Event:
    """The opening of the battle with this id, or else of the latest with this name."""
    by_id, by_name = {}, {}
    for event, opened in facts(view.outcomes(), outcomes.BattleOpened):
        by_id[event.stream.partition("/")[2]] = by_name[slug(opened.name)] = event
    with suppress(KeyError):
        return (by_name | by_id)[slug(name)]
    raise Refused(unknown("battle", name, reversed(by_id)))


def _reckon(scope: Scope, moment: Moment, start: odds.Start, trials: int | None) -> Odds:
    if trials is None:
        return odds.reckon(scope, moment, start)
    return odds.simulate(scope, moment, start, Effort(trials, events=10**12))


def _names(scope: Scope, sides: tuple[str, ...]) -> dict[str, str]:
    return {side: scope.game.kingdom(side).name for side in sides}
