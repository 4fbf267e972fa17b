// gpu.func. Its attributions become variables, so a host passes nothing for them.
#include "mlir/dialects/gpu/gpu.h"

#include "mlir/forms/syntax.h"

// Among the arguments of the entry block, where they follow the parameters.
static Span attributions(const Op *op, bool are_private) {
    uint32_t first = (uint32_t)attribute_of(op, "function_type")->type->number;
    uint32_t shared = (uint32_t)number_of(op, "workgroup_attributions");
    if (are_private)
        return (Span){first + shared, body_of(op, 0)->arg_count - first - shared};
    return (Span){first, shared};
}

// ---- Syntax

static uint32_t read_attributions(FormReader *f, const char *keyword, const char *notes) {
    Parser *p = f->p;
    uint32_t base = p->attrs.count;
    if (!parser_take_keyword(p, keyword))
        return 0;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        if (parser_peek(p) != '%')
            parser_expected(p, "a value's name");
        read_parameter(f);
    }
    uint32_t count = p->attrs.count - base;
    give_dictionaries(f, notes, base);
    return count;
}

void parse_attributions(FormReader *f, const char *const *parts) {
    uint32_t count = read_attributions(f, "workgroup", parts[1]);
    give_attribute(f, parts[0], const_int(f->ctx, f->ctx->i64, count));
    read_attributions(f, "private", parts[2]);
}

static void write_attributions(Writer *w, const Op *op, const char *opening, Span span,
                               const Attr *notes) {
    for (uint32_t i = 0; i < span.count; i++) {
        const Argument *argument = body_of(op, 0)->args[span.first + i];
        print_text(w->p, i ? ", " : opening);
        print_value_name(w, &argument->value);
        print_text(w->p, " : ");
        print_type(w->p, argument->type);
        write_parameter_notes(w, NULL, notes, i);
    }
    print_text(w->p, span.count ? ")" : "");
}

void print_attributions(Writer *w, const Op *op, const char *const *parts) {
    write_attributions(w, op, " workgroup(", attributions(op, false), attribute_of(op, parts[1]));
    write_attributions(w, op, " private(", attributions(op, true), attribute_of(op, parts[2]));
}

// ---- Checks

static void check_attributions(Verifier *v, const Op *op, Span span, uint64_t space) {
    const Enum *spaces = enum_find(STR("address_space"));
    for (uint32_t i = 0; i < span.count; i++) {
        const Type *type = body_of(op, 0)->args[span.first + i]->type;
        REQUIRE(v, op, type->kind == TYPE_MEMREF, "needs its attributions to be memrefs");
        const Attr *named = type_as_shaped(type).space;
        REQUIRE(v, op, enum_of(named) != spaces || named->number == space,
                "needs this attribution to be in %.*s memory: %s",
                STR_ARG(enum_case_name(spaces, space)), mlir_type_text(v->ctx, type));
    }
}

void check_gpu_function(Verifier *v, const Op *op) {
    check_function(v, op);
    const Type *type = attribute_of(op, "function_type")->type;
    const Attr *size = attribute_of(op, "known_block_size");
    REQUIRE(v, op, attribute_of(op, "sym_name"), "needs the attribute 'sym_name'");
    REQUIRE(v, op, !attribute_of(op, "gpu.kernel") || type->count == type->number,
            "cannot have results if it is a kernel");
    REQUIRE(v, op,
            number_of(op, "workgroup_attributions") <= body_of(op, 0)->arg_count - type->number,
            "needs an argument in its entry block for each attribution");
    REQUIRE(v, op, !size || size->count == 3, "needs three numbers in 'known_block_size'");
    check_attributions(v, op, attributions(op, false), NAMED_WORKGROUP);
    check_attributions(v, op, attributions(op, true), NAMED_PRIVATE);
}

// ---- Import

SymbolFacts describe_gpu_function(Importer *im, const Op *op) {
    bool is_kernel = attribute_of(op, "gpu.kernel");
    Type *type = import_function_type(im, attribute_of(op, "function_type")->type, is_kernel);
    return (SymbolFacts){OP_FUNC, type, im->module->layout.program_space, .is_kernel = is_kernel};
}

Symbol *add_workgroup_variable(Importer *im, const char *name, Type *type) {
    Symbol *variable = module_add(im->module, OP_GLOBAL, str_from(name), type, SPACE_LOCAL);
    variable->linkage = LINKAGE_INTERNAL;
    variable->initializer = const_undef(im->ctx, type);
    variable->op->origin = im->op->origin;
    op_set_alignment(variable->op, layout_alignment(&im->module->layout, type));
    return variable;
}

// As in MLIR, its size reads as 0.
Value *import_dynamic_shared_memory(Importer *im, const Op *op) {
    enum { ALIGNMENT = 16 };
    if (!im->dynamic_shared_memory) {
        Symbol *array = module_add(im->module, OP_GLOBAL, STR("dynamic_shared_memory"),
                                   type_array(im->ctx, im->ctx->i8, 0), SPACE_LOCAL);
        op_set_alignment(array->op, ALIGNMENT);
        im->dynamic_shared_memory = array;
    }
    Memref *memref = memref_of_type(im, op->type);
    memref->base = symbol_value(im->dynamic_shared_memory);
    memref->sizes[0] = build_index(im, 0);
    bind_memref(im, &op->value, memref);
    return NULL;
}

static void import_attribution(Importer *im, const Argument *argument, const Attr *notes,
                               bool is_private) {
    Memref *memref = memref_of_type(im, argument->type);
    int64_t count = shaped_element_count(argument->type);
    if (count < 0 || type_as_shaped(argument->type).layout)
        import_fail(im, "an attribution needs a static shape and no layout, unlike %s",
                    mlir_type_text(im->ctx, argument->type));
    Type *array = type_array(im->ctx, memref->element, (uint64_t)count);
    const Attr *asked =
        attr_is(notes, ATTR_DICTIONARY) ? dictionary_find(notes, STR("llvm.align")) : NULL;
    uint64_t alignment = layout_alignment(&im->module->layout, array);
    if (attr_is(asked, ATTR_INTEGER) && is_power_of_two(asked->number))
        alignment = MAX(alignment, asked->number);
    if (is_private) {
        memref->base = build_alloca(&im->b, array, alignment);
    } else {
        Str name = arena_format(im->arena, "%s.workgroup", im->symbol->name->bytes);
        Symbol *variable = add_workgroup_variable(im, name.data, array);
        op_set_alignment(variable->op, alignment);
        memref->base = symbol_value(variable);
    }
    bind_memref(im, &argument->value, memref);
}

static void import_attributions(Importer *im, const Op *op, const char *notes, bool are_private) {
    Span span = attributions(op, are_private);
    for (uint32_t i = 0; i < span.count; i++)
        import_attribution(im, body_of(op, 0)->args[span.first + i],
                           attributes_at(attribute_of(op, notes), i), are_private);
}

Value *import_gpu_function(Importer *im, const Op *op) {
    begin_function(im, op);
    import_attributions(im, op, "workgroup_attrib_attrs", false);
    import_attributions(im, op, "private_attrib_attrs", true);
    end_function(im, op);
    return NULL;
}
