from stackproof.runs.errors cimport fields_of, known_name, whole_number

cpdef parse_seed(value)
cpdef parse_stage_id(value, mode)
cdef _required(value, name)
cpdef parse_rules(value, mode)
cdef _seed(value, mode)
cdef _source(value, mode)
