; What LLVM's code generator calls where the CPU lacks an instruction, and a C compiler would supply.

define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %kept = lshr i32 %bits, 16
  %odd = and i32 %kept, 1
  %half = add i32 %odd, u0x7FFF
  %nearest = add i32 %bits, %half
  %quiet = or i32 %bits, u0x400000
  %is.nan = fcmp uno float %x, %x
  %chosen = select i1 %is.nan, i32 %quiet, i32 %nearest
  %high = lshr i32 %chosen, 16
  %short = trunc i32 %high to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}

define bfloat @__truncdfbf2(double %x) {
  %single = call float @round_to_odd(double %x)
  %result = call bfloat @__truncsfbf2(float %single)
  ret bfloat %result
}

define half @__truncdfhf2(double %x) {
  %single = call float @round_to_odd(double %x)
  %result = call half @__truncsfhf2(float %single)
  ret half %result
}

define float @__extendhfsf2(half %x) {
  %short = bitcast half %x to i16
  %bits = zext i16 %short to i32
  %size = and i32 %bits, u0x7FFF
  %moved = shl i32 %size, 13
  %tiny = bitcast i32 %moved to float
  %finite = fmul float %tiny, 0x46F0000000000000  ; 2^112, which mends the bias, of subnormals too
  %finite.bits = bitcast float %finite to i32
  %special.bits = or i32 %moved, u0x7F800000
  %is.special = icmp uge i32 %size, u0x7C00
  %unsigned = select i1 %is.special, i32 %special.bits, i32 %finite.bits
  %sign = xor i32 %bits, %size
  %high.sign = shl i32 %sign, 16
  %signed = or i32 %unsigned, %high.sign
  %result = bitcast i32 %signed to float
  ret float %result
}

define double @__extendhfdf2(half %x) {
  %single = call float @__extendhfsf2(half %x)
  %result = fpext float %single to double
  ret double %result
}

define half @__truncsfhf2(float %x) {
  %bits = bitcast float %x to i32
  %size = and i32 %bits, u0x7FFFFFFF
  %kept = lshr i32 %size, 13
  %odd = and i32 %kept, 1
  %rebiased = sub i32 %size, u0x37FFF001  ; 112 from the exponent, plus just under half a step
  %nearest = add i32 %rebiased, %odd
  %normal = lshr i32 %nearest, 13
  %capped = call i32 @llvm.umin.i32(i32 %normal, i32 u0x7C00)
  %magnitude = bitcast i32 %size to float
  %sum = fadd float %magnitude, 0.5  ; whose last bit is worth the least subnormal
  %sum.bits = bitcast float %sum to i32
  %subnormal = sub i32 %sum.bits, u0x3F000000
  %is.subnormal = icmp ult i32 %size, u0x38800000
  %number = select i1 %is.subnormal, i32 %subnormal, i32 %capped
  %payload = and i32 %kept, u0x3FF
  %quiet = or i32 %payload, u0x7E00
  %is.nan = icmp ugt i32 %size, u0x7F800000
  %unsigned = select i1 %is.nan, i32 %quiet, i32 %number
  %sign = xor i32 %bits, %size
  %low.sign = lshr i32 %sign, 16
  %signed = or i32 %unsigned, %low.sign
  %short = trunc i32 %signed to i16
  %result = bitcast i16 %short to half
  ret half %result
}

; Rounding this again to a narrower type is as good as rounding once.
define internal float @round_to_odd(double %x) noinline {
  %nearest = fptrunc double %x to float
  %back = fpext float %nearest to double
  %size = call double @llvm.fabs.f64(double %x)
  %back.size = call double @llvm.fabs.f64(double %back)
  %is.beyond = fcmp ogt double %back.size, %size
  %is.inexact = fcmp one double %back, %x
  %beyond = zext i1 %is.beyond to i32
  %inexact = zext i1 %is.inexact to i32
  %bits = bitcast float %nearest to i32
  %towards.zero = sub i32 %bits, %beyond
  %odd = or i32 %towards.zero, %inexact
  %result = bitcast i32 %odd to float
  ret float %result
}

define double @__powidf2(double %base, i32 %exponent) {
  %real = sitofp i32 %exponent to double
  %result = call double @pow(double %base, double %real) nobuiltin
  ret double %result
}

define float @__powisf2(float %base, i32 %exponent) {
  %wide = fpext float %base to double
  %power = call double @__powidf2(double %wide, i32 %exponent)
  %result = fptrunc double %power to float
  ret float %result
}

declare double @pow(double, double)
