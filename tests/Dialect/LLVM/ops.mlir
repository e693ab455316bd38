// Every op is written as it is printed, so the output is this file without its comments.
// RUN: grep -v '^//' %s > %t
// RUN: pyopt %s | grep . | sed 's/ $//' | diff - %t
// RUN: pyopt %s --mlir-print-op-generic | pyopt | grep . | sed 's/ $//' | diff - %t
module {
  llvm.mlir.global internal constant @str("hello\0A\00") {addr_space = 0 : i32}
  llvm.mlir.global private constant @d(dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>) {addr_space = 0 : i32, alignment = 64 : i64} : !llvm.array<2 x f32>
  llvm.mlir.global external @e() {addr_space = 0 : i32} : i32
  llvm.mlir.global weak hidden thread_local unnamed_addr @e2(1 : i32) {addr_space = 0 : i32, dso_local, section = "x"} : i32
  llvm.mlir.global private @r() {addr_space = 0 : i32} : i32 {
    %0 = llvm.mlir.undef : i32
    llvm.return %0 : i32
  }
  llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> (i32 {llvm.noundef})
  llvm.func @va(...)
  llvm.func internal hidden local_unnamed_addr fastcc @g(%arg0: i32) -> i32 attributes {foo, memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_inline, passthrough = ["a"], sym_visibility = "private"} {
    llvm.return %arg0 : i32
  }
  llvm.func @t(!llvm.struct<"a", (i32, ptr<1>, struct<packed (f32, array<2 x vector<4xf32>>)>)>, !llvm.struct<"o", opaque>, !llvm.struct<()>, !llvm.struct<"p", packed (ptr)>, vector<4x!llvm.ptr>, !llvm.array<2 x struct<(vector<2x!llvm.ptr>)>>, !llvm.target<"x">)
  llvm.func @f(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: vector<4x!llvm.ptr>, %arg6: i1, %arg7: i64, %arg8: vector<4xi32>) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.sdiv exact %arg0, %arg0 : i32
    %2 = llvm.or disjoint %arg0, %arg0 : i32
    %3 = llvm.fadd %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, ninf, nsz, arcp, contract, afn>} : f32
    %4 = llvm.icmp "slt" %arg0, %arg0 : i32
    %5 = llvm.fcmp "_true" %arg3, %arg3 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : vector<4xf32>
    %6 = llvm.select %arg6, %arg0, %arg0 : i1, i32
    %7 = llvm.alloca inalloca %arg0 x f32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %8 = llvm.getelementptr inbounds|nuw %arg2[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, f32)>
    %9 = llvm.getelementptr nusw|nuw %arg2[1] : (!llvm.ptr) -> !llvm.ptr, i8
    %10 = llvm.getelementptr inbounds %arg2[%arg8] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i8
    %11 = llvm.load volatile %arg2 atomic syncscope("x") acquire invariant invariant_group {alignment = 4 : i64, nontemporal} : !llvm.ptr -> f32
    llvm.store volatile %arg1, %arg2 atomic syncscope("x") release invariant_group {alignment = 4 : i64, nontemporal} : f32, !llvm.ptr
    %12 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %13 = llvm.zext nneg %arg0 : i32 to i64
    %14 = llvm.uitofp nneg %arg0 : i32 to f32
    %15 = llvm.inttoptr %arg7 : i64 to !llvm.ptr
    %16 = llvm.call @printf(%arg2, %arg0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    %17 = llvm.call fastcc tail %arg2(%arg0) {foo} : !llvm.ptr, (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
    %18 = llvm.mlir.addressof @str : !llvm.ptr
    %19 = llvm.mlir.constant(1 : index) : i64
    %20 = llvm.mlir.poison : !llvm.struct<(i32, array<2 x f32>)>
    %21 = llvm.insertvalue %arg1, %20[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    %22 = llvm.extractvalue %20[1] : !llvm.struct<(i32, array<2 x f32>)>
    %23 = llvm.extractelement %arg3[%arg0 : i32] : vector<4xf32>
    %24 = llvm.insertelement %arg1, %arg3[%arg0 : i32] : vector<4xf32>
    %25 = llvm.shufflevector %arg3, %arg3 [0, -1] : vector<4xf32>
    %26 = llvm.atomicrmw volatile _and %arg2, %arg0 syncscope("x") acq_rel {alignment = 4 : i64} : !llvm.ptr, i32
    %27 = llvm.cmpxchg weak volatile %arg2, %arg0, %arg0 syncscope("x") acq_rel monotonic : !llvm.ptr, i32
    llvm.fence syncscope("x") seq_cst
    %28 = llvm.freeze %arg0 : i32
    %29 = llvm.fneg %arg1 : f32
    %30 = llvm.intr.sqrt(%arg1) : (f32) -> f32
    %31 = llvm.intr.fmuladd(%arg1, %arg1, %arg1) : (f32, f32, f32) -> f32
    %32 = llvm.intr.powi(%arg1, %arg0) : (f32, i32) -> f32
    %33 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = false}> : (i32) -> i32
    %34 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %35 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %36 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
    %37 = "llvm.intr.uadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %38 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %39 = "llvm.intr.is.fpclass"(%arg1) <{bit = 3 : i32}> : (f32) -> i1
    %40 = llvm.intr.sincos(%arg1) : (f32) -> !llvm.struct<(f32, f32)>
    %41 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %42 = llvm.intr.lround(%arg1) : (f32) -> i32
    %43 = llvm.intr.masked.load %arg2, %arg4, %arg3 {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.store %arg3, %arg2, %arg4 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %44 = llvm.intr.masked.gather %arg5, %arg4, %arg3 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg3, %arg5, %arg4 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %45 = "llvm.intr.masked.expandload"(%arg2, %arg4, %arg3) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}]}> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "llvm.intr.masked.compressstore"(%arg3, %arg2, %arg4) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    %46 = "llvm.intr.vector.reduce.add"(%arg8) : (vector<4xi32>) -> i32
    %47 = "llvm.intr.vector.reduce.fadd"(%arg1, %arg3) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %48 = llvm.intr.vector.reduce.fmax(%arg3) : (vector<4xf32>) -> f32
    "llvm.intr.memcpy"(%arg2, %arg2, %arg7) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.intr.assume %arg6 ["align"(%arg2, %arg7 : !llvm.ptr, i64)] : i1
    llvm.intr.assume %arg6 : i1
    "llvm.intr.prefetch"(%arg2) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    %49 = llvm.intr.stacksave : !llvm.ptr
    llvm.intr.stackrestore %arg2 : !llvm.ptr
    %50 = "llvm.intr.vscale"() : () -> i64
    %51 = llvm.intr.stepvector : vector<4xi32>
    %52 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i32, i32 to vector<4xi1>
    %53 = llvm.intr.matrix.transpose %arg3 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
    %54 = llvm.intr.matrix.multiply %arg3, %arg3 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %55 = "llvm.intr.vp.reduce.fadd"(%arg1, %arg3, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %56 = llvm.intr.experimental.constrained.fptrunc %arg1 tonearest ignore : f32 to f16
    %57 = llvm.intr.expect %arg0, %arg0 : i32
    llvm.intr.trap
    llvm.intr.lifetime.start %7 : !llvm.ptr
    %58 = "llvm.intr.vector.interleave2"(%arg3, %arg3) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
    %59 = llvm.intr.ldexp(%arg1, %arg0) : (f32, i32) -> f32
    %60 = llvm.intr.bswap(%arg0) : (i32) -> i32
    %61 = llvm.mlir.zero : !llvm.ptr
    %62 = llvm.select %arg6, %arg1, %arg1 {fastmathFlags = #llvm.fastmath<fast>} : i1, f32
    %63 = llvm.fpext %arg1 : f32 to f64
    %64 = llvm.mlir.constant([1.000000e+00 : f32, 2.000000e+00 : f32]) : !llvm.struct<(f32, f32)>
    llvm.cond_br %arg6 weights([1, 2]), ^bb1(%arg0 : i32), ^bb2
  ^bb1(%65: i32):  // 2 preds: ^bb0, ^bb1
    llvm.switch %arg0 : i32, ^bb2 [
      -1: ^bb1(%arg0 : i32),
      2: ^bb2
    ]
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb1
    llvm.switch %arg0 : i32, ^bb3 [
    ]
  ^bb3:  // pred: ^bb2
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    llvm.unreachable
  }
}
