# cython: boundscheck=False, wraparound=False
"""Reads the logs that need no tidying, as nearly all do, from Python lists or straight from JSON.

This module exists only where the package was compiled. It gives up on anything unusual, right or
wrong, and `Inputs.read` then reads the log in Python, which also words the errors.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.ref cimport PyObject
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcmp, memcpy

from stackproof.runs.inputs cimport Cursor, Inputs

from stackproof.catalog.actions import ACTION_CODES
from stackproof.runs.inputs import CODED_ACTIONS
from stackproof.runs.limits import MAX_STAMP

cdef extern from "Python.h":
    # Declared for borrowed pointers: counting a reference would write to every object read.
    bint PyList_CheckExact(PyObject*)
    bint PyLong_CheckExact(PyObject*)
    bint PyUnicode_CheckExact(PyObject*)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject*)
    Py_ssize_t PyList_GET_SIZE(PyObject*)
    PyObject* PyList_GET_ITEM(PyObject*, Py_ssize_t)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject*)
    void* PyUnicode_DATA(PyObject*)

cdef extern from *:
    """
    #ifdef __GNUC__
    /* Without the empty asm, GCC drops a function that does nothing but prefetch. */
    #define prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
    #else
    #define prefetch(address) ((void)0)
    #endif
    #define items_of(list) (((PyListObject*)(list))->ob_item)
    #if PY_VERSION_HEX >= 0x030C0000
    #define one_word_value(n) (PyUnstable_Long_IsCompact((PyLongObject*)(n)) \\
        ? (long)PyUnstable_Long_CompactValue((PyLongObject*)(n)) : -1)
    #else
    #define one_word_value(n) (Py_SIZE(n) == 1 ? (long)((PyLongObject*)(n))->ob_digit[0] \\
        : Py_SIZE(n) == 0 ? 0 : -1)
    #endif
    """
    long one_word_value(PyObject*)
    void prefetch(const void*)
    PyObject** items_of(PyObject*)

cdef enum:
    CODES_VERSION = 1
    CODE_BITS = 4
    LONGEST_NUMBER = 4  # Bytes, for a gap of a whole game and its code.
    SHORTEST_ENTRY = 8  # [0,"cw"]
    # A list longer than this outgrows the processor's cache, so its entries are fetched early.
    FITS_IN_CACHE = 2000
    LOOK_AHEAD = 96
    BATCH = 32

cdef struct Action:
    # Its name's last eight bytes, which of those it fills, and its first two.
    uint64_t tail, mask
    uint16_t head
    int length, code

cdef long LAST_STAMP = MAX_STAMP
cdef Action[256] ACTIONS  # By `slot_of`.


@cython.final
cdef class ListCursor(Cursor):
    """Steps through `[[stamp, action], ...]`, and stops early at an entry that is not tidy."""

    cdef list log
    cdef int allowed
    # Entries are read a batch at a time. The engine branches on each code, and a wrong guess
    # costs far more while the code is still three pointers away.
    cdef int batch_size, batch_used
    cdef long[BATCH] stamps
    cdef int[BATCH] codes

    cdef bint step(self) noexcept:
        if self.batch_used == self.batch_size and not self.read_batch():
            return False
        if len(self.log) - self.position > FITS_IN_CACHE:
            fetch_ahead(items_of(<PyObject*>self.log) + self.position)
        self.stamp, self.code = self.stamps[self.batch_used], self.codes[self.batch_used]
        self.batch_used += 1
        self.position += 1
        return True

    cdef int read_batch(self) noexcept:
        cdef PyObject** entries = items_of(<PyObject*>self.log) + self.position
        cdef long stamp, previous = self.stamp
        cdef int code, size = 0, wanted = min(len(self.log) - self.position, BATCH)
        while size < wanted and is_pair(entries[size]):
            stamp = stamp_in(PyList_GET_ITEM(entries[size], 0))
            code = code_in(PyList_GET_ITEM(entries[size], 1))
            if code < 0 or not self.allowed >> code & 1 or not previous <= stamp <= LAST_STAMP:
                break
            self.stamps[size], self.codes[size] = stamp, code
            previous = stamp
            size += 1
        self.batch_size, self.batch_used = size, 0
        return size


@cython.final
cdef class ListedInputs(Inputs):
    """A log that is checked while it is read, which it can be only once."""

    cdef ListCursor reader

    def __init__(self, list log not None, int allowed):
        self._actions, self._count = CODED_ACTIONS, len(log)
        self.reader = ListCursor.__new__(ListCursor)
        self.reader.log, self.reader.allowed = log, allowed

    cdef Cursor cursor(self):
        return self.reader

    def is_sound(self):
        while self.reader.step():
            pass
        return self.reader.position == self._count

    def packed(self):
        cdef bytes buffer = new_buffer(self._count)
        cdef char* out = PyBytes_AS_STRING(buffer) + 1
        cdef long previous = 0
        while self.reader.position < self._count:
            if not self.reader.step():
                return None
            out = write(out, self.reader.stamp - previous, self.reader.code)
            previous = self.reader.stamp
        return written(buffer, out, self._count)


def pack_json(bytes data not None, Py_ssize_t start):
    """The log at `data[start]`, a bit for each code that it uses, and where it ends."""
    # Every loop stops at the zero byte that follows a `bytes`.
    cdef const char* text = PyBytes_AS_STRING(data)
    cdef const char* at = text + min(max(start, 0), len(data))
    cdef const char* name
    cdef bytes buffer = new_buffer(len(data) // SHORTEST_ENTRY + 1)
    cdef char* out = PyBytes_AS_STRING(buffer) + 1
    cdef long stamp, previous = 0, count = 0
    cdef int code, used = 0
    if not take(&at, b"["):
        return None
    while count == 0 or take(&at, b","):
        stamp = take_stamp(&at) if take(&at, b"[") else -1
        if not (previous <= stamp <= LAST_STAMP and take(&at, b",") and take(&at, b'"')):
            return None
        name = at
        while at[0] >= c"_":
            at += 1
        code = code_of(name, at - name)
        if code < 0 or at[0] != c'"':
            return None
        at += 1
        if not take(&at, b"]"):
            return None
        out = write(out, stamp - previous, code)
        previous = stamp
        used |= 1 << code
        count += 1
    if not take(&at, b"]"):
        return None
    return written(buffer, out, count), used, at - text


cdef inline bint is_pair(PyObject* entry) noexcept:
    return PyList_CheckExact(entry) and PyList_GET_SIZE(entry) == 2


cdef inline long stamp_in(PyObject* value) noexcept:
    """Negative for anything but an `int` from 0 to 2**30, which Python keeps in one word."""
    return one_word_value(value) if PyLong_CheckExact(value) else -1


cdef inline int code_in(PyObject* value) noexcept:
    if not (PyUnicode_CheckExact(value) and PyUnicode_IS_COMPACT_ASCII(value)):
        return -1
    return code_of(<const char*>PyUnicode_DATA(value), PyUnicode_GET_LENGTH(value))


cdef inline void fetch_ahead(PyObject** entries) noexcept:
    """An entry's values are three steps away: the list, its array of items, and each item."""
    cdef PyObject* soon = entries[LOOK_AHEAD]
    cdef PyObject* later = entries[2 * LOOK_AHEAD]
    fetch_object(entries[3 * LOOK_AHEAD], 24)
    if PyList_CheckExact(later):
        prefetch(items_of(later))
    if is_pair(soon):
        fetch_object(PyList_GET_ITEM(soon, 0), 24)
        fetch_object(PyList_GET_ITEM(soon, 1), 48)


