/* Reading the log for an audit. */
#include "engine/audit/findings.h"
#include "events/remote_names.h"
#include "io/log/memory.h"
#include "projections/facts.h"

#include <stdlib.h>

enum {
    CATALOG_HASH_DIGITS = 12
};

static const char *const delivery_list[] = {"none", "queued", "accepted", "refused", "unknown"};
const struct vocabulary delivery_words = {delivery_list, COUNT_OF(delivery_list)};

struct recorded_catalog {
    uint64_t position;
    uint32_t hash; /* a text */
};

/* A revoked rating, whose reason comes later in the log. */
struct revoked_line {
    uint32_t line;
    uint64_t sequence;
};

struct reading {
    struct audit *audit;
    struct walk walk;
    struct names session_ids; /* numbered as audit.sessions, from 1 */
    uint64_t commit_position;
    uint32_t session; /* of that commit */
    playlog_ticks latest;
    struct catalog catalog; /* the last that was recorded */
    ARRAY(struct recorded_catalog) catalogs;
    ARRAY(uint32_t) lines; /* by the state's number of an award: its place in audit.awards */
    ARRAY(struct revoked_line) revoked;
    struct keyed_index posts;   /* accounts' ratings, by session and sequence number */
    ARRAY(uint32_t) post_lines; /* by those entries: the place in audit.ratings */
};

void audit_free(struct audit *audit)
{
    names_free(&audit->texts);
    free(audit->sessions.items);
    free(audit->awards.items);
    free(audit->ratings.items);
    free(audit->findings.items);
    keyed_index_free(&audit->stat_names);
    free(audit->stats.items);
}

static bool concerns(const struct audit *audit, gamer_id gamer)
{
    return (audit->gamer == 0 || gamer == audit->gamer) && !state_is_erased(audit->state, gamer);
}

/* The state says which awards count; the log then adds where each came from. */
static bool list_awards(struct reading *reading)
{
    struct audit *audit = reading->audit;
    const struct awards *awards = &audit->state->awards;
    if (!array_reserve(&reading->lines, awards->all.count)) return false;
    for (uint32_t number = 0; number < awards->all.count; number++) {
        const struct award *award = &awards->all.items[number];
        gamer_id gamer = keyed_index_owner(&awards->keyed_index, number);
        array_push(&reading->lines, concerns(audit, gamer) ? audit->awards.count : NO_ITEM);
        if (!concerns(audit, gamer)) continue;
        if (!array_reserve(&audit->awards, 1)) return false;
        struct provenance from = {
            .gamer = gamer,
            .key = audit_intern(audit, keyed_index_key(&awards->keyed_index, number)),
            .position = award->position,
            .time = award->earned,
            .source = award->source,
            .local_time = award->local_time,
            .is_revoked = award->is_revoked,
        };
        array_push(&audit->awards, (struct audited_award){.from = from});
    }
    return true;
}

static struct audited_award *line_of(const struct reading *reading, gamer_id gamer, struct span key)
{
    uint32_t number = keyed_index_find(&reading->audit->state->awards.keyed_index, gamer, key);
    uint32_t line = number == NO_ITEM ? NO_ITEM : reading->lines.items[number];
    return line == NO_ITEM ? NULL : &reading->audit->awards.items[line];
}

static bool enter_commit(struct reading *reading, const struct commit *commit)
{
    struct audit *audit = reading->audit;
    if (!array_reserve(&audit->sessions, 1)) return false;
    uint32_t number = names_intern(
        &reading->session_ids, (struct span){(const char *)commit->session.bytes, SESSION_ID_SIZE});
    if (number > audit->sessions.count)
        array_push(&audit->sessions, (struct audited_session){.id = commit->session});
    reading->session = number - 1;
    reading->commit_position = commit->position;
    return number > 0;
}

