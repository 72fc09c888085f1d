cimport cython

cdef dict _KINDS
cdef double FURTHEST_MS


@cython.locals(
    by_kind=dict, kinds=dict, route=list, changes=list, slow=list, taps=list, routes=list,
    margins=list, tap_margins=list, pieces=int, kind=str, keys=list, pressed=list,
    index=Py_ssize_t, is_sound=bint, stamp=double, before=double,
)
cpdef gaps_of(presses)

@cython.locals(gap=double, change=double)
cdef _compare(list margins, list gaps, list changes)

@cython.locals(gap=double, hits=int, cases=int)
cdef bint _are_multiples(dict by_kind, double tick) except -1
