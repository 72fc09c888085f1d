from concurrent.futures import ThreadPoolExecutor, as_completed

from stackproof_service.http.lanes import SEATS, Lane
from stackproof_service.problems import Problem


def test_costly_work_waits_its_turn_a_crowd_is_refused_and_cheap_work_passes():
    lane, done = Lane("long jobs"), []

    def work(costly):
        with lane.turn(costly=costly):
            done.append(costly)

    with ThreadPoolExecutor(SEATS) as pool, lane.turn(costly=True):
        jobs = [pool.submit(work, costly=True) for _ in range(SEATS)]
        refused = next(as_completed(jobs, timeout=60)).exception()
        work(costly=False)
        assert done == [False]

    assert isinstance(refused, Problem)
    assert (refused.refusal.status, refused.retry_after) == (503, 5)
    assert done.count(True) == SEATS - 1
    work(costly=True)
