cimport cython

@cython.locals(route=list, even=int, cases=int, index=Py_ssize_t)
cdef _even_gaps(gaps, double tolerance)

@cython.locals(margin=double, longer=int, cases=int)
cdef tuple _longer(list margins)
