"""The tables of an audit database."""

from typing import NamedTuple


class TableSpec(NamedTuple):
    description: str
    columns: dict[str, type]
    key: str | tuple[str, ...] = "id"
    label: str | None = None
    sort: str | None = None


# An amount sits in an integer column, where SQLite keeps a whole number whole and turns a decimal
# into a real. `thousandths` is the exact value to sum.
_EVENT = {"event": str, "position": int, "turn": int}

# A table comes after those that it refers to.
TABLES = {
    "kingdoms": TableSpec(
        "Every realm, played or not.",
        {"id": str, "name": str, "player": str, "npc": int},
        label="name",
    ),
    "rules": TableSpec(
        "The rules that events cite. A house rule is not the book's.",
        {"id": str, "citation": str, "house": int, "sentence": str},
        label="citation",
    ),
    "commits": TableSpec(
        "Each write. Its seal is a checkpoint if it resolved a turn, a receipt if it took a post.",
        {"id": int, "at": str, "seal": str, "previous": str},
    ),
    "campaign": TableSpec(
        "The campaign, whose view of it this is, and the last commit that it holds.",
        {
            "name": str,
            "about": str,
            "rules": str,
            "audience": str,
            "commit": int,
            "seal": str,
            "schema": int,
        },
        "name",
    ),
    "turns": TableSpec(
        "The turns that have been resolved. Turn 0 is the set-up.",
        {"id": int, "date": str, "checkpoint": str},
    ),
    "events": TableSpec(
        "All that this audience may see, in order. The other tables are drawn from it.",
        {
            "id": str,
            "position": int,
            "turn": int,
            "step": int,
            "kingdom": str,
            "text": str,
            "topic": str,
            "rule": str,
            "audience": str,
            "stream": str,
            "commit": int,
            "branch": int,
            "superseded": int,
        },
        sort="position",
    ),
    "causes": TableSpec(
        "Which events led to which.", {"event": str, "cause": str}, ("event", "cause")
    ),
    "posts": TableSpec(
        "Each post received. Its text is here only for its sender.",
        _EVENT | {"kingdom": str, "late": int, "adds": int, "text": str, "receipt": str},
        "event",
        sort="position",
    ),
    "orders": TableSpec(
        "Each order that was judged and, if it failed, why.",
        _EVENT | {"kingdom": str, "text": str, "failure": str},
        "event",
        sort="position",
    ),
    "postings": TableSpec(
        "Every change to a kingdom's numbers, with its working.",
        _EVENT
        | {
            "kingdom": str,
            "track": str,
            "amount": int,
            "balance": int,
            "text": str,
            "working": str,
            "rule": str,
            "thousandths": int,
        },
        "event",
        sort="position",
    ),
    "tracks": TableSpec(
        "Each kingdom's numbers now: the sums of their postings.",
        {"kingdom": str, "track": str, "value": int, "thousandths": int},
        ("kingdom", "track"),
    ),
    "holdings": TableSpec(
        "What each kingdom, the world and each open battle holds now.",
        {"stream": str, "id": str, "kingdom": str, "kind": str, "text": str, "fields": str},
        ("stream", "id"),
    ),
    "seeds": TableSpec(
        "Each seed's commitment and, once it is revealed to this audience, the seed.",
        {"id": str, "turn": int, "step": int, "owner": str, "commitment": str, "revealed": str},
    ),
    "rolls": TableSpec(
        "Every roll. A seeded one follows from its seed, luck and address.",
        _EVENT
        | {
            "kingdom": str,
            "purpose": str,
            "expression": str,
            "faces": str,
            "total": int,
            "source": str,
            "address": str,
            "seed": str,
            "luck": str,
            "rule": str,
        },
        "event",
        sort="position",
    ),
    "rulings": TableSpec(
        "What the GM decided, and why.",
        _EVENT | {"kingdom": str, "author": str, "text": str, "why": str},
        "event",
        sort="position",
    ),
    "battles": TableSpec(
        "Each battle and how it ended.",
        {"id": str, "turn": int, "name": str, "sides": str, "winner": str, "result": str},
        label="name",
    ),
    "blows": TableSpec(
        "Each side's part in each exchange of a battle.",
        _EVENT
        | {
            "battle": str,
            "round": int,
            "kingdom": str,
            "strength": int,
            "die": int,
            "roll": int,
            "result": str,
            "working": str,
        },
        ("event", "kingdom"),
        sort="position",
    ),
}

# A column of one of these names points into that table.
REFERENCES = {
    "event": "events",
    "cause": "events",
    "kingdom": "kingdoms",
    "winner": "kingdoms",
    "rule": "rules",
    "commit": "commits",
    "battle": "battles",
    "seed": "seeds",
}

# Raise it when these tables, or what goes in them, change: older databases are then rebuilt.
SCHEMA = 1
