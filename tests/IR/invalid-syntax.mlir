// RUN: pyopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error@+1 {{expected '(' to start operand list}}
"my.op" : () -> ()

// -----

%a = "my.op"() : () -> i1
// expected-error@+1 {{expected ')' to end operand list}}
"my.op"(%a : (i1) -> ()

// -----

// expected-error@+1 {{expected '{' to begin a region}}
"my.op"() () -> ()

// -----

// expected-error@+1 {{expected '->' in function type}}
"my.op"() : () ()

// -----

// expected-error@+1 {{expected '=' after SSA name}}
%a "my.op"() : () -> i1

// -----

// expected-error@+1 {{expected operation name in quotes}}
%a = 1

// -----

// expected-error@+1 {{operation defines 1 results but was provided 2 to bind}}
%a, %b = "my.op"() : () -> i1

// -----

// expected-error@+1 {{use of undeclared SSA value name}}
"my.op"(%nowhere) : (i1) -> ()

// -----

// expected-note@+1 {{previously defined here}}
%a = "my.op"() : () -> i1
// expected-error@+1 {{redefinition of SSA value '%a'}}
%a = "my.op"() : () -> i1

// -----

// expected-note@+1 {{prior use here}}
%a = "my.op"() : () -> i1
// expected-error@+1 {{use of value '%a' expects different type than prior uses: 'i8' vs 'i1'}}
"my.op"(%a) : (i8) -> ()

// -----

// expected-error@+1 {{custom op 'func.func' expected valid '@'-identifier for symbol name}}
func.func private name()

// -----

// expected-error@+2 {{region entry argument '%a' is already in use}}
// expected-note@+1 {{previously referenced here}}
func.func @twice(%a: i1, %a: i1) {
  return
}

// -----

func.func @label() {
  "my.op"()[^next] : () -> ()
// expected-error@+1 {{expected ':' after block name}}
^next
  return
}

// -----

func.func @nowhere() {
  // expected-error@+1 {{reference to an undefined block}}
  "my.op"()[^gone] : () -> ()
}

// -----

%a = arith.constant true
// expected-error@+1 {{custom op 'arith.extui' expected 'to'}}
%b = arith.extui %a : i1 i8

// -----

%a = arith.constant true
// expected-error@+1 {{invalid properties {tag} for op arith.ori: this operation does not support properties}}
%b = "arith.ori"(%a, %a) <{tag}> : (i1, i1) -> i1
