; Numbers and memrefs, as mlir-runner's libraries print them.
;
; An element is given by its bytes and a letter: i for a signed integer, u for an unsigned one,
; x for an index, c for a byte that stands for a character, f for a float, b for a bfloat, and
; z for a complex number. A stream is a field of %Call: 5 for output, and 6 for errors.

@text.text = private constant [3 x i8] c"%s\00"
@text.signed = private constant [5 x i8] c"%lld\00"
@text.unsigned = private constant [5 x i8] c"%llu\00"
@text.character = private constant [3 x i8] c"%c\00"
@text.real = private constant [3 x i8] c"%g\00"
@text.complex = private constant [8 x i8] c"(%g,%g)\00"
@text.open = private constant [2 x i8] c"[\00"
@text.close = private constant [2 x i8] c"]\00"
@text.comma = private constant [3 x i8] c", \00"
@text.gap = private constant [8 x i8] c", %s%*s\00"
@text.newline = private constant [2 x i8] c"\0A\00"
@text.nothing = private constant [1 x i8] c"\00"
@text.unranked = private constant [10 x i8] c"Unranked \00"
@text.head = private constant [60 x i8] c"%sMemref base@ = 0x%llx rank = %lld offset = %lld sizes = [\00"
@text.strides = private constant [14 x i8] c"] strides = [\00"
@text.data = private constant [10 x i8] c" data = \0A\00"
@text.differs = private constant [5 x i8] c" != \00"
@text.offset = private constant [16 x i8] c" offset = %lld\0A\00"
@text.flops = private constant [11 x i8] c"%f GFLOPS\0A\00"
@text.unwritable = private constant [35 x i8] c"pyopt: cannot write what it prints\00"

define void @pyopt.print_text(ptr %text) {
  %file = call i32 @start_writing(i64 5)
  %written = call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.text, ptr %text)
  call void @check_written(i32 %written)
  ret void
}

define void @pyopt.print_scalar(i32 %letter, i64 %bytes, ptr %at) {
  %output = call i32 @start_writing(i64 5)
  call void @say_number(i32 %output, i32 %letter, i64 %bytes, ptr %at)
  %record = alloca { i64, i64, [16 x i8] }
  store { i64, i64, [16 x i8] } zeroinitializer, ptr %record
  store i32 %letter, ptr %record
  %bytes.field = getelementptr i64, ptr %record, i64 1
  store i64 %bytes, ptr %bytes.field
  %number.field = getelementptr i64, ptr %record, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %number.field, ptr %at, i64 %bytes, i1 false)
  %file = call i32 @file_of(i64 7)
  %is.kept = icmp sge i32 %file, 0
  br i1 %is.kept, label %keep, label %done
keep:
  call i64 @write(i32 %file, ptr %record, i64 32)
  br label %done
done:
  ret void
}

define void @pyopt.print_flops(double %flops) {
  %errors = call i32 @start_writing(i64 6)
  %billions = fdiv double %flops, 1.0e9
  call i32 (i32, ptr, ...) @dprintf(i32 %errors, ptr @text.flops, double %billions)
  ret void
}

define void @pyopt.print_shape(i1 %is.ranked, i64 %rank, ptr %memref) {
  call void @describe(i64 5, i1 %is.ranked, i64 %rank, ptr %memref, ptr @text.newline)
  ret void
}

define void @pyopt.print_memref(i32 %letter, i64 %bytes, i1 %is.ranked, i64 %rank, ptr %memref) {
  call void @describe(i64 5, i1 %is.ranked, i64 %rank, ptr %memref, ptr @text.data)
  %offset = call i64 @word(ptr %memref, i64 2)
  %is.scalar = icmp eq i64 %rank, 0
  %open = select i1 %is.scalar, ptr @text.open, ptr @text.nothing
  %close = select i1 %is.scalar, ptr @text.close, ptr @text.nothing
  call void @pyopt.print_text(ptr %open)
  call void @print_rows(i32 %letter, i64 %bytes, i64 %rank, ptr %memref, i64 0, i64 %offset)
  call void @pyopt.print_text(ptr %close)
  call void @pyopt.print_text(ptr @text.newline)
  ret void
}

