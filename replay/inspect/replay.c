/* The command replay. */
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "replay/commands.h"
#include "replay/inspect/screenshot.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"
#include "service/executor/replay.h"

#include <inttypes.h>

struct replayed {
    struct session_summary session;
    struct replay_report report;
    struct digest state_hash;
    struct screenshot shot; /* empty unless it is asked for */
    bool is_served;
    bool is_whole_log;
};

static playlog_result decide_with_progress(const struct session *session, struct input *call)
{
    progress_set(session->sequence);
    return decide(session, call);
}

/* Each text of a report has a NUL after it, unless it is empty. */
static const char *text_in(const struct buffer *buffer)
{
    return buffer->size > 0 ? buffer->data : "";
}

/* The text is JSON already; where there is no event, it is empty and becomes null. */
static void put_event(struct json_writer *json, const struct buffer *text)
{
    struct json_document event;
    playlog_error none;
    if (json_parse(span_of(text_in(text)), "", (struct json_options){0}, &event, &none) ==
        PLAYLOG_OK)
        json_put_value(json, event.root);
    else
        json_put_null(json);
    json_document_free(&event);
}

static void put_difference(struct json_writer *json, const struct difference *difference)
{
    json_begin_object(json);
    json_put_text(json_key(json, "kind"), difference->verdict == REPLAY_GAP ? "gap" : "decision");
    json_put_uint(json_key(json, "position"), difference->position);
    json_put_uint(json_key(json, "sequence"), difference->sequence);
    json_put_uint(json_key(json, "update"), difference->update);
    put_event(json_key(json, "recorded"), &difference->expected);
    put_event(json_key(json, "decided"), &difference->actual);
    json_end_object(json);
}

static void put_replayed(const struct replayed *replayed)
{
    const struct replay_report *report = &replayed->report;
    bool is_identical = report->difference.verdict == REPLAY_IDENTICAL;
    struct json_writer *json = begin_document();
    json_begin_object(json);
    if (!replayed->is_whole_log)
        json_put_text(json_key(json, "session"), session_id_hex(&replayed->session.id).text);
    json_put_bool(json_key(json, "identical"), is_identical);
    json_put_uint(json_key(json, "events"), report->events);
    json_put_uint(json_key(json, "tapeEvents"), report->tape_events);
    json_put_uint(json_key(json, "updates"), report->updates);
    json_put_uint(json_key(json, "callbacks"), report->callbacks);
    json_put_text(json_key(json, "libraryVersion"), text_in(&report->library_version));
    json_put_uint(json_key(json, "position"), report->state.position);
    json_put_text(json_key(json, "stateHash"), digest_hex(&replayed->state_hash).text);
    if (replayed->shot.png.size > 0)
        json_put_bool(json_key(json, "guideShown"), !replayed->shot.is_blank);
    if (!is_identical) put_difference(json_key(json, "difference"), &report->difference);
    json_end_object(json);
    end_document();
}

static void print_difference(const struct replay_report *report)
{
    const struct difference *difference = &report->difference;
    if (difference->position > 0)
        print_fact("Position", "%" PRIu64, difference->position);
    else
        print_fact("Position", "none; the log lacks event %" PRIu64 " of the session",
                   difference->sequence);
    print_fact("Update", "%" PRIu64, difference->update);
    if (difference->verdict == REPLAY_GAP) return;
    print_fact("Recorded", "%s", text_in(&difference->expected));
    print_fact("Decided", "%s",
               text_in(&difference->actual)[0] ? text_in(&difference->actual) : "nothing");
    if (report->library_version.size > 0)
        print_fact("Library", "%s then, %s now", text_in(&report->library_version),
                   playlog_version());
}

static void print_replayed(const struct replayed *replayed)
{
    static const char *const verdicts[] = {
        [REPLAY_IDENTICAL] = "is identical",
        [REPLAY_DIFFERS] = "differs",
        [REPLAY_GAP] = "stops at a gap",
    };
    const struct replay_report *report = &replayed->report;
    enum replay_verdict verdict = report->difference.verdict;
    enum style style = verdict == REPLAY_IDENTICAL ? GOOD : BAD;
    if (replayed->is_whole_log)
        print_line(style, "The replay of the server's history %s", verdicts[verdict]);
    else
        print_line(style, "The replay of session %s %s",
                   short_session_id(&replayed->session.id).text, verdicts[verdict]);
    if (replayed->is_served)
        print_fact("Matched", "%" PRIu64 " event%s", report->events, plural(report->events));
    else
        print_fact("Matched", "%" PRIu64 " event%s, %" PRIu64 " update%s, %" PRIu64 " callback%s",
                   report->events, plural(report->events), report->updates, plural(report->updates),
                   report->callbacks, plural(report->callbacks));
    if (report->tape_events > 0)
        print_fact("From its tape", "%" PRIu64 " of those events", report->tape_events);
    if (verdict != REPLAY_IDENTICAL) print_difference(report);
    print_fact("State hash", "%s", digest_hex(&replayed->state_hash).text);
    if (replayed->shot.png.size > 0)
        print_fact("Screenshot", "%s",
                   replayed->shot.is_blank ? "blank, as the Guide showed nothing there"
                                           : "written");
}

