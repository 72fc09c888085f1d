"""Who may have a replay, and how a long one is served."""

import gzip
import json
from dataclasses import replace

import pytest

from stackproof_replay import archive, concealment, downloads, tasks
from stackproof_service.clock import now_ms
from stackproof_service.messaging.messages import AskGames, GameStatus, Settle
from tests.support.replay_service import BOB, BOSS, refused, sent, settle, submit, taken
from tests.support.runs import dropping

PLAYING = GameStatus(decided=False, tournament_id="cup", match_id="final", opponent_id=BOB.id)


def record_status(status):
    tasks.settle(Settle(verdicts=[], games={"a game": status}))


def asked():
    concealment.ask_scoring()
    return [game for message in taken("scoring", AskGames) for game in message.games]


def test_replay_asks_about_a_game_until_it_is_decided_and_a_late_answer_changes_nothing():
    run = submit(in_tournament=True)
    settle(run)
    record_status(PLAYING)
    for _ in range(2):
        assert (asked(), archive.find(run)["concealed"]) == (["a game"], True)
    record_status(replace(PLAYING, decided=True))
    record_status(PLAYING)
    assert (asked(), archive.find(run)["concealed"]) == ([], False)


def test_a_moderator_who_is_the_opponent_is_refused_like_anyone():
    run = submit(in_tournament=True)
    settle(run)
    record_status(PLAYING)
    record, opponent = archive.find(run), replace(BOB, roles=["moderator"])
    assert refused(downloads.require_access, record, opponent.id, opponent) == "game_undecided"
    assert refused(downloads.require_access, record, BOSS.id, None) == "game_undecided"
    downloads.require_access(record, BOSS.id, BOSS)


@pytest.mark.parametrize("decided", [False, True])
def test_a_ticket_stops_excusing_a_copy_once_the_opponents_replay_is_public(decided):
    first = dropping(1)
    settle(submit(first, in_tournament=True))
    record_status(replace(PLAYING, decided=decided))
    submit(first, in_tournament=True, player=BOB, received_at=now_ms() + 1)
    assert [run.seed_was_public for run in sent()] == [False, decided]


def test_a_long_replay_is_written_once_and_is_the_run_that_was_sent(monkeypatch):
    run = dropping(1) | {"inputs": [[stamp, "cw"] for stamp in range(5000)], "meta": {"a": "é"}}
    run_id = submit(run)
    first = downloads.gzipped(run_id)
    monkeypatch.delattr(downloads, "_write")
    assert downloads.gzipped(run_id) == first
    assert json.loads(gzip.decompress(first)) == run
    assert json.loads(downloads.as_json(archive.find(run_id))) == run
