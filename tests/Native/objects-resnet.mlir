// The example in C gives PyTorch's classes and scores.
// REQUIRES: pyopt, cc
// DEFINE: %{examples} = %S/../../examples
// RUN: mkdir -p %t && cd %t
// RUN: pyopt --optimize-for-cpu %{examples}/models/small-resnet.mlir \
// RUN:   | pyopt-compile -o resnet.o --header resnet.h
// RUN: cc -Wall -Werror -I. %{examples}/classify.c resnet.o -lm -lpthread -o classify
// RUN: ./classify %{examples}/models/small-resnet.input.npy | FileCheck %s

// CHECK: image 0: class 0, score 2.42
// CHECK: image 1: class 0, score 2.33
