"""Challenge links, in the scoring service."""

import pytest

from stackproof_scoring import concealment
from stackproof_scoring.challenges import play
from stackproof_scoring.models import db, players
from stackproof_service.identity.tickets import Ticket
from tests.support.scoring_app import ok, open_scoring, refusal, run_on

THREE_DAYS = 3 * 24 * 60


@pytest.fixture(scope="module")
def scoring(tmp_path_factory):
    with open_scoring(tmp_path_factory.mktemp("scoring")) as opened:
        yield opened


class Duel:
    def __init__(self, scoring, mode="sprint"):
        self.scoring = scoring
        self.host, self.friend = scoring.players(2)
        made = ok(scoring.call("POST", "/challenges", self.host, json={"mode": mode}))
        self.path = f"/challenges/{made['id']}"

    def ask(self, player, **options):
        return self.scoring.call("POST", f"{self.path}/tickets", player, **options)

    def play(self, player, *arguments, **outcome):
        run = run_on(ok(self.ask(player)), *arguments, **outcome)
        self.scoring.rank(run)
        return run

    def show(self):
        return ok(self.scoring.call("GET", self.path))

    def result(self):
        shown = self.show()
        names = {self.host.id: "host", self.friend.id: "friend"}
        return shown["status"], shown["winner"] and names[shown["winner"]["id"]]


def is_revealed(run):
    with db.read() as session:
        return concealment.statuses_of(session, [run.submission.game])[run.submission.game].decided


@pytest.mark.parametrize(
    ("mode", "host", "friend", "winner"),
    [
        ("sprint", {"time_ms": 50_000}, {"time_ms": 60_000}, "host"),
        ("sprint", {"time_ms": 50_000, "lag_ms": 20_000}, {"time_ms": 60_000}, "friend"),
        ("sprint", {"time_ms": 50_000}, {"time_ms": 50_000}, None),
        ("40-lines", {"time_ms": 90_000}, {"lines": 39, "reason": "not_completed"}, "host"),
        ("sprint", {"lines": 3}, {"lines": 4}, "friend"),
        ("sprint", {"time_ms": 50_000, "reason": "wrong_claim"}, {"lines": 0}, "friend"),
        ("marathon", {"score": 900}, {"score": 800}, "host"),
        ("marathon", {"score": 900, "timing": "offline"}, {"score": 800}, "friend"),
    ],
)
def test_the_better_run_that_counts_wins(scoring, mode, host, friend, winner):
    duel = Duel(scoring, mode)
    first = duel.play(duel.host, **host)
    assert (duel.result(), is_revealed(first)) == (("open", None), False)
    duel.play(duel.friend, **friend)
    assert (duel.result(), is_revealed(first)) == (("finished", winner), True)


def test_each_player_gets_one_ticket_on_the_same_seed_and_a_third_gets_none(scoring):
    duel = Duel(scoring)
    first = ok(duel.ask(duel.friend, json={"countdown_ms": 3000}, scope="play"))
    scoring.skip(seconds=60)
    again = ok(duel.ask(duel.friend, json={"countdown_ms": 3000}))
    assert again["ticket"] == first["ticket"]
    assert again["starts_in_ms"] <= -57_000
    hosts = Ticket.unseal(ok(duel.ask(duel.host))["ticket"])
    assert hosts.seed == first["seed"]
    assert (Ticket.unseal(first["ticket"]).seed_was_known, hosts.seed_was_known) == (False, True)
    assert hosts.issued_at >= Ticket.unseal(first["ticket"]).issued_at + 57_000
    assert refusal(duel.ask(scoring.player())) == (409, "challenge_taken")
    duel.play(duel.friend, 50_000)
    assert refusal(duel.ask(duel.friend)) == (409, "already_played")
    for path in (duel.path, "/challenges", "/exports/challenges"):
        assert first["seed"] not in scoring.call("GET", path, duel.host).text


def test_a_challenge_is_unrated_and_listed_only_for_its_players(scoring):
    duel = Duel(scoring)
    duel.play(duel.host, 50_000)
    duel.play(duel.friend, 60_000)
    assert scoring.entries("/challenges", duel.friend) == [duel.show()]
    assert scoring.entries("/challenges", scoring.player()) == []
    assert scoring.entries("/tournaments") == scoring.entries("/ratings/sprint") == []


