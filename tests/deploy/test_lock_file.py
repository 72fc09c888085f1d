import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.platform import ROOT


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    pins = dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / "requirements.lock").read_text()))
    declared = [
        *project["build-system"]["requires"],
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["dev"],
    ]
    unmet = [
        str(wanted)
        for wanted in map(Requirement, declared)
        if (name := canonicalize_name(wanted.name)) not in pins
        or pins[name] not in wanted.specifier
    ]
    assert unmet == [], "run `make lock`"
