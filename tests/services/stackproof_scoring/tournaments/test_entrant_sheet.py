import contextlib
import csv
import io
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof_scoring.tournaments.sheets.names import read_names
from stackproof_scoring.tournaments.sheets.rows import DELIMITERS, SheetError, decode


def read_usernames(text, column=None):
    return [each.name for each in read_names(text, column) if not each.may_be_heading]


@pytest.mark.parametrize(
    "text",
    [
        "username\nada\nbob\n",
        "Spring cup, 2nd edition;;\r\n;;\r\nTeam;USERNAME;Note\r\nA;ada;x, y\r\n;;\r\nB;bob;\r\n",
        "sep=;\nUser Name;club\n ada ;x\n\n\u00a0bob;y",
        "Username\n\nclub\tuser_name\nx\tada\ny\tbob\n",
        '"club", "username"\r"one\ntwo", "ada"\r"", "bob"\r',
        "username,club\nada,x\nusername,club\nbob,y\n",
        "username;\nada;\nbob;\n",
        'username\n\'ada\n"=""bob"""\n',
        "seed;username\n2,0;bob\n1;ada\n3;\n",
        "No.;Username;Club\n1;ada;x\n2;bob;\n3;;\n4.;;\n",
        "Seed,Username\n,bob\n#7,ada\n",
        "SEEDING,Player\n2nd,bob\n1st,ada\n",
        "Seed (1 = best),In-game name\n2,bob\n1,ada\n",
        "Name,Username,Discord username\nA L,ada,a\nB M,bob,b\n",
        "Username,Your stackproof name\na@example.org,ada\nb@example.org,bob\n",
        "Put your username below, please\nNo.,Club,Username\n1,x,ada\n2,y,bob\n",
        "Usernames for the cup\n\nusername\nada\nbob\n",
        "Players\nCup2040\nclub,username\nx,ada\ny,bob\n",
        "When;Club, town, county, land;What is your username?\n1;x;ada\n2;y;bob\n",
        "Name,Seed,Club\nbob,2,x\nada,1,y\n",
        "Discord username\nada\nbob\n",
        "When,Your name,What name do you play under?\n1,A L,ada\n2,B M,bob\n",
        "When,Who are you on stackproof?,Notes\n1,ada,x\n2,bob,y\n",
        "When,What is your name?,What's your IGN? (as on the site)\n1,A L,ada\n2,B M,bob\n",
        "When,Discord username,Please enter your player name\n1,a,ada\n2,b,bob\n",
        "Player,\nada,\nbob,forgot my username\n",
    ],
)
def test_the_names_are_read_however_the_sheet_was_saved(text):
    assert read_usernames(text) == ["ada", "bob"]


@pytest.mark.parametrize("heading", ["username", "Player", "What is your username?"])
@pytest.mark.parametrize("names", [["ada", "User_Name", "player"], ["User_Name", "ada"]])
def test_a_name_that_looks_like_a_heading_is_a_name(heading, names):
    for club, value in (("", ""), (",club", ",x")):
        text = f"{heading}{club}\n" + "".join(f"{name}{value}\n" for name in names)
        assert [each.name for each in read_names(text)] == names


def test_a_column_can_be_chosen_in_any_letter_case():
    text = "Title\nName,Username\nada,x\nbob,y\n"
    assert read_usernames(text, "name") == ["ada", "bob"]
    with pytest.raises(SheetError, match=r'no column is headed "nmae"; .* "Name", "Username"'):
        read_usernames(text, "nmae")


@pytest.mark.parametrize("separator", [",", "\n"])
def test_8000_repeated_headings_take_little_memory(separator):
    text = separator.join(["username"] * 8000) + "\nada\n"
    tracemalloc.start()
    with contextlib.suppress(SheetError):
        assert [each.name for each in read_names(text)] == ["ada"]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("padding", ["", "x"])
def test_a_name_keeps_its_letters_in_any_encoding(encoding, padding):
    data = f"username\r\nZoë\r\n\u00a0bob{padding}\r\n".encode(encoding)
    assert [each.name for each in read_names(decode(data))] == ["Zoë", f"bob{padding}"]


def test_a_name_may_be_a_number():
    assert read_usernames("username\n1024\n") == ["1024"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'no column is headed "username"'),
        ("ada\nbob\n", 'no column is headed "username"'),
        ("title\nusername\n\n", "row 2: there are no usernames"),
        ("username,Username\nada,bob\n", 'row 1: two columns are headed "username"'),
        ("Name,Discord username,Club\nAda,a,x\n", 'as one of "Name", "Discord username"$'),
        ("Discord username,Here\na,ada\n", 'give `column` as one of "Discord username", "Here"'),
        ("Player,Nickname,Club\na,b,c\n", 'give `column` as one of "Player", "Nickname"$'),
        ("Seed,Seeding,username\n1,2,ada\n", '"Seed", "Seeding" all hold seeds'),
        ("seed,username\n1,ada\n1,bob\n", "row 3: seed 1 is given twice"),
        ("seed,username\n1.5,ada\n", 'row 2: the seed "1.5" is not a whole number'),
        pytest.param("username\n" + "x" * 200_000, "row 2: field larger", id="huge"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_row(text, cause):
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
        assert read_names(decode("".join(pieces).encode(encoding, "replace") + noise))
