/* One run: starts the game, has the world answer it, and brings it to an end. */
#include "engine/replay/excerpt.h"
#include "io/simulation/simulation.h"
#include "io/system/handle.h"
#include "io/system/program/interrupt.h"
#include "io/system/program/listener.h"
#include "replay/fuzz/fuzzer.h"
#include "replay/fuzz/world/world.h"

#include <stdlib.h>

#define STARTING_NS_MIN (30 * SECOND_NS) /* A game has at least this long to open its client. */

enum {
    CONNECT_POLL_MS = 1,
    MESSAGE_POLL_MS = 50,
    EXIT_MS_MAX = 2000, /* for a script whose game has been told to end */
    SETTLING_STEPS = 120,
    IDLE_STEPS = 600,
};

struct runner {
    struct fuzzer *fuzzer;
    struct game_run *run;
    struct world world;
    struct pipe_listener listener;
    struct world_link link;
    bool is_linked;
    struct child child;
    struct child_end child_end;
    bool has_exited;
    bool is_over;
    int64_t heard_ns;
    bool is_responsive; /* The game has read input or shown a screen since it could settle. */
    bool is_open;       /* It has a client. */
    playlog_error last_failure;
};

static void end_run(struct runner *runner, enum run_end end)
{
    runner->run->end = end;
    runner->is_over = true;
}

/*
 * A game need never quit. Once the world is calm, one that reads its input is sound. One that does
 * not is waiting for ever, but only if it has been seen to do better in a calm run.
 */
static void consider_ending(struct runner *runner)
{
    uint64_t patience = runner->fuzzer->patience;
    uint64_t calm_from = runner->run->scenario.steps;
    uint64_t step = runner->world.step;
    if (step < calm_from + SETTLING_STEPS) runner->is_responsive = false;
    if (runner->is_responsive)
        end_run(runner, RUN_READS_INPUT);
    else if (step >= calm_from + (patience ? patience : IDLE_STEPS))
        end_run(runner, patience ? RUN_WAITS : RUN_IDLES);
    else if (runner->heard_ns >= runner->run->deadline_ns || interrupt_is_pending())
        end_run(runner, RUN_OUT_OF_TIME);
}

static void answer(struct runner *runner, const struct link_message *question)
{
    struct game_run *run = runner->run;
    runner->is_responsive |= question->kind == GAME_DATA;
    consider_ending(runner);
    if (runner->is_over) return;
    if (question->kind == GAME_DATA) run->last_recorded = runner->world.update;
    if (question->kind == GAME_UPDATE && (uint64_t)question->numbers[0] == run->lasts_until)
        world_order(&runner->world, &(struct link_message){.kind = WORLD_DELIVER});
    world_answer(&runner->world, question);
    link_flush(&runner->link); /* If the game has gone, the next read tells. */
}

static playlog_result admit(struct runner *runner, const struct link_message *opening)
{
    struct fuzzer *fuzzer = runner->fuzzer;
    if (opening->numbers[0] != LINK_VERSION)
        return fail(fuzzer->error, PLAYLOG_NOT_SUPPORTED,
                    "%s has another version of playlog; use the tool that came with it",
                    fuzzer->command[0]);
    TRY(world_admit(&runner->world, &runner->link, opening, fuzzer->error));
    fuzzer->is_online = runner->world.setup.is_online;
    runner->is_open = true;
    link_flush(&runner->link);
    return PLAYLOG_OK;
}

static playlog_result take_event(struct runner *runner, struct span bytes)
{
    struct fuzzer *fuzzer = runner->fuzzer;
    struct buffer encoded = {(char *)bytes.data, .size = bytes.size};
    struct input made = input_next(&encoded, &(size_t){0});
    if (!event_tag_is_known(made.event.type)) return PLAYLOG_OK;
    runner->run->last_recorded = made.event.update;
    runner->is_responsive |= shows_screen(&made.event) && made.event.refusal == PLAYLOG_OK;
    world_observe(&runner->world, &made);
    if (!runner->run->teaches) return PLAYLOG_OK;
    uint32_t count = runner->world.event_counts[made.event.type];
    bool has_room = knowledge_add(&fuzzer->knowledge, &made, count) &&
                    findings_add_event(&fuzzer->findings, &made.event);
    return has_room ? PLAYLOG_OK : fail_no_memory(fuzzer->error);
}

