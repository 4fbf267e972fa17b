// Compares Spry's intrinsics with LLVM's, through LLVM-C: names, types and attributes, with several
// choices of types for each overloaded one. Prints the differences, then the counts.
// usage: compare_intrinsics [FILE.td DIRECTORY]
#include "intrinsics/definition.h"

#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHOICES_WANTED = 4, ATTEMPTS = 400, SHOWN = 20, MOST_PARTS = 80 };

typedef struct Comparison {
    Host host;
    Context ctx;
    LLVMContextRef llvm;
    char **files;
    VEC(Type *) types; // to choose from
    uint64_t random;
    unsigned compared, declarations, only_in_spry, differences;
    bool is_quiet;
    // The instance being tried.
    Instance instance;
} Comparison;

static void print_diagnostic(void *user, const Diagnostic *diagnostic) {
    Comparison *c = user;
    if (c->is_quiet)
        return;
    printf("%s\n", diagnostic->message.data);
    c->differences++;
}

static LLVMTypeRef to_llvm(Comparison *c, const Type *type) {
    static LLVMTypeRef (*const simple[])(LLVMContextRef) = {
        [TYPE_VOID] = LLVMVoidTypeInContext,         [TYPE_HALF] = LLVMHalfTypeInContext,
        [TYPE_BFLOAT] = LLVMBFloatTypeInContext,     [TYPE_FLOAT] = LLVMFloatTypeInContext,
        [TYPE_DOUBLE] = LLVMDoubleTypeInContext,     [TYPE_X86_FP80] = LLVMX86FP80TypeInContext,
        [TYPE_FP128] = LLVMFP128TypeInContext,       [TYPE_PPC_FP128] = LLVMPPCFP128TypeInContext,
        [TYPE_METADATA] = LLVMMetadataTypeInContext, [TYPE_TOKEN] = LLVMTokenTypeInContext,
        [TYPE_X86_AMX] = LLVMX86AMXTypeInContext};
    LLVMTypeRef members[MOST_PARTS], element = type->element ? to_llvm(c, type->element) : NULL;
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = to_llvm(c, type->members[i]);
    unsigned number = (unsigned)type->number;
    switch (type->kind) {
    case TYPE_INTEGER:
        return LLVMIntTypeInContext(c->llvm, number);
    case TYPE_POINTER:
        return LLVMPointerTypeInContext(c->llvm, number);
    case TYPE_VECTOR:
        return (type->flags & TYPE_IS_SCALABLE ? LLVMScalableVectorType : LLVMVectorType)(element,
                                                                                          number);
    case TYPE_ARRAY:
        return LLVMArrayType2(element, number);
    case TYPE_FUNCTION:
        return LLVMFunctionType(element, members, type->count, !!(type->flags & TYPE_IS_VARARG));
    case TYPE_STRUCT:
        if (type->flags & TYPE_IS_IDENTIFIED)
            return LLVMGetTypeByName2(c->llvm, type_name(type).data);
        return LLVMStructTypeInContext(c->llvm, members, type->count, false);
    case TYPE_TARGET:
        return LLVMTargetExtTypeInContext(c->llvm, type_name(type).data, members, type->count,
                                          (unsigned *)type_target_numbers(type)->ints,
                                          type_target_numbers(type)->count);
    default:
        return simple[type->kind](c->llvm);
    }
}

static void make_types(Comparison *c) {
    Context *ctx = &c->ctx;
    Type *named = type_identified_struct(ctx, STR("pair.of"));
    LLVMStructCreateNamed(c->llvm, "pair.of");
    Type *scalars[] = {ctx->i1,  ctx->i8,  ctx->i16, ctx->i32,         ctx->i64,
                       ctx->f16, ctx->f32, ctx->f64, ctx->pointers[0], ctx->pointers[3]};
    Type *others[] = {
        type_integer(ctx, 37),
        type_simple(ctx, TYPE_BFLOAT),
        type_simple(ctx, TYPE_X86_FP80),
        type_simple(ctx, TYPE_FP128),
        type_simple(ctx, TYPE_PPC_FP128),
        type_array(ctx, named, 5),
        type_struct(ctx, LIST(Type *, ctx->i32, type_vector(ctx, ctx->f32, 3)), false),
        type_target(ctx, STR("spirv.Thing"), LIST(Type *, ctx->f32, named), LIST(int32_t, 5, 0))};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        vec_push(&ctx->arena, &c->types, others[i]);
    // 840 has every divisor up to 8.
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        Type scalable = {TYPE_VECTOR, TYPE_IS_SCALABLE, .number = 8, .element = scalars[i]};
        vec_push(&ctx->arena, &c->types, scalars[i]);
        vec_push(&ctx->arena, &c->types, type_vector(ctx, scalars[i], 840));
        vec_push(&ctx->arena, &c->types, type_get(ctx, &scalable));
    }
}