; Brackets, a line for each row, and a gap that grows with the depth.
define internal void @print_rows(i32 %letter, i64 %bytes, i64 %rank, ptr %memref, i64 %dim, i64 %offset) {
  %is.element = icmp eq i64 %dim, %rank
  br i1 %is.element, label %element, label %rows
element:
  %at = call ptr @element_at(ptr %memref, i64 %bytes, i64 %offset)
  call void @pyopt.print_scalar(i32 %letter, i64 %bytes, ptr %at)
  ret void
rows:
  %size = call i64 @size_of(ptr %memref, i64 %dim)
  %stride = call i64 @stride_of(ptr %memref, i64 %rank, i64 %dim)
  %depth = add i64 %dim, 1
  %indent = trunc i64 %depth to i32
  %is.last = icmp eq i64 %depth, %rank
  %break = select i1 %is.last, ptr @text.nothing, ptr @text.newline
  call void @pyopt.print_text(ptr @text.open)
  %is.empty = icmp sle i64 %size, 0
  br i1 %is.empty, label %done, label %row
row:
  %i = phi i64 [ 0, %rows ], [ %next, %gap ]
  %skipped = mul i64 %i, %stride
  %start = add i64 %offset, %skipped
  call void @print_rows(i32 %letter, i64 %bytes, i64 %rank, ptr %memref, i64 %depth, i64 %start)
  %next = add i64 %i, 1
  %goes.on = icmp slt i64 %next, %size
  br i1 %goes.on, label %gap, label %done
gap:
  %output = call i32 @file_of(i64 5)
  call i32 (i32, ptr, ...) @dprintf(i32 %output, ptr @text.gap, ptr %break, i32 %indent, ptr @text.nothing)
  br label %row
done:
  call void @pyopt.print_text(ptr @text.close)
  ret void
}

; Gives the number of elements that differ, and shows the first ten; or -1 if the layouts differ.
define i64 @pyopt.print_differences(i32 %letter, i64 %bytes, i64 %rank, ptr %actual, i64 %other.rank, ptr %expected) {
  %same.rank = icmp eq i64 %rank, %other.rank
  br i1 %same.rank, label %layouts, label %unlike
layouts:
  %layout = getelementptr i64, ptr %actual, i64 2
  %other.layout = getelementptr i64, ptr %expected, i64 2
  %lists = mul i64 %rank, 16
  %length = add i64 %lists, 8
  %order = call i32 @memcmp(ptr %layout, ptr %other.layout, i64 %length)
  %same.layout = icmp eq i32 %order, 0
  br i1 %same.layout, label %alike, label %unlike
alike:
  %offset = load i64, ptr %layout
  %count = call i64 @compare_rows(i32 %letter, i64 %bytes, i64 %rank, ptr %actual, ptr %expected, i64 0, i64 %offset, i64 0)
  ret i64 %count
unlike:
  call void @describe(i64 6, i1 false, i64 %rank, ptr %actual, ptr @text.newline)
  call void @describe(i64 6, i1 false, i64 %other.rank, ptr %expected, ptr @text.newline)
  ret i64 -1
}

; Adds to the count of the differences so far.
define internal i64 @compare_rows(i32 %letter, i64 %bytes, i64 %rank, ptr %actual, ptr %expected, i64 %dim, i64 %offset, i64 %before) {
  %is.element = icmp eq i64 %dim, %rank
  br i1 %is.element, label %element, label %rows
element:
  %got = call ptr @element_at(ptr %actual, i64 %bytes, i64 %offset)
  %wanted = call ptr @element_at(ptr %expected, i64 %bytes, i64 %offset)
  %agree = call i1 @agree(i32 %letter, i64 %bytes, ptr %got, ptr %wanted)
  %is.quiet = icmp sge i64 %before, 10
  %is.silent = or i1 %agree, %is.quiet
  br i1 %is.silent, label %counted, label %show
show:
  %errors = call i32 @start_writing(i64 6)
  call void @say_number(i32 %errors, i32 %letter, i64 %bytes, ptr %got)
  call i32 (i32, ptr, ...) @dprintf(i32 %errors, ptr @text.differs)
  call void @say_number(i32 %errors, i32 %letter, i64 %bytes, ptr %wanted)
  call i32 (i32, ptr, ...) @dprintf(i32 %errors, ptr @text.offset, i64 %offset)
  br label %counted
counted:
  %more = add i64 %before, 1
  %after = select i1 %agree, i64 %before, i64 %more
  ret i64 %after
rows:
  %size = call i64 @size_of(ptr %actual, i64 %dim)
  %stride = call i64 @stride_of(ptr %actual, i64 %rank, i64 %dim)
  %depth = add i64 %dim, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %rows ], [ %next, %row ]
  %count = phi i64 [ %before, %rows ], [ %sum, %row ]
  %goes.on = icmp slt i64 %i, %size
  br i1 %goes.on, label %row, label %done
