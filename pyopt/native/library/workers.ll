; The threads that run parallel regions, behind the entry that libgomp and libomp have for that.
; The process has one pool of workers. A region that finds it busy runs on its own thread alone.

; The threads of one parallel region. It lies on the stack of the first.
%Team = type {
  ptr,       ; 0: the call
  ptr,       ; 1: the region's function
  ptr,       ; 2: its argument
  i64,       ; 3: how many members there are
  ptr,       ; 4: their array
  i64,       ; 5: how many have finished
  i64,       ; 6: how many times one has come to a barrier
  i64,       ; 7: how many times one has asked for the lock
  i64,       ; 8: how many times one has given it back
  [8 x i64]  ; 9: the first thread's rounding mode and the like; more than any platform's fenv_t
}

; One thread's part in a region. It fills a cache line.
%Member = type {
  ptr,  ; 0: the team
  i64,  ; 1: its number
  i64,  ; 2: how many barriers it has passed
  i64,  ; 3: how many guided loops it has begun
  i64,  ; 4: the iterations of the latest
  i64,  ; 5: how many of its share of those have been taken
  [2 x i64]
}

%Worker = type {
  ptr,         ; 0: the member that it is asked to be, until some thread takes that
  i64,         ; 1: whether it sleeps
  [16 x i64],  ; 2: a pthread_mutex_t
  [16 x i64]   ; 3: a pthread_cond_t
}

; A child of fork has neither the workers nor the thread that was using them. So the pool notes
; which process has started them, and its lock holds the id of the process that has taken it.
@pool.lock = internal global i32 0
@pool.process = internal global i32 0
@pool.size = internal global i64 0
@pool.workers = internal global [1023 x ptr] zeroinitializer

; Runs `function(argument)` once for each member of a new team. A fault in one ends the call.
define void @GOMP_parallel(ptr %function, ptr %argument, i32 %clause, i32 %flags) {
  %call = call ptr @pyopt.current_call()
  %wanted = call i64 @threads_wanted(ptr %call, i32 %clause)
  %is.one = icmp eq i64 %wanted, 1
  br i1 %is.one, label %alone, label %lock
lock:
  %process = call i32 @getpid()
  %holder = atomicrmw xchg ptr @pool.lock, i32 %process acquire
  %is.busy = icmp eq i32 %holder, %process
  br i1 %is.busy, label %alone, label %together
together:
  %size = call i64 @hire(i32 %process, i64 %wanted)
  call void @run_team(ptr %call, ptr %function, ptr %argument, i64 %size)
  store atomic i32 0, ptr @pool.lock release, align 4
  br label %done
alone:
  call void @pyopt.run(ptr %call, ptr %function, ptr %argument)
  br label %done
done:
  call void @stop_at_fault(ptr %call)
  ret void
}

; This thread is member 0. Then it is each member whose worker has yet to begin, so that it never
; waits for one that is asleep or has no core.
define internal void @run_team(ptr %call, ptr %function, ptr %argument, i64 %size) {
  %team = alloca %Team, align 64
  %members = alloca %Member, i64 %size, align 64
  %team.0 = insertvalue %Team zeroinitializer, ptr %call, 0
  %team.1 = insertvalue %Team %team.0, ptr %function, 1
  %team.2 = insertvalue %Team %team.1, ptr %argument, 2
  %team.3 = insertvalue %Team %team.2, i64 %size, 3
  %team.4 = insertvalue %Team %team.3, ptr %members, 4
  store %Team %team.4, ptr %team
  %modes = getelementptr %Team, ptr %team, i32 0, i32 9
  call i32 @fegetenv(ptr %modes)
  br label %form
form:
  %number = phi i64 [ 0, %0 ], [ %formed, %form ]
  %member = getelementptr %Member, ptr %members, i64 %number
  %member.0 = insertvalue %Member zeroinitializer, ptr %team, 0
  %member.1 = insertvalue %Member %member.0, i64 %number, 1
  store %Member %member.1, ptr %member
  %formed = add i64 %number, 1
  %is.formed = icmp eq i64 %formed, %size
  br i1 %is.formed, label %offers, label %form
offers:
  %offered = phi i64 [ 1, %form ], [ %offered.next, %offer ]
  %offered.next = add i64 %offered, 1
  %has.offered = icmp eq i64 %offered, %size
  br i1 %has.offered, label %lead, label %offer
offer:
  %job = getelementptr %Member, ptr %members, i64 %offered
  %asked = call ptr @worker_for(i64 %offered)
  call void @offer(ptr %asked, ptr %job)
  br label %offers
lead:
  call void @take_part(ptr %members)
  br label %leftovers
leftovers:
  %left = phi i64 [ 1, %lead ], [ %left.next, %leftover ]
  %left.next = add i64 %left, 1
  %are.taken = icmp eq i64 %left, %size
  br i1 %are.taken, label %join, label %leftover
leftover:
  %late = call ptr @worker_for(i64 %left)
  call void @take_offer(ptr %late)
  br label %leftovers
join:
  %finished = getelementptr %Team, ptr %team, i32 0, i32 5
  call void @wait_for(ptr %finished, i64 %size, ptr @outside)
  ret void
}

