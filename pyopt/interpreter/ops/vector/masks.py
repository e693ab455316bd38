"""Making masks, and running an op under one."""

import numpy as np

from pyopt.dialects import vector
from pyopt.dialects.vector.masks import Maskable
from pyopt.interpreter.machine import Datum, Frame, runs
from pyopt.interpreter.ops.vector.values import fixed_shape
from pyopt.runtime.arrays import Array, select
from pyopt.runtime.dtypes import Data


def mask_around(op: Maskable, frame: Frame) -> Data | None:
    return frame.array(op.masking_op.mask).defined() if op.masking_op else None


@runs
def _create_mask(op: vector.CreateMask | vector.ConstantMask, frame: Frame) -> Array:
    shape = fixed_shape(op.result)
    lanes = np.indices(shape or (1,), sparse=True)
    mask = np.ones(shape or (1,), bool)
    for lane, size in zip(lanes, frame.integers(op.sizes), strict=True):
        mask &= lane < size
    return Array(mask.reshape(shape))


@runs
def _mask(op: vector.Mask, frame: Frame) -> list[Datum]:
    results = frame.run_region(op.region)
    if op.masked is None and op.passthru:
        return [select(frame.array(op.mask).defined(), results[0], frame[op.passthru])]
    return results
