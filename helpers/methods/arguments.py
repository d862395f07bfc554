"""Turn arguments into clean arrays and numbers, or say what is wrong with them."""

from collections.abc import Callable, Iterable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Progress = Callable[[Iterable], Iterable]  # wraps a long loop, as tqdm does
Seed = int | np.random.Generator


def as_floats(name: str, value: ArrayLike, finite: bool = True) -> Array:
    """A non-empty float array. Integers are converted, so that their powers cannot overflow."""
    try:
        given = np.asarray(value)
        if given.dtype.kind == "c":
            raise TypeError("it is complex")
        if isinstance(value, np.ma.MaskedArray):
            value = np.ma.filled(value.astype(float), np.nan)
        array = np.asarray(value, dtype=float)
        if hasattr(value, "isna"):  # from pandas, whose dates with a time zone are objects
            array = np.where(value.isna(), np.nan, array)
        elif given.dtype.kind in "mM":  # as a number, NaT is just very early
            array = np.where(np.isnat(given), np.nan, array)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if finite and not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} contains NaN or infinity, first at index {where}")
    return array


def as_vector(name: str, value: ArrayLike, length: int | None = None) -> Array:
    """Shape (n,). A column (n, 1) is flattened before it can broadcast against a row."""
    array = as_floats(name, value)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, but has shape {array.shape}")
    if length is not None and len(array) != length:
        raise ValueError(f"{name} has length {len(array)}, but {length} values are needed")
    return array


def as_rows(name: str, value: ArrayLike, columns: int | None = None, finite: bool = True) -> Array:
    """Shape (n, d), one example to a row. A flat array counts as n examples of one feature,
    unless it has just the `columns` that are needed."""
    array = as_floats(name, value, finite)
    rows = array.reshape(-1, columns if array.size == columns else 1) if array.ndim < 2 else array
    if rows.ndim != 2 or columns not in (None, rows.shape[1]):
        raise ValueError(f"{name} must have shape (n, {columns or 'd'}), but has {array.shape}")
    return rows


def as_inputs(name: str, value: ArrayLike) -> Array:
    """New values of one feature, for a model. A column counts as flat, as it does when fitting."""
    array = as_floats(name, value)
    return array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array


def as_examples(X: ArrayLike, y: ArrayLike, finite: bool = True) -> tuple[Array, Array]:
    """Inputs (n, d) with one target for each row. `finite` is whether to search X for NaN."""
    X, y = as_rows("X", X, finite=finite), as_vector("y", y)
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has length {len(y)}; examples must be rows")
    return X, y


def squarable(name: str, array: Array) -> Array:
    """The array, if sums of squares of its columns neither overflow nor vanish."""
    sizes = np.maximum(array.max(axis=0), -array.min(axis=0))
    if not sizes.max() <= 1e100 or ((sizes < 1e-100) & (sizes > 0)).any():
        as_floats(name, array)  # NaN has a message of its own
        raise ValueError(f"{name} has a column beyond 1e100 or 1e-100 in size: scale it")
    return array


def positive(name: str, value: float, or_zero: bool = False) -> float:
    if not (isinstance(value, Real) and np.isfinite(value)) or value < 0 or not (value or or_zero):
        bound = "zero or positive" if or_zero else "positive"
        raise ValueError(f"{name} must be a finite number, {bound}, but is {value!r}")
    return float(value)


def as_width(sigma: float) -> float:
    """A kernel's σ, whose square must neither overflow nor vanish."""
    if not 1e-100 <= positive("sigma", sigma) <= 1e100:
        raise ValueError(f"sigma must be from 1e-100 to 1e100, but is {sigma:g}: scale the inputs")
    return float(sigma)


def whole(name: str, value: int, least: int, most: float = np.inf) -> int:
    if not (isinstance(value, Real) and float(value).is_integer() and least <= value <= most):
        bound = f"of at least {least}" if most == np.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number {bound}, but is {value!r}")
    return int(value)


def one_of(name: str, value: str, *choices: str) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, but is {value!r}")
    return value


def within_limit(name: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(f"{name} has {size:,} {unit}; the limit is {limit:,}")
