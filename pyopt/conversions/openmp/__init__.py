"""The way to threads: `from_scf` makes omp ops, and `to_calls` makes calls of libgomp's entries."""

from pyopt.ir import Operation


def uses_openmp(module: Operation) -> bool:
    return any(op.dialect == "omp" for op in module.walk())


def lower_openmp(module: Operation) -> None:
    """For a module of llvm and omp ops. One without omp ops does not pay for the imports."""
    if uses_openmp(module):
        from pyopt.conversions.openmp.to_calls import call_runtime

        call_runtime(module)
