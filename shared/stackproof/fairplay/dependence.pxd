cimport cython

cdef dict _NUMBERS


@cython.locals(groups=dict, keys=list, route=list, pairs=list, own=list, index=Py_ssize_t)
cdef list _by_size_of_piece(gaps)

@cython.locals(ordered=list, up_to=dict, down_to=dict, count=long)
cdef list _centred_ranks(list values)


cdef class _Tally:
    cdef list excess, variance

    @cython.locals(count=long, index=long, own=long, mean=double, squares=double, excess=double)
    cdef add(self, list pairs, list scores)
