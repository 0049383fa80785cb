#include "fuzz/server/box.h"

#include "io/log/changes.h"
#include "projections/image.h"
#include "service/executor/replay.h"

#include <stdio.h>
#include <stdlib.h>

static playlog_result open_executor(struct box *box, struct executor *executor)
{
    struct rule_limits limits = DEFAULT_RULE_LIMITS;
    limits.sign_ins = 1000; /* All come from one address. */
    limits.wrong_passwords = 1000;
    return executor_open(executor, box->log, limits, &box->error);
}

playlog_result box_open_beside_server(struct box *box, struct log *log)
{
    setenv("PLAYLOG_PASSWORD_COST", "minimum", 1);
    *box = (struct box){.log = log};
    /* An executor can be closed only if opening it was tried. */
    playlog_result result = open_executor(box, &box->operator_executor);
    TRY(open_executor(box, &box->dispatcher.executor));
    return result;
}

playlog_result box_open(struct box *box, struct log *log)
{
    TRY(box_open_beside_server(box, log));
    return log_keep_for_server(log, &box->error);
}

static void do_nothing(struct executor *executor, void *context)
{
    (void)executor;
    (void)context;
}

/* A log in memory cannot be opened again, so no executor may close it, or need it for a refold. */
static void take_log_from(struct executor *executor)
{
    playlog_error error;
    if (executor->written > 0) executor_transact(executor, do_nothing, NULL, &error);
    executor->log = NULL;
}

static void stop_server(struct box *box)
{
    take_log_from(&box->dispatcher.executor);
    dispatcher_close(&box->dispatcher);
    box->dispatcher = (struct dispatcher){0};
}

void box_close(struct box *box)
{
    stop_server(box);
    take_log_from(&box->operator_executor);
    executor_close(&box->operator_executor);
    log_close(box->log);
}

playlog_result box_restart(struct box *box, bool has_crashed)
{
    if (has_crashed) {
        box->dispatcher.executor.written = 0;
        box->dispatcher.executor.is_stale = true;
    }
    stop_server(box);
    return open_executor(box, &box->dispatcher.executor);
}

struct delivery {
    request_sink *sink;
    void *context;
};

static void deliver(void *context, struct server_request_list requests)
{
    const struct delivery *delivery = context;
    for (struct server_request *request; delivery->sink && (request = requests_take(&requests));)
        delivery->sink(delivery->context, request);
}

void box_serve(struct box *box, struct server_request *requests, request_sink *sink, void *context)
{
    struct delivery delivery = {sink, context};
    struct server_request_list waiting = {0};
    for (struct server_request *request = requests, *next; request; request = next) {
        next = request->next;
        requests_add(&waiting, request);
    }
    while (waiting.first) {
        waiting = dispatcher_serve(&box->dispatcher, waiting, deliver, &delivery);
        for (struct server_request *sign_in = waiting.first; sign_in; sign_in = sign_in->next)
            server_request_check_password(sign_in);
    }
}

struct commanding {
    struct box_command command;
    struct json_document arguments;
    enum wire_code code;
};

static void run_command(struct executor *executor, void *context)
{
    struct commanding *it = context;
    struct raw_arguments raw = {it->arguments.root, it->command.parts, it->command.bytes};
    it->code = executor_command(executor, it->command.operation, span_of(it->command.title), &raw);
}

enum wire_code box_command(struct box *box, struct box_command command)
{
    struct commanding it = {.command = command};
    it.code = wire_parse(span_of(command.arguments ? command.arguments : "{}"), &it.arguments);
    if (it.code == CODE_OK && executor_transact_retrying(&box->operator_executor, run_command, &it,
                                                         &box->error) != PLAYLOG_OK)
        it.code = CODE_INTERNAL_ERROR;
    json_document_free(&it.arguments);
    return it.code;
}

enum wire_code box_add_account(struct box *box, const char *username, const char *gamertag,
                               const char *password, struct id *id)
{
    struct password_verifier verifier;
    char arguments[512];
    if (!verifier_make(span_of(password), &verifier)) return CODE_INTERNAL_ERROR;
    (void)snprintf(arguments, sizeof arguments,
                   "{\"username\":\"%s\",\"gamertag\":\"%s\",\"verifier\":\"%s\"}", username,
                   gamertag, verifier.text);
    REQUIRE(box_command(box, (struct box_command){"admin.user", .arguments = arguments}));

    struct json_document result;
    REQUIRE(wire_parse(buffer_span(&box->operator_executor.context.result), &result));
    *id = id_of(json_text(json_member(result.root, "userId")));
    json_document_free(&result);
    return CODE_OK;
}

static bool is_live_state(struct box *box, struct state *state)
{
    struct digest live;
    struct digest other;
    return state_hash(&box->dispatcher.executor.state, &live, &box->error) == PLAYLOG_OK &&
           state_hash(state, &other, &box->error) == PLAYLOG_OK &&
           memcmp(&live, &other, sizeof live) == 0;
}

static bool loads_the_same(struct box *box, bool uses_snapshots)
{
    struct history history = {.log = box->log, .uses_snapshots = uses_snapshots};
    struct state state = {0};
    bool is_same = history_load(&history, LOG_END, &state, &box->error) == PLAYLOG_OK &&
                   is_live_state(box, &state);
    state_free(&state);
    return is_same;
}

static bool decodes_the_same(struct box *box)
{
    struct buffer image = {0};
    struct state state = {0};
    bool is_same = image_encode(&box->dispatcher.executor.state, &image) &&
                   image_decode(buffer_span(&image), &state) == PLAYLOG_OK &&
                   is_live_state(box, &state);
    state_free(&state);
    buffer_free(&image);
    return is_same;
}

static bool replays_the_same(struct box *box)
{
    struct history history = {.log = box->log};
    struct replay_report report;
    bool is_same = replay_requests(&history, 1, LOG_END, &report, &box->error) == PLAYLOG_OK &&
                   report.difference.verdict == REPLAY_IDENTICAL &&
                   is_live_state(box, &report.state);
    replay_report_free(&report);
    return is_same;
}

const char *box_audit(struct box *box)
{
    /* Any request brings the server up to the head of the log. */
    struct server_request statistics = {.kind = REQUEST_STATISTICS};
    box_serve(box, &statistics, NULL, NULL);
    server_request_free(&statistics);

    if (!loads_the_same(box, false)) return "a fresh fold differs from the live state";
    if (!loads_the_same(box, true)) return "a load from a snapshot differs from the live state";
    if (!decodes_the_same(box)) return "the live state changes on its way through an image";
    return replays_the_same(box) ? NULL : "the replay differs";
}
