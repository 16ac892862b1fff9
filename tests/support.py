"""What the tests share: the sample files, a game with no database, and the command line."""

import json
import re
import shlex
from fractions import Fraction
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from commands.cli.main import cli
from ledger.core.base.audience import EVERYONE, only
from ledger.core.documents.toml import Document
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import CAMPAIGN, Cite, Moment, Stamper, facts, visible
from ledger.core.judging import judge
from ledger.core.judging.acts import enact
from ledger.core.reading.posts import read_post
from ledger.core.reading.setups import read_set_up
from ledger.core.rulebook.questions import read_answer
from ledger.core.rulebook.scope import Scope
from ledger.core.state.dice import Dice
from ledger.core.state.docket import Filed
from ledger.core.state.game import Game
from ledger.core.state.pledges import LUCK_VERB, is_open
from ledger.rulesets import mix_of

ROOT = Path(__file__).parent.parent
CASES = Path(__file__).parent / "cases"
FORD = (CASES / "ford" / "campaign.toml").read_text(encoding="utf-8")
SEED = "00" * 32


def case(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


class LoadedDice(Dice):
    """Shows the given face at any address that ends with its key, and seeded dice elsewhere."""

    def __init__(self, viewers, prefix, faces, seed=SEED):
        super().__init__(dict.fromkeys(viewers, seed), prefix)
        self.faces = faces

    def throw(self, owner, address, index, sides):
        loaded = [face for ending, face in self.faces.items() if address.endswith(ending)]
        return loaded[0] if loaded else super().throw(owner, address, index, sides)


class Judged:
    """The outcomes of one step or ruling."""

    def __init__(self, clerk):
        self.events = clerk.events
        self.questions = {question.id: question for question in clerk.questions}

    def facts(self, kind, kingdom=None):
        return [
            fact for event, fact in facts(self.events, kind) if kingdom in (None, event.kingdom)
        ]

    def postings(self, kingdom, track):
        """Each posting to one track, as its rule and amount."""
        posted = facts(self.events, outcomes.Posted)
        return [(e.rule, p.amount) for e, p in posted if (e.kingdom, p.track) == (kingdom, track)]

    @property
    def failures(self):
        """Each order that failed, as its kingdom and the rule that stopped it."""
        return [
            (event.kingdom, event.rule) for event, _ in facts(self.events, outcomes.OrderFailed)
        ]


class Table:
    """A game played through the real readers and the pure judge, with no ledger behind it."""

    def __init__(self, setup=FORD, dice=None, seed=SEED):
        header, seats, given = read_set_up(Document(setup, "set-up").data, mix_of)
        self.mix, self.fog = mix_of(header.rules), header.fog
        self.viewers = ("public", "gm", *(seat.id for seat in seats))
        self.moment, self.events, self._ids, self.seed = Moment(0), [], count(), seed
        self._folds = dict.fromkeys(self.viewers, Game())
        founded = record.Founded(1, header.name, header.gm, header.rules, seats, header.fog, False)
        self.set_up = self._keep(
            judge.set_up(
                self.mix,
                self._stamper(),
                founded,
                self._dice(dice),
                Cite("set-up", EVERYONE),
                given,
            )
        )
        self.moment = Moment(1)

    def __getitem__(self, kingdom):
        return self.game.kingdom(kingdom)

    @property
    def scope(self):
        return Scope(self.game, self.mix)

    @property
    def turn_number(self):
        return self.moment.turn

    @turn_number.setter
    def turn_number(self, turn):
        self.moment = Moment(turn)

    def seen_by(self, viewer):
        """The game as folded from one viewer's events."""
        return Scope(self._folds[viewer], self.mix, viewer)

    def read(self, kingdom, post):
        return read_post(self.scope, self[kingdom], post)

    def turn(self, answers=None, dice=None, defaults=False, **posts):
        """Resolve a step. If a question is left that `answers` lacks, the game stays as it was.

        An answer is its value, or a list of its value and the decrees that go with it.
        With `defaults`, any other question takes its default.
        """
        orders = [
            filed for kingdom in sorted(posts) for filed in self._filed(kingdom, posts[kingdom])
        ]
        given = {}
        while True:
            clerk = judge.resolve(
                self.game, self.mix, self._stamper(), orders, given, self._dice(dice)
            )
            known = [question for question in clerk.questions if question.id in (answers or {})]
            known = known or clerk.questions * defaults
            if not known:
                break
            for each in known:
                said = (answers or {}).get(each.id, each.default)
                value, *decrees = [said] if isinstance(said, str) else said
                effects = tuple(self.scope.read_decree(text) for text in decrees)
                answer = record.Answer(each.id, each.basis, read_answer(each, value), effects)
                given[each.id] = (Cite(f"answer-{each.id}", each.audience), answer)
        if clerk.questions:
            return Judged(clerk)
        self.moment = self.moment.next(clerk.turn_goes_on)
        return self._keep(clerk)

    def adjust(self, kingdom, **changes):
        for track, by in changes.items():
            act = record.Adjust(kingdom, track.replace("_", "-"), Fraction(by))
            judged = self.act(record.Ruled("GM", "a test", act))
        return judged

    def decree(self, text, rolled=None):
        act = record.Decree(self.scope.read_decree(text))
        return self.act(record.Ruled("GM", "a test", act, record.FreeDice("public", 1, "", rolled)))

    def act(self, fact):
        event = self._stamper().write(fact, CAMPAIGN, EVERYONE, "core.ruling")
        return self._keep(
            enact(self.game, self.mix, self._stamper(), Dice({"public": SEED}, ""), event)
        )

    def _filed(self, kingdom, post):
        reading = self.read(kingdom, post)
        assert not reading.problems, reading.problems
        for number, line in enumerate(reading.lines, 1):
            source = Cite(
                f"post-{kingdom}", EVERYONE if is_open(line.order, self.fog) else only(kingdom)
            )
            if line.order.verb != LUCK_VERB:
                yield Filed(kingdom, line.order, source, number)

    def _dice(self, faces):
        return LoadedDice(self.viewers, self.moment.address, faces or {}, self.seed)

    def _stamper(self):
        return Stamper(self.moment, 1, 0, lambda _: f"e{next(self._ids)}")

    def _keep(self, clerk):
        """Go on from a step, holding it to what every ruleset promises."""
        self.game = clerk.game
        self.events += clerk.events
        assert list(self.scope.broken_invariants()) == []
        for _, posted in facts(clerk.events, outcomes.Posted):
            assert sum(term.amount for term in posted.terms) == posted.amount
        for viewer in self.viewers:  # raises unless each audience's events fold alone
            self._folds[viewer] = self._folds[viewer].after(visible(clerk.events, viewer))
        assert self._folds["gm"] == self.game
        return Judged(clerk)


def traceback_named_in(output):
    """Its file is cleared away."""
    named = re.search(r"The traceback is in (.*?\.txt)", output)
    if not named:
        return ""
    traceback = Path(named[1]).read_text(encoding="utf-8")
    Path(named[1]).unlink()
    return traceback


class Shell:
    """Runs `turnledger` in this process. A crash fails the test, however politely it is told."""

    expects_crashes = False

    def __call__(self, line, *more, stdin=None, status=0):
        return self._run(line, more, stdin, status).output

    def json(self, line, *more, stdin=None, status=0):
        return json.loads(self._run(line, (*more, "--json"), stdin, status).stdout)

    def _run(self, line, more, stdin, status):
        arguments = [*shlex.split(line), *map(str, more)]
        result = CliRunner().invoke(cli, arguments, input=stdin, catch_exceptions=False)
        crash = traceback_named_in(result.stderr)
        assert self.expects_crashes or not crash, crash
        assert result.exit_code == status, result.output
        return result

    def refused(self, line, *more, stdin=None):
        """The error of a command that must exit 1 and leave the ledger as it was."""
        ledger = Path("campaign.db")
        before = ledger.read_bytes() if ledger.exists() else None
        output = self(line, *more, stdin=stdin, status=1)
        assert (ledger.read_bytes() if ledger.exists() else None) == before
        return output

    def found(self, setup=FORD, seed="tests"):
        return self.json("new - --seed", seed, stdin=setup)

    def post(self, kingdom, text):
        return self.json("submit", kingdom, "-", stdin=text)["receipt"]
