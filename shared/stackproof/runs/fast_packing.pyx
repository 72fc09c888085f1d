# cython: boundscheck=False, wraparound=False
"""Packs the logs that need no tidying, as nearly all do, from Python lists or straight from JSON.

This module exists only where the package was compiled. Both functions answer None for anything
unusual, right or wrong, and the caller then reads the log in Python, which also words the errors.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.ref cimport PyObject
from libc.string cimport memchr, memcmp

from stackproof.catalog.actions import ACTION_CODES
from stackproof.runs.limits import MAX_STAMP

cdef extern from "Python.h":
    # Declared for borrowed pointers: counting a reference would write to every object read.
    bint PyList_CheckExact(PyObject*)
    bint PyLong_CheckExact(PyObject*)
    bint PyUnicode_CheckExact(PyObject*)
    bint PyUnicode_IS_ASCII(PyObject*)
    Py_ssize_t PyList_GET_SIZE(PyObject*)
    PyObject* PyList_GET_ITEM(PyObject*, Py_ssize_t)
    PyObject** PySequence_Fast_ITEMS(PyObject*)
    long PyLong_AsLongAndOverflow(PyObject*, int*)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject*)
    void* PyUnicode_DATA(PyObject*)

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(address) __builtin_prefetch(address)
    #else
    #define prefetch(address) ((void)0)
    #endif
    """
    void prefetch(const void*)

cdef enum:
    CODES_VERSION = 1
    CODE_BITS = 4
    LONGEST_NUMBER = 4  # Bytes, for a gap of a whole game and its code.
    SHORTEST_ENTRY = 8  # [0,"cw"]
    # A long log is larger than the processor's caches, so its entries are asked for this early.
    LOOK_AHEAD = 48
    FITS_IN_CACHE = 2000

cdef struct Action:
    const char* name
    Py_ssize_t length
    int code

cdef struct Packer:
    unsigned char* out
    long previous
    int used  # A bit for each code.

cdef long LAST_STAMP = MAX_STAMP
cdef Action[256] ACTIONS  # By `slot_of`.
cdef dict NAMES = {action.encode(): code for action, code in ACTION_CODES.items()}


def pack_list(list log):
    """`[[stamp, action], ...]` as its stored form and a bit for each code that it uses."""
    cdef PyObject* entries = <PyObject*>log
    cdef Py_ssize_t i, count = len(log)
    cdef bytes buffer = PyBytes_FromStringAndSize(NULL, 1 + LONGEST_NUMBER * count)
    cdef Packer packer = start_packing(buffer)
    cdef PyObject* pair
    cdef PyObject* stamp
    cdef PyObject* name
    cdef int overflow
    for i in range(count):
        if count > FITS_IN_CACHE and i + 3 * LOOK_AHEAD < count:
            look_ahead(entries, i)
        pair = PyList_GET_ITEM(entries, i)
        if not is_pair(pair):
            return None
        stamp, name = PyList_GET_ITEM(pair, 0), PyList_GET_ITEM(pair, 1)
        if not (PyLong_CheckExact(stamp) and PyUnicode_CheckExact(name)):
            return None
        if not PyUnicode_IS_ASCII(name) or not add(
            &packer,
            PyLong_AsLongAndOverflow(stamp, &overflow),  # -1 if it overflows.
            <const char*>PyUnicode_DATA(name),
            PyUnicode_GET_LENGTH(name),
        ):
            return None
    return packed(&packer, buffer), packer.used


def pack_json(bytes data, Py_ssize_t start):
    """The same for the JSON list at `data[start]`; also its length, and where it ends."""
    # Every loop stops at the zero byte that follows a `bytes`.
    cdef const char* text = PyBytes_AS_STRING(data)
    cdef const char* end = text + len(data)
    cdef const char* at = text + min(max(start, 0), len(data))
    cdef const char* name
    cdef Py_ssize_t count = 0, most = (end - at) // SHORTEST_ENTRY + 1
    cdef bytes buffer = PyBytes_FromStringAndSize(NULL, 1 + LONGEST_NUMBER * most)
    cdef Packer packer = start_packing(buffer)
    cdef long stamp
    if not take(&at, b"["):
        return None
    while count == 0 or take(&at, b","):
        if not take(&at, b"["):
            return None
        stamp = take_stamp(&at)
        if not (take(&at, b",") and take(&at, b'"')):
            return None
        name = at
        at = <const char*>memchr(name, b'"', end - name)
        if at == NULL or not add(&packer, stamp, name, at - name):
            return None
        at += 1
        if not take(&at, b"]"):
            return None
        count += 1
    if not take(&at, b"]"):
        return None
    return packed(&packer, buffer), packer.used, count, at - text


