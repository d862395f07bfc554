import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures

import helpers as h

PRINTED_110, PRINTED_126 = [-1, 1, 1, 1, -1, 1, 1, -1], [-1, 1, 1, 1, 1, 1, 1, -1]


@pytest.mark.parametrize("m", range(1, 8))
def test_features_match_scikit_learn_and_the_transform_inverts_them(rng, m):
    Phi, y = h.parity_features(h.cube(m)), rng.normal(size=2**m)
    assert_array_equal(Phi, PolynomialFeatures(m, interaction_only=True).fit_transform(h.cube(m)))
    assert_allclose(h.fourier_weights(y), np.linalg.solve(Phi, y), atol=1e-12)


def test_the_sheets_tables_have_the_reference_weights():
    assert_array_equal(4 * h.fourier_weights(PRINTED_110), [1, 1, -1, -1, -1, -1, -3, 1])
    assert_array_equal(2 * h.fourier_weights(PRINTED_126), [1, 0, 0, 0, -1, -1, -1, 0])
    assert_array_equal(4 * h.fourier_weights(h.rule_table(110)), [1, -1, 1, 1, -1, -1, -3, -1])
    assert_allclose(h.least_squares(h.cube(3), PRINTED_110), [0.25, -0.25, -0.25])
    assert (h.rule_number(PRINTED_110), h.rule_number(PRINTED_126)) == (118, 126)


def test_every_rule_follows_wolframs_numbering(rng):
    bits = rng.integers(2, size=40)
    for rule in range(256):
        expected = [
            rule >> (4 * bits[i - 1] + 2 * bits[i] + bits[(i + 1) % 40]) & 1 for i in range(40)
        ]
        assert_array_equal(h.run_automaton(h.rule_table(rule), 2 * bits - 1, 1)[1] > 0, expected)
