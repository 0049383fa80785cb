/* Applies the passing of time. To change stored state, the server makes a request of its own. */
#include "service/queue/dispatcher.h"
#include "service/rules/progress/progress.h"
#include "service/rules/uploads.h"

enum {
    SWEEP_SECONDS = 60
};

static void lapse(struct executor *executor, uint32_t title, const struct id *match,
                  const struct id *machine)
{
    struct arguments *arguments = executor_begin_command(executor, "server.lapse", title);
    arguments_add(arguments, ARG_session, (struct argument_event){.text = id_span(match)});
    if (machine)
        arguments_add(arguments, ARG_machine, (struct argument_event){.text = id_span(machine)});
    executor_run_request(executor);
}

/* Returns a machine whose lease has run out. The host comes last, so that its successor is live. */
static struct span lapsed_machine(struct executor *executor, const struct match_event *match)
{
    struct span lapsed = {0};
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(executor_tables(executor), member, of_match, .match = match->id)) {
        if (!it->owns_machine ||
            !lease_has_lapsed(&executor->ephemeral, it->machine, executor->now))
            continue;
        lapsed = it->machine;
        if (!span_equal(lapsed, match->host_machine)) break;
    }
    return lapsed;
}

static void check_leases(struct executor *executor, const struct id *id)
{
    const struct match_event *match = NULL;
    while (!executor->has_failed &&
           (match = FIND_ROW(executor_tables(executor), match, .id = id_span(id)))) {
        struct span lapsed = lapsed_machine(executor, match);
        if (lapsed.size == 0 && !lease_has_lapsed(&executor->ephemeral, match->id, executor->now))
            return;
        struct id machine = id_of(lapsed);
        lapse(executor, match->title, id, lapsed.size > 0 ? &machine : NULL);
    }
}

static void check_all_leases(struct executor *executor)
{
    /* The ids are copied first, because a lapse frees rows that a walk would still need. */
    struct buffer ids = {0};
    const struct match_event *match = NULL;
    FOR_EACH_ROW (match, ALL_ROWS(executor_tables(executor), match)) {
        struct id id = id_of(match->id);
        put_bytes(&ids, &id, sizeof id);
    }
    executor->has_failed |= ids.failed;
    executor->ephemeral.next_lapse = INT64_MAX;
    for (size_t at = 0; at < ids.size; at += sizeof(struct id))
        check_leases(executor, (const struct id *)(ids.data + at));
    buffer_free(&ids);
    ttl_cache_sweep(&executor->ephemeral.leases, executor->now, 0);
}

/* Settles the title's rounds that are due, and returns when the next one will be. */
static int64_t settle_title(struct executor *executor, uint32_t title)
{
    for (;;) {
        int64_t due = next_settlement(executor_tables(executor), title);
        if (due > executor->now || executor_is_full(executor)) return due;
        executor_begin_command(executor, "server.settle", title);
        if (executor_run_request(executor) != CODE_OK) return due;
    }
}

/*
 * Nothing makes a round due in less than its grace, so the rounds need no look before that or the
 * next due one. A start gives them a whole grace too, as machines could not report until then.
 */
static void settle_rounds(struct dispatcher *dispatcher)
{
    struct executor *executor = &dispatcher->executor;
    int64_t *next = &dispatcher->next_settlement;
    int64_t latest = executor->now + ROUND_GRACE_SECONDS;
    if (*next == 0 || *next > latest) *next = latest;
    if (executor->now < *next) return;
    *next = latest;
    for (uint32_t title = 1; title <= executor->state.service->titles.count; title++) {
        int64_t due = settle_title(executor, title);
        if (due < *next) *next = due;
    }
}

static void drop_upload(struct executor *executor, const struct upload_event *upload)
{
    struct id id = id_of(upload->id);
    arguments_add(executor_begin_command(executor, "server.drop-upload", upload->title), ARG_upload,
                  (struct argument_event){.text = id_span(&id)});
    executor_run_request(executor);
}