define internal void @take_offer(ptr %worker) {
  %member = atomicrmw xchg ptr %worker, ptr null acquire
  %is.gone = icmp eq ptr %member, null
  br i1 %is.gone, label %done, label %run
run:
  call void @take_part(ptr %member)
  br label %done
done:
  ret void
}

; The team may be gone as soon as this has counted itself as finished.
define internal void @take_part(ptr %member) noinline {
  %team = load ptr, ptr %member
  %call = load ptr, ptr %team
  call void @pyopt.run(ptr %call, ptr @be_member, ptr %member)
  %finished = getelementptr %Team, ptr %team, i32 0, i32 5
  atomicrmw add ptr %finished, i64 1 release
  ret void
}

define internal void @be_member(ptr %member) {
  %thread = call ptr @current_thread()
  %member.field = getelementptr %Thread, ptr %thread, i32 0, i32 4
  store ptr %member, ptr %member.field
  %team = load ptr, ptr %member
  %modes = getelementptr %Team, ptr %team, i32 0, i32 9
  call i32 @fesetenv(ptr %modes)
  %function.field = getelementptr %Team, ptr %team, i32 0, i32 1
  %function = load ptr, ptr %function.field
  %argument.field = getelementptr %Team, ptr %team, i32 0, i32 2
  %argument = load ptr, ptr %argument.field
  call void %function(ptr %argument)
  ret void
}

; Workers.

define internal ptr @worker_for(i64 %number) {
  %position = sub i64 %number, 1
  %place = getelementptr ptr, ptr @pool.workers, i64 %position
  %worker = load ptr, ptr %place
  ret ptr %worker
}

; Starts the workers that are missing, as far as the system allows. Gives the size of the team.
define internal i64 @hire(i32 %process, i64 %wanted) {
  %handle = alloca ptr
  %starter = load i32, ptr @pool.process
  store i32 %process, ptr @pool.process
  %are.ours = icmp eq i32 %starter, %process
  %listed = load i64, ptr @pool.size
  %living = select i1 %are.ours, i64 %listed, i64 0
  br label %count
count:
  %workers = phi i64 [ %living, %0 ], [ %size, %started ]
  store i64 %workers, ptr @pool.size
  %size = add i64 %workers, 1
  %is.enough = icmp uge i64 %size, %wanted
  br i1 %is.enough, label %done, label %allocate
allocate:
  %worker = call ptr @calloc(i64 1, i64 ptrtoint (ptr getelementptr (%Worker, ptr null, i64 1) to i64))
  %is.missing = icmp eq ptr %worker, null
  br i1 %is.missing, label %done, label %start
start:
  %mutex = getelementptr %Worker, ptr %worker, i32 0, i32 2
  call i32 @pthread_mutex_init(ptr %mutex, ptr null)
  %condition = getelementptr %Worker, ptr %worker, i32 0, i32 3
  call i32 @pthread_cond_init(ptr %condition, ptr null)
  %error = call i32 @pthread_create(ptr %handle, ptr null, ptr @work, ptr %worker)
  %is.started = icmp eq i32 %error, 0
  br i1 %is.started, label %started, label %refused
started:
  %place = getelementptr ptr, ptr @pool.workers, i64 %workers
  store ptr %worker, ptr %place
  br label %count
refused:
  call void @free(ptr %worker)
  br label %done
done:
  %team = call i64 @llvm.umin.i64(i64 %size, i64 %wanted)
  ret i64 %team
}

