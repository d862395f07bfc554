"""Polynomial least squares that stays exact where raw monomials fail."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.polynomial import Chebyshev, chebyshev, polyutils
from numpy.typing import ArrayLike

from ..arguments import as_floats, as_vector, whole
from ..threads import one_thread
from .precision import sound_fit
from .solver import by_normal_equations


class Polynomial(Chebyshev):
    """numpy's series, taking its inputs like the other models."""

    def __call__(self, x: Any) -> Any:
        is_column = np.shape(x)[1:] == (1,)
        return super().__call__(np.asarray(x)[:, 0] if is_column else x)


@one_thread()
def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> Chebyshev:
    """The least-squares polynomial of this degree, as a model: model(x_new) predicts.

    x is mapped to [−1, 1], and the powers are replaced by Chebyshev polynomials. They span
    the same functions, but unlike the powers they do not resemble one another.
    """
    x = as_vector("x", x)
    y, degree = as_vector("y", y, len(x)), whole("degree", degree, 0, 200)
    if degree >= (distinct := len(np.unique(x))):
        raise ValueError(f"degree {degree} needs {degree + 1} distinct x, but x has {distinct}")
    domain = [x.min(), x.max()] if distinct > 1 else [x[0] - 1, x[0] + 1]
    features = chebyshev.chebvander(polyutils.mapdomain(x, domain, [-1, 1]), degree)
    if (weights := by_normal_equations(features, y, 0)) is not None:
        return Polynomial(weights, domain)
    with suppress(ValueError):  # its advice is about columns, which the caller has never seen
        weights, basis, _ = sound_fit(as_floats("x", features), y)
        if basis.shape[1] > degree:
            return Polynomial(weights, domain)
    raise ValueError(
        f"degree {degree} is too high to determine from x in double precision: lower it, or "
        "look for wild values in x"
    )
