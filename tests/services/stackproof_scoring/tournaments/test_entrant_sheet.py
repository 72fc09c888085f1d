import contextlib
import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof_scoring.tournaments.entrant_sheet import (
    DELIMITERS,
    SheetError,
    decode,
    read_usernames,
)


@pytest.mark.parametrize(
    "text",
    [
        "username\nada\nbob\n",
        "Spring cup, 2nd edition;;\r\n;;\r\nTeam;USERNAME;Note\r\nA;ada;x, y\r\n;;\r\nB;bob;\r\n",
        "sep=;\nUser Name;club\n ada ;x\n\n\u00a0bob;y",
        "Username\n\nclub\tuser_name\nx\tada\ny\tbob\n",
        '\ufeff"club", "username"\r"one\ntwo", "ada"\r"", "bob"\r',
        "username,club\nada,x\nusername,club\nbob,y\n",
        "username;\nada;\nbob;\n",
        'username\n\'ada\n"=""bob"""\n',
        "seed;username\n2,0;bob\n1;ada\n3;\n",
        "No.;Username;Club\n1;ada;x\n2;bob;\n3;;\n4.;;\n",
        "Seed,Username\n,bob\n#7,ada\n",
    ],
)
def test_the_names_are_read_however_the_sheet_was_saved(text):
    assert read_usernames(text) == ["ada", "bob"]


def test_a_name_may_be_a_number():
    assert read_usernames("username\n1024\n") == ["1024"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'no column is headed "username"'),
        ("ada\nbob\n", 'no column is headed "username"'),
        ("title\nusername\n\n", "line 2: there are no usernames"),
        ("username,Username\nada,bob\n", 'line 1: two columns are headed "username"'),
        ("club,username\nx,ada\ny,\n", "line 3: no username"),
        ("seed,username\n1,ada\n1,bob\n", "line 3: seed 1 is given twice"),
        ("seed,username\n1.5,ada\n", "line 2: the seed '1.5' is not a whole number"),
        pytest.param("username\n" + "x" * 200_000, "line 2: field larger", id="huge"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_line(text, cause):
    with pytest.raises(SheetError, match=cause):
        read_usernames(text)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.text("ab_19", min_size=3, max_size=9), st.text()), min_size=1),
    st.sampled_from(DELIMITERS),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_no_other_column_disturbs_the_names(rows, delimiter, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([("username", "note"), *rows])
    assert read_usernames(text.getvalue()) == [name for name, _ in rows]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from([*',;\t"\r\n=1', "username\n", "seed"]) | st.text(max_size=3)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.just(b"") | st.binary(),
)
def test_any_bytes_give_names_or_a_reason(pieces, encoding, noise):
    with contextlib.suppress(SheetError):
        assert all(read_usernames(decode("".join(pieces).encode(encoding, "replace") + noise)))
