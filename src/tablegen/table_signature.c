// Turns an intrinsic's lists of LLVMType records into type descriptors.
//
// It goes by the names of classes and value types, not by fields, so the vocabulary may be Spry's
// or that of any LLVM release.
#include "support/limits.h"
#include "tablegen/table_parts.h"

typedef struct SignatureEncoder {
    RowDraft *draft;
    // LLVMMatchType counts only the `any` types, but vectors of any pointers are overloads too.
    uint32_t any_count, next_overload;
    struct {
        uint16_t overload;
        uint8_t kind;
    } any[2 * INTRINSIC_TYPE_LIMIT];
} SignatureEncoder;

static const struct {
    char name[15];
    Descriptor descriptor;
} value_types[] = {
    {"isVoid", {DESCRIPTOR_VARARG}},
    {"f16", {DESCRIPTOR_HALF}},
    {"bf16", {DESCRIPTOR_BFLOAT}},
    {"f32", {DESCRIPTOR_FLOAT}},
    {"f64", {DESCRIPTOR_DOUBLE}},
    {"f128", {DESCRIPTOR_QUAD}},
    {"ppcf128", {DESCRIPTOR_PPC_QUAD}},
    {"x86mmx", {DESCRIPTOR_MMX}},
    {"x86amx", {DESCRIPTOR_AMX}},
    {"aarch64svcount", {DESCRIPTOR_SVCOUNT}},
    {"token", {DESCRIPTOR_TOKEN}},
    {"MetadataVT", {DESCRIPTOR_METADATA}},
    {"OtherVT", {DESCRIPTOR_STRUCT}},
    {"iPTR", {DESCRIPTOR_POINTER}},
    {"externref", {DESCRIPTOR_POINTER, .number = 10}},
    {"funcref", {DESCRIPTOR_POINTER, .number = 20}},
    {"Any", {DESCRIPTOR_ARGUMENT, OVERLOAD_ANY}},
    {"iAny", {DESCRIPTOR_ARGUMENT, OVERLOAD_INTEGER}},
    {"fAny", {DESCRIPTOR_ARGUMENT, OVERLOAD_FLOAT}},
    {"vAny", {DESCRIPTOR_ARGUMENT, OVERLOAD_VECTOR}},
    {"pAny", {DESCRIPTOR_ARGUMENT, OVERLOAD_POINTER}},
    {"iPTRAny", {DESCRIPTOR_ARGUMENT, OVERLOAD_POINTER}},
};

// The classes that derive from LLVMMatchType.
static const struct {
    char name[30];
    uint8_t kind;
} derived_types[] = {
    {"LLVMScalarOrSameVectorWidth", DESCRIPTOR_SAME_LENGTH},
    {"LLVMVectorSameWidth", DESCRIPTOR_SAME_LENGTH},
    {"LLVMExtendedType", DESCRIPTOR_EXTENDED},
    {"LLVMTruncatedType", DESCRIPTOR_TRUNCATED},
    {"LLVMOneNthElementsVectorType", DESCRIPTOR_ONE_NTH},
    {"LLVMHalfElementsVectorType", DESCRIPTOR_ONE_NTH},
    {"LLVMVectorOfAnyPointersToElt", DESCRIPTOR_ANY_POINTERS},
    {"LLVMVectorElementType", DESCRIPTOR_ELEMENT},
    {"LLVMSubdivide2VectorType", DESCRIPTOR_SUBDIVIDE_2},
    {"LLVMSubdivide4VectorType", DESCRIPTOR_SUBDIVIDE_4},
    {"LLVMVectorOfBitcastsToInt", DESCRIPTOR_BITCASTS},
    {"LLVMPointerTo", DESCRIPTOR_POINTER_TO},
    {"LLVMPointerToElt", DESCRIPTOR_POINTER_TO},
    {"LLVMVectorOfPointersToElt", DESCRIPTOR_POINTERS_TO_ELEMENT},
};

static void add(SignatureEncoder *signature, Descriptor descriptor) {
    vec_push(signature->draft->arena, &signature->draft->descriptors, descriptor);
}

static Str value_type_name(const SignatureEncoder *signature, const TdRecord *type) {
    const TdValue *arguments = td_arguments(type, "LLVMType");
    return td_record_name(row_item(signature->draft, arguments, 0, TD_RECORD)->record);
}

static const Descriptor *find_value_type(Str name) {
    for (size_t i = 0; i < COUNT_OF(value_types); i++)
        if (str_is(name, value_types[i].name))
            return &value_types[i].descriptor;
    return NULL;
}

static void note_overloads(SignatureEncoder *signature, const TdValue *types) {
    for (uint32_t i = 0; types && i < types->count; i++) {
        const TdRecord *type = row_item(signature->draft, types, i, TD_RECORD)->record;
        const Descriptor *known = find_value_type(value_type_name(signature, type));
        if (known && known->kind == DESCRIPTOR_ARGUMENT) {
            signature->any[signature->any_count].overload = (uint16_t)signature->next_overload++;
            signature->any[signature->any_count++].kind = known->mode;
        } else if (td_arguments(type, "LLVMVectorOfAnyPointersToElt")) {
            signature->next_overload++;
        }
    }
}

