/* The slots of a set's table, as cpython/setobject.h declares it. A set is iterated by slot.

   Without PRIVATE_LAYOUTS, a set seems to have no slots. */
#pragma once
#include "cpython_layouts.h"

#if PRIVATE_LAYOUTS

#define slot_count(set) (((PySetObject *)(set))->mask + 1)
#define table_of(set) (((PySetObject *)(set))->table)
#define member_at(set, slot) (table_of(set)[slot].hash == -1 ? NULL : table_of(set)[slot].key)

/* It tries runs of ten slots, where Objects/setobject.c does. */
static inline Py_ssize_t slot_of(PyObject *set, PyObject *member, Py_hash_t hash) {
    size_t mask = (size_t)slot_count(set) - 1, rest = (size_t)hash;
    for (size_t run = rest & mask;; run = (5 * run + 1 + (rest >>= 5)) & mask) {
        for (size_t slot = run; slot <= (run + 9 <= mask ? run + 9 : run); slot++) {
            if (table_of(set)[slot].key == member)
                return (Py_ssize_t)slot;
            if (table_of(set)[slot].key == NULL)
                return -1;
        }
    }
}

#else

#define slot_count(set) 0
#define table_of(set) NULL
#define member_at(set, slot) ((PyObject *)NULL)
#define slot_of(set, member, hash) -1

#endif
