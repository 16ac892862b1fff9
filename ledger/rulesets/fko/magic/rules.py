"""Every rule of magic that is cited, in our own words."""

from ledger.rulesets.fko.rules import RULES

_book, _house = RULES.book, RULES.house

SPELL = _book(
    "spell",
    "A spell costs its effect, 1 SP for each hundred targets after the first, "
    "and 3 for each round after the first.",
)
CONCEPT = _book(
    "spell.concept", "Each spell needs a concept researched, and the Arcane Art caps its cost."
)
WIZARD = _book(
    "wizard",
    "A wizard takes 25 components, and one more for each 10 HP, 1 AC, 10 SP or 5 ft of range.",
)
CASTING = _house(
    "spell.casting",
    "A caster has one spell a round, which never misses; two of one effect do not add up.",
)
TARGETS = _book("spell.targets", "A spell covers whole units, as many as its targets allow.")
WARD = _book(
    "spell.ward",
    "A hostile spell must beat 10 + a ward's SP with d20 + its own, which breaks the ward.",
)
DISPEL = _book("spell.dispel", "A dispel ends a spell if d20 + its SP beats 10 + that spell's.")
NECROMANCY = _book(
    "spell.necromancy", "Only the undead cast Unholy Blight, whose dead rise at their capital."
)
