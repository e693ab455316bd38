from pyopt.conversions.vector.to_scf import convert_to_scf
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ConvertVectorToSCF(Pass, name="convert-vector-to-scf"):
    """Turn vector transfers into transfers of single rows, and prints of vectors into loops."""

    full_unroll: bool = option(False, "Write out the rows instead of looping over them")
    target_rank: int = option(1, "The rank of the transfers that are left")
    lower_tensors: bool = option(False, "Lower transfers on tensors too")
    lower_scalable: bool = option(False, "Accepted, but scalable dimensions are left as they are")

    def run(self, root: Operation) -> None:
        convert_to_scf(root, self.target_rank, self.full_unroll, self.lower_tensors)
