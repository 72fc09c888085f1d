"""One log of the rulings in every tournament that someone runs."""

from tests.support.scoring_app import ok

LOG = "/admin/logs/tournaments"


def test_an_admin_reads_every_ruling_and_an_organiser_only_their_own(scoring):
    organiser = scoring.player(roles=["organiser"])
    other = scoring.start(entrants=2)
    own = scoring.create(by=organiser)
    ok(other.decide(1, 2))

    def read(caller):
        entries = scoring.entries(LOG, caller, limit=1)
        return [(entry["action"], entry["tournament"]["id"]) for entry in entries]

    assert read(scoring.admin) == [
        ("result_set", other.id),
        ("created", own.id),
        ("started", other.id),
        ("created", other.id),
    ]
    assert read(organiser) == [("created", own.id)]
    assert scoring.call("GET", LOG, scoring.player()).status_code == 403
