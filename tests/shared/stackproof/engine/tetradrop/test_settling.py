import pytest

from tests.support.tetradrop import forbids, play, shows

# fmt: off

DOOR = {"p": "pressure-button 1", "a": "platform on 1"}
SWITCH = {"s": "switch 1"}


def test_t22_a_pile_falls_together():
    shows("drop 0", """
        ..K  ...
        @.B  @..
        s.a  s.K
        #..  #.B
    """, a="platform on 1", **SWITCH)


def test_t28_three_bubbles_in_a_row_or_a_column_vanish():
    shows("push R full", "@o.oo  .@...")
    shows("push R full", """
        @o.  .@.
        ##o  ##.
        ##o  ##.
    """)


def test_t28_a_longer_line_vanishes_whole():
    shows("push R full", """
        @o...  .@...
        oo.oo  .....
    """)


def test_t28_a_bend_or_a_crooked_line_stays():
    shows("push R full", """
        ...o  ...o
        @o.o  .@oo
    """)
    shows("push R half", "@o.oo  .@@oo.oooo")
    shows("push R half", """
        @o.  .@@oo.
        ##o  ####oo
        ##o  ####oo
    """)


def test_t28_what_falls_can_make_another_line():
    shows("push R full", """
        ....O..  .......
        ....XOO  .......
        @o.oo##  .@..X##
    """)


def test_t29_heavy_bubbles_line_up_with_light_ones():
    shows("push R full", "@o.OO  .@...")


def test_t38_an_unmagnetized_bubble_does_not_line_up():
    shows("push R full", "@m.oo  .@moo", m="unmagnetized bubble")


def test_t35_a_pressure_button_works_only_while_you_are_on_it():
    picture = """
        @..a  {}
        #p##  #p##
    """
    shows("walk R", picture.format(".@.."), **DOOR)
    shows("walk R * 2", picture.format("..@a"), **DOOR)
    shows("leap R 2", picture.format("..@a"), **DOOR)


def test_t35_half_a_block_holds_it_down_until_pulled_away():
    picture = """
        .@B..a  {}
        ###p##  {}
    """
    shows("push R half", picture.format("...@@BB.....", "######pp####"), **DOOR)
    shows("push R half, pull L half", picture.format(".@B..a", "###p##"), **DOOR)


def test_t35_a_loomed_block_does_not_press_it_and_it_takes_no_drop():
    shows("", """
        @b.a  @b.a
        #p##  #p##
    """, b="loomed standard", **DOOR)
    forbids("walk R, drop 1", "a Pressure Button cannot be Dropped (rule T35)", "@.a #p#", **DOOR)


def test_t36_a_button_inverts_its_own_circuit_only():
    shows("drop 0", """
        @abc.  @.bc.
        s###t  s###t
    """, a="standard on 1", b="platform off 1", c="platform on 2", t="switch 2", **SWITCH)


def test_t36_what_is_off_is_intangible_and_stays_put():
    legend = {"b": "standard off 1", **SWITCH}
    shows("leap R 2, fall", """
        @b.  ...
        s..  s.@
    """, **legend)
    shows("drop 0", """
        @b.  @..
        s..  sb.
    """, **legend)
    forbids("climb R", "nothing on your right", "@b s.", **legend)


def test_t36_two_buttons_on_one_circuit_cancel_out():
    shows("walk R", """
        B@.a  B.@a
        p#p#  p#p#
    """, **DOOR)


def test_t36_something_switched_on_waits_for_its_place():
    picture = """
        @.a.  {}
        #p##  #p##
    """
    shows("walk R * 2", picture.format("..@."), **DOOR)
    shows("walk R * 3", picture.format("..a@"), **DOOR)


def test_t36_a_key_that_is_off_still_locks_the_gate():
    assert not play("walk R", "@Gks", k="key off 1", **SWITCH)["state"]["won"]


def test_t36_a_step_that_would_never_settle_is_illegal():
    forbids("push R full", "would go on switching for ever (rule T36)", """
        @b.
        ##p
    """, b="standard on 1", p="pressure-button 1")


def test_t37_cables_and_lamps_are_intangible_and_follow_their_circuit():
    legend = {"c": "cable 1", "l": "lamp 1", **SWITCH}
    shows("walk R * 2", """
        @cl  ..@
        s##  s##
    """, **legend)
    for steps, circuits in (("", []), ("drop 0", [1]), ("drop 0 * 2", [])):
        assert play(steps, "@cl s##", **legend)["state"]["circuits"] == circuits


def test_t39_an_ionizer_restores_a_block_pushed_squarely_under_it_for_good():
    picture = """
        ..I.  {}
        ....  {}
        @m..  {}
    """
    legend = {"m": "unmagnetized standard"}
    shows("push R half", picture.format("....II..", "........", ".@@mm..."), **legend)
    shows("push R full", picture.format("..I.", "....", ".@B."), **legend)
    shows("push R full * 2", picture.format("..I.", "....", "..@B"), **legend)


def test_t39_it_reaches_only_the_first_thing_so_uncovering_restores_a_button():
    picture = """
        .I.  {}
        @B.  {}
        #m#  {}
    """
    legend = {"m": "unmagnetized switch 1", **SWITCH}
    shows("push R half", picture.format("..II..", ".@@BB.", "##mm##"), **legend)
    shows("push R full", picture.format(".I.", ".@B", "#s#"), **legend)


@pytest.mark.parametrize(
    ("steps", "row"),
    [("", "@*.."), ("push R full", ".@*."), ("push R full, climb R, arm 2 R, detonate", ".*.@")],
)
def test_t48_a_dispenser_gives_one_bomb_at_a_time(steps, row):
    shows(steps, f"""
        .U..  .U..
        ....  ....
        ....  ....
        @...  {row}
    """)


def test_t48_it_waits_while_its_outlet_is_occupied():
    shows("", """
        U.  U.
        @.  @.
    """)
    shows("walk R", """
        U.  U.
        @.  *@
    """)


def test_t48_each_dispenser_has_its_own_bomb():
    shows("", """
        U.U*  U.U.
        .@..  *@**
    """)
