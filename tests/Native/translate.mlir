// REQUIRES: pyopt
// RUN: pyopt-translate --mlir-to-llvmir %s | FileCheck %s
// RUN: pyopt-run %s --native | FileCheck %s --check-prefix=OUT
// RUN: not pyopt-translate --mlir-to-llvmir %S/faults.mlir 2>&1 | FileCheck %s --check-prefix=EARLY

// EARLY: faults.mlir:{{.*}}: error: cannot translate 'func.func': it is not in the llvm dialect; 'pyopt --lower-to-llvm'

// CHECK: @format = internal constant [7 x i8] c"%d %g\0A\00"
llvm.mlir.global internal constant @format("%d %g\0A\00")
// CHECK: @"two words" = private global [2 x float] [float 0x3FB99999A0000000, float 0x4000000000000000], align 16
llvm.mlir.global private @"two words"(dense<[0.1, 2.0]> : tensor<2xf32>) {alignment = 16} : !llvm.array<2 x f32>
// CHECK: @pair = global { i32, ptr } { i32 undef, ptr @"two words" }
llvm.mlir.global @pair() : !llvm.struct<(i32, ptr)> {
  %blank = llvm.mlir.undef : !llvm.struct<(i32, ptr)>
  %address = llvm.mlir.addressof @"two words" : !llvm.ptr
  %pair = llvm.insertvalue %address, %blank[1] : !llvm.struct<(i32, ptr)>
  llvm.return %pair : !llvm.struct<(i32, ptr)>
}

// CHECK: declare i32 @printf(ptr, ...)
llvm.func @printf(!llvm.ptr, ...) -> i32

// CHECK: define i32 @choose(i1 %v0, ptr noalias %v1) {
// CHECK: br i1 %v0, label %b0.0, label %b0.1
// CHECK: phi i32 [ 1, %b0.0 ], [ -2, %b0.1 ]
llvm.func @choose(%flag: i1, %unused: !llvm.ptr {llvm.noalias}) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %other = llvm.mlir.constant(-2 : i32) : i32
  llvm.cond_br %flag, ^join(%one : i32), ^join(%other : i32)
^join(%chosen: i32):
  llvm.return %chosen : i32
}

// CHECK: call {{.*}} float @llvm.exp.f32(float
// CHECK: call i32 (ptr, ...) @printf(ptr @format,
// CHECK: declare float @llvm.exp.f32(float)
// OUT: -2 1.10517
// OUT-NEXT: result 0: i32 = -2
llvm.func @main() -> i32 {
  %no = llvm.mlir.constant(false) : i1
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  %member = llvm.getelementptr inbounds %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, ptr)>
  %floats = llvm.load %member : !llvm.ptr -> !llvm.ptr
  %tenth = llvm.load %floats : !llvm.ptr -> f32
  %power = llvm.intr.exp(%tenth) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  %wide = llvm.fpext %power : f32 to f64
  %number = llvm.call @choose(%no, %pair) : (i1, !llvm.ptr) -> i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %count = llvm.call @printf(%format, %number, %wide) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
  llvm.return %number : i32
}
