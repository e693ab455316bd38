"""The functions that build the core grammar's rules, a module for each part of it."""

from pyopt.syntax.rules import affine, attributes, elements, locations, operations, resources, types  # noqa: F401
