; The heap. A call knows the blocks that it has allocated, so that a fault need leak none. A large
; block that is freed waits in the program's pool, so that the next call faults no page in again.
; Every block comes from the C library, whose `free` may be given it once its call has ended.
;
; A "key" is a block's address, with its class in the low four bits. A block of class c has
; 2^(16 + c) bytes, of which only those that are touched cost memory. Class 0 is not pooled.

@out.of.memory = private constant [26 x i8] c"pyopt: runs out of memory\00"

define ptr @pyopt.malloc(i64 %size) {
  %block = call ptr @pyopt.aligned_alloc(i64 16, i64 %size)
  ret ptr %block
}

define ptr @pyopt.aligned_alloc(i64 %alignment, i64 %size) {
  %call = call ptr @pyopt.current_call()
  %last = sub i64 %size, 1
  %zeros = call i64 @llvm.ctlz.i64(i64 %last, i1 false)
  %fitting = sub i64 48, %zeros
  %is.in.range = icmp ult i64 %fitting, 16
  %is.aligned = icmp ule i64 %alignment, 64
  %may.pool = and i1 %is.in.range, %is.aligned
  %class = select i1 %may.pool, i64 %fitting, i64 0
  %is.pooled = icmp ne i64 %class, 0
  br i1 %is.pooled, label %pooled, label %plain
pooled:
  %pool = call ptr @pool_of(ptr %call)
  %large = call ptr @take(ptr %pool, i64 %class)
  br label %found
plain:
  %small = call ptr @allocate(i64 %alignment, i64 %size)
  br label %found
found:
  %block = phi ptr [ %large, %pooled ], [ %small, %plain ]
  %key = getelementptr i8, ptr %block, i64 %class
  %tree = call ptr @lock_tree(ptr %call)
  call ptr @tsearch(ptr %key, ptr %tree, ptr @compare_keys)
  call void @unlock_tree(ptr %call)
  ret ptr %block
}

define void @pyopt.free(ptr %block) {
  %call = call ptr @pyopt.current_call()
  %key = call ptr @pyopt.disown(ptr %call, ptr %block)
  %is.foreign = icmp eq ptr %key, null
  br i1 %is.foreign, label %foreign, label %own
foreign:
  call void @free(ptr %block)
  ret void
own:
  %pool = call ptr @pool_of(ptr %call)
  call void @pyopt.recycle(ptr %pool, ptr %key)
  ret void
}

define ptr @pyopt.realloc(ptr %block, i64 %size) {
  %call = call ptr @pyopt.current_call()
  call ptr @pyopt.disown(ptr %call, ptr %block)
  %moved = call ptr @realloc(ptr %block, i64 %size)
  ret ptr %moved
}

; Takes a block from the call, and gives its key; or null, if the call does not have it.
define ptr @pyopt.disown(ptr %call, ptr %block) {
  %tree = call ptr @lock_tree(ptr %call)
  %node = call ptr @tfind(ptr %block, ptr %tree, ptr @compare_keys)
  %is.foreign = icmp eq ptr %node, null
  br i1 %is.foreign, label %done, label %own
own:
  %found = load ptr, ptr %node
  call ptr @tdelete(ptr %block, ptr %tree, ptr @compare_keys)
  br label %done
done:
  %key = phi ptr [ null, %0 ], [ %found, %own ]
  call void @unlock_tree(ptr %call)
  ret ptr %key
}

; Ends a call. The blocks that it still has are freed, or else left to whoever holds them.
define void @pyopt.finish(ptr %call, i1 zeroext %frees) {
  %tree = getelementptr %Call, ptr %call, i32 0, i32 1
  %pool = call ptr @pool_of(ptr %call)
  call i32 @fflush(ptr null)  ; what the program has printed through C
  br label %next
next:
  %root = load ptr, ptr %tree
  %is.empty = icmp eq ptr %root, null
  br i1 %is.empty, label %done, label %take
take:
  %key = load ptr, ptr %root
  call ptr @tdelete(ptr %key, ptr %tree, ptr @compare_keys)
  br i1 %frees, label %free, label %next
free:
  call void @pyopt.recycle(ptr %pool, ptr %key)
  br label %next
done:
  ret void
}

; Frees a block that no call has.
define void @pyopt.recycle(ptr %pool, ptr %key) {
  %number = ptrtoint ptr %key to i64
  %class = and i64 %number, 15
  %block = call ptr @llvm.ptrmask.p0.i64(ptr %key, i64 -16)
  %is.pooled = icmp ne i64 %class, 0
  br i1 %is.pooled, label %lock, label %free
lock:
  %is.locked = call i1 @try_lock(ptr %pool)
  br i1 %is.locked, label %push, label %free
push:
  %list = getelementptr ptr, ptr %pool, i64 %class
  %rest = load ptr, ptr %list
  store ptr %rest, ptr %block
  store ptr %block, ptr %list
  call void @unlock(ptr %pool)
  ret void
free:
  call void @free(ptr %block)
  ret void
}

