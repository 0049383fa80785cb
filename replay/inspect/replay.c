/* The command replay. */
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "guide/screenshot.h"
#include "guide/view/view.h"
#include "replay/commands.h"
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

/* The text is JSON already. Where there is no event, it is empty and becomes null. */
static void emit_event(const char *name, const struct buffer *text)
{
    if (output_is_json() && !put_parsed(output_member(name), span_of(text_in(text))))
        json_put_null(output_member(NULL));
}

static void show_difference(const struct replay_report *report)
{
    const struct difference *difference = &report->difference;
    begin_object("difference");
    emit(text, "kind", difference->verdict == REPLAY_GAP ? "gap" : "decision");
    emit(uint, "position", difference->position);
    emit(uint, "sequence", difference->sequence);
    emit(uint, "update", difference->update);
    emit_event("recorded", &difference->expected);
    emit_event("decided", &difference->actual);
    end_object();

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

static void show_replayed(const struct replayed *replayed)
{
    static const char *const verdicts[] = {
        [REPLAY_IDENTICAL] = "is identical",
        [REPLAY_DIFFERS] = "differs",
        [REPLAY_GAP] = "stops at a gap",
    };
    const struct replay_report *report = &replayed->report;
    enum replay_verdict verdict = report->difference.verdict;
    enum output_style style = verdict == REPLAY_IDENTICAL ? GOOD : BAD;
    if (replayed->is_whole_log)
        print_line(style, "The replay of the server's history %s", verdicts[verdict]);
    else
        print_line(style, "The replay of session %s %s",
                   short_session_id(&replayed->session.id).text, verdicts[verdict]);
    if (replayed->is_served)
        print_fact("Matched", "%s", counted(report->events, "event").text);
    else
        print_fact("Matched", "%s, %s, %s", counted(report->events, "event").text,
                   counted(report->updates, "update").text,
                   counted(report->callbacks, "callback").text);
    if (report->tape_events > 0)
        print_fact("From its tape", "%" PRIu64 " of those events", report->tape_events);

    begin_object(NULL);
    if (!replayed->is_whole_log) emit(text, "session", session_id_hex(&replayed->session.id).text);
    emit(bool, "identical", verdict == REPLAY_IDENTICAL);
    emit(uint, "events", report->events);
    emit(uint, "tapeEvents", report->tape_events);
    emit(uint, "updates", report->updates);
    emit(uint, "callbacks", report->callbacks);
    emit(text, "libraryVersion", text_in(&report->library_version));
    emit(uint, "position", report->state.position);
    emit(text, "stateHash", digest_hex(&replayed->state_hash).text);
    if (replayed->shot.png.size > 0) emit(bool, "guideShown", !replayed->shot.is_blank);
    if (verdict != REPLAY_IDENTICAL) show_difference(report);
    end_object();

    print_fact("State hash", "%s", digest_hex(&replayed->state_hash).text);
    if (replayed->shot.png.size > 0)
        print_fact("Screenshot", "%s",
                   replayed->shot.is_blank ? "blank, as the Guide showed nothing there"
                                           : "written");
}

static playlog_result difference_as_error(const struct difference *difference, playlog_error *error)
{
    if (difference->verdict == REPLAY_IDENTICAL) return PLAYLOG_OK;
    return fail(error, PLAYLOG_REPLAY_DIFFERS, "%s at event %" PRIu64 " of the session",
                difference->verdict == REPLAY_GAP ? "events that were never written leave a gap"
                                                  : "the replay differs from the recording",
                difference->sequence);
}

static playlog_result parse_resolution(const char *text, struct screenshot *shot,
                                       playlog_error *error)
{
    const char *cross = strpbrk(text, "xX");
    if (!cross) return fail_usage(error, "--resolution must be like 1920x1080");
    int64_t width = 0;
    int64_t height = 0;
    struct span before = {text, (size_t)(cross - text)};
    TRY(parse_integer("the width of --resolution", before, 1, SCREEN_SIDE_MAX, &width, error));
    TRY(parse_integer("the height of --resolution", span_of(cross + 1), 1, SCREEN_SIDE_MAX, &height,
                      error));
    shot->width = (uint32_t)width;
    shot->height = (uint32_t)height;
    return PLAYLOG_OK;
}

/* Checks the options that go with --screenshot, or that there are none without it. */
static playlog_result prepare_screenshot(const struct options *options, const struct store *store,
                                         struct screenshot *shot, playlog_error *error)
{
    *shot = (struct screenshot){.title_directory = options->title ? options->title : ""};
    if (!options->screenshot && (options->output || options->resolution))
        return fail_usage(error, "-o and --resolution go with --screenshot");
    if (!options->screenshot) return PLAYLOG_OK;
    if (options->until) return fail_usage(error, "give --until or --screenshot, not both");
    if (!options->output) return fail_usage(error, "--screenshot needs -o FILE.png");
    TRY(parse_resolution(options->resolution ? options->resolution : "1280x720", shot, error));
    if (options->title && file_status(options->title).kind != FILE_DIRECTORY)
        return fail(error, PLAYLOG_NOT_FOUND, "there is no title directory %s", options->title);
    return store_check_output(store, options->output, error);
}

static playlog_result session_at_position(struct log *log, uint64_t position, struct hex *id,
                                          playlog_error *error)
{
    struct walk walk;
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, log, position - 1, error);
    if (result == PLAYLOG_OK) result = walk_next(&walk, &logged, error);
    if (result == PLAYLOG_OK && logged)
        *id = session_id_hex(&logged->commit->session);
    else if (result == PLAYLOG_OK)
        result = fail(error, PLAYLOG_NOT_FOUND, "the log ends before position %" PRIu64, position);
    walk_free(&walk);
    return result;
}

static playlog_result take_screenshot(struct session *session, void *shot, playlog_error *error)
{
    return screenshot_take(session, shot, error);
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
    TRY(WITH_PROGRESS("Replaying", replay_requests(&store->history, session->first_position, last,
                                                   &replayed->report, error)));
    return state_hash(&replayed->report.state, &replayed->state_hash, error);
}

static playlog_result replay(struct store *store, const char *session,
                             const struct options *options, struct replayed *replayed,
                             playlog_error *error)
{
    TRY(history_is_served(store->history.log, &replayed->is_served, error));
    if (replayed->is_served) return replay_server(store, session, options, replayed, error);
    TRY(prepare_screenshot(options, store, &replayed->shot, error));
    TRY(WITH_PROGRESS("Reading", find_session(store->history.log, session, options->screenshot,
                                              &replayed->session, error)));

    uint64_t until = options->screenshot ? options->screenshot : options->until;
    struct inspector inspector = {0};
    if (options->screenshot) inspector = (struct inspector){take_screenshot, &replayed->shot};
    progress_start("Replaying", replayed->session.events);
    TRY(progress_stop(replay_and_inspect(&store->history, &replayed->session,
                                         until ? until : LOG_END, decide_with_progress, inspector,
                                         &replayed->report, error)));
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
        show_replayed(&replayed);
        result = difference_as_error(&replayed.report.difference, error);
    }
    replay_report_free(&replayed.report);
    buffer_free(&replayed.shot.png);
    store_close(&store);
    return result;
}
