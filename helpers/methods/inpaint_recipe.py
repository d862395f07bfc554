"""Kernel ridge inpainting as the sheet prescribes it: the reference for the fast path."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.spatial import KDTree

from .arguments import Array, positive
from .kernels import gaussian
from .pixels import as_image


def sparse_kernel(A: ArrayLike, B: ArrayLike, sigma: float, radius: float) -> sparse.coo_matrix:
    """The Gaussian kernel between the rows of A and B, stored only for pairs within `radius`."""
    K = KDTree(A).sparse_distance_matrix(KDTree(B), radius, output_type="coo_matrix")
    K.data = gaussian(K.data**2, sigma)  # first of all, while the zero distances are still stored
    return K


def inpaint_sparse(
    image: ArrayLike,
    known: ArrayLike,
    sigma: float,
    tau: float,
    cutoff: float = 4,
    centre: bool = True,
) -> Array:
    """Equations (8)–(10) with the kernel cut off at cutoff·σ, which is unsafe for small τ."""
    image, known = as_image(image, known)
    radius = positive("cutoff", cutoff) * positive("sigma", sigma)
    X, y, X_new = np.argwhere(known), image[known], np.argwhere(~known)
    mean = y.mean(axis=0) if centre else 0
    G = sparse_kernel(X, X, sigma, radius)
    alpha = spsolve((G + positive("tau", tau) * sparse.eye(len(X))).tocsc(), y - mean)
    filled = image.copy()
    filled[~known] = mean + sparse_kernel(X_new, X, sigma, radius) @ alpha
    return filled
