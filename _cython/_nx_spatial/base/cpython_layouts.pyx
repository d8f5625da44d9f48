"""The check, made at import, that cpython_layouts.h and set_slots.h fit this interpreter."""

from _nx_spatial.base.set_slots cimport member_at, slot_count, slot_of

from random import Random

USES_PRIVATE_LAYOUTS = bool(PRIVATE_LAYOUTS)


cdef bint _reads_dict(dict sample) except -1:
    cdef Py_ssize_t position = 0
    cdef PyObject *key
    cdef PyObject *value
    cdef Py_hash_t hashed
    for known_key, known_value in sample.items():
        if not next_item(<PyObject*>sample, &position, &key, &value, &hashed):
            return False
        if key != <PyObject*>known_key or value != <PyObject*>known_value:
            return False
        if type(known_key) is str:
            hashed = stored_hash(key)
        if hashed != -1 and hashed != hash(known_key):
            return False
    return not next_item(<PyObject*>sample, &position, &key, &value, &hashed)


cdef bint _reads_set(set sample) except -1:
    if not PRIVATE_LAYOUTS:
        return True
    cdef Py_ssize_t slot
    members = iter(sample)
    for slot in range(slot_count(sample)):
        if member_at(sample, slot) != NULL:
            member = next(members, None)
            if member_at(sample, slot) != <PyObject*>member:
                return False
            if slot_of(sample, member, hash(member)) != slot:
                return False
    return next(members, None) is None


cdef bint _reads_int(object number) except -1:
    cdef PyObject* value = <PyObject*>number
    if is_small_int(value) and small_int(value) != number:
        return False
    return not is_int_equal_to_hash(value) or hash(number) == number


cdef bint _reads_twister() except -1:
    probe = Random(1)
    probe.random()
    cdef Twister* twister = twister_of(probe)
    if twister == NULL:
        return True
    if Random.__base__.__basicsize__ < sizeof(PyObject) + sizeof(Twister):
        return False
    *words, used = probe.getstate()[1]
    return words == <list>twister.words and used == twister.used


def check_layouts():
    """Raise ImportError if a dict, set, int, string or random generator is misread."""
    numbers = [0, 1, -1, 2**30 - 1, 2**30, -(2**30), 2**60 - 1, 2**61, 10**30]
    with_gap = dict.fromkeys([*numbers, "text", (1, 2)], 0.5)
    del with_gap[1]
    right = _reads_dict(with_gap) and _reads_dict({"a": 1, "b": 2}) and _reads_twister()
    colliding = set(range(0, 64 * 40, 64))
    colliding.remove(0)
    right = right and _reads_set(colliding)
    for number in numbers:
        right = right and _reads_int(number)
    if not right:
        raise ImportError(
            "this Python lays out its objects otherwise than nx_spatial expects; install it again "
            "with the pip option -Ccmake.define.NX_SPATIAL_PRIVATE_LAYOUTS=OFF"
        )
