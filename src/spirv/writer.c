// Appending instructions to sections, and joining the sections into a module.
#include "spirv/writer.h"

#include "target/decorations.h"
#include "target/grammar.h"

#include "support/text.h"
#include "target/extensions.h"

enum { HEADER_WORDS = 5, LOW_IDS = 0xFFFF, LOW_IDS_FOR_INPUTS = 64 };
// The specification's universal limits.
enum { LARGEST_BOUND = 0x3FFFFF, MOST_GLOBAL_VARIABLES = 0xFFFF };

void fail_too_long(Writer *w) {
    fail_at(w->ctx, w->op, "this needs an instruction of more than 65535 words, SPIR-V's limit");
}

// The functions are most of a module, so they are written where the result will be.
static Arena *arena_of(const Writer *w, Section section) {
    return section == SECTION_FUNCTIONS ? w->output : w->arena;
}

static uint32_t *extend(Writer *w, Section section, uint32_t count) {
    Words *words = &w->sections[section];
    vec_reserve(arena_of(w, section), words, (size_t)words->count + count + 1);
    words->count += count;
    return words->items + words->count - count;
}

void put_words(Writer *w, Section section, uint32_t count, const uint32_t *words) {
    copy_bytes(extend(w, section, count), words, count * sizeof *words);
}

void put_string(Writer *w, Section section, Str text) {
    if (text.length && memchr(text.data, 0, text.length))
        fail_at(w->ctx, w->op, "the name '%.*s' holds a NUL, which SPIR-V's strings cannot",
                STR_ARG(text));
    if (utf8_prefix_length(text) < text.length) {
        Text quoted = {.arena = w->arena};
        text_put_quoted(&quoted, text);
        fail_at(w->ctx, w->op, "the name %s is not UTF-8, as SPIR-V's strings must be",
                text_str(&quoted).data);
    }
    uint32_t count = (uint32_t)(text.length / 4 + 1);
    uint32_t *words = extend(w, section, count);
    words[count - 1] = 0;
    copy_bytes(words, text.data, text.length);
}

uint32_t begin_instruction(Writer *w, Section section, SpvOp opcode) {
    *extend(w, section, 1) = opcode;
    return w->sections[section].count - 1;
}

void end_instruction(Writer *w, Section section, uint32_t start) {
    uint32_t count = w->sections[section].count - start;
    if (count > MOST_WORDS)
        fail_too_long(w);
    w->sections[section].items[start] |= count << 16;
}

void write_instruction(Writer *w, Section section, SpvOp opcode, uint32_t count,
                       const uint32_t *operands) {
    uint32_t start = begin_instruction(w, section, opcode);
    put_words(w, section, count, operands);
    end_instruction(w, section, start);
}

void reserve_low_ids(Writer *w, uint32_t variable_count) {
    w->next_low_id = w->bound;
    w->bound += MIN(variable_count + LOW_IDS_FOR_INPUTS, (uint32_t)LOW_IDS);
    w->low_id_end = w->bound;
}

static Id new_variable_id(Writer *w, SpvStorageClass class) {
    if (++w->variable_count > MOST_GLOBAL_VARIABLES)
        fail_at(w->ctx, w->op,
                "the module has more than %d global variables, SPIR-V's limit" NOTE
                "join them into arrays, or split the module",
                MOST_GLOBAL_VARIABLES);
    uint32_t kept = class == SpvStorageClassInput ? 0 : LOW_IDS_FOR_INPUTS;
    return w->low_id_end - w->next_low_id > kept ? w->next_low_id++ : new_id(w);
}

Id declare(Writer *w, SpvOp opcode, Id type, uint32_t count, const uint32_t *operands) {
    Id id = opcode == SpvOpVariable ? new_variable_id(w, operands[0]) : new_id(w);
    uint32_t start = begin_instruction(w, SECTION_GLOBALS, opcode);
    if (type)
        put_words(w, SECTION_GLOBALS, 1, &type);
    put_words(w, SECTION_GLOBALS, 1, &id);
    put_words(w, SECTION_GLOBALS, count, operands);
    end_instruction(w, SECTION_GLOBALS, start);
    return id;
}

