import re

import pytest

from stackproof_scoring.webhooks import discord
from stackproof_scoring.webhooks.payloads import EVENT_TYPES
from tests.support.scoring_app import WHY, ok, run_on

DISCORD_PATH = "/api/webhooks/123456789012345678/a-token"


@pytest.fixture(scope="module")
def faster():
    """Each time beats every earlier one of this module."""
    return iter(range(40_000, 0, -1000)).__next__


def win(cup, winner, loser, time_ms, **options):
    first, second = cup.begin(winner, loser)
    run = run_on(first, time_ms, **options)
    cup.scoring.rank(run, run_on(second, 60_000))
    return run


def test_a_tournament_is_told_in_order_with_names_and_links(scoring, hooks, receiver):
    hooks.add(events=[each for each in EVENT_TYPES if each != "new_record"])
    cup = scoring.start(entrants=2)
    cup.play(2, 1)
    hooks.send()
    assert receiver.types() == [
        "tournament_created",
        "tournament_started",
        "match_opened",
        "match_finished",
        "tournament_finished",
    ]
    (opened,), (finished,) = receiver.data_of("match_opened"), receiver.data_of("match_finished")
    assert (opened["match"]["status"], opened["match"]["winner"]) == ("open", None)
    match = finished["match"]
    assert [(one["username"], one["wins"]) for one in match["players"]] == [
        (cup.name(1), 0),
        (cup.name(2), 1),
    ]
    assert match["winner"]["url"] == f"http://localhost/players/{cup.name(2)}"
    assert match["url"] == f"http://localhost{cup.path}/matches/{cup.match(1)['id']}"
    (ended,) = receiver.data_of("tournament_finished")
    assert [(row["place"], cup.seed(row["player"])) for row in ended["standings"]] == [
        (1, 2),
        (2, 1),
    ]


def test_links_use_the_public_address_if_there_is_one(hooks, receiver):
    hook = hooks.add()
    hooks.configure(public_url="https://cup.example.org/")
    hooks.test(hook)
    assert receiver.data_of("test")[0]["url"] == "https://cup.example.org/"


@pytest.mark.parametrize(
    ("made_at", "expected"),
    [("127.0.0.1:8000", "http://hall.test:8000"), ("cup.test", "http://cup.test")],
)
def test_links_prefer_any_address_to_loopback(scoring, hooks, receiver, made_at, expected):
    assert hooks.add()["links_are_local"]
    hooks.configure(listening_url="http://hall.test:8000")
    options = {"json": {"url": receiver.url}, "base_url": f"http://{made_at}"}
    hook = ok(scoring.call("POST", "/admin/webhooks", scoring.admin, **options))
    assert (hook["links_to"], hook["links_are_local"]) == (expected, False)


def test_a_correction_waits_for_the_result_that_it_corrects(scoring, hooks, receiver):
    cup = scoring.start(entrants=4)
    hooks.add(events=["match_finished", "result_undone"])
    receiver.answer_with(500)
    ok(cup.decide(1, 1))
    ok(cup.rule("DELETE", 1, "/result", json=WHY))
    ok(cup.decide(1, 4))
    ok(cup.decide(2, 2))
    hooks.send()
    scoring.skip(seconds=2)
    hooks.send()
    winners = [each.json["data"]["match"]["winner"] for each in receiver.received]
    assert [winner and cup.seed(winner) for winner in winners] == [1, 2, 1, None, 4]


@pytest.mark.parametrize("cause", ["ban", "removal"])
def test_a_record_taken_off_its_board_is_not_sent(scoring, hooks, receiver, faster, cause):
    cup = scoring.start(entrants=2)
    hook = hooks.add(events=["new_record"])
    record = win(cup, 1, 2, faster())
    if cause == "ban":
        scoring.change(cup.players[0], banned=True)
    else:
        scoring.revise(record, removed=True)
    hooks.test(hook)
    assert receiver.types() == ["test"]
    assert hooks.deliveries(hook)[1]["error"] == "the record was taken off its board"


def test_a_player_is_named_as_they_are_when_it_is_sent(scoring, hooks, receiver):
    hooks.add(events=["match_opened"])
    first, second = scoring.start(entrants=2).players
    scoring.change(first, username="renamed")
    scoring.change(second, username="deleted-2", deleted=True)
    hooks.send()
    (data,) = receiver.data_of("match_opened")
    assert [(one["username"], one["url"]) for one in data["match"]["players"]] == [
        ("renamed", "http://localhost/players/renamed"),
        ("deleted-2", None),
    ]


def test_a_webhook_covers_what_its_owner_runs_at_the_time(scoring, hooks, faster):
    owner, helper = scoring.player(roles=["organiser"]), scoring.player()
    own = scoring.create(entrants=2, by=owner, co_organisers=[helper.username])
    other = scoring.create(entrants=2)
    events = ["tournament_started", "new_record"]
    made = [hooks.add(by, events=events) for by in (owner, helper, scoring.admin)]
    made.append(hooks.add(tournament=other.id, events=events))
    for cup in (own, other):
        ok(cup.manage("POST", "/start"))
        win(cup, 1, 2, faster())
    assert [len(hooks.deliveries(hook)) for hook in made] == [2, 2, 4, 2]

    later = scoring.create(entrants=2, by=owner, co_organisers=[helper.username])
    scoring.change(owner, roles=[])
    scoring.change(helper, banned=True)
    ok(later.manage("POST", "/start"))
    assert [len(hooks.deliveries(hook)) for hook in made] == [2, 2, 5, 2]


def test_a_dry_run_tells_nobody(scoring, hooks):
    cup = scoring.start(entrants=2)
    hook = hooks.add()
    ok(cup.decide(1, 1, "?dry_run=true"))
    assert hooks.deliveries(hook) == []