static playlog_result judge(const struct difference *difference, playlog_error *error)
{
    if (difference->verdict == REPLAY_IDENTICAL) return PLAYLOG_OK;
    return fail(error, PLAYLOG_REPLAY_DIFFERS, "%s at event %" PRIu64 " of the session",
                difference->verdict == REPLAY_GAP ? "events that were never written leave a gap"
                                                  : "the replay differs from the recording",
                difference->sequence);
}

static playlog_result find_session(struct log *log, const char *named, uint64_t position,
                                   struct session_summary *session, playlog_error *error)
{
    struct hex id;
    if (position && !named && !log_excerpt(log)) {
        TRY(session_at_position(log, position, &id, error));
        named = id.text;
    }
    TRY(sessions_find(log, named, session, error));
    if (!position || (position >= session->first_position && position <= session->last_position))
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_OUT_OF_RANGE,
                "position %" PRIu64 " is not within the session, which runs from %" PRIu64
                " to %" PRIu64,
                position, session->first_position, session->last_position);
}

/* A server's session is the stretch of history in which one process ran. */
static playlog_result replay_server(struct store *store, const char *named,
                                    const struct options *options, struct replayed *replayed,
                                    playlog_error *error)
{
    struct session_summary *session = &replayed->session;
    if (options->screenshot)
        return fail_served(store->history.log, error, "it has no Guide to show");
    *session = (struct session_summary){.first_position = 1, .last_position = store->head.position};
    replayed->is_whole_log = !named;
    if (named) TRY(sessions_find(store->history.log, named, session, error));
    uint64_t last = options->until && options->until < session->last_position
                        ? options->until
                        : session->last_position;
    progress_start("Replaying", 0);
    playlog_result result =
        replay_requests(&store->history, session->first_position, last, &replayed->report, error);
    progress_stop();
    TRY(result);
    return state_hash(&replayed->report.state, &replayed->state_hash, error);
}

static playlog_result replay(struct store *store, const char *session,
                             const struct options *options, struct replayed *replayed,
                             playlog_error *error)
{
    TRY(history_is_served(store->history.log, &replayed->is_served, error));
    if (replayed->is_served) return replay_server(store, session, options, replayed, error);
    TRY(screenshot_prepare(options, store, &replayed->shot, error));
    progress_start("Reading", 0);
    playlog_result result =
        find_session(store->history.log, session, options->screenshot, &replayed->session, error);
    progress_stop();
    TRY(result);

    uint64_t until = options->screenshot ? options->screenshot : options->until;
    struct inspector inspector = {0};
    if (options->screenshot) inspector = screenshot_inspector(&replayed->shot);
    progress_start("Replaying", replayed->session.events);
    result = replay_and_inspect(&store->history, &replayed->session, until ? until : LOG_END,
                                decide_with_progress, inspector, &replayed->report, error);
    progress_stop();
    TRY(result);
    if (replayed->shot.png.size > 0)
        TRY(file_replace(options->output, buffer_span(&replayed->shot.png), UNSYNCED, error));
    return state_hash(&replayed->report.state, &replayed->state_hash, error);
}

playlog_result command_replay(const struct invocation *call, playlog_error *error)
{
    const char *named = call->arguments[0];
    if (named && named[0] == '\0') return fail_usage(error, "SESSION is empty");
    /* No session's id has a dot or a slash, so a bundle that is missing is reported as a file. */
    bool is_bundle = named && (strpbrk(named, "./") || file_status(named).kind == FILE_REGULAR);

    struct store store;
    struct replayed replayed = {0};
    playlog_result result = is_bundle ? store_open_bundle(named, &store, error)
                                      : store_open(&call->options, &store, error);
    if (result == PLAYLOG_OK)
        result = replay(&store, is_bundle ? NULL : named, &call->options, &replayed, error);
    if (result == PLAYLOG_OK) {
        if (call->options.json)
            put_replayed(&replayed);
        else
            print_replayed(&replayed);
        result = judge(&replayed.report.difference, error);
    }
    replay_report_free(&replayed.report);
    buffer_free(&replayed.shot.png);
    store_close(&store);
    return result;
}
