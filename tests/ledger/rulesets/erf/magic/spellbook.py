"""What the tests of spells share. The Mage stands at C4."""

import pytest

from tests.ledger.rulesets.erf.field import Field, mage

RANKS = (1, 2, 3, 4)


def ranks(*values):
    return pytest.mark.parametrize(("rank", "value"), list(zip(RANKS, values, strict=True)))


def cast(discipline, rank=4, red="", blue="", at="C4", **keys):
    return Field(red, blue, casters=[mage(discipline, rank, at=at)], **keys)


def design(subtype, hits=36):
    return f'designs.Thing = {{ stats = "{hits}/0/0/1", features = ["{subtype}"] }}'
