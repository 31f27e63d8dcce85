import threading

import numpy as np
import pytest
from corpora import themed
from threadpoolctl import threadpool_info, threadpool_limits

import subtopic
from subtopic.engine.maths.points import Points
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


def test_clustering_assigning_and_explaining_use_one_thread_but_an_encoder_has_the_hosts(monkeypatch):
    ours, encoders, scaled = [], [], Points.scaled
    monkeypatch.setattr(Points, "scaled", lambda *arguments: ours.append(threads()) or scaled(*arguments))

    def encode(texts):
        encoders.append(threads())
        return np.array([[text.count(letter) for letter in "aeiou"] for text in texts])

    def used(work):
        ours.clear()
        work()
        return set().union(*ours)

    explained, assigned = (subtopic.cluster(themed(), options={"encoder": encode}) for _ in range(2))
    assert used(lambda: subtopic.cluster(themed())) == {1}
    assert used(lambda: assigned.assign(["A new espresso machine"])) == {1}
    assert used(lambda: explained.explain(explained.clusters[0], 0)) == {1}
    assert (set().union(*encoders), threads()) == ({3}, {3})
