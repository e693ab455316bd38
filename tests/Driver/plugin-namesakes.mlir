// REQUIRES: pyopt
// A name can be taken only once, whether or not its first owner has been imported yet.
// DEFINE: %{load} = not pyopt %s --load-pass-plugin=%t.py 2>&1

// RUN: echo 'import pyopt' > %t.py
// RUN: echo 'class Mine(pyopt.Pass, name="canonicalize"): pass' >> %t.py
// RUN: %{load} | FileCheck %s --check-prefix=PASS
// PASS: cannot load the plugin {{.*}} a pass named 'canonicalize' is already defined in pyopt.

// RUN: echo 'import pyopt' > %t.py
// RUN: echo 'class Another(pyopt.Operation, name="index.add"): pass' >> %t.py
// RUN: %{load} | FileCheck %s --check-prefix=OP
// OP: cannot load the plugin {{.*}} 'index.add' is already defined in pyopt.
