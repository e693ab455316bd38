// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error@+1 {{invalid LLVM structure element type}}
func.func private @void_member(!llvm.struct<(void)>)

// -----

// expected-error@+1 {{expected LLVM type for function arguments}}
llvm.func @index_argument(index)

// -----

// expected-error@+1 {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @hidden_declaration()

// -----

// expected-note@+1 {{when returning from function}}
llvm.func @wrong_result(%a: i32) -> i64 {
  // expected-error@+1 {{mismatching result types}}
  llvm.return %a : i32
}

// -----

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @variadic_call(%p: !llvm.ptr) {
  // expected-error@+1 {{missing var_callee_type attribute for vararg call}}
  %n = llvm.call @printf(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----

llvm.func @wrong_argument(%a: i32, %b: i64) {
  // expected-error@+1 {{operand type mismatch for operand 0: 'i64' != 'i32'}}
  llvm.call @wrong_argument(%b, %b) : (i64, i64) -> ()
  llvm.return
}

// -----

llvm.func @no_such_global() {
  // expected-error@+1 {{must reference a global defined by 'llvm.mlir.global'}}
  %p = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

// expected-error@+1 {{requires an i8 array type of the length equal to that of the string}}
llvm.mlir.global internal @short("abc") : !llvm.array<2 x i8>

// -----

llvm.func @float_as_integer() {
  // expected-error@+1 {{expected integer type}}
  %x = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----

llvm.func @dynamic_member(%p: !llvm.ptr, %i: i32) {
  // expected-error@+1 {{expected index 1 indexing a struct to be constant}}
  %q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i8)>
  llvm.return
}

// -----

llvm.func @unaligned_atomic(%p: !llvm.ptr) {
  // expected-error@+1 {{expected alignment for atomic access}}
  %x = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @narrowing_extension(%a: i32) {
  // expected-error@+1 {{integer width of the output type is smaller or equal}}
  %x = llvm.sext %a : i32 to i8
  llvm.return
}

// -----

llvm.func @member_out_of_bounds(%s: !llvm.struct<(i8)>) {
  // expected-error@+1 {{position out of bounds: 1}}
  %x = "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i8)>) -> i8
  llvm.return
}

// -----

llvm.func @branch_on_index() {
  %i = arith.constant 0 : index
  // expected-error@+1 {{operand #0 must be variadic of LLVM dialect-compatible type}}
  llvm.br ^next(%i : index)
^next(%j: index):
  llvm.return
}
