// The types that instructions take, which the grammar does not give, and the check against them.
//
// A signature such as "f B:TT" gives a class of types, the result, and the operands. T is the type
// at the first T or Y, and must be of the class:
//   f floats      i integers    n either      a those or bools     t integers or bools
//   v a vector of class a       d a vector of floats               w 32-bit integers
//   g at most 4 floats          c 3 or 4 floats                    s 2, 4, 8 or 16 numbers
//   I an atomic's integer       F one float   A either      p class a or a pointer     - there is
//   no T
// The other letters are:
//   S T or its element, to be splat         E T's element            2 a struct of two T
//   U integers as wide as T                 H those half as wide     J any integers
//   W 32-bit integers; as an operand, maybe one to be splat          (all with T's lanes)
//   B, Y truth with T's lanes, and b one truth: bools, or integers as OpenCL C has them
//   M a vector of T's element, to be shuffled, and = the same type as the operand before
//   w a 32-bit integer    k any integer     l a local id x a ballot  u a clock's value
//   s a scope             g a group's scope N a sub-group's c a clock's
//   m memory semantics    L those of a load R those of a store        C a constant cluster size
//   o a group operation   O one that may be clustered    D a constant before SPIR-V 1.5
//   P a pointer to T      A an atomic one   Q to W       K to E      p a generic one to bytes
//   & a pointer to events @ to device events              G a global one to bytes  Z to a flag
//   e an event            d a device event  q a queue    r a reserve id     n a named barrier
//   < a pipe to read      > one to write    | either     h pipe storage
//   i an image            y its two coordinates          v void      ? the rest is optional
#include "spirv/builtins/call.h"

// For all instructions from `first` to `last`.
typedef struct Signature {
    uint16_t first, last;
    char text[12];
} Signature;

