from datetime import date

import pytest

from stackproof.audit.board_checks import check_order
from stackproof.audit.boards import Board, Contest, Entry, Garbled, Page
from stackproof.audit.findings import Weight
from stackproof.client import Client
from tests.support.scripted_server import ScriptedServer

DAY = date(2030, 1, 1)


def board(mode="sprint", timing="any", period="all"):
    return Board(Contest(mode, 1), "human", timing, period, DAY)


def stated(rank, name, *, at="2030-01-01T12:00:00Z", ranked_ms=None, **result):
    return {
        "rank": rank,
        "player": {"id": name, "username": name},
        "run_id": f"{name}{rank}",
        "result": result,
        "timing": "live" if ranked_ms else "offline",
        "ranked_ms": ranked_ms,
        "paced": False,
        "received_at": at,
    }


def faults(board, *pages):
    total = pages[-1][-1]["rank"]
    found = check_order(board, [Page(list(map(Entry.parse, page)), total) for page in pages])
    return [(each.weight, each.text) for each in found]


def test_the_live_board_goes_by_ranked_time_and_the_other_by_the_logs():
    page = [stated(1, "ann", time_ms=9, ranked_ms=9), stated(2, "bea", time_ms=8, ranked_ms=12)]
    assert faults(board(timing="live"), page) == []
    assert faults(board(timing="any"), page) == [(Weight.FIRM, "it beats run ann1, above it")]


@pytest.mark.parametrize(
    ("mode", "better", "worse"),
    [
        ("marathon", {"score": 9}, {"score": 8}),
        ("1024-puzzle", {"pieces": 3}, {"pieces": 4}),
        ("tetradrop", {"moves": 3, "steps": 9}, {"moves": 4, "steps": 4}),
        ("tetradrop", {"moves": 3, "steps": 8}, {"moves": 3, "steps": 9}),
        ("sprint", {"time_ms": 5, "at": "2030-01-01T11:59:59.999Z"}, {"time_ms": 5}),
    ],
)
def test_each_mode_has_its_order_and_a_tie_goes_to_the_earlier_run(mode, better, worse):
    assert faults(board(mode), [stated(1, "bea", **better), stated(2, "ann", **worse)]) == []
    assert faults(board(mode), [stated(1, "ann", **worse), stated(2, "bea", **better)]) != []


def test_a_second_entry_or_a_skipped_rank_is_firm_on_one_page_and_a_doubt_across_two():
    first, second = stated(1, "ann", time_ms=1), stated(3, "ann", time_ms=2)
    texts = ["rank 3 follows 1", "ann is on the board already, with run ann1"]
    assert faults(board(), [first, second]) == [(Weight.FIRM, text) for text in texts]
    assert faults(board(), [first], [second]) == [(Weight.DOUBT, text) for text in texts]


def test_a_board_starts_at_rank_one():
    assert faults(board(), [stated(2, "ann", time_ms=1)]) == [
        (Weight.FIRM, "it comes first, with rank 2")
    ]


def test_a_period_admits_runs_by_iso_week_in_utc():
    times = ["2029-12-31T00:00:00Z", "2030-01-07T00:30:00+01:00", "2029-12-30T23:59:59Z"]
    admitted = [board(period="week").admits(Entry.parse(stated(1, "ann", at=at))) for at in times]
    assert admitted == [True, True, False]


@pytest.mark.parametrize(
    "entry",
    [
        None,
        stated("1", "ann", time_ms=1),
        stated(1, "ann", time_ms="fast"),
        stated(1, "ann", time_ms=1, at="soon"),
        stated(1, "ann", time_ms=1) | {"player": []},
    ],
)
def test_an_entry_in_the_wrong_shape_is_garbled(entry):
    with (
        ScriptedServer({"entries": [entry], "next": None, "total": 1}) as server,
        pytest.raises(Garbled),
    ):
        board().read(Client(server.url))


def test_pages_that_go_round_in_a_circle_end_the_reading():
    pages = [{"entries": [stated(1, "ann", time_ms=1)], "next": n, "total": 1} for n in "aba"]
    with ScriptedServer(*pages) as server, pytest.raises(Garbled, match="circle"):
        board().read(Client(server.url))
