"""Names are resolved by a fake, and only the test's own receiver can be connected to."""

import shutil
import ssl
import subprocess

import pytest

from stackproof_scoring.webhooks import posting
from tests.support.receiver import Receiver
from tests.support.scoring_app import refusal

PUBLIC = "93.184.216.34"
PRIVATE = """
    127.0.0.1 127.8.9.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.8
    198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1
    ::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1
"""


@pytest.fixture
def strict(hooks):
    hooks.configure(webhooks_allow_private="")
    return hooks


@pytest.mark.parametrize("address", PRIVATE.split())
def test_a_private_address_is_refused_whether_written_or_resolved(strict, network, address):
    network.names["hooks.test"] = [PUBLIC, address]
    for host in ("hooks.test", f"[{address}]" if ":" in address else address):
        refused = strict.ask(url=f"https://{host}/")
        assert refusal(refused) == (422, "invalid")
        assert "STACKPROOF_WEBHOOKS_ALLOW_PRIVATE" in refused.json["fields"]["url"]
    assert not network.connections


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "127\u30020.0.1"])
def test_loopback_is_refused_in_any_spelling(strict, host):
    assert refusal(strict.ask(url=f"http://{host}/")) == (422, "invalid")


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_a_public_address_is_the_one_connected_to(strict, network, address):
    network.names["hooks.test"] = [address]
    hook = strict.add(url="https://hooks.test/")
    network.lookups.clear()
    assert strict.test(hook)["error"] == "the connection failed: Connection refused"
    ((connected, port),) = network.connections
    assert (connected != "hooks.test", port, network.lookups) == (True, 443, ["hooks.test"])


def test_a_name_that_turns_private_later_is_refused_then(strict, network, receiver):
    hook = strict.add(url=f"http://hooks.test:{receiver.port}/")
    assert strict.test(hook)["error"] == "the name hooks.test was not found"
    network.names["hooks.test"] = ["127.0.0.1"]
    assert "private" in strict.test(hook)["error"]
    assert not network.connections


def test_the_next_address_is_tried_and_the_request_keeps_its_name(hooks, network, receiver):
    network.names["xn--caf-dma.test"] = ["::1", "127.0.0.1"]
    hook = hooks.add(url=f" HTTP://Café.test:{receiver.port}/é?a=%20#part\n")
    assert hooks.test(hook)["status"] == "delivered"
    (received,) = receiver.received
    assert received.headers["host"] == f"xn--caf-dma.test:{receiver.port}"
    assert received.path == "/%C3%A9?a=%20"


def test_neither_a_redirect_nor_a_proxy_is_followed(hooks, network, receiver, monkeypatch):
    with Receiver() as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("no_proxy", "")
        receiver.answer_with((307, {"Location": other.url}))
        delivery = hooks.test(hooks.add())
    assert (delivery["status"], delivery["response_status"]) == ("pending", 307)
    assert network.connections == [("127.0.0.1", receiver.port)]


def test_a_certificate_must_be_trusted_and_for_the_name(hooks, network, tmp_path, monkeypatch):
    pem = tmp_path / "hooks.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=hooks.test"
    names = ["-addext", "subjectAltName=DNS:hooks.test", "-keyout", pem, "-out", pem]
    subprocess.run([shutil.which("openssl"), *request.split(), *names], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    network.names = {"hooks.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}
    with Receiver(tls) as secure:
        network.receivers.append(secure)
        right, wrong = (hooks.add(url=f"https://{name}:{secure.port}/") for name in network.names)
        assert "certificate was refused" in hooks.test(right)["error"]
        monkeypatch.setattr(posting, "_tls", lambda: ssl.create_default_context(cafile=pem))
        assert hooks.test(right)["status"] == "delivered"
        assert "Hostname mismatch" in hooks.test(wrong)["error"]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("hooks.test/hook", "whole http or https URL"),
        ("ftp://hooks.test/", "whole http or https URL"),
        ("http:///hook", "whole http or https URL"),
        ("http://hooks.test:99999/", "host or port"),
        ("http://[::1/", "host or port"),
        ("http://a..test/", "host or port"),
        ("http://me:secret@hooks.test/", "user name or password"),
        ("http://hooks.test/\r\nX: y", "control characters"),
    ],
)
def test_a_url_that_cannot_be_used_is_refused_with_the_cause(hooks, url, cause):
    assert cause in hooks.ask(url=url).json["fields"]["url"]
