// Intrinsics that talk to a CPU or a language's run-time system. Few mean anything on a GPU, but
// modules that have them are read, checked and written like any other.

// ---- Stack and registers

def int_vastart : Tame<[], [AnyPtr]>, Named<"llvm.va_start">;
def int_vacopy : Tame<[], [AnyPtr, T]>, Named<"llvm.va_copy">;
def int_vaend : Tame<[], [AnyPtr]>, Named<"llvm.va_end">;

def int_stacksave : Tame<[AnyPtr]>, ClangBuiltin<"__builtin_stack_save">;
def int_stackrestore : Tame<[], [AnyPtr]>, ClangBuiltin<"__builtin_stack_restore">;
def int_stackaddress : Tame<[AnyPtr]>;
def int_stackguard : Tame<[Ptr]>;
def int_stackprotector : Tame<[], [Ptr, Ptr]>;
def int_get_dynamic_area_offset : Tame<[AnyInt]>;
def int_returnaddress : Tame<[Ptr], [I32], NoMem, [0]>, LaterSignature<[AnyPtr], [I32]>;
def int_frameaddress : Tame<[AnyPtr], [I32], NoMem, [0]>;
foreach op = ["addressofreturnaddress", "sponentry"] in
  def int_#op : Tame<[AnyPtr], [], NoMem>;
def int_thread_pointer : Tame<[AnyPtr], [], NoMem>, ClangBuiltin<"__builtin_thread_pointer">;
def int_localaddress : Tame<[Ptr], [], NoMem>;
def int_localescape : Tame<[], [More]>;
def int_localrecover : Tame<[Ptr], [Ptr, Ptr, I32], NoMem, [2]>;

def int_read_register : Tame<[AnyInt], [Meta], [IntrReadMem]>, Named<"llvm.read_register">;
def int_read_volatile_register : Plain<[AnyInt], [Meta]>, Named<"llvm.read_volatile_register">;
def int_write_register : Plain<[], [Meta, AnyInt], [IntrNoCallback]>, Named<"llvm.write_register">;
foreach clock = ["cycle", "steady"] in
  def int_read#clock#counter : Tame<[I64]>;
def int_clear_cache : Plain<[], [Ptr, Ptr]>, Named<"llvm.clear_cache">,
                      LaterSignature<[], [AnyPtr, T]>;

// ---- Calls

def int_call_preallocated_setup : Tame<[Token], [I32], [], [0]>;
def int_call_preallocated_arg : Tame<[Ptr], [Token, I32], [], [1]>;
def int_call_preallocated_teardown : Tame<[], [Token]>;
def int_callbr_landingpad : Plain<[AnyType], [T], [IntrNoMerge]>;
def int_icall_branch_funnel : Tame<[], [More]>;
def int_swift_async_context_addr : Plain<[Ptr]>;
def int_init_trampoline
    : Tame<[], [Ptr, Ptr, Ptr],
           [IntrArgMemOnly, NoCapture<0>, WriteOnly<0>, ReadNone<1>, ReadNone<2>]>,
      ClangBuiltin<"__builtin_init_trampoline">;
def int_adjust_trampoline : Tame<[Ptr], [Ptr], ReadsArgs>,
                            ClangBuiltin<"__builtin_adjust_trampoline">;

// ---- Traps, sanitizers and profiling

defvar Traps = Hidden # [IntrWriteMem, IntrNoReturn, IntrCold];
def int_trap : Plain<[], [], Traps>, ClangBuiltin<"__builtin_trap">;
def int_ubsantrap : Plain<[], [I8], Traps, [0]>;
def int_debugtrap : Plain<[]>, ClangBuiltin<"__builtin_debugtrap">;

defvar Asks = Hidden # [NoUndef<RetIndex>];
def int_allow_ubsan_check : Tame<[I1], [I8], Asks, [0]>;
def int_allow_runtime_check : Tame<[I1], [Meta], Asks>,
                              ClangBuiltin<"__builtin_allow_runtime_check">;
foreach tool = ["address", "hwaddress", "memory", "thread"] in
  def int_allow_sanitize_#tool : Tame<[I1], [], Asks>;
def int_asan_check_memaccess : Plain<[], [Ptr, I32], [], [1]>;
foreach op = ["memaccess", "memaccess_shortgranules"] in {
  def int_hwasan_check_#op : Plain<[], [Ptr, Ptr, I32], [], [2]>;
  def int_hwasan_check_#op#_fixedshadow : Plain<[], [Ptr, I32, I64], [], [1, 2]>;
}

