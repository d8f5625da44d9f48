cdef inline dict as_dict(object mapping):
    """The mapping itself if it is a plain dict, else a plain dict of what it shows now."""
    return <dict>mapping if type(mapping) is dict else dict(mapping.items())