static void differ(Comparison *c, const char *name, const char *what) {
    if (c->differences++ < SHOWN)
        printf("%s: LLVM has another %s\n", name, what);
}

static LLVMAttributeRef attribute_to_llvm(Comparison *c, Str name, const Attr *value) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name.data, name.length);
    if (value->code != ATTR_ARRAY)
        return LLVMCreateEnumAttribute(c->llvm, kind, value->number);
    return LLVMCreateConstantRangeAttribute(c->llvm, kind, (unsigned)value->items[0]->type->number,
                                            const_words(value->items[0]),
                                            const_words(value->items[1]));
}

// LLVM's attributes are uniqued, so they compare as pointers.
static bool same_attributes(Comparison *c, const Attr *ours, LLVMValueRef function,
                            unsigned index) {
    LLVMAttributeRef theirs[MOST_PARTS];
    unsigned count = LLVMGetAttributeCountAtIndex(function, index), found = 0;
    LLVMGetAttributesAtIndex(function, index, theirs);
    for (uint32_t i = 0; ours && i < ours->count; i += 2) {
        LLVMAttributeRef wanted =
            attribute_to_llvm(c, attr_str(ours->items[i]), ours->items[i + 1]);
        for (unsigned j = 0; j < count; j++)
            found += theirs[j] == wanted;
    }
    return found == count && count == (ours ? ours->count / 2 : 0);
}

static void compare_instance(Comparison *c, unsigned llvm_id) {
    Instance *ours = &c->instance;
    LLVMTypeRef types[OVERLOAD_LIMIT];
    for (uint32_t i = 0; i < ours->overloads.count; i++)
        types[i] = to_llvm(c, ours->overloads.types[i]);
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", c->llvm);
    LLVMValueRef theirs =
        LLVMGetIntrinsicDeclaration(module, llvm_id, types, ours->overloads.count);

    Text text = {.arena = &c->ctx.scratch};
    mangle_instance(&text, ours);
    Str name = text_str(&text), their_name;
    their_name.data = LLVMGetValueName2(theirs, &their_name.length);
    if (!str_equal(name, their_name))
        differ(c, name.data, "name");
    unsigned their_lookup = LLVMLookupIntrinsicID(name.data, name.length);
    if ((intrinsic_lookup(&c->ctx, name) == ours->intrinsic.id) != (their_lookup == llvm_id))
        differ(c, name.data, "result of looking it up");
    if (to_llvm(c, ours->type) != LLVMGlobalGetValueType(theirs))
        differ(c, name.data, "type");
    Attr *attributes = intrinsic_attributes(&c->ctx, &ours->intrinsic, ours->type);
    for (uint32_t i = 0; i < ATTRIBUTES_OF_PARAMS + ours->type->count; i++)
        if (!same_attributes(c, attributes_at(attributes, i), theirs, i - 1))
            differ(c, name.data, i ? "parameter or result attribute" : "function attribute");
    LLVMDisposeModule(module);
    c->declarations++;
}

static bool suits(Type *type, const Descriptor *descriptor) {
    Type *scalar = type_scalar(type);
    if (descriptor->kind == DESCRIPTOR_ANY_POINTERS)
        return type_is_vector(type) && type_is_pointer(scalar);
    bool by_kind[] = {true, type_is_integer(scalar), type_is_float(scalar), type_is_vector(type),
                      type_is_pointer(type)};
    return by_kind[descriptor->mode];
}

