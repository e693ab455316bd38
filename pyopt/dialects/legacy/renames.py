"""The ops that changed nothing but their name. Those of `std` were written without that prefix."""

_MOVED_FROM_STD = {
    "arith": """addf addi bitcast cmpf cmpi divf fptosi fptoui index_cast maxsi maxui minsi minui
        mulf muli negf remf select sitofp subf subi trunci uitofp""",
    "cf": "assert br cond_br switch",
    "complex": "im re",
    "func": "call call_indirect func return",
    "math": """absf atan atan2 copysign cos exp exp2 expm1 log log10 log1p log2 powf rsqrt sin sqrt
        tanh""",
    "memref": """alloc alloca assume_alignment atomic_yield dealloc dim generic_atomic_rmw load
        prefetch store subview transpose view""",
}

RENAMES = {
    f"std.{name}": f"{dialect}.{name}"
    for dialect, names in _MOVED_FROM_STD.items()
    for name in names.split()
} | {
    "std.addcf": "complex.add",
    "std.and": "arith.andi",
    "std.ceildivi_signed": "arith.ceildivsi",
    "std.ceilf": "math.ceil",
    "std.constant": "func.constant",
    "std.create_complex": "complex.create",
    "std.divi_signed": "arith.divsi",
    "std.divi_unsigned": "arith.divui",
    "std.dynamic_tensor_from_elements": "tensor.generate",
    "std.extract_element": "tensor.extract",
    "std.floordivi_signed": "arith.floordivsi",
    "std.floorf": "math.floor",
    "std.fmaf": "math.fma",
    "std.fpext": "arith.extf",
    "std.fptrunc": "arith.truncf",
    "std.get_global_memref": "memref.get_global",
    "std.global_memref": "memref.global",
    "std.maxf": "arith.maximumf",
    "std.memref_cast": "memref.cast",
    "std.memref_reinterpret_cast": "memref.reinterpret_cast",
    "std.memref_reshape": "memref.reshape",
    "std.minf": "arith.minimumf",
    "std.module": "builtin.module",
    "std.or": "arith.ori",
    "std.remi_signed": "arith.remsi",
    "std.remi_unsigned": "arith.remui",
    "std.sexti": "arith.extsi",
    "std.shift_left": "arith.shli",
    "std.shift_right_signed": "arith.shrsi",
    "std.shift_right_unsigned": "arith.shrui",
    "std.subcf": "complex.sub",
    "std.subtensor": "tensor.extract_slice",
    "std.subtensor_insert": "tensor.insert_slice",
    "std.tensor_cast": "tensor.cast",
    "std.tensor_from_elements": "tensor.from_elements",
    "std.tensor_load": "bufferization.to_tensor",
    "std.tensor_to_memref": "bufferization.to_buffer",
    "std.unrealized_conversion_cast": "builtin.unrealized_conversion_cast",
    "std.xor": "arith.xori",
    "std.yield": "tensor.yield",
    "std.zexti": "arith.extui",
    "arith.addui_carry": "arith.addui_extended",
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.minimumf",
    "bufferization.to_memref": "bufferization.to_buffer",
    "builtin.func": "func.func",
    "linalg.collapse_shape": "memref.collapse_shape",
    "linalg.conv_1d_input_nwc_filter_wcf": "linalg.conv_1d_nwc_wcf",
    "linalg.conv_1d_ncw": "linalg.conv_1d_ncw_fcw",
    "linalg.conv_2d_input_nhwc_filter_hwcf": "linalg.conv_2d_nhwc_hwcf",
    "linalg.conv_2d_input_nhwc_filter_ohwi_poly": "linalg.conv_2d_nhwc_fhwc",
    "linalg.conv_2d_input_nhwc_filter_ohwi_poly_q": "linalg.conv_2d_nhwc_fhwc_q",
    "linalg.conv_2d_nchw": "linalg.conv_2d_nchw_fchw",
    "linalg.conv_2d_nhwc": "linalg.conv_2d_nhwc_fhwc",
    "linalg.conv_3d_input_ndhwc_filter_dhwcf": "linalg.conv_3d_ndhwc_dhwcf",
    "linalg.conv_3d_ncdhw": "linalg.conv_3d_ncdhw_fcdhw",
    "linalg.depthwise_conv1D_nw": "linalg.depthwise_conv_1d_nwc_wc",
    "linalg.depthwise_conv2D_nhw": "linalg.depthwise_conv_2d_nhwc_hwc",
    "linalg.depthwise_conv2D_nhw_q": "linalg.depthwise_conv_2d_nhwc_hwc_q",
    "linalg.depthwise_conv2D_nhwc": "linalg.depthwise_conv_2d_nhwc_hwcm",
    "linalg.depthwise_conv2D_nhwc_q": "linalg.depthwise_conv_2d_nhwc_hwcm_q",
    "linalg.depthwise_conv_2d_input_nhwc_filter_hwc": "linalg.depthwise_conv_2d_nhwc_hwc",
    "linalg.depthwise_conv_2d_input_nhwc_filter_hwc_poly": "linalg.depthwise_conv_2d_nhwc_hwc",
    "linalg.depthwise_conv_2d_input_nhwc_filter_hwcf": "linalg.depthwise_conv_2d_nhwc_hwcm",
    "linalg.expand_shape": "memref.expand_shape",
    "linalg.pooling_nhwc_i16_max": "linalg.pooling_nhwc_max",
    "linalg.pooling_nhwc_i32_max": "linalg.pooling_nhwc_max",
    "linalg.pooling_nhwc_i8_max": "linalg.pooling_nhwc_max",
    "linalg.tensor_collapse_shape": "tensor.collapse_shape",
    "linalg.tensor_expand_shape": "tensor.expand_shape",
    "math.abs": "math.absf",
    "memref.buffer_cast": "bufferization.to_buffer",
    "memref.tensor_load": "bufferization.to_tensor",
    "scf.foreach_thread": "scf.forall",
    "scf.foreach_thread.perform_concurrently": "scf.forall.in_parallel",
    "tensor.pack": "linalg.pack",
    "tensor.unpack": "linalg.unpack",
}

# Before named ops converted their inputs, each combination of integer types had an op of its own.
RENAMES |= {
    f"linalg.{name}_{input}_{input}_i32": f"linalg.{name}"
    for name in ("batch_matmul", "dot", "matmul", "matvec", "vecmat")
    for input in ("i8", "i16", "i32")
}
