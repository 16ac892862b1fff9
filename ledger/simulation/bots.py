"""Stand-ins for the players and the GM. A player's bot knows only what its kingdom knows."""

from random import Random

from ledger.access.access import Access
from ledger.access.draft import OwnDice
from ledger.core.base.amounts import parse_amount
from ledger.core.base.text import Text
from ledger.core.events.envelope import Moment
from ledger.core.events.record import Question
from ledger.core.history.alterations import Alteration
from ledger.core.rulebook.contract import Battles, Layer
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.history import correct
from ledger.history.undo import undo
from ledger.rulings import dispute, rule
from ledger.rulings.rule import Grounds
from ledger.turns.roll import roll


def post(own: Scope, kingdom: Kingdom, moment: Moment, rng: Random) -> str:
    mix = own.mix
    bots = [layer.bot for layer in mix.parts(Layer) if moment.step == 1]
    bots += [system.bot for system in mix.parts(Battles)]
    return "\n".join(line for bot in bots for line in bot(own, kingdom, rng)) or "pass"


def password(viewer: str) -> str:
    """A word that bots put in every secret of one audience, so that a leak can be searched for."""
    return f"hush{viewer.replace('-', '')}hush"


def answer(question: Question, rng: Random) -> str:
    if question.kind == "some":
        return rng.choice(["all", "none"])
    if question.kind == "number" and not question.default.isdecimal():
        return rng.choice([question.default, str(rng.randint(2, 9))])
    return rng.choice(question.choices) if question.kind == "choice" else question.default


def meddle(access: Access, scope: Scope, kingdom: Kingdom, step: int, rng: Random) -> None:
    """Do one of the things that a GM does between resolves."""
    goods = [id_ for id_, track in scope.tracks.items() if track.tradable and not track.follows]
    # The same effect cannot be set going twice in a turn.
    changes = ["adjust", "undo", "effect" if step == 1 else "adjust"]
    match rng.choice(["note", "roll", *changes] if goods else ["note", "roll"]):
        case "note":
            rule.note(access, password(kingdom.id), (kingdom.id,), Grounds("A dream."))
        case "roll":
            roll(access, "2d6", password("gm"), OwnDice(), secret=True)
        case "effect":
            decree = f"each turn for 2 turns adjust {kingdom.id} {rng.choice(goods)} by 1d2"
            rule.decree(access, decree, Grounds("A good season."), OwnDice())
        case kind:
            secret = rng.random() < 0.5
            grounds = Grounds(password("gm") if secret else "A windfall.", secret=secret)
            by = parse_amount(rng.choice(["1", "2", "-1"]))
            rule.adjust(access, kingdom.id, rng.choice(goods), by, grounds)
            if kind == "undo":
                undo(access, None, Grounds("A slip."))


def uphold_a_dispute(access: Access, turn: int, kingdom: str, event: str) -> None:
    """Have a kingdom say that it meant to send no orders, and correct the turn."""
    alteration = Alteration(orders={kingdom: Text("pass", "the bot's post")}, defaults=True)
    dispute.raise_dispute(access, event, kingdom, "I withdrew that.", private=False)
    correct.adopt(
        access, turn, 1, lambda _: alteration, Grounds("It was withdrawn."), settles=kingdom
    )
