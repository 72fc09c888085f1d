cimport cython

from stackproof.engine.falling.dealer cimport Dealer
from stackproof.engine.falling.locks cimport LockLog
from stackproof.engine.falling.shapes cimport Form, Tetromino, Turn
from stackproof.engine.falling.well cimport Well
from stackproof.runs.inputs cimport Cursor, Inputs

cdef int CW, CCW, FLIP, DOWN, AUTO_DOWN, SOFT_ON, SOFT_OFF, HARD, HOLD, QUIT
cdef int[16] SHIFTS, IS_KEY
cdef int FASTEST_LEVEL, FALL_PER_MS, SOFT_FALL_PER_MS, LOCK_DELAY, ABOVE_THE_BOARD, WIDTH
cdef int[15] MICROSECONDS_PER_ROW


# A procedure is declared `int ... except -1`, the cheapest way to let an exception through.
@cython.final
cdef class Machine:
    cdef readonly Well well
    cdef readonly Dealer dealer
    cdef readonly object end
    cdef readonly Tetromino piece, held
    cdef readonly Form form
    cdef readonly int clock, keys, x, y, lowest, moves, move_limit
    cdef readonly bint instant_gravity, soft_drop, hold_used, landed, rests
    cdef LockLog log
    cdef int allowed, lock_delay_cut, last_ms, turned, lock_timer, lock_delay
    cdef int spawn_rise, spawn_lift
    cdef bint has_gravity
    cdef long long fall, fall_per_ms, row_time

    @cython.locals(cursor=Cursor)
    cpdef play(self, Inputs inputs)
    cpdef finish(self)
    cpdef advance(self, int until)
    @cython.locals(fall=cython.longlong, is_quiet=bint)
    cdef inline int _advance(self, int until) except -1
    cdef int _advance_by_events(self, int until) except -1
    cdef inline int _wait_to_lock(self, int span) except -1
    @cython.locals(rate=cython.longlong)
    cdef inline int _fall(self, int span) except -1
    cdef int _descend(self) except -1
    cpdef void press(self, int action) except *
    cdef inline int _press(self, int action) except -1
    cdef inline int _shift(self, int dx) except -1
    cdef inline int _step_down(self) except -1
    cdef int _turn(self, Turn turn, bint is_half) except -1
    cdef inline int _after_move(self, int turned) except -1
    cdef int _drop(self) noexcept
    cdef int _hold(self) except -1
    @cython.locals(highest=int)
    cdef int _spawn(self, Tetromino piece) except -1
    cdef inline bint _fits_at(self, int x, int y) noexcept
    cdef inline int _settle(self) except -1
    cdef int _lock(self, bint dropped) except -1
    cdef int _spawn_next(self) except -1
    @cython.locals(twin=Machine)
    cpdef Machine copy(self)
