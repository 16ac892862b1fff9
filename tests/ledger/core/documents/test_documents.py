import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.core.base.errors import Refused
from ledger.core.base.text import decode_text
from ledger.core.documents.toml import Document, parse_value
from tests.support import FORD

POST = "upgrade \u201cCafé\u201d\r\npass\r\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_however_it_was_saved(encoding):
    assert decode_text(POST.encode(encoding), "post") == POST


def test_odd_savings():
    assert decode_text(POST.encode() + POST.encode("cp1252"), "post") == POST * 2
    assert decode_text(b"pass\x1a\0\0", "post") == "pass"
    chinese = "luck " + "盐和铁" * 5
    assert decode_text(chinese.encode("utf-16-le"), "post") == chinese


@pytest.mark.parametrize(
    "data", [b"{\\rtf1 pass}", b"%PDF-1.4", b"PK\x03\x04", b"\x89PNG\0\1", "соль".encode("cp1251")]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refused, match="post is not plain text"):
        decode_text(data, "post")


def test_a_nul_is_given_its_line():
    with pytest.raises(Refused, match="post, line 2: there is a NUL"):
        decode_text(b"pass\nclaim\0 D2", "post")


@given(st.binary(max_size=40))
def test_any_bytes_are_text_or_refused(data):
    try:
        outcome = decode_text(data, "post")
    except Refused as refusal:
        outcome = refusal.message
    assert "\0" not in outcome


@pytest.mark.parametrize(
    "saved",
    [
        FORD.replace("\n", "\r\n"),
        FORD.replace("\n", "\r"),
        FORD.replace("[map]", "\ufeff[map]"),
        FORD.replace(" = ", "\u00a0=\u00a0"),
        FORD.replace('= "', "= \u201c"),
        FORD.replace('",', "\u201d,"),
        FORD.replace('"Adam"', "\u2018Adam\u2019"),
        f"```toml\n{FORD}```\n",
    ],
    ids=["CRLF", "CR", "mark", "hard spaces", "opening", "closing", "single", "fence"],
)
def test_toml_from_windows_or_a_word_processor_reads_the_same(saved):
    assert Document(saved, "file").data == tomllib.loads(FORD)


def test_mending_leaves_sound_strings_alone():
    document = Document('a = "True \u201cgrit\u201d"\nb = \u201cx\u201d\nc = True', "file")
    assert document.data == {"a": "True \u201cgrit\u201d", "b": "x", "c": True}


def test_decimals_never_become_floats():
    assert Document("a = 1_0.10", "file").data == {"a": "10.10"}


@pytest.mark.parametrize(
    ("text", "lines", "says"),
    [
        ("a = Adam\nb = 1\nc = 1,5", [1, 3], "double quotes"),
        ("a = 1\n[kingdoms.New Brim]", [2], "goes in quotes"),
        ("a = 1\na = 2\n", [2], "twice"),
        ("a = 1\nb = [1,\n\n", [2], "ends too soon"),
        ("a = " + "[" * 2000, [None], "too deep"),
        ("[" + "a." * 900 + "a]", [None], "too deep"),
        ("a = " + "9" * 5000, [None], "digits"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_of_syntax_have_their_lines(text, lines, says):
    with pytest.raises(Refused, match=says) as refusal:
        Document(text, "file")
    assert [problem.line for problem in refusal.value.problems] == lines


PLACES = '''about = """
[not.a.table]
"""
[kingdoms."St. Ives"]  # x = 1
towns = [
  { name = "a]", at = "B2" },
  { name = "b", tags = [[], {}] },
]
capital.Upgrade_To = 1.5
[[side]]
[[side.units]]
[[side]]
[[side.units]]
count = 2
'''


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("about",), 1),
        (("not", "a"), None),
        (("kingdoms", "St. Ives", "missing"), 4),
        (("kingdoms", "st-ives", "towns", 0, "at"), 6),
        (("kingdoms", "St. Ives", "towns", 1, "name"), 7),
        (("kingdoms", "St. Ives", "capital", "upgrade-to"), 9),
        (("sides", 1), 12),
        (("sides", 1, "units", 0, "count"), 14),
    ],
)
def test_a_path_leads_to_its_line(path, line):
    assert Document(PLACES, "file").line_of(path) == line


@given(st.integers(0, len(PLACES)), st.integers(0, 4), st.text("[]{}\"'=,.#\n\\\u201c", max_size=3))
def test_a_slip_anywhere_is_read_or_placed(at, cut, typed):
    text = PLACES[:at] + typed + PLACES[at + cut :]
    try:
        document = Document(text, "file")
        lines = [document.line_of((key,)) for key in document.data]
    except Refused as refusal:
        lines = [problem.line for problem in refusal.problems]
    assert all(1 <= line <= text.count("\n") + 1 for line in lines)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("3", 3), ("1.5", "1.5"), ("2d4", "2d4"), ("[1, 2]", [1, 2]), ("1\nx = 2", "1\nx = 2")],
)
def test_a_typed_value_is_toml_or_else_text(typed, value):
    assert parse_value(typed) == value
