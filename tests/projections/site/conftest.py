import pytest

from tests.projections.site.visiting import visiting


@pytest.fixture
def get(demo):
    """Requests a path of the sample campaign's site."""
    with visiting() as request:
        yield request
