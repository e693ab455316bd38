; How the members of a team share loops, and wait for each other. These are libgomp's entries, as
; far as pyopt's lowering uses them: a loop counts from 0 by 1, and has no size for its chunks.

; Stands in for the member on a thread that is in no team.
@loner = internal constant %Member { ptr @loner.team, i64 0, i64 0, i64 0, i64 0, i64 0, [2 x i64] zeroinitializer }
@loner.team = internal constant %Team { ptr @outside, ptr null, ptr null, i64 1, ptr @loner, i64 0, i64 0, i64 0, i64 0, [8 x i64] zeroinitializer }

define internal ptr @current_member() noinline {
  %thread = call ptr @current_thread()
  %is.outside = icmp eq ptr %thread, null
  br i1 %is.outside, label %outside, label %inside
outside:
  ret ptr @loner
inside:
  %field = getelementptr %Thread, ptr %thread, i32 0, i32 4
  %member = load ptr, ptr %field
  ret ptr %member
}

define internal i64 @number_of(ptr %member) {
  %field = getelementptr %Member, ptr %member, i32 0, i32 1
  %number = load i64, ptr %field
  ret i64 %number
}

define internal i64 @team_size(ptr %member) {
  %team = load ptr, ptr %member
  %field = getelementptr %Team, ptr %team, i32 0, i32 3
  %size = load i64, ptr %field
  ret i64 %size
}

define i32 @omp_get_thread_num() {
  %member = call ptr @current_member()
  %number = call i64 @number_of(ptr %member)
  %narrow = trunc i64 %number to i32
  ret i32 %narrow
}

define i32 @omp_get_num_threads() {
  %member = call ptr @current_member()
  %size = call i64 @team_size(ptr %member)
  %narrow = trunc i64 %size to i32
  ret i32 %narrow
}

; Loops. Each member has an equal share of the iterations. An entry stores the bounds of the next
; chunk to run, and gives whether there is one.

define internal { i64, i64 } @share_of(i64 %number, i64 %size, i64 %count) {
  %each = udiv i64 %count, %size
  %rest = urem i64 %count, %size
  %plain = mul i64 %number, %each
  %extra = call i64 @llvm.umin.i64(i64 %number, i64 %rest)
  %first = add i64 %plain, %extra
  %has.extra = icmp ult i64 %number, %rest
  %one.more = zext i1 %has.extra to i64
  %length = add i64 %each, %one.more
  %start = insertvalue { i64, i64 } poison, i64 %first, 0
  %share = insertvalue { i64, i64 } %start, i64 %length, 1
  ret { i64, i64 } %share
}

define i1 @GOMP_loop_static_start(i64 %zero, i64 %count, i64 %one, i64 %chunk, ptr %from, ptr %to) noinline {
  %member = call ptr @current_member()
  %number = call i64 @number_of(ptr %member)
  %size = call i64 @team_size(ptr %member)
  %share = call { i64, i64 } @share_of(i64 %number, i64 %size, i64 %count)
  %first = extractvalue { i64, i64 } %share, 0
  %length = extractvalue { i64, i64 } %share, 1
  %end = add i64 %first, %length
  store i64 %first, ptr %from
  store i64 %end, ptr %to
  %has.some = icmp ne i64 %length, 0
  ret i1 %has.some
}

define i1 @GOMP_loop_static_next(ptr %from, ptr %to) {
  ret i1 false
}

define i1 @GOMP_loop_nonmonotonic_guided_start(i64 %zero, i64 %count, i64 %one, i64 %chunk, ptr %from, ptr %to) {
  %member = call ptr @current_member()
  %is.alone = icmp eq ptr %member, @loner
  br i1 %is.alone, label %alone, label %begin
alone:
  %has.all = call i1 @GOMP_loop_static_start(i64 0, i64 %count, i64 1, i64 0, ptr %from, ptr %to)
  ret i1 %has.all
begin:
  %count.field = getelementptr %Member, ptr %member, i32 0, i32 4
  store i64 %count, ptr %count.field
  %loops = getelementptr %Member, ptr %member, i32 0, i32 3
  %earlier = atomicrmw add ptr %loops, i64 1 monotonic
  %is.first = icmp eq i64 %earlier, 0
  br i1 %is.first, label %take, label %reset
reset:  ; once nobody takes from the last loop's shares, and before anybody takes from this one's
  call void @GOMP_loop_end()
  %taken = getelementptr %Member, ptr %member, i32 0, i32 5
  store atomic i64 0, ptr %taken monotonic, align 8
  call void @GOMP_loop_end()
  br label %take
take:
  %has.some = call i1 @GOMP_loop_nonmonotonic_guided_next(ptr %from, ptr %to)
  ret i1 %has.some
}

