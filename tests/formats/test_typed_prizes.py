"""Prizes as people type them."""

import pytest

from scorekeeper.formats.typed_rules import read_percentages
from tests.cases import refused


@pytest.mark.parametrize(
    ("typed", "shares"),
    [
        ("100", [100]),
        ("70,30", [70, 30]),
        ("97,3", [97, 3]),
        ("50, 30, 20,", [50, 30, 20]),
        ("50% / 30% / 20%", [50, 30, 20]),
        ("[90,5,5]", [90, 5, 5]),
    ],
)
def test_prizes_are_read_with_any_separator(typed, shares):
    assert read_percentages(typed) == shares


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("33,3", "“33,3” is not a whole percentage"),
        ("33,3, 33,3, 33,4", "“33,3” is not a whole percentage"),
        ("66,67% / 33,33%", "“66,67” is not a whole percentage"),
        ("62.5, 37.5", "“62.5” is not a whole percentage"),
        ("50,0 50,0", "“50,0” is not a whole percentage"),
        ("100, 0", "A prize cannot be 0%"),
        ("60,30", "The prizes add up to 90%"),
        ("half each", "Type 1 to 12 percentages, such as 50, 30, 20, not “half each”"),
        ("1 " * 100, "Type 1 to 12 percentages"),
    ],
)
def test_a_refusal_speaks_of_what_was_typed(typed, cause):
    with refused(cause) as caught:
        read_percentages(typed)
    assert caught.value.field == "prizes"
