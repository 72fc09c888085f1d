"""Small runs and tournaments for the site's pages to show."""

import secrets

SEED = "5eed00c0ffee00000123456789abcdef"


def answer_of(response):
    assert response.ok, response.text
    return response.json()


def short_game(drops, mode="marathon", *, seed=SEED, **fields):
    """A run that hard-drops a few pieces, left and right in turn, and quits. More score more."""
    moves = [
        [0, action] for n in range(drops) for action in [["left", "right"][n % 2]] * 4 + ["hard"]
    ]
    return {"mode": mode, "rules": 1, "seed": seed, "inputs": [*moves, [1, "quit"]], **fields}


def submit(player, run):
    return answer_of(player.post("/runs?wait=30", json=run))


def submit_live(player, drops, ticket=None):
    ticket = ticket or answer_of(player.post("/tickets", json={"mode": "marathon"}))
    run = short_game(drops, ticket["mode"], seed=ticket["seed"], ticket=ticket["ticket"])
    return submit(player, run)


class Cup:
    """A tournament that the admin runs."""

    def __init__(self, platform, format, players=(), **options):
        self.admin = platform.admin
        form = {"name": f"Cup {secrets.token_hex(4)}", "mode": "marathon", **options}
        created = answer_of(self.admin.post("/admin/tournaments", json={"format": format, **form}))
        self.id, self.name = created["id"], created["name"]
        self.path = f"/tournaments/{self.id}"
        if players:
            self.command("entrants", usernames=[player.username for player in players])

    def command(self, name, **body):
        answer_of(self.admin.post(f"/admin{self.path}/{name}", json=body))
        return self

    def open_matches(self):
        return self.admin.entries(f"{self.path}/matches", status="open")

    def award(self, match, side=0):
        result = {"winner": match["sides"][side]["player"]["username"], "reason": "Played on stage"}
        answer_of(self.admin.put(f"/admin/matches/{match['id']}/result", json=result))

    def play(self, player, drops):
        return submit_live(player, drops, answer_of(player.post(f"{self.path}/tickets?wait=30")))

    def play_out(self):
        """The better seed wins every match."""
        while matches := self.open_matches():
            for match in matches:
                self.award(match, min((0, 1), key=lambda side: match["sides"][side]["seed"]))
        return self
