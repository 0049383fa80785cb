#include "service/box/box.h"

#include "io/log/changes.h"
#include "io/system.h"

#include <stdio.h>

static playlog_result open_executor(struct server_box *box, struct executor *executor)
{
    struct rule_limits limits = DEFAULT_RULE_LIMITS;
    limits.sign_ins = 1000; /* All come from one address. */
    limits.wrong_passwords = 1000;
    return executor_open(executor, box->log, limits, &box->error);
}

playlog_result box_open_beside_server(struct server_box *box, struct log *log)
{
    environment_set("PLAYLOG_PASSWORD_COST", "minimum");
    *box = (struct server_box){.log = log};
    /* An executor can be closed only if opening it was tried. */
    playlog_result result = open_executor(box, &box->operator_executor);
    TRY(open_executor(box, &box->dispatcher.executor));
    return result;
}

playlog_result box_open(struct server_box *box, struct log *log)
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

static void stop_server(struct server_box *box)
{
    take_log_from(&box->dispatcher.executor);
    dispatcher_close(&box->dispatcher);
    box->dispatcher = (struct dispatcher){0};
}

void box_close(struct server_box *box)
{
    stop_server(box);
    take_log_from(&box->operator_executor);
    executor_close(&box->operator_executor);
    log_close(box->log);
}

playlog_result box_restart(struct server_box *box, bool has_crashed)
{
    if (has_crashed) {
        box->dispatcher.executor.written = 0;
        box->dispatcher.executor.is_stale = true;
    }
    stop_server(box);
    return open_executor(box, &box->dispatcher.executor);
}

struct box_delivery {
    request_sink *sink;
    void *context;
};

static void deliver(void *context, struct server_request_list requests)
{
    const struct box_delivery *delivery = context;
    for (struct server_request *request; delivery->sink && (request = requests_take(&requests));)
        delivery->sink(delivery->context, request);
}

void box_serve(struct server_box *box, struct server_request *requests, request_sink *sink,
               void *context)
{
    struct box_delivery delivery = {sink, context};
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
    struct raw_arguments raw = {it->arguments.root, it->command.parts, .bytes = it->command.bytes};
    it->code = executor_command(executor, it->command.operation, span_of(it->command.title), &raw);
}

enum wire_code box_command(struct server_box *box, struct box_command command)
{
    struct commanding it = {.command = command};
    it.code = wire_parse(span_of(command.arguments ? command.arguments : "{}"), &it.arguments);
    if (it.code == CODE_OK && executor_transact_retrying(&box->operator_executor, run_command, &it,
                                                         &box->error) != PLAYLOG_OK)
        it.code = CODE_INTERNAL_ERROR;
    json_document_free(&it.arguments);
    return it.code;
}

enum wire_code box_add_account(struct server_box *box, const char *username, const char *gamertag,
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
