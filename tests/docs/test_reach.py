"""`make reach` takes a few rules on the word of a test, so each must still be there."""

from importlib import import_module

import pytest

from tests import reach


@pytest.mark.parametrize(("rule", "test"), reach.UNCITED.items())
def test_a_rule_that_nothing_cites_is_shown_by_a_test(rule, test):
    module, name = test.split("::")
    assert rule in reach.declared()
    assert name in vars(import_module(f"tests.ledger.rulesets.{module}"))
