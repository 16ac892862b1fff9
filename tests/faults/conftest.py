import shutil
from contextlib import chdir

import pytest

from tests.faults import specimen


@pytest.fixture(scope="session")
def _specimen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specimen")
    with chdir(folder):
        return folder / "campaign.db", specimen.play()


@pytest.fixture
def exports(sh, _specimen, tmp_path):
    """The specimen's exports by audience, with its ledger in a folder that nothing may leave."""
    ledger, exports = _specimen
    folder = tmp_path / "a" / "b" / "c"
    folder.mkdir(parents=True)
    shutil.copy(ledger, folder)
    with chdir(folder):
        yield exports
    strays = [path for path in tmp_path.rglob("*") if folder not in (path, *path.parents)]
    assert sorted(strays) == [tmp_path / "a", tmp_path / "a" / "b"]
    ours = ("campaign.db", "new.db", "theirs.jsonl", "site")
    assert [path for path in folder.iterdir() if not path.name.startswith(ours)] == []
