/* Carries over what accounts have earned, and the bounds, resets and revocations that limit it. */
#include "projections/service/progress.h"
#include "projections/service/salvaged_facts.h"
#include "service/restore/carrying.h"
#include "service/rules/progress/progress.h"

void carry_bounds(struct carrying *job, uint32_t index)
{
    const struct changed_row *changed = &job->rows.items[index];
    struct board_bounds_event bounds = *(const struct board_bounds_event *)changed->row;
    uint32_t their_title = bounds.title;
    if (!map_title(job, &bounds.title)) return;
    begin_request(job, bounds.title);
    struct request_context *context = job->context;
    bounds.gone = changed->is_gone;
    PUT_BODY(context, board_bounds, bounds);

    /* Where the bounds were lifted, the board has none, or those of its file again. */
    const struct board_event *theirs =
        FIND_ROW(job->after, board, .title = their_title, .key = bounds.key);
    if (bounds.gone) {
        bounds.minimum = theirs ? theirs->minimum : INT64_MIN;
        bounds.maximum = theirs ? theirs->maximum : INT64_MAX;
    }
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, board, of_title, .title = bounds.title)) {
        struct board_event board = *it;
        board.minimum = bounds.minimum;
        board.maximum = bounds.maximum;
        if (span_equal(board.key, bounds.key)) PUT_BODY(context, board, board);
    }
}

/* Returns what the backup had synced to the request's title before anything was carried over. */
static const struct synced *backed_up(const struct carrying *job)
{
    static const struct synced nothing = {0};
    const struct state *title = service_title(job->changes->backup.service, job->context->title);
    return title ? &title->synced : &nothing;
}

static uint64_t backed_up_cursor(const struct carrying *job, gamer_id gamer, struct span session)
{
    return synced_cursor(backed_up(job), gamer, session).taken;
}

static bool is_backed_up(const struct carrying *job, struct sync_cursor_event fact)
{
    return fact.sequence != 0 &&
           (fact.sequence <= backed_up_cursor(job, fact.gamer, fact.session) ||
            is_salvaged(job->changes->backup.service->tables, job->context->title, fact));
}

/* A backup that has gone on since the fork may have this reset already, or a later one. */
static bool is_reset_in_backup(const struct carrying *job, playlog_ticks time)
{
    const struct synced *synced = backed_up(job);
    const struct server_clock *clock = tables_clock(job->changes->backup.service->tables);
    return synced->reset_position > job->changes->fork &&
           time <= synced->reset + server_clock_jump_at(clock, synced->reset_position).shift;
}

/* The event keeps its time, which says whether a rating was late and what a reset has taken. */
static void record_at_its_time(struct request_context *context, struct event *event)
{
    next_position(context); /* This records the request, which has the present time. */
    playlog_ticks now = context->time;
    context->time = event->time;
    record_fact(context, event);
    context->time = now;
}

static bool map_award(const struct carrying *job, struct event *event)
{
    if (is_reset_in_backup(job, event->time)) return false;
    if (event->type == EVENT_award) return map_gamer(job, &event->award.gamer);
    if (event->type == EVENT_granted_award) return map_gamer(job, &event->granted_award.gamer);
    return map_gamer(job, &event->synced_award.gamer) &&
           !is_backed_up(job, IDENTITY_OF(event->synced_award));
}

static void carry_rating(struct carrying *job, struct event *event)
{
    struct synced_rating_event *it = &event->synced_rating;
    if (!map_gamer(job, &it->gamer) || is_backed_up(job, IDENTITY_OF(*it))) return;
    define_mode(job->context, it->board, it->mode);
    record_at_its_time(job->context, event);
}

static void carry_stat(struct carrying *job, struct event *event)
{
    struct request_context *context = job->context;
    struct synced_stat_event *it = &event->synced_stat;
    if (!map_gamer(job, &it->gamer) || is_backed_up(job, IDENTITY_OF(*it))) return;
    if (is_reset_in_backup(job, event->time) &&
        catalog_counts_stat(&title_of(context)->catalog, it->name))
        PUT_BODY(context, sync_cursor, IDENTITY_OF(*it));
    else
        record_at_its_time(context, event);
}

/* The award must be there to be revoked, or its game would bring it back. */
static void record_revocation(struct request_context *context, struct event *event,
                              playlog_ticks earned)
{
    const struct award_revocation_event *it = &event->award_revocation;
    if (!awards_find(&title_of(context)->awards, it->gamer, it->key))
        PUT(context, synced_award, it->gamer, .earned = earned, .key = it->key);
    record_fact(context, event);
}

