import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.ledger.amounts import CURRENCIES, amount_text, plain_amount, read_amount
from scorekeeper.refusal import Refusal
from tests.cases import CASES

MORE = [
    ["1.5", 150],
    ["5.", 500],
    ["£ 2.50", 250],
    ["1 000", 100_000],
    ["1'000.50", 100_050],
    ["1,000,000", 100_000_000],
    ["25 cents", 25],
    ["５", 500],
    ["10 USD", 1000],
    *[
        [typed, None]
        for typed in ("", "$", ".", "1.000", "0.25c", "$25c", "1,00,0", "1.2.3", "5²", "½", "1 5")
    ],
]


@pytest.mark.parametrize(("typed", "cents"), CASES["typed_money"] + MORE)
def test_money_is_read_as_people_type_it(typed, cents):
    if cents is None:
        with pytest.raises(Refusal):
            read_amount(typed)
    else:
        assert read_amount(typed) == cents


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("1,000", "could mean 1000 or 1.000"), ("0.255", "finer than a cent"), ("-1", "below zero")],
)
def test_a_refusal_gives_its_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_amount(typed)


@given(st.integers(0, 10**8), st.sampled_from(list(CURRENCIES)))
def test_what_is_shown_can_be_typed_back(cents, currency):
    assert read_amount(plain_amount(cents)) == cents
    assert read_amount(amount_text(cents, currency)) == cents


@given(st.text(max_size=12) | st.text("0123456789.,' $€cp-e", max_size=10))
def test_any_text_is_whole_cents_or_refused(typed):
    try:
        cents = read_amount(typed)
    except Refusal:
        return
    assert type(cents) is int
    assert cents >= 0


def test_a_sign_comes_before_the_currency():
    assert [amount_text(c, "USD", signed=True) for c in (-387, 0, 5)] == [
        "−$3.87",
        "$0.00",
        "+$0.05",
    ]
