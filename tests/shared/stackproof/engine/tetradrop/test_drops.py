import pytest

from tests.support.tetradrop import forbids, play, shows

# fmt: off


def lift(block, **legend):
    """How far a Drop on this block raises the character, and what is left of the block."""
    state = play("drop 0", f"@ {block}", **legend)["state"]
    return state["character"]["y"] - 2, [thing["kind"] for thing in state["objects"]]


def test_t16_t23_a_drop_breaks_a_standard_block_and_lifts_five():
    shows("drop 0", """
        .  @
        .  .
        .  .
        .  .
        .  .
        @  .
        B  .
    """)


def test_t16_standing_on_two_blocks_you_choose_which():
    shows("jump 1, fall R, drop 1", """
        ##  ####
        ..  .@@.
        @.  ....
        BB  BB..
    """)


@pytest.mark.parametrize("column", ["1", "0.5", "9"])
def test_t16_the_block_must_be_underfoot(column):
    reason = f"not standing on a block at column {column}; what you stand on is at 0 (rule T16)"
    forbids(f"drop {column}", reason, """
        @.
        BB
    """)


def test_t16_a_platform_is_no_block():
    forbids("drop 0", "not standing on a block at column 0 (rule T16)", "@")


def test_t17_a_ceiling_shortens_the_lift():
    shows("drop 0", """
        #  #
        .  @
        @  .
        B  .
    """)


@pytest.mark.parametrize("block", "BSK*")
def test_t17_every_drop_needs_headroom(block):
    forbids("drop 0", "a Drop needs a free cell above you (rule T17)", f"# @ {block}")


CLIFF = """
    @.
    #.
    #.
    #.
    #.
    #.
    #.
    #.
    #H
"""


def test_t18_t24_a_fall_of_seven_breaks_a_super_hard_block_and_lifts_five():
    state = play("walk R, fall * 7, drop 1", CLIFF)["state"]
    assert (state["objects"], state["character"]["y"]) == ([], 7)


def test_t18_t24_a_fall_of_six_does_not():
    lower = CLIFF.replace("#.", "", 1)
    forbids("walk R, fall * 6, drop 1", "straight after a fall of 7 cells (rule T24)", lower)


def test_t18_the_drop_must_come_at_once():
    forbids("walk R, fall * 7, jump 1, fall, drop 1", "(rule T24)", CLIFF)


def test_t18_two_short_falls_do_not_add_up():
    forbids("walk R, fall * 4, walk R, fall * 3, drop 2", "(rule T24)", """
        @..
        #..
        #..
        #..
        #..
        ##.
        ##.
        ##.
        ##H
    """)


def test_t25_a_sonic_block_lifts_twelve_and_breaks():
    assert lift("S") == (12, [])


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        ("X", "a Dark Block cannot be Dropped (rule T26)"),
        ("M", "a Massive Dense Block cannot be Dropped (rule T27)"),
        ("o", "a Bubble cannot be Dropped (rule T28)"),
        ("O", "a Heavy Bubble cannot be Dropped (rule T29)"),
        ("I", "a Massive Ionizer cannot be Dropped (rule T39)"),
        ("U", "a Bomb Dispenser cannot be Dropped (rule T48)"),
    ],
)
def test_t26_to_t29_some_things_refuse_even_a_super_drop(block, reason):
    forbids("walk R, fall * 7, drop 1", reason, CLIFF.replace("H", block))


def test_t30_a_loomed_block_hangs_in_the_air_and_drops_like_any_other():
    shows("climb R, drop 1", """
        .#  .#
        ..  .@
        ..  ..
        @a  ..
        #.  #.
    """, a="loomed standard")
    forbids("drop 0", "(rule T26)", "@ a .", a="loomed dark")


def test_t31_a_key_vanishes_and_gives_no_lift():
    assert lift("K") == (0, [])


def test_t32_a_key_button_fires_vanishes_and_gives_no_lift():
    shows("drop 0", """
        @.a  @..
        k.#  ..#
    """, k="key-button 1", a="platform on 1")