cdef inline bint is_pair(PyObject* entry) noexcept:
    return PyList_CheckExact(entry) and PyList_GET_SIZE(entry) == 2


cdef inline void look_ahead(PyObject* entries, Py_ssize_t i) noexcept:
    """An entry is three steps from its values: the list, its array of items, and each item."""
    cdef PyObject* soon = PyList_GET_ITEM(entries, i + LOOK_AHEAD)
    cdef PyObject* later = PyList_GET_ITEM(entries, i + 2 * LOOK_AHEAD)
    fetch_object(PyList_GET_ITEM(entries, i + 3 * LOOK_AHEAD))
    if PyList_CheckExact(later):
        prefetch(PySequence_Fast_ITEMS(later))
    if is_pair(soon):
        prefetch(PyList_GET_ITEM(soon, 0))
        fetch_object(PyList_GET_ITEM(soon, 1))


cdef inline void fetch_object(PyObject* start) noexcept:
    """Its head and its contents may lie in two cache lines."""
    prefetch(start)
    prefetch(<char*>start + 56)


cdef inline void skip_space(const char** at) noexcept:
    while at[0][0] in b" \n\r\t":
        at[0] += 1


cdef inline bint take(const char** at, char mark) noexcept:
    if at[0][0] != mark:
        skip_space(at)
        if at[0][0] != mark:
            return False
    at[0] += 1
    return True


cdef inline long take_stamp(const char** at) noexcept:
    """Plain digits with no leading zero, or else -1."""
    cdef long stamp = 0
    skip_space(at)
    if take(at, b"0"):
        return 0
    while c"0" <= at[0][0] <= c"9" and stamp <= LAST_STAMP:
        stamp = 10 * stamp + at[0][0] - c"0"
        at[0] += 1
    return stamp or -1


cdef inline Packer start_packing(bytes buffer) noexcept:
    cdef unsigned char* out = <unsigned char*>PyBytes_AS_STRING(buffer)
    out[0] = CODES_VERSION
    return Packer(out + 1, 0, 0)


cdef inline bint add(Packer* packer, long stamp, const char* name, Py_ssize_t length) noexcept:
    """Write one input, with no branch that depends on which it is: those are mispredicted."""
    if length < 2 or not packer.previous <= stamp <= LAST_STAMP:
        return False
    cdef Action* action = &ACTIONS[slot_of(name, length)]
    if action.length != length or memcmp(action.name, name, length):
        return False
    cdef long number = (stamp - packer.previous) << CODE_BITS | action.code
    cdef int i, goes_on, size = 1
    for i in range(LONGEST_NUMBER):
        goes_on = number > 0x7F
        packer.out[i] = number & 0x7F | goes_on << 7
        size += goes_on
        number >>= 7
    packer.out += size
    packer.previous = stamp
    packer.used |= 1 << action.code
    return True


cdef inline bytes packed(Packer* packer, bytes buffer):
    return buffer[: <char*>packer.out - PyBytes_AS_STRING(buffer)]


cdef inline unsigned char slot_of(const char* name, Py_ssize_t length) noexcept:
    return <unsigned char>(name[1] + 8 * name[length - 1] + 3 * length)


cdef int list_action(bytes name, int code) except -1:
    cdef Action* action = &ACTIONS[slot_of(name, len(name))]
    assert not action.length, "two actions share a slot"
    action[0] = Action(name, len(name), code)
    return 0


for spelling, number in NAMES.items():
    list_action(spelling, number)
