import pytest

from tests.support.tetradrop import forbids, play, shows

# fmt: off


def test_t43_walking_into_a_bouncer_launches_you_six_up_from_its_cell():
    shows("walk R", """
        ..  .@
        ..  ..
        ..  ..
        ..  ..
        ..  ..
        ..  ..
        @^  .^
    """)


def test_t43_or_five_across_from_whichever_side_you_came():
    shows("walk R", "@>......  .>....@.")
    shows("walk L", ">@......  >....@..")
    shows("walk R", "......@<  ..@....<")


def test_t43_or_six_down():
    shows("climb R", """
        @d  .d
        #.  #.
        #.  #.
        #.  #.
        #.  #.
        #.  #.
        #.  #@
        #.  #.
    """, d="loomed bouncer down")


@pytest.mark.parametrize("steps", ["jump 1, shift R", "jump 2, fall R", "climb R"])
def test_t43_landing_on_it_launches_you(steps):
    shows(steps, "@>......  .>....@.")


def test_t43_strolling_onto_it_does_not_but_dropping_it_does():
    picture = """
        @.......  {}
        #>......  {}
    """
    shows("walk R", picture.format(".@......", "#>......"))
    shows("walk R, drop 1", picture.format("........", "#>....@."))


def test_t43_you_steer_afterwards_and_hang_while_falling_only_after_a_drop():
    picture = """
        ...#
        ....
        ....
        ....
        @...
        #^..
    """
    assert play("walk R, drop 1, fall R, fall R", picture)["state"]["character"]["x"] == 2
    picture = picture.replace("...#\n        ....", "....\n        ...#")
    assert play("walk R, drop 1, fall R * 2, climb R", picture)["state"]["character"]["x"] == 3
    forbids("leap R 1, fall R * 2, climb R", "(rule T13)", picture)


def test_t43_with_its_exit_blocked_it_is_only_an_obstacle():
    forbids("walk R", "something solid is in the way", "@>#")
    shows("climb R", """
        ...  .@.
        @>#  .>#
    """)
    forbids("climb R, drop 1", "does nothing while its exit is blocked (rule T43)", "@>#")


def test_t43_landing_on_two_fires_the_left():
    shows("jump 2, shift R, fall R", "......@<>......  ..@....<>......")


def test_t43_touching_its_side_in_mid_air_does_nothing():
    shows("leap R 2", """
        @..u  ..@u
        #...  #...
    """, u="loomed bouncer up")


def test_t43_one_launch_can_land_on_another_bouncer():
    shows("walk R", """
        @>.....  .>.....
        ##....<  ##@...<
    """)


def test_t43_a_bouncer_under_a_low_ceiling_does_not_bounce_for_ever():
    shows("walk R", """
        .#  .#
        ..  .@
        @^  .^
    """)


def test_t38_an_unmagnetized_bouncer_does_not_launch_or_throw():
    forbids("walk R", "something solid", "@m..", m="unmagnetized bouncer right")
    forbids("push R full", "no room", "@Bm..", m="unmagnetized bouncer right")


def test_t44_launched_against_a_solid_you_can_hang_from_it():
    shows("walk R, climb R", """
        .....  ....@
        @>..#  .>..#
        ##...  ##...
    """)
    forbids("walk R, fall, climb R", "(rule T13)", """
        @>..#
        ##..#
        ##...
    """)


def test_t45_a_block_pushed_in_is_thrown_six_from_where_it_stood_and_then_falls():
    shows("push R full", """
        @B>......  .@>......
        ###......  ###....B.
    """)


def test_t45_a_block_thrown_up_rises_six():
    legend = {"a": "barrier up"}
    shows("push R full", """
        ...  ..B
        ..a  ..a
        ...  ...
        ...  ...
        ...  ...
        ...  ...
        @B^  .@^
    """, **legend)


def test_t45_a_thrown_block_stops_at_an_obstacle_even_another_bouncer():
    shows("push R full", "@B>..^..  .@>.B^..")


def test_t45_half_a_push_is_not_enough():
    forbids("push R half", "a Bouncer takes a block only from a full push (rule T45)", "@B>...")
    forbids("push R half, push R full", "no room", "@B.>...")


def test_t45_a_bouncer_cannot_throw_a_block_back_at_you():
    forbids("push R full", "no room", ".@B<")


def test_t45_a_block_that_falls_on_a_bouncer_rests_there():
    shows("push R full", """
        @B...  .@B..
        ##>..  ##>..
    """)


def test_t46_a_bomb_flies_five_and_lands_whole():
    shows("push R full", "@*>.....X  .@>....*X")
    shows("push R full", """
        ..#  ..#
        ...  ..*
        ..a  ..a
        ...  ...
        ...  ...
        ...  ...
        @*^  .@^
    """, a="barrier up")


def test_t46_a_bomb_that_is_stopped_explodes_before_it_can_fall():
    shows("push R full", """
        @*>..x  .@>...
        ###...  ###...
        ###..X  ###..X
    """, x="loomed dark")


def test_t46_an_unmagnetized_bomb_does_not_explode():
    shows("push R full", "@m>..X  .@>.mX", m="unmagnetized bomb")


def test_t47_an_armed_bomb_explodes_once_it_has_landed():
    shows("arm 1 L, push R full", """
        .@.......  .........
        .*>.....x  .@>.....x
        ###......  ###......
        ###.....X  ###......
    """, x="loomed dark")