// clang-format off
#define OPS(first, last, text) {SpvOp##first, SpvOp##last, text}
#define OP(opcode, text) OPS(opcode, opcode, text)
static const Signature core_signatures[] = {
    OPS(IsNan, SignBitSet, "f B:T"),
    OPS(Ordered, Unordered, "f B:TT"),
    OPS(FOrdEqual, FUnordGreaterThanEqual, "f B:TT"),
    OP(ControlBarrier, "- v:ssm"),
    OP(MemoryBarrier, "- v:sm"),

    OP(AtomicLoad, "A T:AsL"),
    OP(AtomicStore, "A v:AsRT"),
    OP(AtomicExchange, "A T:AsmT"),
    OP(AtomicCompareExchange, "I T:AsmLTT"),
    OPS(AtomicIIncrement, AtomicIDecrement, "I T:Asm"),
    OPS(AtomicIAdd, AtomicXor, "I T:AsmT"),
    OPS(AtomicFMinEXT, AtomicFMaxEXT, "F T:AsmT"),
    OP(AtomicFAddEXT, "F T:AsmT"),
    OP(AtomicFlagTestAndSet, "- b:Zsm"),
    OP(AtomicFlagClear, "- v:ZsR"),

    OP(VectorExtractDynamic, "v E:Tk"),
    OP(VectorInsertDynamic, "v T:TEk"),
    OP(CopyObject, "a T:T"),
    OP(SNegate, "i T:T"),
    OP(FNegate, "f T:T"),
    OP(IAdd, "i T:TT"),
    OP(FAdd, "f T:TT"),
    OP(ISub, "i T:TT"),
    OP(FSub, "f T:TT"),
    OP(IMul, "i T:TT"),
    OP(FMul, "f T:TT"),
    OPS(UDiv, SDiv, "i T:TT"),
    OP(FDiv, "f T:TT"),
    OPS(UMod, SMod, "i T:TT"),
    OPS(FRem, FMod, "f T:TT"),
    OP(VectorTimesScalar, "d T:TE"),
    OP(Dot, "d E:TT"),
    OPS(IAddCarry, SMulExtended, "i 2:TT"),
    OPS(Any, All, "v b:Y"),
    OPS(LogicalEqual, LogicalAnd, "t B:YB"),
    OP(LogicalNot, "t B:Y"),
    OP(Select, "p T:BTT"),
    OPS(IEqual, SLessThanEqual, "i B:TT"),
    OPS(ShiftRightLogical, ShiftLeftLogical, "i T:TJ"),
    OPS(BitwiseOr, BitwiseAnd, "i T:TT"),
    OP(Not, "i T:T"),
    OP(BitFieldInsert, "i T:TTkk"),
    OPS(BitFieldSExtract, BitFieldUExtract, "i T:Tkk"),
    OP(BitReverse, "i T:T"),
    OP(BitCount, "i J:T"),
    OP(GenericPtrMemSemantics, "- w:p"),
    OP(AssumeTrueKHR, "- v:b"),
    OP(ExpectKHR, "t T:TT"),
    OP(ReadClockKHR, "- u:c"),

    OP(GroupWaitEvents, "- v:gw&"),
    OPS(GroupAll, GroupAny, "- b:gb"),
    OP(GroupIAdd, "i T:goT"),
    OPS(GroupFAdd, GroupFMin, "f T:goT"),
    OPS(GroupUMin, GroupSMin, "i T:goT"),
    OP(GroupFMax, "f T:goT"),
    OPS(GroupUMax, GroupSMax, "i T:goT"),
    OP(GroupBroadcast, "a T:gTl"),
    OP(GroupIMulKHR, "i T:goT"),
    OP(GroupFMulKHR, "f T:goT"),
    OPS(GroupBitwiseAndKHR, GroupBitwiseXorKHR, "i T:goT"),
    OPS(GroupLogicalAndKHR, GroupLogicalXorKHR, "t B:goY"),
    OP(GroupNonUniformElect, "- b:N"),
    OPS(GroupNonUniformAll, GroupNonUniformAny, "- b:Nb"),
    OP(GroupNonUniformAllEqual, "a b:NT"),
    OP(GroupNonUniformBroadcast, "a T:NTD"),
    OP(GroupNonUniformBroadcastFirst, "a T:NT"),
    OP(GroupNonUniformBallot, "- x:Nb"),
    OP(GroupNonUniformInverseBallot, "- b:Nx"),
    OP(GroupNonUniformBallotBitExtract, "- b:Nxk"),
    OP(GroupNonUniformBallotBitCount, "- k:Nox"),
    OPS(GroupNonUniformBallotFindLSB, GroupNonUniformBallotFindMSB, "- k:Nx"),
    OPS(GroupNonUniformShuffle, GroupNonUniformShuffleDown, "a T:NTk"),
    OP(GroupNonUniformIAdd, "i T:NOT?C"),
    OP(GroupNonUniformFAdd, "f T:NOT?C"),
    OP(GroupNonUniformIMul, "i T:NOT?C"),
    OP(GroupNonUniformFMul, "f T:NOT?C"),
    OPS(GroupNonUniformSMin, GroupNonUniformUMin, "i T:NOT?C"),
    OP(GroupNonUniformFMin, "f T:NOT?C"),
    OPS(GroupNonUniformSMax, GroupNonUniformUMax, "i T:NOT?C"),
    OP(GroupNonUniformFMax, "f T:NOT?C"),
    OPS(GroupNonUniformBitwiseAnd, GroupNonUniformBitwiseXor, "i T:NOT?C"),
    OPS(GroupNonUniformLogicalAnd, GroupNonUniformLogicalXor, "t B:NOY?C"),
    OP(GroupNonUniformQuadBroadcast, "a T:NTD"),
    OP(GroupNonUniformRotateKHR, "a T:gTk?C"),
    OP(SubgroupShuffleINTEL, "n T:Tw"),
    OPS(SubgroupShuffleDownINTEL, SubgroupShuffleUpINTEL, "n T:TTw"),
    OP(SubgroupShuffleXorINTEL, "n T:Tw"),
    OP(SubgroupBlockReadINTEL, "i T:K"),
    OP(SubgroupBlockWriteINTEL, "i v:KT"),
    OP(SubgroupImageBlockReadINTEL, "i T:iy"),
    OP(SubgroupImageBlockWriteINTEL, "i v:iyT"),
    OP(SubgroupImageMediaBlockReadINTEL, "i T:iyww"),
    OP(SubgroupImageMediaBlockWriteINTEL, "i v:iywwT"),
    OPS(ControlBarrierArriveINTEL, ControlBarrierWaitINTEL, "- v:ssm"),
    OP(NamedBarrierInitialize, "- n:w"),
    OP(MemoryNamedBarrier, "- v:nsm"),

    OP(ReadPipe, "- w:<pww"),
    OP(WritePipe, "- w:>pww"),
    OP(ReservedReadPipe, "- w:<rwpww"),
    OP(ReservedWritePipe, "- w:>rwpww"),
    OP(ReserveReadPipePackets, "- r:<www"),
    OP(ReserveWritePipePackets, "- r:>www"),
    OP(CommitReadPipe, "- v:<rww"),
    OP(CommitWritePipe, "- v:>rww"),
    OP(IsValidReserveId, "- b:r"),
    OPS(GetNumPipePackets, GetMaxPipePackets, "- w:|ww"),
    OP(GroupReserveReadPipePackets, "- r:g<www"),
    OP(GroupReserveWritePipePackets, "- r:g>www"),
    OP(GroupCommitReadPipe, "- v:g<rww"),
    OP(GroupCommitWritePipe, "- v:g>rww"),
    OP(CreatePipeFromPipeStorage, "- |:h"),

    OP(EnqueueMarker, "- w:qw@@"),
    OPS(RetainEvent, ReleaseEvent, "- v:d"),
    OP(CreateUserEvent, "- d:"),
    OP(IsValidEvent, "- b:d"),
    OP(SetUserEventStatus, "- v:dw"),
    OP(CaptureEventProfilingInfo, "- v:dwG"),
    OP(GetDefaultQueue, "- q:"),
};
#undef OPS

