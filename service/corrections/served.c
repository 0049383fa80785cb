#include "service/corrections/served.h"

#include "service/corrections/cluster.h"
#include "service/executor/executor.h"

#include <stdio.h>

playlog_result open_executor(struct executor *executor, const char *directory, playlog_error *error)
{
    struct log *log = NULL;
    *executor = (struct executor){.is_stale = true};
    TRY(log_open(directory, LOG_EXISTING, &log, error));
    return executor_open(executor, log, DEFAULT_RULE_LIMITS, error);
}

struct revoking {
    struct span parts;
    struct span reason;
    uint32_t title;
    enum wire_code code;
};

static void revoke_in_transaction(struct executor *executor, void *context)
{
    struct revoking *revoking = context;
    struct span title = FIND_ROW(executor_tables(executor), title, .number = revoking->title)->id;
    struct raw_arguments raw = {.parts = revoking->parts,
                                .operator_name = span_of(operator_of_process()),
                                .reason =
                                    span_truncate(revoking->reason, PROTOCOL_REASON_SIZE_MAX)};
    revoking->code = executor_command(executor, "admin.revoke", title, &raw);
}

playlog_result revoke_on_server(const char *directory, uint32_t title,
                                const struct event *revocation, playlog_error *error)
{
    struct encoder parts = {0};
    struct executor executor;
    playlog_result result = open_executor(&executor, directory, error);
    if (result == PLAYLOG_OK && !encoder_put(&parts, revocation)) result = fail_no_memory(error);
    struct span reason = revocation->type == EVENT_award_revocation
                             ? revocation->award_revocation.reason
                             : revocation->rating_revocation.reason;
    struct revoking revoking = {buffer_span(&parts.bytes), reason, .title = title};
    if (result == PLAYLOG_OK)
        result = executor_transact_retrying(&executor, revoke_in_transaction, &revoking, error);
    executor_close(&executor);
    buffer_free(&parts.bytes);
    if (result != PLAYLOG_OK || revoking.code == CODE_OK) return result;
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "the store has just changed, and refuses that with %s", code_name(revoking.code));
}

struct forgetting {
    struct span gamertag;
    struct span reason;
    bool was_known;
};

static void forget_in_transaction(struct executor *executor, void *context)
{
    struct forgetting *forgetting = context;
    struct argument_event gamer = {.number =
                                       gamertag_owner(&executor->state, forgetting->gamertag)};
    arguments_add(executor_begin_command(executor, "admin.forget", 0), ARG_gamertag, gamer);
    executor_attribute(executor, span_of(operator_of_process()), forgetting->reason);
    forgetting->was_known = executor_run_request(executor) == CODE_OK;
}

playlog_result forget_on_server(const char *directory, const char *gamertag, const char *reason,
                                bool *was_known, playlog_error *copy_problem, playlog_error *error)
{
    struct executor executor;
    struct erasures erasures = {.includes_finished = true};
    struct forgetting forgetting = {span_of(gamertag), span_of(reason), false};
    playlog_result result = open_executor(&executor, directory, error);
    if (result == PLAYLOG_OK)
        result = executor_transact_retrying(&executor, forget_in_transaction, &forgetting, error);
    if (result == PLAYLOG_OK)
        result = copy_problem
                     ? finish_erasures_anywhere(executor.log, &erasures, copy_problem, error)
                     : finish_erasures(executor.log, &erasures, error);
    /* An erasure deletes the snapshots, and without one the server would be slow to start. */
    if (erasures.has_deleted_snapshots)
        executor.maintenance.history =
            (struct history){.log = executor.log, .uses_snapshots = true};
    *was_known = forgetting.was_known || erasures.has_removed_name;
    executor_close(&executor);
    if (result == PLAYLOG_OK) executor_rebuild_index(directory);
    return result;
}

struct naming {
    struct span name;
    struct account_gamertag *gamertag;
};

static void name_in_transaction(struct executor *executor, void *context)
{
    struct naming *naming = context;
    int64_t gamer = find_named_account(&executor->reader, &executor->state, naming->name);
    (void)snprintf(naming->gamertag->text, sizeof naming->gamertag->text, "%.*s",
                   SPAN_PRINT(names_get(&executor->state.gamers, gamer > 0 ? (gamer_id)gamer : 0)));
}

playlog_result resolve_account(const char *directory, const char **name,
                               struct account_gamertag *gamertag, playlog_error *error)
{
    if (!strchr(*name, ':')) return PLAYLOG_OK;
    struct executor executor;
    struct naming naming = {span_of(*name), gamertag};
    playlog_result result = open_executor(&executor, directory, error);
    if (result == PLAYLOG_OK)
        result = executor_transact_retrying(&executor, name_in_transaction, &naming, error);
    executor_close(&executor);
    TRY(result);
    if (!gamertag->text[0])
        return fail(error, PLAYLOG_NOT_FOUND, "no account goes by %s",
                    json_quote(naming.name).text);
    *name = gamertag->text;
    return PLAYLOG_OK;
}
