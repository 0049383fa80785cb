/* What the passing of time does. Each change of stored state is a request of the server's own. */
#include "service/desk/counter.h"

enum {
    SWEEP_SECONDS = 60
};

static void lapse(struct clerk *clerk, uint32_t title, const struct id *match,
                  const struct id *machine)
{
    clerk_begin_call(clerk, operation_named(span_of("server.lapse")),
                     (struct request_event){.title = title});
    arguments_add(&clerk->space.arguments, ARG_session,
                  (struct argument_event){.text = id_span(match)});
    if (machine)
        arguments_add(&clerk->space.arguments, ARG_machine,
                      (struct argument_event){.text = id_span(machine)});
    clerk_run_call(clerk);
}

/* The host comes last, so that it can only be succeeded by a machine that is live. */
static struct span lapsed_machine(struct clerk *clerk, const struct match_event *match)
{
    struct span lapsed = {0};
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(clerk_tables(clerk), member, of_match, .match = match->id)) {
        if (!it->owns_machine || !lease_has_lapsed(&clerk->liveness, it->machine, clerk->now))
            continue;
        lapsed = it->machine;
        if (!span_equal(lapsed, match->host_machine)) break;
    }
    return lapsed;
}

static void check_leases(struct clerk *clerk, const struct id *id)
{
    const struct match_event *match = NULL;
    while (!clerk->has_failed &&
           (match = FIND_ROW(clerk_tables(clerk), match, .id = id_span(id)))) {
        struct span lapsed = lapsed_machine(clerk, match);
        if (lapsed.size == 0 && !lease_has_lapsed(&clerk->liveness, match->id, clerk->now)) return;
        struct id machine = id_of(lapsed);
        lapse(clerk, match->title, id, lapsed.size > 0 ? &machine : NULL);
    }
}

static void check_all_leases(struct clerk *clerk)
{
    /* A walk would not outlast the rows that a lapse frees. */
    struct buffer ids = {0};
    const struct match_event *match = NULL;
    FOR_EACH_ROW (match, ALL_ROWS(clerk_tables(clerk), match)) {
        struct id id = id_of(match->id);
        put_bytes(&ids, &id, sizeof id);
    }
    clerk->has_failed |= ids.failed;
    clerk->liveness.next_lapse = INT64_MAX;
    for (size_t at = 0; at < ids.size; at += sizeof(struct id))
        check_leases(clerk, (const struct id *)(ids.data + at));
    buffer_free(&ids);
    memos_sweep(&clerk->liveness.leases, clerk->now, 0);
}

static bool is_any_title_out_of_ids(const struct clerk *clerk)
{
    const struct tables *tables = clerk_tables(clerk);
    return ALL_ROWS(tables, reply).count >= clerk->limits.title_requests &&
           table_overdue(tables, TABLE_reply, clerk->time);
}

void apply_expiries(struct counter *counter)
{
    struct clerk *clerk = &counter->clerk;
    memos_sweep(&clerk->liveness.heartbeats, clerk->now, SWEEP_SECONDS);
    memos_sweep(&counter->request_ids, clerk->now, SWEEP_SECONDS);
    memos_sweep(&counter->downloads, clerk->now, SWEEP_SECONDS);
    memos_sweep(&counter->sign_ins, clerk->now, 1);
    if (counter->refuses_writes) return;

    if (clerk->now >= clerk->liveness.next_lapse) check_all_leases(clerk);
    if (table_overdue(clerk_tables(clerk), TABLE_recent_rating, clerk->time) ||
        is_any_title_out_of_ids(clerk))
        clerk_command(clerk, "server.expire", span_of(""), &(struct offered){0});
}
