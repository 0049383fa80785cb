#include "engine/replay/report.h"

#include "engine/replay/excerpt.h"
#include "events/util/calendar.h"
#include "io/json/event_json.h"
#include "io/json/writer.h"
#include "io/log/files/reports.h"
#include "io/log/files/uploads.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>

struct report_name report_name_of(playlog_ticks now, const struct session_id *session)
{
    struct date date = date_of_day(day_of(now));
    int64_t seconds = now % TICKS_PER_DAY / PLAYLOG_TICKS_PER_SECOND;
    struct report_name name;
    (void)snprintf(name.text, sizeof name.text,
                   "%04" PRId32 "%02" PRId32 "%02" PRId32 "-%02d%02d%02d-%.4s", date.year,
                   date.month, date.day, (int)(seconds / 3600), (int)(seconds / 60 % 60),
                   (int)(seconds % 60), session_id_hex(session).text);
    return name;
}

enum {
    PART_SIZE_MAX = 128,
    TRACE_SIZE_MAX = 1024, /* A summary has the start of a trace, and the bundle all of it. */
};

struct short_text {
    char text[2 * (PART_SIZE_MAX + 1)];
};

/* All that a recording tells of how its session ended. It has no signal or address. */
struct ending {
    struct short_text game_version;
    struct short_text last_mark;
    struct short_text last_call;
    char trace[TRACE_SIZE_MAX + 1];
    bool has_crashed;
    bool has_closed;
};

static struct short_text short_text_of(struct span text, struct span more)
{
    struct short_text joined;
    text = span_truncate(text, PART_SIZE_MAX);
    more = span_truncate(more, PART_SIZE_MAX);
    (void)snprintf(joined.text, sizeof joined.text, "%.*s%s%.*s", SPAN_PRINT(text),
                   more.size > 0 ? " " : "", SPAN_PRINT(more));
    return joined;
}

/* Returns what a call is about, if that is the title's text and not a player's. */
static struct span subject_of_call(const struct event *call)
{
    switch (call->type) {
    case EVENT_award:
    case EVENT_repeated_award:
        return call->award.key;
    case EVENT_rating:
        return call->rating.board;
    case EVENT_account_rating:
        return call->account_rating.board;
    case EVENT_bad_call:
        return call->bad_call.function;
    case EVENT_service_call:
        return span_of(service_call_words.words[call->service_call.request]);
    default:
        return (struct span){0};
    }
}

static void note_event(void *context, const struct event *event)
{
    struct ending *ending = context;
    /* Reports are grouped by their last call, which is the same whether an award was a repeat. */
    const struct event_info *info =
        &event_infos[is_award_call(event->type) ? EVENT_award : event->type];
    if (ending->has_crashed) return; /* What follows only saves what was pending. */
    ending->has_crashed = event->type == EVENT_crash;
    if (ending->has_crashed)
        (void)snprintf(ending->trace, sizeof ending->trace, "%.*s",
                       SPAN_PRINT(span_truncate(event->crash.trace, TRACE_SIZE_MAX)));
    else if (event->type == EVENT_session_start)
        ending->game_version = short_text_of(event->session_start.game_version, (struct span){0});
    else if (event->type == EVENT_mark)
        ending->last_mark = short_text_of(event->mark.name, (struct span){0});
    else if (info->origin == ORIGIN_CALL && event->type != EVENT_guide_report)
        ending->last_call =
            short_text_of(span_of(camel_case(info->name).text), subject_of_call(event));
    ending->has_closed = event->type == EVENT_session_end;
}

static void put_summary(const struct report_request *request, const struct ending *ending,
                        const char *lack, struct buffer *out)
{
    bool is_running = tape_is_running(log_directory(request->log), &request->session);
    const char *unclosed = is_running ? "running" : "crashed";
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "session"), session_id_hex(&request->session).text);
    json_put_text(json_key(&json, "gameVersion"), ending->game_version.text);
    json_put_text(json_key(&json, "ending"), ending->has_closed ? "closed" : unclosed);
    json_put_text(json_key(&json, "lastMark"), ending->last_mark.text);
    json_put_text(json_key(&json, "lastCall"), ending->last_call.text);
    if (ending->has_crashed) json_put_text(json_key(&json, "trace"), ending->trace);
    json_put_text(json_key(&json, "incomplete"), lack);
    json_put_text(json_key(&json, "description"), request->description);
    json_end_object(&json);
}

static playlog_result write_files(const struct report_request *request, struct buffer *bundle,
                                  struct buffer *summary, playlog_error *error)
{
    const char *store = log_directory(request->log);
    struct span name = span_of(request->name.text);
    struct session_summary session;
    struct ending ending = {0};
    if (request->data_tape) data_tape_await(request->data_tape);
    TRY(sessions_find_after(request->log, request->base, session_id_hex(&request->session).text,
                            &session, error));

    struct path path;
    struct history history = {.log = request->log, .uses_snapshots = true};
    struct bundle_request latest = {.from_checkpoint = true,
                                    .through = request->through,
                                    .observe = note_event,
                                    .context = &ending};
    struct bundle_report made;
    TRY(bundle_make(&history, &session, latest, bundle, &made, error));
    TRY(path_format(&path, error, "%s/" REPORTS_FOLDER, store));
    TRY(directory_create(path.text, error));
    TRY(report_path(store, name, REPORT_BUNDLE, &path, error));
    TRY(file_replace(path.text, buffer_span(bundle), SYNCED, error));

    put_summary(request, &ending, made.is_incomplete ? made.lack.message : "", summary);
    if (summary->failed) return fail_no_memory(error);
    TRY(report_path(store, name, REPORT_SUMMARY, &path, error));
    return file_replace(path.text, buffer_span(summary), SYNCED, error);
}

playlog_report_state report_make(const struct report_request *request, playlog_error *error)
{
    const char *store = log_directory(request->log);
    struct session_id random_id; /* An upload's id has the same form. */
    random_bytes(&random_id, sizeof random_id);
    struct hex id = session_id_hex(&random_id);
    struct upload upload = {.id = span_of(id.text),
                            .kind = UPLOAD_REPORT,
                            .account = span_of(request->account.text),
                            .subject = span_of(request->name.text)};

    struct buffer bundle = {0};
    struct buffer summary = {0};
    playlog_report_state state = PLAYLOG_REPORT_FAILED;
    playlog_result result = write_files(request, &bundle, &summary, error);
    if (result == PLAYLOG_OK) state = PLAYLOG_REPORT_SAVED;
    if (result == PLAYLOG_OK && upload.account.size > 0) {
        upload.label = buffer_span(&summary);
        result = upload_enqueue(store, &upload, buffer_span(&bundle), error);
        if (result == PLAYLOG_OK) state = PLAYLOG_REPORT_QUEUED;
    }
    playlog_result erasure = check_no_erasure_after(request->log, request->position, error);
    if (erasure != PLAYLOG_OK) {
        upload_remove(store, &upload);
        report_remove(store, upload.subject);
        result = erasure;
        state = PLAYLOG_REPORT_FAILED;
    }
    buffer_free(&bundle);
    buffer_free(&summary);
    error->result = result;
    return state;
}
