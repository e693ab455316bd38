"""The library's data, as Python sees it."""

import ctypes

MOST_THREADS = 1024
"""In a team. See workers.ll."""
POOL_WORDS = 16
CLASS_BITS = 0xF
"""Of a block's key. A block of class c > 0 has `SMALLEST_CLASS << c` bytes."""
SMALLEST_CLASS = 1 << 16


class CallState(ctypes.Structure):
    """`%Call` of calls.ll."""

    _fields_ = (
        ("fault", ctypes.c_char_p),
        ("blocks", ctypes.c_void_p),
        ("lock", ctypes.c_int64),
        ("pool", ctypes.c_void_p),
        ("records", ctypes.c_void_p),
        ("output", ctypes.c_int64),
        ("errors", ctypes.c_int64),
        ("numbers", ctypes.c_int64),
        ("threads", ctypes.c_int64),
    )


_POINTER = ctypes.c_void_p

PROTOTYPES = {
    "start": ctypes.CFUNCTYPE(None),
    "default_threads": ctypes.CFUNCTYPE(ctypes.c_int64),
    "run": ctypes.CFUNCTYPE(None, _POINTER, _POINTER, _POINTER),
    "disown": ctypes.CFUNCTYPE(_POINTER, _POINTER, _POINTER),
    "finish": ctypes.CFUNCTYPE(None, _POINTER, ctypes.c_bool),
    "recycle": ctypes.CFUNCTYPE(None, _POINTER, _POINTER),
    "drain": ctypes.CFUNCTYPE(None, _POINTER),
}
"""Of the functions that Python calls."""
