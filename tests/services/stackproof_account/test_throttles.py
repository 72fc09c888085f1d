import redis

from stackproof_service.http.rate_limits import limiter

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


def test_sign_ups_and_log_ins_are_counted_by_address(api):
    for path, allowed in (("/accounts", 60), ("/sessions", 120)):
        answers = [api("POST", path, address=STRANGER).status_code for _ in range(allowed + 1)]
        assert answers == [422] * allowed + [429]
        assert api("POST", path, address=OWNER).status_code == 422