// The first row that covers an instruction counts. The last ones hold for any number of operands.
#define OPS(first, last, text) {OpenCLstd_##first, OpenCLstd_##last, text}
static const Signature extended_signatures[] = {
    OP(Fract, "f T:TP"),
    OP(Frexp, "f T:TQ"),
    OP(Ilogb, "f W:T"),
    OP(Ldexp, "f T:TW"),
    OP(Lgamma_r, "f T:TQ"),
    OP(Modf, "f T:TP"),
    OP(Nan, "f T:U"),
    OP(Pown, "f T:TW"),
    OP(Remquo, "f T:TTQ"),
    OP(Rootn, "f T:TW"),
    OP(Sincos, "f T:TP"),
    OP(Cross, "c T:TT"),
    OP(Distance, "g E:TT"),
    OP(Length, "g E:T"),
    OP(Normalize, "g T:T"),
    OP(Fast_distance, "g E:TT"),
    OP(Fast_length, "g E:T"),
    OP(Fast_normalize, "g T:T"),
    OPS(U_Upsample, S_Upsample, "i T:HH"),
    OPS(SMad24, UMad24, "w T:TTT"),
    OPS(SMul24, UMul24, "w T:TT"),
    OP(Shuffle, "s T:MU"),
    OP(Shuffle2, "s T:M=U"),
    OP(Bitselect, "n T:TTT"),
    OP(Select, "n T:TTU"),
    OPS(Acos, Sign, "f T:S?SS"),
    OPS(SAbs, UMad_hi, "i T:S?SS"),
};
// clang-format on

typedef struct Match {
    Call *c;
    Type *t;
    bool is_clustered;
} Match;

static const char *find_signature(const Signature *table, size_t count, uint32_t code) {
    for (const Signature *row = table; row < table + count; row++)
        if (code >= row->first && code <= row->last)
            return row->text;
    return NULL;
}

bool has_signature(SpvOp opcode) {
    return find_signature(core_signatures, COUNT_OF(core_signatures), opcode) != NULL;
}

static bool holds_truths(Type *type) {
    return type_is_integer(type_scalar(type));
}

