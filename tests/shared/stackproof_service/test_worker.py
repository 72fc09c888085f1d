from stackproof_service import worker


class Rounds:
    """A stop signal that lets the chores' loop go round a number of times."""

    def __init__(self, count):
        self.left = count

    def is_set(self):
        return self.left == 0

    def wait(self, _seconds):
        self.left -= 1


def beats_in(rounds, *other_chores):
    beats = []
    worker._do_chores("replay", [*other_chores, lambda: beats.append(1)], Rounds(rounds))
    return len(beats)


def test_a_worker_stuck_in_a_task_stops_its_heartbeat_until_the_task_ends(monkeypatch):
    with worker._task_in_hand:
        assert beats_in(2) == 2
        monkeypatch.setattr(worker, "STUCK_AFTER", -1)
        assert beats_in(2) == 0
    assert beats_in(2) == 2


def test_a_failing_chore_stops_no_other():
    assert beats_in(3, lambda: 1 / 0) == 3
