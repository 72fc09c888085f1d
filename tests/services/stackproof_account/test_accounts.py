import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from stackproof_account import names, passwords, tokens
from stackproof_account.bootstrap import create_admin
from stackproof_account.models import db


def test_the_migrations_make_the_tables_that_the_models_describe(api):
    with db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


def test_deletion_leaves_nothing_of_the_player_in_any_table_or_message(api):
    admin, token = create_admin(), api.sign_up("Marguerite")
    api("PATCH", "/accounts/me", token, username="Margot", country="LU")
    api("POST", "/tokens", token, name="Margot's laptop")
    api("PATCH", "/accounts/me/settings", token, settings={"skin": "Margot's"})
    api("POST", "/admin/players/Margot/recovery-link", admin)
    api("POST", "/admin/players/Margot/ban", admin, reason="Margot admitted it")
    assert api("DELETE", "/accounts/me", token, password=api.password).status_code == 204

    with db.read() as session:
        rows = [session.execute(sa.select(table)).all() for table in db.metadata.sorted_tables]
    tombstone = api.sent_to("scoring")[-1]
    assert tombstone.deleted
    for trace in ("marg", "'lu'", "argon2", "recovery_code"):
        assert trace not in f"{rows} {tombstone}".lower()
    ban = api("GET", "/admin/logs/accounts", admin).json["entries"][0]
    assert (ban["action"], ban["subject"]) == ("ban", tombstone.username)


def test_one_log_in_too_many_ends_the_oldest_everywhere(api, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 2)
    oldest = api.sign_up("ann")
    newer = [api.log_in("ann").json["token"] for _ in range(2)]
    statuses = [api("GET", "/accounts/me", token).status_code for token in (oldest, *newer)]
    assert statuses == [401, 200, 200]
    first, last = api.sent_to("replay")
    assert not last.honours(first.live_tokens[0])


def test_one_play_token_too_many_is_refused_and_ends_none(api, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 2)
    token = api.sign_up("ann")
    answers = [api("POST", "/tokens", token, name="bot") for _ in range(3)]
    assert [answer.json.get("code") for answer in answers] == [None, None, "too_many_tokens"]
    assert len(api("GET", "/tokens", token).json["entries"]) == 3


def test_names_cannot_be_hoarded_but_an_old_one_can_always_be_taken_back(api, monkeypatch):
    monkeypatch.setattr(names, "MOST_NAMES", 2)
    token = api.sign_up("ann")
    renames = [api("PATCH", "/accounts/me", token, username=n).json for n in ("bea", "cat", "Ann")]
    assert [each.get("code") for each in renames] == [None, "too_many_names", None]
    assert api("GET", "/players/bea").json["username"] == "Ann"


def test_a_password_that_is_reset_while_it_is_being_checked_does_not_log_in(api, monkeypatch):
    admin, matches = create_admin(), passwords.matches
    api.sign_up("ann")

    def overtaken(password, stored):
        api("POST", "/admin/players/ann/password-reset", admin)
        return matches(password, stored)

    monkeypatch.setattr(passwords, "matches", overtaken)
    assert api.log_in("ann").status_code == 401
