import pytest
import sqlalchemy as sa

from stackproof_account.bootstrap import create_admin
from stackproof_account.models import LiveToken, Player, db


@pytest.mark.parametrize("blank", ["   ", "\t\n", "\u00a0\u3000", "\u200b", "\u202e"])
def test_a_name_or_a_reason_cannot_be_blank(api, blank):
    admin = create_admin()
    assert api("POST", "/tokens", admin, name=blank).json["detail"] == "name: cannot be blank"
    assert api("POST", "/admin/players/admin/ban", admin, reason=blank).status_code == 422


def test_direction_controls_are_not_stored_and_right_to_left_letters_are(api):
    api("POST", "/tokens", api.sign_up("ann"), name="\u202ebot\u2067 בוט")
    with db.read() as session:
        assert session.scalar(sa.select(LiveToken.name).filter_by(scope="play")) == "bot בוט"


def test_direction_controls_that_were_stored_earlier_are_not_served(api):
    token = api.sign_up("ann")
    with db.write() as session:
        session.execute(sa.update(LiveToken).values(name="a\u202eb \\\u202e \\u202e"))
        session.execute(sa.update(Player).values(banned=True, ban_reason="\u202eno"))
    assert api("GET", "/tokens", token).json["entries"][0]["name"] == "ab \\ \\u202e"
    assert api("POST", "/tokens", token, name="x").json["detail"] == "this account is banned: no"


def test_a_password_is_taken_exactly_as_it_is(api):
    assert api("POST", "/accounts", username="ann", password="\u202e" + " " * 8).status_code == 201
    assert api.log_in("ann", " " * 8).status_code == 401