static bool can_be_shuffled(Type *type) {
    return holds_numbers(type) && type_is_vector(type) && type_lanes(type) != 3;
}

static bool is_of_class(Type *t, char class) {
    switch (class) {
    case 'f':
        return holds_floats(t);
    case 'i':
        return holds_integers(t);
    case 'n':
        return holds_numbers(t);
    case 'a':
        return holds_floats(t) || holds_truths(t);
    case 'p':
        return holds_floats(t) || holds_truths(t) || type_is_pointer(t);
    case 't':
        return holds_truths(t);
    case 'v':
        return type_is_vector(t);
    case 'd':
        return type_is_vector(t) && holds_floats(t);
    case 'w':
        return holds_integers(t) && type_scalar_bits(t) == 32;
    case 'g':
        return holds_floats(t) && type_lanes(t) <= 4;
    case 'c':
        return holds_floats(t) && (type_lanes(t) == 3 || type_lanes(t) == 4);
    case 's':
        return can_be_shuffled(t);
    case 'I':
        return type_is_integer(t) && t->number >= 32;
    case 'F':
        return type_is_float(t);
    case 'A':
        return type_is_float(t) || (type_is_integer(t) && t->number >= 32);
    default:
        return true;
    }
}

static Type *shaped(const Match *m, Type *element) {
    return type_shaped_like(m->c->ctx, m->t, element);
}

static bool is_pipe_for(Type *type, Access access) {
    return handle_kind(type) == HANDLE_PIPE && handle_param(type, 0) == access;
}

// For the letters that need nothing converted.
static bool fits(const Match *m, char letter, Type *type) {
    Context *ctx = m->c->ctx;
    Type *t = m->t;
    bool is_like_t = holds_integers(type) && type_lanes(type) == type_lanes(t);
    switch (letter) {
    case 'T':
        return type == t;
    case 'E':
        return type == type_scalar(t);
    case 'U':
        return is_like_t && type_scalar_bits(type) == type_scalar_bits(t);
    case 'H':
        return is_like_t && 2 * type_scalar_bits(type) == type_scalar_bits(t);
    case 'J':
        return is_like_t;
    case 'W':
        return type == shaped(m, ctx->i32);
    case 'M':
        return can_be_shuffled(type) && type->element == t->element;
    case '2':
        return type->kind == TYPE_STRUCT && type->count == 2 && type->members[0] == t &&
               type->members[1] == t;
    case 'v':
        return type->kind == TYPE_VOID;
    case 'w':
        return type == ctx->i32;
    case 'k':
        return is_scalar_integer(type);
    case 'l':
        return holds_integers(type) && type_lanes(type) <= 3;
    case 'x':
        return type == type_vector(ctx, ctx->i32, 4);
    case 'y':
        return type == type_vector(ctx, ctx->i32, 2);
    case 'u':
        return type == ctx->i64 || type == type_vector(ctx, ctx->i32, 2);
    case 'e':
        return handle_kind(type) == HANDLE_EVENT;
    case 'd':
        return handle_kind(type) == HANDLE_DEVICE_EVENT;
    case 'q':
        return handle_kind(type) == HANDLE_QUEUE;
    case 'r':
        return handle_kind(type) == HANDLE_RESERVE_ID;
    case 'n':
        return handle_kind(type) == HANDLE_NAMED_BARRIER;
    case 'h':
        return handle_kind(type) == HANDLE_PIPE_STORAGE;
    case 'i':
        return handle_kind(type) == HANDLE_IMAGE;
    case '<':
        return is_pipe_for(type, ACCESS_READ);
    case '>':
        return is_pipe_for(type, ACCESS_WRITE);
    case '|':
        return handle_kind(type) == HANDLE_PIPE;
    default:
        return false;
    }
}

static Operand to_truth(Call *c, Operand operand, Type *bools) {
    expect(c, holds_truths(operand.type) &&
                  (type_lanes(operand.type) == type_lanes(bools) || !type_is_vector(operand.type)));
    if (holds_integers(operand.type))
        operand = compare(c, SpvOpINotEqual, operand, 0);
    return splat(c, operand, bools);
}

