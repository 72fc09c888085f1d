"""Data folders that released versions wrote, which every later version must open whole.

`python -m tests.support.released_data` writes this version's into tests/released/. Run it once
for a release that changes what is stored, and never replace the file of an earlier one.
"""

import json
import subprocess
import tarfile
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import sqlalchemy as sa

from stackproof.catalog import PLAYED_HERE, stage_ids
from stackproof_ops.copying import resume_numbering
from stackproof_service.storage.database import Database
from tests.support.platform import ROOT, STACKPROOF, Caller, LocalPlatform, wait_until
from tests.support.runs import dropping, judged, judged_live, played, verdict_on

FOLDER = ROOT / "tests/released"
RELEASES = sorted(FOLDER.glob("*.tar.xz"))
SECRET = "this secret is public, and only for tests"


def unpack(release, data):
    """Fill the folder `data`, and give what the platform that wrote it had answered."""
    _extract(release, data)
    return json.loads((data / "answers.json").read_text())


def unpack_backup(release, folder):
    """Fill `folder` with the backup that the release made of that data."""
    _extract(FOLDER / "backups" / release.name, folder)
    return folder


def copy_to_postgresql(data, service, url):
    """Give an empty database the release's own tables, with the rows of its data folder."""
    old = sa.create_engine(f"sqlite:///{data / service}.db", poolclass=sa.NullPool)
    new = Database(service)
    new.url = sa.make_url(url).set(drivername="postgresql+psycopg")
    with old.connect() as reading, closing(new):
        new.migrate(reading.scalar(sa.text("SELECT version_num FROM alembic_version")))
        tables = sa.MetaData()
        tables.reflect(reading, only=lambda name, _: name != "alembic_version")
        with new.write() as writing:
            for table in tables.sorted_tables:
                for row in reading.execute(sa.select(table).order_by(*table.primary_key)):
                    given = {name: one for name, one in row._asdict().items() if one is not None}
                    writing.execute(sa.insert(table).values(given))
                resume_numbering(writing, table)


def _extract(archive_file, folder):
    folder.mkdir(parents=True)
    with tarfile.open(archive_file) as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())


def log_in(platform, answers, username):
    form = {"username": username, "password": answers["passwords"][username]}
    session = platform.anonymous.post("/sessions", json=form)
    assert session.status_code == 201, session.text
    return Caller(platform.url, session.json()["token"], username=username)


def assert_opens_whole(platform, answers):
    """Every answer is still given. A later version may add fields, and change none."""
    _wait_until_still(platform)
    keeper = log_in(platform, answers, "keeper")
    for path, then in answers["pages"].items():
        _correct(then)
        assert _as_far_as(then, keeper.get(path).json()) == then, path


def assert_carries_on(platform, answers):
    """Its logs simulate as they did, its open match can be played, and new rows find room."""
    keeper, ada, grace = (log_in(platform, answers, name) for name in ("keeper", "ada", "grace"))
    _reverify_everything(keeper)
    _play_match(answers["running_tournament"], winner=grace, loser=ada)
    wait_until(
        lambda: keeper.get(answers["running_tournament"]).json()["status"] == "finished",
    )
    record = judged(platform.sign_up(), played())
    assert record["status"] == "verified"
    _done(keeper.post(f"/admin/runs/{record['id']}/remove", json={"reason": "A new entry"}))
    _done(keeper.post("/admin/players/ada/ban", json={"reason": "A new entry"}))


def _correct(then):
    """0.1.0 gave a place to those who played no run in a qualifier."""
    if then.get("format") == "qualifier":
        for row in then.get("standings", ()):
            row["place"] = row["best"] and row["place"]


