// REQUIRES: pyopt
// RUN: pyopt %s | FileCheck %s

// CHECK: @spellings(!llvm.array<4 x i64>, !llvm.struct<(ptr, i8)>, !llvm.ptr, !llvm.token)
func.func private @spellings(!llvm.array<4xi64>, !llvm<struct<(!llvm.ptr,i8)>>, !llvm.ptr<0>, !llvm.token)

// CHECK: @recursive(!llvm.struct<"list", (i32, array<0 x struct<"list">>)>)
func.func private @recursive(!llvm.struct<"list", (i32, array<0 x struct<"list">>)>)

// CHECK-LABEL: llvm.func @other_ops
// CHECK: "llvm.inline_asm"() <{asm_string = "nop", constraints = ""}> : () -> ()
// CHECK: llvm.br ^bb1 {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
llvm.func @other_ops() {
  "llvm.inline_asm"() <{asm_string = "nop", constraints = ""}> : () -> ()
  "llvm.br"()[^next] <{loop_annotation = #llvm.loop_annotation<mustProgress = true>}> : () -> ()
^next:
  llvm.return
}
