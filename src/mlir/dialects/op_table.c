// The rows of the table of operations. Syntax and names are those of MLIR 22.
#include "mlir/dialects/op_table.h"

// clang-format off
#define SYNTAX(...) ((const Step[]){__VA_ARGS__, {STEP_END, 0, NULL}})
#define STEP(kind) {STEP_##kind, 0, NULL}
#define T(text) {STEP_TEXT, 0, text}
#define OPERAND(position) {STEP_OPERAND, position, NULL}
#define TYPE_OF(position) {STEP_OPERAND_TYPE, position, NULL}
#define RESULT STEP(RESULT_TYPE)
#define DICTIONARY STEP(DICTIONARY)
#define ATTRIBUTE(id) {STEP_ATTRIBUTE, INHERENT_##id, NULL}
#define OPTIONAL(text, id) {STEP_OPTIONAL, INHERENT_##id, text}
#define SUCCESSOR(position) {STEP_SUCCESSOR, position, NULL}
#define ONE T(" "), OPERAND(0)
#define TWO ONE, T(", "), OPERAND(1)
#define THREE TWO, T(", "), OPERAND(2)
#define COLON DICTIONARY, T(" : ")
#define CAST_TYPES COLON, TYPE_OF(0), T(" to "), RESULT
#define SYNCSCOPE OPTIONAL(" syncscope(", SYNCSCOPE)
#define VOLATILE OPTIONAL(" volatile", VOLATILE)

#define IDS(...) ((const uint8_t[]){__VA_ARGS__, INHERENT_NONE})
#define I(id) INHERENT_##id
#define ALIASING I(ACCESS_GROUPS), I(ALIAS_SCOPES), I(NOALIAS_SCOPES), I(TBAA)
#define PARAM_ATTRS I(ARG_ATTRS), I(RES_ATTRS)
#define BUNDLES I(BUNDLE_SIZES), I(BUNDLE_TAGS)
#define BEHAVIOUR I(MEMORY_EFFECTS), I(CONVERGENT), I(NO_UNWIND), I(WILL_RETURN), I(NO_INLINE), \
    I(ALWAYS_INLINE), I(INLINE_HINT)
#define LINKING I(NAME), I(LINKAGE), I(VISIBILITY), I(UNNAMED_ADDRESS)

static const uint8_t fast[] = {I(FASTMATH), INHERENT_NONE};
static const Step nullary[] = {COLON, RESULT, STEP(END)};
static const Step unary[] = {ONE, COLON, TYPE_OF(0), STEP(END)};
static const Step binary[] = {TWO, COLON, TYPE_OF(0), STEP(END)};
static const Step wrapping[] = {TWO, OPTIONAL(" overflow<", OVERFLOW), COLON, TYPE_OF(0), STEP(END)};
static const Step exact[] = {OPTIONAL(" exact", EXACT), TWO, COLON, TYPE_OF(0), STEP(END)};
static const Step cast[] = {ONE, CAST_TYPES, STEP(END)};
static const Step unsigned_cast[] = {OPTIONAL(" nneg", NON_NEGATIVE), ONE, CAST_TYPES, STEP(END)};
static const Step bare[] = {DICTIONARY, STEP(END)};
static const Step like_call[] = {T("("), STEP(OPERANDS), T(")"), COLON, STEP(SIGNATURE), STEP(END)};
static const Step with_signature[] = {T(" "), STEP(OPERANDS), COLON, STEP(SIGNATURE), STEP(END)};
static const Step masked_write[] = {THREE, COLON, TYPE_OF(0), T(", "), TYPE_OF(2), T(" into "),
    TYPE_OF(1), STEP(END)};
static const Step debug_record[] = {T(" "), {STEP_QUALIFIED_ATTRIBUTE, I(VARIABLE), NULL},
    OPTIONAL(" ", EXPRESSION), T(" ="), ONE, T(" : "), TYPE_OF(0), DICTIONARY, STEP(END)};
static const Step rounding_cast[] = {ONE, T(" "), ATTRIBUTE(ROUNDING), T(" "), ATTRIBUTE(EXCEPTIONS),
    CAST_TYPES, STEP(END)};

