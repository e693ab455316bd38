; `memrefCopy`, which a `memref.copy` between strided views is lowered to.

%Unranked = type { i64, ptr }            ; the rank, and the descriptor
%Descriptor = type { ptr, ptr, i64, [0 x i64] }  ; allocated, aligned, offset, sizes and strides

define void @memrefCopy(i64 %bytes, ptr %source, ptr %target) {
  %rank = load i64, ptr %source
  %from = call { ptr, ptr } @view(i64 %bytes, ptr %source)
  %to = call { ptr, ptr } @view(i64 %bytes, ptr %target)
  %from.data = extractvalue { ptr, ptr } %from, 0
  %from.sizes = extractvalue { ptr, ptr } %from, 1
  %from.strides = getelementptr i64, ptr %from.sizes, i64 %rank
  %to.data = extractvalue { ptr, ptr } %to, 0
  %to.sizes = extractvalue { ptr, ptr } %to, 1
  %to.strides = getelementptr i64, ptr %to.sizes, i64 %rank
  call void @copy(i64 %bytes, i64 %rank, ptr %from.sizes,
                        ptr %from.data, ptr %from.strides, ptr %to.data, ptr %to.strides)
  ret void
}

; The first element of an unranked memref, and its sizes.
define internal { ptr, ptr } @view(i64 %bytes, ptr %memref) {
  %unranked = load %Unranked, ptr %memref
  %address = extractvalue %Unranked %unranked, 1
  %descriptor = load %Descriptor, ptr %address
  %aligned = extractvalue %Descriptor %descriptor, 1
  %offset = extractvalue %Descriptor %descriptor, 2
  %skipped = mul i64 %offset, %bytes
  %data = getelementptr i8, ptr %aligned, i64 %skipped
  %sizes = getelementptr %Descriptor, ptr %address, i32 0, i32 3
  %first = insertvalue { ptr, ptr } poison, ptr %data, 0
  %both = insertvalue { ptr, ptr } %first, ptr %sizes, 1
  ret { ptr, ptr } %both
}

; One call for each dimension. A row that is contiguous on both sides is moved at once.
define internal void @copy(i64 %bytes, i64 %rank, ptr %sizes,
                                 ptr %from, ptr %from.strides, ptr %to, ptr %to.strides) {
  %is.scalar = icmp eq i64 %rank, 0
  br i1 %is.scalar, label %element, label %dimension
element:
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret void
dimension:
  %size = load i64, ptr %sizes
  %from.stride = load i64, ptr %from.strides
  %to.stride = load i64, ptr %to.strides
  %is.last = icmp eq i64 %rank, 1
  %from.dense = icmp eq i64 %from.stride, 1
  %to.dense = icmp eq i64 %to.stride, 1
  %both.dense = and i1 %from.dense, %to.dense
  %is.row = and i1 %is.last, %both.dense
  br i1 %is.row, label %row, label %loop
row:
  %length = mul i64 %size, %bytes
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %length, i1 false)
  ret void
loop:
  %i = phi i64 [ 0, %dimension ], [ %next, %body ]
  %goes.on = icmp slt i64 %i, %size
  br i1 %goes.on, label %body, label %done
body:
  %step = mul i64 %i, %bytes
  %from.offset = mul i64 %step, %from.stride
  %to.offset = mul i64 %step, %to.stride
  %from.part = getelementptr i8, ptr %from, i64 %from.offset
  %to.part = getelementptr i8, ptr %to, i64 %to.offset
  %inner.rank = sub i64 %rank, 1
  %inner.sizes = getelementptr i64, ptr %sizes, i64 1
  %inner.from = getelementptr i64, ptr %from.strides, i64 1
  %inner.to = getelementptr i64, ptr %to.strides, i64 1
  call void @copy(i64 %bytes, i64 %inner.rank, ptr %inner.sizes,
                        ptr %from.part, ptr %inner.from, ptr %to.part, ptr %inner.to)
  %next = add i64 %i, 1
  br label %loop
done:
  ret void
}
