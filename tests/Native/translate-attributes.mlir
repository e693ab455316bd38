// REQUIRES: pyopt
// RUN: pyopt-translate --mlir-to-llvmir %s | FileCheck %s
// RUN: echo 'llvm.mlir.global @x(1.5 : f64) : f32' | not pyopt-translate --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=FLOAT
// RUN: echo 'llvm.func @f() attributes {nvvm.kernel}' | not pyopt-translate --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: echo 'llvm.func @f(i8 {llvm.novel})' | not pyopt-translate --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: echo 'llvm.func @f() attributes {passthrough = [["memory", "0"]]}' | not pyopt-translate --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=LOST

// FLOAT: 1:1: error: cannot translate 'llvm.mlir.global': a number of type 'f64' cannot be a constant of type 'f32'
// LOST: 1:1: error: cannot translate 'llvm.func': pyopt cannot write its attribute '{{.*}}', which would be lost

// CHECK: module asm "nop"
// CHECK: !0 = !{!"m"}
// CHECK: !llvm.dependent-libraries = !{!0}
module attributes {llvm.module_asm = ["nop"], llvm.dependent_libraries = ["m"]} {
  // CHECK: @outside = external dso_local hidden externally_initialized global i32, section ".mine", align 8
  llvm.mlir.global external hidden @outside() {dso_local, externally_initialized, section = ".mine", alignment = 8 : i64} : i32

  // CHECK: declare extern_weak zeroext i1 @flag(i8 signext)
  llvm.func extern_weak @flag(i8 {llvm.signext}) -> (i1 {llvm.zeroext})

  // CHECK: declare ptx_kernel void @kernel() naked alignstack(32) "key"="value" "plain"
  llvm.func ptx_kernelcc @kernel() attributes {passthrough = ["naked", ["alignstack", "32"], ["key", "value"], "plain"]}

  // CHECK: declare void @reads(i32 range(i32 -1, 10)) memory(none, argmem: read)
  llvm.func @reads(i32 {llvm.range = #llvm.constant_range<i32, -1, 10>}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}

  // CHECK: declare void @tuned() "target-features"="+avx,-sse"
  llvm.func @tuned() attributes {target_features = #llvm.target_features<["+avx", "-sse"]>}

  // CHECK: define void @f(i8 %v0) unnamed_addr section ".fast" align 64 gc "shadow-stack" personality ptr @tuned {
  // CHECK: call zeroext i1 @flag(i8 signext %v0) convergent
  // CHECK: alloca inalloca i32
  llvm.func unnamed_addr @f(%x: i8) attributes {section = ".fast", alignment = 64 : i64, garbageCollector = "shadow-stack", personality = @tuned} {
    %r = llvm.call @flag(%x) {convergent} : (i8 {llvm.signext}) -> (i1 {llvm.zeroext})
    %p = llvm.alloca inalloca %x x i32 : (i8) -> !llvm.ptr
    llvm.return
  }
}
