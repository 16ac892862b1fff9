"""Whole games, played by bots."""

from random import Random

from ledger.rulesets.kingdoms import bot
from ledger.rulesets.kingdoms.holdings import Character
from ledger.rulesets.kingdoms.orders import ORDERS
from tests.support import Table


def test_bots_play_generations_on_what_they_know_and_give_every_order():
    names = ["Alder", "Brack", "Corrow", "Dun"]
    table = Table(f'name = "Bots"\nrules = ["kingdoms"]\nfog = true\n{bot.sample(names)}')
    rng, verbs, given, failures = Random(1), set(), 0, 0
    for turn in range(1, 31):
        if turn == 20:
            table.decree("grant Seat 2 to Alder")  # a capital is seldom lost by chance
        scopes = {name.lower(): table.seen_by(name.lower()) for name in names}
        posts = {id_: [*bot.play(own, own.game.kingdom(id_), rng)] for id_, own in scopes.items()}
        posts = {id_: "\n".join(lines) or "pass" for id_, lines in posts.items()}
        lines = [line for id_, post in posts.items() for line in table.read(id_, post).lines]
        verbs |= {line.order.verb for line in lines}
        judged = table.turn(defaults=True, **posts)
        given, failures = given + len(lines), failures + len(judged.failures)
    assert {form.kind.verb for form in ORDERS} - verbs == set()
    assert failures < given / 10
    assert all(table[name].all(Character) for name in names)
