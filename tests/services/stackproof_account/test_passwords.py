import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from argon2 import PasswordHasher, extract_parameters

from stackproof_account import passwords
from stackproof_service.problems import Problem


def test_a_password_matches_however_its_accents_are_encoded():
    stored = passwords.hash_of("caf\u00e9 au lait")
    assert stored.startswith("$argon2id$")
    assert passwords.matches("cafe\u0301 au lait", stored)
    assert not passwords.matches("cafe au lait", stored)


def test_an_unknown_name_costs_the_same_work_as_a_wrong_password(api, monkeypatch):
    api.sign_up("ann")
    checked, verify = [], PasswordHasher.verify

    def noting(hasher, stored, password):
        checked.append(extract_parameters(stored))
        return verify(hasher, stored, password)

    monkeypatch.setattr(PasswordHasher, "verify", noting)
    wrong, unknown = api.log_in("ann", "a bad guess"), api.log_in("nobody", "a bad guess")
    assert (wrong.status_code, wrong.json) == (401, unknown.json)
    assert checked == [checked[0]] * 2


def test_a_crowd_hashes_two_at_a_time_and_the_overflow_is_asked_to_come_back(
    monkeypatch, wait_until
):
    release, threads = threading.Event(), set()

    def held(_hasher, password):
        threads.add(threading.get_ident())
        release.wait(60)
        return password

    seats = threading.BoundedSemaphore(6)
    monkeypatch.setattr(PasswordHasher, "hash", held)
    monkeypatch.setattr(passwords, "_seats", seats)
    with ThreadPoolExecutor(6) as crowd:
        hashes = crowd.map(passwords.hash_of, "abcdef")
        try:
            wait_until(lambda: seats._value == 0 and len(threads) >= 2)
            with pytest.raises(Problem) as refused:
                passwords.hash_of("g")
        finally:
            release.set()
        assert "".join(hashes) == "abcdef"
    assert refused.value.refusal.status == 503
    assert len(threads) == 2