// ROW(operands, result rule, the other fields...)
#define ROW(count, rule, ...) \
    {.least_operands = count, .most_operands = count, .result = RESULT_##rule, __VA_ARGS__}
#define RANGE(least, most, rule, ...) \
    {.least_operands = least, .most_operands = most, .result = RESULT_##rule, __VA_ARGS__}
#define WRAPPING ROW(2, LIKE_ALL, .syntax = wrapping, .spelled = IDS(I(OVERFLOW)))
#define EXACT ROW(2, LIKE_ALL, .syntax = exact, .spelled = IDS(I(EXACT)))
#define BINARY ROW(2, LIKE_ALL, .syntax = binary)
#define FLOAT_BINARY ROW(2, LIKE_ALL, .syntax = binary, .others = fast)
#define CAST ROW(1, GIVEN, .syntax = cast)
#define UNSIGNED_CAST ROW(1, GIVEN, .syntax = unsigned_cast, .spelled = IDS(I(NON_NEGATIVE)))
#define COMPARISON(id) .spelled = IDS(I(id)), \
    .syntax = SYNTAX(T(" "), {STEP_QUOTED_ATTRIBUTE, I(id), NULL}, TWO, COLON, TYPE_OF(0))
#define STRUCTORS(word, id) ROW(0, NONE, .name = "llvm.mlir.global_" word, \
    .spelled = IDS(I(id), I(PRIORITIES), I(DATA)), .syntax = SYNTAX(T(" " word " = "), ATTRIBUTE(id), \
    T(", priorities = "), ATTRIBUTE(PRIORITIES), T(", data = "), ATTRIBUTE(DATA), DICTIONARY))

#define INTRINSIC(stem, count, rule, ...) ROW(count, rule, .name = "llvm.intr." stem, __VA_ARGS__)
#define PLAIN(stem, count, rule) INTRINSIC(stem, count, rule, .syntax = NULL)
#define MATH(stem, count) INTRINSIC(stem, count, LIKE_ALL, .syntax = like_call, .others = fast)
#define MIXED_MATH(stem, count) INTRINSIC(stem, count, GIVEN, .syntax = like_call, .others = fast)
#define BITS(stem, count) INTRINSIC(stem, count, LIKE_ALL, .syntax = like_call)
#define CONVERSION(stem, count) INTRINSIC(stem, count, GIVEN, .syntax = like_call)
#define ON_POINTER(stem, rule) INTRINSIC(stem, 1, rule, .syntax = unary)
#define BULK(stem, count, ...) INTRINSIC(stem, count, NONE, .others = IDS(__VA_ARGS__, ALIASING, PARAM_ATTRS))
#define ROUNDING_CAST(stem) INTRINSIC("experimental.constrained." stem, 1, GIVEN, \
    .syntax = rounding_cast, .spelled = IDS(I(ROUNDING), I(EXCEPTIONS)))

