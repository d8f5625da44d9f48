# Other kernels call this one; it has nothing for Python.
