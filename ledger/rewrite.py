"""Another history: every step from one on, judged again on the same dice with changed inputs.

Nothing here writes. A what-if shows a `Rewrite`, and a correction commits it.
"""

from collections.abc import Iterable

from msgspec import Struct, structs

from ledger.compare import judged_under
from ledger.core import judge, record, rules, wishes
from ledger.core.acts import enact, reenact
from ledger.core.audience import EVERYONE, GM, PUBLIC
from ledger.core.campaign import Step
from ledger.core.clerk import Clerk
from ledger.core.dice import SeedUnknown
from ledger.core.differences import (
    Differences,
    Fate,
    Lapse,
    Parting,
    Upset,
    differences,
    fates,
    lapses,
    parting,
    upsets,
)
from ledger.core.docket import Docket, free_dice
from ledger.core.errors import SLIPS, Refused
from ledger.core.events import CAMPAIGN, Event, Pen, facts, visible
from ledger.core.game import Game
from ledger.core.names import listed, slug, unknown
from ledger.core.outcomes import Rolled, TableAmended
from ledger.core.rules import Impossible
from ledger.core.scope import Scope
from ledger.core.wishes import Proposal, Wish
from ledger.draft import random_id
from ledger.release import VERSION
from ledger.view import Played, View


class Rewrite(Struct):
    marker: record.Corrected
    rulings: list[Event]
    outcomes: list[Event]
    before: Game  # as the first step opened
    recorded: Scope  # now, as the record has it
    replayed: Scope
    parting: Parting | None
    fates: list[Fate]
    lapses: list[Lapse]
    upsets: list[Upset]
    questions: list[record.Question]  # raised anew and not answered: judged on their defaults
    other_revisions: bool  # whether other rules judged any of these steps


class WhatIf(Struct, frozen=True):
    rewrite: Rewrite
    changes: Differences  # that the wish makes
    drift: Differences  # that judging again makes by itself
    drifts: bool


def what_if(view: View, first: Step, wish: Wish, author: str = "", why: str = "") -> WhatIf:
    if view.campaign.founded.fog and view.viewer != GM:
        raise Refused("under fog only the GM holds all of a turn's inputs, so ask the GM")
    new = _Rewriter(view, first, wish, author, why).run()
    changes = differences(new.recorded, new.replayed)
    if wish.is_empty:
        return WhatIf(new, Differences(), changes, bool(new.parting))
    if not (new.other_revisions or view.viewer != GM):
        return WhatIf(new, changes, Differences(), False)
    same = _Rewriter(view, first, Wish(), author, why).run()
    wished = changes.also_in(differences(same.replayed, new.replayed))
    return WhatIf(new, wished, differences(same.recorded, same.replayed), bool(same.parting))


