"""Real things for generated requests to act on, so that they get past 401 and 404.

Each operation gets a scene of its own, and only the parts that it names are made.
"""

import os
import secrets
from functools import cached_property

from stackproof import bots

NEEDS_REGISTRATION = {
    "addEntrants",
    "checkIn",
    "checkInEntrant",
    "deleteTournament",
    "editTournament",
    "moveSeed",
    "registerForTournament",
    "undoCheckIn",
    "seedEntrants",
    "startTournament",
    "withdrawFromTournament",
}
NEEDS_QUALIFIER = {"closeQualifier", "issueTournamentTicket"}
SPOILS_THE_ADMIN = {"logOut", "deleteAccount", "changePassword", "recoverAccount"}


class Cast:
    """An admin who makes the requests, and two players. The platform's own admin stays out."""

    def __init__(self, platform):
        self.platform = platform
        self.players = [platform.sign_up(bot=True) for _ in range(2)]
        self.replace_admin()

    def replace_admin(self):
        self.admin = self.platform.sign_up(bot=True)
        path = f"/admin/players/{self.admin.username}/roles"
        answer(self.platform.admin.put(path, json={"roles": ["admin"]}))


def answer(response):
    assert response.ok, f"the scene could not be set: {response.text}"
    return response.json()


class Scene:
    """Its attributes are named after the path parameters and body fields that they stand for."""

    def __init__(self, cast, operation_id, path):
        self._cast, self._operation, self._path = cast, operation_id, path
        self._root = cast.platform.admin
        self.mode = "tetradrop" if "/stages" in path else "marathon"
        self.stage = "01-first-steps"
        self.number = 1
        self.url = os.environ["FUZZ_RECEIVER"]
        self.password = self.current_password = cast.admin.password
        first, second = cast.players
        rival = second if "{match_id}" in path else cast.admin
        self.usernames = [first.username, rival.username]
        self.winner = first.username

    @cached_property
    def username(self):
        if self._operation in ("logIn", "recoverAccount"):
            return self._cast.admin.username
        if "/admin/players/" in self._path:  # They may be banned, or lose their tokens.
            return self._cast.platform.sign_up().username
        return self._cast.players[0].username

    @cached_property
    def code(self):
        if self._operation == "becomeAdmin":
            return os.environ["FUZZ_ADMIN_CODE"]
        return answer(self._root.post(f"/admin/players/{self.username}/recovery-link"))["code"]

    @cached_property
    def token_id(self):
        return answer(self._cast.admin.post("/tokens", json={"name": "spare"}))["id"]

    @cached_property
    def ticket(self):
        return answer(self._cast.admin.post("/tickets", json={"mode": "marathon"}))["ticket"]

    @property
    def broadcast_ids(self):
        return self.broadcast_id

    @cached_property
    def broadcast_id(self):
        part = {"ticket": self.ticket, "from": 0, "inputs": [[100, "hard"]]}
        return answer(self._cast.admin.post("/broadcasts", json=part))["id"]

    @cached_property
    def run_id(self):
        run = bots.play("marathon", secrets.token_hex(16), max_pieces=1)
        run_id = answer(self._cast.players[0].post("/runs?wait=30", json=run))["id"]
        if self._operation in ("restoreRun", "undoRun"):
            answer(self._root.post(f"/admin/runs/{run_id}/remove?wait=30", json={"reason": "No"}))
        return run_id

    @cached_property
    def reverification_id(self):
        choice = {"run_ids": [self.run_id]}
        return answer(self._root.post("/admin/reverifications?wait=30", json=choice))["id"]

    @cached_property
    def season_id(self):
        return answer(self._root.post("/admin/seasons", json={"name": "=A", "points": [1]}))["id"]

    @cached_property
    def challenge_id(self):
        return answer(self._cast.admin.post("/challenges", json={"mode": self.mode}))["id"]

    @cached_property
    def webhook_id(self):
        return answer(self._root.post("/admin/webhooks", json={"url": self.url}))["id"]

    @cached_property
    def tournament_id(self):
        is_open = self._operation in NEEDS_REGISTRATION
        form = {
            "name": "=Fuzz cup",
            "mode": "marathon",
            "format": "qualifier" if self._operation in NEEDS_QUALIFIER else "round_robin",
            "closes_at": "2035-01-01T00:00:00Z",
            "open_registration": True,
            "check_in": self._operation in ("checkIn", "checkInEntrant"),
        }
        cup = answer(self._root.post("/admin/tournaments", json=form))["id"]
        path = f"/admin/tournaments/{cup}"
        answer(self._root.post(f"{path}/entrants", json={"usernames": self.usernames}))
        if not is_open:
            answer(self._root.post(f"{path}/start"))
        if self._operation == "reinstateEntrant":
            answer(self._root.delete(f"{path}/entrants/{self.username}"))
        return cup

    @cached_property
    def match_id(self):
        """The match of the two players, with its first game begun."""
        path = f"/tournaments/{self.tournament_id}"
        (match,) = [it["id"] for it in self._root.entries(f"{path}/matches", status="open")]
        for player in self._cast.players:
            player.post(f"{path}/tickets")
        if self._operation == "undoMatchResult":
            result = {"winner": self.winner, "reason": "By mistake"}
            answer(self._root.put(f"/admin/matches/{match}/result", json=result))
        return match