define internal ptr @work(ptr %worker) {
  %sleeps = getelementptr %Worker, ptr %worker, i32 0, i32 1
  %mutex = getelementptr %Worker, ptr %worker, i32 0, i32 2
  %condition = getelementptr %Worker, ptr %worker, i32 0, i32 3
  br label %idle
idle:
  %since = call i64 @pyopt.nanoseconds()
  br label %look
look:
  %offer = load atomic ptr, ptr %worker monotonic, align 8
  %has.offer = icmp ne ptr %offer, null
  br i1 %has.offer, label %run, label %spin
run:
  call void @take_offer(ptr %worker)
  br label %idle
spin:
  %is.tired = call i1 @spin(i64 %since)
  br i1 %is.tired, label %retire, label %look
retire:
  call i32 @pthread_mutex_lock(ptr %mutex)
  store atomic i64 1, ptr %sleeps seq_cst, align 8
  %last.offer = load atomic ptr, ptr %worker seq_cst, align 8
  %may.sleep = icmp eq ptr %last.offer, null
  br i1 %may.sleep, label %sleep, label %wake
sleep:
  call i32 @pthread_cond_wait(ptr %condition, ptr %mutex)
  br label %wake
wake:  ; even if the offer is gone by now, it spins again, so as to be in time for the next
  store atomic i64 0, ptr %sleeps seq_cst, align 8
  call i32 @pthread_mutex_unlock(ptr %mutex)
  br label %idle
}

define internal void @offer(ptr %worker, ptr %member) {
  store atomic ptr %member, ptr %worker seq_cst, align 8
  %sleeps = getelementptr %Worker, ptr %worker, i32 0, i32 1
  %slept = atomicrmw xchg ptr %sleeps, i64 0 seq_cst
  %is.awake = icmp eq i64 %slept, 0
  br i1 %is.awake, label %done, label %wake
wake:
  %mutex = getelementptr %Worker, ptr %worker, i32 0, i32 2
  %condition = getelementptr %Worker, ptr %worker, i32 0, i32 3
  call i32 @pthread_mutex_lock(ptr %mutex)  ; which the worker holds until it can hear the signal
  call i32 @pthread_mutex_unlock(ptr %mutex)
  call i32 @pthread_cond_signal(ptr %condition)
  br label %done
done:
  ret void
}

; Waiting.

; One turn of a wait. Kernels come back to back, and waking a thread takes as long as a small one
; runs. So a thread keeps its core for 50 microseconds, and then offers it to others. Gives whether
; a millisecond has passed, after which it should sleep.
define internal i1 @spin(i64 %since) {
  %now = call i64 @pyopt.nanoseconds()
  %elapsed = sub i64 %now, %since
  %is.brief = icmp ult i64 %elapsed, 50000
  br i1 %is.brief, label %done, label %yield
yield:
  call i32 @sched_yield()
  br label %done
done:
  %is.long = icmp ugt i64 %elapsed, 1000000
  ret i1 %is.long
}

; Until a counter has reached a number. A fault in `call` ends the wait, and this thread's part.
define internal void @wait_for(ptr %counter, i64 %number, ptr %call) noinline {
  %since = call i64 @pyopt.nanoseconds()
  br label %look
look:
  %count = load atomic i64, ptr %counter acquire, align 8
  %is.reached = icmp uge i64 %count, %number
  br i1 %is.reached, label %done, label %spin
spin:
  call void @stop_at_fault(ptr %call)
  %is.tired = call i1 @spin(i64 %since)
  br i1 %is.tired, label %nap, label %look
nap:
  call i32 @usleep(i32 50)
  br label %look
done:
  ret void
}

define internal void @stop_at_fault(ptr %call) {
  %fault = load atomic ptr, ptr %call monotonic, align 8
  %is.fine = icmp eq ptr %fault, null
  br i1 %is.fine, label %fine, label %failed
failed:
  call void @pyopt.fail(ptr %fault)
  unreachable
fine:
  ret void
}

; How many threads.

@usual.threads = internal global i64 0

