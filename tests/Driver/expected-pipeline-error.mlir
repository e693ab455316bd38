// RUN: pyopt %s --verify-diagnostics -p 'builtin.module(nope)'

// expected-error @unknown {{'nope' does not refer to a registered pass}}
