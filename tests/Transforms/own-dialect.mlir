// REQUIRES: pyopt
// DEFINE: %{opt} = pyopt --load-pass-plugin=%S/Inputs/interfaces.py %s

// RUN: %{opt} --symbol-privatize=exclude=main --symbol-dce --remove-dead-values \
// RUN:   | FileCheck %s --check-prefix=DEAD
// RUN: %{opt} --symbol-privatize=exclude=main --inline --mem2reg --sccp \
// RUN:   --loop-invariant-code-motion --loop-invariant-subset-hoisting | FileCheck %s

// The general passes know nothing of these ops but their interfaces.

// DEAD-NOT: never_called
// DEAD: function_type = (i1, index) -> index, sym_name = "choose"
// DEAD: "toy.thrice"(%{{[a-z0-9]+}})
// DEAD: "toy.call"(%true, %{{[a-z0-9]+}})

"toy.function"() <{sym_name = "never_called", function_type = () -> ()}> ({
  "toy.yield"() : () -> ()
}) : () -> ()

"toy.function"() <{sym_name = "choose", function_type = (i1, index, f32) -> (index, f32)}> ({
^bb0(%which: i1, %x: index, %idle: f32):
  %box = "toy.box"() : () -> i64
  %zero = "toy.get"(%box) : (i64) -> index
  "toy.put"(%box, %x) : (i64, index) -> ()
  %held = "toy.get"(%box) : (i64) -> index
  %r = "toy.pick"(%which) ({ "toy.yield"(%held) : (index) -> () },
                          { "toy.yield"(%zero) : (index) -> () }) : (i1) -> index
  "toy.yield"(%r, %idle) : (index, f32) -> ()
}) : () -> ()

// CHECK-NOT: toy.function
// CHECK: func.func @main(%[[T:.*]]: tensor<4xf32>, %{{.*}}: index, %[[F:.*]]: f32)
// CHECK: %[[ZERO:.*]] = arith.constant 0 : index
// CHECK-NOT: toy.
// CHECK: arith.mulf %[[F]], %[[F]]
// CHECK: %[[PART:.*]] = tensor.extract_slice %[[T]][0]
// CHECK-NEXT: %[[R:.*]]:3 = "toy.thrice"(%[[T]], %[[F]], %[[PART]])
// CHECK: %[[WHOLE:.*]] = tensor.insert_slice %[[R]]#2 into %[[R]]#0[0]
// CHECK-NEXT: return %[[WHOLE]], %[[ZERO]]
func.func @main(%t: tensor<4xf32>, %x: index, %f: f32) -> (tensor<4xf32>, index) {
  %true = arith.constant true
  %r:2 = "toy.thrice"(%t, %f) ({
  ^bb0(%whole: tensor<4xf32>, %idle: f32):
    %square = arith.mulf %f, %f : f32
    %splat = tensor.splat %square : tensor<2xf32>
    %part = tensor.extract_slice %whole[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %sum = arith.addf %part, %splat : tensor<2xf32>
    %next = tensor.insert_slice %sum into %whole[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
    "toy.yield"(%next, %idle) : (tensor<4xf32>, f32) -> ()
  }) : (tensor<4xf32>, f32) -> (tensor<4xf32>, f32)
  %c:2 = "toy.call"(%true, %x, %r#1) <{callee = @choose}> : (i1, index, f32) -> (index, f32)
  return %r#0, %c#0 : tensor<4xf32>, index
}
