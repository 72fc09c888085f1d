import pytest

from tests.support.tetradrop import forbids, play, shows

# fmt: off


def test_t1_the_gate_wins_once_every_key_is_gone():
    picture = """
        ...
        @G.
        K##
    """
    assert not play("walk R", picture)["state"]["won"]
    assert play("drop 0, fall, climb R", picture)["state"]["won"]


def test_t1_half_an_overlap_in_mid_air_is_enough():
    picture = """
        ...
        .G.
        @..
    """
    assert not play("jump 2, fall", picture)["state"]["won"]
    assert play("jump 2, fall R", picture)["state"]["won"]


def test_t1_passing_through_the_gate_is_not_a_win():
    assert not play("leap R 2", "@G.")["state"]["won"]


def test_t1_nothing_may_follow_the_win():
    forbids("walk R, walk R", "already won (rule T1)", "@G.")


def test_t2_the_door_the_gate_and_labels_are_not_in_the_way():
    shows("walk L, walk R * 4", ".@tG.K  ...G@K", t="label Keep going")


@pytest.mark.parametrize("solid", "#BHSXMoOK*IU")
def test_t3_blocks_and_platforms_are_solid_and_can_be_stood_on(solid):
    forbids("walk R", "something solid is in the way (rule T3)", f"@{solid}")
    character = play("climb R", f"@{solid}")["state"]["character"]
    assert (character["x"], character["y"], character["standing"]) == (1, 2, True)


def test_t4_the_sides_are_closed():
    forbids("walk L", "cannot leave the map at its sides (rule T4)", "@..")
    forbids("leap R 3", "(rule T4)", "@..")
    forbids("jump 1, shift L", "(rule T4)", "@..")
    forbids("jump 2, fall L", "no room to steer left", "@..")


def test_t4_an_edge_is_not_a_wall():
    forbids("jump 2, wall R", "no wall on your left", "@...")
    forbids("jump 2, climb R", "nothing on your right", "...@")


def test_t5_play_goes_on_above_the_map():
    picture = "@#G"
    assert play("jump 2", picture)["state"]["character"]["y"] == 3
    assert play("climb R, walk R, fall", picture)["state"]["won"]


def test_t6_a_walk_is_one_cell():
    shows("walk R", ".@..  ..@.")
    shows("walk L", ".@..  @...")


def test_t6_a_walk_from_between_columns_ends_on_the_next():
    shows("jump 1, fall R", "@..  .@@...")
    shows("jump 1, fall R, walk R", "@..  .@.")
    shows("jump 1, fall R, walk L", "@..  @..")


def test_t6_a_walk_ends_at_first_contact():
    shows("push R half, walk L, walk R", "@B.  .@@BB.")


def test_t6_a_walk_does_not_skim_a_hole_between_columns():
    dig = "pull R half, walk R, climb R, walk R, fall, push L half"
    shows(dig, "B@.B.  .BB..BB@@.")
    shows(f"{dig}, climb L, walk L * 2, fall", "B@.B.  .BB@@BB...")


def test_t7_you_fall_a_row_at_a_time_until_supported():
    shows("walk R, fall", """
        @.  ..
        #.  #@
        #.  #.
    """)
    forbids("walk R, fall * 3", "you are standing, so you cannot fall (rule T7)", """
        @.
        #.
        #.
    """)


@pytest.mark.parametrize(
    "step", ["walk R", "jump 1", "leap R 1", "push R full", "pull R half", "drop 0", "detonate"]
)
def test_t7_most_steps_need_ground_underfoot(step):
    forbids(f"jump 1, {step}", "you are in the air", "@...")


def test_t8_each_row_fallen_steers_half_a_cell_the_landing_row_included():
    shows("walk R, fall R * 3", """
        @...  ........
        #...  ##......
        #...  ##......
        #...  ##...@@.
    """)


def test_t8_you_cannot_steer_into_a_solid():
    forbids("walk R, fall L", "no room to steer left (rule T8)", """
        @.
        #.
    """)


def test_t8_steering_off_the_landing_row_keeps_you_falling():
    shows("jump 2, fall R * 2, fall", """
        @.  ..
        #.  #@
    """)


def test_t9_a_jump_rises_one_or_two_and_may_shift_one():
    shows("jump 1", """
        ..  @.
        @.  ..
    """)
    shows("jump 2, shift R", """
        ..  .@
        .#  .#
        @#  .#
    """)


def test_t9_a_jump_needs_its_whole_path():
    forbids("jump 2", "something solid is in the way (rule T9)", """
        #
        .
        @
    """)
    forbids("jump 1, shift R", "(rule T9)", """
        .#
        @.
    """)


@pytest.mark.parametrize("height", [0, 4])
def test_t9_no_jump_has_another_height(height):
    forbids(f"jump {height}", "a jump rises 1 or 2 cells, or 3 with a run-up", "@")


@pytest.mark.parametrize("steps", ["jump 2, shift R", "jump 2, fall", "walk R"])
def test_t9_a_shift_comes_once_straight_after_the_jump(steps):
    forbids(f"{steps}, shift R", "only once, straight after a vertical jump", "@...")


