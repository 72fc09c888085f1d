cimport cython

cdef dict _KINDS


@cython.locals(
    by_kind=dict, kinds=dict, route=list, changes=list, slow=list, taps=list, routes=list,
    margins=list, tap_margins=list, pieces=int, kind=str,
)
cpdef gaps_of(presses)

cdef _compare(list margins, list gaps, list changes)

@cython.locals(gap=double, hits=int, cases=int)
cdef bint _are_multiples(dict by_kind, double tick) except -1
