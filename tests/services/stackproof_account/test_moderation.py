from stackproof_account.bootstrap import create_admin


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
