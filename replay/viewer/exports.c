/*
 * The calls of the page's worker. Each bundle gets a new instance of the module, so there is only
 * one, and it is never closed. A call returns its reply, or NULL with a message in viewer_error.
 */
#include "guide/screenshot.h"
#include "io/log/files/bundle.h"
#include "io/system.h"
#include "replay/audit/forms.h"
#include "replay/viewer/describe.h"

#include <stdlib.h>

/* Emscripten exports whatever is marked as used. */
#define EXPORT __attribute__((used, visibility("default")))

EXPORT const char *viewer_error(void);
EXPORT const struct span *viewer_open(const char *name, const char *file, size_t size);
EXPORT const struct span *viewer_lanes(void);
EXPORT const struct span *viewer_entry(uint32_t number);
EXPORT const struct span *viewer_match(const char *text, uint32_t first, uint32_t end);
EXPORT const struct span *viewer_move(uint32_t number);
EXPORT const struct span *viewer_state(void);
EXPORT const struct span *viewer_guide(uint32_t width, uint32_t height);
EXPORT const struct span *viewer_reasons(const char *gamertag, const char *key);
EXPORT const struct span *viewer_audit(void);
EXPORT uint32_t viewer_find_position(const char *digits);

static struct entries entries;
static struct playhead playhead;
static playlog_ticks playhead_time;
static struct buffer reply;
static playlog_error failure;

static struct json_writer begin_reply(void)
{
    buffer_rewind(&reply, 0);
    return json_writer_of(&reply, JSON_COMPACT);
}

static const struct span *end_reply(playlog_result result)
{
    static struct span bytes;
    if (result == PLAYLOG_OK && reply.failed) result = fail_no_memory(&failure);
    bytes = buffer_span(&reply);
    return result == PLAYLOG_OK ? &bytes : NULL;
}

const char *viewer_error(void)
{
    return failure.message;
}

static playlog_result move_to(uint32_t number)
{
    playhead_time = entries_input(&entries, number).event.time;
    return playhead_move(&playhead, entries.all.items[number], &failure);
}

static playlog_result open_bundle(const char *name, struct span file)
{
    TRY(system_start(&failure));
    TRY(bundle_unpack(name, file, &playhead.history.log, &failure));
    TRY(sessions_find(playhead.history.log, NULL, &playhead.summary, &failure));
    TRY(entries_read(&entries, playhead.history.log, &playhead.summary, &failure));
    if (entries.all.count == 0) return fail(&failure, PLAYLOG_DAMAGED, "%s has no events", name);
    TRY(move_to(entries.all.count - 1));
    /* A replay that has made more than was recorded differs only now. */
    script_peek(&playhead.script);
    return PLAYLOG_OK;
}

const struct span *viewer_open(const char *name, const char *file, size_t size)
{
    struct json_writer json = begin_reply();
    playlog_result result = open_bundle(name, (struct span){file, size});
    if (result == PLAYLOG_OK) describe_bundle(&json, &entries, &playhead);
    return end_reply(result);
}

const struct span *viewer_lanes(void)
{
    begin_reply();
    put_bytes(&reply, entries.lanes.data, entries.lanes.size);
    return end_reply(PLAYLOG_OK);
}

const struct span *viewer_entry(uint32_t number)
{
    assert(number < entries.all.count);
    struct json_writer json = begin_reply();
    describe_entry(&json, &entries, number);
    return end_reply(PLAYLOG_OK);
}

const struct span *viewer_match(const char *text, uint32_t first, uint32_t end)
{
    assert(end <= entries.all.count);
    begin_reply();
    entries_match(&entries, first, end, span_of(text), &reply);
    return end_reply(PLAYLOG_OK);
}

const struct span *viewer_move(uint32_t number)
{
    assert(number < entries.all.count);
    begin_reply();
    return end_reply(move_to(number));
}

const struct span *viewer_state(void)
{
    struct json_writer json = begin_reply();
    return end_reply(describe_state(&json, &entries, &playhead, playhead_time, &failure));
}

/* The reply is the picture's pixels, or empty if the Guide shows nothing. */
const struct span *viewer_guide(uint32_t width, uint32_t height)
{
    begin_reply();
    if (!playhead_has_session(&playhead)) return end_reply(PLAYLOG_OK);
    struct screenshot shot = {"", width, height, .wants_pixels = true, .pixels = reply};
    playlog_result result = screenshot_take(&playhead.session, &shot, &failure);
    reply = shot.pixels;
    return end_reply(result);
}

const struct span *viewer_reasons(const char *gamertag, const char *key)
{
    struct json_writer json = begin_reply();
    return end_reply(describe_reasons(&json, &playhead, span_of(gamertag), span_of(key), &failure));
}

/* The reply is the page of `playlog audit --html`, for the whole bundle. */
const struct span *viewer_audit(void)
{
    static const struct server_context no_server;
    struct state state = {0};
    struct audit audit = {playhead.history.log, &state, .server = &no_server};
    begin_reply();
    playlog_result result = history_load(&playhead.history, LOG_END, &state, &failure);
    if (result == PLAYLOG_OK) result = audit_run(&audit, &failure);
    if (result == PLAYLOG_OK) put_audit_html(&reply, &audit);
    audit_free(&audit);
    state_free(&state);
    return end_reply(result);
}

/* Returns the first entry from a position on, or else the last. */
uint32_t viewer_find_position(const char *digits)
{
    uint64_t position = strtoull(digits, NULL, 10);
    uint32_t number = 0;
    while (number + 1 < entries.all.count && entries.all.items[number].position < position)
        number++;
    return number;
}
