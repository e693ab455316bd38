"""Integers, rounded up."""


def ceildiv(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def round_up(number: int, multiple: int) -> int:
    return ceildiv(number, multiple) * multiple


def power_of_two(least: int) -> int:
    """The smallest one that is not below `least`."""
    return 1 << max(least - 1, 0).bit_length()
