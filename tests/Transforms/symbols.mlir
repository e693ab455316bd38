// RUN: pyopt %s --symbol-privatize=exclude=main --symbol-dce -o %t
// RUN: FileCheck %s < %t
// RUN: not grep dead %t

// CHECK: memref.global "private" @table
memref.global @table : memref<4xf32>
memref.global @dead_table : memref<4xf32>

// CHECK: func.func private @helper
func.func @helper() {
  %m = memref.get_global @table : memref<4xf32>
  return
}

func.func @dead_cycle() { call @dead_too() : () -> ()
  return }
func.func @dead_too() { call @dead_cycle() : () -> ()
  return }

// CHECK: module @library
// CHECK-NEXT: func.func nested @mentioned
module @library {
  func.func nested @mentioned()
  func.func nested @dead_inside()
}

// CHECK: func.func @main
func.func @main() attributes {test.uses = [{deep = @library::@mentioned}]} {
  call @helper() : () -> ()
  return
}