static Operand to_splat(Call *c, Operand operand, Type *type) {
    expect(c, operand.type == type || operand.type == type_scalar(type));
    return splat(c, operand, type);
}

// Scopes and semantics are ids, which only shaders must have constant.
static Operand to_enumerant(Call *c, Operand operand) {
    expect(c, is_scalar_integer(operand.type));
    if (target_has(c->e->target, SHADERS))
        expect_constant(c, operand);
    if (operand.value && value_as_constant(operand.value) && !as_number(operand))
        fail_call(c, "has an undefined scope or memory semantics");
    return resize(c, operand, c->ctx->i32, false);
}

static Operand to_scope(Call *c, Operand operand, char letter) {
    operand = to_enumerant(c, operand);
    const Attr *scope = as_number(operand);
    uint64_t widest = letter == 'N'   ? SpvScopeSubgroup
                      : letter == 'g' ? SpvScopeWorkgroup
                      : letter == 'c' ? SpvScopeDevice
                                      : SpvScopeCrossDevice;
    uint64_t narrowest = letter == 's' ? SpvScopeInvocation : SpvScopeSubgroup;
    if (scope && (scope->number < widest || scope->number > narrowest))
        fail_call(c, "is given a scope that it cannot have");
    return operand;
}

Operand to_group_scope(Call *c, Operand scope) {
    return to_scope(c, scope, 'g');
}

static Operand to_semantics(Call *c, Operand operand, char letter) {
    enum {
        ACQUIRES = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask,
        RELEASES = SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask,
        ORDERS = ACQUIRES | RELEASES | SpvMemorySemanticsSequentiallyConsistentMask,
        MEMORIES = SpvMemorySemanticsSubgroupMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |
                   SpvMemorySemanticsCrossWorkgroupMemoryMask | SpvMemorySemanticsImageMemoryMask,
    };
    operand = to_enumerant(c, operand);
    const Attr *semantics = as_number(operand);
    if (!semantics)
        return operand;
    uint32_t memories =
        MEMORIES | (target_has(c->e->target, SHADERS) ? SpvMemorySemanticsUniformMemoryMask : 0);
    uint32_t order = semantics->number & ORDERS;
    // An order that the instruction cannot have gives way to the one that includes all others.
    if (order & (order - 1) || order & (letter == 'L' ? RELEASES : letter == 'R' ? ACQUIRES : 0))
        order = SpvMemorySemanticsSequentiallyConsistentMask;
    return word(c, order | ((uint32_t)semantics->number & memories));
}

static Operand to_group_operation(Match *m, Operand operand, char letter) {
    uint32_t operation = expect_constant(m->c, operand);
    m->is_clustered = operation == SpvGroupOperationClusteredReduce;
    if (operation > SpvGroupOperationExclusiveScan && !(m->is_clustered && letter == 'O'))
        fail_call(m->c, "is given a group operation that it cannot have");
    if (m->is_clustered)
        require_feature(m->c->e, SpvCapabilityGroupNonUniformClustered, "a clustered reduction");
    return literal(operation);
}

