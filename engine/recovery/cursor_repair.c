#include "engine/history/history.h"
#include "engine/recovery/server_repair.h"
#include "io/log/read.h"
#include "projections/service/progress.h"
#include "projections/service/salvaged_facts.h"

struct survivors {
    uint64_t first_loss; /* It may be that of an earlier salvage, whose repair this replaces. */
    uint32_t title;      /* The request that is being read is for this title. */
    struct tables *facts;
};

/* A Ranked report leaves no event with its identity. An award does no harm if it comes again. */
static bool add_reports(struct survivors *survivors, const struct request_event *request)
{
    struct sync_cursor_event report = {.gamer = request->gamer};
    struct decoder parts = decoder_of(request->arguments);
    for (struct event part; decoder_next(&parts, &part);) {
        if (part.type == EVENT_fact_run) report.session = part.fact_run.session;
        if (part.type != EVENT_offered_fact || part.offered_fact.kind != OUTBOX_REPORT) continue;
        report.sequence = part.offered_fact.sequence;
        if (!salvaged_facts_add(survivors->facts, request->title, report)) return false;
    }
    return true;
}

static bool read_event(struct survivors *survivors, const struct event *event, uint64_t position)
{
    if (survivors->first_loss == 0) {
        if (event->type == EVENT_omitted && event->omitted.lost) survivors->first_loss = position;
        return true;
    }
    switch (event->type) {
    case EVENT_request:
        survivors->title = event->request.title;
        return add_reports(survivors, &event->request);
    case EVENT_synced_rating:
        return salvaged_facts_add(survivors->facts, survivors->title,
                                  IDENTITY_OF(event->synced_rating));
    case EVENT_synced_stat:
        return salvaged_facts_add(survivors->facts, survivors->title,
                                  IDENTITY_OF(event->synced_stat));
    default:
        return true;
    }
}

static playlog_result find_survivors(struct survivors *survivors, struct scan *scan,
                                     playlog_error *error)
{
    for (;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, error));
        if (!commit) return PLAYLOG_OK;
        struct decoder decoder = decoder_of(commit->events);
        uint64_t position = commit->position;
        for (struct event event; decoder_next(&decoder, &event); position++) {
            if (!read_event(survivors, &event, position)) return fail_no_memory(error);
        }
    }
}

static bool replace_salvaged_facts(const struct server_repair *repair, const struct tables *facts)
{
    const void *row = NULL;
    FOR_EACH_ROW (row, ALL_ROWS(repair->state->service->tables, salvaged_facts)) {
        struct event gone = row_as_gone(TABLE_salvaged_facts, row);
        if (!encoder_put(repair->events, &gone)) return false;
    }
    FOR_EACH_ROW (row, ALL_ROWS(facts, salvaged_facts)) {
        struct event event = row_as_event(TABLE_salvaged_facts, row);
        if (!encoder_put(repair->events, &event)) return false;
    }
    return true;
}

static bool roll_back_cursors(const struct server_repair *repair, const struct state *before,
                              uint32_t title)
{
    const struct synced *now = &service_title(repair->state->service, title)->synced;
    const struct state *then = before->service ? service_title(before->service, title) : NULL;
    for (uint32_t i = 0; i < now->cursors.count; i++) {
        struct cursor_rollback_event it = {title, keyed_index_owner(&now->sessions, i),
                                           .session = keyed_index_key(&now->sessions, i)};
        if (then) it.sequence = synced_cursor(&then->synced, it.gamer, it.session).taken;
        struct event event = {.type = EVENT_cursor_rollback, .cursor_rollback = it};
        if (it.sequence < now->cursors.items[i].taken && !encoder_put(repair->events, &event))
            return false;
    }
    return true;
}

static playlog_result put_repair(const struct server_repair *repair,
                                 const struct survivors *survivors, struct log *log,
                                 playlog_error *error)
{
    struct state before = {0};
    playlog_result result =
        history_fold(&(struct history){.log = log}, survivors->first_loss - 1, &before, error);
    bool has_memory = replace_salvaged_facts(repair, survivors->facts);
    for (uint32_t title = 1; has_memory && title <= repair->state->service->titles.count; title++)
        has_memory = roll_back_cursors(repair, &before, title);
    state_free(&before);
    return has_memory ? result : fail_no_memory(error);
}

playlog_result server_repair_cursors(const struct server_repair *repair, struct log *log,
                                     playlog_error *error)
{
    struct survivors survivors = {.facts = tables_create()};
    if (!survivors.facts) return fail_no_memory(error);
    struct scan scan = scan_after(log, 0);
    playlog_result result = find_survivors(&survivors, &scan, error);
    scan_free(&scan);
    if (result == PLAYLOG_OK) result = put_repair(repair, &survivors, log, error);
    tables_free(survivors.facts);
    return result;
}