cdef inline void fetch_object(PyObject* start, int contents) noexcept:
    """Its type and its contents may lie in two cache lines."""
    prefetch(start)
    prefetch(<char*>start + contents)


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


cdef inline bytes new_buffer(Py_ssize_t entries):
    cdef bytes buffer = PyBytes_FromStringAndSize(NULL, 1 + LONGEST_NUMBER * entries)
    PyBytes_AS_STRING(buffer)[0] = CODES_VERSION
    return buffer


cdef inline Inputs written(bytes buffer, char* end, Py_ssize_t count):
    return Inputs(buffer[: end - PyBytes_AS_STRING(buffer)], 1, CODED_ACTIONS, count)


cdef inline char* write(char* out, long gap, int code) noexcept:
    cdef long number = gap << CODE_BITS | code
    while number > 0x7F:
        out[0] = <char>(number | 0x80)
        number >>= 7
        out += 1
    out[0] = <char>number
    return out + 1


cdef inline int code_of(const char* name, Py_ssize_t length) noexcept:
    """-1 for anything but the exact name of an action.

    A short name's last eight bytes begin before it: in the JSON, or in its object's header.
    """
    if length < 2:
        return -1
    cdef Action* action = &ACTIONS[slot_of(name, length)]
    if action.length != length or memcmp(&action.head, name, 2):
        return -1
    return action.code if word_at(name + length - 8) & action.mask == action.tail else -1


cdef inline uint64_t word_at(const char* at) noexcept:
    cdef uint64_t word
    memcpy(&word, at, 8)
    return word


cdef inline unsigned char slot_of(const char* name, Py_ssize_t length) noexcept:
    return <unsigned char>(name[1] + 8 * name[length - 1] + 3 * length)


cdef int list_action(bytes name, int code) except -1:
    cdef Action* action = &ACTIONS[slot_of(name, len(name))]
    assert len(name) <= 10 and not action.length, f"{name} is too long, or its slot is taken"
    cdef bytes tail = name[len(name) - min(len(name), 8) :].rjust(8, b"\0")
    cdef bytes mask = (b"\xff" * len(name)).rjust(8, b"\0")
    action.tail, action.mask = word_at(tail), word_at(mask)
    action.length, action.code = len(name), code
    memcpy(&action.head, <const char*>name, 2)
    return 0


for spelling, number in ACTION_CODES.items():
    list_action(spelling.encode(), number)
