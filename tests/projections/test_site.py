import asyncio
import csv
import io
import json
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from projections.schema import TABLES
from projections.site import Site


@pytest.fixture
def get(demo, tmp_path):
    (tmp_path / "served").mkdir()
    transport = httpx.ASGITransport(Site(Path("campaign.db"), "public", tmp_path / "served"))
    client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
    with asyncio.Runner() as runner:
        yield lambda path, **query: runner.run(client.get(path, params=query))


def test_every_table_has_a_page_and_none_shows_a_path(get, tmp_path):
    for path in (
        "/",
        "/audit",
        "/.json",
        "/audit.json",
        "/-/metadata",
        *(f"/audit/{t}" for t in TABLES),
    ):
        page = get(path)
        assert page.status_code == 200
        assert str(tmp_path) not in page.text
    assert get("/-/databases.json").status_code == 404


def test_no_secret_is_served_and_no_query_writes(get):
    events = get("/audit/events.csv", _stream="on").text
    assert "Oak Ford" in events
    assert "ferryman" not in events
    assert get("/audit.json", sql="DELETE FROM events").status_code == 400


def test_a_new_turn_shows_without_a_restart(get, demo):
    def latest():
        return get("/audit.json", sql="SELECT max(id) FROM turns").json()["rows"]

    assert latest() == [[12]]
    demo("resolve")
    assert latest() == [[13]]


def test_players_text_is_neither_markup_nor_a_formula(get, demo):
    demo("rule adjust alder wealth --by -3 --why", '=1+1, "<script>alert(1)</script>"\nmore')
    assert "<script>alert" not in get("/audit/rulings").text
    for stream in ({}, {"_stream": "on"}):
        rulings = list(csv.DictReader(io.StringIO(get("/audit/rulings.csv", **stream).text)))
        assert rulings[-1]["why"] == '\'=1+1, "<script>alert(1)</script>"\nmore'
    query = "SELECT amount FROM postings ORDER BY position DESC LIMIT 1"
    assert get("/audit.csv", sql=query).text.split() == ["amount", "-3"]


def test_serve_listens_on_loopback(ford):
    command = [sys.executable, "-m", "commands", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(b"".join(server.stdout.readline() for _ in range(4)))["url"]
            assert url.startswith("http://127.0.0.1:")
            assert "Avalon" in httpx.get(f"{url}audit/kingdoms", timeout=30, trust_env=False).text
        finally:
            server.terminate()


def test_serve_refuses_a_busy_port_and_secrets_off_loopback(ford):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in ford.refused("serve --port", taken.getsockname()[1])
    assert "loopback only" in ford.refused("serve --as gm --host 0.0.0.0")
