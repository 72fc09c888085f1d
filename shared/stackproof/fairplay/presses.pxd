cimport cython


@cython.locals(presses=list, keys=dict, is_soft=bint)
cpdef list presses_of(inputs)