def test_t32_a_key_button_is_not_a_key():
    assert play("walk R", "@Gk", k="key-button 1")["state"]["won"]


def test_t33_a_squashy_button_also_lifts_five():
    assert lift("k", k="squashy-button 1") == (5, [])
    assert play("drop 0", "@ k", k="squashy-button 4")["state"]["circuits"] == [4]


def test_t33_the_lift_comes_before_what_the_button_switches():
    shows("drop 0", """
        a  .
        .  @
        b  b
        @  .
        k  .
    """, k="squashy-button 1", a="platform on 1", b="loomed dense off 1")


@pytest.mark.parametrize(("drops", "row"), [(1, "@.."), (2, "@.a"), (3, "@..")])
def test_t34_a_switch_stays_and_fires_every_time(drops, row):
    shows(f"drop 0 * {drops}", f"""
        @.a  {row}
        s.#  s.#
    """, s="switch 1", a="platform on 1")


@pytest.mark.parametrize(
    "kind", ["standard", "key-button 1", "squashy-button 1", "switch 1", "bomb", "bouncer up"]
)
def test_t38_unmagnetized_things_refuse_a_drop(kind):
    forbids("drop 0", "cannot be Dropped (rule T38)", "@ m", m=f"unmagnetized {kind}")


def test_t38_an_unmagnetized_sonic_breaks_without_lift():
    assert lift("m", m="unmagnetized sonic") == (0, [])


def test_t38_an_unmagnetized_bomb_cannot_be_armed():
    forbids("arm 0 R", "(rule T38)", "@. m.", m="unmagnetized bomb")


def test_t40_a_blast_takes_standard_and_dark_from_four_sides_and_no_corner():
    shows("arm 2 L, detonate", """
        ..@..  .....
        ..b..  .@...
        .xxx.  .x.x.
    """, b="loomed bomb", x="loomed dark")
    shows("climb R, arm 1 L, jump 2, fall, fall, detonate", """
        .....  .....
        @*BB.  @..B.
    """)


@pytest.mark.parametrize("survivor", "#HSMoOK*^")
def test_t40_a_blast_spares_everything_else(survivor):
    shows("arm 1 L, detonate", f"""
        .@.  ...
        .*{survivor}  @.{survivor}
    """)


def test_t40_a_blast_reaches_what_half_overlaps_its_squares():
    shows("push R half, climb R, arm 1.5 L, detonate", "@*.XX  .@@.....XX")


def test_t40_a_blast_takes_the_block_on_top_of_the_bomb():
    shows("arm 1 L, push R full, detonate", """
        .@m  ...
        .*.  .@.
    """, m="loomed unmagnetized standard")


def test_t41_dropping_a_bomb_lifts_five_and_explodes_it():
    shows("drop 1", """
        ...  .@.
        ...  ...
        ...  ...
        ...  ...
        ...  ...
        K@.  ...
        X*B  K..
    """)


def test_t42_an_armed_bomb_waits_and_can_be_moved():
    shows("arm 1 L, push R full * 2", """
        .@...  .....
        .*..X  ..@*X
    """)
    shows("arm 1 L, push R full * 2, walk L * 2, detonate", """
        .@...  .....
        .*..X  @....
    """)


def test_t42_arming_needs_a_bomb_a_free_side_and_headroom():
    forbids("arm 1 L", "only a Bomb can be armed (rule T42)", ".@. .B.")
    forbids("arm 1 R", "no free cell on the Bomb's right", ".@. .*#")
    forbids("arm 0 L", "no free cell on the Bomb's left", "@. *.")
    forbids("arm 1 L", "(rule T17)", "### .@. .*.")


def test_t42_an_armed_bomb_that_is_switched_off_cannot_be_detonated():
    legend = {"b": "bomb on 1", "s": "switch 1"}
    forbids("arm 0 R, drop 1, detonate", "is switched off (rule T36)", "@. b. #s", **legend)


def test_t42_one_bomb_is_armed_at_a_time():
    forbids("detonate", "no Bomb is armed (rule T42)", "@*")
    forbids("arm 0 R, climb R, arm 2 L", "already armed", """
        @..
        *.*
    """)