static void carry_award_revocation(struct carrying *job, uint32_t their_title, struct event *event)
{
    struct award_revocation_event *it = &event->award_revocation;
    const struct state *theirs = service_title(job->changes->after.service, their_title);
    const struct award *award = awards_find(&theirs->awards, it->gamer, it->key);
    if (!award || is_reset_in_backup(job, event->time) || !map_gamer(job, &it->gamer)) return;
    record_revocation(job->context, event, award->earned);

    /* A later rename is undone, so here the achievement may go by several keys. */
    const struct state *here = title_of(job->context);
    struct span current = renames_resolve(&theirs->awards.renames, it->key);
    uint32_t number = 0;
    it->key = current;
    do {
        const struct award *held = awards_find(&here->awards, it->gamer, it->key);
        bool is_revoked = held && held->is_revoked;
        bool is_known = held || awards_find_entry(&here->awards, &here->catalog, it->key);
        if (is_known && is_revoked == it->undoes)
            record_revocation(job->context, event, award->earned);
    } while (renames_next_former(&theirs->awards.renames, current, &number, &it->key));
}

/* Games send again what a salvage has lost, except for what the backup has. */
static void carry_rollback(struct carrying *job, struct cursor_rollback_event it)
{
    if (!map_gamer(job, &it.gamer)) return;
    it.title = job->context->title;
    uint64_t kept = backed_up_cursor(job, it.gamer, it.session);
    if (it.sequence < kept) it.sequence = kept;
    PUT_BODY(job->context, cursor_rollback, it);
}

static void carry_salvaged_facts(struct carrying *job, struct salvaged_facts_event it)
{
    if (!map_gamer(job, &it.gamer)) return;
    it.title = job->context->title;
    struct sync_cursor_event first = {it.gamer, it.session, it.block * SALVAGED_BLOCK_FACTS};
    struct span own = salvaged_block_of(job->changes->backup.service->tables, it.title, first).bits;
    uint8_t bits[SALVAGED_BLOCK_SIZE] = {0};
    if (!it.gone && it.bits.size == sizeof bits) memcpy(bits, it.bits.data, sizeof bits);
    for (size_t i = 0; i < own.size; i++)
        bits[i] |= (uint8_t)own.data[i];
    it.gone = it.gone && own.size == 0;
    it.bits = (struct span){(const char *)bits, sizeof bits};
    PUT_BODY(job->context, salvaged_facts, it);
}

/* Ratings are carried over in order with the rule, so the same ones stay exempt from it. */
static void carry_proof_rule(struct request_context *context, struct proof_rule_event it)
{
    it.title = context->title;
    const struct proof_rule_event *here = table_find(context->tables, TABLE_proof_rule, &it);
    if (here)
        it.since = here->since;
    else if (it.since > 0)
        it.since = next_position(context);
    PUT_BODY(context, proof_rule, it);
}

/* Uploads are not carried over, so only a final verdict is. Games send the others again. */
static void carry_proof(struct carrying *job, struct proof_event it)
{
    if (it.gone || !verdict_is_final(it.verdict) || !map_gamer(job, &it.gamer)) return;
    it.title = job->context->title;
    PUT_BODY(job->context, proof, it);
}

static void carry_player_reset(struct carrying *job, struct player_reset_event it)
{
    if (!map_gamer(job, &it.gamer)) return;
    it.title = job->context->title;
    const struct player_reset_event *here =
        table_find(job->context->tables, TABLE_player_reset, &it);
    if (here && here->reset_at >= it.reset_at) return;
    it.reset_position = next_position(job->context);
    PUT_BODY(job->context, player_reset, it);
}

static void carry_fact(struct carrying *job, uint32_t their_title, struct event *event)
{
    struct request_context *context = job->context;
    switch (event->type) {
    case EVENT_synced_rating:
        carry_rating(job, event);
        break;
    case EVENT_synced_stat:
        carry_stat(job, event);
        break;
    case EVENT_sync_cursor:
        if (map_gamer(job, &event->sync_cursor.gamer) && !is_backed_up(job, event->sync_cursor))
            record_fact(context, event);
        break;
    case EVENT_awards_reset:
        event->awards_reset.title = context->title;
        if (!is_reset_in_backup(job, event->time)) record_at_its_time(context, event);
        break;
    case EVENT_player_reset:
        carry_player_reset(job, event->player_reset);
        break;
    case EVENT_award_revocation:
        carry_award_revocation(job, their_title, event);
        break;
    case EVENT_rating_revocation:
        if (map_gamer(job, &event->rating_revocation.gamer)) record_fact(context, event);
        break;
    case EVENT_proof_rule:
        carry_proof_rule(context, event->proof_rule);
        break;
    case EVENT_proof:
        carry_proof(job, event->proof);
        break;
    case EVENT_cursor_rollback:
        carry_rollback(job, event->cursor_rollback);
        break;
    case EVENT_salvaged_facts:
        carry_salvaged_facts(job, event->salvaged_facts);
        break;
    default:
        if (map_award(job, event)) record_at_its_time(context, event);
    }
}

void carry_facts(struct carrying *job, uint32_t index)
{
    const struct later_facts *run = &job->changes->runs.items[index];
    uint32_t title = run->title;
    if (!map_title(job, &title)) return;
    begin_request(job, title);
    struct decoder decoder = decoder_of(buffer_span(&run->events.bytes));
    for (struct event event; decoder_next(&decoder, &event);)
        carry_fact(job, run->title, &event);
}