def test_the_result_follows_a_moderators_decisions(scoring):
    duel = Duel(scoring)
    held = duel.play(duel.host, 10_000, held=True)
    duel.play(duel.friend, 60_000)
    assert (duel.result(), is_revealed(held)) == (("held", None), True)
    approved = scoring.revise(held, approved=True)
    assert duel.result() == ("finished", "host")
    scoring.revise(approved, removed=True)
    assert duel.result() == ("finished", "friend")
    assert duel.show()["sides"][0]["run"]["not_counted"]["code"] == "removed"


def test_a_challenge_that_nobody_accepts_expires_and_its_replay_opens(scoring):
    duel = Duel(scoring)
    run = duel.play(duel.host, 50_000)
    scoring.skip(minutes=THREE_DAYS + 1)
    assert (duel.result(), is_revealed(run)) == (("expired", None), True)
    assert refusal(duel.ask(duel.friend)) == (409, "challenge_closed")


def test_a_game_begun_before_the_close_keeps_the_replay_hidden_until_its_ticket_expires(scoring):
    duel = Duel(scoring)
    run = duel.play(duel.host, 50_000)
    scoring.skip(minutes=THREE_DAYS - 1)
    ok(duel.ask(duel.friend))
    scoring.skip(minutes=170)
    assert (duel.result(), is_revealed(run)) == (("open", None), False)
    scoring.skip(minutes=11)
    assert (duel.result(), is_revealed(run)) == (("finished", "host"), True)
    assert refusal(duel.ask(duel.friend)) == (409, "challenge_closed")


def test_only_its_maker_withdraws_a_challenge_and_only_until_it_is_accepted(scoring):
    unanswered, accepted = Duel(scoring), Duel(scoring)
    ok(accepted.ask(accepted.friend))
    assert refusal(scoring.call("DELETE", accepted.path, accepted.host)) == (409, "challenge_taken")
    assert scoring.call("DELETE", unanswered.path, unanswered.friend).status_code == 403
    assert scoring.call("DELETE", unanswered.path, unanswered.host).status_code == 204
    assert refusal(unanswered.ask(unanswered.friend)) == (404, "not_found")


def test_puzzles_and_too_many_unanswered_challenges_are_refused(scoring):
    player = scoring.player()

    def make(mode):
        return scoring.call("POST", "/challenges", player, json={"mode": mode})

    assert refusal(make("tetradrop")) == refusal(make("tetrio-40l")) == (422, "invalid")
    made = [ok(make("Sprint"))["id"] for _ in range(play.MOST_UNANSWERED)]
    assert refusal(make("sprint")) == (409, "too_many_challenges")
    assert [one["id"] for one in scoring.entries("/challenges", player, limit=7)] == made[::-1]


def test_deleting_an_account_erases_its_challenges(scoring):
    duel = Duel(scoring)
    duel.play(duel.friend, 50_000)
    scoring.change(duel.friend, deleted=True)
    assert scoring.entries("/challenges", duel.host) == []


def test_a_banned_player_cannot_play_or_win_until_the_ban_is_lifted(scoring):
    duel = Duel(scoring)
    duel.play(duel.host, 50_000)
    banned = scoring.change(duel.friend, banned=True)
    assert refusal(duel.ask(banned)) == (403, "banned")
    scoring.change(banned, banned=False)
    duel.play(duel.friend, 60_000)
    banned = scoring.change(duel.host, banned=True)
    assert duel.result() == ("finished", "friend")
    assert scoring.entries("/exports/challenges", banned)[0]["sides"][0]["banned"]
    scoring.change(banned, banned=False)
    assert duel.result() == ("finished", "host")


def test_a_new_name_shows_at_once(scoring):
    duel = Duel(scoring)
    scoring.change(duel.host, username="renamed")
    assert duel.show()["sides"][0]["player"]["username"] == "renamed"


def test_after_a_restore_an_older_challenges_seed_counts_as_known(scoring):
    duel = Duel(scoring)
    scoring.skip(seconds=1)
    with db.write() as session:
        players.note_restore(session)
    assert Ticket.unseal(ok(duel.ask(duel.host))["ticket"]).seed_was_known
