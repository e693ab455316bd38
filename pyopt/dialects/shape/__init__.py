"""The ops of the shape dialect that give a value's sizes as a tensor."""

from pyopt.dialects.shape.ops import *
