"""One audience's audit database, built from that audience's events alone.

It is updated in place, in one transaction with its cursor, so a site that serves it never shows
half a turn. The cursor is a commit and its seal, both of which are public.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import structs
from sqlite_utils import Database

from ledger.core.codec import Damaged, to_json
from ledger.core.errors import Refused
from ledger.core.events import facts
from ledger.core.record import Corrected
from ledger.core.scope import Scope
from ledger.view import View
from projections.rows import Row, RowMaker, number
from projections.schema import REFERENCES, SCHEMA, TABLES
from projections.telling import Teller

_BATCH = 5_000


def update(view: View, path: Path) -> None:
    """Catch up from the cursor, or start again where that would be wrong."""
    try:
        with closing(Database(path)) as db:
            if db.table_names() and "campaign" not in db.table_names():
                raise Refused(f"{path} is some other database, so it is left alone: move it away")
            # Rows that are dropped must not linger in a file that anyone may download.
            db.execute("PRAGMA secure_delete = ON")
            with db.atomic():
                _catch_up(db, view)
    except sqlite3.Error as error:
        raise Refused(
            f"{path} cannot be updated ({error}): delete it, and it is built anew"
        ) from None


def _catch_up(db: Database, view: View) -> None:
    cursor, scope = _cursor(db, view), view.scope()
    if not cursor:
        _create(db)
    balances = {
        (row["kingdom"], row["track"]): Fraction(row["thousandths"]) / 1000
        for row in db.table("tracks").rows
    }
    maker = RowMaker(
        view.viewer, Teller(scope), view.campaign.lineage, db.table("events").count, balances
    )
    rows = (row for commit in view.commits(cursor + 1) for row in maker.rows(commit))
    while batch := list(islice(rows, _BATCH)):
        _write(db, batch)
    for name in ("campaign", "tracks", "holdings"):
        db.table(name).delete_where()
    head = next(db.query("SELECT id, seal FROM commits ORDER BY id DESC LIMIT 1"))
    _write(db, _present(view, scope, head["id"], head["seal"]))


def _cursor(db: Database, view: View) -> int:
    """The last commit in the database, or 0 if what it holds cannot be built upon."""
    if set(db.table_names()) != set(TABLES):
        return 0
    for row in db.table("campaign").rows:
        if (row.get("schema"), row["audience"]) != (SCHEMA, view.viewer):
            return 0
        try:
            same_chain = view.commit(row["commit"]).seal.seal == row["seal"]
        except Damaged:
            return 0
        if same_chain and not any(facts(view.record(row["commit"] + 1), Corrected)):
            return int(row["commit"])
    return 0


def _create(db: Database) -> None:
    for name in db.table_names():
        db.table(name).drop()
    for name, spec in TABLES.items():
        links = [
            (column, REFERENCES[column], "id") for column in spec.columns if column in REFERENCES
        ]
        table = db.table(name).create(spec.columns, pk=spec.key, foreign_keys=links)
        for column in ("turn", "kingdom", "position", "cause"):
            if column in spec.columns and column != spec.key[0]:
                table.create_index([column])


def _write(db: Database, rows: Iterable[Row]) -> None:
    # Rows with the same columns go together. Those that fill in another's come after it.
    groups: dict[tuple[str, tuple[str, ...]], list[dict[str, Any]]] = {}
    for name, values in rows:
        groups.setdefault((name, tuple(values)), []).append(values)
    for (name, _), group in sorted(groups.items(), key=lambda item: -len(item[0][1])):
        db.table(name).upsert_all(group, pk=TABLES[name].key)


def _present(view: View, scope: Scope, commit: int, seal: str) -> Iterator[Row]:
    """The rows that say how things stand now."""
    founded, seats = view.campaign.founded, view.campaign.seats
    about = {"name": founded.name, "about": founded.about, "rules": ", ".join(founded.rules)}
    yield (
        "campaign",
        about | {"audience": view.viewer, "commit": commit, "seal": seal, "schema": SCHEMA},
    )
    for rule in view.now.rules.values():
        yield "rules", {**structs.asdict(rule), "citation": str(rule)}
    for kingdom in scope.game.kingdoms:
        player = seats[kingdom.id].player if kingdom.id in seats else None
        yield (
            "kingdoms",
            {"id": kingdom.id, "name": kingdom.name, "player": player, "npc": kingdom.npc},
        )
        for track, value in kingdom.tracks.items():
            amounts = {"value": number(value), "thousandths": number(value * 1000)}
            yield "tracks", {"kingdom": kingdom.id, "track": track, **amounts}
    for stream, holder in sorted(scope.game.streams.items()):
        kind, _, id_ = stream.partition("/")
        for holding, held in holder.holdings.items():
            where = {"stream": stream, "id": holding, "kingdom": id_ if kind == "kingdom" else None}
            what = {"kind": held.kind, "text": str(view.mix.holding(held))}
            yield "holdings", where | what | {"fields": to_json(held.fields).decode()}
