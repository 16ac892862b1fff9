"""Random orders for several turns. `Table` checks the invariants and the folds after each."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.events import outcomes
from ledger.core.events.envelope import facts
from ledger.rulesets.senmir.holdings import Settlement
from tests.ledger.rulesets.senmir.realms import NAMES, crowns, lots, squares

GOODS = ("timber", "iron", "grain", "stone")
# {0}, {1} and {2} are the kingdoms, by their place on the map.
ORDERS = [
    *(f"claim {square}" for square in ("D2", "D3", "D2", "D3", "C4", "E4", "B3")),
    *(f"sell 5 {good} to Saltmarch" for good in GOODS[:2]),
    *(f"buy 4 {good} from Saltmarch" for good in GOODS),
    *(f"annex {{{place}}}" for place in range(3)),
    "offer Saltmarch 3 each for D1",
    'build thorpe "Wick" at D3',
    "upgrade {home}",
    "build a shrine in {home}",
    "move capital to {home}",
    "raise 2 troops",
    "disband 1 troop",
    "refuse upkeep 6",
    "spend 4 wealth on a feast",
    "check stability to keep the peace",
]
ANSWERS = {"choice": "yes", "number": "3", "text": "So be it."}


@st.composite
def months(draw):
    """Three lists of orders, with both halves of some trades shuffled in."""
    lists = [draw(st.lists(st.sampled_from(ORDERS), max_size=4)) for _ in NAMES]
    trades = st.tuples(st.permutations(range(3)), st.sampled_from(["3 iron", "7 timber"]))
    for (seller, buyer, _), goods in draw(st.lists(trades, max_size=3)):
        lists[seller].append(f"sell {goods} to {{{buyer}}}")
        lists[buyer].append(f"buy {goods} from {{{seller}}}")
    prefixes = st.sampled_from(["", "", "", "secret ", "every turn ", "secret every turn "])
    return [[draw(prefixes) + order for order in draw(st.permutations(each))] for each in lists]


def play(table, names, lists):
    posts = {}
    for name, orders in zip(names, lists, strict=True):
        homes = [each.at for each in table[name].all(Settlement)]
        usable = [order for order in orders if homes or "{home}" not in order]
        posts[name.lower()] = (
            "\n".join(usable).format(*names, home=max(homes, default="")) or "pass"
        )
    answers, dice = {}, lots(*names)
    while (judged := table.turn(answers, dice, **posts)).questions:
        answers |= {q.id: ANSWERS.get(q.kind, "all") for q in judged.questions.values()}
    return judged


def unanswered_orders(judged):
    """The orders that came to neither a failure nor an effect."""
    by_id = {event.id: event for event in judged.events}
    ended = set()
    for event in judged.events:
        subject = by_id[event.fact.event] if type(event.fact) is outcomes.Annotated else event
        bookkeeping = type(subject.fact) in (outcomes.Rolled, outcomes.QuestionSettled)
        if not bookkeeping and subject.rule != "core.standing":
            ended.update(event.causes)
    taken = facts(judged.events, outcomes.OrderTaken)
    return [order.text for event, order in taken if event.id not in ended]


def stocks(table):
    return [sum(realm[good] for realm in table.game.kingdoms) for good in GOODS]


@settings(max_examples=25)
@given(st.booleans(), st.lists(months(), min_size=3, max_size=4))
def test_every_order_ends_in_an_event_and_trade_makes_nothing(fog, turns):
    table = crowns(fog=fog)
    for lists in turns:
        judged = play(table, NAMES, lists)
        assert unanswered_orders(judged) == []
        assert stocks(table) == [30, 30, 30, 5]
        postings = [
            posting for name in NAMES for posting in judged.postings(name.lower(), "wealth")
        ]
        assert sum(amount for rule, amount in postings if rule == "senmir.trade.players") == 0
        if fog:
            assert all(e.audience in ((e.kingdom,), ("gm",)) for e in judged.events)


@settings(max_examples=30)
@given(st.booleans(), st.permutations(NAMES), st.lists(months(), min_size=1, max_size=2))
def test_the_kingdoms_names_change_nothing(fog, renamed, turns):
    def outcome(names):
        table = crowns(fog=fog, names=names)
        for lists in turns:
            play(table, names, lists)
        realms = [table[name] for name in (*names, "Saltmarch")]
        return [(realm.tracks, squares(realm), set(realm.all(Settlement))) for realm in realms]

    assert outcome(renamed) == outcome(NAMES)
