// REQUIRES: pyopt
// RUN: pyopt %s --free-buffers --convert-bufferization-to-memref | FileCheck %s

func.func private @use(memref<4xf32>)

// CHECK-LABEL: @after_the_last_use
// CHECK: call @use(%alloc)
// CHECK-NEXT: memref.dealloc %alloc :
// CHECK-NOT: memref.dealloc
func.func @after_the_last_use() -> memref<4xf32> {
  %local = memref.alloc() : memref<4xf32>
  call @use(%local) : (memref<4xf32>) -> ()
  %returned = memref.alloc() : memref<4xf32>
  return %returned : memref<4xf32>
}

// CHECK-LABEL: @owns_what_it_is_given
// CHECK: memref.dealloc %0
func.func @owns_what_it_is_given() {
  %m = call @after_the_last_use() : () -> memref<4xf32>
  return
}

// CHECK-LABEL: @frees_its_argument
// CHECK: memref.dealloc %arg0
// CHECK: call @use(%alloc)
// CHECK-NEXT: memref.dealloc %alloc
func.func @frees_its_argument(%m: memref<4xf32>) {
  memref.dealloc %m : memref<4xf32>
  %forgotten = memref.alloc() : memref<4xf32>
  call @use(%forgotten) : (memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: @hands_over
// CHECK-NOT: memref.dealloc
func.func @hands_over() {
  %m = memref.alloc() : memref<4xf32>
  call @frees_its_argument(%m) : (memref<4xf32>) -> ()
  return
}

// A clone would lose the caller's writes.
// CHECK-LABEL: @lends
// CHECK-NEXT: return %arg0
func.func @lends(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

// CHECK-LABEL: @borrows
// CHECK: call @use(%0)
// CHECK-NEXT: memref.dealloc %alloc
// CHECK-NEXT: return
func.func @borrows() {
  %m = memref.alloc() : memref<4xf32>
  %same = call @lends(%m) : (memref<4xf32>) -> memref<4xf32>
  call @use(%same) : (memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: @reshaped
// CHECK: call @use(%reshape)
// CHECK-NEXT: memref.dealloc %alloc
func.func @reshaped(%shape: memref<1xindex>) {
  %m = memref.alloc() : memref<2x2xf32>
  %flat = memref.reshape %m(%shape) : (memref<2x2xf32>, memref<1xindex>) -> memref<4xf32>
  call @use(%flat) : (memref<4xf32>) -> ()
  return
}

func.func private @twice() -> (memref<4xf32>, memref<4xf32>) {
  %m = memref.alloc() : memref<4xf32>
  return %m, %m : memref<4xf32>, memref<4xf32>
}

// CHECK-LABEL: @uses_the_second_name
// CHECK-NOT: memref.dealloc %0#0
// CHECK: call @use(%0#1)
// CHECK: memref.dealloc %0#0
func.func @uses_the_second_name() {
  %m:2 = call @twice() : () -> (memref<4xf32>, memref<4xf32>)
  call @use(%m#1) : (memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: @needs_counting
// CHECK: scf.if %arg0 -> (memref<4xf32>, memref<2xindex>)
// CHECK: call @use
// CHECK: scf.if
// CHECK: memref.dealloc %base_buffer
func.func @needs_counting(%is_new: i1, %old: memref<4xf32>) {
  %m = scf.if %is_new -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  } else {
    scf.yield %old : memref<4xf32>
  }
  call @use(%m) : (memref<4xf32>) -> ()
  return
}
