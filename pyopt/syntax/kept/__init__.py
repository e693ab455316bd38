"""Carries the input's names and comments to the output. It is loaded only if they are wanted."""

from pyopt.syntax.kept.reading import Kept as Kept
