declare void @pyopt.fail(ptr) cold noreturn nounwind
declare i64 @pyopt.switch(i64, i64) nounwind

declare noalias ptr @pyopt.malloc(i64) #100 allockind("alloc,uninitialized") allocsize(0)
declare noalias ptr @pyopt.aligned_alloc(i64 allocalign, i64) #100
    allockind("alloc,uninitialized,aligned") allocsize(1)
declare ptr @pyopt.realloc(ptr, i64) nounwind
declare void @pyopt.free(ptr allocptr captures(none)) #100 allockind("free")
attributes #100 = { nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="pyopt" }

declare void @pyopt.print_text(ptr) nounwind
declare void @pyopt.print_scalar(i32, i64, ptr) nounwind
declare void @pyopt.print_shape(i1, i64, ptr) nounwind
declare void @pyopt.print_memref(i32, i64, i1, i64, ptr) nounwind
declare i64 @pyopt.print_differences(i32, i64, i64, ptr, i64, ptr) nounwind
declare void @pyopt.print_flops(double) nounwind
declare double @pyopt.seconds() nounwind
declare i64 @pyopt.nanoseconds() nounwind

; A condition that is poison is frozen, or LLVM might drop the check and all that leads to it.
define internal void @pyopt.fail_if(i1 %condition, ptr %fault) alwaysinline {
  %settled = freeze i1 %condition
  br i1 %settled, label %failed, label %fine
failed:
  call void @pyopt.fail(ptr %fault)
  unreachable
fine:
  ret void
}
