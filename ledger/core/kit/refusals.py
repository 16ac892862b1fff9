"""Using a turn's checks outside a turn: in a set-up, a calculator or a battle file."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible


@contextmanager
def refusing() -> Iterator[None]:
    """Refuse as bad input whatever the rules forbid inside, since there is no order to fail."""
    try:
        yield
    except Impossible as failure:
        raise Refused(failure.reason) from None