static void note_misuse(const struct runner *runner, const char *call, const char *message)
{
    if (runner->run->teaches) findings_add_misuse(&runner->fuzzer->findings, call, message);
}

static playlog_result take_message(struct runner *runner, const struct link_message *message)
{
    struct game_run *run = runner->run;
    switch (message->kind) {
    case GAME_OPENING:
        return admit(runner, message);
    case GAME_UPDATE:
    case GAME_WAIT:
    case GAME_DATA:
        answer(runner, message);
        break;
    case GAME_SESSION:
        run->has_session = message->data.size == sizeof run->session;
        if (run->has_session) memcpy(&run->session, message->data.data, sizeof run->session);
        break;
    case GAME_EVENT:
        return take_event(runner, message->data);
    case GAME_FAILURE:
        error_format(&runner->last_failure, (playlog_result)message->numbers[0], "%.*s",
                     SPAN_PRINT(message->data));
        if (run->teaches)
            findings_add_failure(&runner->fuzzer->findings, runner->last_failure.result,
                                 message->data);
        break;
    case GAME_CLOSING:
        runner->is_open = false;
        if (message->numbers[0] > 0)
            note_misuse(runner, "playlog_wait",
                        "an operation was begun with a place for its id, and never waited for");
        break;
    default:
        network_send(&runner->world.network, GAME_MACHINE, message);
    }
    return PLAYLOG_OK;
}

static void unlink_game(struct runner *runner)
{
    if (!runner->is_linked) return;
    world_dismiss(&runner->world);
    link_close(&runner->link);
    runner->is_linked = false;
}

/* What a process has sent is read to its end, even after it has exited. */
static void bear_silence(struct runner *runner)
{
    int64_t limit_ns = runner->run->silence_ns_max;
    if (runner->world.sessions == 0 && limit_ns < STARTING_NS_MIN) limit_ns = STARTING_NS_MIN;
    if (runner->has_exited)
        end_run(runner, RUN_QUIT);
    else if (child_wait(&runner->child, 0, &runner->child_end))
        runner->has_exited = true;
    else if (interrupt_is_pending())
        end_run(runner, RUN_OUT_OF_TIME);
    else if (system_steady_ns() - runner->heard_ns > limit_ns)
        end_run(runner, RUN_HANGS);
}

static playlog_result listen_to_game(struct runner *runner)
{
    struct fuzzer *fuzzer = runner->fuzzer;
    if (!runner->is_linked) {
        runner->link = (struct world_link){0};
        int timeout_ms = runner->has_exited ? 0 : CONNECT_POLL_MS;
        runner->is_linked = pipe_accept(&runner->listener, timeout_ms, &runner->link.pipe) == 0;
        if (!runner->is_linked) bear_silence(runner);
        return PLAYLOG_OK;
    }
    struct link_message message;
    int failure = link_take(&runner->link, MESSAGE_POLL_MS, &message);
    if (failure == EAGAIN) {
        bear_silence(runner);
    } else if (failure) {
        unlink_game(runner);
    } else {
        int64_t silence_ns = system_steady_ns() - runner->heard_ns;
        if (runner->world.sessions > 0 && silence_ns > fuzzer->longest_silence_ns)
            fuzzer->longest_silence_ns = silence_ns;
        TRY(take_message(runner, &message));
        runner->heard_ns = system_steady_ns();
    }
    return PLAYLOG_OK;
}

/* A game that waits for an answer exits when its link closes. */
static void stop_game(struct runner *runner)
{
    bool is_listening = runner->is_linked && runner->run->end != RUN_HANGS;
    unlink_game(runner);
    if (runner->has_exited) return;
    if (!child_wait(&runner->child, is_listening ? EXIT_MS_MAX : 0, &runner->child_end))
        child_kill(&runner->child, &runner->child_end);
}

static playlog_result fail_without_session(const struct runner *runner)
{
    const struct fuzzer *fuzzer = runner->fuzzer;
    const char *said = runner->run->failure.detail;
    if (runner->last_failure.result != PLAYLOG_OK)
        return fail(fuzzer->error, PLAYLOG_NOT_AVAILABLE, "%s could not open its client: %s",
                    fuzzer->command[0], runner->last_failure.message);
    return fail(fuzzer->error, PLAYLOG_NOT_AVAILABLE,
                "%s began no session for the fuzzer: it needs a playlog_open that succeeds, with "
                "playlog 0.2 or later and without PLAYLOG_NO_REPLAY_VARIABLE%s%s",
                fuzzer->command[0], said[0] ? ". It said: " : "", said);
}