static void read_session_start(struct reading *reading, const struct logged_event *logged)
{
    struct audit *audit = reading->audit;
    const struct session_start_event *start = &logged->event.session_start;
    struct audited_session *session = &audit->sessions.items[reading->session];
    session->game_version = audit_intern(audit, start->game_version);

    /* A merged session's base is a position in another log; the latest catalog is the best guess.
     */
    uint32_t known = reading->catalogs.count;
    while (!logged->commit->is_merged && known > 0 &&
           reading->catalogs.items[known - 1].position > start->base)
        known--;
    if (known > 0) session->catalog = reading->catalogs.items[known - 1].hash;

    /* Only what was in the log when it started is sure to have come before it. */
    if (!logged->commit->is_merged && start->base + 1 == logged->position)
        find_clock_step(audit, logged, reading->latest);
}

static uint32_t catalog_hash(struct audit *audit, const struct catalog *catalog)
{
    struct digest digest = digest_of(buffer_span(&catalog->encoded));
    struct hex hex = digest_hex(&digest);
    return catalog->present ? audit_intern(audit, (struct span){hex.text, CATALOG_HASH_DIGITS}) : 0;
}

static bool read_catalog(struct reading *reading, const struct catalog_event *event,
                         uint64_t position)
{
    if (catalog_set(&reading->catalog, event) != PLAYLOG_OK ||
        !array_reserve(&reading->catalogs, 1))
        return false;
    array_push(&reading->catalogs, (struct recorded_catalog){
                                       position, catalog_hash(reading->audit, &reading->catalog)});
    return true;
}

static void read_award(struct reading *reading, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    struct awarded awarded = awarded_in(event, origin_of(logged));
    struct audited_award *line = line_of(reading, awarded.gamer, awarded.key);
    if (!line || line->from.position != logged->position) return;
    line->from.session = reading->session;
    line->is_known = true;

    const struct catalog_entry *entry = catalog_find(&reading->catalog, awarded.key);
    if (event->type == EVENT_rule_award) {
        line->stat = audit_intern(reading->audit, event->rule_award.stat);
        line->threshold = event->rule_award.threshold;
        line->value = event->rule_award.value;
        line->has_other_stats = logged->commit->is_merged || log_base(reading->audit->log) > 0;
    } else if (event->type == EVENT_award && entry) {
        line->stat = audit_intern(reading->audit, entry->definition.stat);
        line->threshold = entry->definition.threshold;
    }
}

static bool read_stat(struct audit *audit, gamer_id gamer, struct span name, struct tally report,
                      bool replaces)
{
    uint32_t entry = keyed_index_find(&audit->stat_names, gamer, name);
    if (entry == NO_ITEM) {
        if (!array_reserve(&audit->stats, 1)) return false;
        entry = keyed_index_add(&audit->stat_names, gamer, name);
        if (entry == NO_ITEM) return false;
        array_push(&audit->stats, (struct stat_range){0});
    }
    struct stat_range *range = &audit->stats.items[entry];
    if (replaces)
        range->now = report;
    else
        tally_apply(&range->now, report);
    tally_apply(&range->lowest, (struct tally){true, PLAYLOG_STAT_MIN, range->now.value});
    tally_apply(&range->highest, (struct tally){true, PLAYLOG_STAT_MAX, range->now.value});
    return true;
}

static bool is_audited_board(const struct audit *audit, gamer_id gamer, struct span board)
{
    return audit->board.data && span_equal(board, audit->board) && concerns(audit, gamer);
}

static bool read_rating(struct reading *reading, const struct logged_event *logged)
{
    struct audit *audit = reading->audit;
    struct rated rated = rated_for_revoking(audit->state, logged);
    const struct submission *submission = &rated.submission;
    if (!is_audited_board(audit, submission->gamer, rated.board)) return true;
    if (!array_reserve(&audit->ratings, 1)) return false;

    struct provenance from = {
        submission->gamer,
        audit_intern(audit, rated.board),
        reading->session,
        logged->position,
        rated.time,
        .source = submission->imported ? PLAYLOG_SOURCE_IMPORT : PLAYLOG_SOURCE_GAME};
    struct rating_revocation_event target = revocation_of(rated.board, rated.mode, submission);
    from.is_revoked = boards_is_revoked(&audit->state->boards, &target);
    if (from.is_revoked && !array_reserve(&reading->revoked, 1)) return false;
    if (from.is_revoked)
        array_push(&reading->revoked,
                   (struct revoked_line){audit->ratings.count, target.target_sequence});
    array_push(&audit->ratings,
               (struct audited_rating){from, rated.mode, .rating = submission->rating});
    return true;
}

