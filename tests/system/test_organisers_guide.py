import re
import secrets

from tests.support.docs import ROOT, run_page

PAGE = "docs/organisers.md"


def test_the_guide_draws_its_bracket_and_plays_groups_into_a_season(platform, tmp_path):
    organiser = platform.sign_up()
    roles = f"/admin/players/{organiser.username}/roles"
    assert platform.admin.put(roles, json={"roles": ["organiser"]}).ok
    prefix = f"s{secrets.token_hex(3)}"
    env = {"STACKPROOF_TOKEN": organiser.token}
    output = run_page(
        PAGE, platform.url, tmp_path, env=env, replace={"stacker": prefix}, timeout=200
    )

    (picture,) = re.findall(r"```text\n(.*?)```", (ROOT / PAGE).read_text(), re.DOTALL)
    assert picture in output.replace(prefix, "stacker")
    assert [line.split()[-2] for line in output.splitlines()[-4:]] == ["10", "7", "5", "5"]
    finals, pools, _ = organiser.entries("/admin/tournaments")
    rows = organiser.entries(f"/tournaments/{pools['id']}/standings")
    group = {row["player"]["id"]: row["group"] for row in rows}
    *semi_finals, final = organiser.entries(f"/tournaments/{finals['id']}/matches")
    assert [{group[one["id"]] for one in match["players"]} for match in semi_finals] == [{1, 2}] * 2
    assert max(side["wins"] for side in final["sides"]) == 2
