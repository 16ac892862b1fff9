"""The same number of events in stock eventsourcing: declarative aggregates, JSON and SQLite."""

from time import perf_counter

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

KINGDOMS = 50
_AT_ONCE = 1_000


class Kingdom(Aggregate):
    def __init__(self):
        self.tracks = {}

    @event("Posted")
    def post(self, track, amount, terms, text, turn, audience, rule, causes):
        self.tracks[track] = self.tracks.get(track, 0) + amount


def seconds_to_fold(events, path):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    application, ids = Application(env), []
    terms = [{"label": "Economy", "amount": 3}, {"label": "Tax", "amount": 10}]
    for _ in range(KINGDOMS):
        kingdom = Kingdom()
        for turn in range(1, events // KINGDOMS):
            kingdom.post("wealth", 13, terms, "Income", turn, ["public"], "income", [])
            if turn % _AT_ONCE == 0:
                application.save(kingdom)
        application.save(kingdom)
        ids.append(kingdom.id)
    began = perf_counter()
    for id_ in ids:
        application.repository.get(id_)
    return perf_counter() - began
