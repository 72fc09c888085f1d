cpdef known_name(value, place, kind, valid)
cpdef whole_number(value, place)
cpdef fields_of(value, place, valid)
