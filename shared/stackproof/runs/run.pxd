cpdef parse_seed(value)
cpdef parse_stage_id(value, mode)
cdef _required(value, name)
cpdef parse_rules(value, mode)
