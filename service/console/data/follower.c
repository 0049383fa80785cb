#include "service/console/data/follower.h"

#include "io/system.h"
#include "io/system/program/memory.h"

#define RETRY_NS (10 * SECOND_NS)
#define BRIEF_AUDIT_NS (30 * MILLISECOND_NS)

enum {
    AUDIT_PAUSE_TIMES = 9 /* The pause after an audit is so many times as long as that took. */
};

static playlog_result load(void *context, playlog_error *error)
{
    struct follower *follower = context;
    struct executor *executor = &follower->executor;
    struct log *log = NULL;
    TRY(log_open(log_directory(follower->log), LOG_EXISTING, &log, error));
    TRY(executor_open(executor, log, DEFAULT_RULE_LIMITS, error));
    executor->refold_reporter = follower->reporter;
    executor->maintenance.history.uses_snapshots = false; /* The server's executor writes those. */
    executor_read_usernames(executor);
    for (uint32_t i = 0; i < executor->state.service->titles.count; i++) {
        if (!boards_keep_ranks(&executor->state.service->titles.items[i].boards))
            return fail_no_memory(error);
    }
    follower->index.scan = scan_after(follower->log, 0);
    TRY(console_index_follow(&follower->index, &follower->is_cancelled, error));
    return executor_follow(executor, error);
}

static void unload(struct follower *follower)
{
    if (follower->executor.log) executor_close(&follower->executor);
    follower->executor.log = NULL;
    console_index_free(&follower->index);
    follower->is_ready = false;
}

static void report(struct follower *follower, const playlog_error *failure)
{
    if (!atomic_load(&follower->is_cancelled))
        follower->reporter.report(follower->reporter.context, failure);
}

static void start_over(struct follower *follower, const playlog_error *failure)
{
    report(follower, failure);
    unload(follower);
    follower->retry_ns = clock_steady_ns() + RETRY_NS;
}

static void end_loading(void *context, const playlog_error *failure)
{
    struct follower *follower = context;
    follower->is_ready = true;
    if (failure) start_over(follower, failure);
}

bool follower_catch_up(struct follower *follower)
{
    if (follower->is_ready) {
        /* The index goes first, so that the state has every gamer and title that it names. */
        playlog_error error;
        if (console_index_follow(&follower->index, NULL, &error) != PLAYLOG_OK ||
            executor_follow(&follower->executor, &error) != PLAYLOG_OK)
            start_over(follower, &error);
    } else if (!job_is_running(&follower->loading) && clock_steady_ns() >= follower->retry_ns) {
        follower->loading = (struct console_job){load, end_loading, .context = follower};
        job_start(&follower->loading, follower->loop);
        job_await_briefly(&follower->loading);
    }
    return follower->is_ready;
}

static playlog_result audit(void *context, playlog_error *error)
{
    struct follower *follower = context;
    playlog_result result =
        finding_list_make(&follower->next_findings, follower->log, follower->next_position,
                          &follower->is_cancelled, error);
    follower->audit_took_ns = clock_steady_ns() - follower->audit_started_ns;
    if (follower->audit_took_ns > BRIEF_AUDIT_NS) memory_release();
    return result;
}

static void end_audit(void *context, const playlog_error *failure)
{
    struct follower *follower = context;
    bool was_brief = follower->audit_took_ns <= BRIEF_AUDIT_NS;
    int64_t pause = was_brief ? 0 : AUDIT_PAUSE_TIMES * follower->audit_took_ns;
    if (follower->audit_due_ns != 0 || failure)
        follower->audit_due_ns = clock_steady_ns() + (failure ? pause + RETRY_NS : pause);
    if (failure) {
        report(follower, failure);
        finding_list_free(&follower->next_findings);
        return;
    }
    finding_list_free(&follower->findings);
    follower->findings = follower->next_findings;
    follower->next_findings = (struct finding_list){0};
    follower->findings_position = follower->next_position;
    follower->findings_time = clock_read_shifted().wall;
}

void follower_refresh_findings(struct follower *follower)
{
    const struct state *state = &follower->executor.state;
    /* While a refold runs there is no snapshot to start from, and the audit would refold too. */
    if (!follower_findings_are_behind(follower) || job_is_running(&follower->auditing) ||
        clock_steady_ns() < follower->audit_due_ns || state_needs_history(state))
        return;
    bool may_be_brief = follower->audit_took_ns <= BRIEF_AUDIT_NS;
    follower->next_position = state->position;
    follower->audit_started_ns = follower->audit_due_ns = clock_steady_ns();
    follower->auditing = (struct console_job){audit, end_audit, .context = follower};
    job_start(&follower->auditing, follower->loop);
    if (may_be_brief) job_await_briefly(&follower->auditing);
}

struct username_search {
    struct executor *executor;
    struct span username;
    gamer_id gamer;
};

static playlog_result search_usernames(struct transaction *view, void *context)
{
    struct username_search *search = context;
    search->executor->transaction = view;
    search->gamer = find_username(search->executor, search->username);
    search->executor->transaction = NULL;
    return PLAYLOG_OK;
}

gamer_id follower_find_username(struct follower *follower, struct span username)
{
    struct username_search search = {&follower->executor, .username = username};
    playlog_error ignored;
    log_inspect(follower->log, search_usernames, &search, &ignored);
    return search.gamer;
}

void follower_close(struct follower *follower)
{
    atomic_store(&follower->is_cancelled, true);
    job_finish(&follower->loading);
    job_finish(&follower->auditing);
    unload(follower);
    finding_list_free(&follower->findings);
}