Id intern(Writer *w, SpvOp opcode, Id type, uint32_t count, const uint32_t *operands) {
    ArenaMark mark = arena_mark(w->arena);
    uint32_t *words = arena_alloc_raw(w->arena, (count + 2) * sizeof *words);
    words[0] = opcode;
    words[1] = type;
    copy_bytes(words + 2, operands, count * sizeof *words);
    Str key = {(const char *)words, (count + 2) * sizeof *words};
    Id id = (Id)strmap_get(&w->interned, key).number;
    if (id) {
        arena_rewind(w->arena, mark);
        return id;
    }
    id = declare(w, opcode, type, count, operands);
    strmap_slot(w->arena, &w->interned, key)->number = id;
    return id;
}

// The one instruction of this opcode that has only a result and this string.
static Id intern_named(Writer *w, StrMap *known, Section section, SpvOp opcode, Str text) {
    Id id = (Id)strmap_get(known, text).number;
    if (!id) {
        id = new_id(w);
        strmap_slot(w->arena, known, arena_copy_str(w->arena, text))->number = id;
        uint32_t start = begin_instruction(w, section, opcode);
        put_words(w, section, 1, &id);
        put_string(w, section, text);
        end_instruction(w, section, start);
    }
    return id;
}

// Spells each byte that is not UTF-8 as LLVM does, so that different names stay different.
static Str as_utf8(Arena *arena, Str text) {
    Text mended = {.arena = arena};
    for (size_t good; (good = utf8_prefix_length(text)) < text.length;) {
        text_put_str(&mended, (Str){text.data, good});
        text_format(&mended, "\\%02X", (uint8_t)text.data[good]);
        text = (Str){text.data + good + 1, text.length - good - 1};
    }
    if (!mended.length)
        return text;
    text_put_str(&mended, text);
    return text_str(&mended);
}

// Text that only describes the module is mended and cut, rather than allowed to fail the compile.
static Str what_fits(Writer *w, Str text) {
    text = as_utf8(w->arena, str_take_until(&text, '\0'));
    size_t most = (MOST_WORDS - 4) * sizeof(uint32_t);
    while (text.length > most && (text.data[most] & 0xC0) == 0x80 && most)
        most--;
    return (Str){text.data, MIN(text.length, most)};
}

Id intern_string(Writer *w, Str text) {
    return intern_named(w, &w->strings, SECTION_STRINGS, SpvOpString, what_fits(w, text));
}

Id import_instructions(Writer *w, const char *set) {
    return intern_named(w, &w->imports, SECTION_IMPORTS, SpvOpExtInstImport, str_from(set));
}

void write_name(Writer *w, Id id, Str name) {
    if (!name.length)
        return;
    uint32_t start = begin_instruction(w, SECTION_NAMES, SpvOpName);
    put_words(w, SECTION_NAMES, 1, &id);
    put_string(w, SECTION_NAMES, what_fits(w, name));
    end_instruction(w, SECTION_NAMES, start);
}

void write_member_name(Writer *w, Id type, uint32_t member, Str name) {
    if (!name.length)
        return;
    uint32_t start = begin_instruction(w, SECTION_NAMES, SpvOpMemberName);
    put_words(w, SECTION_NAMES, WORDS(type, member));
    put_string(w, SECTION_NAMES, what_fits(w, name));
    end_instruction(w, SECTION_NAMES, start);
}

bool is_new_decoration(Writer *w, Id id, uint32_t decoration, uint32_t first_operand) {
    bool may_repeat = decoration == SpvDecorationFuncParamAttr || is_cache_control(decoration);
    uint32_t variant = may_repeat ? first_operand & 0xFFFF : 0;
    uint64_t key = (uint64_t)id << 32 | variant << 16 | (decoration & 0xFFFF);
    return decoration == SpvDecorationUserSemantic ||
           !map_slot(w->arena, &w->decorations, key)->number++;
}

