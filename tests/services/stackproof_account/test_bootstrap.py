from stackproof_account.bootstrap import admin_link, create_admin, needs_first_admin


def me(api, token):
    return api("GET", "/accounts/me", token).json


def test_a_second_call_gives_another_token_for_the_same_admin(api):
    first, second = create_admin(), create_admin()
    assert first != second
    assert me(api, first) == me(api, second)
    assert (me(api, first)["username"], me(api, first)["roles"]) == ("admin", ["admin"])


def test_nobody_can_sign_up_as_the_admin_before_there_is_one(api):
    for name in ("admin", "ADMIN", "adrnin", "adm1n"):
        answer = api("POST", "/accounts", username=name, password=api.password)
        assert (answer.status_code, answer.json["code"]) == (409, "name_taken")


def test_the_admin_has_no_password_until_it_resets_its_own(api):
    token = create_admin()
    assert api.log_in("admin").status_code == 401
    password = api("POST", "/admin/players/admin/password-reset", token).json["password"]
    assert api.log_in("admin", password).status_code == 201
    assert me(api, token)["roles"] == ["admin"]


def test_the_operator_gets_back_in_after_being_renamed_demoted_and_banned(api):
    founder, usurper = create_admin(), api.sign_up("usurper")
    api("PUT", "/admin/players/usurper/roles", founder, roles=["admin"])
    api("PATCH", "/accounts/me", founder, username="boss")
    api("PUT", "/admin/players/boss/roles", usurper, roles=["organiser"])
    assert api("POST", "/admin/players/boss/ban", usurper, reason="mine now").json["banned"]

    back = me(api, create_admin())
    assert (back["username"], back["banned"]) == ("boss", False)
    assert back["roles"] == ["admin", "organiser"]


def test_a_deleted_admin_is_replaced_by_a_new_account_and_never_by_a_strangers(api):
    founder, stranger = create_admin(), api.sign_up("admin2")
    api.sign_up("deputy")
    api("PUT", "/admin/players/deputy/roles", founder, roles=["admin"])
    password = api("POST", "/admin/players/admin/password-reset", founder).json["password"]
    assert api("DELETE", "/accounts/me", founder, password=password).status_code == 204

    assert me(api, create_admin())["username"] == "admin3"
    assert me(api, stranger)["roles"] == []


def test_the_operators_link_makes_one_account_an_admin_once(api):
    create_admin()
    ann, bob = api.sign_up("ann"), api.sign_up("bob")
    replaced, link = admin_link(), admin_link()
    assert needs_first_admin()

    assert api("POST", "/accounts/me/admin", bob, code=replaced.code).json["code"] == "bad_code"
    assert api("POST", "/accounts/me/admin", ann, code=link.code).json["roles"] == ["admin"]
    assert api("POST", "/accounts/me/admin", bob, code=link.code).json["code"] == "bad_code"
    assert not needs_first_admin()


def test_a_recovery_code_makes_nobody_an_admin_and_the_link_recovers_no_account(api):
    ann = api("POST", "/accounts", username="ann", password=api.password).json
    code = ann["recovery_codes"][0]
    assert api("POST", "/accounts/me/admin", ann["token"], code=code).status_code == 403
    for name in ("ann", "nobody"):
        form = {"username": name, "code": admin_link().code, "password": "a new password"}
        assert api("POST", "/sessions/recovery", **form).status_code == 403
