import pytest

from tests.support.tetradrop import forbids, shows

# fmt: off


@pytest.mark.parametrize("block", "BSo*^")
def test_t19_movable_blocks_are_pushed_and_pulled_by_a_cell_or_a_half(block):
    twice = block * 2
    shows("push R full", f".@{block}.  ..@{block}")
    shows("pull L full", f".@{block}.  @{block}..")
    shows("push L half", f".{block}@.  .{twice}@@...")
    shows("pull R half", f".{block}@.  ...{twice}@@.")


def test_t19_a_block_under_another_stays_put():
    for step in ("push R full", "pull L half"):
        forbids(step, "while another is on top of it (rule T19)", """
            ..K.
            .@B.
        """)


def test_t19_half_a_block_on_top_is_enough():
    forbids("push R half, climb R, leap R 2, fall L, fall, pull R full", "on top of it", """
        @B....
        ##B...
    """)


def test_t19_a_ceiling_or_a_loom_weighs_nothing():
    shows("push R full * 2", """
        .#a.  .#a.
        @B..  ..@B
    """, a="loomed standard")


def test_t19_one_block_moves_and_needs_room():
    forbids("push R half", "no room to move the block that far (rule T19)", "@BB.")
    forbids("push R half", "no room", "@B")
    forbids("push R half, push R full", "no room", "@B.#")


def test_t19_the_block_must_touch_you():
    forbids("push R full", "no block touching you on the right", "@.B.")
    forbids("pull R full", "no block touching you on the left", ".@B.")


def test_t20_pulling_even_by_half_needs_a_whole_cell_behind():
    forbids("pull L full", "pulling needs a free cell behind you (rule T20)", "#@B")
    forbids("pull L half * 2", "(rule T20)", ".@B")


def test_t20_you_can_pull_yourself_off_a_ledge():
    shows("pull L full, fall", """
        .@B  .B.
        .##  @##
    """)


def test_t21_you_do_not_fit_in_half_a_cell():
    steps = "push R half, climb R, walk R"
    shows(steps, """
        ....  ....@@..
        @B.B  ...BB.BB
    """)
    forbids(f"{steps}, fall", "you are standing", "@B.B")


def test_t22_a_block_half_over_the_edge_stays_and_further_falls():
    shows("push R half", """
        @B.  .@@BB.
        ##.  ####..
    """)
    shows("push R half * 2", """
        @B.  .@.
        ##.  ##B
    """)


def test_t22_a_full_push_does_not_skim_a_block_across_a_hole():
    shows("push R half, push R full", """
        @B..  .@..
        ##.#  ##B#
    """)


def test_t22_a_block_can_rest_on_the_character_until_they_leave():
    picture = """
        B.  {}
        @.  {}
    """
    shows("", picture.format("B.", "@."))
    shows("walk R", picture.format("..", "B@"))
    forbids("jump 1", "something solid is in the way", "B. @.")


@pytest.mark.parametrize(
    ("meaning", "reason"),
    [
        ("super-hard", "a Super Hard Block cannot be pushed or pulled (rule T24)"),
        ("dark", "(rule T26)"),
        ("dense", "(rule T27)"),
        ("heavy-bubble", "(rule T29)"),
        ("loomed standard", "a block in a Nailed Loom cannot be pushed or pulled (rule T30)"),
        ("key", "(rule T31)"),
        ("key-button 1", "(rule T32)"),
        ("squashy-button 1", "(rule T33)"),
        ("switch 1", "(rule T34)"),
        ("pressure-button 1", "(rule T35)"),
        ("ionizer", "(rule T39)"),
        ("dispenser", "(rule T48)"),
        ("barrier right", "(rule T50)"),
    ],
)
@pytest.mark.parametrize("step", ["push R full", "pull L half"])
def test_t24_to_t35_the_other_things_cannot_be_moved(step, meaning, reason):
    forbids(step, reason, ".@a.", a=meaning)