static void choose_types(void *argument) {
    Comparison *c = argument;
    Instance *instance = &c->instance;
    Overloads *chosen = &instance->overloads;
    Descriptors signature = instance->intrinsic.signature;
    chosen->count = 0;
    for (const Descriptor *d = signature.next; d < signature.end; d++) {
        if (d->kind != DESCRIPTOR_ANY_POINTERS &&
            (d->kind != DESCRIPTOR_ARGUMENT || d->mode == OVERLOAD_MATCH))
            continue;
        do {
            c->random = hash_mix(c->random, 1);
            chosen->types[chosen->count] = c->types.items[c->random % c->types.count];
        } while (!suits(chosen->types[chosen->count], d));
        chosen->count++;
    }
    instance->type = intrinsic_type(&c->ctx, &instance->intrinsic, chosen->count, chosen->types);
}

// LLVM gives a range to any type, and then makes nonsense of one that is no integer.
static bool has_range_on_other_type(const Instance *instance) {
    for (const IntrinsicMark *mark = instance->intrinsic.marks; mark->kind != MARK_END; mark++) {
        const Type *type = instance->type;
        if (mark->kind == MARK_Range &&
            !type_is_integer(
                type_scalar(mark->position ? type->members[mark->position - 1] : type->element)))
            return true;
    }
    return false;
}

static void compare_intrinsic(Comparison *c, uint32_t id) {
    Intrinsic intrinsic = c->instance.intrinsic = intrinsic_get(&c->ctx, id);
    unsigned llvm_id = LLVMLookupIntrinsicID(intrinsic.name.data, intrinsic.name.length);
    Str their_name = {0};
    char *copy =
        llvm_id ? LLVMIntrinsicCopyOverloadedName(llvm_id, NULL, 0, &their_name.length) : 0;
    their_name.data = copy;
    bool is_shared = str_equal(their_name, intrinsic.name);
    free(copy);
    c->compared += is_shared;
    c->only_in_spry += !is_shared;
    if (!is_shared)
        return;
    if (!intrinsic.row->overload_count != !LLVMIntrinsicIsOverloaded(llvm_id))
        differ(c, intrinsic.name.data, "idea of whether it is overloaded");

    Type *seen[CHOICES_WANTED];
    unsigned count = 0, wanted = intrinsic.row->overload_count ? CHOICES_WANTED : 1;
    for (unsigned attempt = 0; count < wanted && attempt < ATTEMPTS; attempt++) {
        bool is_new = host_try(&c->host, choose_types, c) && !has_range_on_other_type(&c->instance);
        for (unsigned i = 0; i < count; i++)
            is_new &= seen[i] != c->instance.type;
        if (!is_new)
            continue;
        seen[count++] = c->instance.type;
        compare_instance(c, llvm_id);
    }
    if (count < MIN(wanted, 2))
        differ(c, intrinsic.name.data, "range of types, perhaps: too few could be chosen");
}

static void compare_all(void *argument) {
    Comparison *c = argument;
    context_init(&c->ctx, &c->host, NULL);
    if (c->files)
        intrinsics_load(&c->ctx, str_from(c->files[0]), (Str){0}, LIST(Str, str_from(c->files[1])));
    make_types(c);
    c->is_quiet = true;
    for (uint32_t id = 1; id < intrinsic_count(&c->ctx); id++) {
        ArenaMark mark = arena_mark(&c->ctx.scratch);
        compare_intrinsic(c, id);
        arena_rewind(&c->ctx.scratch, mark);
    }
}

int main(int argc, char **argv) {
    Comparison c = {.llvm = LLVMContextCreate(), .files = argc == 3 ? argv + 1 : NULL, .random = 7};
    c.host = (Host){.report = print_diagnostic, .report_user = &c};
    bool finished = host_try(&c.host, compare_all, &c);
    printf("%u intrinsics in %u declarations, %u only in Spry, %u differences\n", c.compared,
           c.declarations, c.only_in_spry, c.differences);
    context_release(&c.ctx);
    LLVMContextDispose(c.llvm);
    return !finished || c.differences;
}
