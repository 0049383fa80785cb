#include "io/log/files/reports.h"

#include "io/log/files/tape.h"
#include "io/system/browser.h"
#include "io/system/browser/imports.h"
#include "io/system/handle.h"

#include <stdlib.h>

/* This folder has an empty file for each crash that has been claimed, while its tape lasts. */
#define CRASHES_FOLDER "crashes"

/*
 * A tape also outlasts a session that closed but could not write all of its events. It is empty
 * just before its session locks it, and after an erasure.
 */
static playlog_result examine_tape(struct log *log, struct crash *crash, bool *is_crash,
                                   playlog_error *error)
{
    struct event_buffer tape = {0};
    playlog_result result = tape_load(log, &crash->session, &tape, error);
    struct event_buffer_reader reader = event_buffer_reader_of(&tape);
    for (const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0); entry;
         entry = event_buffer_seek(&reader, entry->number + 1)) {
        *is_crash = entry->event.type != EVENT_session_end;
        crash->time = entry->event.time;
    }
    event_buffer_free(&tape);
    return result;
}

/* Creating the file is the claim, so of two games that start together only one succeeds. */
static playlog_result claim(struct log *log, const struct path *folder, struct crash crash,
                            struct crashes *crashes, playlog_error *error)
{
    const char *store = log_directory(log);
    struct path marker;
    bool is_crash = false;
    TRY(path_format(&marker, error, "%s/%s", folder->text, session_id_hex(&crash.session).text));
    if (file_status(marker.text).kind != FILE_MISSING || tape_is_running(store, &crash.session))
        return PLAYLOG_OK;
    TRY(examine_tape(log, &crash, &is_crash, error));
    /* The session may have been just starting at the first look. */
    if (!is_crash || tape_is_running(store, &crash.session)) return PLAYLOG_OK;

    file_handle handle;
    if (!array_reserve(&crashes->all, 1)) return fail_no_memory(error);
    TRY(directory_create(folder->text, error));
    if (handle_open(marker.text, OPEN_NEW, &handle) != 0) return PLAYLOG_OK;
    handle_close(handle);
    array_push(&crashes->all, crash);
    return PLAYLOG_OK;
}

static void remove_stale_markers(const struct path *folder, struct span taped)
{
    struct listing markers;
    playlog_error ignored;
    if (directory_list(folder->text, &markers, &ignored) != PLAYLOG_OK) return;
    for (uint32_t i = 0; i < markers.names.count; i++) {
        struct session_id id;
        struct path path;
        if (session_id_parse(span_of(markers.names.items[i]), &id) &&
            span_find(taped, session_id_span(&id)) == SIZE_MAX &&
            path_format(&path, &ignored, "%s/%s", folder->text, markers.names.items[i]) ==
                PLAYLOG_OK)
            file_remove(path.text);
    }
    listing_free(&markers);
}

static int compare_times(const void *left, const void *right)
{
    const struct crash *a = left;
    const struct crash *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

playlog_result crashes_claim(struct log *log, struct crashes *crashes, playlog_error *error)
{
    struct path folder;
    struct buffer taped = {0};
    *crashes = (struct crashes){0};
    TRY(path_format(&folder, error, "%s/" CRASHES_FOLDER, log_directory(log)));
    playlog_result result = tapes_list(log, &taped, error);
    if (result == PLAYLOG_OK) remove_stale_markers(&folder, buffer_span(&taped));
    for (struct reader ids = reader_of(buffer_span(&taped));
         result == PLAYLOG_OK && ids.left > 0;) {
        struct crash crash = {0};
        get_copy(&ids, &crash.session, sizeof crash.session);
        result = claim(log, &folder, crash, crashes, error);
    }
    buffer_free(&taped);
    if (crashes->all.count > 1)
        qsort(crashes->all.items, crashes->all.count, sizeof *crashes->all.items, compare_times);
    return result;
}

playlog_result report_path(const char *store, struct span name, const char *extension,
                           struct path *path, playlog_error *error)
{
    return path_format(path, error, "%s/" REPORTS_FOLDER "/%.*s%s", store, SPAN_PRINT(name),
                       extension);
}

void report_hand_over(const char *store, struct span name, const char *extension)
{
    struct path path;
    playlog_error ignored;
    if (SYSTEM_IS_BROWSER && report_path(store, name, extension, &path, &ignored) == PLAYLOG_OK &&
        file_status(path.text).kind == FILE_REGULAR)
        browser_download(path.text);
}

void report_remove(const char *store, struct span name)
{
    static const char *const extensions[] = {REPORT_BUNDLE, REPORT_SUMMARY};
    for (size_t i = 0; i < COUNT_OF(extensions) && is_identifier(name); i++) {
        struct path path;
        playlog_error ignored;
        if (report_path(store, name, extensions[i], &path, &ignored) == PLAYLOG_OK)
            file_remove(path.text);
    }
}
