import pytest

from stackproof.client import ClientError, segment, server_url


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:8000", "http://localhost:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        (" HTTP://127.0.0.1:8000/api/v1/ ", "http://127.0.0.1:8000"),
        ("Games.Example", "https://games.example"),
        ("https://games.example:443/blocks/", "https://games.example/blocks"),
    ],
)
def test_a_server_has_one_spelling(typed, url):
    assert server_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["", "ftp://a.example", "a.example:port", "http://[", "a b", "me:pw@a.example", "a/?b"]
)
def test_what_is_no_server_is_refused(typed):
    with pytest.raises(ClientError, match="not a server's address"):
        server_url(typed)


def test_a_name_cannot_reach_another_route():
    assert segment("../ban?x#y") == "..%2Fban%3Fx%23y"
    with pytest.raises(ClientError, match="not a name"):
        segment("..")
