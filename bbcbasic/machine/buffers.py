"""Large buffers of which a program uses little."""

import mmap
import sys

if sys.platform == "emscripten":
    import numpy as np
    from pyodide_js import _module as python

    def sparse_zeros(size: int) -> memoryview:
        """Pyodide's mmap and calloc write every byte, though memory that has just grown is zero already."""
        old_end = python.HEAPU8.length
        block = np.empty(size, np.uint8)
        block[: max(old_end - block.ctypes.data, 0)] = 0
        return block.data

else:

    def sparse_zeros(size: int) -> memoryview:
        """It starts on a page of the host's, as native code needs. Only the pages in use take any memory."""
        try:
            return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
        except OSError as problem:
            raise MemoryError from problem
