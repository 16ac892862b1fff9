"""What must hold after every turn of any campaign."""

import re
from collections import Counter
from fractions import Fraction
from itertools import cycle
from random import Random
from unittest.mock import patch

from ledger.access.access import Access
from ledger.access.view import View
from ledger.core.events.envelope import facts
from ledger.core.events.outcomes import Posted
from ledger.core.history.alterations import Alteration
from ledger.core.kit.odds import Effort
from ledger.files.found import found
from ledger.history.replay import replay, step_named
from ledger.history.verify import verify
from ledger.rulesets import mix_of
from ledger.simulation import bots
from ledger.simulation.simulate import Simulation, sample
from projections.database import odds_cache
from projections.database.update import update
from tests.projections.database.test_database import content

# Rules under which goods only change hands.
TRADES = ("core.gifts", "core.deals", "core.untold", "senmir.trade.players")
MIXES = (
    "senmir",
    "yak",
    "fko",
    "erf",
    "kingdoms",
    "freeform",
    "senmir yak",
    "kingdoms yak",
    "freeform yak",
)


# Each rebuild weighs every battle again, and one trial fights through the same code as many.
@patch.object(odds_cache, "QUICK", Effort(trials=1, events=1))
def play_watched(folder, rules, kingdoms, turns, seed, fog=False, by_round=False):
    """Returns how many events, corrections and secrets the campaign had."""
    by_round = by_round and mix_of(rules.split()).allows_by_round
    path, options = folder / "campaign.db", {"battles": "by-round"} if by_round else {}
    found(path, sample(rules.split(), kingdoms, fog, options), seed)
    watch = Watch(path, published=Random(seed).randint(0, 1))
    for turn in Simulation(path, seed).play(turns):
        try:
            watch.check(turn)
        except AssertionError as failure:
            failure.add_note(f"in turn {turn} of {rules}, seed {seed!r}, {fog=}, {by_round=}")
            raise
    whole, own = verify(Access(path)), verify(Access(path), audience=watch.viewers[-1])
    assert whole.complete, [*whole.problems, *whole.unchecked]
    assert own.ok, own.problems
    return Counter(
        turns=turns, events=whole.events, corrections=len(whole.corrections), secrets=watch.secrets
    )


class Watch:
    """Checks that read the whole history take one audience: each in turn, or the `published`."""

    def __init__(self, path, published=0):
        self.path = path
        with Access(path).reading() as view:
            self.viewers = ["public", *view.campaign.seats]
        self.in_turn, self.published = cycle(self.viewers), self.viewers[published]
        self.commit = self.secrets = 0

    def check(self, turn):
        with Access(self.path).reading() as view:
            outcomes = list(view.outcomes())
            tracks_are_the_sum_of_their_postings(view, outcomes)
            trades_conserve_goods([event for event in outcomes if event.turn == turn])
            assert list(view.now.broken_invariants()) == []
            again = replay(view, step_named(view, turn), Alteration())
            assert again.matches, [step.detail for step in again.steps]
            for viewer in ("gm", next(self.in_turn)):
                a_fold_from_nothing_equals_the_snapshot(view, viewer)
            self.caught_up_projections_equal_rebuilt_ones(view)
            self.no_audience_holds_anothers_secret(view)

    def caught_up_projections_equal_rebuilt_ones(self, view):
        kept, rebuilt = (self.path.with_name(name) for name in ("kept.db", "rebuilt.db"))
        for file in (kept, rebuilt):
            update(view, {self.published: file}, file.parent)
        assert content(kept) == content(rebuilt)
        rebuilt.unlink()

    def no_audience_holds_anothers_secret(self, view):
        def passwords(data):
            return set(re.findall(rb"hush\w+?hush", data))

        def new_to(viewer):
            commits = view.narrowed(viewer).excerpt.commits(self.commit + 1)
            return b"".join(line for commit in commits for line in commit.lines)

        self.secrets += len(passwords(new_to("gm")))
        for viewer in self.viewers:
            held = new_to(viewer)
            if viewer == self.published:
                held += self.path.with_name("kept.db").read_bytes()
            assert passwords(held) <= {bots.password(viewer).encode()}, viewer
        self.commit = view.campaign.commit


def tracks_are_the_sum_of_their_postings(view, outcomes):
    sums = {}
    for event, posted in facts(outcomes, Posted):
        assert sum(term.amount for term in posted.terms) == posted.amount, event
        own = sums.setdefault(event.kingdom, {})
        own[posted.track] = own.get(posted.track, 0) + posted.amount
    assert sums == {each.id: each.tracks for each in view.now.game.kingdoms if each.tracks}


def trades_conserve_goods(outcomes):
    """What a cap drops is a term of its own, after the one that says what was traded."""
    moved = Counter()
    for event, posted in facts(outcomes, Posted):
        if event.rule in TRADES:
            traded = (term for term in posted.terms if not term.label.startswith("dropped"))
            moved[posted.track] += sum((term.amount for term in traded), Fraction())
    assert not any(moved.values()), moved


def a_fold_from_nothing_equals_the_snapshot(view, viewer):
    cached, folded = view.narrowed(viewer).game(), View(view.source, viewer).game()
    for battle in folded.battles if viewer != "gm" else ():
        battle.changed_in = battle.round  # the one thing that is kept from an audience
    assert cached == folded, viewer