row:
  %skipped = mul i64 %i, %stride
  %start = add i64 %offset, %skipped
  %sum = call i64 @compare_rows(i32 %letter, i64 %bytes, i64 %rank, ptr %actual, ptr %expected, i64 %depth, i64 %start, i64 %count)
  %next = add i64 %i, 1
  br label %loop
done:
  ret i64 %count
}

; An f32 or an f64 may be off by a millionth.
define internal i1 @agree(i32 %letter, i64 %bytes, ptr %got, ptr %wanted) {
  switch i32 %letter, label %integers [ i32 102, label %reals  i32 98, label %reals  i32 122, label %reals ]
integers:
  %order = call i32 @memcmp(ptr %got, ptr %wanted, i64 %bytes)
  %same = icmp eq i32 %order, 0
  ret i1 %same
reals:
  %x = call <2 x double> @parts_at(i32 %letter, i64 %bytes, ptr %got)
  %y = call <2 x double> @parts_at(i32 %letter, i64 %bytes, ptr %wanted)
  %equal = fcmp oeq <2 x double> %x, %y
  %difference = fsub <2 x double> %x, %y
  %error = call <2 x double> @llvm.fabs.v2f64(<2 x double> %difference)
  %size = call <2 x double> @llvm.fabs.v2f64(<2 x double> %y)
  %allowed = fmul <2 x double> %size, splat (double 1.0e-6)
  %close = fcmp ole <2 x double> %error, %allowed
  %is.float = icmp eq i32 %letter, 102
  %is.wide = icmp ugt i64 %bytes, 2
  %is.tolerant = and i1 %is.float, %is.wide
  %parts = select i1 %is.tolerant, <2 x i1> %close, <2 x i1> %equal
  %both = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %parts)
  ret i1 %both
}

define internal void @describe(i64 %stream, i1 %is.ranked, i64 %rank, ptr %memref, ptr %end) {
  %file = call i32 @start_writing(i64 %stream)
  %kind = select i1 %is.ranked, ptr @text.nothing, ptr @text.unranked
  %base = call i64 @word(ptr %memref, i64 1)
  %offset = call i64 @word(ptr %memref, i64 2)
  %sizes = getelementptr i64, ptr %memref, i64 3
  %strides = getelementptr i64, ptr %sizes, i64 %rank
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.head, ptr %kind, i64 %base, i64 %rank, i64 %offset)
  call void @say_list(i32 %file, i64 %rank, ptr %sizes)
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.strides)
  call void @say_list(i32 %file, i64 %rank, ptr %strides)
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.close)
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr %end)
  ret void
}

define internal void @say_list(i32 %file, i64 %count, ptr %numbers) {
  %is.empty = icmp eq i64 %count, 0
  br i1 %is.empty, label %done, label %item
item:
  %i = phi i64 [ 0, %0 ], [ %next, %comma ]
  %number = call i64 @word(ptr %numbers, i64 %i)
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.signed, i64 %number)
  %next = add i64 %i, 1
  %goes.on = icmp slt i64 %next, %count
  br i1 %goes.on, label %comma, label %done
comma:
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.comma)
  br label %item
done:
  ret void
}

define internal void @say_number(i32 %file, i32 %letter, i64 %bytes, ptr %at) noinline {
  switch i32 %letter, label %real [
    i32 105, label %integer  ; i
    i32 117, label %integer  ; u
    i32 120, label %integer  ; x
    i32 99, label %character  ; c
  ]
integer:
  %number = call i64 @integer_at(i64 %bytes, ptr %at)
  %is.signed = icmp eq i32 %letter, 105
  %whole = select i1 %is.signed, ptr @text.signed, ptr @text.unsigned
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr %whole, i64 %number)
  ret void
