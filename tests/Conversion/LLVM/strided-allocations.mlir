// REQUIRES: pyopt
// RUN: pyopt %s --expand-for-llvm --check-semantics | FileCheck %s --check-prefix=IR
// RUN: pyopt-run %s --native | FileCheck %s

// A new buffer may have any strided layout. Its row ends with the last element that it reaches.
// IR: memref.alloca() {alignment = 32 : i64} : memref<14xi32>
// IR: memref.alloc() : memref<6xi32>
// CHECK: result 0: {{.*}} = [21, 21, 21, 21, 21]
!gaps = memref<2x3xi32, strided<[8, 2], offset: 1>>
!backward = memref<2x3xi32, strided<[-3, -1], offset: 5>>
!given = memref<?x3xi32, strided<[?, ?], offset: ?>>
!mapped = memref<2x3xi32, affine_map<(i, j)[s, t] -> (i + j * s + t + 2)>>
!any = memref<?x?xi32, strided<[?, ?], offset: ?>>
memref.global "private" constant @g : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func private @fill_and_sum(%m: !any) -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  linalg.copy ins(%g : memref<2x3xi32>) outs(%m : !any)
  %sum = memref.alloca() : memref<i32>
  %zero = arith.constant 0 : i32
  memref.store %zero, %sum[] : memref<i32>
  linalg.reduce { arith.addi } ins(%m : !any) outs(%sum : memref<i32>) dimensions = [0, 1]
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}

func.func private @numbers() -> (index, index, index) {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %back = arith.constant -7 : index
  return %c2, %c7, %back : index, index, index
}

func.func @main() -> vector<5xi32> {
  %c2, %c7, %back = call @numbers() : () -> (index, index, index)
  %a = memref.alloca() {alignment = 32} : !gaps
  %b = memref.alloc() : !backward
  %c = memref.alloca(%c2)[%c2, %c7, %c2] : !given
  %d = memref.alloc(%c2)[%c7, %back, %c2] : !given
  %e = memref.alloc()[%c7, %c2] : !mapped
  %0 = memref.cast %a : !gaps to !any
  %1 = memref.cast %b : !backward to !any
  %2 = memref.cast %c : !given to !any
  %3 = memref.cast %d : !given to !any
  %4 = memref.cast %e : !mapped to !any
  %p = call @fill_and_sum(%0) : (!any) -> i32
  %q = call @fill_and_sum(%1) : (!any) -> i32
  %r = call @fill_and_sum(%2) : (!any) -> i32
  %s = call @fill_and_sum(%3) : (!any) -> i32
  %t = call @fill_and_sum(%4) : (!any) -> i32
  memref.dealloc %b : !backward
  %all = vector.from_elements %p, %q, %r, %s, %t : vector<5xi32>
  return %all : vector<5xi32>
}
