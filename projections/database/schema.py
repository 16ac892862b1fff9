"""The tables of an audit database."""

from typing import NamedTuple

# Raise it when these tables, or what goes in them, change: older databases are then rebuilt.
SCHEMA = 3


class TableSpec(NamedTuple):
    description: str
    columns: dict[str, type]
    key: str = "id"  # several columns are parted by spaces, here and in `indexes`
    indexes: tuple[str, ...] = ()
    label: str | None = None
    facets: tuple[str, ...] = ()
    searched: tuple[str, ...] = ()


# An amount sits in an integer column, where SQLite keeps a whole number whole and turns a decimal
# into a real. `thousandths` is the exact value to sum. A working has one term to a line.
_EVENT: dict[str, type] = {"event": str, "position": int, "turn": int}

# A table comes after those that it refers to. One whose name begins with _ is the site's own.
TABLES = {
    "kingdoms": TableSpec(
        "Every realm, played or not, in the order founded.",
        {"id": str, "name": str, "player": str, "status": str, "npc": int, "hidden": int}
        | {"number": int},
        label="name",
    ),
    "rules": TableSpec(
        "The rules that events cite. A house rule is not the book's.",
        {"id": str, "citation": str, "house": int, "sentence": str, "in_force": int},
        label="citation",
        facets=("house",),
    ),
    "tracks": TableSpec(
        "The numbers that a sheet can hold.", {"id": str, "name": str, "number": int}, label="name"
    ),
    "commits": TableSpec(
        "Each write. Its seal is a checkpoint if it resolved a step, a receipt if it took a post.",
        {"id": int, "at": str, "seal": str, "previous": str},
    ),
    "campaign": TableSpec(
        "The campaign, whose view of it this is, and the last commit that it holds.",
        {"name": str, "about": str, "gm": str, "rules": str, "fog": int, "repeatable_dice": int}
        | {"audience": str, "unsealed": int, "result": str, "open_turn": int, "open_step": int}
        | {"first_turn": int, "checkpoint": str, "commit": int, "seal": str},
        "name",
    ),
    "turns": TableSpec(
        "The turns that have been resolved. Turn 0 is the set-up.",
        {"id": int, "date": str, "checkpoint": str},
    ),
    "steps": TableSpec(
        "Each resolve. A turn has several where battles go round by round.",
        {"turn": int, "step": int, "checkpoint": str, "commit": int, "luck": str},
        "turn step",
    ),
    "events": TableSpec(
        "All that this audience may see, in order. The other tables are drawn from it, "
        "and leave out the outcomes that a correction has superseded.",
        {"id": str, "position": int, "turn": int, "step": int, "kingdom": str, "text": str}
        | {"topic": str, "rule": str, "audience": str, "stream": str, "commit": int}
        | {"branch": int, "superseded": int, "news": int, "for_order": str, "round": int},
        indexes=("position", "turn", "stream turn", "kingdom"),
        label="text",
        facets=("kingdom", "topic"),
    ),
    "causes": TableSpec(
        "Which events led to which.", {"event": str, "cause": str}, "event cause", ("cause",)
    ),
    "posts": TableSpec(
        "Each post received. Its text is here only for its sender.",
        _EVENT | {"kingdom": str, "late": int, "adds": int, "text": str, "receipt": str},
        "event",
        ("turn kingdom",),
        facets=("kingdom",),
    ),
    "orders": TableSpec(
        "Each order that was judged and, if it failed, why.",
        _EVENT | {"kingdom": str, "text": str, "failure": str},
        "event",
        ("position", "kingdom turn"),
        facets=("kingdom",),
    ),
    "postings": TableSpec(
        "Every change to a kingdom's numbers, with its working.",
        _EVENT
        | {"kingdom": str, "track": str, "amount": int, "balance": int, "text": str}
        | {"working": str, "rule": str, "thousandths": int},
        "event",
        ("position", "kingdom track turn"),
        facets=("kingdom", "track"),
    ),
    "standings": TableSpec(
        "Each kingdom's numbers at the end of each turn. The open turn's are as they stand now.",
        {"turn": int, "kingdom": str, "track": str, "value": int, "change": int, "cap": int}
        | {"last_posted": int},
        "turn kingdom track",
        facets=("kingdom", "track"),
    ),
    "holdings": TableSpec(
        "What each kingdom, the world and each open battle holds now.",
        {"stream": str, "id": str, "kingdom": str, "kind": str, "text": str, "fields": str},
        "stream id",
        facets=("kingdom", "kind"),
    ),
    "relations": TableSpec(
        "Wars and treaties, each from the turn in which it was made to that in which it ended.",
        _EVENT | {"kind": str, "text": str, "ended": int, "ending": str},
        "event",
        ("turn", "ended"),
        facets=("kind",),
    ),
    "seeds": TableSpec(
        "Each seed's commitment and, once it is revealed to this audience, the seed.",
        {"id": str, "turn": int, "step": int, "owner": str, "commitment": str, "revealed": str},
        indexes=("turn",),
        facets=("owner",),
    ),
    "rolls": TableSpec(
        "Every roll. A seeded one follows from its seed, luck and address.",
        _EVENT
        | {"kingdom": str, "purpose": str, "expression": str, "sides": str, "faces": str}
        | {"total": int, "source": str, "foreseeable": int, "address": str, "seed": str}
        | {"luck": str, "rule": str},
        "event",
        ("position", "kingdom"),
        facets=("kingdom", "source"),
    ),
    "luck": TableSpec(
        "The seeded dice of each kingdom, summed. A die's height is how far up its range it fell, "
        "in millionths: a fair one averages 500,000.",
        {"roller": str, "dice": int, "pips": int, "expected": int, "height": int}
        | {"variance": int, "entered": int},
        "roller",
    ),
    "rulings": TableSpec(
        "What the GM decided, and why.",
        _EVENT
        | {"number": int, "kind": str, "kingdom": str, "author": str, "text": str, "why": str}
        | {"for_turn": int, "strikes": str, "struck_by": str, "settles": str, "verdict": str},
        "event",
        ("number", "for_turn", "settles", "kind"),
        facets=("kind", "kingdom"),
        searched=("text", "why"),
    ),
    "precedents": TableSpec(
        "The earlier rulings that each ruling cites.",
        {"event": str, "precedent": str},
        "event precedent",
        ("precedent",),
    ),
    "disputes": TableSpec(
        "Complaints about an event. The ruling that settles one names it.",
        _EVENT | {"number": int, "kingdom": str, "disputed": str, "complaint": str},
        "event",
        ("number", "disputed"),
        facets=("kingdom",),
        searched=("complaint",),
    ),
    "corrections": TableSpec(
        "Each time that resolved turns were judged again.",
        _EVENT
        | {"branch": int, "from_turn": int, "from_step": int, "to_turn": int}
        | {"author": str, "why": str, "checkpoint": str},
        "event",
    ),
    "battles": TableSpec(
        "Each battle and how it ended.",
        {"id": str, "number": int, "turn": int, "name": str, "sides": str, "ended": int}
        | {"winner": str, "result": str},
        indexes=("number", "turn", "ended"),
        label="name",
        facets=("winner",),
    ),
    "odds": TableSpec(
        "Each side's chance of winning a battle, as it stood before the first round.",
        {"battle": str, "kingdom": str, "chance": float, "text": str, "method": str}
        | {"event": str},
        "battle kingdom",
    ),
    "blows": TableSpec(
        "Each side's part in each exchange of a battle.",
        _EVENT
        | {"battle": str, "round": int, "kingdom": str, "strength": int, "die": int, "roll": int}
        | {"won": int, "result": str, "working": str},
        "event kingdom",
        ("battle",),
        facets=("kingdom",),
    ),
    "_pictures": TableSpec(
        "Maps and sheets, each from the turn or round in which it last changed, as deflated JSON.",
        {"subject": str, "number": int, "picture": bytes},
        "subject number",
    ),
    "_cursor": TableSpec(
        "What the next update goes on from: the game, folded from this audience's events.",
        {"basis": str, "branch": int, "commit": int, "seal": str, "position": int, "fold": bytes},
        "basis",
    ),
}

# A column of one of these names points into that table.
REFERENCES = {
    "event": "events",
    "cause": "events",
    "for_order": "events",
    "ending": "events",
    "strikes": "events",
    "struck_by": "events",
    "settles": "events",
    "precedent": "events",
    "disputed": "events",
    "kingdom": "kingdoms",
    "winner": "kingdoms",
    "track": "tracks",
    "rule": "rules",
    "commit": "commits",
    "battle": "battles",
    "seed": "seeds",
}
