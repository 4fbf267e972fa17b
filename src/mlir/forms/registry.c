// Finds dialects and their rows by name. A context makes a row's Form when it first meets the name.
#include "mlir/forms/form.h"

#include "support/map.h"

#define LIST_DIALECT(name) &name##_dialect,
const Dialect *const dialects[] = {FOR_EACH_DIALECT(LIST_DIALECT) NULL};

const Dialect *dialect_find(Str name) {
    for (const Dialect *const *dialect = dialects; *dialect && name.length; dialect++)
        if (*(*dialect)->name == *name.data && str_is(name, (*dialect)->name))
            return *dialect;
    return NULL;
}

const Row *row_find(Str name, const Dialect **dialect) {
    *dialect = dialect_find(str_take_until(&name, '.'));
    for (const Row *row = *dialect ? (*dialect)->rows : NULL; row && row->name; row++)
        if (str_is(name, row->name))
            return row;
    return NULL;
}

const LeftOut *left_out_find(Str name) {
    const Dialect *dialect = dialect_find(str_take_until(&name, '.'));
    for (const LeftOut *row = dialect ? dialect->left_out : NULL; row && row->names; row++)
        if (words_include(row->names, name))
            return row;
    return NULL;
}

const Form *form_find(Context *ctx, Str name) {
    if (str_starts_with(name, "llvm."))
        return NULL;
    Form *form = ctx->mlir_forms ? strmap_get(ctx->mlir_forms, name).pointer : NULL;
    const Dialect *dialect = NULL;
    const Row *row = form ? NULL : row_find(name, &dialect);
    if (!row)
        return form;
    form = NEW(&ctx->arena, Form);
    *form = (Form){row, dialect, .name = attr_string(ctx, name)};
    form_read_signature(ctx, form);
    for (const Part *part = form->parts; part < form->parts + form->part_count; part++)
        if (part->arity == ARITY_ANY)
            form->lists[part->role] = part;
    if (row->format)
        form_read_format(ctx, form);
    if (!ctx->mlir_forms)
        ctx->mlir_forms = NEW(&ctx->arena, StrMap);
    return strmap_slot(&ctx->arena, ctx->mlir_forms, attr_str(form->name))->pointer = form;
}

bool words_include(const char *words, Str word) {
    for (Str rest = str_from(words); rest.length;) {
        Str listed = str_take_until(&rest, ' ');
        Str compared = word;
        if (str_take_suffix(&listed, "*"))
            compared.length = MIN(word.length, listed.length);
        if (str_equal(listed, compared))
            return true;
    }
    return false;
}
