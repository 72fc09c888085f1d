import sqlalchemy as sa

from stackproof_account import outbox
from stackproof_account.bootstrap import create_admin
from stackproof_account.models import db

BACK_TO_THE_FIRST_MIGRATION = (
    "DROP TABLE one_time_codes",
    "DROP TABLE settings",
    "DROP TABLE restores",
    "ALTER TABLE players DROP COLUMN following",
    "ALTER TABLE players DROP COLUMN ban_reason",
    "UPDATE alembic_version SET version_num = '0001'",
)


def test_the_last_admin_cannot_be_demoted_banned_or_deleted(api):
    admin = create_admin()
    password = api("POST", "/admin/players/admin/password-reset", admin).json["password"]
    api.sign_up("exile")
    api("PUT", "/admin/players/exile/roles", admin, roles=["admin"])
    api("POST", "/admin/players/exile/ban", admin, reason="A banned admin is no admin")

    attempts = [
        api("PUT", "/admin/players/admin/roles", admin, roles=["moderator"]),
        api("POST", "/admin/players/admin/ban", admin, reason="Tired"),
        api("DELETE", "/accounts/me", admin, password=password),
    ]
    assert {(each.status_code, each.json["code"]) for each in attempts} == {(409, "last_admin")}

    api("DELETE", "/admin/players/exile/ban", admin)
    assert api("PUT", "/admin/players/admin/roles", admin, roles=[]).json["roles"] == []


def test_the_log_is_paged_newest_first(api):
    admin = create_admin()
    api.sign_up("ann")
    api("PUT", "/admin/players/ann/roles", admin, roles=["moderator"])
    api("PUT", "/admin/players/ann/roles", admin, roles=[])
    first = api("GET", "/admin/logs/accounts?limit=2", admin).json
    rest = api("GET", f"/admin/logs/accounts?cursor={first['next']}", admin).json
    actions = [entry["action"] for entry in first["entries"] + rest["entries"]]
    assert actions == ["revoke_moderator", "grant_moderator", "grant_admin"]
    assert rest["next"] is None


def test_a_banned_player_is_told_why_at_log_in_until_the_ban_is_lifted(api):
    admin = create_admin()
    api.sign_up("ann")
    api("POST", "/admin/players/ann/ban", admin, reason="Macros")
    banned = api.log_in("ann").json
    api("DELETE", "/admin/players/ann/ban", admin, reason="Appealed")
    free = api.log_in("ann").json
    assert (banned["banned"], banned["ban_reason"]) == (True, "Macros")
    assert (free["banned"], free["ban_reason"]) == (False, None)
    told = [(state.username, state.ban_reason) for state in api.sent_to("game-logic")]
    assert told == [("admin", None), ("ann", "Macros"), ("ann", None)]


def test_after_a_rename_by_staff_the_old_name_leads_nowhere_and_nobody_can_take_it(api):
    admin, token = create_admin(), api.sign_up("Rude")
    renamed = api("PATCH", "/admin/players/rude", admin, username="Polite", reason="Offensive")
    assert (
        renamed.json["username"] == api("GET", "/accounts/me", token).json["username"] == "Polite"
    )
    assert api.sent_to("scoring")[-1].former_names == []
    assert (api("GET", "/players/Rude").status_code, api.log_in("Rude").status_code) == (404, 401)
    assert api("PATCH", "/accounts/me", token, username="RUDE").json["code"] == "name_taken"
    assert api("POST", "/accounts", username="rude", password=api.password).status_code == 409
    entry = api("GET", "/admin/logs/accounts", admin).json["entries"][0]
    assert (entry["action"], entry["subject"], entry["reason"]) == ("rename", "Polite", "Offensive")


def test_a_refused_rename_changes_nothing(api):
    admin, moderator = create_admin(), api.sign_up("mod")
    api("PUT", "/admin/players/mod/roles", admin, roles=["moderator"])
    api.sign_up("ann")

    def rename(old, new):
        return api("PATCH", f"/admin/players/{old}", moderator, username=new, reason="No").json

    assert rename("ann", "MOD")["code"] == "name_taken"
    assert rename("admin", "boss")["code"] == "forbidden"
    assert api.log_in("ann").status_code == 201
    assert rename("ann", "Ann")["username"] == api("GET", "/players/ann").json["username"] == "Ann"


def test_a_deleted_players_name_leaves_the_reasons_given_about_others(api):
    admin, token = create_admin(), api.sign_up("ann")
    api.sign_up("bob")
    api("POST", "/admin/players/bob/ban", admin, reason="Played for Ann, as planned")
    api("DELETE", "/accounts/me", token, password=api.password)
    logged = api("GET", "/admin/logs/accounts?player=bob", admin).json["entries"][0]["reason"]
    told = api.sent_to("game-logic")[-1].ban_reason
    assert logged == told == "Played for (a deleted player), as planned"


def test_a_ban_from_before_reasons_were_kept_gets_its_reason_from_the_log(api):
    admin = create_admin()
    api.sign_up("ann")
    for method, reason in (("POST", "First"), ("DELETE", "Appealed"), ("POST", "Second")):
        api(method, "/admin/players/ann/ban", admin, reason=reason)
    with db.write() as session:
        for statement in BACK_TO_THE_FIRST_MIGRATION:
            session.execute(sa.text(statement))
    api.sent_to("replay")

    db.migrate()
    outbox.resend_due()
    assert api.log_in("ann").json["ban_reason"] == "Second"
    assert "Second" in [state.ban_reason for state in api.sent_to("replay")]
