import pytest

from ledger.core.base.errors import Refused
from ledger.core.base.rules import ORDERS, Impossible
from ledger.core.kit.refusals import refusing


def test_what_the_rules_forbid_is_refused_with_their_reason():
    with pytest.raises(Refused, match="Not on a lake"), refusing():
        raise Impossible(ORDERS, "Not on a lake.")
