"""A program that runs a whole cup over HTTP, as written for the first release's API.

48 bots play a qualifier, and the top 16 a double elimination in which all that can go wrong does.
"""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import requests

from stackproof import bots

API = os.environ["STACKPROOF_URL"] + "/api/v1"
tokens = {}


def call(method, path, player=None, allow=None, **body):
    token = tokens[player] if player else os.environ["STACKPROOF_TOKEN"]
    headers = {"Authorization": f"Bearer {token}"}
    answer = requests.request(method, API + path, json=body or None, headers=headers)
    assert answer.ok or answer.json()["code"] == allow, answer.text
    return answer.json()


def start(usernames=None, **settings):
    path = "/tournaments/" + call("POST", "/admin/tournaments", mode="sprint", **settings)["id"]
    if usernames:
        call("POST", f"/admin{path}/entrants", usernames=usernames)
    return path, call("POST", f"/admin{path}/start")


def ask(path, player):
    return call("POST", f"{path}/tickets", player, allow="opponent_not_ready")


def play(path, player, pieces):  # To be quick, everyone quits early: more lines win.
    ticket = ask(path, player)
    run = bots.play("sprint", ticket["seed"], ms_per_piece=5, max_pieces=pieces)
    call("POST", "/runs?wait=30", player, **run, ticket=ticket["ticket"])


def sign_up(name):
    account = call("POST", "/accounts", username=name, password=secrets.token_hex(), bot=True)
    tokens[name] = account["token"]


names = [f"bot{secrets.token_hex(4)}" for _ in range(48)]
with ThreadPoolExecutor(8) as pool:
    list(pool.map(sign_up, names))
    heats, qualifier = start(names, name="Heats", format="qualifier", attempts=3)
    list(pool.map(lambda name: [play(heats, name, pieces) for pieces in (4, 8, 12)], names))

path, cup = start(
    name="Cup",
    format="double_elimination",
    best_of=3,
    seeds="shared",
    match_minutes=20,
    **{"from": {"tournament": qualifier["id"], "top": 16}},
)
seed = {row["player"]["username"]: row["seed"] for row in cup["standings"]}
ABSENT, DISCONNECTS, DISQUALIFIED = 16, 9, 3

# A result is entered wrongly, and undone.
match = call("GET", f"{path}/matches?number=3")["entries"][0]
wrong = match["players"][1]["username"]
call("PUT", f"/admin/matches/{match['id']}/result", winner=wrong, reason="Reported by chat")
call("DELETE", f"/admin/matches/{match['id']}/result", reason="That was another match")

left_to_deadline = set()
while (cup := call("GET", path))["status"] == "running":
    for match in call("GET", f"{path}/matches?status=open")["entries"]:
        if match["id"] in left_to_deadline:
            continue
        stage = match["bracket"], match["round"]
        winner, loser = sorted((player["username"] for player in match["players"]), key=seed.get)
        if stage == ("grand_final", 1):  # The losers' side wins it, which forces the reset.
            loser, winner = (player["username"] for player in match["players"])
        if stage == ("winners", 2) and seed[winner] == DISQUALIFIED:
            call("DELETE", f"/admin{path}/entrants/{winner}", reason="Shared the account")
            continue

        ask(path, winner)  # Ready.
        if seed[loser] != ABSENT:
            ask(path, loser)  # The game begins.
            play(path, winner, pieces=12)
            if (seed[loser], stage) != (DISCONNECTS, ("winners", 1)):
                play(path, loser, pieces=1)
                continue
        # The deadline would settle this in 20 minutes. Bring it forward.
        soon = datetime.now(UTC) + timedelta(seconds=3)
        call("PUT", f"/admin/matches/{match['id']}/deadline", deadline=soon.isoformat())
        left_to_deadline.add(match["id"])
    call("GET", f"{path}/events?cursor={cup['cursor']}&wait=5")

print(cup["id"])