class Counts<list<LLVMType> rest> : Plain<[], [Ptr, I64] # rest>;
foreach op = ["cover", "increment", "timestamp"] in
  def int_instrprof_#op : Counts<[I32, I32]>;
def int_instrprof_increment_step : Counts<[I32, I32, I64]>;
def int_instrprof_callsite : Counts<[I32, I32, Ptr]>;
def int_instrprof_value_profile : Counts<[I64, I32, I32]>;
def int_instrprof_mcdc_parameters : Counts<[I32]>;
def int_instrprof_mcdc_tvbitmap_update : Counts<[I32, Ptr]>;
def int_pcmarker : Tame<[], [I32]>;
def int_pseudoprobe : Tame<[], [I64, I64, I32, I64], Hidden>;
def int_xray_customevent : Plain<[], [Ptr, I64], [IntrWriteMem, NoCapture<0>, ReadOnly<0>]>;
def int_xray_typedevent : Plain<[], [I64, Ptr, I64], [IntrWriteMem, NoCapture<1>, ReadOnly<1>]>;

// ---- Exceptions

def int_eh_dwarf_cfa : Plain<[Ptr], [I32]>;
def int_eh_exceptioncode : Plain<[I32], [Token], NoMem>;
def int_eh_exceptionpointer : Plain<[AnyPtr], [Token], NoMem>;
def int_eh_recoverfp : Tame<[Ptr], [Ptr, Ptr], NoMem>;
def int_eh_return_i32 : Plain<[], [I32, Ptr]>;
def int_eh_return_i64 : Plain<[], [I64, Ptr]>;
def int_eh_typeid_for : Plain<[I32], [AnyPtr], NoMem>;
def int_eh_unwind_init : Plain<[]>, ClangBuiltin<"__builtin_unwind_init">;
def int_eh_sjlj_callsite : Plain<[], [I32], NoMem, [0]>;
def int_eh_sjlj_functioncontext : Plain<[], [Ptr]>;
def int_eh_sjlj_longjmp : Plain<[], [Ptr], [IntrNoReturn]>;
def int_eh_sjlj_lsda : Plain<[Ptr], [], NoMem>;
def int_eh_sjlj_setjmp : Plain<[I32], [Ptr]>;
def int_eh_sjlj_setup_dispatch : Plain<[]>;
foreach edge = ["begin", "end"] in {
  def int_seh_scope_#edge : Plain<[], [], NoMem>;
  def int_seh_try_#edge : Plain<[], [], [IntrWriteMem, IntrWillReturn]>;
}

// ---- Garbage collection and patching

def int_gcroot : Plain<[], [Ptr, Ptr]>;
def int_gcread : Plain<[Ptr], [Ptr, Ptr], ReadsArgs>;
def int_gcwrite : Plain<[], [Ptr, Ptr, Ptr], [IntrArgMemOnly, NoCapture<1>, NoCapture<2>]>;
def int_experimental_gc_statepoint
    : Plain<[Token], [I64, I32, AnyPtr, I32, I32, More], [Throws], [0, 1, 3, 4]>;
def int_experimental_gc_result : Tame<[AnyType], [Token], NoMem>;
def int_experimental_gc_relocate : Tame<[AnyType], [Token, I32, I32], NoMem, [1, 2]>;
let IntrProperties = [IntrNoMem, ReadNone<0>, NoCapture<0>] in {
  def int_experimental_gc_get_pointer_base : Tame<[AnyPtr], [AnyPtr]>;
  def int_experimental_gc_get_pointer_offset : Tame<[I64], [AnyPtr]>;
}

class Patchpoint<list<LLVMType> results>
    : Plain<results, [I64, I32, Ptr, I32, More], [Throws], [0, 1, 3]>;
def int_experimental_patchpoint : Patchpoint<[AnyType]>;
def int_experimental_patchpoint_void : Patchpoint<[]>;
def int_experimental_stackmap : Tame<[], [I64, I32, More], [Throws], [0, 1]>;
def int_experimental_deoptimize : Plain<[AnyType], [More], [Throws]>;
def int_experimental_guard : Plain<[], [I1, More], [Throws]>;
def int_experimental_widenable_condition : Tame<[I1], [], Asks # [IntrSpeculatable]>;

// ---- Coroutines

def int_coro_id : Tame<[Token], [I32, Ptr, Ptr, Ptr],
                       ReadsArgs # [ReadNone<1>, ReadOnly<2>, NoCapture<2>]>;
def int_coro_id_async : Plain<[Token], [I32, I32, I32, Ptr]>;
foreach op = ["retcon", "retcon_once"] in
  def int_coro_id_#op : Plain<[Token], [I32, I32] # !listsplat(Ptr, 4)>;