/* This runs at the start and then once a day, since a scrub of the whole data file follows it. */
static void sweep_uploads(struct dispatcher *dispatcher)
{
    struct executor *executor = &dispatcher->executor;
    const struct tables *tables = executor_tables(executor);
    if (executor->steady_time < dispatcher->next_upload_sweep) return;
    const struct upload_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(tables, upload)) {
        if (!upload_has_expired(tables, it, executor->time, executor->limits.upload_days)) continue;
        if (executor_is_full(executor)) return;
        drop_upload(executor, it);
        dispatcher->needs_scrub = true;
    }
    dispatcher->next_upload_sweep = executor->steady_time + A_DAY * PLAYLOG_TICKS_PER_SECOND;
}

static const struct ban_terms_event *find_ended_ban(const struct executor *executor)
{
    const struct ban_terms_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(executor_tables(executor), ban_terms, by_end, .has_end = true)) {
        if (it->until <= executor->now) break;
    }
    return it;
}

/* An end is a whole second, so one look in each second is enough. */
static void end_bans(struct dispatcher *dispatcher)
{
    struct executor *executor = &dispatcher->executor;
    if (dispatcher->bans_checked == executor->now) return;
    for (const struct ban_terms_event *it; (it = find_ended_ban(executor));) {
        if (executor_is_full(executor)) return;
        arguments_add(executor_begin_command(executor, "server.end-ban", 0), ARG_gamertag,
                      (struct argument_event){.number = it->gamer});
        if (executor_run_request(executor) != CODE_OK) break;
    }
    dispatcher->bans_checked = executor->now;
}

void forget_deadlines(struct dispatcher *dispatcher)
{
    struct executor *executor = &dispatcher->executor;
    struct ttl_cache *caches[] = {&executor->ephemeral.heartbeats, &executor->ephemeral.leases,
                                  &dispatcher->request_ids,        &dispatcher->facts,
                                  &dispatcher->downloads,          &dispatcher->uploads,
                                  &dispatcher->sign_ins,           &dispatcher->guesses,
                                  &dispatcher->allowances};
    for (size_t i = 0; i < COUNT_OF(caches); i++) {
        ttl_cache_free(caches[i]);
        *caches[i] = (struct ttl_cache){0};
    }
    executor->ephemeral.next_lapse = 0;
}

void apply_expiries(struct dispatcher *dispatcher)
{
    struct executor *executor = &dispatcher->executor;
    struct tables *tables = executor_tables(executor);
    bool may_write = !dispatcher->refuses_writes && dispatcher->turn == 0;
    if (clock_watch_check(&dispatcher->clock, executor, may_write)) forget_deadlines(dispatcher);
    ttl_cache_sweep(&executor->ephemeral.heartbeats, executor->now, SWEEP_SECONDS);
    ttl_cache_sweep(&dispatcher->request_ids, executor->now, SWEEP_SECONDS);
    ttl_cache_sweep(&dispatcher->facts, executor->now, SWEEP_SECONDS);
    ttl_cache_sweep(&dispatcher->downloads, executor->now, SWEEP_SECONDS);
    ttl_cache_sweep(&dispatcher->uploads, executor->now, SWEEP_SECONDS);
    ttl_cache_sweep(&dispatcher->allowances, executor->now, SWEEP_SECONDS);
    ttl_cache_sweep(&dispatcher->sign_ins, executor->now, 1);
    ttl_cache_sweep(&dispatcher->guesses, executor->now, 1);
    if (dispatcher->node) grants_sweep(&executor->ephemeral, tables, executor->now);
    if (!may_write) return;

    /* This comes first, as all that follows needs to know of a jump. */
    if (server_clock_is_outdated(tables_clock(tables), executor->time) ||
        table_overdue(tables, TABLE_recent_rating, executor->time))
        executor_command(executor, "server.expire", span_of(""), &(struct raw_arguments){0});
    if (executor->now >= executor->ephemeral.next_lapse) check_all_leases(executor);
    settle_rounds(dispatcher);
    end_bans(dispatcher);
    sweep_uploads(dispatcher);
}
