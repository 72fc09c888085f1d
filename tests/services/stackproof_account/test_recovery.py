from urllib.parse import parse_qs

import pytest

from stackproof_account import codes
from stackproof_account.bootstrap import create_admin
from stackproof_service.clock import now_ms

NEW = "a new password"


@pytest.fixture
def ann(api):
    return api("POST", "/accounts", username="ann", password=api.password).json


def recover(api, code, username="ann", password=NEW):
    return api("POST", "/sessions/recovery", username=username, code=code, password=password)


def link_for(api, username, token):
    return api("POST", f"/admin/players/{username}/recovery-link", token, reason="Asked")


def test_a_code_sets_a_password_once_and_ends_every_token(api, ann):
    bot = api("POST", "/tokens", ann["token"], name="bot").json["token"]
    token = recover(api, ann["recovery_codes"][0]).json["token"]

    assert (api.log_in("ann").status_code, api.log_in("ann", NEW).status_code) == (401, 201)
    assert {api("GET", "/tokens", old).status_code for old in (ann["token"], bot)} == {401}
    assert recover(api, ann["recovery_codes"][0]).json["code"] == "bad_code"
    assert api("GET", "/accounts/me/recovery-codes", token).json == {"left": 7}


def test_a_code_may_be_typed_as_it_was_read_from_paper(api, ann):
    typed = ann["recovery_codes"][0].upper().replace("-", " ").replace("0", "O").replace("1", "l")
    assert recover(api, f" {typed}\n", " ANN").status_code == 201


def test_a_code_is_not_spent_on_another_name_or_on_too_short_a_password(api, ann):
    api.sign_up("bob")
    code = ann["recovery_codes"][0]
    assert [recover(api, code, name).status_code for name in ("bob", "nobody")] == [403, 403]
    assert recover(api, code, password="short").status_code == 422
    assert recover(api, code).status_code == 201


def test_the_last_code_brings_a_new_set(api, ann):
    sets = [recover(api, code).json["recovery_codes"] for code in ann["recovery_codes"]]
    assert list(map(len, sets)) == [0] * 7 + [8]


def test_new_codes_need_the_password_and_end_the_old_ones(api, ann):
    path = "/accounts/me/recovery-codes"
    assert api("POST", path, ann["token"], password="a bad guess").status_code == 403
    fresh = api("POST", path, ann["token"], password=api.password).json["recovery_codes"]
    assert recover(api, ann["recovery_codes"][0]).status_code == 403
    assert recover(api, fresh[0]).status_code == 201


def test_an_admins_link_works_once_is_logged_and_replaces_the_codes(api, ann):
    admin = create_admin()
    earlier, link = (link_for(api, "ann", admin).json for _ in range(2))
    assert parse_qs(link["path"].removeprefix("/recover#")) == {
        "name": ["ann"],
        "code": [link["code"]],
    }
    assert api.log_in("ann").status_code == 201
    assert recover(api, earlier["code"]).status_code == 403
    assert len(recover(api, link["code"]).json["recovery_codes"]) == 8
    for spent in (link["code"], ann["recovery_codes"][0]):
        assert recover(api, spent).status_code == 403
    entry = api("GET", "/admin/logs/accounts?player=ann", admin).json["entries"][0]
    assert (entry["action"], entry["reason"]) == ("recovery_link", "Asked")


def test_a_link_ends_after_a_day_or_when_the_player_changes_their_password(api, ann, monkeypatch):
    admin = create_admin()
    code = link_for(api, "ann", admin).json["code"]
    with monkeypatch.context() as later:
        later.setattr(codes, "now_ms", lambda: now_ms() + codes.LINK_LIFETIME_MS)
        assert recover(api, code).status_code == 403
    api("PUT", "/accounts/me/password", ann["token"], current_password=api.password, password=NEW)
    assert recover(api, code).status_code == 403


def test_a_moderator_cannot_issue_a_link(api, ann):
    api("PUT", "/admin/players/ann/roles", create_admin(), roles=["moderator"])
    assert link_for(api, "admin", ann["token"]).status_code == 403


def test_a_password_reset_ends_the_codes_that_a_thief_may_hold(api, ann):
    api("POST", "/admin/players/ann/password-reset", create_admin())
    assert recover(api, ann["recovery_codes"][0]).status_code == 403