def int_coro_alloc : Plain<[I1], [Token]>;
def int_coro_begin : Plain<[Ptr], [Token, Ptr], [WriteOnly<1>]>;
def int_coro_begin_custom_abi : Plain<[Ptr], [Token, Ptr, I32], [WriteOnly<1>]>;
def int_coro_free : Plain<[Ptr], [Token, Ptr], ReadsArgs # [ReadOnly<1>, NoCapture<1>]>;
def int_coro_end : Plain<[], [Ptr, I1, Token]>;
def int_coro_end_async : Plain<[], [Ptr, I1, More]>;
def int_coro_end_results : Plain<[Token], [More]>;

foreach op = ["align", "size"] in
  def int_coro_#op : Plain<[AnyInt], [], NoMem>;
foreach op = ["frame", "noop"] in
  def int_coro_#op : Plain<[Ptr], [], NoMem>;
foreach op = ["async", "retcon"] in
  def int_coro_prepare_#op : Plain<[Ptr], [Ptr], NoMem>;
foreach op = ["destroy", "resume"] in
  def int_coro_#op : Plain<[], [Ptr], [Throws]>;
def int_coro_is_in_ramp : Plain<[I1], [], NoMem>, Named<"llvm.coro.is_in_ramp">;
def int_coro_done : Plain<[I1], [Ptr], [IntrArgMemOnly, ReadOnly<0>, NoCapture<0>]>;
def int_coro_promise : Plain<[Ptr], [Ptr, I32, I1], [IntrNoMem, NoCapture<0>]>;
def int_coro_subfn_addr : Tame<[Ptr], [Ptr, I8], ReadsArgs # [ReadOnly<0>, NoCapture<0>]>;

def int_coro_save : Plain<[Token], [Ptr], [IntrNoMerge]>;
def int_coro_suspend : Plain<[I8], [Token, I1]>;
def int_coro_suspend_async : Plain<[AnyType], [I32, Ptr, Ptr, More], [IntrNoMerge]>;
def int_coro_suspend_retcon : Plain<[AnyType], [More]>;
foreach op = ["bool", "handle", "void"] in
  def int_coro_await_suspend_#op : Plain<!if(!eq(op, "bool"), [I1], []), [Ptr, Ptr, Ptr], [Throws]>;

def int_coro_alloca_alloc : Plain<[Token], [AnyInt, I32]>;
def int_coro_alloca_get : Plain<[Ptr], [Token]>;
def int_coro_alloca_free : Plain<[], [Token]>;
def int_coro_async_context_alloc : Plain<[Ptr], [Ptr, Ptr]>;
def int_coro_async_context_dealloc : Plain<[], [Ptr]>;
def int_coro_async_resume : Plain<[Ptr], [], [IntrNoMerge]>;
def int_coro_async_size_replace : Plain<[], [Ptr, Ptr]>;

// ---- Objective-C

foreach op = ["autorelease", "autoreleaseReturnValue", "retain", "retainAutorelease",
              "retainAutoreleaseReturnValue", "retain_autorelease"] in
  def int_objc_#op : Plain<[Ptr], [Ptr], [Returned<0>]>;
foreach op = ["claimAutoreleasedReturnValue", "loadWeak", "loadWeakRetained",
              "retainAutoreleasedReturnValue", "retainBlock", "retainedObject", "unretainedObject",
              "unretainedPointer", "unsafeClaimAutoreleasedReturnValue"] in
  def int_objc_#op : Plain<[Ptr], [Ptr]>;
foreach op = ["autoreleasePoolPop", "destroyWeak", "release"] in
  def int_objc_#op : Plain<[], [Ptr]>;
foreach op = ["copyWeak", "moveWeak", "storeStrong"] in
  def int_objc_#op : Plain<[], [Ptr, Ptr]>;
foreach op = ["initWeak", "storeWeak"] in
  def int_objc_#op : Plain<[Ptr], [Ptr, Ptr]>;
foreach op = ["enter", "exit"] in
  def int_objc_sync_#op : Plain<[I32], [Ptr]>;
foreach order = ["bottomup", "topdown"] in
  foreach edge = ["bbstart", "bbend"] in
    def int_objc_arc_annotation_#order#_#edge : Plain<[], [Ptr, Ptr]>;
def int_objc_autoreleasePoolPush : Plain<[Ptr]>;
def int_objc_clang_arc_use : Plain<[], [More]>;
def int_objc_clang_arc_noop_use : Tame<[], [More], Hidden>;