character:
  %byte = load i8, ptr %at
  %code = zext i8 %byte to i32
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr @text.character, i32 %code)
  ret void
real:
  %parts = call <2 x double> @parts_at(i32 %letter, i64 %bytes, ptr %at)
  %re = extractelement <2 x double> %parts, i32 0
  %im = extractelement <2 x double> %parts, i32 1
  %is.complex = icmp eq i32 %letter, 122
  %format = select i1 %is.complex, ptr @text.complex, ptr @text.real
  call i32 (i32, ptr, ...) @dprintf(i32 %file, ptr %format, double %re, double %im)
  ret void
}

; The real and the imaginary part.
define internal <2 x double> @parts_at(i32 %letter, i64 %bytes, ptr %at) noinline {
  %is.complex = icmp eq i32 %letter, 122
  br i1 %is.complex, label %complex, label %real
real:
  %x = call double @real_at(i32 %letter, i64 %bytes, ptr %at)
  %alone = insertelement <2 x double> zeroinitializer, double %x, i32 0
  ret <2 x double> %alone
complex:
  %half = lshr i64 %bytes, 1
  %second = getelementptr i8, ptr %at, i64 %half
  %re = call double @real_at(i32 102, i64 %half, ptr %at)
  %im = call double @real_at(i32 102, i64 %half, ptr %second)
  %first = insertelement <2 x double> poison, double %re, i32 0
  %both = insertelement <2 x double> %first, double %im, i32 1
  ret <2 x double> %both
}

define internal double @real_at(i32 %letter, i64 %bytes, ptr %at) noinline {
  switch i64 %bytes, label %double [ i64 2, label %short  i64 4, label %single ]
short:
  %half = load half, ptr %at
  %brain = load bfloat, ptr %at
  %from.half = fpext half %half to float
  %from.brain = fpext bfloat %brain to float
  %is.brain = icmp eq i32 %letter, 98
  %from.short = select i1 %is.brain, float %from.brain, float %from.half
  %widened = fpext float %from.short to double
  ret double %widened
single:
  %float = load float, ptr %at
  %from.single = fpext float %float to double
  ret double %from.single
double:
  %x = load double, ptr %at
  ret double %x
}

define internal i64 @integer_at(i64 %bytes, ptr %at) {
  %slot = alloca i64
  store i64 0, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %at, i64 %bytes, i1 false)
  %bits = load i64, ptr %slot
  %width = mul i64 %bytes, 8
  %spare = sub i64 64, %width
  %high = shl i64 %bits, %spare
  %extended = ashr i64 %high, %spare
  ret i64 %extended
}

define internal ptr @element_at(ptr %memref, i64 %bytes, i64 %offset) {
  %field = getelementptr ptr, ptr %memref, i64 1
  %aligned = load ptr, ptr %field
  %skipped = mul i64 %offset, %bytes
  %at = getelementptr i8, ptr %aligned, i64 %skipped
  ret ptr %at
}

define internal i64 @size_of(ptr %memref, i64 %dim) {
  %position = add i64 3, %dim
  %size = call i64 @word(ptr %memref, i64 %position)
  ret i64 %size
}

define internal i64 @stride_of(ptr %memref, i64 %rank, i64 %dim) {
  %past.sizes = add i64 %rank, %dim
  %stride = call i64 @size_of(ptr %memref, i64 %past.sizes)
  ret i64 %stride
}

define internal i64 @word(ptr %words, i64 %position) {
  %at = getelementptr i64, ptr %words, i64 %position
  %word = load i64, ptr %at
  ret i64 %word
}

define internal i32 @file_of(i64 %stream) {
  %call = call ptr @pyopt.current_call()
  %wide = call i64 @word(ptr %call, i64 %stream)
  %file = trunc i64 %wide to i32
  ret i32 %file
}

; Text goes out unbuffered, so that a crash loses none. What the program printed through C comes first.
define internal i32 @start_writing(i64 %stream) noinline {
  call i32 @fflush(ptr null)
  %file = call i32 @file_of(i64 %stream)
  ret i32 %file
}

define internal void @check_written(i32 %written) noinline {
  %has.failed = icmp slt i32 %written, 0
  br i1 %has.failed, label %failed, label %done
failed:
  call void @pyopt.fail(ptr @text.unwritable)
  unreachable
done:
  ret void
}

declare i64 @write(i32, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
