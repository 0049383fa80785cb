/* What the parts of an import share: reading, listing problems, and writing in batches. */
#include "engine/cna/importer.h"

#include "engine/history/walk.h"
#include "io/json/writer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* A batch and the largest row together stay well within the client's queue. */
enum {
    BATCH_EVENTS_MAX = 4096,
    BATCH_BYTES_MAX = 1 << 20
};

static void folder_free(struct source_folder *folder)
{
    listing_free(&folder->files);
    claims_free(&folder->claims);
}

void importer_free(struct importer *importer)
{
    import_report_free(&importer->report);
    folder_free(&importer->awards);
    folder_free(&importer->boards);
    names_free(&importer->seen);
    keyed_index_free(&importer->subjects);
    free(importer->column_set);
    buffer_free(&importer->encoded_columns);
}

static void list_problem(struct importer *importer, playlog_cna_loss loss, const char *message)
{
    playlog_cna_problem problem = {
        .loss = loss,
        .file = importer->file.text,
        .entry = loss == PLAYLOG_CNA_FILE ? 0 : importer->entry,
        .message = message,
    };
    import_report_add(&importer->report, problem);
}

void importer_skip(struct importer *importer, playlog_cna_loss loss, const char *format, ...)
{
    char cause[PLAYLOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    const char *file = importer->file.text;
    char message[PATH_SIZE + sizeof ", entry 4294967295: " + sizeof cause];
    if (loss == PLAYLOG_CNA_FILE)
        (void)snprintf(message, sizeof message, "%s: %s", file, cause);
    else
        (void)snprintf(message, sizeof message, "%s, entry %" PRIu32 ": %s", file, importer->entry,
                       cause);
    list_problem(importer, loss, message);
}

playlog_result importer_skip_file(struct importer *importer, const playlog_error *error)
{
    if (error->result == PLAYLOG_NO_MEMORY) return fail_no_memory(importer_error(importer));
    list_problem(importer, PLAYLOG_CNA_FILE, error->message);
    return PLAYLOG_OK;
}

playlog_result importer_enter(struct importer *importer, const char *directory, const char *name)
{
    importer->entry = 0;
    names_free(&importer->seen);
    return path_format(&importer->file, importer_error(importer), "%s/%s", directory, name);
}

playlog_result importer_open_folder(struct importer *importer, const char *name,
                                    struct source_folder *folder)
{
    TRY(importer_enter(importer, importer->options.directory, name));
    folder->path = importer->file;
    playlog_error error;
    playlog_result result = directory_list(folder->path.text, &folder->files, &error);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    if (result != PLAYLOG_NOT_FOUND) return importer_skip_file(importer, &error);
    if (file_status(folder->path.text).kind != FILE_MISSING)
        importer_skip(importer, PLAYLOG_CNA_FILE, "it is not a folder");
    return PLAYLOG_OK;
}

bool importer_recover_name(struct importer *importer, const struct claims *claims, struct span stem,
                           struct span *name)
{
    if (stem.size == 0 || !is_storable_key(stem)) {
        importer_skip(importer, PLAYLOG_CNA_FILE, "the file's name is empty or not UTF-8");
        return false;
    }
    struct claim claim = claims_find(claims, stem);
    if (claim.owner) *name = names_get(&claims->claimants, claim.owner);
    if (!claim.rival) return true;
    importer_skip(importer, PLAYLOG_CNA_FILE, "it may belong to %s or to %s; CNA names both alike",
                  json_quote(*name).text,
                  json_quote(names_get(&claims->claimants, claim.rival)).text);
    return false;
}

playlog_result importer_read(struct importer *importer, const char *member, uint32_t deferred_depth,
                             struct json_document *document, const struct json **records)
{
    const struct json_options options = {
        .size_max = PLAYLOG_CNA_FILE_MAX,
        .deferred_depth = deferred_depth,
        .non_finite_as_null = true,
        .allow_invalid_utf8 = true,
    };
    *records = NULL;
    playlog_error error;
    if (json_read_file(importer->file.text, options, document, &error) != PLAYLOG_OK)
        return importer_skip_file(importer, &error);

    const struct json *array = json_member(document->root, member);
    if (json_is(array, JSON_ARRAY))
        *records = array;
    else
        importer_skip(importer, PLAYLOG_CNA_FILE, "it is not an object with the array \"%s\"",
                      member);
    return PLAYLOG_OK;
}

static const struct json *get_member(struct importer *importer, const struct json *record,
                                     const char *member, enum json_kind kind)
{
    const struct json *value = json_member(record, member);
    if (json_is(value, kind)) return value;
    if (!json_is(record, JSON_OBJECT))
        importer_skip(importer, PLAYLOG_CNA_RECORD, "it is not an object");
    else if (!value)
        importer_skip(importer, PLAYLOG_CNA_RECORD, "it has no \"%s\"", member);
    else if (json_kind(value) == JSON_STRING)
        importer_skip(importer, PLAYLOG_CNA_RECORD, "\"%s\" must be a number, without quotes",
                      member);
    else
        importer_skip(importer, PLAYLOG_CNA_RECORD, "\"%s\" is not a %s", member,
                      kind == JSON_STRING ? "string" : "finite number");
    return NULL;
}

bool importer_get_name(struct importer *importer, const struct json *record, const char *member,
                       struct span *name)
{
    if (!json_get_string(get_member(importer, record, member, JSON_STRING), name)) return false;
    if (is_storable_key(*name)) return true;
    importer_skip(importer, PLAYLOG_CNA_RECORD,
                  "\"%s\" is %s, not UTF-8 of at most %d bytes with no NUL", member,
                  json_quote(*name).text, PLAYLOG_KEY_MAX);
    return false;
}

bool importer_get_integer(struct importer *importer, const struct json *record, const char *member,
                          int64_t *integer)
{
    const struct json *number = get_member(importer, record, member, JSON_NUMBER);
    if (!number) return false;
    if (json_get_int(number, integer)) return true;
    importer_skip(importer, PLAYLOG_CNA_RECORD, "\"%s\" is not a 64-bit integer: %.*s", member,
                  SPAN_PRINT(json_text(number)));
    return false;
}

playlog_result importer_check_first(struct importer *importer, struct span name, bool *is_first)
{
    *is_first = names_find(&importer->seen, name) == 0;
    if (!*is_first)
        importer_skip(importer, PLAYLOG_CNA_RECORD, "%s has an earlier entry, which counts",
                      json_quote(name).text);
    else if (!names_add(&importer->seen, name))
        return fail_no_memory(importer_error(importer));
    return PLAYLOG_OK;
}

playlog_result importer_settle(struct importer *importer)
{
    importer->unsettled_events = 0;
    importer->unsettled_bytes = 0;
    return client_settle(importer->client);
}

playlog_result importer_begin_subject(struct importer *importer, struct span name, int32_t mode)
{
    if (keyed_index_find(&importer->subjects, (uint32_t)mode, name) != NO_ITEM)
        return importer_settle(importer);
    if (keyed_index_add(&importer->subjects, (uint32_t)mode, name) != NO_ITEM) return PLAYLOG_OK;
    return fail_no_memory(importer_error(importer));
}

static playlog_result find_erasure(struct importer *importer, struct walk *walk,
                                   struct names *imported)
{
    const struct state *stored = &importer_session(importer)->stored;
    TRY(walk_start(walk, importer->client->reader.log, 0, importer_error(importer)));
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(walk, &logged, importer_error(importer)));
        if (!logged) return PLAYLOG_OK;
        const struct event *event = &logged->event;
        gamer_id gamer = event_gamer(event);
        if (!state_is_erased(stored, gamer)) continue;
        struct span id = {(const char *)&gamer, sizeof gamer};
        bool is_import =
            event->type == EVENT_imported_award || event->type == EVENT_imported_rating;
        if (is_import && !names_intern(imported, id))
            return fail_no_memory(importer_error(importer));
        if (event->type == EVENT_erasure && names_find(imported, id))
            importer->erased_at = event->time;
    }
}

playlog_result importer_check_erasure(struct importer *importer, playlog_cna_loss loss,
                                      bool *is_allowed)
{
    if (!importer->has_sought_erasure && importer_session(importer)->stored.erased.count > 0) {
        struct walk walk = {0};
        struct names imported = {0};
        playlog_result result = find_erasure(importer, &walk, &imported);
        names_free(&imported);
        walk_free(&walk);
        TRY(result);
        importer->has_sought_erasure = true;
    }
    *is_allowed =
        importer->erased_at == 0 || file_status(importer->file.text).modified > importer->erased_at;
    if (!*is_allowed)
        importer_skip(importer, loss,
                      "it may bring back someone who was forgotten after the file was last "
                      "changed; if it has nothing of theirs, save the file again");
    return PLAYLOG_OK;
}

playlog_result importer_submit(struct importer *importer, struct input *input, size_t text_size)
{
    TRY(client_submit(importer->client, input).result);
    importer->unsettled_events++;
    importer->unsettled_bytes += input->gamertag.size + text_size;
    bool is_full = importer->unsettled_events >= BATCH_EVENTS_MAX ||
                   importer->unsettled_bytes >= BATCH_BYTES_MAX;
    return is_full ? importer_settle(importer) : PLAYLOG_OK;
}
