cimport cython

from stackproof.engine.falling.shapes cimport Form, Turn

cdef int WIDTH, HEIGHT, FULL_ROW, THREE_ROWS


cdef class Well:
    cdef readonly object rules, end
    cdef readonly int[43] rows
    cdef readonly int height, level, lines, pieces, goal_deadline
    cdef public long long score

    cpdef bint fits(self, Form form, int x, int y) noexcept
    @cython.locals(piece=cython.longlong, covered=cython.longlong)
    cpdef int landing(self, Form form, int x, int y) noexcept
    cpdef int kick(self, Turn turn, int x, int y) noexcept
    cdef bint is_blocked(self, int x, int y) noexcept
    cpdef Well after(self, Form form, int x, int y, tuple values)
    cpdef int lock(self, Form form, int x, int y, tuple values, int turned, int clock) except -1
    cpdef void start_goal(self, int clock) except *
    cpdef long long cell(self, int x, int y) except -2
    cpdef result(self, end, int time_ms, int keys)
    cpdef Well copy(self)
    cdef void _copy_to(self, Well twin) noexcept
    cdef int _clear_full_rows(self) noexcept
    cdef void _remove_row(self, int row) noexcept