def _as_far_as(then, now):
    """`now` without the fields that `then` lacks."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: _as_far_as(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(_as_far_as, then, now))
    return now


def _done(answer):
    assert answer.ok, answer.text
    return answer.json() if answer.content else None


def _wait_until_still(platform):
    wait_until(lambda: platform.anonymous.get("/health").json()["backlog"] == 0)


def _reverify_everything(admin):
    path = f"/admin/reverifications/{_done(admin.post('/admin/reverifications', json={}))['id']}"
    wait_until(lambda: admin.get(f"{path}?wait=30").json()["status"] == "finished")
    assert admin.entries(f"{path}/differences") == []
    return path


def _start_tournament(admin, players, **form):
    created = _done(admin.post("/admin/tournaments", json={"mode": "marathon", **form}))
    path = f"/tournaments/{created['id']}"
    _done(admin.post(f"/admin{path}/entrants", json={"usernames": [p.username for p in players]}))
    _done(admin.post(f"/admin{path}/start"))
    return path


def _play_game(tournament, player, pieces):
    ticket = _done(player.post(f"{tournament}/tickets?wait=30"))
    return judged(player, dropping(pieces, ticket["seed"]) | {"ticket": ticket["ticket"]})


def _play_match(tournament, *, winner, loser):
    """A busy machine can make a run offline and so upset a game: whoever wins, it is decided."""

    def decided():
        for player, pieces in ((winner, 4), (loser, 1)):
            _play_game(tournament, player, pieces)
        matches = winner.entries(f"{tournament}/matches", player=winner.username, status="open")
        return not any(loser.username in [p["username"] for p in m["players"]] for m in matches)

    wait_until(decided)


def _play_everything(player):
    for mode in PLAYED_HERE.values():
        if mode.is_puzzle:
            solve = [STACKPROOF, "solve", mode.id, stage_ids(mode.id)[0]]
            run = json.loads(subprocess.run(solve, capture_output=True, check=True).stdout)
        else:
            run = played(mode.id, max_pieces=None if mode.must_complete else 30)
        record = judged(player, run | {"client": "released-data/1", "meta": {"das": 100}})
        assert record["status"] == "verified", record


def _get_every_verdict(keeper, ada, grace):
    copied = played()
    records = [
        judged(ada, copied),
        judged(grace, copied),
        judged(grace, played(max_pieces=5)),
        judged(grace, played() | {"claim": {"lines": 3}}),
        *(judged(grace, played(ms_per_piece=40)) for _ in range(2)),
        judged(grace, played()),
    ]
    *_, approved, removed = (record["id"] for record in records)
    _done(keeper.post(f"/admin/runs/{approved}/approve", json={"reason": "Seen on stream"}))
    _done(keeper.post(f"/admin/runs/{removed}/remove", json={"reason": "Spliced, «sorry» 🧱"}))
    _done(grace.post(f"/runs/{records[0]['id']}/reports", json={"reason": "Too good"}))
    statuses = [verdict_on(keeper, record["id"])["status"] for record in records]
    assert statuses == ["verified", *["rejected"] * 3, "held", "verified", "removed"], statuses


def _live_a_little(platform):
    """Use every kind of thing that is stored, and give the answers that show it."""
    keeper, ada = (platform.sign_up(username=name, country="GB") for name in ("keeper", "ada"))
    grace, cheat, leaver = (platform.sign_up(username=n) for n in ("hopper", "cheat", "leaver"))
    robot = platform.sign_up(bot=True, username="robot")
    _done(platform.admin.put("/admin/players/keeper/roles", json={"roles": ["admin"]}))
    grace.username = _done(grace.patch("/accounts/me", json={"username": "grace"}))["username"]
    play_token = _done(ada.post("/tokens", json={"name": "cabinet", "scope": "play"}))["token"]

    _play_everything(ada)
    _get_every_verdict(keeper, ada, grace)
    assert judged_live(robot)["timing"] == "live"
    for player in (cheat, leaver):
        judged(player, played())
    _done(keeper.post("/admin/players/cheat/ban", json={"reason": "Three accounts"}))
    _done(leaver.delete("/accounts/me", json={"password": leaver.password}))

    qualifier = _start_tournament(keeper, [ada, grace], name="Heats", format="qualifier")
    _play_game(qualifier, ada, 3)
    _done(keeper.post(f"/admin{qualifier}/close", json={}))
    knockout = {"format": "single_elimination", "seeds": "per_player"}
    cup = _start_tournament(keeper, [ada, grace, robot], name="Winter Cup", **knockout)
    _play_match(cup, winner=grace, loser=robot)
    _play_match(cup, winner=ada, loser=grace)
    running = _start_tournament(keeper, [ada, grace], name="Spring Cup", **knockout)
    wait_until(lambda: keeper.get(qualifier).json()["status"] == "finished")

    paths = [_reverify_everything(keeper), *_paths(keeper, [qualifier, cup, running])]
    return {
        "passwords": {player.username: player.password for player in (keeper, ada, grace)},
        "play_token": play_token,
        "running_tournament": running,
        "pages": {path: _done(keeper.get(path)) for path in paths},
    }


def _paths(keeper, tournaments):
    yield from ("/admin/logs/accounts", "/admin/logs/runs", "/admin/runs/queue")
    yield from ("/tournaments", "/ratings/marathon", "/players/hopper")
    for tournament in tournaments:
        yield from (tournament, f"{tournament}/matches", f"{tournament}/events")
        yield f"/admin{tournament}/log"
    for name in ("ada", "grace", "robot", "cheat"):
        yield from (f"/admin/players/{name}", f"/players/{name}/runs", f"/players/{name}/bests")
        for record in keeper.entries(f"/players/{name}/runs"):
            yield f"/runs/{record['id']}/replay"
            board = f"/leaderboards/{record['mode']}?date={record['received_at'][:10]}"
            board += f"&stage={record['stage']}" if record["stage"] else ""
            for choice in ("period=all", "period=day", "period=week&country=GB"):
                yield f"{board}&timing=any&{choice}"
            yield f"{board}&division=bot"


def _anonymous(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main():
    release = FOLDER / f"{version('stackproof')}.tar.xz"
    with tempfile.TemporaryDirectory() as scratch:
        platform = LocalPlatform(Path(scratch))
        platform.data.mkdir()
        (platform.data / "secret").write_text(SECRET + "\n")
        with platform:
            answers = _live_a_little(platform)
        (platform.data / "answers.json").write_text(json.dumps(answers, indent=1))
        platform.command("backup", backup := Path(scratch, "backup")).check_returncode()
        (platform.data / "log.jsonl").unlink()  # It has this machine's paths.
        for folder, target in (platform.data, release), (backup, FOLDER / "backups" / release.name):
            with tarfile.open(target, "w:xz") as archive:
                for file in sorted(folder.iterdir()):
                    archive.add(file, file.name, filter=_anonymous)
    print(f"Wrote {release.relative_to(ROOT)}, with {len(answers['pages'])} answers")


if __name__ == "__main__":
    main()
