// The names of values and blocks while text is read, and their scopes.
#include "mlir/text/reader.h"

Str value_name_key(Reader *r, ValueName name) {
    if (!name.result)
        return name.name;
    Text key = {.arena = r->arena};
    text_put_str(&key, name.name);
    text_put_char(&key, '#');
    text_put_unsigned(&key, name.result);
    return text_str(&key);
}

static Binding *find_named_binding(Reader *r, ValueName name) {
    MapValue *slot = strmap_slot(r->arena, &r->named, value_name_key(r, name));
    if (!slot->pointer)
        slot->pointer = NEW(r->arena, Binding);
    return slot->pointer;
}

// Numbers index an array, unless it would outgrow the text. A name that starts with a digit has
// only digits.
static inline Binding *find_binding(Reader *r, ValueName name) {
    enum { MOST_DIGITS = 9 };
    const char *digit = name.name.data, *end = digit + name.name.length;
    if (name.result || !is_digit(*digit) || name.name.length > (*digit == '0' ? 1 : MOST_DIGITS))
        return find_named_binding(r, name);
    uint32_t number = 0;
    while (digit < end)
        number = number * 10 + (uint32_t)(*digit++ - '0');
    if (UNLIKELY(number >= r->numbered.count)) {
        if (number >= r->p->text.length / sizeof(Binding))
            return find_named_binding(r, name);
        vec_extend_to(r->arena, &r->numbered, number + 1);
    }
    return &r->numbered.items[number];
}

static bool is_live(const Reader *r, const Binding *binding) {
    return binding->value && r->scope_is_open.items[binding->scope];
}

static bool is_visible(const Reader *r, const Binding *binding) {
    return is_live(r, binding) && binding->scope >= r->scope.isolation;
}

static void bind(Reader *r, ValueName name, Binding *binding, Value *value, uint32_t scope) {
    if (is_live(r, binding) && !is_visible(r, binding))
        vec_push(r->arena, &r->hidden, (Hidden){name, *binding});
    *binding = (Binding){value, scope};
}

Scope scope_open(Reader *r, bool is_isolated) {
    Scope outer = r->scope;
    uint32_t id = r->scope_is_open.count;
    vec_push(r->arena, &r->scope_is_open, true);
    r->scope = (Scope){.id = id,
                       .isolation = is_isolated ? id : outer.isolation,
                       .first_label = r->labels.count,
                       .first_forward = r->forwards.count,
                       .first_hidden = r->hidden.count};
    return outer;
}

static void close_isolation(Reader *r) {
    for (uint32_t i = r->scope.first_forward; i < r->forwards.count; i++) {
        ValueName use = r->forwards.items[i];
        // A value of a closed scope is gone if the operation around it was passed over.
        const Binding *binding = find_binding(r, use);
        if (is_live(r, binding) && binding->value->value_kind == VALUE_PLACEHOLDER &&
            !r->unread.length)
            parser_fail_at(r->p, use.name.data - 1, "the value %%%.*s is not defined%s",
                           STR_ARG(use.name), use.result ? " with so many results" : "");
    }
    r->forwards.count = r->scope.first_forward;
    while (r->hidden.count > r->scope.first_hidden) {
        Hidden hidden = vec_pop(&r->hidden);
        *find_binding(r, hidden.name) = hidden.binding;
    }
}

void scope_close(Reader *r, Scope outer) {
    for (uint32_t i = r->scope.first_label; i < r->labels.count; i++) {
        Label label = r->labels.items[i];
        if (!label.block->region && !r->unread.length)
            parser_fail_at(r->p, label.name.data - 1, "the block ^%.*s is not defined",
                           STR_ARG(label.name));
    }
    r->labels.count = r->scope.first_label;
    if (r->scope.isolation == r->scope.id)
        close_isolation(r);
    r->scope_is_open.items[r->scope.id] = false;
    r->scope = outer;
}

ValueName parse_value_name(Reader *r) {
    Parser *p = r->p;
    ValueName use = {.name = parse_suffix_name(p, '%')};
    char next = parser_peek_at(p, 1);
    if (parser_peek(p) == '#' && next >= '0' && next <= '9') {
        p->cursor++;
        use.result = (uint32_t)parse_unsigned(p, UINT32_MAX);
    }
    return use;
}

// The results of an operation that could not be read have no type.
static bool types_agree(const Value *value, const Type *type) {
    return value->type == type || !value->type || !type;
}

Value *visible_value(Reader *r, Str name) {
    const Binding *binding = find_binding(r, (ValueName){name});
    return is_visible(r, binding) ? binding->value : NULL;
}

Value *lookup_value(Reader *r, ValueName use) {
    Binding *binding = find_binding(r, use);
    if (!is_visible(r, binding)) {
        bind(r, use, binding, placeholder_create(r->ctx, use.type), r->scope.isolation);
        vec_push(r->arena, &r->forwards, use);
    }
    if (!types_agree(binding->value, use.type))
        parser_fail_at(r->p, use.name.data - 1, "%%%.*s is used as %s here, but is %s",
                       STR_ARG(use.name), type_text(r->ctx, use.type),
                       type_text(r->ctx, binding->value->type));
    if (!binding->value->type)
        binding->value->type = use.type;
    return binding->value;
}

void bind_value(Reader *r, ValueName name, Value *value) {
    Binding *binding = find_binding(r, name);
    if (is_visible(r, binding)) {
        Value *earlier = binding->value;
        if (earlier->value_kind != VALUE_PLACEHOLDER)
            parser_fail_at(r->p, name.name.data - 1, "%%%.*s is defined twice", STR_ARG(name.name));
        if (!types_agree(earlier, value->type))
            parser_fail_at(r->p, name.name.data - 1, "%%%.*s is %s, but was used as %s",
                           STR_ARG(name.name), type_text(r->ctx, value->type),
                           type_text(r->ctx, earlier->type));
        value->type = earlier->type;
        placeholder_resolve(r->ctx, earlier, value);
    }
    bind(r, name, binding, value, r->scope.id);
}

Block *parse_label(Reader *r) {
    Str name = parse_suffix_name(r->p, '^');
    MapValue *slot = strmap_slot(r->arena, &r->scope.labels, name);
    if (!slot->pointer) {
        slot->pointer = block_create(r->ctx);
        vec_push(r->arena, &r->labels, (Label){name, slot->pointer});
    }
    return slot->pointer;
}
