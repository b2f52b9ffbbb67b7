"""Who gets a band of a timeline."""

import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiquality.analytics.report import bands, limits, links

EDITS = st.lists(
    st.tuples(st.integers(0, 50), st.sampled_from([*"ABCDEFGHI", bands.OTHERS, None]), st.integers(-5, 99))
)


@given(EDITS)
def test_bands_hold_all_that_survived_in_order_of_time(edits):
    layers = bands.bands(sorted(edits, key=lambda edit: edit[0]))
    assert sorted(gain for band in layers for gain in band.gains) == sorted(
        (time, gain) for time, _, gain in edits if gain > 0
    )
    assert len({band.colour for band in layers}) == len(layers)
    for band in layers:
        times = [time for time, _ in band.gains]
        assert times == sorted(times)


def test_only_the_largest_authors_are_named():
    edits = [(size, name, size) for size, name in enumerate("ABCDEFGH", start=1)]
    layers = bands.bands([*edits, (9, bands.OTHERS, 100), (10, None, 100)])
    assert [band.label for band in layers] == [*"HGFEDC", "Other editors", "Unregistered editors"]
    assert layers[-2].gains == [(1, 1), (2, 2), (9, 100)]


@pytest.mark.parametrize("module", [bands, limits, links])
def test_examples_in_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried > failed == 0
