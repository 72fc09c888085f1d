from stackproof.cli.printing import duration, plain, print_json, print_table


def test_control_characters_are_shown_and_not_obeyed():
    assert plain("a\x1b[2J\r\n\u202e\x9b\ud800 é日") == r"a\x1b[2J\r\n\u202e\x9b\ud800 é日"


def test_a_table_takes_no_markup_and_cuts_nothing(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "10")
    rows = [(1, "[red]:smile:\x07", "x" * 90), (10, "日本", None)]
    print_table(("Rank", "Name", "Run"), rows, right=("Rank",))
    assert capsys.readouterr().out.splitlines() == [
        "Rank  Name              Run",
        "   1  [red]:smile:\\x07  " + "x" * 90,
        "  10  日本",
    ]


def test_json_is_one_line_of_ascii(capsys):
    print_json({"name": "\x9b\n"})
    assert capsys.readouterr().out == '{"name":"\\u009b\\n"}\n'


def test_a_duration_reads_like_a_stopwatch():
    assert [duration(ms) for ms in (7, 59_999, 61_250)] == ["0:00.007", "0:59.999", "1:01.250"]
