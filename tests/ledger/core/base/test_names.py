import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name, counted, listed, look_up, match, slug, unknown


@pytest.mark.parametrize(
    "typed",
    [
        "King's Rest",
        "KINGS  REST.",
        "kings_rest",
        "King\N{RIGHT SINGLE QUOTATION MARK}s\N{NO-BREAK SPACE}Rest",
        "King\N{ACUTE ACCENT}s Rest",
        "Kíng's Re\N{SOFT HYPHEN}st",
        "\N{FULLWIDTH LATIN CAPITAL LETTER K}ing's Rest \N{CROSSED SWORDS}\ufe0f",
    ],
)
def test_every_spelling_of_a_name_has_one_id(typed):
    assert slug(typed) == "kings-rest"


def test_other_scripts_keep_their_letters():
    assert [slug("Новгород"), slug("長安"), slug("한양")] == ["новгород", "長安", "한양"]


@given(st.text(max_size=30))
def test_an_id_is_its_own_id(name):
    assert slug(slug(name)) == slug(name)


@pytest.mark.parametrize(
    ("typed", "id_"),
    [("Cities", "city"), ("marsh", "marshes"), ("pikeman", "pikemen"), ("spearmen", "spearman")],
)
def test_a_name_may_be_singular_or_plural(typed, id_):
    assert match(typed, ["lake", id_]) == id_


def test_the_exact_name_wins_over_its_plural():
    assert match("Isles", ["isle", "isles"]) == "isles"


@pytest.mark.parametrize(
    ("name", "fault"),
    [("", "a letter"), ("?!", "a letter"), ("a\nb", "line break"), ("x" * 61, "at most 60")],
)
def test_an_unfit_name_is_refused(name, fault):
    with pytest.raises(Refused, match=fault):
        check_name(name)


def test_an_unknown_name_gets_the_nearest_or_the_choice():
    assert unknown("town", "Camelott", ["Camelot", "Ely"]).endswith("did you mean Camelot?")
    assert unknown("town", "Zzz", ["Camelot", "Ely"]).endswith("choose from Camelot or Ely")
    assert unknown("town", "Zzz", []).endswith("there are none")


def test_a_table_is_looked_up_by_any_spelling():
    assert look_up("fort", "Watch Posts", {"watch-post": 1}) == ("watch-post", 1)
    with pytest.raises(Refused, match="no fort 'moat'"):
        look_up("fort", "moat", {"watch-post": 1})


def test_lists_and_counts_read_as_prose():
    assert [listed([]), listed("a"), listed("abc")] == ["", "a", "a, b and c"]
    assert [counted(1, "square"), counted(2, "die", "dice")] == ["1 square", "2 dice"]