def test_a_record_is_told_once_and_only_when_it_is_verified(scoring, hooks, receiver, faster):
    record = win(scoring.start(entrants=2), 1, 2, faster())
    hook = hooks.add(events=["new_record"])
    scoring.rank(record)
    scoring.revise(scoring.revise(scoring.revise(record), removed=True), removed=False)
    win(scoring.start(entrants=2), 1, 2, record.key)
    cup = scoring.start(entrants=2)
    held = win(cup, 1, 2, faster(), held=True)
    assert hooks.deliveries(hook) == []

    approved = scoring.revise(held, approved=True)
    scoring.revise(scoring.revise(approved, approved=False), approved=True)
    hooks.send()
    (data,) = receiver.data_of("new_record")
    assert data["player"]["username"] == cup.name(1)
    assert data["run"]["url"] == f"http://localhost/watch/{held.submission.run_id}"
    assert data["board"]["url"] == "http://localhost/leaderboards/sprint?division=human&timing=live"


def test_no_event_has_the_seed_or_ticket_of_an_undecided_game(scoring, hooks, receiver, faster):
    hooks.add()
    cup = scoring.start(entrants=2, seeds="shared")
    first, _ = cup.begin(1, 2)
    scoring.rank(run_on(first, faster()))
    hooks.send()
    assert receiver.types()[-1] == "new_record"
    sent = b"".join(each.body for each in receiver.received).decode()
    assert not [text for text in (first["seed"], first["ticket"], "inputs") if text in sent]


def test_a_deleted_account_takes_its_name_records_and_webhooks(scoring, hooks, receiver, faster):
    cup = scoring.start(entrants=2)
    hook = hooks.add()
    hooks.add(scoring.change(cup.players[0], roles=["admin"]))
    win(cup, 1, 2, faster())
    promoted = scoring.change(cup.players[0])
    scoring.change(promoted, username="deleted-1", deleted=True)
    hooks.send()
    assert [each["id"] for each in scoring.entries("/admin/webhooks", scoring.admin)] == [
        hook["id"]
    ]
    assert receiver.types() == ["match_finished", "tournament_finished"]
    assert not any(cup.name(1).encode() in each.body for each in receiver.received)


def test_a_deleted_tournament_takes_its_webhooks(scoring, hooks):
    cup = scoring.create()
    hook = hooks.add(tournament=cup.id)
    hooks.test(hook)
    assert cup.manage("DELETE", "").status_code == 204
    assert hooks.call("GET", hook).status_code == 404


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://discord.com/api/webhooks/1/token", True),
        ("https://PTB.discordapp.com/api/v10/webhooks/1/token?thread_id=2", True),
        (f"https://relay.test{DISCORD_PATH}", True),
        (f"https://discord.com{DISCORD_PATH}/slack", False),
        ("https://mine.test/api/webhooks/1/token", False),
    ],
)
def test_a_discord_url_is_recognised(url, expected):
    assert discord.is_discord(url) == expected


def test_discord_marks_a_bot(scoring, hooks, receiver):
    hooks.add(format="discord", events=["match_opened"])
    cup = scoring.start(entrants=[scoring.player(), scoring.player(division="bot")])
    hooks.send()
    assert (
        f"**{cup.name(1)}** against **{cup.name(2)}** (bot)."
        in receiver.received[0].json["content"]
    )


def test_discord_gets_a_sentence_for_every_event(scoring, hooks, receiver, faster):
    hook = hooks.add(url=f"http://127.0.0.1:{receiver.port}{DISCORD_PATH}")
    assert (hook["format"], "a-token" in hook["url"]) == ("discord", False)
    cup = scoring.start(entrants=[scoring.player(username=name) for name in ("_ann_", "bob")])
    win(cup, 1, 2, time_ms := faster())
    ok(cup.rule("DELETE", 1, "/result?cascade=true", json=WHY))
    ok(cup.manage("POST", "/cancel", json=WHY))
    hooks.send()
    assert {each["type"] for each in hooks.deliveries(hook)} == set(EVENT_TYPES)
    assert {each.json["content"].rpartition("\n")[0] for each in receiver.received} == {
        "New tournament: **Cup**.",
        "**Cup** has started.",
        r"**Cup**, match 1 is open: **\_ann\_** against **bob**.",
        rf"New record in **Sprint**: **\_ann\_**, 0:{time_ms // 1000}.000.",
        r"**Cup**, match 1: **\_ann\_** beat **bob** 1–0.",
        "**Cup** has finished.\nFirst: **\\_ann\\_**\nSecond: **bob**",
        "**Cup**, match 1: the organiser has undone the result.",
        "**Cup** is running again.",
        "**Cup** was cancelled.",
    }


@pytest.mark.parametrize(
    "name",
    ["@everyone <@1> <@&2> <#3>", "a\n# b\u2028> c", "[x](http://a.test) :x: ||`~~\\", "@" * 100],
)
def test_a_name_is_no_mention_or_markup_and_fits_in_discord(scoring, hooks, receiver, name):
    hooks.add(format="discord", events=["tournament_finished"])
    players = [
        scoring.player(username=f"{len(name)}-{number}".rjust(40, "_")) for number in range(12)
    ]
    scoring.start("round_robin", players, name=name, groups=6).decide_all()
    hooks.send()
    message = receiver.received[0].json
    assert message["allowed_mentions"] == {"parse": []}
    assert len(message["content"].encode("utf-16-le")) // 2 <= 2000
    assert not re.search("@[^\u200b]", message["content"])
    unescaped = re.sub(r"\\\W|\\_", "", message["content"].splitlines()[0])
    assert re.fullmatch(r"\*\*[a-z0-9 .&\u200b]*\*\* has finished\.", unescaped)
