cimport cython

cdef int KEYS_VERSION, STEPS_VERSION, KEY_BITS, STEP_BITS, LONGEST_NUMBER
cdef long long LAST_STAMP
cdef tuple KEY_NAMES
cdef int[64] CODE_BY_SLOT


@cython.final
cdef class Inputs:
    cdef bytes _packed
    cdef tuple _actions
    cdef Py_ssize_t _start, _count

    cdef Cursor cursor(self)


@cython.final
cdef class Cursor:
    cdef bytes owner
    cdef const unsigned char* data
    cdef Py_ssize_t size, position
    cdef int bits, code
    cdef long long stamp

    @cython.locals(number=cython.longlong, shift=int, byte=cython.longlong)
    cdef bint step(self) noexcept


@cython.locals(
    out=cython.p_uchar,
    size=Py_ssize_t,
    pair=list,
    action=str,
    stamp=cython.longlong,
    previous=cython.longlong,
)
cdef bytes _pack_keys(list log)
cdef int _slot(str action) noexcept
cdef Py_ssize_t _write_number(unsigned char* out, Py_ssize_t at, long long number) noexcept
