cimport cython

cdef int CODES_VERSION, NAMES_VERSION, CODE_BITS, NAME_BITS, LONGEST_NUMBER
cdef long long LAST_STAMP


cdef class Inputs:
    cdef bytes _packed
    cdef tuple _actions
    cdef Py_ssize_t _start, _count

    cdef Cursor cursor(self)


cdef class Cursor:
    cdef bytes owner
    cdef const unsigned char* data
    cdef Py_ssize_t size, position
    cdef int bits, code
    cdef long long stamp

    @cython.locals(number=cython.longlong, shift=int, byte=cython.longlong)
    cdef bint step(self) noexcept
