import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from stackproof_service.batching import Batcher
from tests.support.platform import wait_until


def submit_during_a_batch(items):
    """0 answers alone, and `items` arrive meanwhile. A batch that holds 13 fails."""
    batches, go_on = [], threading.Event()

    def batch(numbers):
        batches.append(sorted(numbers))
        go_on.wait()
        if 13 in numbers:
            raise OSError("disk full")
        return [number * number for number in numbers]

    batcher = Batcher(batch)
    with ThreadPoolExecutor(1 + len(items)) as pool:
        answers = [pool.submit(batcher.submit, 0)]
        wait_until(lambda: batches)
        answers += [pool.submit(batcher.submit, item) for item in items]
        wait_until(lambda: len(batcher._waiting) == len(items))
        go_on.set()
    return batcher, batches, answers


def test_those_who_arrive_during_a_batch_share_the_next_and_each_gets_its_own_answer():
    _, batches, answers = submit_during_a_batch([1, 2, 3])
    assert batches == [[0], [1, 2, 3]]
    assert [answer.result() for answer in answers] == [0, 1, 4, 9]


def test_a_failed_batch_fails_all_its_callers_and_no_others():
    batcher, _, (before, *failed) = submit_during_a_batch([12, 13])
    for answer in failed:
        with pytest.raises(OSError, match="disk full"):
            answer.result()
    assert (before.result(), batcher.submit(5)) == (0, 25)


def test_no_caller_is_left_behind_in_a_crowd():
    batcher = Batcher(lambda numbers: [-number for number in numbers])
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(batcher.submit, range(3000))) == [-number for number in range(3000)]
