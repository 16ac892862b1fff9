"""A campaign's rulesets, as a scope asks for their parts."""

import pytest

from ledger.core.judging.common import COMMON
from ledger.core.rulebook.contract import Battles, Layer, Realm, Ruleset
from ledger.rulesets import mix_of, ruleset


@pytest.mark.parametrize("names", [["senmir", "yak"], ["yak", "senmir"]])
def test_the_realm_comes_first_then_the_guests_and_the_core_last(names):
    mix, senmir, yak = mix_of(names), ruleset("senmir"), ruleset("yak")
    assert mix.lead == "senmir"
    assert mix.parts(Layer) == [senmir.realm, yak.guest, COMMON.guest]
    assert mix.part(Realm) is senmir.realm
    assert mix.part(Battles) is yak.battles
    assert [each.id for each in mix.parts(Ruleset)] == names


def test_a_part_that_no_ruleset_has_is_none():
    mix = mix_of(["senmir"])
    assert (mix.part(Battles), mix.parts(Battles), mix.has_battles) == (None, [], False)
