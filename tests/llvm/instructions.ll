; Every instruction, with every flag and field.
; RUN: bash %S/Inputs/round-trip.sh %s %t
source_filename = "instructions"

%pair = type { i32, [2 x float] }

define void @arithmetic(i32 %a, <2 x i77> %v, float %f, <vscale x 2 x double> %s) {
  %add = add nuw nsw i32 %a, -1
  %sub = sub nuw i32 %a, 2147483647
  %mul = mul nsw <2 x i77> %v, <i77 -75557863725914323419136, i77 18446744073709551616>
  %udiv = udiv exact i32 %a, %add
  %sdiv = sdiv exact i32 %a, %sub
  %urem = urem i32 %a, u0xFF
  %srem = srem i32 %a, s0x5
  %shl = shl nuw i32 %a, 1
  %lshr = lshr exact i32 %a, 2
  %ashr = ashr i32 %a, undef
  %and = and <2 x i77> %v, splat (i77 -2)
  %or = or disjoint i32 %a, poison
  %xor = xor i1 true, false
  %fadd = fadd fast float %f, 1.5
  %fsub = fsub nnan ninf float %f, -0.0
  %fmul = fmul nsz arcp float %f, 0x7FF0000000000000
  %fdiv = fdiv contract afn float %f, 0x3FB99999A0000000, !fpmath !0
  %frem = frem reassoc <vscale x 2 x double> %s, splat (double 1.0e+100)
  %fneg = fneg nnan float %f
  %icmp = icmp samesign ule <2 x i77> %v, zeroinitializer
  %fcmp = fcmp ninf uno <vscale x 2 x double> %s, %s
  %true = fcmp true float %f, %f
  %select = select nsz i1 %true, float %f, float %fneg
  %freeze = freeze <2 x i1> %icmp
  ret void
}

define void @casts(i64 %i, double %d, ptr addrspace(3) %p) {
  %trunc = trunc nuw nsw i64 %i to i8
  %zext = zext nneg i8 %trunc to i16
  %sext = sext i8 %trunc to i128
  %fptoui = fptoui double %d to i32
  %fptosi = fptosi double %d to i32
  %uitofp = uitofp nneg i64 %i to half
  %sitofp = sitofp i64 %i to bfloat
  %fptrunc = fptrunc nnan double %d to float
  %fpext = fpext contract double %d to fp128
  %ptrtoint = ptrtoint ptr addrspace(3) %p to i32
  %ptrtoaddr = ptrtoaddr ptr addrspace(3) %p to i64
  %inttoptr = inttoptr i64 %i to ptr addrspace(1234)
  %bitcast = bitcast i64 %i to <2 x float>
  %generic = addrspacecast ptr addrspace(3) %p to ptr addrspace(4)
  ret void
}

define %pair @parts(<4 x i8> %v, %pair %p, <vscale x 2 x i8> %s) {
  %lane = extractelement <4 x i8> %v, i64 3
  %with = insertelement <4 x i8> %v, i8 %lane, i8 %lane
  %mixed = shufflevector <4 x i8> %v, <4 x i8> %with, <3 x i32> <i32 7, i32 poison, i32 0>
  %first = shufflevector <4 x i8> %v, <4 x i8> poison, <8 x i32> zeroinitializer
  %wide = shufflevector <vscale x 2 x i8> %s, <vscale x 2 x i8> poison, <vscale x 4 x i32> zeroinitializer
  %part = extractvalue %pair %p, 1, 0, !note !0
  %whole = insertvalue %pair %p, float %part, 1, 1
  ret %pair %whole
}

define void @memory(ptr %p, i64 %n, <2 x i64> %offsets) {
  %one = alloca %pair, align 4294967296
  %many = alloca i8, i64 %n, align 2, addrspace(5)
  %usual = alloca i64
  %argument = alloca inalloca i32
  %error = alloca swifterror ptr
  %a = getelementptr inbounds nuw %pair, ptr %p, i64 %n, i32 1, i8 -1
  %b = getelementptr nusw i8, ptr %p, <2 x i64> %offsets
  %c = getelementptr i8, ptr %p, !note !0
  %x = load volatile <3 x float>, ptr %p
  %y = load atomic volatile i32, ptr %p syncscope("work group") acquire, align 4, !note !0, !other !0
  store volatile <3 x float> %x, ptr %a, align 1
  store atomic i32 %y, ptr %a syncscope("singlethread") release, align 8
  %r = cmpxchg weak volatile ptr %p, i32 %y, i32 0 acq_rel monotonic, align 16
  %s = cmpxchg ptr %p, ptr null, ptr %p syncscope("device") seq_cst acquire
  %t = atomicrmw volatile xchg ptr %p, i16 1 monotonic
  %u = atomicrmw usub_sat ptr %p, i32 1 syncscope("device") seq_cst, align 4
  %v = atomicrmw fminimum ptr %p, float 1.0 release
  fence syncscope("device") acq_rel
  fence seq_cst
  ret void
}

declare i32 @variadic(ptr, ...)
declare spir_func float @plain(float)

define i32 @calls(ptr %f, ...) {
  %a = tail call fast spir_func noundef float @plain(float noundef 1.0) nounwind "key"="value"
  %b = notail call i32 (ptr, ...) @variadic(ptr nonnull %f, double 2.0, ptr byval(%pair) align 4 %f)
  call cc 99 void %f() [ "first"(i32 %b, float %a), "empty"(), "last"(metadata !"text") ]
  %c = call i32 asm sideeffect alignstack inteldialect "mov $0, \22", "=r,r"(i32 %b)
  %d = va_arg ptr %f, i32
  %e = musttail call i32 (ptr, ...) @variadic(ptr %f, ...)
  ret i32 %e
}

define float @control(i8 %x, i1 %c) {
entry:
  br i1 %c, label %"the loop", label %after, !note !0
"the loop":
  %i = phi i8 [ %x, %entry ], [ %next, %"the loop" ], [ %next, %"the loop" ]
  %next = add i8 %i, 1
  switch i8 %next, label %after [
    i8 -1, label %"the loop"
    i8 3, label %"the loop"
  ]
never:
  %nothing = fadd float %later, 1.0
  %later = fadd float %nothing, 1.0
  unreachable
after:
  %r = phi nnan float [ 1.0, %entry ], [ 2.0, %"the loop" ]
  br label %0
0:
  ret float %r
}

@table = constant ptr blockaddress(@jumps, %second)

define void @jumps(i1 %c) {
  %to = select i1 %c, ptr blockaddress(@jumps, %first), ptr blockaddress(@jumps, %second)
  indirectbr ptr %to, [label %first, label %second]
first:
  callbr void asm "", "!i"() to label %third [label %second]
second:
  ret void
third:
  ret void
}

define void @throws() personality ptr @variadic {
  %r = invoke spir_func float @plain(float 1.0) to label %fine unwind label %pad
fine:
  ret void
pad:
  %thrown = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @table]
  resume { ptr, i32 } %thrown
}

define void @funclets() personality ptr @variadic {
  invoke void @throws() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind label %again
again:
  %last = cleanuppad within none [i32 1]
  cleanupret from %last unwind to caller
done:
  ret void
}

!0 = !{float 2.5}
