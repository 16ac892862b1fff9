import re

from projections.markup.formats import render
from projections.markup.prose import Bullets, Heading, Item, Paragraph, Table


def test_discord_parts_fit_and_split_no_row_or_code_block():
    rows = [[f"row-{n}", "\U0001f451" * 30, f"end-{n}"] for n in range(200)]
    page = [
        Heading("Long"),
        Table(["a", "b", "c"], rows),
        Paragraph("word " * 1500),
        Bullets([Item("x" * 5000)]),
    ]
    parts = render(page, "discord")
    assert all(len(part.encode("utf-16-le")) <= 2 * 2000 for part in parts)
    assert all(part.count("```") % 2 == 0 for part in parts)
    assert sum(len(re.findall(r"row-(\d+) .* end-\1\n", part)) for part in parts) == 200
    assert (sum(part.count("word") for part in parts), sum(part.count("x") for part in parts)) == (
        1500,
        5000,
    )
