cimport cython

from stackproof.engine.falling.shapes cimport Form
from stackproof.engine.falling.well cimport Well

cdef int FULL_ROW, GOAL_LINES_PER_LEVEL, LAST_KICK, COMBO_POINTS, LONGEST_COMBO
cdef int NO_SPIN, EZ_SPIN, FULL_SPIN
cdef int[3][5] POINTS, GOAL_LINES
cdef int[21] COMBO_LINES


cdef class ZoneWell(Well):
    cdef readonly int t_spins, streak
    cdef readonly bint last_clear_was_difficult
    cdef int tetrises, combos, goal, lines_to_win, lock_out_row, kept_rows
    cdef bint has_levels

    @cython.locals(fills_a_row=bint)
    cpdef int lock(self, Form form, int x, int y, tuple values, int turned, int clock) except -1
    cdef int _resolve(self, int spin, bint fills_a_row, int clock) except -1
    cdef int _spin(self, Form form, int x, int y, int turned) noexcept
    @cython.locals(points=cython.longlong, lines=int)
    cdef int _award(self, int spin, int cleared) except -1
    cdef void _progress(self, int goal_lines, int clock) except *
    cpdef void start_goal(self, int clock) except *
    cpdef long long cell(self, int x, int y) except -2
    cpdef result(self, end, int time_ms, int keys)
    @cython.locals(twin=ZoneWell)
    cpdef Well copy(self)