@pytest.mark.parametrize(("cells", "row"), [(1, ".@.."), (2, "..@."), (3, "...@")])
def test_t10_a_leap_crosses_up_to_three(cells, row):
    shows(f"leap R {cells}", f"""
        @...  {row}
        #..#  #..#
    """)


def test_t10_a_leap_needs_a_clear_path_and_is_never_combined_with_a_jump():
    forbids("leap R 3", "something solid is in the way (rule T10)", "@#..")
    forbids("leap R 5", "a leap crosses 1 to 3 cells", "@.....")
    forbids("jump 1, leap R 1", "in the air", "@...")
    forbids("leap R 1, shift R", "(rule T9)", "@... #...")


def test_t11_a_run_up_of_three_jumps_three_or_leaps_four():
    shows("walk R * 3, jump 3", """
        ....  ...@
        ....  ....
        ....  ....
        @...  ....
    """)
    shows("walk L * 3, leap L 4", ".......@  @.......")


@pytest.mark.parametrize(
    "run_up",
    [
        "walk R * 2",
        "walk R * 2, walk L",
        "walk R * 2, leap R 1, walk R",
        "walk R * 3, jump 1, fall",
        "jump 1, fall R, walk R * 3",
    ],
)
def test_t11_a_short_or_broken_run_up_does_not_count(run_up):
    forbids(f"{run_up}, jump 3", "a jump of 3 needs a run-up of 3 cells (rule T11)", "@.....")


def test_t11_a_running_leap_keeps_its_direction():
    forbids("walk R * 4, leap L 4", "in the same direction (rule T11)", "@.....")


def test_t12_a_jump_of_two_and_a_climb_gain_three():
    shows("jump 2, climb R", """
        ..  .@
        .#  .#
        .#  .#
        @#  .#
    """)


def test_t12_you_can_hang_at_the_end_of_a_leap():
    shows("leap R 3, climb R", """
        .....  ....@
        @...#  ....#
        #....  #....
    """)


def test_t12_hanging_needs_contact_a_free_top_and_room_to_rise():
    forbids("climb R", "nothing on your right to hang from (rule T12)", "@.#")
    forbids("climb R", "a free cell on top (rule T12)", """
        .#
        @#
    """)
    forbids("climb R", "a free cell above you", """
        #.
        @#
    """)


def test_t12_you_cannot_hang_once_you_have_fallen():
    forbids("jump 2, fall, climb R", "you can hang only after a Drop (rule T13)", """
        .#
        @.
    """)


def test_t13_after_a_drop_you_can_hang_while_falling():
    shows("drop 0, fall R * 2, fall, climb R", """
        ...  ..@
        ..#  ..#
        ...  ...
        @..  ...
        B..  ...
    """)


def test_t13_that_lasts_only_until_you_land():
    forbids("drop 0, fall * 6, jump 2, fall, climb R", "(rule T13)", """
        @#
        B.
    """)


def test_t14_a_wall_jump_goes_two_up_and_two_away():
    shows("jump 1, wall R", """
        ....  ...@
        ....  ....
        #...  #...
        #@..  #...
    """)


def test_t14_it_follows_a_leap():
    shows("leap L 2, wall R", """
        ....  ...@
        ....  ....
        #..@  #...
        ...#  ...#
    """)


def test_t14_it_follows_a_shift():
    shows("jump 1, shift L, wall R", """
        ....  ...@
        ....  ....
        #...  #...
        ..@.  ....
    """)


@pytest.mark.parametrize("steps", ["jump 2, fall, wall R", "drop 1, wall R"])
def test_t14_it_does_not_follow_falling_or_a_drop(steps):
    forbids(steps, "must follow a jump, a leap or a wall-jump", """
        #...
        #...
        #...
        #...
        #...
        #@..
        #B..
    """)


@pytest.mark.parametrize("steps", ["walk L, wall R", "leap L 1, wall R"])
def test_t14_it_does_not_start_from_the_ground_even_after_a_leap(steps):
    forbids(steps, "you are standing, and a wall-jump starts in the air", "#.@.")


@pytest.mark.parametrize("rows", ["...# ....", ".... ..#."])
def test_t14_both_cells_of_the_diagonal_must_be_free(rows):
    forbids("jump 1, wall R", "both cells of its diagonal free (rule T14)", f"{rows} #... #@..")


def test_t14_it_goes_away_from_the_wall():
    forbids("jump 1, wall L", "no wall on your right", """
        ..#...
        ..#@..
    """)


def test_t15_wall_jumps_chain_while_there_is_a_wall():
    shows("jump 1, wall R, wall L, wall R", """
        .....  ...@.
        .....  .....
        #....  #....
        .....  .....
        ....#  ....#
        .....  .....
        #....  #....
        .@...  .....
    """)
    forbids("jump 1, wall R, wall L", "no wall on your right", """
        #....
        .@...
    """)
