// REQUIRES: pyopt
// RUN: pyopt-run %s 2>&1 | FileCheck %s --strict-whitespace
// RUN: pyopt-run %s --native 2>&1 | FileCheck %s --strict-whitespace
// RUN: sed 's/12345678.0/7.0/' %s | not pyopt-run %s --same-as - | FileCheck %s --check-prefix=DIFFERS

memref.global "private" @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, -6]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printF64(f64)
func.func private @printComma()
func.func private @printFlops(f64)
func.func private @rtclock() -> f64

// DIFFERS: @main differs: the list of floats printed at [0]
func.func @main() {
  // CHECK: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 2 offset = 1 sizes = [2, 2] strides = [3, 1] data =
  // CHECK-NEXT: {{^\[\[}}2,   3],
  // CHECK-NEXT: {{^}} [5,   -6]]
  %table = memref.get_global @table : memref<2x3xi32>
  %part = memref.subview %table[0, 1] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
  %any = memref.cast %part : memref<2x2xi32, strided<[3, 1], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()

  // CHECK-NEXT: 1.23457e+07, and 0.0999756
  %big = arith.constant 12345678.0 : f64
  call @printF64(%big) : (f64) -> ()
  call @printComma() : () -> ()
  vector.print str "and "
  %tenth = arith.constant 0.1 : f16
  vector.print %tenth : f16

  // CHECK-NEXT: 0.012346 GFLOPS
  call @printFlops(%big) : (f64) -> ()
  // CHECK-NEXT: 1
  %now = call @rtclock() : () -> f64
  %is_late = arith.cmpf ogt, %now, %big : f64
  vector.print %is_late : i1
  return
}
