"""What running an op may do besides computing its results."""

from enum import IntFlag


class Effect(IntFlag):
    NONE = 0
    READ = 1
    WRITE = 2
    ALLOCATE = 4
    FREE = 8
    ABORT = 16  # may stop the program, as a failed assertion does
    UNKNOWN = READ | WRITE | ALLOCATE | FREE | ABORT


UNOBSERVABLE = frozenset({Effect.NONE, Effect.READ, Effect.ALLOCATE, Effect.READ | Effect.ALLOCATE})
"""An op with no other effects than these may be erased once its results are unused."""
