cimport cython

cdef int CODES_VERSION, NAMES_VERSION, CODE_BITS, NAME_BITS, LONGEST_NUMBER, CODE_COUNT
cdef long long LAST_STAMP
cdef long long[16] SPELLINGS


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
    stamp=cython.longlong,
    previous=cython.longlong,
)
cdef bytes _pack_codes(list log, int allowed)
@cython.locals(number=cython.longlong)
cdef long long _as_number(str word) noexcept
cdef Py_ssize_t _write_number(unsigned char* out, Py_ssize_t at, long long number) noexcept
