"""The sine features of the model-selection sheet."""

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array, as_vector, whole


def sine_features(x: ArrayLike, n: int) -> Array:
    """One row sin(x), sin(2x), sin(4x), …, sin(2ⁿ⁻¹x) for each x. There is no constant feature."""
    return np.sin(np.outer(as_vector("x", x), 2.0 ** np.arange(whole("n", n, 1, 40))))
