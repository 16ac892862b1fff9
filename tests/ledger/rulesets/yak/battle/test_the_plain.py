"""The rulebook's own battle."""

from tests.support import CASES

PLAIN = CASES / "plain.toml"
ROLLED = "4,5,41,42,32,28,45,30,1,31"


def test_the_books_five_exchanges(yak):
    battle = yak.json("battle", PLAIN, "--rolled", ROLLED)
    keys = "strengths", "dice", "rolls", "winner", "damage"
    assert [tuple(exchange[key] for key in keys) for exchange in battle["exchanges"]] == [
        ([6, 5], [6, 5], [4, 5], "bill", 1),
        (["4.5", 5], [45, 50], [41, 42], None, 0),
        (["4.5", 5], [45, 50], [32, 28], None, 0),
        (["4.5", 5], [45, 50], [45, 30], "adam", 1),
        (["4.5", 4], [45, 40], [1, 31], "bill", 2),
    ]
    assert (battle["over"], battle["winner"]) == (False, None)


def test_what_is_left_after_them_as_it_is_stored(yak):
    assert yak.json("battle", PLAIN, "--rolled", ROLLED)["holdings"] == {
        "ground": {"terrain": "plains"},
        "army-adam": {
            "kingdom": "adam",
            "stacks": [{"unit": "cavalry", "count": 1, "wounds": 1}],
            "stance": "offensive",
            "general": {},
        },
        "plan-adam": {"kingdom": "adam", "moves": [{"kind": "attack"}]},
        "army-bill": {
            "kingdom": "bill",
            "stacks": [{"unit": "pikemen", "count": 1}],
            "stance": "offensive",
            "general": {},
        },
        "plan-bill": {
            "kingdom": "bill",
            "moves": [
                {"kind": "attack"},
                {"kind": "lose", "troops": [{"unit": "infantry"}, {"unit": "pikemen"}]},
            ],
        },
    }


def test_it_can_be_fought_on_to_an_end_and_verified(yak):
    id_ = yak.json("battle", PLAIN, "--rolled", ROLLED)["id"]
    battle = yak.json("battle --resume", id_, "--rolled", "15,2")
    [exchange] = battle["exchanges"]
    assert (exchange["round"], exchange["dice"], battle["winner"]) == (6, [15, 40], "adam")
    yak("resolve")
    assert "Adam holds the field at The Plain." in yak("report")
    assert yak.json("verify")["ok"]


def test_adams_chance_is_the_one_that_the_file_states(sh):
    odds = sh.json("odds", PLAIN)
    assert (odds["exact"], odds["wins"]["adam"]) == (True, "77703372709/112297062500")