class _Rewriter:
    def __init__(self, view: View, first: Step, wish: Wish, author: str, why: str) -> None:
        self.view, self.first, self.wish = view, first, wish
        campaign = view.campaign
        branch = campaign.lineage.branch
        self.marker = record.Corrected(
            branch + 1,
            branch,
            *first.moment,
            author or campaign.founded.gm,
            why or "What if?",
            view.mix.revisions,
            VERSION,
        )
        self.pen = Pen(campaign.moment, campaign.commit + 1, branch + 1, random_id)
        self.rulings: list[Event] = []
        self.questions: list[record.Question] = []
        self.answers = wishes.by_id(wish.answers)
        self.strikes = {id_.strip().lower() for id_ in wish.strikes}
        self.dice = dict(wish.dice)
        self.addresses: list[str] = []
        self.asked: list[str] = []

    def run(self) -> Rewrite:
        view = self.view
        before = game = view.game(self.first.moment)
        outcomes: list[Event] = []
        recorded_battles: list[Event] = []
        found: list[Fate] = []
        lapsed: list[Lapse] = []
        first_parting, first_amendment, other_revisions = None, None, False
        for played in view.steps(self.first):
            other_revisions |= any(r != view.mix.revisions for r in judged_under(played.docket))
            try:
                clerks = self._step(game, played)
            except SeedUnknown:
                raise Refused(
                    f"{played.docket.moment} rolls on a seed that {view.viewer} has not been shown"
                ) from None
            except SLIPS:
                if view.viewer == GM:
                    raise
                moment = played.docket.moment
                raise Refused(f"{moment} turns on what {view.viewer} may not see") from None
            events = list(visible((e for clerk in clerks for e in clerk.events), view.viewer))
            game = clerks[-1].game if clerks and view.viewer == GM else game.after(events)
            # A changed rule is where it begins, but what it leads to says more.
            first_parting = first_parting or parting(played.outcomes, events, (TableAmended,))
            first_amendment = first_amendment or parting(played.outcomes, events)
            found += fates(played.outcomes, events)
            lapsed += lapses(played.docket.acts, played.outcomes, events)
            recorded_battles += (e for e in played.outcomes if e.stream.startswith("battle/"))
            outcomes += events
        self._check_all_met()
        return Rewrite(
            self.marker,
            self.rulings,
            outcomes,
            before,
            view.now,
            Scope(game, view.mix, view.viewer),
            first_parting or first_amendment,
            found,
            lapsed,
            upsets(recorded_battles, outcomes),
            self.questions,
            other_revisions,
        )

    def _step(self, game: Game, played: Played) -> list[Clerk]:
        docket, view = played.docket, self.view
        pen = structs.replace(self.pen, moment=docket.moment)
        docket.corrected = self.marker
        self._strike_and_set_dice(played)
        if docket.moment == self.first.moment:
            scope = Scope(self._as_ruled(game, played, pen), view.mix)
            propose = wishes.at_first_step if game.streams else wishes.at_set_up
            self._rule(docket, list(propose(self.wish, scope, docket)), scope)
        if view.viewer != GM and not docket.resolved:
            # The open step's seeds are not out yet.
            docket.acts = [act for act in docket.acts if not free_dice(act)]
        for id_ in self.answers:
            docket.answers.pop(id_, None)
        while True:
            clerks = list(judge.rejudge(game, view.mix, pen, view.campaign.founded, docket))
            asked = clerks[-1].questions if clerks else []
            answered = [q for q in asked if q.id in self.answers] or asked * self.wish.defaults
            if not answered:
                self.questions += asked
                self.asked += (*docket.answers, *(question.id for question in asked))
                return clerks
            ruled = Scope(clerks[-2].game if len(clerks) > 1 else game, view.mix)
            self._rule(docket, [self._answer(each, ruled, docket) for each in answered])

    def _as_ruled(self, game: Game, played: Played, pen: Pen) -> Game:
        """What new orders and decrees meet: the step's rulings come first, such as a joining."""
        if not game.streams:
            return game.after(played.outcomes)
        for act in played.docket.acts if self.wish.orders or self.wish.decrees else ():
            game = reenact(game, self.view.mix, pen, played.docket.dice, act).game
        return game

    def _strike_and_set_dice(self, played: Played) -> None:
        for id_ in sorted(self.strikes):
            if proposals := list(wishes.strikes(id_, played.docket)):
                self.strikes.remove(id_)
                self._rule(played.docket, proposals)
        for event, roll in facts(played.outcomes if self.dice else (), Rolled):
            self.addresses.append(roll.address)
            for name in [name for name in self.dice if wishes.die_named(name)[0] == roll.address]:
                if not played.docket.resolved:
                    raise Refused(f"{name} was rolled in the open step: correct it once resolved")
                proposals = list(wishes.set_die(name, self.dice.pop(name), event, roll))
                self._rule(played.docket, proposals)

    def _answer(self, question: record.Question, scope: Scope, docket: Docket) -> Proposal:
        value = self.answers.pop(question.id, question.default)
        said = (
            t for id_, texts in self.wish.effects.items() if slug(id_) == question.id for t in texts
        )
        return wishes.answer(scope, docket, question, value, said)

    def _rule(
        self, docket: Docket, proposals: Iterable[Proposal], scope: Scope | None = None
    ) -> None:
        at = docket.moment if docket.moment != self.pen.moment else None
        for act, audience in proposals:
            ruling = record.Ruled(self.marker.author, self.marker.why, act, at=at)
            if scope and isinstance(act, record.Decree | record.Amend):
                ruling = self._tried(ruling, audience == EVERYONE, docket, scope)
            event = self.pen.write(ruling, CAMPAIGN, audience, rules.CORRECTION.id)
            self.rulings.append(event)
            docket.read(event)

    def _tried(
        self, ruling: record.Ruled, public: bool, docket: Docket, scope: Scope
    ) -> record.Ruled:
        """Refused if that step forbids it. If it rolls, it takes the step's next free number."""
        owner = PUBLIC if public else GM
        dice = record.FreeDice(owner, len(docket.free_numbers(owner)) + 1)
        rolling = structs.replace(ruling, dice=dice)
        pen = structs.replace(self.pen, moment=docket.moment)
        try:
            tried = enact(
                scope.game, scope.mix, pen, docket.dice, pen.write(rolling, CAMPAIGN, EVERYONE, "")
            )
        except Impossible as failure:
            raise Refused(f"{failure.reason} [{failure.rule}]") from None
        return rolling if any(facts(tried.events, Rolled)) else ruling

    def _check_all_met(self) -> None:
        since = f"from {self.first.moment} on"
        if self.strikes:
            raise Refused(
                f"there is no ruling {listed(sorted(self.strikes), 'or')} {since}: "
                "`turnledger rulings` gives each one's turn"
            )
        for name in self.dice:
            raise Refused(unknown(f"roll {since} at", wishes.die_named(name)[0], self.addresses))
        for id_ in self.answers:
            raise Refused(unknown(f"question {since} called", id_, self.asked))
        if (
            stray := {slug(id_) for id_ in self.wish.effects}
            - wishes.by_id(self.wish.answers).keys()
        ):
            raise Refused(f"--do needs an --answer to the same question: {listed(sorted(stray))}")
