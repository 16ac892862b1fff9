"""What each audience's site holds, as secrets are kept, misfiled and unsealed."""

from pathlib import Path

import pytest

from projections.database.schema import TABLES
from tests.projections.site.visiting import crawl, visiting
from tests.projections.test_secrets import FOG, play_secrets
from tests.support import FORD


def downloads(get, root):
    return b"".join(get(root + name).content for name in ("audit.db", "export.jsonl"))


def files(folder):
    return b"".join(file.read_bytes() for file in Path(folder).rglob("*.*"))


@pytest.mark.parametrize("setup", [FORD, FOG], ids=["open", "fog"])
def test_no_page_table_search_or_download_reaches_anothers_secret(sh, setup):
    markers = play_secrets(sh, setup)
    roots = {"public": "/", "brim": sh.json("links")["links"]["brim"]}
    others = [event["id"] for event in sh.json("log") if event["audience"] == ["avalon"]]
    assert others
    with visiting() as get:
        for viewer, root in roots.items():
            shown = [*crawl(get, root).values(), downloads(get, root).decode("latin-1")]
            shown += (get(f"{root}audit/{table}.csv", _stream="on").text for table in TABLES)
            shown += [get(f"{root}audit/events.json", _facet="text", _facet_size="max").text]
            shown += (get(f"{root}search", q=word).text for word in ("ruling", "note", "reason"))
            found = {marker for marker in markers if any(marker in each for each in shown)}
            assert found == {marker for marker, viewers in markers.items() if viewer in viewers}
            assert {get(f"{root}event/{id_}").status_code for id_ in others} == {404}


def test_no_byte_of_a_misfiled_post_stays_with_the_wrong_kingdom(ford):
    ford.post("brim", "attempt ownmarker")
    receipt = ford.post("brim", "straymarker\n[orders]\nsecret attempt straymarker\n[/orders]")
    link = ford.json("links")["links"]["brim"]
    with visiting() as get:

        def held():
            ford("publish site")
            served = get(f"{link}kingdom/brim").content, downloads(get, link)
            on_disk = b"".join(map(Path.read_bytes, Path().glob("tmp*/brim/audit.db*")))
            return *served, on_disk, files("site/private/brim")

        assert [b"straymarker" in each for each in held()] == [True] * 4
        ford("rule misfiled", receipt, "--why", "It was Avalon's")
        after = held()
    assert [(b"straymarker" in each, b"ownmarker" in each) for each in after] == [(False, True)] * 4


def test_unsealing_opens_every_secret_to_the_public(sh):
    markers = [each for each in play_secrets(sh, FOG) if each != "commentmarker"]
    sh("publish site")
    with visiting() as get:
        assert "Camelot" not in get("/kingdom/avalon").text
        sh("end --winner avalon --why", "The year is out")
        sh("unseal --yes")
        assert "Camelot" in get("/kingdom/avalon").text
        assert "ordermarker" in get("/turn/1").text
        assert "won by Avalon" in get("/").text
        served = downloads(get, "/")
    sh("publish site")
    for shown in (served, files("site/public")):
        assert [marker for marker in markers if marker.encode() not in shown] == []
    assert "ordermarker" in Path("site/public/turn/1.html").read_text("utf-8")


def test_under_fog_the_map_shows_only_what_the_viewer_knows(sh):
    sh.found(FOG)
    link = sh.json("links")["links"]["brim"]
    with visiting() as get:
        public, own = get("/map").text, get(f"{link}map").text
    assert ("Highgate" in own, "Camelot" in own, "Highgate" in public) == (True, False, False)
