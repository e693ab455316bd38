; Calls into compiled code, the faults that end them, and the time that they take.

; What the threads of one call share. `CallState` in state.py mirrors it.
%Call = type {
  ptr,  ; 0: the first fault, as the text "place: message"
  ptr,  ; 1: the blocks that the call has allocated, as a tree of tsearch
  i64,  ; 2: the lock of that tree
  ptr,  ; 3: the program's pool of spare blocks
  ptr,  ; 4: the records of the profile
  i64,  ; 5: the file descriptor for output
  i64,  ; 6: that for errors
  i64,  ; 7: that for the bytes of each number that is printed, or -1
  i64   ; 8: how many threads a parallel region gets, or 0 for the default
}

; One thread's part in a call.
%Thread = type {
  [128 x i64],  ; 0: where a fault jumps to; more than any platform's jmp_buf
  ptr,          ; 1: the call
  i64,          ; 2: the record of the function that is running
  i64,          ; 3: since when
  ptr           ; 4: what it is in its team: a %Member of workers.ll
}

%Pool = type [16 x ptr]  ; a lock, and a list for each class of allocation.ll
%Record = type { i64, i64 }  ; calls, and nanoseconds

; A JIT has no thread-local variables, so a thread finds its %Thread by this key of pthreads.
@key = internal global i64 0

; Stands in for the call on a thread that is in none, such as one that the program started itself.
@outside = internal global %Call { ptr null, ptr null, i64 0, ptr @outside.pool, ptr null, i64 1, i64 2, i64 -1, i64 0 }
@outside.pool = internal global %Pool zeroinitializer

; To be called once, before anything else.
define void @pyopt.start() {
  call i32 @pthread_key_create(ptr @key, ptr null)
  ret void
}

define internal ptr @current_thread() {
  %key = load i64, ptr @key
  %thread = call ptr @pthread_getspecific(i64 %key)
  ret ptr %thread
}

define ptr @pyopt.current_call() {
  %thread = call ptr @current_thread()
  %is.outside = icmp eq ptr %thread, null
  br i1 %is.outside, label %outside, label %inside
outside:
  ret ptr @outside
inside:
  %field = getelementptr %Thread, ptr %thread, i32 0, i32 1
  %call = load ptr, ptr %field
  ret ptr %call
}

; Runs `function(argument)` on this thread as a part of the call, and returns early at a fault.
; Any number of threads may take part in one call.
define void @pyopt.run(ptr %call, ptr %function, ptr %argument) noinline {
  %thread = alloca %Thread, align 16
  %call.field = getelementptr %Thread, ptr %thread, i32 0, i32 1
  store ptr %call, ptr %call.field
  %record.field = getelementptr %Thread, ptr %thread, i32 0, i32 2
  store { i64, i64, ptr } { i64 0, i64 0, ptr @loner }, ptr %record.field
  %key = load i64, ptr @key
  %outer = call ptr @current_thread()
  call i32 @pthread_setspecific(i64 %key, ptr %thread)
  %jumped = call i32 @_setjmp(ptr %thread)
  %is.first = icmp eq i32 %jumped, 0
  br i1 %is.first, label %start, label %done
start:
  call void %function(ptr %argument)
  br label %done
done:
  call i32 @pthread_setspecific(i64 %key, ptr %outer)
  ret void
}

@fault.format = private constant [4 x i8] c"%s\0A\00"

; Ends this thread's part in the call. Outside a call there is nowhere to go back to.
define void @pyopt.fail(ptr %fault) cold noreturn {
  %call = call ptr @pyopt.current_call()
  %is.outside = icmp eq ptr %call, @outside
  br i1 %is.outside, label %outside, label %inside
outside:
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @fault.format, ptr %fault)
  call void @abort()
  unreachable
inside:
  cmpxchg ptr %call, ptr null, ptr %fault seq_cst seq_cst
  %thread = call ptr @current_thread()
  call void @_longjmp(ptr %thread, i32 1)
  unreachable
}

; For a profile: charges the time so far to the function that was running, and goes on with the one
; whose record is `next`. Gives the record of the former.
define i64 @pyopt.switch(i64 %next, i64 %calls) {
  %thread = call ptr @current_thread()
  %is.outside = icmp eq ptr %thread, null
  br i1 %is.outside, label %outside, label %inside
outside:
  ret i64 0
inside:
  %call = call ptr @pyopt.current_call()
  %records.field = getelementptr %Call, ptr %call, i32 0, i32 4
  %records = load ptr, ptr %records.field
  %record.field = getelementptr %Thread, ptr %thread, i32 0, i32 2
  %previous = load i64, ptr %record.field
  store i64 %next, ptr %record.field
  %since.field = getelementptr %Thread, ptr %thread, i32 0, i32 3
  %since = load i64, ptr %since.field
  %now = call i64 @pyopt.nanoseconds()
  store i64 %now, ptr %since.field
  %elapsed = sub i64 %now, %since
  %time = getelementptr %Record, ptr %records, i64 %previous, i32 1
  atomicrmw add ptr %time, i64 %elapsed monotonic
  %count = getelementptr %Record, ptr %records, i64 %next, i32 0
  atomicrmw add ptr %count, i64 %calls monotonic
  ret i64 %previous
}

define i64 @pyopt.nanoseconds() {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 0, ptr %time)
  %seconds = load i64, ptr %time
  %rest.field = getelementptr i64, ptr %time, i64 1
  %rest = load i64, ptr %rest.field
  %whole = mul i64 %seconds, 1000000000
  %sum = add i64 %whole, %rest
  ret i64 %sum
}

define double @pyopt.seconds() {
  %nanoseconds = call i64 @pyopt.nanoseconds()
  %real = sitofp i64 %nanoseconds to double
  %seconds = fdiv double %real, 1.0e9
  ret double %seconds
}

declare i32 @pthread_key_create(ptr, ptr)
declare ptr @pthread_getspecific(i64)
declare i32 @pthread_setspecific(i64, ptr)
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
declare i32 @clock_gettime(i32, ptr)
declare i32 @dprintf(i32, ptr, ...)
declare void @abort() noreturn