; Frees all that waits in a pool which nothing uses any more.
define void @pyopt.drain(ptr %pool) {
  br label %lists
lists:
  %class = phi i64 [ 1, %0 ], [ %class, %free ], [ %following, %empty ]
  %block = call ptr @pop(ptr %pool, i64 %class)
  %is.empty = icmp eq ptr %block, null
  br i1 %is.empty, label %empty, label %free
free:
  call void @free(ptr %block)
  br label %lists
empty:
  %following = add i64 %class, 1
  %goes.on = icmp ult i64 %following, 16
  br i1 %goes.on, label %lists, label %done
done:
  ret void
}

; A spare block, or else a new one. From 2 MB on, it asks for huge pages.
define internal ptr @take(ptr %pool, i64 %class) {
  %spare = call ptr @pop(ptr %pool, i64 %class)
  %is.missing = icmp eq ptr %spare, null
  br i1 %is.missing, label %fresh, label %reuse
reuse:
  ret ptr %spare
fresh:
  %size = shl i64 u0x10000, %class
  %is.huge = icmp uge i64 %size, u0x200000
  %alignment = select i1 %is.huge, i64 u0x200000, i64 64
  %block = call ptr @allocate(i64 %alignment, i64 %size)
  br i1 %is.huge, label %advise, label %done
advise:
  call i32 @madvise(ptr %block, i64 %size, i32 14)  ; MADV_HUGEPAGE, which only Linux knows
  br label %done
done:
  ret ptr %block
}

; Nothing waits for a pool: after a fork, the thread that holds its lock may be gone.
define internal ptr @pop(ptr %pool, i64 %class) {
  %is.locked = call i1 @try_lock(ptr %pool)
  br i1 %is.locked, label %look, label %busy
busy:
  ret ptr null
look:
  %list = getelementptr ptr, ptr %pool, i64 %class
  %block = load ptr, ptr %list
  %is.empty = icmp eq ptr %block, null
  br i1 %is.empty, label %done, label %unlink
unlink:
  %rest = load ptr, ptr %block
  store ptr %rest, ptr %list
  br label %done
done:
  call void @unlock(ptr %pool)
  ret ptr %block
}

define internal ptr @allocate(i64 %alignment, i64 %size) {
  %slot = alloca ptr
  %least.alignment = call i64 @llvm.umax.i64(i64 %alignment, i64 16)
  %least.size = call i64 @llvm.umax.i64(i64 %size, i64 16)
  %error = call i32 @posix_memalign(ptr %slot, i64 %least.alignment, i64 %least.size)
  %is.fine = icmp eq i32 %error, 0
  br i1 %is.fine, label %fine, label %failed
failed:
  call void @pyopt.fail(ptr @out.of.memory)
  unreachable
fine:
  %block = load ptr, ptr %slot
  ret ptr %block
}

define internal ptr @pool_of(ptr %call) {
  %field = getelementptr %Call, ptr %call, i32 0, i32 3
  %pool = load ptr, ptr %field
  ret ptr %pool
}

define internal i32 @compare_keys(ptr %first, ptr %second) {
  %a = ptrtoint ptr %first to i64
  %b = ptrtoint ptr %second to i64
  %a.block = lshr i64 %a, 4
  %b.block = lshr i64 %b, 4
  %order = call i32 @llvm.ucmp.i32.i64(i64 %a.block, i64 %b.block)
  ret i32 %order
}

; Gives the address of the tree's root.
define internal ptr @lock_tree(ptr %call) {
  %lock = getelementptr %Call, ptr %call, i32 0, i32 2
  br label %try
try:
  %is.locked = call i1 @try_lock(ptr %lock)
  br i1 %is.locked, label %locked, label %wait
wait:
  call i32 @sched_yield()
  br label %try
locked:
  %tree = getelementptr %Call, ptr %call, i32 0, i32 1
  ret ptr %tree
}

define internal void @unlock_tree(ptr %call) {
  %lock = getelementptr %Call, ptr %call, i32 0, i32 2
  call void @unlock(ptr %lock)
  ret void
}

define internal i1 @try_lock(ptr %lock) {
  %was = atomicrmw xchg ptr %lock, i64 1 acquire
  %is.ours = icmp eq i64 %was, 0
  ret i1 %is.ours
}

define internal void @unlock(ptr %lock) {
  store atomic i64 0, ptr %lock release, align 8
  ret void
}

declare i32 @posix_memalign(ptr, i64, i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare i32 @madvise(ptr, i64, i32)
declare ptr @tsearch(ptr, ptr, ptr)
declare ptr @tfind(ptr, ptr, ptr)
declare ptr @tdelete(ptr, ptr, ptr)
declare i32 @sched_yield()
declare i32 @fflush(ptr)