// Such as i32, v4f32 or nxv2i64.
static void add_value_type(SignatureEncoder *signature, Str name) {
    Str rest = name;
    uint64_t number = 0;
    bool is_scalable = str_take_prefix(&rest, "nx");
    bool is_vector = str_take_prefix(&rest, "v") && str_take_number(&rest, &number) && number &&
                     number <= LIMIT_VECTOR_LENGTH;
    if (is_vector)
        add(signature, (Descriptor){DESCRIPTOR_VECTOR, is_scalable, .number = (uint32_t)number});
    else
        rest = name;
    const Descriptor *known = find_value_type(rest);
    if (known && known->kind == DESCRIPTOR_ARGUMENT && !is_vector)
        add(signature,
            (Descriptor){known->kind, known->mode, (uint16_t)signature->next_overload++});
    else if (known && known->kind != DESCRIPTOR_ARGUMENT)
        add(signature, *known);
    else if (str_take_prefix(&rest, "i") && str_take_number(&rest, &number) && !rest.length &&
             number && number < LIMIT_INTEGER_BITS)
        add(signature, (Descriptor){DESCRIPTOR_INTEGER, .number = (uint32_t)number});
    else
        row_fail(signature->draft, "uses the value type '%.*s', which an intrinsic cannot have",
                 STR_ARG(name));
}

static void add_type(SignatureEncoder *signature, const TdRecord *type, bool is_element);

static void add_derived_type(SignatureEncoder *signature, const TdRecord *type,
                             const TdValue *match, bool is_element) {
    RowDraft *draft = signature->draft;
    int64_t index = row_item(draft, match, 0, TD_INT)->integer;
    if ((uint64_t)index >= signature->any_count)
        row_fail(draft, "refers to overloaded type %lld, but has %u of them", (long long)index,
                 signature->any_count);
    Descriptor descriptor = {DESCRIPTOR_ARGUMENT, OVERLOAD_MATCH, signature->any[index].overload};
    const TdValue *arguments = NULL;
    for (size_t i = 0; !arguments && i < COUNT_OF(derived_types); i++) {
        arguments = td_arguments(type, derived_types[i].name);
        descriptor.kind = arguments ? derived_types[i].kind : DESCRIPTOR_ARGUMENT;
    }
    if (descriptor.kind == DESCRIPTOR_ONE_NTH)
        descriptor.number =
            arguments->count < 2 ? 2 : (uint32_t)row_number(draft, arguments, 1, 1, UINT16_MAX);
    if (descriptor.kind == DESCRIPTOR_ANY_POINTERS)
        descriptor.number = signature->next_overload++;
    if (descriptor.kind == DESCRIPTOR_SAME_LENGTH)
        descriptor.mode = signature->any[index].kind;
    add(signature, descriptor);
    if (descriptor.kind != DESCRIPTOR_SAME_LENGTH)
        return;
    if (is_element)
        row_fail(draft, "has a vector of vectors");
    uint32_t overloads = signature->next_overload;
    add_type(signature, row_item(draft, arguments, 1, TD_RECORD)->record, true);
    if (signature->next_overload != overloads)
        row_fail(draft, "has a vector of the same width whose element is overloaded");
}

static void add_type(SignatureEncoder *signature, const TdRecord *type, bool is_element) {
    const TdValue *match = td_arguments(type, "LLVMMatchType");
    const TdValue *pointer = td_arguments(type, "LLVMQualPointerType");
    const TdValue *encoding = td_field(type, "Sig");
    if (match) {
        add_derived_type(signature, type, match, is_element);
    } else if (pointer) {
        int64_t space = row_number(signature->draft, pointer, pointer->count - 1, 0, 0xFFFFFF);
        add(signature, (Descriptor){DESCRIPTOR_POINTER, .number = (uint32_t)space});
    } else if (is_element || !encoding || encoding->count) {
        // LLVM 22 has no encoding for exnref, and leaves it out of signatures.
        add_value_type(signature, value_type_name(signature, type));
    }
}

// Void and `...` are the same value type. A void result is none.
static void add_types(SignatureEncoder *signature, const TdValue *types, bool are_results) {
    RowDraft *draft = signature->draft;
    for (uint32_t i = 0; types && i < types->count; i++) {
        uint32_t start = draft->descriptors.count;
        add_type(signature, types->items[i]->record, false);
        if (start == draft->descriptors.count) {
            if (are_results && types->count > 1)
                row_fail(draft, "has a result that LLVM cannot encode");
            continue;
        }
        if (vec_last(&draft->descriptors).kind != DESCRIPTOR_VARARG)
            continue;
        if (start + 1 != draft->descriptors.count || i + 1 != types->count || (are_results && i))
            row_fail(draft, "has a void or vararg type that is not the last parameter");
        if (start == 0)
            vec_last(&draft->descriptors).kind = DESCRIPTOR_VOID;
    }
}

uint32_t row_describe_signature(RowDraft *draft, const TdValue *results, const TdValue *params) {
    uint32_t result_count = results ? results->count : 0;
    if (result_count > INTRINSIC_TYPE_LIMIT || (params && params->count > INTRINSIC_TYPE_LIMIT))
        row_fail(draft, "has more than %d results or parameters", INTRINSIC_TYPE_LIMIT);
    SignatureEncoder signature = {.draft = draft};
    note_overloads(&signature, results);
    note_overloads(&signature, params);
    signature.next_overload = 0;

    draft->descriptors.count = 0;
    if (result_count != 1)
        add(&signature, (Descriptor){result_count ? DESCRIPTOR_STRUCT : DESCRIPTOR_VOID,
                                     .number = result_count});
    add_types(&signature, results, true);
    add_types(&signature, params, false);
    if (!draft->descriptors.count)
        add(&signature, (Descriptor){DESCRIPTOR_VOID});
    add(&signature, (Descriptor){DESCRIPTOR_END});
    return signature.next_overload;
}
