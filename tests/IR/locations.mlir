// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | pyopt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK: "my.implicit"() : () -> () loc("{{.*}}locations.mlir":6:1)
"my.implicit"() : () -> ()

// CHECK: "my.unknown"() : () -> () loc(unknown)
"my.unknown"() : () -> () loc(unknown)

// CHECK: loc("model.py":3:4 to 5:6)
"my.range"() : () -> () loc("model.py":3:4 to 5:6)

// CHECK: loc(callsite("relu"("ops.py":1:2) at "model.py":7:8))
"my.call"() : () -> () loc(callsite("relu"("ops.py":1:2) at "model.py":7:8))

// Fusing drops unknown places and repetitions.
// CHECK: loc(fused["a", "b"])
"my.fused"() : () -> () loc(fused["a", unknown, fused["b", "a"]])

// CHECK: loc(fused<"cse">["a"])
"my.metadata"() : () -> () loc(fused<"cse">["a"])

// An alias may be defined after its use.
// CHECK: func.func @argument(%arg0: i1 loc("late"))
func.func @argument(%flag: i1 loc(#late)) {
  return
}
#late = loc("late")
