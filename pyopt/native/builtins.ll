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
  %result = fptrunc float %single to half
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
