// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @neutral_integers(
// CHECK-NEXT: return %arg0 : i16
func.func @neutral_integers(%x: i16) -> i16 {
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %ones = arith.constant -1 : i16
  %0 = arith.addi %zero, %x : i16
  %1 = arith.muli %0, %one : i16
  %2 = arith.ceildivsi %1, %one : i16
  %3 = arith.andi %ones, %2 : i16
  %4 = arith.shrui %3, %zero : i16
  %5 = arith.minui %4, %ones : i16
  return %5 : i16
}

// CHECK-LABEL: func.func @inverses(
// CHECK-NEXT: %c0_i16 = arith.constant 0 : i16
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nsw> : i16
// CHECK-NEXT: %1 = arith.divui %0, %arg1 : i16
// CHECK-NEXT: %2 = arith.subi %c0_i16, %arg1 : i16
// CHECK-NEXT: return %arg0, %1, %2 : i16, i16, i16
func.func @inverses(%x: i16, %y: i16) -> (i16, i16, i16) {
  %0 = arith.subi %x, %y : i16
  %1 = arith.addi %y, %0 : i16
  %2 = arith.xori %1, %y : i16
  %3 = arith.xori %y, %2 : i16
  %4 = arith.muli %3, %y overflow<nsw> : i16
  %5 = arith.divsi %4, %y : i16
  %6 = arith.divui %4, %y : i16
  %7 = arith.subi %0, %x : i16
  return %5, %6, %7 : i16, i16, i16
}

// CHECK-LABEL: func.func @constants_merge(
// CHECK-NEXT: %c30_i16 = arith.constant 30 : i16
// CHECK-NEXT: %c13_i16 = arith.constant 13 : i16
// CHECK-NEXT: %c7_i16 = arith.constant 7 : i16
// CHECK-NEXT: %0 = arith.subi %c7_i16, %arg0 overflow<nsw> : i16
// CHECK-NEXT: %1 = arith.subi %arg0, %c13_i16 : i16
// CHECK-NEXT: %2 = arith.muli %arg0, %c30_i16 : i16
// CHECK-NEXT: return %0, %1, %2 : i16, i16, i16
func.func @constants_merge(%x: i16) -> (i16, i16, i16) {
  %three = arith.constant 3 : i16
  %ten = arith.constant 10 : i16
  %0 = arith.addi %x, %three overflow<nsw, nuw> : i16
  %1 = arith.subi %ten, %0 overflow<nsw> : i16
  %2 = arith.subi %x, %three : i16
  %3 = arith.subi %2, %ten : i16
  %4 = arith.muli %x, %three : i16
  %5 = arith.muli %ten, %4 : i16
  return %1, %3, %5 : i16, i16, i16
}

// CHECK-LABEL: func.func @negated_term(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i16
// CHECK-NEXT: return %0 : i16
func.func @negated_term(%x: i16, %y: i16) -> i16 {
  %minus_one = arith.constant -1 : i16
  %0 = arith.muli %x, %minus_one : i16
  %1 = arith.addi %0, %y : i16
  return %1 : i16
}

// CHECK-LABEL: func.func @unused_high_half(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i16
// CHECK-NEXT: return %0 : i16
func.func @unused_high_half(%x: i16, %y: i16) -> i16 {
  %low, %high = arith.mului_extended %x, %y : i16
  return %low : i16
}

