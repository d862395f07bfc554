"""Give small matrix products one thread, and leave large ones the threads that the user set.

BLAS splits a product among all the cores and waits for the slowest part. If another program is
using a core, each wait lasts milliseconds, which is far longer than a small product takes.

    @one_thread()
    def method(X):
        ...                                # many small products
        with threads_for(n * d * d):
            gram = X.T @ X                 # one that may be large
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from threading import RLock

import scipy.linalg  # noqa: F401 (loads scipy's own BLAS, so that it is found beside numpy's)
from threadpoolctl import ThreadpoolController

TINY = 1e4  # multiplications: BLAS splits no such job, and changing its threads takes longer
LARGE = 4e9  # multiplications: about 0.2 s on one core, which dwarfs the waits

# The number of threads belongs to the whole process. So one Python thread at a time changes and
# restores it, and any others run with whatever they find.
in_charge = RLock()
found: list[int] = []  # the number on entering each open block; the first is the user's


@cache
def libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread(unless: bool = False) -> Iterator[None]:
    """A block, or a decorated function, in which BLAS has one thread. Blocks may be nested."""
    if not in_charge.acquire(blocking=False):
        yield
        return
    counts = {library.num_threads or 1 for library in libraries().lib_controllers} or {1}
    found.append(min(counts))
    try:
        wanted = found[0] if unless else 1
        if counts == {wanted}:
            yield
        else:
            with libraries().limit(limits=wanted):
                yield
    finally:
        found.pop()
        in_charge.release()


def threads_for(multiplications: float) -> AbstractContextManager[None]:
    """A block for one product or factorisation: the user's threads if it is large, else one."""
    if multiplications < TINY:
        return nullcontext()
    return one_thread(unless=multiplications >= LARGE)
