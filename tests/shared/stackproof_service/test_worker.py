from stackproof_service.messaging import worker


class Rounds:
    """A stop signal that lets the jobs' loop go round a number of times."""

    def __init__(self, count):
        self.left = count

    def is_set(self):
        return self.left == 0

    def wait(self, _seconds):
        self.left -= 1


def beats_in(rounds, *other_jobs):
    beats = []
    worker._run_periodically("replay", [*other_jobs, lambda: beats.append(1)], Rounds(rounds))
    return len(beats)


def test_a_worker_stuck_in_a_task_stops_its_heartbeat_until_the_task_ends(monkeypatch):
    with worker._current_task:
        assert beats_in(2) == 2
        monkeypatch.setattr(worker, "STUCK_AFTER", -1)
        assert beats_in(2) == 0
    assert beats_in(2) == 2


def test_a_failing_job_stops_no_other():
    assert beats_in(3, lambda: 1 / 0) == 3
