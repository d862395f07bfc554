"""Exact kernel ridge inpainting that never builds the kernel matrix."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.linalg import LinearOperator, cg

from ...textbook import lesson02_inpainting as textbook
from ..arguments import Array, Mask, positive, within_limit
from ..threads import one_thread
from .gaussian_sums import Blur, bump_bands, pixel_blur, pixel_width
from .images import as_image, channel_ranges, scatter
from .patches import cut_patches

TOLERANCE = 8e-4  # the most that stopping early may cost at any pixel, as a share of the range
MAX_ITERATIONS = 20_000
MAX_PAIRS = 100_000_000  # of pixels, for the sparse recipe: about 5 GB
Map = Callable[[Array], Array]


@one_thread()
def inpaint_sparse(
    image: ArrayLike,
    known: ArrayLike,
    sigma: float,
    tau: float,
    cutoff: float = 4,
    centre: bool = True,
) -> Array:
    """The sheet's recipe, with the kernel cut off at cutoff·σ, which is unsafe for small τ."""
    image, known = as_image(image, known)
    sigma, tau, cutoff = pixel_width(sigma), positive("tau", tau), positive("cutoff", cutoff)
    pairs = int(np.count_nonzero(known) * min(np.pi * (cutoff * sigma) ** 2, known.size))
    within_limit("the sparse kernel", pairs, MAX_PAIRS, "entries (inpaint_ridge stores none)")
    return textbook.inpaint_sparse(image, known, sigma, tau, cutoff, centre)


@one_thread()
def inpaint_ridge(image: ArrayLike, known: ArrayLike, sigma: float = 3, tau: float = 0.1) -> Array:
    """Fill the unknown pixels by mean-centred kernel ridge regression on pixel coordinates.

    The result is within 0.1% of the known values' range of the dense solve. It keeps
    the known pixels and the input's scale, and is not clipped.
    """
    filled, known = as_image(image, known)
    picture, sigma, tau = np.atleast_3d(filled), pixel_width(sigma), positive("tau", tau)
    low, high = channel_ranges(picture)
    picture[~known] = 0
    means = picture.sum(axis=0).sum(axis=0) / np.count_nonzero(known)
    # The solve magnifies errors in the kernel by 1/τ, so we follow it down to 1e-7·τ.
    reach = np.sqrt(2 * np.log(1e7 / np.clip(tau, 1e-10, 1)))
    margin = influence(sigma, tau)
    # A long side makes its eigenvectors dear, above all on a strip. A short one is mostly margin.
    longest = max(min(*known.shape, 20 * margin), 6 * margin, 400)
    for box, wanted in cut_patches(known, margin, longest):
        part = np.ascontiguousarray(known[box])
        # Features pay once they are no more than the pixels, and each covers several known ones.
        wide = sigma >= 2 and sigma**2 * part.mean() > 1.6
        fit = (by_coarse_features if wide else by_pixel_weights)(part, sigma, tau, reach)
        for channel, mean, spread in zip(np.moveaxis(picture[box], 2, 0), means, high - low):
            change = spread and spread * fit((channel[part] - mean) / spread)
            np.copyto(channel, mean + change, where=wanted)
    return filled


def influence(sigma: float, tau: float) -> int:
    """The distance in pixels beyond which all the data together weigh under 0.01% in a prediction.

    Ridge passes the frequencies at which the kernel's spectrum exceeds τ. The sharper that cut,
    the longer its weights ring on. They fall at least tenfold in each `length`, and a small τ
    makes them start larger.
    """
    length = sigma * np.sqrt(2 * np.log(np.e + (1 + 2 * np.pi * sigma**2) / max(tau, 1e-30)))
    return int(length * (5 + max(-np.log10(tau), 0) / 3)) + 1


def by_pixel_weights(known: Mask, sigma: float, tau: float, reach: float) -> Map:
    """The map from known values to a picture, by solving (G + τI)α = y.

    Multiplying by G is: place α on the grid, blur, read back.
    """
    blur = pixel_blur(known.shape, sigma, reach)
    grid, pixels = np.zeros(known.shape), np.flatnonzero(known)

    def predict(alpha: Array) -> Array:
        grid.ravel()[pixels] = alpha
        return blur(grid)

    def times(alpha: Array) -> Array:
        return predict(alpha).take(pixels) + tau * alpha

    # A residual r moves no prediction by more than ‖r‖ / (2√τ).
    return lambda y: predict(conjugate_gradients(times, y, 2 * np.sqrt(tau) * TOLERANCE))


def by_coarse_features(known: Mask, sigma: float, tau: float, reach: float) -> Map:
    """The same, by solving (ΦᵀΦ + τI)w = Φᵀy for features whose inner products are the kernel.

    The features are Gaussian bumps on a coarse grid. A wide kernel needs few of them, and
    ΦᵀΦ is then close to a matrix whose inverse is cheap.
    """
    ups, downs = zip(*(bump_bands(size, sigma, reach) for size in known.shape))
    (s, U), (t, V) = (np.linalg.eigh(d.times(u.times(np.eye(d.size)))) for u, d in zip(ups, downs))
    shape, weights = (len(s), len(t)), known.astype(float)
    # If the known pixels were spread perfectly evenly, U and V would diagonalise the system.
    even = weights.mean() * np.outer(s.clip(0), t.clip(0)) + tau
    U, V, even = (a.astype(np.float32) for a in (U, V, even))  # a guess needs few digits
    up, down = Blur(*ups), Blur(*downs)  # from bump weights to pixels, and back

    def times(w: Array) -> Array:
        picture = up(w.reshape(shape))
        picture *= weights
        return down(picture).ravel() + tau * w

    # In a hole, though, only τ is left of the system. Its row sums show where that is so.
    row_sums = times(np.ones(even.size))

    def guess(r: Array) -> Array:
        spectrum = U.T @ r.reshape(shape).astype(np.float32) @ V
        return (U @ (spectrum / even) @ V.T).ravel() + r / row_sums

    def fit(y: Array) -> Array:
        # Here a residual r moves no prediction by more than ‖r‖ / τ.
        w = conjugate_gradients(times, down(scatter(y, known)).flatten(), tau * TOLERANCE, guess)
        return up(w.reshape(shape))

    return fit


def conjugate_gradients(times: Map, b: Array, enough: float, guess: Map | None = None) -> Array:
    """Solve times(x) = b to a residual of `enough`. `guess` is a rough inverse of `times`."""
    shape = (len(b), len(b))
    M = guess and LinearOperator(shape, guess, dtype=float)
    A = LinearOperator(shape, times, dtype=float)
    x, _ = cg(A, b, rtol=0, atol=enough, maxiter=MAX_ITERATIONS, M=M)
    if not np.linalg.norm(times(x) - b) <= 1.1 * enough:
        raise ValueError("tau is too small for this sigma: the solver did not converge")
    return x