static Operand to_operand(Match *m, char letter, Operand operand) {
    Call *c = m->c;
    Context *ctx = c->ctx;
    switch (letter) {
    case 'S':
        return to_splat(c, operand, m->t);
    case 'W':
        return to_splat(c, operand, shaped(m, ctx->i32));
    case 'B':
    case 'Y':
        return to_truth(c, operand, shaped(m, ctx->i1));
    case 'b':
        return to_truth(c, operand, ctx->i1);
    case 's':
    case 'g':
    case 'N':
    case 'c':
        return to_scope(c, operand, letter);
    case 'm':
    case 'L':
    case 'R':
        return to_semantics(c, operand, letter);
    case 'o':
    case 'O':
        return to_group_operation(m, operand, letter);
    case 'A':
        return atomic_pointer_to(c, operand, m->t);
    case 'Z':
        return atomic_pointer_to(c, operand, ctx->i32);
    case 'P':
        return writable_pointer_to(c, operand, m->t);
    case 'Q':
        return writable_pointer_to(c, operand, shaped(m, ctx->i32));
    case 'K':
        return pointer_to(c, operand, type_scalar(m->t));
    case 'p':
        return generic_pointer_to(c, operand, ctx->i8);
    case '&':
        return writable_pointer_to(c, operand, handle_type(ctx, HANDLE_EVENT, 0));
    case '@':
        return generic_pointer_to(c, operand, handle_type(ctx, HANDLE_DEVICE_EVENT, 0));
    case 'G':
        expect(c, operand.type == ctx->pointers[SPACE_GLOBAL]);
        return pointer_to(c, operand, ctx->i8);
    case 'C':
        if (!is_scalar_integer(operand.type) || !is_power_of_two(expect_constant(c, operand)))
            fail_call(c, "needs a cluster size that is a power of two");
        return operand;
    case 'D':
        expect(c, is_scalar_integer(operand.type));
        if (!as_number(operand))
            require_version(&c->e->w, SPIRV_VERSION(1, 5), "a broadcast from a variable index");
        return operand;
    default:
        expect(c, fits(m, letter, operand.type));
        return operand;
    }
}

enum { RESULT_AT = 2, OPERANDS_AT = 4, OPERAND_LIMIT = 8 };

// Fills `out` with the operands as the instruction takes them, and returns its result's type.
static Type *match(Match *m, const char *signature, Type *result, uint32_t count,
                   const Operand *operands, Operand out[OPERAND_LIMIT]) {
    Call *c = m->c;
    const char *letters = signature + OPERANDS_AT;
    uint32_t required = (uint32_t)strcspn(letters, "?"), binder = (uint32_t)strcspn(letters, "TY");
    expect(c, count >= required && count <= strlen(letters) - (letters[required] == '?'));
    m->t = signature[RESULT_AT] == 'T' ? result
           : binder < required         ? operands[binder].type
                                       : c->ctx->i32;
    expect(c, is_of_class(m->t, signature[0]));
    for (uint32_t i = 0; i < count; i++) {
        char letter = letters[i + (i >= required)];
        expect(c, letter != '=' || operands[i].type == operands[i - 1].type);
        out[i] = letter == '=' ? operands[i] : to_operand(m, letter, operands[i]);
    }
    expect(c, !strchr(letters, 'O') || m->is_clustered == (count > required));
    if (signature[RESULT_AT] == 'B' || signature[RESULT_AT] == 'b')
        return signature[RESULT_AT] == 'B' ? shaped(m, c->ctx->i1) : c->ctx->i1;
    expect(c, fits(m, signature[RESULT_AT], result));
    return result;
}

Operand emit_checked(Call *c, SpvOp opcode, Type *result, uint32_t count, const Operand *operands) {
    const char *signature = find_signature(core_signatures, COUNT_OF(core_signatures), opcode);
    Match m = {.c = c};
    Operand matched[OPERAND_LIMIT];
    Type *type = match(&m, signature, result, count, operands, matched);
    if (signature[OPERANDS_AT] == 'A')
        require_for_atomic(c->e, opcode, m.t);
    else
        require_for_opcode(c->e, opcode);
    return from_truth(c, compute(c, opcode, type, count, matched), result);
}

Operand pass_to(Call *c, SpvOp opcode) {
    return emit_checked(c, opcode, c->result, c->count, c->args);
}

Operand pass_to_extended(Call *c, uint32_t instruction) {
    const char *signature =
        find_signature(extended_signatures, COUNT_OF(extended_signatures), instruction);
    expect(c, c->count == strlen(grammar_operands("OpenCL.std", instruction)));
    Match m = {.c = c};
    Operand matched[OPERAND_LIMIT];
    Type *type = match(&m, signature, c->result, c->count, c->args, matched);
    return compute_extended(c, instruction, type, c->count, matched);
}

Operand call_core(Call *c) {
    return pass_to(c, (SpvOp)chosen_code(c));
}

Operand call_extended(Call *c) {
    return pass_to_extended(c, chosen_code(c));
}
