// Diagnostic handlers, and the view that they get of a diagnostic.
#include "api/mlir-c/capi.h"

#include <stdio.h>

typedef struct Handler {
    struct Handler *next;
    MlirDiagnosticHandlerID id;
    MlirDiagnosticHandler handle;
    void *user;
    void (*delete_user)(void *user);
} Handler;

enum { MOST_NOTES = 8 }; // the last one takes in any others

typedef struct View {
    Context *ctx;
    const Place *place;
    MlirDiagnosticSeverity severity;
    Str message;
    struct View *notes;
    uint32_t note_count;
} View;

static void print_unhandled(const Diagnostic *diagnostic) {
    Place place = diagnostic->place;
    const Attr *file = place.line ? NULL : location_find_file(place.location);
    if (file) {
        FileRange range = location_as_range(file);
        place = (Place){.file = attr_str(range.file), .line = range.line, .column = range.column};
    }
    if (place.line)
        (void)fprintf(stderr, "%.*s:%u:%u: ", STR_ARG(place.file), place.line, place.column);
    Str message = diagnostic->message, notes = diagnostic->notes;
    (void)fprintf(stderr, "error: %.*s\n%.*s%s", (int)message.length, message.data,
                  (int)notes.length, notes.data, notes.length ? "\n" : "");
}

// A handler may attach or detach others, so the next one is found anew each time.
static bool call_handlers(ApiContext *api, View *view) {
    for (MlirDiagnosticHandlerID bound = UINT64_MAX;;) {
        const Handler *handler = api->handlers;
        while (handler && handler->id >= bound)
            handler = handler->next;
        if (!handler)
            return false;
        bound = handler->id;
        if (mlirLogicalResultIsSuccess(handler->handle((MlirDiagnostic){view}, handler->user)))
            return true;
    }
}

static bool offer(ApiContext *api, const Diagnostic *diagnostic) {
    View notes[MOST_NOTES];
    View view = {&api->ctx, &diagnostic->place, MlirDiagnosticError, diagnostic->message, notes, 0};
    if (diagnostic->severity == SEVERITY_WARNING)
        view.severity = MlirDiagnosticWarning;
    for (Str rest = diagnostic->notes; rest.length && view.note_count < MOST_NOTES;) {
        Str text = view.note_count + 1 < MOST_NOTES ? str_take_until(&rest, '\n') : rest;
        str_take_prefix(&text, "note: ");
        notes[view.note_count++] = (View){view.ctx, view.place, MlirDiagnosticNote, text, NULL, 0};
    }
    // An entry of its own takes the lock, and keeps the handlers' calls from being the outermost.
    Entry entry;
    capi_enter(&entry, &api->ctx, __func__);
    bool is_handled = call_handlers(api, &view);
    api->has_failed = true;
    capi_leave(&entry);
    return is_handled;
}

void capi_dispatch(void *context, const Diagnostic *diagnostic) {
    if (!(context && offer(context, diagnostic)) && diagnostic->severity == SEVERITY_ERROR)
        print_unhandled(diagnostic);
}

void mlirEmitError(MlirLocation location, const char *message) {
    if (!PRESENT(location))
        return;
    Diagnostic diagnostic = {.severity = SEVERITY_ERROR, .place = capi_place(location)};
    diagnostic.message = str_from(message ? message : "");
    diagnostic.notes = STR("");
    capi_dispatch(CONTEXT_OF(location), &diagnostic);
}

// ---- Handlers

MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(MlirContext context,
                                                           MlirDiagnosticHandler handler,
                                                           void *userData,
                                                           void (*deleteUserData)(void *)) {
    ENTER(context, 0);
    capi_refuse(ctx, handler ? NULL : "the handler is null");
    ApiContext *api = api_of(ctx);
    Handler *added = pool_alloc(ctx, sizeof *added);
    *added = (Handler){api->handlers, ++api->last_handler, handler, userData, deleteUserData};
    api->handlers = added;
    return added->id;
}

static void detach(ApiContext *api, Handler **link) {
    Handler handler = **link;
    pool_free(&api->ctx, *link, sizeof handler);
    *link = handler.next;
    if (handler.delete_user)
        handler.delete_user(handler.user);
}

void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id) {
    ENTER(context, NOTHING);
    Handler **link = &api_of(ctx)->handlers;
    while (*link && (*link)->id != id)
        link = &(*link)->next;
    if (*link)
        detach(api_of(ctx), link);
}

void capi_detach_handlers(ApiContext *api) {
    while (api->handlers)
        detach(api, &api->handlers);
}

// ---- Diagnostics

void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *userData) {
    const View *view = diagnostic.ptr;
    if (PRESENT(diagnostic) && PRESENT_POINTER(NULL, callback))
        callback(wrap_str(view->message), userData);
}

MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic) {
    const View *view = diagnostic.ptr;
    ENTER_CONTEXT(view ? view->ctx : NULL, "diagnostic", NO_LOCATION);
    const Place *place = view->place;
    // One that the compiler made in a context of its own must not reach the caller.
    if (context_of_attr(place->location) == ctx)
        return wrap_location(ctx, place->location);
    if (!place->line && !place->column)
        return wrap_location(ctx, NULL);
    Attr *file = attr_string(ctx, place->file);
    return wrap_packed_location(ctx, location_pack(ctx, file, place->line, place->column));
}

MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic) {
    return PRESENT(diagnostic) ? ((const View *)diagnostic.ptr)->severity : MlirDiagnosticError;
}

intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic) {
    return PRESENT(diagnostic) ? ((const View *)diagnostic.ptr)->note_count : 0;
}

MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t pos) {
    const View *view = diagnostic.ptr;
    bool exists = PRESENT(diagnostic) && IN_RANGE(view->ctx, pos, view->note_count);
    return (MlirDiagnostic){exists ? &view->notes[pos] : NULL};
}
