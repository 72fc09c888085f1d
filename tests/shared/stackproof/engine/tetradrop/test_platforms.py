from tests.support.tetradrop import forbids, play, shows

# fmt: off


def test_t49_a_platform_goes_to_any_position_on_its_track():
    shows("platform 1 0", "@-==--  @==...")
    shows("platform 1 3", "@-==--  @...==")
    shows("platform 1 2", """
        .|.  .==
        .==  ...
        @|.  @..
    """)


def test_t49_but_not_beyond_its_marks_or_to_where_it_is():
    forbids("platform 1 4", "positions run from 0 to 3 (rule T49)", "@-==--")
    forbids("platform 1 1", "there already", "@-==--")
    forbids("platform 2 0", "no Moving Platform 2", "@-==--")


def test_t49_it_can_dodge_you_on_the_way_up_and_catch_you_on_the_way_down():
    shows("platform 1 1, jump 2, platform 1 0", """
        ..  @.
        =-  =.
        @.  ..
    """)
    forbids("jump 2", "something solid", "=- @.")


def test_t49_its_position_must_be_vacant_though_it_can_pass_things():
    forbids("walk R, platform 1 0", "that position is not vacant (rule T49)", "@--=")
    shows("walk R * 2, platform 1 0", "@--=  .=@.")


def test_t49_it_carries_everything_piled_on_it():
    shows("platform 1 2", """
        oK..  ..oK
        @B..  ..@B
        ==--  ..==
    """)
    shows("platform 1 0", """
        @  .
        =  @
        |  =
    """)


def test_t49_its_riders_need_a_clear_path():
    forbids("platform 1 2", "in the way of what the platform carries", """
        @#.
        =--
    """)
    forbids("platform 1 2", "in the way of what the platform carries", """
        B#.
        =--
        @..
    """)


def test_t49_moving_it_is_no_break_in_a_run_up_unless_it_carries_you():
    assert play("walk R * 3, platform 1 1, jump 3", "@....=-")["state"]["character"]["y"] == 4
    forbids("walk R * 3, platform 1 1, jump 3", "(rule T11)", """
        @....
        ====-
    """)


def test_t49_it_takes_no_drop():
    forbids("drop 0", "a Moving Platform cannot be Dropped (rule T49)", "@. =-")


RIGHT = {"r": "barrier right"}


def test_t50_a_barrier_is_crossed_only_along_its_arrow():
    shows("walk R * 2", "@r.  .r@", **RIGHT)
    shows("leap R 2", "@r.  .r@", **RIGHT)
    forbids("walk L", "only the way its arrow points (rule T50)", ".r@", **RIGHT)


def test_t50_once_inside_you_can_only_go_on():
    forbids("walk R, walk L", "(rule T50)", "@r.", **RIGHT)
    forbids("walk R, jump 1", "(rule T50)", "@r.", **RIGHT)


def test_t50_blocks_obey_it_too():
    shows("push R full * 3", "@Br..  ..r@B", **RIGHT)
    forbids("push L half", "only the way its arrow points (rule T50)", ".rB@", **RIGHT)
    forbids("push R full, pull L full", "(rule T50)", ".@Br.", **RIGHT)
    shows("push L full", "..r..<B@  ..rB.<@.", **RIGHT)


def test_t50_from_other_sides_it_is_solid_ground():
    shows("climb L", """
        ..  @.
        r@  r.
    """, **RIGHT)
    forbids("climb L, drop 0", "a Side Barrier cannot be Dropped (rule T50)", "r@", **RIGHT)
    forbids("jump 1, wall R", "(rule T14)", "..r. #... #@..", **RIGHT)


def test_t50_within_a_platform_it_is_a_one_way_hatch():
    shows("jump 2", """
        ...  .@.
        #u#  #u#
        .@.  ...
    """, u="barrier up")
    forbids("jump 2, fall", "you are standing", "#u# .@.", u="barrier up")
    shows("walk R, fall * 2", """
        @..  ...
        #d#  #d#
        ...  .@.
    """, d="barrier down")
    forbids("jump 1", "(rule T50)", "#d# .@.", d="barrier down")


def test_t9_t50_a_jump_that_ends_on_a_hatch_keeps_its_shift_but_has_no_wall_jump():
    picture = """
        #...  {}
        #u##  #u##
        .@..  ....
    """
    shows("jump 2, shift R", picture.format("#.@."), u="barrier up")
    forbids("jump 2, wall R", "you are standing", "#... #u## .@..", u="barrier up")
