from pyopt.passes.patterns import ModalPass, Mode


class TestLinalgTransforms(ModalPass, name="test-linalg-transform-patterns"):
    """Apply linalg patterns under the names that upstream's tests use."""

    anchor = "func.func"
    stops_after_first = True

    test_decompose_pad_tensor = Mode(
        "pyopt.transforms.tensor.destinations:decompose_pad", "Turn pads into fills and insertions"
    )
    test_decompose_linalg_pack = Mode(
        "pyopt.transforms.linalg.packing.simple:pack_one_tile",
        "Take apart the packs of a single tile",
    )
    test_decompose_tensor_unpack = Mode(
        "pyopt.transforms.linalg.packing.simple:unpack_one_tile",
        "Take apart the unpacks of a single tile",
    )
    test_swap_subtensor_padtensor = Mode(
        "pyopt.transforms.subsets.producers:slice_before_padding",
        "Take slices before padding",
    )
    test_bubble_up_extract_slice_op_pattern = Mode(
        "pyopt.transforms.linalg.tiling.bubble_up:bubble_up_slice",
        "Bubble up the slices that have unit strides and keep every dimension",
        plain_only=True,
    )
    test_swap_extract_slice_with_fill_pattern = Mode(
        "pyopt.transforms.subsets.producers:slice_before_filling",
        "Take slices before filling",
    )
    test_erase_unused_operands_and_results = Mode(
        "pyopt.transforms.linalg.inputs:unused_operands",
        "Drop unused operands and results of generics",
    )
    test_erase_unnecessary_inputs = Mode(
        "pyopt.transforms.linalg.inputs:unnecessary_inputs",
        "Drop unread and repeated inputs of generics",
    )
    test_winograd_conv2d = Mode(
        "pyopt.transforms.linalg.winograd:convolutions",
        "Convolve by Winograd's F(4, 3) or F(2, 5)",
    )
    test_decompose_winograd_ops = Mode(
        "pyopt.transforms.linalg.winograd_loops:spell_out_winograd_transform",
        "Turn Winograd's transforms into loops of small matrix products",
    )
    test_fold_into_pack_and_unpack = Mode(
        "pyopt.transforms.linalg.packing.folds:patterns",
        "Let packs absorb pads, slices and transposes",
    )
    test_simplify_pack_unpack_patterns = Mode(
        "pyopt.transforms.linalg.packing.simple:as_reshapes",
        "Turn packs that move nothing into reshapes",
    )