; A chunk is a quarter of what is left of a share. A member runs its own share first, which is
; likely to be in its cache from the loop before, and then helps with the others'.
define i1 @GOMP_loop_nonmonotonic_guided_next(ptr %from, ptr %to) noinline {
  %member = call ptr @current_member()
  %own = call i64 @number_of(ptr %member)
  %size = call i64 @team_size(ptr %member)
  %count.field = getelementptr %Member, ptr %member, i32 0, i32 4
  %count = load i64, ptr %count.field
  %team = load ptr, ptr %member
  %members.field = getelementptr %Team, ptr %team, i32 0, i32 4
  %members = load ptr, ptr %members.field
  %call = load ptr, ptr %team
  call void @stop_at_fault(ptr %call)
  br label %look
look:
  %number = phi i64 [ %own, %0 ], [ %number, %take ], [ %neighbour, %spent ]
  %share = call { i64, i64 } @share_of(i64 %number, i64 %size, i64 %count)
  %length = extractvalue { i64, i64 } %share, 1
  %taken = getelementptr %Member, ptr %members, i64 %number, i32 5
  %seen = load atomic i64, ptr %taken monotonic, align 8
  %has.left = icmp ult i64 %seen, %length
  br i1 %has.left, label %take, label %spent
take:
  %left = sub i64 %length, %seen
  %rounded = add i64 %left, 3
  %quarter = udiv i64 %rounded, 4
  %until = add i64 %seen, %quarter
  %outcome = cmpxchg ptr %taken, i64 %seen, i64 %until monotonic monotonic
  %is.ours = extractvalue { i64, i1 } %outcome, 1
  br i1 %is.ours, label %found, label %look
found:
  %first = extractvalue { i64, i64 } %share, 0
  %start = add i64 %first, %seen
  %end = add i64 %first, %until
  store i64 %start, ptr %from
  store i64 %end, ptr %to
  ret i1 true
spent:
  %following = add i64 %number, 1
  %neighbour = urem i64 %following, %size
  %is.round = icmp eq i64 %neighbour, %own
  br i1 %is.round, label %none, label %look
none:
  ret i1 false
}

define void @GOMP_loop_end_nowait() {
  ret void
}

; A barrier.
define void @GOMP_loop_end() noinline {
  %member = call ptr @current_member()
  %is.alone = icmp eq ptr %member, @loner
  br i1 %is.alone, label %done, label %wait
wait:
  %barriers = getelementptr %Member, ptr %member, i32 0, i32 2
  %passed = atomicrmw add ptr %barriers, i64 1 monotonic
  %reached = add i64 %passed, 1
  %size = call i64 @team_size(ptr %member)
  %everyone = mul i64 %reached, %size
  %team = load ptr, ptr %member
  %arrivals = getelementptr %Team, ptr %team, i32 0, i32 6
  atomicrmw add ptr %arrivals, i64 1 release
  %call = load ptr, ptr %team
  call void @wait_for(ptr %arrivals, i64 %everyone, ptr %call)
  br label %done
done:
  ret void
}

; The team's lock, which its members get in the order in which they ask.

define void @GOMP_atomic_start() {
  %member = call ptr @current_member()
  %is.alone = icmp eq ptr %member, @loner
  br i1 %is.alone, label %done, label %wait
wait:
  %team = load ptr, ptr %member
  %asked = getelementptr %Team, ptr %team, i32 0, i32 7
  %turn = atomicrmw add ptr %asked, i64 1 monotonic
  %served = getelementptr %Team, ptr %team, i32 0, i32 8
  %call = load ptr, ptr %team
  call void @wait_for(ptr %served, i64 %turn, ptr %call)
  br label %done
done:
  ret void
}

define void @GOMP_atomic_end() {
  %member = call ptr @current_member()
  %is.alone = icmp eq ptr %member, @loner
  br i1 %is.alone, label %done, label %release
release:
  %team = load ptr, ptr %member
  %served = getelementptr %Team, ptr %team, i32 0, i32 8
  atomicrmw add ptr %served, i64 1 release
  br label %done
done:
  ret void
}
