from stackproof.engine.search import PROGRESS_EVERY, Outcome, cheapest


def search(roads, **options):
    """Search from "a" to "z" along roads written as (from, to, cost)."""
    return cheapest(
        "a",
        lambda here: [(to, cost, to) for start, to, cost in roads if start == here],
        lambda here: here == "z",
        enumerate,
        **options,
    )


def count_for_ever(**options):
    return cheapest(0, lambda n: [("up", 1, n + 1)], lambda n: False, enumerate, **options)


def test_a_cheaper_solution_beats_a_shorter_one():
    solution = search([("a", "z", 3), ("a", "b", 1), ("b", "c", 0), ("c", "z", 1)])
    assert (solution.outcome, solution.cost) == (Outcome.SOLVED, 2)
    assert solution.inputs == ((0, "b"), (1, "c"), (2, "z"))


def test_fewer_moves_break_a_tie():
    roads = [("a", "b", 0), ("b", "c", 0), ("c", "z", 2), ("a", "d", 1), ("d", "z", 1)]
    assert search(roads).inputs == ((0, "d"), (1, "z"))


def test_there_is_no_solution_once_every_state_has_been_seen():
    solution = search([("a", "b", 1), ("b", "a", 0)])
    assert (solution.outcome, solution.states, solution.inputs) == (Outcome.NONE, 2, ())


def test_the_search_stops_at_its_limit_and_says_what_it_has_ruled_out():
    solution = count_for_ever(limit=10)
    assert (solution.outcome, solution.cost) == (Outcome.LIMIT_REACHED, 10)


def test_a_long_search_reports_its_progress():
    reports = []
    count_for_ever(limit=2 * PROGRESS_EVERY, on_progress=reports.append)
    assert [report.states for report in reports] == [PROGRESS_EVERY, 2 * PROGRESS_EVERY]
