; What an object file has in the place of Python: the start, and the two ends of a call.

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 101, ptr @pyopt.start, ptr null }  ; before a C++ program's constructors
]

; Runs an entry point as a new call. MLIR's convention has no way to report a fault to the caller.
define void @pyopt.enter(ptr %call, ptr %entry.point, ptr %frame) {
  store %Call { ptr null, ptr null, i64 0, ptr @outside.pool, ptr null, i64 1, i64 2, i64 -1, i64 0 }, ptr %call
  call void @pyopt.run(ptr %call, ptr %entry.point, ptr %frame)
  %fault = load ptr, ptr %call
  %is.fine = icmp eq ptr %fault, null
  br i1 %is.fine, label %fine, label %failed
failed:
  call i32 @fflush(ptr null)
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @fault.format, ptr %fault)
  call void @abort()
  unreachable
fine:
  ret void
}

; Makes a result's block the caller's to free. Where the call has none to give, it names none.
define void @pyopt.hand_over(ptr %call, ptr %descriptor) {
  %block = load ptr, ptr %descriptor
  %key = call ptr @pyopt.disown(ptr %call, ptr %block)
  %is.foreign = icmp eq ptr %key, null
  %given = select i1 %is.foreign, ptr null, ptr %block
  store ptr %given, ptr %descriptor
  ret void
}

define void @pyopt.hand_over_unranked(ptr %call, ptr %unranked) {
  %field = getelementptr ptr, ptr %unranked, i64 1
  %descriptor = load ptr, ptr %field
  call void @pyopt.hand_over(ptr %call, ptr %descriptor)
  ret void
}
