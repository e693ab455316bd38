// RUN: pyopt %s --print-op-stats -o %t 2>&1 | FileCheck %s --check-prefix=STATS
// RUN: pyopt %s --print-op-stats=json -o %t 2>&1 | FileCheck %s --check-prefix=JSON
// RUN: pyopt %s --view-op-graph=print-control-flow-edges -o %t 2>&1 | FileCheck %s

// STATS: Operations encountered:
// STATS: arith.addi , 2
// JSON: "arith.addi" : 2,

// CHECK: digraph G {
// CHECK: label = "func.func : ()\lfunction_type: (i8) -\> i8\lsym_name: \"f\"\l";
// CHECK: v10 -> v11[style = dashed];
// CHECK: v9:res_arg0:s -> v10:arg_arg0:n[style = solid];
func.func @f(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  %1 = arith.addi %0, %x : i8
  return %1 : i8
}