static struct span sequence_key(const uint64_t *sequence)
{
    return (struct span){(const char *)sequence, sizeof *sequence};
}

/* NULL if no audited rating has this identity. */
static struct audited_rating *posted_rating(const struct reading *reading, struct span session,
                                            uint64_t sequence)
{
    uint32_t entry = keyed_index_find(&reading->posts, names_find(&reading->session_ids, session),
                                      sequence_key(&sequence));
    if (entry >= reading->post_lines.count) return NULL;
    return &reading->audit->ratings.items[reading->post_lines.items[entry]];
}

static bool read_account_rating(struct reading *reading, const struct logged_event *logged)
{
    struct audit *audit = reading->audit;
    const struct account_rating_event *it = &logged->event.account_rating;
    uint32_t session = reading->session + 1;
    struct span sequence = sequence_key(&logged->sequence);
    if (!is_audited_board(audit, it->gamer, it->board) ||
        keyed_index_find(&reading->posts, session, sequence) != NO_ITEM)
        return true;
    if (!array_reserve(&audit->ratings, 1) || !array_reserve(&reading->post_lines, 1) ||
        keyed_index_add(&reading->posts, session, sequence) == NO_ITEM)
        return false;

    struct provenance from = {
        .gamer = it->gamer,
        .key = audit_intern(audit, it->board),
        .session = reading->session,
        .position = logged->position,
        .time = logged->event.time,
        .source = PLAYLOG_SOURCE_GAME,
    };
    array_push(&reading->post_lines, audit->ratings.count);
    array_push(&audit->ratings,
               (struct audited_rating){from, it->mode, it->rating, .delivery = DELIVERY_UNKNOWN});
    return true;
}

/* Two games on one store may each record a receipt; the first counts, as it does in the outbox. */
static void read_receipt(struct reading *reading, const struct receipt_event *it)
{
    struct audited_rating *line = posted_rating(reading, it->session, it->sequence);
    if (!line || line->delivery != DELIVERY_UNKNOWN) return;
    line->delivery = it->outcome == PLAYLOG_OK ? DELIVERY_ACCEPTED : DELIVERY_REFUSED;
    if (line->delivery == DELIVERY_REFUSED)
        line->refusal = audit_intern(reading->audit, span_of(wire_code_words.words[it->code]));
}

static void mark_queued(struct reading *reading)
{
    const struct outbox *outbox = &reading->audit->state->outbox;
    for (const struct outbox_entry *queued = NULL; (queued = outbox_next(outbox, 0, queued));) {
        struct audited_rating *line =
            posted_rating(reading, outbox_entry_session(queued), queued->sequence);
        if (line) line->delivery = DELIVERY_QUEUED;
    }
}

static void read_rating_reason(struct reading *reading, const struct rating_revocation_event *it)
{
    struct audit *audit = reading->audit;
    if (it->undoes || !is_audited_board(audit, it->gamer, it->board)) return;
    for (uint32_t i = 0; i < reading->revoked.count; i++) {
        struct audited_rating *line = &audit->ratings.items[reading->revoked.items[i].line];
        if (line->from.gamer == it->gamer && line->mode == it->mode && line->rating == it->rating &&
            reading->revoked.items[i].sequence == it->target_sequence)
            line->from.reason = audit_intern(audit, it->reason);
    }
}