void decorate(Writer *w, Id id, SpvDecoration decoration, uint32_t count,
              const uint32_t *operands) {
    if (w->op && w->op->attachments &&
        !is_new_decoration(w, id, decoration, count ? operands[0] : 0))
        return;
    uint32_t start = begin_instruction(w, SECTION_DECORATIONS, SpvOpDecorate);
    put_words(w, SECTION_DECORATIONS, WORDS(id, decoration));
    put_words(w, SECTION_DECORATIONS, count, operands);
    end_instruction(w, SECTION_DECORATIONS, start);
}

void require_capability(Writer *w, SpvCapability capability) {
    if (map_slot(w->arena, &w->capabilities, capability)->number++)
        return;
    const char *forbidden = target_forbids(w->target, capability);
    if (forbidden)
        fail_forbidden(w->ctx, w->op, forbidden);
    write_instruction(w, SECTION_CAPABILITIES, SpvOpCapability, WORDS(capability));
}

void require_extension(Writer *w, Extension extension, const char *what) {
    const char *name = extension_name(extension);
    check_extension(w->ctx, w->op, w->target, extension, what);
    if (!target_allows(w->target, extension))
        fail_at(w->ctx, w->op, "%s needs %s" NOTE "allow it with --spirv-ext=+%s", what, name,
                name);
    declare_extension(w, extension);
}

void declare_extension(Writer *w, Extension extension) {
    if (w->extensions[extension])
        return;
    w->extensions[extension] = true;
    put_words(w, SECTION_EXTENSIONS, WORDS(extension));
}

// The section holds only their numbers until the version is known, which may include some.
static void write_extensions(Writer *w) {
    Words used = w->sections[SECTION_EXTENSIONS];
    w->sections[SECTION_EXTENSIONS] = (Words){0};
    for (uint32_t i = 0; i < used.count; i++) {
        if (extension_is_core(used.items[i], w->version))
            continue;
        uint32_t start = begin_instruction(w, SECTION_EXTENSIONS, SpvOpExtension);
        put_string(w, SECTION_EXTENSIONS, str_from(extension_name(used.items[i])));
        end_instruction(w, SECTION_EXTENSIONS, start);
    }
}

void require_version(Writer *w, uint32_t version, const char *what) {
    uint32_t minor = version >> 8 & 0xFF;
    if (version > w->target->max_version)
        fail_at(w->ctx, w->op,
                "%s needs SPIR-V 1.%u, and the target allows only 1.%u" NOTE
                "use --spirv-max-version=1.%u, with a triple and --target-env that have it",
                what, minor, w->target->max_version >> 8 & 0xFF, minor);
    w->version = MAX(w->version, version);
}

Words writer_finish(Writer *w) {
    if (w->bound > LARGEST_BOUND)
        fail_at(w->ctx, NULL,
                "the module needs more than %d ids, which is SPIR-V's limit" NOTE
                "split it into several modules",
                LARGEST_BOUND);
    write_extensions(w);
    uint32_t front = HEADER_WORDS, functions = w->sections[SECTION_FUNCTIONS].count;
    for (Section s = 0; s < SECTION_FUNCTIONS; s++)
        front += w->sections[s].count;
    extend(w, SECTION_FUNCTIONS, front);
    uint32_t *words = w->sections[SECTION_FUNCTIONS].items;
    memmove(words + front, words, functions * sizeof *words);
    const uint32_t header[HEADER_WORDS] = {SpvMagicNumber, w->version, 0, w->bound, 0};
    memcpy(words, header, sizeof header);
    words += HEADER_WORDS;
    for (Section s = 0; s < SECTION_FUNCTIONS; s++) {
        copy_bytes(words, w->sections[s].items, w->sections[s].count * sizeof *words);
        words += w->sections[s].count;
    }
    return w->sections[SECTION_FUNCTIONS];
}
