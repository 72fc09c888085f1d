"""Safety through several restores, of the account database alone."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from stackproof_account import outbox
from stackproof_account.models import Base, Player, db
from stackproof_account.restoring import carry_over, read_replaced
from stackproof_ops.backups import snapshot
from stackproof_ops.copying import replace_rows, sqlite_twin
from stackproof_service.clock import now_ms

pytestmark = pytest.mark.usefixtures("quick_hashes")


def back_up(file):
    began_at = now_ms()
    snapshot(db, file)
    return file, began_at


def restore(backup, *, keep_tokens=False):
    file, began_at = backup
    with closing(sqlite_twin(db, file)) as twin, db.write() as session:
        replaced = read_replaced(session)
        replace_rows(twin, db, session)
        carried = carry_over(session, replaced, began_at, keep_tokens=keep_tokens)
    outbox.resend_all()
    return carried


def lose_everything():
    with db.write() as session:
        for table in reversed(Base.metadata.sorted_tables):
            session.execute(sa.delete(table))


def ban(username):
    with db.write() as session:
        player = session.scalars(sa.select(Player).filter_by(username=username)).one()
        player.banned = True
        outbox.announce(session, player, standing_changed=True)


def test_restoring_too_old_a_backup_and_then_the_right_one_undoes_no_safety(api, tmp_path):
    api.sign_up("veteran")
    too_old = back_up(tmp_path / "too-old.db")
    tokens = {name: api.sign_up(name) for name in ("cheat", "leaver", "robbed")}
    right = back_up(tmp_path / "right.db")
    ban("cheat")
    assert api("DELETE", "/accounts/me", tokens["leaver"], password=api.password).status_code == 204
    change = {"current_password": api.password, "password": "a new long password"}
    assert api("PUT", "/accounts/me/password", tokens["robbed"], **change).status_code < 300

    restore(too_old)
    counts = restore(right).counts
    assert [counts[name] for name in ("bans", "deletions", "passwords")] == [1, 1, 1]
    assert [api.log_in(name).status_code for name in ("leaver", "robbed")] == [401, 401]
    assert api.log_in("robbed", "a new long password").status_code == 201


@pytest.mark.parametrize(("keep_tokens", "status"), [(False, 401), (True, 200)])
def test_a_blind_restore_that_is_run_again_is_still_blind(api, tmp_path, keep_tokens, status):
    token = api.sign_up("veteran")
    backup = back_up(tmp_path / "backup.db")
    lose_everything()
    assert [restore(backup, keep_tokens=keep_tokens).is_blind for _ in range(2)] == [True, True]
    assert api("GET", "/accounts/me", token).status_code == status


def test_a_ban_made_after_a_blind_restore_holds_through_the_next(api, tmp_path):
    api.sign_up("cheat")
    older = back_up(tmp_path / "older.db")
    api.sign_up("newcomer")
    newer = back_up(tmp_path / "newer.db")
    lose_everything()
    restore(older)
    ban("cheat")
    carried = restore(newer)
    assert (carried.is_blind, carried.counts["bans"]) == (True, 1)
