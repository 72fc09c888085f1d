import os
import re
import subprocess
import sys

import pytest

from stackproof_web import assets
from stackproof_web.app import PAGES, STATIC, create_app


@pytest.fixture
def web():
    return create_app().test_client()


def get(web, path, **options):
    return web.get(path, buffered=True, **options)


@pytest.mark.parametrize("path", ["/", "/play/sprint", "/players/a.b", "/tournaments/", "/api"])
def test_a_page_path_gets_the_shell(web, path):
    answer = get(web, path)
    assert (answer.status_code, answer.text) == (200, assets.shell())


def test_the_server_and_the_router_know_the_same_pages():
    listed = re.findall(r'route\(\s*"([^"]+)"', (STATIC / "routes.js").read_text())
    in_router = {re.sub(r":\w+", "*", path) for paths in listed for path in paths.split()}
    assert in_router == {re.sub(r"<\w+>", "*", page) for page in PAGES}


def test_an_unknown_page_gets_the_shell_as_a_404(web):
    answer = get(web, "/nowhere")
    assert (answer.status_code, answer.mimetype) == (404, "text/html")


@pytest.mark.parametrize(
    "path",
    ["/static/nothing.js", "/static/../app.py", "/static/@1/../app.py", "/api/v1/openapi.json"],
)
def test_a_missing_file_is_a_problem_and_never_the_shell(web, path):
    answer = get(web, path)
    assert (answer.status_code, answer.mimetype) == (404, "application/problem+json")
    assert answer.json["code"] == "not_found"


def test_a_wrong_method_is_told_the_right_ones(web):
    answer = web.post("/")
    assert (answer.status_code, answer.json["code"]) == (405, "method_not_allowed")
    assert "GET" in answer.headers["Allow"]


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/static/logo.svg", "/nowhere"])
def test_every_answer_allows_no_other_origin_and_nothing_inline_but_the_import_map(web, path):
    headers = get(web, path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert re.fullmatch(r"'self' 'sha256-[^' ]+'", policy.pop("script-src"))
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/", "/static/main.js"])
def test_a_cached_file_is_checked_with_the_server_and_not_sent_again(web, path):
    first = get(web, path)
    again = get(web, path, headers={"If-None-Match": first.headers["ETag"]})
    assert first.headers["Cache-Control"] == "no-cache"
    assert (again.status_code, again.data) == (304, b"")


def test_the_shells_files_are_kept_for_good_and_an_edit_moves_them(web, monkeypatch, tmp_path):
    def main_script():
        return re.search(r'src="(/static/[^"]*main.js)"', get(web, "/").text)[1]

    released = main_script()
    assert "immutable" in get(web, released).headers["Cache-Control"]
    (tmp_path / "index.html").write_bytes((STATIC / "index.html").read_bytes())
    (tmp_path / "main.js").write_text("first")
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    monkeypatch.setattr(assets, "_version_at", assets._version_at.__wrapped__)
    first = main_script()
    os.utime(tmp_path / "main.js", (1, 1))
    assert main_script() == first != released

    (tmp_path / "main.js").write_text("second")

    assert main_script() != first
    outdated = get(web, first)
    assert (outdated.text, outdated.headers["Cache-Control"]) == ("second", "no-cache")


def test_any_origin_may_read_the_openapi_document(tmp_path):
    document = tmp_path / "openapi.json"
    document.write_text('{"openapi": "3.1.0"}')
    answer = get(create_app(openapi=document).test_client(), "/api/v1/openapi.json")
    assert answer.json == {"openapi": "3.1.0"}
    assert answer.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_it_says_that_it_is_up(web, path):
    assert get(web, path).json == {"status": "ok"}


def test_it_loads_no_other_part_of_the_platform():
    script = "import sys, stackproof_web.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[0] for name in modules if "stackproof" in name and name[0] != "_"} == {
        "stackproof_web"
    }
