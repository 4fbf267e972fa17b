// Spry reads every custom and generic form as MLIR does, and prints the custom ones as MLIR does.
// RUN: mlir-opt %s --mlir-print-debuginfo -o %t.expected
// RUN: mlir-opt %s --mlir-print-debuginfo --mlir-print-op-generic -o %t.generic
// RUN: %spry --emit=mlir %t.expected -o - | diff -B %t.expected -
// RUN: %spry --emit=mlir %t.generic -o - | diff -B %t.expected -
// RUN: %spry --emit=mlir %s -o - | mlir-opt | diff <(mlir-opt %s) -

// A byte-order mark, CRLF and no final newline change nothing.
// RUN: (printf '\xEF\xBB\xBF'; sed 's/$/\r/' %t.expected | head -c -4) > %t.saved
// RUN: %spry --emit=mlir %t.saved -o - | diff -B %t.expected -

#f = #llvm.di_file<"a" in "b">
#sp = #llvm.di_subprogram<scope = #f, name = "x", file=#f>
#v = #llvm.di_local_variable<scope=#sp, name="v", flags="Public|Artificial">
#l = #llvm.di_label<scope=#sp, name="l">
#dom = #llvm.alias_scope_domain<id = distinct[0]<>>
#sc = #llvm.alias_scope<id = distinct[1]<>, domain = #dom>
#r = #llvm.tbaa_root<id="r">
#td = #llvm.tbaa_type_desc<id="int", members={<#r, 0>}>
module @m attributes {a.b = [#td, #llvm.tbaa_root, #llvm.target_features<["+a"]>, #llvm.constant_range<i32, -1, 5>, #llvm.zero, #llvm.fastmath<nnan,ninf>, #llvm.overflow<nsw,nuw>, #llvm.framePointerKind<"non-leaf">,#llvm.mmra_tag<"a":"b">, #llvm.di_subrange<count = 4 : i64>, #llvm.loop_annotation<unroll = <count = 4 : i32, disable=false>, mustProgress = true>, #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed)]>, #llvm.vec_type_hint<hint = i32, is_signed = true>, #llvm.di_global_variable_expression<var = <file=#f, line=1, type=#llvm.di_null_type>, expr = <>>], a.t = [!llvm.target<"spirv.Image", void, 1, 0>, !llvm.array<2 x vector<2x!llvm.ptr>>, !llvm.token, !llvm.ppc_fp128, !llvm.x86_amx]} {
llvm.comdat @c { llvm.comdat_selector @any any }
llvm.mlir.global internal hidden thread_local unnamed_addr constant @g("ab") comdat(@c::@any) {alignment = 4 : i64, dso_local} : !llvm.array<2 x i8>
llvm.mlir.global @g2() {addr_space = 1 : i32} : i32
llvm.mlir.global private @g3() : !llvm.ptr { %0 = llvm.mlir.addressof @g : !llvm.ptr
 llvm.return %0 : !llvm.ptr }
llvm.mlir.alias external @al {dso_local} : i32 { %0 = llvm.mlir.addressof @g : !llvm.ptr
 llvm.return %0 : !llvm.ptr }
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
llvm.mlir.global_ctors ctors = [@e], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @e() {llvm.return}
llvm.func @p(!llvm.ptr {llvm.noundef}, ...) -> (i32 {llvm.noundef}) attributes {sym_visibility = "private"}
gpu.module @k [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] attributes {a.b} {}
llvm.func internal hidden local_unnamed_addr spir_funccc @f(%a: i32, %p: !llvm.ptr, %x: f32, %v: vector<4xf32>, %m: vector<4xi1>, %ps: vector<4x!llvm.ptr>) vscale_range(1, 2) comdat(@c::@any) attributes {no_inline} {
 %0 = llvm.add %a, %a overflow<nsw, nuw> : i32
 %1 = llvm.alloca inalloca %a x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
 %2 = llvm.fadd %x, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
 %3 = llvm.fcmp "olt" %x, %x {fastmathFlags = #llvm.fastmath<nnan>} : f32
 %4 = llvm.load volatile %p atomic syncscope("a") acquire invariant invariant_group {alignment = 4 : i64, nontemporal} : !llvm.ptr -> i32
 %40 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr
 %5 = llvm.cmpxchg weak %p, %a, %a syncscope("a") acq_rel monotonic : !llvm.ptr, i32
 %6 = llvm.call tail @p(%p, %a) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.noundef})
 llvm.call spir_funccc %p(%a) ["x"(%a, %a : i32, i32), "y"()] {no_unwind} : !llvm.ptr, (i32) -> ()
 %7 = llvm.call_intrinsic "llvm.fabs"(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
 %8 = llvm.getelementptr nusw|nuw %p[%a, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i32>
 %9 = llvm.trunc %a overflow<nsw> : i32 to i8
 llvm.intr.dbg.value #v #llvm.di_expression<[DW_OP_deref]> = %a : i32
 llvm.intr.dbg.label #l
 llvm.intr.experimental.noalias.scope.decl #sc
 llvm.intr.assume %3 ["align"(%p, %a : !llvm.ptr, i32)] : i1
 llvm.intr.assume %3 : i1
 llvm.fence syncscope("x") seq_cst
 %10 = llvm.intr.expect.with.probability %a, %a, 0.5 : i32
 %11 = llvm.intr.invariant.start 4, %p : !llvm.ptr
 llvm.intr.invariant.end %11, 4, %p : !llvm.ptr
 %12 = llvm.intr.vector.extract %v[0] : vector<2xf32> from vector<4xf32>
 %13 = llvm.intr.experimental.constrained.fptrunc %x towardzero ignore : f32 to f16
 llvm.intr.ubsantrap <{failureKind = 1 : i8}>
 llvm.inline_asm has_side_effects asm_dialect = intel "a", "b" %a : (i32) -> ()
 llvm.inline_asm "a", "b" : () -> ()
 %14 = llvm.select %3, %x, %x : i1, f32
 %15 = llvm.udiv exact %a, %a : i32
 llvm.intr.trap
 llvm.switch %a : i32, ^b(%a : i32) [ -1: ^c, 2: ^b(%0 : i32) ] {branch_weights = array<i32: 1,2,3>}
^b(%z: i32):
 llvm.cond_br %3 weights([1, 2]), ^c, ^d {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^c:
 llvm.switch %a : i32, ^d []
^d:
 llvm.unreachable
^e:
 llvm.return {a.b}
}
llvm.func @vectors(%p: !llvm.ptr<1>, %v: vector<4xf32>, %m: vector<4xi1>, %i: i32 loc("i"), %ps: vector<4x!llvm.ptr>, %x: f32) -> !llvm.struct<"pair", packed (i32, array<2 x f32>)> {
 %0 = llvm.extractelement %v[%i : i32] : vector<4xf32> loc(callsite("a.c":1:2 at fused<#sp>["b.c":3:4]))
 %1 = llvm.insertelement %0, %v[%i : i32] : vector<4xf32> loc(#late)
 %2 = llvm.shufflevector %1, %v [0, -1, 7] : vector<4xf32>
 %3 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr<1>, vector<4xi1>) -> vector<4xf32>
 llvm.intr.masked.scatter %3, %ps, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
 %4 = "llvm.intr.ctlz"(%i) <{is_zero_poison = true}> : (i32) -> i32
 %5 = llvm.intr.powi(%x, %i) {fastmathFlags = #llvm.fastmath<afn>} : (f32, i32) -> f32
 %6 = llvm.atomicrmw volatile _xor %p, %4 syncscope("workgroup") monotonic {alignment = 4 : i64} : !llvm.ptr<1>, i32
 llvm.store volatile %6, %p atomic release {alignment = 4 : i64} : i32, !llvm.ptr<1>
 %7 = llvm.or disjoint %6, %i : i32
 %8 = llvm.zext nneg %7 : i32 to i64
 %9 = llvm.intr.matrix.transpose %v {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
 %10 = llvm.intr.matrix.column.major.load %p, <stride = %8> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr<1> stride i64
 %11 = llvm.intr.vector.insert %v, %10[0] : vector<4xf32> into vector<4xf32>
 %12 = llvm.intr.get.active.lane.mask %8, %8 : i64, i64 to vector<4xi1>
 %empty = llvm.mlir.undef : !llvm.struct<"pair", packed (i32, array<2 x f32>)>
 llvm.br ^last
^first:
 llvm.return %late : !llvm.struct<"pair", packed (i32, array<2 x f32>)>
^last:
 %late = llvm.insertvalue %5, %empty[1, 1] : !llvm.struct<"pair", packed (i32, array<2 x f32>)>
 llvm.br ^first
}
llvm.func @"odd \22name\22"()
}
#late = loc("c.c":5:6)
