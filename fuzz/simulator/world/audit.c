/* The checks at the end of a run. */
#include "engine/history/verify.h"
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "fuzz/simulator/world/reads.h"

static playlog_error error;

#define require_ok(call) require((call) == PLAYLOG_OK, "%s: %s", #call, error.message)

/* A new session must find all that was ever made durable, and nothing else. */
static void read_everything(void)
{
    struct game *game = play(0);
    game_open(game, 0);
    for (uint32_t person = 0; person < PEOPLE; person++) {
        playlog_gamer gamer = game_sign_in(game, person, PLAYLOG_ANY_PLAYER);
        check_gamer(game, gamer);
        game_sign_out(game, gamer);
    }
    for (uint32_t number = 0; number < game->view.facts; number++) {
        struct fact fact = world.model.facts.items[number];
        if (fact.kind == FACT_RATING) check_whole_board(game, fact.subject, fact.mode, fact.time);
    }
    game_close(game);
    game_check(game);
}

static struct digest hash_state(struct history *history)
{
    struct state state = {0};
    struct digest hash;
    require_ok(history_load(history, LOG_END, &state, &error));
    require_ok(state_hash(&state, &hash, &error));
    state_free(&state);
    return hash;
}

static void compare_snapshot(struct log *log)
{
    struct history cached = {.log = log, .uses_snapshots = true};
    struct digest from_snapshot = hash_state(&cached);
    struct digest folded = hash_state(&(struct history){.log = log});
    require(digest_equal(&from_snapshot, &folded),
            "the state from the snapshot at position %" PRIu64 " differs from a full fold",
            cached.snapshot_position);
    if (cached.snapshot_position > 0) count(COUNT_SNAPSHOTS);
}

static void replay(struct log *log, const struct session_list *list, uint32_t session)
{
    const struct session_note *note = &world.sessions.items[session];
    const struct session_summary *summary = NULL;
    blame_session(session);
    for (uint32_t i = 0; i < list->all.count; i++) {
        if (session_id_equal(&list->all.items[i].id, &note->id)) summary = &list->all.items[i];
    }
    require(summary, "a session is neither in the log nor on a tape");

    struct replay_report report;
    struct history history = {.log = log, .uses_snapshots = true};
    require_ok(replay_session(&history, summary, LOG_END, decide, &report, &error));
    const struct difference *difference = &report.difference;
    bool may_have_gap = note->has_untaped_event && note->has_unwritten_events;
    require(difference->verdict == REPLAY_IDENTICAL ||
                (difference->verdict == REPLAY_GAP && may_have_gap),
            "a replay stops at event %" PRIu64 ": recorded %.*s, replayed %.*s",
            difference->sequence, SPAN_PRINT(buffer_span(&difference->expected)),
            SPAN_PRINT(buffer_span(&difference->actual)));
    require(report.events == note->events || may_have_gap,
            "a replay has %" PRIu64 " of the session's %" PRIu64 " events", report.events,
            note->events);
    replay_report_free(&report);
    count(COUNT_SESSIONS);
}

void audit_store(void)
{
    read_everything();

    struct log *log = NULL;
    struct verification verification;
    require_ok(log_open(STORE_DIRECTORY, LOG_EXISTING, &log, &error));
    require_ok(verify_log(log, NULL, &verification, &error));
    require(!verification.has_bad_snapshot, "the newest snapshot differs from the log's own fold");
    world.report->head = verification.head;
    compare_snapshot(log);

    struct session_list list = {0};
    require_ok(sessions_list(log, &list, &error));
    for (uint32_t session = 0; session < world.sessions.count; session++)
        replay(log, &list, session);
    session_list_free(&list);
    log_close(log);
}
