"""Links unfold in a chat, whose fetcher runs no script and has no token."""

import io
from html.parser import HTMLParser

import pytest
import requests
from PIL import Image

from stackproof_web.previews.picture import draw
from stackproof_web.previews.subjects import Preview
from tests.support.runs import judged, played
from tests.support.site import Cup
from tests.system.test_concealment import begin, give_up


class Unfolded(HTMLParser):
    def __init__(self, platform, path):
        super().__init__()
        self.page = requests.get(platform.url + path, timeout=30)
        self.tags = {}
        self.feed(self.page.text)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "meta" and "property" in attributes:
            self.tags[attributes["property"].removeprefix("og:")] = attributes["content"]


def test_a_run_a_player_a_board_a_tournament_and_a_match_each_have_their_own_picture(platform):
    player = platform.sign_up(country="TV")
    record = judged(player, played())
    name = '"><script>x</script> Кубок'
    cup = Cup(platform, "single_elimination", [player, platform.sign_up()], name=name)
    [match] = cup.command("start").open_matches()
    words = {
        f"/watch/{record['id']}": player.username,
        f"/players/{player.username}": "Sprint",
        "/leaderboards/sprint?timing=any&country=TV": player.username,
        cup.path: name,
        f"{cup.path}/matches/{match['id']}": player.username,
    }
    pictures = set()
    for path, word in words.items():
        unfolded = Unfolded(platform, path)
        tags = unfolded.tags
        assert word in tags["title"] + tags["description"]
        assert tags["url"] == platform.url + path
        assert "<script>x" not in unfolded.page.text
        picture = requests.get(tags["image"], timeout=30)
        assert picture.headers["Content-Type"] == "image/png"
        assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)
        pictures.add(picture.content)
    assert len(pictures) == len(words)


@pytest.mark.parametrize(
    "path",
    ["/watch/last", "/players/no one", "/leaderboards/sprint?period=x", "/tournaments/a%3Fb"],
)
def test_a_page_about_nothing_still_opens(platform, path):
    unfolded = Unfolded(platform, path)
    assert (unfolded.page.status_code, unfolded.tags) == (200, {})
    picture = (
        f"{platform.url}/previews{path.replace('?', '.png?') if '?' in path else path + '.png'}"
    )
    assert requests.get(picture, timeout=30).status_code == 404


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Coupe d\u2019été 🏆", "Coupe d'ete"),
        ("Кубок 2", "Sprint tournament"),
        ("Straßenpokal", "Sprint tournament"),
        ("🏆", "Sprint tournament"),
    ],
)
def test_a_picture_never_has_a_name_with_letters_missing(name, drawn):
    named = Preview("Sprint", name, (), plain_title="Sprint tournament")
    assert draw(named) == draw(Preview("Sprint", drawn, ()))


def test_a_concealed_run_unfolds_without_its_seed(platform):
    _, ((player, ticket), _) = begin(platform, format="single_elimination")
    unfolded = Unfolded(platform, f"/watch/{give_up(player, ticket)['id']}")
    assert player.username in unfolded.tags["title"]
    assert ticket["seed"] not in unfolded.page.text
