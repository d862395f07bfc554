import numpy as np
from hypothesis import strategies as st

generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def powers_of_ten(low, high):
    return st.floats(low, high).map(lambda exponent: 10.0**exponent)


@st.composite
def problems(draw, most=12):
    """X and y of any shape and rank, with columns on different scales."""
    rng, n, d = draw(generators), draw(st.integers(2, most)), draw(st.integers(1, most))
    rank = draw(st.integers(1, min(n, d)))
    X = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    return X * 10 ** rng.uniform(-1, 1, d), rng.normal(size=n)
