import re
from collections import Counter

import pytest

from tests.support import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    """The page without its fenced blocks, where a `#` begins a comment and not a heading."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link that stays within the project."""
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        yield (page.parent / file if file else page).resolve(), anchor


def anchors(page):
    """The anchors that GitHub gives to the page's headings. It numbers those that repeat."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.*)", prose(page)):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def dead_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


def reached_from(start):
    reached = [start.resolve()]
    for page in reached:
        linked = {file for file, _ in links(page) if file.suffix == ".md" and file.exists()}
        reached.extend(linked.difference(reached))
    return reached


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    assert dead_links(page) == []


def test_every_page_can_be_reached_from_the_readme():
    assert {page.resolve() for page in PAGES} - set(reached_from(README)) == set()


def test_a_dead_link_and_a_stray_page_are_noticed(tmp_path):
    pages = {
        "home.md": "# Home\n[a](#home) [b](#away) [c](gone.md) [d](https://example.org/#top)\n"
        "[e](next.md#the-gms-part) [f](next.md#the-gms-part-1) [g](next.md#comment)\n",
        "next.md": "## The GM's part\n## The GM's part\n```\n# comment\n[h](stray.md)\n```\n",
        "stray.md": "[i](home.md)\n",
    }
    for name, text in pages.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    home = tmp_path / "home.md"
    assert dead_links(home) == [("home.md", "away"), ("gone.md", ""), ("next.md", "comment")]
    assert [page.name for page in reached_from(home)] == ["home.md", "next.md"]
