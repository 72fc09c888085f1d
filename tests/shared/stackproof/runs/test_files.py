import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof.runs import Run, RunError, parse_run, read_runs, scan_runs

FIRST = {"mode": "sprint", "rules": 1, "seed": "1" * 32, "inputs": [[5, "hard"]]}
SECOND = FIRST | {"mode": "master"}
ONE, TWO = json.dumps(FIRST), json.dumps(SECOND)


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{TWO}",
        f"\r\n{ONE}\r\n\r\n  {TWO}\r\n\x1a",
        f"{ONE}\r{TWO}\r",
        f"```json\n{ONE}\n{TWO}\n```\n",
        f"\ufeff{ONE}\n\ufeff{TWO}\n",
        json.dumps([FIRST, SECOND], indent=2),
        json.dumps(FIRST, indent=2) + "\n" + json.dumps(SECOND, indent="\t"),
        json.dumps({"name": "a vector", "run": FIRST}) + "\n" + json.dumps({"run": SECOND}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_several_runs_are_read_however_they_were_saved(text, encoding):
    assert read_runs(text.encode(encoding)) == [parse_run(FIRST), parse_run(SECOND)]


def test_a_bad_line_is_named_and_hides_no_other():
    text = f"{ONE[:-9]}\n\n{TWO}\n{ONE.replace('hard', 'herd')}\n[NaN]"
    cut, good, misspelt, strange = scan_runs(text.encode())
    assert cut.detail.startswith("line 1, column")
    assert good == parse_run(SECOND)
    assert misspelt.detail.startswith('line 4: inputs[0]: unknown action "herd"')
    assert strange.detail == 'line 5, column 2: the number "NaN" is not allowed in JSON'


def test_a_fault_in_a_pretty_printed_run_is_one_error_with_its_line():
    [error] = scan_runs(json.dumps(FIRST, indent=1).replace("1,", "1").encode())
    assert error.detail.startswith("line 4, column 2: not JSON")


def test_an_empty_file_is_an_error():
    with pytest.raises(RunError, match="nothing to read"):
        read_runs(b"\n")


@st.composite
def damaged_files(draw):
    data = f"{ONE}\n{TWO}\n".encode(draw(st.sampled_from(["utf-8", "utf-16"])))
    start, length = draw(st.integers(0, len(data))), draw(st.integers(0, 200))
    return data[:start] + draw(st.binary(max_size=12)) + data[start + length :]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(damaged_files() | st.binary())
def test_any_bytes_give_runs_or_printable_errors(data):
    outcomes = list(scan_runs(data))
    assert outcomes
    for outcome in outcomes:
        assert isinstance(outcome, Run) or (
            outcome.detail.isascii() and outcome.detail.isprintable()
        )