/* False if memory ran out. */
static bool read_fact(struct reading *reading, const struct logged_event *logged)
{
    struct audit *audit = reading->audit;
    const struct event *event = &logged->event;
    if (is_rating(event)) return read_rating(reading, logged);
    if (event->type == EVENT_account_rating) return read_account_rating(reading, logged);
    if (event->type == EVENT_receipt) read_receipt(reading, &event->receipt);
    if (is_award(event)) read_award(reading, logged);
    if (event->type == EVENT_stat && concerns(audit, event->stat.gamer))
        return read_stat(audit, event->stat.gamer, event->stat.name, tally_of(&event->stat), false);
    if (event->type == EVENT_rating_revocation)
        read_rating_reason(reading, &event->rating_revocation);
    if (event->type == EVENT_award_revocation) {
        const struct award_revocation_event *it = &event->award_revocation;
        struct audited_award *line = line_of(reading, it->gamer, it->key);
        if (line && line->from.is_revoked) line->from.reason = audit_intern(audit, it->reason);
    }
    if (event->type != EVENT_catalog) return true;
    if (!read_catalog(reading, &event->catalog, logged->position)) return false;
    audit->sessions.items[reading->session].catalog =
        reading->catalogs.items[reading->catalogs.count - 1].hash;
    return true;
}

static bool read_event(struct reading *reading, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    if (event->type == EVENT_omitted) return true;
    if (logged->commit->position != reading->commit_position &&
        !enter_commit(reading, logged->commit))
        return false;

    struct audited_session *session = &reading->audit->sessions.items[reading->session];
    if (event->type == EVENT_session_start) read_session_start(reading, logged);
    if (event->time < session->latest) find_clock_step(reading->audit, logged, session->latest);
    session->latest = event->time;
    if (!logged->commit->is_merged) reading->latest = event->time;
    return !event_is_fact(event) || read_fact(reading, logged);
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    return (a->kind > b->kind) - (a->kind < b->kind);
}

static playlog_result read_log(struct reading *reading, playlog_error *error)
{
    struct audit *audit = reading->audit;
    const struct state *state = audit->state;
    if (!list_awards(reading)) return fail_no_memory(error);
    /* A bundle may not have the event, but its session ran with this catalog. */
    struct catalog_event catalog = catalog_as_event(&state->catalog);
    if (log_excerpt(audit->log) && !read_catalog(reading, &catalog, 0))
        return fail_no_memory(error);

    TRY(walk_start(&reading->walk, audit->log, 0, error));
    reading->walk.only_title = state->chosen_title;
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&reading->walk, &logged, error));
        if (!logged || logged->position > state->position) break;
        if (!read_event(reading, logged)) return fail_no_memory(error);
    }
    mark_queued(reading);
    /* The events above may be only some of them, or in another order than they count. */
    for (uint32_t entry = 0; entry < state->stats.all.count; entry++) {
        const struct keyed_index *names = &state->stats.keyed_index;
        if (concerns(audit, keyed_index_owner(names, entry)) &&
            !read_stat(audit, keyed_index_owner(names, entry), keyed_index_key(names, entry),
                       state->stats.all.items[entry], true))
            return fail_no_memory(error);
    }
    return PLAYLOG_OK;
}

playlog_result audit_run(struct audit *audit, playlog_error *error)
{
    struct reading reading = {.audit = audit};
    playlog_result result = read_log(&reading, error);
    walk_free(&reading.walk);
    names_free(&reading.session_ids);
    catalog_free(&reading.catalog);
    free(reading.catalogs.items);
    free(reading.lines.items);
    free(reading.revoked.items);
    keyed_index_free(&reading.posts);
    free(reading.post_lines.items);
    TRY(result);

    find_in_awards(audit);
    if (audit->board.data) find_in_ratings(audit);
    if (audit->findings.count > 1)
        qsort(audit->findings.items, audit->findings.count, sizeof(struct finding),
              compare_findings);
    return audit->failed ? fail_no_memory(error) : PLAYLOG_OK;
}
