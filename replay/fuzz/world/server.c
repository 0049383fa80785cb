#include "replay/fuzz/world/server.h"

#include "io/log/memory.h"
#include "io/simulation/link.h"
#include "service/admin/plan.h"

#include <stdio.h>
#include <stdlib.h>

void provision_free(struct provision *provision)
{
    if (provision->plan) plan_free(provision->plan);
    free(provision->plan);
}

static enum wire_code prepare(struct admin_plan *plan, const char *title_directory)
{
    plan->title = span_of(SIMULATED_GAME_ID);
    if (title_directory[0]) return plan_add_title_files(plan, title_directory);
    return PLAN_ADD(plan, "admin.title", "id", SIMULATED_GAME_ID, "name", SIMULATED_GAME_ID);
}

playlog_result server_open(struct world_server *server, struct provision *provision,
                           const char *title_directory, playlog_error *error)
{
    if (!provision->plan) {
        provision->plan = calloc(1, sizeof *provision->plan);
        if (!provision->plan) return fail_no_memory(error);
        provision->plan->code = prepare(provision->plan, title_directory);
    }
    struct admin_plan *plan = provision->plan;
    struct log *log = NULL;
    TRY(log_open_memory("the simulated server", 0, &log, error));
    server->is_open = true;
    if (box_open(&server->box, log) != PLAYLOG_OK) {
        *error = server->box.error;
        return error->result;
    }
    if (plan->code == CODE_OK)
        TRY(executor_transact_retrying(&server->box.operator_executor, plan_run, plan, error));
    if (plan->code == CODE_OK) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_TITLE, "a server refuses the title in %s with %s. %s",
                title_directory, wire_code_words.words[plan->code], plan->cause.message);
}

void server_close(struct world_server *server)
{
    if (server->is_open) box_close(&server->box);
    names_free(&server->usernames);
}

static void admit(struct world_server *server, const struct json *arguments, bool is_from_game)
{
    struct span username;
    struct span password;
    if (!json_get_string(json_member(arguments, "username"), &username) ||
        !json_get_string(json_member(arguments, "password"), &password) || !is_identifier(username))
        return;
    uint32_t known = names_count(&server->usernames);
    uint32_t number = names_intern(&server->usernames, username);
    struct id id;
    if (number > known)
        box_add_account(&server->box, username.data, username.data, password.data, &id);
    if (is_from_game) server->player = number;
}

void server_serve(struct world_server *server, struct server_request *request, bool is_from_game)
{
    struct span body = buffer_span(&request->body);
    struct request_envelope envelope = {0};
    if (span_find(body, span_of("\"auth.login\"")) != SIZE_MAX &&
        envelope_open(body, &envelope) == CODE_OK)
        admit(server, envelope.arguments, is_from_game);
    json_document_free(&envelope.document);
    box_serve(&server->box, request, NULL, NULL);
}

const char *server_player(const struct world_server *server)
{
    return names_get(&server->usernames, server->player).data;
}

void server_revoke_player(struct world_server *server)
{
    char arguments[PROTOCOL_IDENTIFIER_SIZE_MAX + 32];
    (void)snprintf(arguments, sizeof arguments, "{\"username\":\"%s\"}", server_player(server));
    box_command(&server->box, (struct box_command){"admin.revoke-user", .arguments = arguments});
}
