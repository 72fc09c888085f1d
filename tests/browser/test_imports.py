"""Dropping TETR.IO and Jstris files, and watching them."""

import json

from playwright.sync_api import expect

from tests.support.playing import reading
from tests.support.replay_files import as_bytes, jstris_file, packed, tetrio_file

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_dropped_files_get_their_verdicts_and_play_in_the_viewer(platform, open_page, console):
    console.expect("status of 422")
    player = platform.sign_up()
    page = open_page("/import", player)
    page.get_by_label("Choose files").set_input_files(
        {"name": "<b>.json", "mimeType": "text/plain", "buffer": as_bytes(jstris_file(gameEnd=9))}
    )
    rows = page.get_by_role("list", name="Imported files").get_by_role("listitem")
    expect(rows).to_contain_text(["<b>.jsonrejectedThe file states a time of"])

    good = tetrio_file()
    files = {"best.ttr": json.dumps(good), "blitz.ttr": json.dumps(good | {"gamemode": "blitz"})}
    page.evaluate(DROP, files)
    page.get_by_text("Paste a Jstris replay").click()
    page.get_by_label("Jstris replay").fill(packed(json.dumps(jstris_file())))
    page.get_by_role("button", name="Import text").click()
    expect(page.get_by_text("2 of 4 files verified.")).to_be_visible()
    expect(rows.filter(has_text="blitz.ttr")).to_contain_text("This is a TETR.IO Blitz replay")

    (record,) = player.entries(f"/players/{player.username}/runs", mode="tetrio-40l")
    result = record["result"]
    page.get_by_role("link", name="Watch best.ttr").click()
    expect(page.locator(".viewer-details")).to_contain_text(
        f"Keys a piece{result['keys'] / result['pieces']:.2f}"
    )
    page.get_by_role("button", name="30 lines").click()
    expect(reading(page, "Lines")).to_contain_text("3")
    expect(page.locator(".viewer-summary")).to_contain_text("imported")
    expect(page.locator(".notice.bad")).to_have_count(0)

    page.goto("/leaderboards/tetrio-40l")
    expect(page.locator("#page .notice")).to_contain_text("not who played it")
    expect(page.locator("tr.mine")).to_contain_text(player.username)
