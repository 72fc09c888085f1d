import pytest

from stackproof_account import following
from stackproof_account.bootstrap import create_admin


def names(answer):
    return [entry["username"] for entry in answer.json["entries"]]


def test_a_search_finds_current_names_with_the_nearest_first_and_pages(api, quick_hashes):
    for name in ("Joanna", "annette", "Ann", "bob", "a_n"):
        api.sign_up(name)
    api("PATCH", "/accounts/me", api.sign_up("anneke"), username="zed")

    first = api("GET", "/players?q=@ANN&limit=2")
    rest = api("GET", f"/players?q=ann&cursor={first.json['next']}")
    assert (names(first), names(rest)) == (["Ann", "annette"], ["Joanna"])
    assert (names(api("GET", "/players?q=a_")), names(api("GET", "/players?q=%25"))) == (
        ["a_n"],
        [],
    )


def test_only_staff_find_the_banned_and_nobody_finds_the_deleted(api):
    admin = create_admin()
    api.sign_up("dan")
    api("POST", "/admin/players/dan/ban", admin, reason="Cheating")
    api("DELETE", "/accounts/me", api.sign_up("dana"), password=api.password)

    assert names(api("GET", "/players?q=d")) == ["admin"]
    assert names(api("GET", "/admin/players?q=d", admin)) == ["dan", "admin"]
    assert names(api("GET", "/admin/players?banned=true", admin)) == ["dan"]
    assert names(api("GET", "/admin/players?role=admin", admin)) == ["admin"]
    assert "ban_reason" not in api("GET", "/players/dan").json


def test_following_reaches_scoring_and_survives_a_rename(api):
    ann, bob = api.sign_up("ann"), api.sign_up("bob")
    assert [api("PUT", "/accounts/me/following/BOB", ann).status_code for _ in "12"] == [204, 204]
    assert api.sent_to("scoring")[-1].following == [api("GET", "/players/bob").json["id"]]
    api("PATCH", "/accounts/me", bob, username="rob")
    assert names(api("GET", "/accounts/me/following", ann)) == ["rob"]
    assert api("GET", "/exports/account", ann).json["following"][0]["username"] == "rob"

    api("DELETE", "/accounts/me/following/rob", ann)
    assert names(api("GET", "/accounts/me/following", ann)) == []
    assert api("PUT", "/accounts/me/following/ann", ann).status_code == 422


def test_a_deleted_player_frees_their_place_among_those_followed(api, monkeypatch):
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    ann, bob, _ = map(api.sign_up, ("ann", "bob", "cat"))
    api("PUT", "/accounts/me/following/bob", ann)
    assert api("PUT", "/accounts/me/following/cat", ann).json["code"] == "too_many_follows"
    api("DELETE", "/accounts/me", bob, password=api.password)
    assert api("PUT", "/accounts/me/following/cat", ann).status_code == 204


def test_settings_are_merged_by_key_and_are_the_players_own(api):
    ann, bob = api.sign_up("ann"), api.sign_up("bob")
    path = "/accounts/me/settings"
    api("PATCH", path, ann, settings={"das": 100, "keys": {"hold": ["KeyC"]}, "sound": False})
    api("PATCH", path, ann, settings={"das": 80, "keys": None})
    assert api("PATCH", path, ann, settings={"notes": "x" * 33_000}).status_code == 413

    elsewhere = api.log_in("ann").json["token"]
    assert api("GET", path, elsewhere).json == {"settings": {"das": 80, "sound": False}}
    assert api("GET", "/exports/account", ann).json["settings"] == {"das": 80, "sound": False}
    assert api("GET", path, bob).json == {"settings": {}}


def test_kosovo_is_a_country(api):
    token = api("POST", "/accounts", username="ann", password=api.password, country="xk").json
    assert api("GET", "/accounts/me", token["token"]).json["country"] == "XK"


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/1 Firefox/128.0", "Firefox on Linux"),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/120.0 Safari/537.36", "Chrome on Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) Safari/604.1", "Safari on iPhone"),
        ("", "log-in"),
    ],
)
def test_a_log_in_is_named_after_its_device(api, agent, name):
    api.client.environ_base["HTTP_USER_AGENT"] = agent
    assert api("GET", "/tokens", api.sign_up("ann")).json["entries"][0]["name"] == name