// CHECK-LABEL: func.func @signed_zero_matters(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT: %1 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT: return %0, %arg0, %1, %cst : f32, f32, f32, f32
func.func @signed_zero_matters(%x: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.subf %x, %zero : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// CHECK-LABEL: func.func @negations_cancel(
// CHECK-NEXT: %0 = arith.divf %arg0, %arg1 fastmath<arcp> : f32
// CHECK-NEXT: return %0 : f32
func.func @negations_cancel(%x: f32, %y: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.negf %y : f32
  %2 = arith.divf %0, %1 fastmath<arcp> : f32
  return %2 : f32
}

// CHECK-LABEL: func.func @cast_chains(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i16
// CHECK-NEXT: %1 = arith.sitofp %arg0 : i8 to f32
// CHECK-NEXT: return %0, %arg0, %arg1, %1 : i16, i8, f16, f32
func.func @cast_chains(%x: i8, %h: f16) -> (i16, i8, f16, f32) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extsi %0 : i32 to i64
  %2 = arith.trunci %1 : i64 to i16
  %3 = arith.index_cast %x : i8 to index
  %4 = arith.index_cast %3 : index to i8
  %5 = arith.extf %h : f16 to f64
  %6 = arith.truncf %5 : f64 to f16
  %7 = arith.sitofp %x : i8 to f64
  %8 = arith.truncf %7 : f64 to f32
  return %2, %4, %6, %8 : i16, i8, f16, f32
}

// CHECK-LABEL: func.func @work_before_extension(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extsi %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.extsi %2 : i8 to i32
// CHECK-NEXT: %4 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: %5 = arith.cmpi slt, %0, %1 : i32
// CHECK-NEXT: return %3, %4, %5 : i32, i1, i1
func.func @work_before_extension(%x: i8, %y: i8) -> (i32, i1, i1) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.ori %0, %1 : i32
  %3 = arith.cmpi ne, %0, %1 : i32
  %4 = arith.cmpi slt, %0, %1 : i32
  return %2, %3, %4 : i32, i1, i1
}

// CHECK-LABEL: func.func @predicates(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c7_i16 = arith.constant 7 : i16
// CHECK-NEXT: %0 = arith.cmpi ule, %arg0, %c7_i16 : i16
// CHECK-NEXT: return %0, %true : i1, i1
func.func @predicates(%x: i16) -> (i1, i1) {
  %true = arith.constant true
  %seven = arith.constant 7 : i16
  %0 = arith.cmpi ult, %seven, %x : i16
  %1 = arith.xori %0, %true : i1
  %2 = arith.cmpi sge, %x, %x : i16
  return %1, %2 : i1, i1
}

// An i32 may be rounded to 2^24, so the last comparison stays.
// CHECK-LABEL: func.func @compare_as_integers(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %cst = arith.constant 0x4B800000 : f32
// CHECK-NEXT: %0 = arith.sitofp %arg1 : i32 to f32
// CHECK-NEXT: %1 = arith.cmpi sge, %arg0, %c-2_i8 : i8
// CHECK-NEXT: %2 = arith.cmpf oeq, %0, %cst : f32
// CHECK-NEXT: return %1, %false, %true, %2 : i1, i1, i1, i1
func.func @compare_as_integers(%x: i8, %y: i32) -> (i1, i1, i1, i1) {
  %fraction = arith.constant -2.5 : f32
  %large = arith.constant 16777216.0 : f32
  %narrow = arith.sitofp %x : i8 to f32
  %wide = arith.sitofp %y : i32 to f32
  %0 = arith.cmpf ogt, %narrow, %fraction : f32
  %1 = arith.cmpf oeq, %narrow, %fraction : f32
  %2 = arith.cmpf olt, %narrow, %large : f32
  %3 = arith.cmpf oeq, %wide, %large : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// CHECK-LABEL: func.func @selects(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg3 : i16
// CHECK-NEXT: %1 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %2 = arith.extui %1 : i1 to i16
// CHECK-NEXT: return %0, %2, %arg1 : i16, i16, i16
func.func @selects(%c: i1, %x: i16, %y: i16, %z: i16) -> (i16, i16, i16) {
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %inner = arith.select %c, %x, %y : i16
  %0 = arith.select %c, %inner, %z : i16
  %1 = arith.select %c, %zero, %one : i16
  %same = arith.cmpi eq, %x, %y : i16
  %2 = arith.select %same, %y, %x : i16
  return %0, %1, %2 : i16, i16, i16
}
