"""Small products get one BLAS thread, and the user's settings survive."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from helpers.methods.threads import LARGE, one_thread, threads_for


def counts():
    return {info["num_threads"] for info in threadpool_info() if info["user_api"] == "blas"}


@pytest.fixture(autouse=True)
def usual():
    if max(counts(), default=1) == 1:
        pytest.skip("needs a BLAS with several threads")
    return counts()


def test_blocks_nest_and_only_large_products_get_the_users_threads(usual):
    with threadpool_limits(3):
        with one_thread():
            assert counts() == {1}
            with threads_for(LARGE):
                assert counts() == {3}
                with threads_for(LARGE / 10):
                    assert counts() == {1}
                assert counts() == {3}
            assert counts() == {1}
        assert counts() == {3}
    with threadpool_limits(1), threads_for(LARGE):
        assert counts() == {1}
    assert counts() == usual


def test_a_decorated_function_restores_the_threads_when_it_is_interrupted(usual):
    @one_thread()
    def job():
        raise KeyboardInterrupt(counts())

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt, match=r"\{1\}"):
            job()
        assert counts() == usual


def test_overlapping_python_threads_restore_the_threads(usual):
    entered, may_leave = Event(), Event()

    @one_thread()
    def job():
        entered.set()
        return may_leave.wait(30)

    with ThreadPoolExecutor(4) as pool:
        with one_thread():  # first in, and first out
            other = pool.submit(job)
            assert entered.wait(30)
        may_leave.set()
        assert other.result() and counts() == usual
        assert all(pool.map(lambda _: job(), range(2000)))
        assert counts() == usual
        assert pool.submit(one_thread()(counts)).result() == {1}
        assert one_thread()(counts)() == {1}
