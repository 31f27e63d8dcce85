import threading

import numpy  # noqa: F401 (It loads the BLAS.)
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from subtopic.engine.maths.threads import host_threads, one_thread


def threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


@pytest.fixture(autouse=True)
def host_with_three_threads():
    with threadpool_limits(3, "blas"):
        yield


def test_the_hosts_setting_comes_back_after_nested_blocks_and_errors():
    with pytest.raises(KeyError), one_thread():
        with one_thread():
            assert threads() == {1}
        with host_threads():
            assert threads() == {3}
        assert threads() == {1}
        raise KeyError
    assert threads() == {3}


def test_it_comes_back_when_the_last_of_overlapping_blocks_ends():
    entered, may_leave = threading.Event(), threading.Event()

    def later_block():
        with one_thread():
            entered.set()
            may_leave.wait(30)

    other = threading.Thread(target=later_block)
    with one_thread():
        other.start()
        entered.wait(30)
    meanwhile = threads()
    may_leave.set()
    other.join()
    assert (meanwhile, threads()) == ({1}, {3})