; A region's own clause comes first, and then the call's count.
define internal i64 @threads_wanted(ptr %call, i32 %clause) {
  %field = getelementptr %Call, ptr %call, i32 0, i32 8
  %of.call = load i64, ptr %field
  %of.region = sext i32 %clause to i64
  %has.clause = icmp sgt i32 %clause, 0
  %given = select i1 %has.clause, i64 %of.region, i64 %of.call
  %is.given = icmp sgt i64 %given, 0
  %usual = load atomic i64, ptr @usual.threads monotonic, align 8
  %known = select i1 %is.given, i64 %given, i64 %usual
  %is.known = icmp sgt i64 %known, 0
  br i1 %is.known, label %done, label %ask
ask:
  %found = call i64 @pyopt.default_threads()
  store atomic i64 %found, ptr @usual.threads monotonic, align 8
  br label %done
done:
  %wanted = phi i64 [ %known, %0 ], [ %found, %ask ]
  %possible = call i64 @llvm.umin.i64(i64 %wanted, i64 1024)
  ret i64 %possible
}

@threads.variable = private constant [16 x i8] c"OMP_NUM_THREADS\00"

; The number that the variable starts with, or else the cores that the process may use.
define i64 @pyopt.default_threads() {
  %text = call ptr @getenv(ptr @threads.variable)
  %is.set = icmp ne ptr %text, null
  br i1 %is.set, label %read, label %count
read:
  %number = call i64 @strtol(ptr %text, ptr null, i32 10)
  %is.valid = icmp sgt i64 %number, 0
  br i1 %is.valid, label %given, label %count
given:
  ret i64 %number
count:
  %cores = call i64 @allowed_cores()
  %quota = call i64 @quota_of_cores()
  %least = call i64 @llvm.umin.i64(i64 %cores, i64 %quota)
  %threads = call i64 @llvm.umax.i64(i64 %least, i64 1)
  ret i64 %threads
}

define internal i64 @allowed_cores() {
  %set = alloca i1024
  %is.linux = icmp ne ptr @sched_getaffinity, null
  br i1 %is.linux, label %linux, label %macos
linux:
  store i1024 0, ptr %set
  call i32 @sched_getaffinity(i32 0, i64 128, ptr %set)
  %bits = load i1024, ptr %set
  %ones = call i1024 @llvm.ctpop.i1024(i1024 %bits)
  %allowed = trunc i1024 %ones to i64
  ret i64 %allowed
macos:
  %online = call i64 @sysconf(i32 58)  ; _SC_NPROCESSORS_ONLN
  ret i64 %online
}

@quota.file = private constant [23 x i8] c"/sys/fs/cgroup/cpu.max\00"
@quota.mode = private constant [2 x i8] c"r\00"
@quota.format = private constant [8 x i8] c"%lu %lu\00"

; A container may see many more cores than it is given time for.
define internal i64 @quota_of_cores() {
  %time = alloca i64
  %period = alloca i64
  %file = call ptr @fopen(ptr @quota.file, ptr @quota.mode)
  %is.open = icmp ne ptr %file, null
  br i1 %is.open, label %read, label %unlimited
read:
  %fields = call i32 (ptr, ptr, ...) @fscanf(ptr %file, ptr @quota.format, ptr %time, ptr %period)
  call i32 @fclose(ptr %file)
  %is.limited = icmp eq i32 %fields, 2
  br i1 %is.limited, label %limited, label %unlimited
limited:
  %given = load i64, ptr %time
  %each = load i64, ptr %period
  %short = sub i64 %given, 1
  %whole = udiv i64 %short, %each
  %cores = add i64 %whole, 1
  ret i64 %cores
unlimited:
  ret i64 -1
}

declare i32 @getpid()
declare ptr @calloc(i64, i64)
declare i32 @fegetenv(ptr)
declare i32 @fesetenv(ptr)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_mutex_init(ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_cond_init(ptr, ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_signal(ptr)
declare i32 @usleep(i32)
declare ptr @getenv(ptr)
declare i64 @strtol(ptr, ptr, i32)
declare extern_weak i32 @sched_getaffinity(i32, i64, ptr)
declare i64 @sysconf(i32)
declare ptr @fopen(ptr, ptr)
declare i32 @fscanf(ptr, ptr, ...)
declare i32 @fclose(ptr)
