import redis
from limits import parse

from stackproof_account import throttles
from stackproof_service.http.rate_limits import limiter
from stackproof_service.messaging import broker

# Addresses that are set aside for examples. They only label requests made inside this process.
STRANGER, OWNER = "192.0.2.1", "192.0.2.2"


def test_a_guesser_is_stopped_and_the_owner_still_gets_in(api):
    api.sign_up("ann")
    api.sign_up("bob")
    spellings = ["ann", "ANN"] * 6
    guesses = [api.log_in(name, "a bad guess", address=STRANGER) for name in spellings]
    assert [guess.status_code for guess in guesses] == [401] * 10 + [429] * 2
    assert int(guesses[-1].headers["Retry-After"]) > 0
    assert api.log_in("ann", address=STRANGER).status_code == 429
    assert api.log_in("ann", address=OWNER).status_code == 201
    assert api.log_in("bob", address=STRANGER).status_code == 201


def test_a_wrong_password_is_still_refused_plainly_if_redis_dies_as_it_is_counted(api, monkeypatch):
    count = limiter.limiter.hit

    def dying(limit, *keys, **options):
        if "127.0.0.1 ann" in keys:
            raise redis.ConnectionError
        return count(limit, *keys, **options)

    monkeypatch.setattr(limiter.limiter, "hit", dying)
    assert api.log_in("ann", "a bad guess").status_code == 401


def test_right_passwords_use_up_no_guesses(api):
    api.sign_up("ann")
    assert {api.log_in("ann").status_code for _ in range(12)} == {201}


def test_a_stolen_token_cannot_guess_the_password_freely(api):
    token = api.sign_up("ann")
    guesses = [api("DELETE", "/accounts/me", token, password="a guess") for _ in range(11)]
    assert [guess.status_code for guess in guesses] == [403] * 10 + [429]


def test_a_hall_of_150_signs_up_and_logs_in_from_one_address(api, quick_hashes):
    names = [f"player-{number}x" for number in range(150)]
    for name in names:
        api.sign_up(name)
    assert {api.log_in(name).status_code for name in names} == {201}


def test_sign_ups_are_counted_by_address_and_a_refused_one_uses_up_nothing(api, quick_hashes):
    api.sign_up("ann")
    before = counted("127.0.0.1")
    assert api("POST", "/accounts", username="ann", password=api.password).status_code == 409
    assert counted("127.0.0.1") == before == {1}


def counted(address):
    keys = broker.connection().keys(f"*{address}*sign_up*")
    return {int(count) for count in broker.connection().mget(keys)}


def test_a_guesser_in_the_hall_does_not_lock_out_the_device_that_a_player_has_used(api):
    laptop = api.with_cookies()
    laptop.sign_up("ann")
    guesses = [api.log_in("ann", "a bad guess").status_code for _ in range(11)]
    assert guesses == [401] * 10 + [429]
    assert laptop.log_in("ann").status_code == 201


def browser(api, agent):
    device = api.with_cookies()
    device.client.environ_base["HTTP_USER_AGENT"] = agent
    return device


def test_a_guesser_in_the_hall_does_not_lock_out_a_new_device(api, quick_hashes):
    api.sign_up("ann")
    script, neighbour = browser(api, "curl/8"), browser(api, "Firefox/140")
    neighbour.sign_up("eve")
    for guesser in (script, neighbour):
        guesses = [guesser.log_in("ann", "a bad guess").status_code for _ in range(40)]
        assert guesses == [401] * 10 + [429] * 30
    assert browser(api, "Firefox/140").log_in("ann").status_code == 201


def test_a_guesser_who_poses_as_many_devices_is_stopped_too(api, quick_hashes):
    laptop = api.with_cookies()
    laptop.sign_up("ann")
    guesses = [browser(api, f"curl/{n}").log_in("ann", "a bad guess") for n in range(32)]
    assert [guess.status_code for guess in guesses] == [401] * 30 + [429] * 2
    assert browser(api, "curl/99").log_in("ann").status_code == 429
    assert laptop.log_in("ann").status_code == 201


def test_a_player_who_is_guessed_at_gets_in_on_a_new_device_with_a_recovery_code(api):
    made = api("POST", "/accounts", username="ann", password=api.password).json
    refusal = [api.log_in("ann", "a bad guess") for _ in range(11)][-1]
    assert "recovery code" in refusal.json["detail"]
    form = {"username": "ann", "code": made["recovery_codes"][0], "password": "a new password"}
    assert api("POST", "/sessions/recovery", **form).status_code == 201


def test_former_names_give_no_more_guesses(api):
    api("PATCH", "/accounts/me", api.sign_up("ann"), username="bea")
    guesses = [api.log_in(name, "a bad guess").status_code for name in ["ann", "bea"] * 6]
    assert guesses == [401] * 10 + [429] * 2


def test_guessing_at_many_names_is_slowed_and_the_rest_of_the_hall_logs_in(api, quick_hashes):
    api.sign_up("ann")
    api.sign_up("bob")
    guesses = [api.log_in(f"name{number}", "a bad guess").status_code for number in range(205)]
    assert guesses == [401] * 200 + [429] * 5
    assert [api.log_in("ann", "a bad guess").status_code for _ in range(4)] == [401] * 3 + [429]
    assert [api.log_in("bob", typed).status_code for typed in ("typo", api.password)] == [401, 201]


def test_after_thousands_of_wrong_guesses_only_known_devices_log_in(api, monkeypatch):
    monkeypatch.setattr(throttles, "SUSPECT_ABOVE", parse("1/hour"))
    monkeypatch.setattr(throttles, "BLOCKED_ABOVE", parse("2/hour"))
    laptop = api.with_cookies()
    laptop.sign_up("ann")
    api.sign_up("bob")
    assert [api.log_in("bob", "a bad guess").status_code for _ in range(3)] == [401, 401, 429]
    assert (api.log_in("ann").status_code, laptop.log_in("ann").status_code) == (429, 201)
    assert api.log_in("ann", address=OWNER).status_code == 201
