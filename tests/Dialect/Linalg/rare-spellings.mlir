// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @properties_in_a_named_op
// CHECK: linalg.copy {cast = #linalg.type_fn<cast_unsigned>, mark} ins
func.func @properties_in_a_named_op(%a: memref<2xi8>, %b: memref<2xi32>) {
  linalg.copy <{cast = #linalg.type_fn<cast_unsigned>}> {mark} ins(%a : memref<2xi8>) outs(%b : memref<2xi32>)
  return
}

// CHECK-LABEL: @foreign_payload
// CHECK: linalg.map { my.twice {exactly} } ins({{.*}}) outs({{.*}}) {mark}
func.func @foreign_payload(%a: memref<2xi8>) {
  linalg.map { my.twice {exactly} } {mark} ins(%a : memref<2xi8>) outs(%a : memref<2xi8>)
  return
}
