"""Stand-ins for the players and the GM. A player's bot knows only what its kingdom knows."""

from pathlib import Path
from random import Random

from ledger import correct, dispute, rule
from ledger.core.amounts import parse_amount
from ledger.core.events import Moment
from ledger.core.game import Kingdom
from ledger.core.record import Question
from ledger.core.scope import Scope
from ledger.core.wishes import Text, Wish
from ledger.draft import OwnDice
from ledger.roll import roll
from ledger.rule import Grounds


def post(own: Scope, kingdom: Kingdom, moment: Moment, whim: Random) -> str:
    mix = own.mix
    bots = [layer.bot for layer in mix.layers if moment.step == 1]
    bots += [mix.battles.bot] if mix.battles else []
    return "\n".join(line for bot in bots for line in bot(own, kingdom, whim)) or "pass"


def password(viewer: str) -> str:
    """A word that bots put in every secret of one audience, so that a leak can be searched for."""
    return f"hush{viewer.replace('-', '')}hush"


def answer(question: Question, whim: Random) -> str:
    if question.kind == "some":
        return whim.choice(["all", "none"])
    if question.kind == "number" and not question.default.isdecimal():
        return whim.choice([question.default, str(whim.randint(2, 9))])
    return whim.choice(question.choices) if question.kind == "choice" else question.default


def meddle(path: Path, scope: Scope, kingdom: Kingdom, step: int, whim: Random) -> None:
    """One of the things that a GM does between resolves."""
    goods = [id_ for id_, track in scope.tracks.items() if track.tradable and not track.follows]
    # The same effect cannot be set going twice in a turn.
    changes = ["adjust", "undo", "effect" if step == 1 else "adjust"]
    match whim.choice(["note", "roll", *changes * bool(goods)]):
        case "note":
            rule.note(path, password(kingdom.id), (kingdom.id,), Grounds("A dream."))
        case "roll":
            roll(path, "2d6", password("gm"), OwnDice(), secret=True)
        case "effect":
            decree = f"each turn for 2 turns adjust {kingdom.id} {whim.choice(goods)} by 1d2"
            rule.decree(path, decree, Grounds("A good season."), OwnDice())
        case kind:
            secret = whim.random() < 0.5
            grounds = Grounds(password("gm") if secret else "A windfall.", secret=secret)
            by = parse_amount(whim.choice(["1", "2", "-1"]))
            rule.adjust(path, kingdom.id, whim.choice(goods), by, grounds)
            if kind == "undo":
                correct.undo(path, None, Grounds("A slip."))


def uphold_a_dispute(path: Path, turn: int, kingdom: str, event: str) -> None:
    """The kingdom says that it meant to send no orders, and the turn is corrected."""
    wish = Wish(orders={kingdom: Text("pass", "the bot's post")}, defaults=True)
    dispute.raise_dispute(path, event, kingdom, "I withdrew that.", private=False)
    correct.adopt(path, turn, 1, lambda _: wish, Grounds("It was withdrawn."), settles=kingdom)