const OpDef op_defs[] = {
    [OP_ADD] = WRAPPING, [OP_SUB] = WRAPPING, [OP_MUL] = WRAPPING, [OP_SHL] = WRAPPING,
    [OP_UDIV] = EXACT, [OP_SDIV] = EXACT, [OP_LSHR] = EXACT, [OP_ASHR] = EXACT,
    [OP_UREM] = BINARY, [OP_SREM] = BINARY, [OP_AND] = BINARY, [OP_XOR] = BINARY,
    [OP_OR] = ROW(2, LIKE_ALL, .spelled = IDS(I(DISJOINT)),
        .syntax = SYNTAX(OPTIONAL(" disjoint", DISJOINT), TWO, COLON, TYPE_OF(0))),
    [OP_FADD] = FLOAT_BINARY, [OP_FSUB] = FLOAT_BINARY, [OP_FMUL] = FLOAT_BINARY,
    [OP_FDIV] = FLOAT_BINARY, [OP_FREM] = FLOAT_BINARY,
    [OP_FNEG] = ROW(1, LIKE_ALL, .syntax = unary, .others = fast),
    [OP_TRUNC] = ROW(1, GIVEN, .spelled = IDS(I(OVERFLOW)),
        .syntax = SYNTAX(ONE, OPTIONAL(" overflow<", OVERFLOW), CAST_TYPES)),
    [OP_ZEXT] = UNSIGNED_CAST, [OP_UITOFP] = UNSIGNED_CAST,
    [OP_SEXT] = CAST, [OP_FPTOUI] = CAST, [OP_FPTOSI] = CAST, [OP_SITOFP] = CAST,
    [OP_FPTRUNC] = CAST, [OP_FPEXT] = CAST, [OP_PTRTOINT] = CAST, [OP_BITCAST] = CAST,
    [OP_ADDRSPACECAST] = CAST,
    [OP_INTTOPTR] = ROW(1, GIVEN, .spelled = IDS(I(DEREFERENCEABLE)),
        .syntax = SYNTAX(ONE, OPTIONAL(" dereferenceable", DEREFERENCEABLE), CAST_TYPES)),
    [OP_ICMP] = ROW(2, BY_SHAPE, COMPARISON(ICMP)),
    [OP_FCMP] = ROW(2, BY_SHAPE, COMPARISON(FCMP), .others = fast),
    [OP_SELECT] = ROW(3, LIKE_SECOND, .others = fast,
        .syntax = SYNTAX(THREE, COLON, TYPE_OF(0), T(", "), TYPE_OF(1))),
    [OP_FREEZE] = ROW(1, LIKE_ALL, .syntax = unary),

    [OP_EXTRACTELEMENT] = ROW(2, BY_SHAPE,
        .syntax = SYNTAX(ONE, T("["), OPERAND(1), T(" : "), TYPE_OF(1), T("]"), COLON, TYPE_OF(0))),
    [OP_INSERTELEMENT] = ROW(3, LIKE_FIRST, .syntax = SYNTAX(T(" "), OPERAND(1), T(","), ONE, T("["),
        OPERAND(2), T(" : "), TYPE_OF(2), T("]"), COLON, TYPE_OF(0))),
    [OP_SHUFFLEVECTOR] = ROW(2, BY_SHAPE, .spelled = IDS(I(MASK)),
        .syntax = SYNTAX(TWO, T(" "), ATTRIBUTE(MASK), COLON, TYPE_OF(0), T(" "))),
    [OP_EXTRACTVALUE] = ROW(1, BY_SHAPE, .spelled = IDS(I(POSITION)),
        .syntax = SYNTAX(ONE, ATTRIBUTE(POSITION), COLON, TYPE_OF(0), T(" "))),
    [OP_INSERTVALUE] = ROW(2, LIKE_FIRST, .spelled = IDS(I(POSITION)),
        .syntax = SYNTAX(T(" "), OPERAND(1), T(","), ONE, ATTRIBUTE(POSITION), COLON, TYPE_OF(0), T(" "))),

    [OP_ALLOCA] = ROW(1, GIVEN, .spelled = IDS(I(ELEMENT_TYPE), I(INALLOCA)), .others = IDS(I(ALIGNMENT)),
        .syntax = SYNTAX(OPTIONAL(" inalloca", INALLOCA), ONE, T(" x "), ATTRIBUTE(ELEMENT_TYPE), COLON,
            STEP(SIGNATURE))),
    [OP_GEP] = RANGE(1, MANY, GIVEN, .spelled = IDS(I(ELEMENT_TYPE), I(INDICES), I(GEP_FLAGS)),
        .syntax = SYNTAX(OPTIONAL(" ", GEP_FLAGS), ONE, STEP(INDICES), COLON, STEP(SIGNATURE), T(", "),
            ATTRIBUTE(ELEMENT_TYPE))),
    [OP_LOAD] = ROW(1, GIVEN, .others = IDS(I(ALIGNMENT), I(NONTEMPORAL), ALIASING),
        .spelled = IDS(I(VOLATILE), I(ACCESS_ORDERING), I(SYNCSCOPE), I(INVARIANT), I(INVARIANT_GROUP),
            I(DEREFERENCEABLE)),
        .syntax = SYNTAX(VOLATILE, ONE, STEP(ATOMIC), OPTIONAL(" invariant", INVARIANT),
            OPTIONAL(" invariant_group", INVARIANT_GROUP), OPTIONAL(" dereferenceable", DEREFERENCEABLE),
            COLON, TYPE_OF(0), T(" -> "), RESULT)),
    [OP_STORE] = ROW(2, NONE, .others = IDS(I(ALIGNMENT), I(NONTEMPORAL), ALIASING),
        .spelled = IDS(I(VOLATILE), I(ACCESS_ORDERING), I(SYNCSCOPE), I(INVARIANT_GROUP)),
        .syntax = SYNTAX(VOLATILE, TWO, STEP(ATOMIC), OPTIONAL(" invariant_group", INVARIANT_GROUP), COLON,
            TYPE_OF(0), T(", "), TYPE_OF(1))),
    [OP_ATOMICRMW] = ROW(2, LIKE_SECOND, .others = IDS(I(ALIGNMENT), ALIASING),
        .spelled = IDS(I(VOLATILE), I(ATOMIC_OP), I(SYNCSCOPE), I(ORDERING)),
        .syntax = SYNTAX(VOLATILE, T(" "), ATTRIBUTE(ATOMIC_OP), TWO, SYNCSCOPE, T(" "), ATTRIBUTE(ORDERING),
            COLON, TYPE_OF(0), T(", "), TYPE_OF(1))),
    [OP_CMPXCHG] = ROW(3, BY_SHAPE, .others = IDS(I(ALIGNMENT), ALIASING),
        .spelled = IDS(I(WEAK), I(VOLATILE), I(SYNCSCOPE), I(SUCCESS), I(FAILURE)),
        .syntax = SYNTAX(OPTIONAL(" weak", WEAK), VOLATILE, THREE, SYNCSCOPE, T(" "), ATTRIBUTE(SUCCESS),
            T(" "), ATTRIBUTE(FAILURE), COLON, TYPE_OF(0), T(", "), TYPE_OF(1))),
    [OP_FENCE] = ROW(0, NONE, .spelled = IDS(I(SYNCSCOPE), I(ORDERING)),
        .syntax = SYNTAX(SYNCSCOPE, T(" "), ATTRIBUTE(ORDERING), DICTIONARY)),
    [OP_CALL] = RANGE(0, MANY, MAYBE, .syntax = SYNTAX(STEP(CALL)),
        .spelled = IDS(I(CALLEE), I(CONVENTION), I(TAIL), I(VARARG_TYPE), I(SEGMENTS), BUNDLES, PARAM_ATTRS),
        .others = IDS(I(FASTMATH), BEHAVIOUR, ALIASING)),
    [OP_VA_ARG] = ROW(1, GIVEN, .syntax = with_signature),

    [OP_RET] = RANGE(0, 1, NONE, .syntax = SYNTAX(DICTIONARY, STEP(RETURNED))),
    [OP_BR] = ROW(0, NONE, .successors = 1, .others = IDS(I(LOOP)),
        .syntax = SYNTAX(T(" "), SUCCESSOR(0), DICTIONARY)),
    [OP_COND_BR] = ROW(1, NONE, .successors = 2, .spelled = IDS(I(SEGMENTS), I(BRANCH_WEIGHTS)),
        .others = IDS(I(LOOP)), .syntax = SYNTAX(ONE, OPTIONAL(" weights(", BRANCH_WEIGHTS), T(", "),
            SUCCESSOR(0), T(", "), SUCCESSOR(1), DICTIONARY)),
    [OP_SWITCH] = ROW(1, NONE, .successors = MANY, .others = IDS(I(BRANCH_WEIGHTS)),
        .spelled = IDS(I(SEGMENTS), I(CASE_SEGMENTS), I(CASE_VALUES)),
        .syntax = SYNTAX(ONE, T(" : "), TYPE_OF(0), T(", "), SUCCESSOR(0), STEP(CASES), DICTIONARY)),
    [OP_UNREACHABLE] = ROW(0, NONE, .syntax = bare),

    [OP_MODULE] = ROW(0, NONE, .regions = 1, .spelled = IDS(I(MODULE_NAME)),
        .others = IDS(I(SYMBOL_VISIBILITY)),
        .syntax = SYNTAX(OPTIONAL(" ", MODULE_NAME), STEP(KEYWORD_DICTIONARY), STEP(BODY))),
    [OP_FUNC] = ROW(0, NONE, .regions = 1, .syntax = SYNTAX(STEP(FUNCTION)),
        .spelled = IDS(LINKING, I(FUNCTION_TYPE), I(CONVENTION), PARAM_ATTRS, I(VSCALE_RANGE), I(COMDAT)),
        .others = IDS(BEHAVIOUR, I(SYMBOL_VISIBILITY), I(DSO_LOCAL), I(OPTIMIZE_NONE), I(SECTION),
            I(ALIGNMENT), I(PERSONALITY), I(COLLECTOR), I(PASSTHROUGH), I(ENTRY_COUNT), I(FRAME_POINTER),
            I(UWTABLE), I(TARGET_CPU), I(TUNE_CPU), I(TARGET_FEATURES), I(NO_INFS), I(NO_NANS),
            I(NO_SIGNED_ZEROS), I(DENORMALS), I(DENORMALS_F32), I(CONTRACTION), I(VEC_TYPE_HINT),
            I(GROUP_SIZE_HINT), I(GROUP_SIZE), I(SUB_GROUP_SIZE))),
    [OP_GLOBAL] = ROW(0, NONE, .regions = 1, .syntax = SYNTAX(STEP(GLOBAL)),
        .spelled = IDS(LINKING, I(GLOBAL_TYPE), I(THREAD_LOCAL), I(IS_CONSTANT), I(INITIAL_VALUE), I(COMDAT)),
        .others = IDS(I(ADDRESS_SPACE), I(ALIGNMENT), I(DSO_LOCAL), I(EXTERNALLY_INITIALIZED), I(SECTION),
            I(DEBUG_EXPRESSIONS), I(TARGET_ATTRS))),
    [OP_ALIAS] = ROW(0, NONE, .regions = 1, .syntax = SYNTAX(STEP(GLOBAL)),
        .spelled = IDS(LINKING, I(ALIAS_TYPE), I(THREAD_LOCAL)), .others = IDS(I(DSO_LOCAL))),

    [OP_CONSTANT] = ROW(0, GIVEN, .spelled = IDS(I(CONSTANT)),
        .syntax = SYNTAX(T("("), ATTRIBUTE(CONSTANT), T(")"), COLON, RESULT)),
    [OP_UNDEF] = ROW(0, GIVEN, .syntax = nullary),
    [OP_POISON] = ROW(0, GIVEN, .syntax = nullary),
    [OP_ZERO] = ROW(0, GIVEN, .syntax = nullary),
    [OP_ADDRESS_OF] = ROW(0, GIVEN, .spelled = IDS(I(GLOBAL_NAME)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(GLOBAL_NAME), COLON, RESULT)),

    [DEF_GPU_MODULE] = ROW(0, NONE, .name = "gpu.module", .regions = 1,
        .spelled = IDS(I(NAME), I(OFFLOADING), I(TARGETS)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(NAME), OPTIONAL(" <", OFFLOADING), OPTIONAL(" ", TARGETS),
            STEP(KEYWORD_DICTIONARY), STEP(BODY))),
    [DEF_COMDAT] = ROW(0, NONE, .name = "llvm.comdat", .regions = 1, .spelled = IDS(I(NAME)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(NAME), STEP(BODY), DICTIONARY)),
    [DEF_COMDAT_SELECTOR] = ROW(0, NONE, .name = "llvm.comdat_selector", .spelled = IDS(I(NAME), I(SELECTION)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(NAME), T(" "), ATTRIBUTE(SELECTION), DICTIONARY)),
    [DEF_MODULE_FLAGS] = ROW(0, NONE, .name = "llvm.module_flags", .spelled = IDS(I(MODULE_FLAGS)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(MODULE_FLAGS), DICTIONARY)),
    [DEF_LINKER_OPTIONS] = ROW(0, NONE, .name = "llvm.linker_options", .spelled = IDS(I(OPTIONS)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(OPTIONS), DICTIONARY)),
    [DEF_CONSTRUCTORS] = STRUCTORS("ctors", CONSTRUCTORS),
    [DEF_DESTRUCTORS] = STRUCTORS("dtors", DESTRUCTORS),
    [DEF_CALL_INTRINSIC] = RANGE(0, MANY, MAYBE, .name = "llvm.call_intrinsic", .others = fast,
        .spelled = IDS(I(INTRINSIC), I(SEGMENTS), BUNDLES, PARAM_ATTRS), .syntax = SYNTAX(STEP(CALL))),
    [DEF_INLINE_ASM] = RANGE(0, MANY, MAYBE, .name = "llvm.inline_asm",
        .spelled = IDS(I(SIDE_EFFECTS), I(ALIGN_STACK), I(ASM_TAIL), I(ASM_DIALECT), I(OPERAND_ATTRS),
            I(ASM_STRING), I(CONSTRAINTS)),
        .syntax = SYNTAX(OPTIONAL(" has_side_effects", SIDE_EFFECTS), OPTIONAL(" is_align_stack", ALIGN_STACK),
            OPTIONAL(" tail_call_kind = ", ASM_TAIL), OPTIONAL(" asm_dialect = ", ASM_DIALECT),
            OPTIONAL(" operand_attrs = ", OPERAND_ATTRS), DICTIONARY, T(" "), ATTRIBUTE(ASM_STRING), T(", "),
            ATTRIBUTE(CONSTRAINTS), T(" "), STEP(OPERANDS), T(" : "), STEP(SIGNATURE))),
    [DEF_NO_TOKEN] = ROW(0, GIVEN, .name = "llvm.mlir.none", .syntax = nullary),

    [DEF_DEBUG_VALUE] = INTRINSIC("dbg.value", 1, NONE, .syntax = debug_record,
        .spelled = IDS(I(VARIABLE), I(EXPRESSION))),
    [DEF_DEBUG_DECLARE] = INTRINSIC("dbg.declare", 1, NONE, .syntax = debug_record,
        .spelled = IDS(I(VARIABLE), I(EXPRESSION))),
    [DEF_DEBUG_LABEL] = INTRINSIC("dbg.label", 0, NONE, .spelled = IDS(I(LABEL)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(LABEL), DICTIONARY)),
    [DEF_SCOPE_DECLARATION] = INTRINSIC("experimental.noalias.scope.decl", 0, NONE, .spelled = IDS(I(SCOPE)),
        .syntax = SYNTAX(T(" "), ATTRIBUTE(SCOPE), DICTIONARY)),
    [DEF_ASSUME] = RANGE(1, MANY, NONE, .name = "llvm.intr.assume", .spelled = IDS(BUNDLES),
        .syntax = SYNTAX(ONE, STEP(BUNDLES), T(" : "), TYPE_OF(0), DICTIONARY)),

    MATH("fma", 3), MATH("fmuladd", 3), MATH("fabs", 1), MATH("sqrt", 1), MATH("copysign", 2),
    MATH("maxnum", 2), MATH("minnum", 2), MATH("maximum", 2), MATH("minimum", 2),
    MATH("ceil", 1), MATH("floor", 1), MATH("trunc", 1), MATH("round", 1), MATH("roundeven", 1),
    MATH("rint", 1), MATH("nearbyint", 1), MATH("pow", 2), MATH("exp", 1), MATH("exp2", 1),
    MATH("exp10", 1), MATH("log", 1), MATH("log2", 1), MATH("log10", 1), MATH("sin", 1), MATH("cos", 1),
    MATH("tan", 1), MATH("asin", 1), MATH("acos", 1), MATH("atan", 1), MATH("atan2", 2), MATH("sinh", 1),
    MATH("cosh", 1), MATH("tanh", 1),
    MIXED_MATH("powi", 2), MIXED_MATH("ldexp", 2), MIXED_MATH("frexp", 1), MIXED_MATH("sincos", 1),
    CONVERSION("lrint", 1), CONVERSION("llrint", 1), CONVERSION("lround", 1), CONVERSION("llround", 1),
    INTRINSIC("is.fpclass", 1, GIVEN, .others = IDS(I(CLASSES))),
    ROUNDING_CAST("fptrunc"), ROUNDING_CAST("sitofp"), ROUNDING_CAST("uitofp"),
    INTRINSIC("experimental.constrained.fpext", 1, GIVEN, .spelled = IDS(I(EXCEPTIONS)),
        .syntax = SYNTAX(ONE, T(" "), ATTRIBUTE(EXCEPTIONS), CAST_TYPES)),

    BITS("smax", 2), BITS("smin", 2), BITS("umax", 2), BITS("umin", 2), BITS("bitreverse", 1),
    BITS("bswap", 1), BITS("ctpop", 1), BITS("fshl", 3), BITS("fshr", 3), BITS("sadd.sat", 2),
    BITS("uadd.sat", 2), BITS("ssub.sat", 2), BITS("usub.sat", 2), BITS("sshl.sat", 2), BITS("ushl.sat", 2),
    CONVERSION("scmp", 2), CONVERSION("ucmp", 2),
    INTRINSIC("abs", 1, LIKE_ALL, .others = IDS(I(MIN_IS_POISON))),
    INTRINSIC("ctlz", 1, LIKE_ALL, .others = IDS(I(ZERO_IS_POISON))),
    INTRINSIC("cttz", 1, LIKE_ALL, .others = IDS(I(ZERO_IS_POISON))),
    PLAIN("sadd.with.overflow", 2, GIVEN), PLAIN("uadd.with.overflow", 2, GIVEN),
    PLAIN("ssub.with.overflow", 2, GIVEN), PLAIN("usub.with.overflow", 2, GIVEN),
    PLAIN("smul.with.overflow", 2, GIVEN), PLAIN("umul.with.overflow", 2, GIVEN),

    BULK("memcpy", 3, I(IS_VOLATILE)), BULK("memmove", 3, I(IS_VOLATILE)), BULK("memset", 3, I(IS_VOLATILE)),
    BULK("memcpy.inline", 2, I(LENGTH), I(IS_VOLATILE)), BULK("memset.inline", 2, I(LENGTH), I(IS_VOLATILE)),
    ON_POINTER("lifetime.start", NONE), ON_POINTER("lifetime.end", NONE), ON_POINTER("stackrestore", NONE),
    ON_POINTER("vastart", NONE), ON_POINTER("vaend", NONE),
    ON_POINTER("launder.invariant.group", LIKE_ALL), ON_POINTER("strip.invariant.group", LIKE_ALL),
    INTRINSIC("stacksave", 0, GIVEN, .syntax = nullary),
    INTRINSIC("vacopy", 2, NONE,
        .syntax = SYNTAX(T(" "), OPERAND(1), T(" to"), ONE, COLON, TYPE_OF(0), T(", "), TYPE_OF(1))),
    INTRINSIC("invariant.start", 1, POINTER, .spelled = IDS(I(SIZE)), .immediates_at = 1,
        .syntax = SYNTAX(T(" "), ATTRIBUTE(SIZE), T(","), ONE, COLON, TYPE_OF(0))),
    INTRINSIC("invariant.end", 2, NONE, .spelled = IDS(I(SIZE)), .immediates_at = 2,
        .syntax = SYNTAX(ONE, T(", "), ATTRIBUTE(SIZE), T(", "), OPERAND(1), COLON, TYPE_OF(1))),
    INTRINSIC("ptrmask", 2, GIVEN, .syntax = with_signature),
    INTRINSIC("prefetch", 1, NONE, .others = IDS(I(READ_OR_WRITE), I(LOCALITY), I(CACHE))),
    PLAIN("threadlocal.address", 1, GIVEN),

    RANGE(2, 3, GIVEN, .name = "llvm.intr.masked.load", .syntax = with_signature, .immediates_at = 2,
        .others = IDS(I(LANE_ALIGNMENT), I(NONTEMPORAL))),
    RANGE(2, 3, GIVEN, .name = "llvm.intr.masked.gather", .syntax = with_signature, .immediates_at = 2,
        .others = IDS(I(LANE_ALIGNMENT))),
    INTRINSIC("masked.store", 3, NONE, .syntax = masked_write, .immediates_at = 3,
        .others = IDS(I(LANE_ALIGNMENT))),
    INTRINSIC("masked.scatter", 3, NONE, .syntax = masked_write, .immediates_at = 3,
        .others = IDS(I(LANE_ALIGNMENT))),
    INTRINSIC("masked.expandload", 3, GIVEN, .others = IDS(PARAM_ATTRS)),
    INTRINSIC("masked.compressstore", 3, NONE, .others = IDS(PARAM_ATTRS)),
    INTRINSIC("get.active.lane.mask", 2, GIVEN,
        .syntax = SYNTAX(TWO, COLON, TYPE_OF(0), T(", "), TYPE_OF(1), T(" to "), RESULT)),
    PLAIN("vector.reduce.add", 1, GIVEN), PLAIN("vector.reduce.mul", 1, GIVEN),
    PLAIN("vector.reduce.and", 1, GIVEN), PLAIN("vector.reduce.or", 1, GIVEN),
    PLAIN("vector.reduce.xor", 1, GIVEN), PLAIN("vector.reduce.smax", 1, GIVEN),
    PLAIN("vector.reduce.smin", 1, GIVEN), PLAIN("vector.reduce.umax", 1, GIVEN),
    PLAIN("vector.reduce.umin", 1, GIVEN),
    INTRINSIC("vector.reduce.fadd", 2, GIVEN, .others = fast),
    INTRINSIC("vector.reduce.fmul", 2, GIVEN, .others = fast),
    MIXED_MATH("vector.reduce.fmax", 1), MIXED_MATH("vector.reduce.fmin", 1),
    MIXED_MATH("vector.reduce.fmaximum", 1), MIXED_MATH("vector.reduce.fminimum", 1),
    PLAIN("vector.interleave2", 2, GIVEN), PLAIN("vector.deinterleave2", 1, GIVEN),
    INTRINSIC("vector.extract", 1, GIVEN, .spelled = IDS(I(FIRST_LANE)),
        .syntax = SYNTAX(ONE, T("["), ATTRIBUTE(FIRST_LANE), T("]"), COLON, RESULT, T(" from "), TYPE_OF(0))),
    INTRINSIC("vector.insert", 2, LIKE_FIRST, .spelled = IDS(I(FIRST_LANE)),
        .syntax = SYNTAX(T(" "), OPERAND(1), T(","), ONE, T("["), ATTRIBUTE(FIRST_LANE), T("]"), COLON,
            TYPE_OF(1), T(" into "), TYPE_OF(0))),
    INTRINSIC("stepvector", 0, GIVEN, .syntax = nullary), PLAIN("vscale", 0, GIVEN),

    INTRINSIC("matrix.multiply", 2, GIVEN, .syntax = with_signature,
        .others = IDS(I(LEFT_ROWS), I(LEFT_COLUMNS), I(RIGHT_COLUMNS))),
    INTRINSIC("matrix.transpose", 1, GIVEN, .others = IDS(I(ROWS), I(COLUMNS)),
        .syntax = SYNTAX(ONE, COLON, TYPE_OF(0), T(" into "), RESULT)),
    INTRINSIC("matrix.column.major.load", 2, GIVEN, .others = IDS(I(IS_VOLATILE), I(ROWS), I(COLUMNS)),
        .syntax = SYNTAX(ONE, T(", <stride = "), OPERAND(1), T(">"), COLON, RESULT, T(" from "), TYPE_OF(0),
            T(" stride "), TYPE_OF(1))),
    INTRINSIC("matrix.column.major.store", 3, NONE, .others = IDS(I(IS_VOLATILE), I(ROWS), I(COLUMNS)),
        .syntax = SYNTAX(TWO, T(", <stride = "), OPERAND(2), T(">"), COLON, TYPE_OF(0), T(" to "), TYPE_OF(1),
            T(" stride "), TYPE_OF(2))),

    INTRINSIC("trap", 0, NONE, .syntax = bare), INTRINSIC("debugtrap", 0, NONE, .syntax = bare),
    INTRINSIC("ubsantrap", 0, NONE, .spelled = IDS(I(FAILURE_KIND)),
        .syntax = SYNTAX(STEP(PROPERTIES), DICTIONARY)),
    INTRINSIC("expect", 2, LIKE_ALL, .syntax = binary),
    INTRINSIC("expect.with.probability", 2, LIKE_ALL, .spelled = IDS(I(PROBABILITY)),
        .syntax = SYNTAX(TWO, T(", "), ATTRIBUTE(PROBABILITY), COLON, TYPE_OF(0))),
    INTRINSIC("ssa.copy", 1, LIKE_ALL, .syntax = unary), PLAIN("is.constant", 1, GIVEN),
    PLAIN("annotation", 4, LIKE_FIRST), PLAIN("ptr.annotation", 5, LIKE_FIRST),
    PLAIN("var.annotation", 5, NONE),
};
// clang-format on

static bool is_named(Str name, const char *known) {
    // All but the modules start with "llvm.", so the next byte tells most apart.
    return known && known[5] == name.data[5] && str_is(name, known);
}

uint32_t op_def_find(Str name) {
    if (name.length <= strlen("llvm."))
        return OP_GENERIC;
    bool is_intrinsic = str_starts_with(name, "llvm.intr.");
    for (uint32_t def = 0; def < OPCODE_COUNT && !is_intrinsic; def++)
        if (is_named(name, op_infos[def].mlir_name))
            return op_defs[def].syntax ? def : OP_GENERIC;
    for (uint32_t def = OPCODE_COUNT; def < COUNT_OF(op_defs); def++)
        if (is_named(name, op_defs[def].name))
            return def;
    return OP_GENERIC;
}
