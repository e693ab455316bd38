// RUN: pyopt %s --buffer-deallocation-pipeline --convert-bufferization-to-memref | FileCheck %s
// RUN: pyopt %s --expand-realloc=emit-deallocs=false \
// RUN:   --ownership-based-buffer-deallocation=private-function-dynamic-ownership \
// RUN:   | FileCheck %s --check-prefix=OWNER
// RUN: pyopt %s --buffer-deallocation-pipeline --dump-pass-pipeline -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PARTS

// PARTS: expand-realloc{emit-deallocs=false},
// PARTS: ownership-based-buffer-deallocation{private-function-dynamic-ownership=false},
// PARTS: bufferization-lower-deallocations,

func.func private @use(memref<2xf32>)
func.func private @make() -> memref<2xf32>

// CHECK-LABEL: func @keeps_result(
//       CHECK: memref.dealloc %alloc :
//  CHECK-NEXT: return %alloc_0
func.func @keeps_result() -> memref<2xf32> {
  %scratch = memref.alloc() : memref<2xf32>
  %result = memref.alloc() : memref<2xf32>
  %stack = memref.alloca() : memref<2xf32>
  call @use(%scratch) : (memref<2xf32>) -> ()
  call @use(%stack) : (memref<2xf32>) -> ()
  return %result : memref<2xf32>
}

// The caller will free the result, so it cannot be the caller's own buffer.
// CHECK-LABEL: func private @passes_on(
//  CHECK-NEXT: %alloc = memref.alloc()
//  CHECK-NEXT: memref.copy %arg0, %alloc
// OWNER-LABEL: func private @passes_on(%arg0: memref<2xf32>) -> (memref<2xf32>, i1)
//   OWNER-NOT: clone
//       OWNER: return %arg0, %0
func.func private @passes_on(%m: memref<2xf32>) -> memref<2xf32> {
  return %m : memref<2xf32>
}

// CHECK-LABEL: func @owned_at_times(
//       CHECK: scf.if %arg0 {
//  CHECK-NEXT: memref.dealloc %base_buffer
// OWNER-LABEL: func @owned_at_times(
//       OWNER: %0:2 = scf.if %arg0 -> (memref<2xf32>, i1)
//       OWNER: bufferization.dealloc ({{.*}}) if (%false{{.*}}, %0#1)
func.func @owned_at_times(%c: i1, %m: memref<2xf32>) {
  %0 = scf.if %c -> memref<2xf32> {
    %new = memref.alloc() : memref<2xf32>
    scf.yield %new : memref<2xf32>
  } else {
    scf.yield %m : memref<2xf32>
  }
  call @use(%0) : (memref<2xf32>) -> ()
  return
}

// CHECK-LABEL: func @branches(
//       CHECK: ^bb1:
//  CHECK-NEXT: call @use(%alloc)
//  CHECK-NEXT: memref.dealloc %alloc
func.func @branches(%c: i1) {
  %m = memref.alloc() : memref<2xf32>
  cf.cond_br %c, ^use, ^end
^use:
  call @use(%m) : (memref<2xf32>) -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func @grows(
//       CHECK: arith.cmpi ugt, %arg1, %c2
//       CHECK: memref.copy %arg0, %subview
//       CHECK: memref.reinterpret_cast %arg0
func.func @grows(%m: memref<2xf32>, %n: index) -> f32 {
  %0 = memref.realloc %m(%n) : memref<2xf32> to memref<?xf32>
  %c0 = arith.constant 0 : index
  %1 = memref.load %0[%c0] : memref<?xf32>
  return %1 : f32
}

// Only a run can tell whether the two are one.
// CHECK-LABEL: func @may_be_same(
//       CHECK: call @dealloc_helper(
//       CHECK: func private @dealloc_helper(
func.func @may_be_same() {
  %0 = call @make() : () -> memref<2xf32>
  %1 = call @make() : () -> memref<2xf32>
  return
}
