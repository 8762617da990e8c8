import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.common.errors import Refused
from studio.common.money import COMMON_CURRENCIES, DOLLARS, Currency, Total

EUROS = Currency(pattern="{amount} €", thousands=".")
UNUSUAL = [
    Currency(pattern=pattern, thousands=thousands)
    for pattern, thousands in (
        ("{amount}", ""),
        ("-{amount}-", ","),
        ("{amount},00 €", "."),
        ("Rs. {amount}", "\u202f"),
    )
]


@given(st.sampled_from([*COMMON_CURRENCIES, *UNUSUAL]), st.integers(0, 10**9))
def test_what_is_written_is_read_back(currency, amount):
    assert currency.read(currency.write(amount)) == amount


@pytest.mark.parametrize("currency", COMMON_CURRENCIES, ids=lambda currency: currency.example)
def test_each_one_that_is_offered_is_allowed(currency):
    assert Currency(**currency.as_fields()) == currency


@pytest.mark.parametrize("typed", [17_000, "17000", "17.000", " 17.000€", "17 000\u00a0€", "17.000,00 €"])
def test_euros_are_read_as_people_type_them(typed):
    assert EUROS.read(typed) == 17_000


@pytest.mark.parametrize("typed", ["$17,000", "17,000", "17.00", "17.5", "17,50 €", 17.000, True, ""])
def test_what_may_mean_another_amount_is_refused_with_an_example(typed):
    with pytest.raises(Refused, match=r"12\.500 €"):
        EUROS.read(typed)


def test_an_average_has_the_other_mark_before_its_decimals():
    assert [one.write_average(29294.351) for one in (DOLLARS, EUROS)] == ["$29,294.35", "29.294,35 €"]


@pytest.mark.parametrize(
    ("prizes", "written"),
    [
        ([(5000, DOLLARS), (17_000, EUROS), (1, DOLLARS)], "$5,001 + 17.000 €"),
        ([(5000, Currency(pattern="€{amount}")), (17_000, EUROS)], "22.000 €"),
        ([(0, DOLLARS), (17_000, EUROS)], "17.000 €"),
        ([(0, EUROS)], "0 €"),
    ],
)
def test_a_total_adds_only_what_has_one_sign(prizes, written):
    assert str(Total.of(prizes)) == written
