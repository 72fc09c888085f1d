from argon2 import PasswordHasher, extract_parameters

from stackproof_account import passwords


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
