import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from projections.rows import RowMaker
from projections.schema import TABLES
from tests.tampering import sql

PUBLIC = "site/public/audit.db"


def content(database):
    return {
        table: sorted(sql(f"SELECT * FROM {table}", database=database), key=repr)
        for table in TABLES
    }


def test_read_models_can_be_deleted_and_rebuilt_to_the_same_content(demo):
    databases = sorted(Path("site").rglob("audit.db"))
    before = list(map(content, databases))
    assert len(databases) == 4
    assert all(before[0].values()), "the demo fills every table"
    shutil.rmtree("site")
    demo("publish site")
    assert list(map(content, databases)) == before


def test_catching_up_gives_what_a_rebuild_gives(ford):
    Path("field.toml").write_text(
        'name = "Field"\n[[sides]]\nkingdom = "Avalon"\nunits = "2 infantry"\n'
        '[[sides]]\nkingdom = "Brim"\nunits = "2 infantry"\n'
    )
    for command in (
        "order avalon claim D2",
        "battle field.toml --rolled 1,1",
        "rule adjust brim wealth --by 0.25 --why x",
        "resolve",
        "battle --resume field",
        "resolve",
    ):
        ford(command)
        ford("publish site")
    ford("publish rebuilt")
    for folder in ("public", "private/avalon"):
        assert content(f"site/{folder}/audit.db") == content(f"rebuilt/{folder}/audit.db")


def test_postings_add_up_to_the_sheet(demo):
    sums = sql(
        "SELECT kingdom, track, sum(thousandths) FROM postings GROUP BY 1, 2", database=PUBLIC
    )
    sheets = {kingdom: demo.json("show", kingdom)["tracks"] for kingdom in {row[0] for row in sums}}
    assert len(sums) > 30
    assert [Fraction(row[2], 1000) for row in sums] == [sheets[k][track] for k, track, _ in sums]
    assert sql("PRAGMA foreign_key_check", database=PUBLIC) == []


def test_a_failed_update_leaves_the_database_as_it_was(demo, monkeypatch):
    before = content(PUBLIC)
    demo("resolve")
    monkeypatch.setattr("projections.database._BATCH", 2)
    monkeypatch.setattr(RowMaker, "_posting", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        demo("publish site")
    assert content(PUBLIC) == before


def test_a_private_database_in_the_public_folder_is_wiped(demo):
    shutil.copy("site/private/brack/audit.db", PUBLIC)
    assert b"ferryman" in Path(PUBLIC).read_bytes()
    demo("publish site")
    assert b"ferryman" not in Path(PUBLIC).read_bytes()


def test_another_campaigns_database_is_built_anew(demo):
    Path("campaign.db").unlink()
    demo.found()
    demo("publish site")
    assert sql("SELECT id FROM kingdoms", database=PUBLIC) == [("avalon",), ("brim",)]


def test_some_other_database_is_left_alone(ford):
    Path("site/public").mkdir(parents=True)
    sql("CREATE TABLE recipes (name)", database=PUBLIC)
    assert "left alone" in ford.refused("publish site")
    assert sql("SELECT name FROM sqlite_master", database=PUBLIC) == [("recipes",)]


def test_some_other_page_is_left_alone(ford):
    page = Path("site/public/index.html")
    page.parent.mkdir(parents=True)
    page.write_text("My own page")
    assert "left alone" in ford.refused("publish site")
    assert page.read_text() == "My own page"
