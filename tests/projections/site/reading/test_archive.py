import sqlite3
from contextlib import closing

import pytest

from ledger.core.base.errors import Bug
from projections.database.rows import TrackRow
from projections.site.reading.archive import Archive


def test_a_query_must_give_the_columns_of_its_kind_of_row(ford):
    ford("publish site --databases-only")
    with closing(sqlite3.connect("site/public/audit.db")) as connection:
        archive = Archive(connection)
        assert archive.one(TrackRow, "SELECT * FROM tracks WHERE id = 'wealth'").name == "Wealth"
        with pytest.raises(Bug, match="TrackRow"):
            archive.all(TrackRow, "SELECT name, id, number FROM tracks")
