// REQUIRES: pyopt
// RUN: pyopt %s --inline | FileCheck %s
// RUN: pyopt %s --sccp | FileCheck %s --check-prefix=SCCP
// RUN: pyopt %s --inline --explain -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY

llvm.func @seven() -> i32 {
  %0 = llvm.mlir.constant(7 : i32) : i32
  llvm.return %0 : i32
}

llvm.func weak @replaceable() -> i32 {
  %0 = llvm.mlir.constant(8 : i32) : i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @constants
// CHECK-NEXT: llvm.mlir.constant(7 : i32)
// CHECK-NEXT: llvm.call @replaceable
// SCCP-LABEL: @constants
// SCCP-NEXT: %[[SEVEN:.*]] = llvm.mlir.constant(7 : i32)
// SCCP: %[[OTHER:.*]] = llvm.call @replaceable
// SCCP-NEXT: llvm.add %[[SEVEN]], %[[OTHER]]
llvm.func @constants() -> i32 {
  %0 = llvm.call @seven() : () -> i32
  %1 = llvm.call @replaceable() : () -> i32
  %2 = llvm.add %0, %1 : i32
  llvm.return %2 : i32
}

llvm.func @fill(!llvm.ptr)

llvm.func @fixed_slot(%wanted: i1, %otherwise: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.cond_br %wanted, ^ask, ^skip
^ask:
  llvm.call @fill(%slot) : (!llvm.ptr) -> ()
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
^skip:
  llvm.return %otherwise : i32
}

// The slot is made once, not at each turn of the loop.
// CHECK-LABEL: @in_a_loop
// CHECK: llvm.alloca
// CHECK-NEXT: llvm.br
// CHECK-NOT: cf.br
// CHECK: llvm.call @fill
// CHECK-NOT: cf.br
// CHECK: llvm.return
llvm.func @in_a_loop(%wanted: i1, %x: i32) {
  llvm.br ^again
^again:
  %0 = llvm.call @fixed_slot(%wanted, %x) : (i1, i32) -> i32
  %more = llvm.icmp "ne" %0, %x : i32
  llvm.cond_br %more, ^again, ^done
^done:
  llvm.return
}

llvm.func @sized_slot(%n: i32) {
  %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.call @fill(%slot) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @copying(%p: !llvm.ptr {llvm.byval = i32}) {
  llvm.call @fill(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @variadic(%n: i32, ...) {
  llvm.return
}

// CHECK-LABEL: @refused
// CHECK-COUNT-3: llvm.call
// WHY-DAG: its memory would not be freed until the caller returns
// WHY-DAG: a parameter is marked llvm.byval
// WHY-DAG: it is variadic
llvm.func @refused(%n: i32, %p: !llvm.ptr) {
  llvm.call @sized_slot(%n) : (i32) -> ()
  llvm.call @copying(%p) : (!llvm.ptr) -> ()
  llvm.call @variadic(%n, %n) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
  llvm.return
}