static playlog_result judge(struct runner *runner)
{
    struct game_run *run = runner->run;
    struct fuzzer *fuzzer = runner->fuzzer;
    run->steps = runner->world.step;
    run->updates = runner->world.update;
    struct child_end end = run->end == RUN_QUIT ? runner->child_end : (struct child_end){0};
    TRY(failure_judge(end, fuzzer->errors.text, &run->failure, fuzzer->error));
    if (!run->has_session)
        return interrupt_is_pending() ? PLAYLOG_OK : fail_without_session(runner);
    if (run->failure.kind != FAILURE_NONE) return PLAYLOG_OK;

    /* What a game does after closing its client is out of sight, and may be all that it is for. */
    if (run->end == RUN_HANGS && runner->is_open)
        run->failure.kind = FAILURE_HANG;
    else if (run->end == RUN_WAITS || (run->end == RUN_HANGS && fuzzer->patience))
        run->failure.kind = FAILURE_WAITING;
    if (run->end == RUN_QUIT && runner->is_open)
        note_misuse(runner, "playlog_close", "the game exits without it, and may lose progress");
    if (run->teaches && end.exit_status != 0) fuzzer->error_exits++;
    return PLAYLOG_OK;
}

static playlog_result start_and_follow(struct runner *runner)
{
    struct fuzzer *fuzzer = runner->fuzzer;
    if (!environment_set("PLAYLOG_REPLAY", NULL) ||
        !environment_set(FUZZ_VARIABLE, runner->listener.name.text))
        return fail_no_memory(fuzzer->error);
    int failure = child_start(fuzzer->command, fuzzer->errors.text, &runner->child);
    if (failure) return fail_system(fuzzer->error, failure, "run", fuzzer->command[0]);

    int64_t began_ns = system_steady_ns();
    runner->heard_ns = began_ns;
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && !runner->is_over)
        result = listen_to_game(runner);
    runner->run->busy_ns = runner->heard_ns - began_ns;
    stop_game(runner);
    TRY(result);
    return judge(runner);
}

static playlog_result run_in_world(struct runner *runner)
{
    struct fuzzer *fuzzer = runner->fuzzer;
    const char *folder = fuzzer->folder.text;
    struct world_setup setup = {&runner->run->scenario, &fuzzer->knowledge, fuzzer->known_facts,
                                &fuzzer->input,         &fuzzer->provision, folder,
                                fuzzer->is_online};
    TRY(world_open(&runner->world, setup, fuzzer->error));
    directory_remove_tree(folder);
    TRY(directory_create(folder, fuzzer->error));
    int failure = pipe_listen(folder, &runner->listener);
    if (failure) return fail_system(fuzzer->error, failure, "listen in", folder);
    playlog_result result = start_and_follow(runner);
    handle_close(runner->listener.handle);
    return result;
}

playlog_result run_game(struct fuzzer *fuzzer, struct game_run *run)
{
    struct runner *runner = calloc(1, sizeof *runner);
    if (!runner) return fail_no_memory(fuzzer->error);
    runner->fuzzer = fuzzer;
    runner->run = run;
    run->has_session = false;
    playlog_result result = run_in_world(runner);
    world_close(&runner->world);
    free(runner);
    return result;
}

playlog_result run_save_bundle(const struct fuzzer *fuzzer, const struct game_run *run,
                               const char *path)
{
    playlog_error *error = fuzzer->error;
    struct path store;
    struct history history = {0};
    struct session_summary session;
    TRY(path_format(&store, error, "%s/store", fuzzer->folder.text));
    TRY(log_open(store.text, LOG_READING, &history.log, error));
    playlog_result result =
        sessions_find(history.log, session_id_hex(&run->session).text, &session, error);
    struct bundle_request request = {.keeps_names = true}; /* The game may have failed on one. */
    if (result == PLAYLOG_OK) result = bundle_save(&history, &session, request, path, NULL, error);
    log_close(history.log);
    return result;
}
