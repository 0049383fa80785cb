/* Reading the log for an audit. */
#include "engine/audit/rating_findings.h"
#include "events/remote_names.h"
#include "io/log/memory.h"
#include "io/log/notes.h"
#include "projections/service/claims.h"
#include "projections/service/progress.h"

#include <inttypes.h>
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

struct rating_identity {
    struct session_id session;
    uint64_t sequence;
};

/* A revoked rating, whose reason comes later in the log. */
struct revoked_rating {
    uint32_t place;                  /* in audit.ratings */
    struct rating_identity identity; /* It is zero if the rating was revoked by its value. */
};

struct audit_scan {
    struct audited_award *granted; /* The request that is being read has granted it. */
    struct audit *audit;
    struct walk walk;
    struct names session_ids; /* numbered as audit.sessions, from 1 */
    uint64_t commit_position;
    uint32_t session; /* of that commit */
    playlog_ticks latest;
    struct catalog catalog; /* the last that was recorded */
    ARRAY(struct recorded_catalog) catalogs;
    ARRAY(uint32_t) award_places; /* by the state's number of an award: its place in audit.awards */
    ARRAY(struct revoked_rating) revoked;
    struct names account_ratings;          /* the identities of accounts' ratings */
    ARRAY(uint32_t) account_rating_places; /* in that order: their places in audit.ratings */
    uint32_t first_unanswered; /* in that order: all before this one have had a receipt */
    struct names releases;     /* the identities of held ratings */
    struct synced receipts;    /* Its cursors say how far the receipts cover each session. */
    struct rating_checks checks;
    uint32_t latest_board; /* a text */
    bool is_second_reading;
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

/* An award comes back from the server with its time, or that of the report behind it, by which a
 * game's store can tell its source.
 */
static gamer_id find_source_profile(const struct state *state, gamer_id account, struct span key,
                                    playlog_ticks earned)
{
    for (uint32_t i = 0; i < state->bringings.profiles.count; i++) {
        const struct brought_profile *it = &state->bringings.profiles.items[i];
        const struct award *original = awards_find(&state->awards, it->profile, key);
        if (it->account == account && original && times_agree(original->earned, earned))
            return it->profile;
    }
    return 0;
}

/* The state says which awards count; the log then adds where each came from. */
static bool list_awards(struct audit_scan *scan)
{
    struct audit *audit = scan->audit;
    const struct awards *awards = &audit->state->awards;
    if (!array_reserve(&scan->award_places, awards->all.count)) return false;
    for (uint32_t number = 0; number < awards->all.count; number++) {
        const struct award *award = &awards->all.items[number];
        gamer_id gamer = keyed_index_owner(&awards->keyed_index, number);
        bool is_listed = concerns(audit, gamer) && !award->is_void;
        array_push(&scan->award_places, is_listed ? audit->awards.count : NO_ITEM);
        if (!is_listed) continue;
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
        from.profile =
            find_source_profile(audit->state, gamer, audit_text(audit, from.key), from.time);
        from.is_brought = from.profile != 0;
        array_push(&audit->awards, (struct audited_award){.from = from});
    }
    return true;
}

static struct audited_award *find_award(const struct audit_scan *scan, gamer_id gamer,
                                        struct span key)
{
    uint32_t number = awards_number(&scan->audit->state->awards, gamer, key);
    uint32_t place = number == NO_ITEM ? NO_ITEM : scan->award_places.items[number];
    return place == NO_ITEM ? NULL : &scan->audit->awards.items[place];
}

/* Finds a session's place in audit.sessions, or adds it. Returns false if memory ran out. */
static bool open_session(struct audit_scan *scan, struct span id, uint32_t *place)
{
    struct audit *audit = scan->audit;
    uint32_t number = array_reserve(&audit->sessions, 1) ? names_intern(&scan->session_ids, id) : 0;
    if (number == 0) return false;
    if (number > audit->sessions.count)
        array_push(&audit->sessions, (struct audited_session){.id = session_id_of(id)});
    *place = number - 1;
    return true;
}

static bool enter_commit(struct audit_scan *scan, const struct commit *commit)
{
    scan->commit_position = commit->position;
    return open_session(scan, session_id_span(&commit->session), &scan->session);
}

/* Says where a fact came from. A synced one keeps the identity that it had in its game. */
static bool trace_fact(struct audit_scan *scan, const struct logged_event *logged,
                       struct provenance *from)
{
    const struct event *event = &logged->event;
    from->position = logged->position;
    from->session = scan->session;
    from->sequence = logged->sequence;
    if (scan->audit->state->chosen_title) from->received = event->time;

    struct sync_cursor_event identity = {0};
    if (event->type == EVENT_synced_award) identity = IDENTITY_OF(event->synced_award);
    if (event->type == EVENT_synced_rating) identity = IDENTITY_OF(event->synced_rating);
    /* A rule that the server judged at a poll has no report behind it. */
    if (identity.session.size != SESSION_ID_SIZE) return true;
    from->sequence = identity.sequence;
    struct session_id session = session_id_of(identity.session);
    from->is_brought = is_brought_session(&session);
    return open_session(scan, identity.session, &from->session);
}

static void read_session_start(struct audit_scan *scan, const struct logged_event *logged)
{
    struct audit *audit = scan->audit;
    const struct session_start_event *start = &logged->event.session_start;
    struct audited_session *session = &audit->sessions.items[scan->session];
    session->game_version = audit_intern(audit, start->game_version);

    /* A merged session's base is a position in another log, so it gets the latest catalog. */
    uint32_t known = scan->catalogs.count;
    while (!logged->commit->is_merged && known > 0 &&
           scan->catalogs.items[known - 1].position > start->base)
        known--;
    if (known > 0) session->catalog = scan->catalogs.items[known - 1].hash;

    /* The clock is compared with earlier events only if the session started after them all. */
    if (!logged->commit->is_merged && start->base + 1 == logged->position)
        find_clock_step(audit, logged, scan->latest);
}

static uint32_t catalog_hash(struct audit *audit, const struct catalog *catalog)
{
    struct digest digest = digest_of(buffer_span(&catalog->encoded));
    struct hex hex = digest_hex(&digest);
    return catalog->present ? audit_intern(audit, (struct span){hex.text, CATALOG_HASH_DIGITS}) : 0;
}

static bool read_catalog(struct audit_scan *scan, const struct catalog_event *event,
                         uint64_t position)
{
    if (catalog_set(&scan->catalog, event) != PLAYLOG_OK || !array_reserve(&scan->catalogs, 1))
        return false;
    array_push(&scan->catalogs,
               (struct recorded_catalog){position, catalog_hash(scan->audit, &scan->catalog)});
    return true;
}

static bool read_award(struct audit_scan *scan, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    struct awarded awarded = awarded_in(event, origin_of(logged));
    struct audited_award *audited = find_award(scan, awarded.gamer, awarded.key);
    if (!audited || audited->from.position != logged->position) return true;
    audited->is_known = true;
    if (event->type == EVENT_granted_award) scan->granted = audited;

    const struct catalog_entry *entry = catalog_find(&scan->catalog, awarded.key);
    if (event->type == EVENT_rule_award) {
        audited->stat = audit_intern(scan->audit, event->rule_award.stat);
        audited->threshold = event->rule_award.threshold;
        audited->value = event->rule_award.value;
        audited->is_by_new_rule = !scan->audit->sessions.items[scan->session].has_stats;
        audited->has_other_stats = logged->commit->is_merged || log_base(scan->audit->log) > 0;
    } else if (awarded.award.source == PLAYLOG_SOURCE_RULE) {
        audited->stat = audit_intern(scan->audit, event->synced_award.stat);
        audited->threshold = event->synced_award.threshold;
        audited->value = event->synced_award.value;
        audited->is_by_new_rule = event->synced_award.session.size != SESSION_ID_SIZE;
    } else if (awarded.award.source == PLAYLOG_SOURCE_GAME && entry) {
        audited->stat = audit_intern(scan->audit, entry->definition.stat);
        audited->threshold = entry->definition.threshold;
        /* CNA's operations bring a server no stats. */
        audited->has_other_stats = event->type == EVENT_award && scan->audit->state->chosen_title;
    }
    return trace_fact(scan, logged, &audited->from);
}

static void read_award_reason(struct audit_scan *scan, gamer_id gamer, struct span key,
                              struct span reason)
{
    struct audited_award *audited = find_award(scan, gamer, key);
    if (audited && audited->from.is_revoked)
        audited->from.reason = audit_intern(scan->audit, reason);
}

/* A correction may be all that the store has of an award that the server had revoked. */
static bool read_award_correction(struct audit_scan *scan, const struct logged_event *logged)
{
    const struct award_correction_event *it = &logged->event.award_correction;
    if (it->is_revoked) read_award_reason(scan, it->gamer, it->key, span_of("as on the server"));
    struct audited_award *audited = find_award(scan, it->gamer, it->key);
    if (!audited || audited->from.position != logged->position) return true;
    audited->is_known = true;
    return trace_fact(scan, logged, &audited->from);
}

static bool read_stat(struct audit *audit, gamer_id gamer, struct span name, struct tally report,
                      bool replaces)
{
    if (!concerns(audit, gamer)) return true;
    uint32_t entry = keyed_index_find(&audit->stat_names, gamer, name);
    if (entry == NO_ITEM && !report.is_set) return true;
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
    if (!range->now.is_set) return true;
    struct weighted now = {.number = tally_number(range->now)};
    tally_apply(&range->lowest, tally_make(PLAYLOG_STAT_MIN, now));
    tally_apply(&range->highest, tally_make(PLAYLOG_STAT_MAX, now));
    return true;
}

static bool lists_ratings(const struct audit *audit)
{
    return audit->board.data || audit->events;
}

static bool is_audited_board(const struct audit *audit, gamer_id gamer, struct span board)
{
    return (!audit->board.data ||
            renames_match(&audit->state->boards.renames, board, audit->board)) &&
           concerns(audit, gamer);
}

static struct provenance rating_provenance(struct audit_scan *scan, const struct rated *rated)
{
    struct span board = boards_key(&scan->audit->state->boards, rated->board);
    if (!span_equal(audit_text(scan->audit, scan->latest_board), board))
        scan->latest_board = audit_intern(scan->audit, board);
    return (struct provenance){.gamer = rated->submission.gamer,
                               .key = scan->latest_board,
                               .time = rated->time,
                               .source = PLAYLOG_SOURCE_GAME};
}

/* Hands a rating to the checks. Returns whether it is to be listed too. */
static bool check_rating(struct audit_scan *scan, const struct audited_rating *rating)
{
    if (scan->is_second_reading) {
        rating_checks_name(&scan->checks, rating);
        return false;
    }
    rating_checks_add(&scan->checks, rating);
    scan->audit->ratings_checked++;
    return lists_ratings(scan->audit);
}

/* Judges a server's rating by the rules as they now are, as a refold does. */
static enum sync_status status_of(const struct state *state, const struct logged_event *logged,
                                  const struct rated *rated)
{
    const struct event *event = &logged->event;
    if (!state->chosen_title || is_of_release_one(origin_of(logged))) return SYNC_OK;
    enum sync_status status = SYNC_OK;
    if (event->type == EVENT_synced_rating)
        status = admission_of(&state->boards, &event->synced_rating, event->time);
    struct board_rule rule = boards_rule(&state->boards, rated->board, rated->mode);
    if (status != SYNC_OK || board_rule_allows(&rule, rated->submission.rating)) return status;
    return SYNC_OUT_OF_RANGE;
}

static void read_proof(const struct audit_scan *scan, const struct logged_event *logged,
                       const struct submission *submission, struct audited_rating *it)
{
    struct audit *audit = scan->audit;
    const struct tables *tables = audit->server->proofs;
    if (!tables) return;
    const struct player_reset_event *reset = FIND_ROW(
        tables, player_reset, .title = audit->state->chosen_title, .gamer = submission->gamer);
    it->is_reset = reset && logged->position < reset->reset_position;
    struct claim_event key =
        claim_key(audit->state->chosen_title, &logged->event, submission, logged->position);
    const struct claim_event *claim = table_find(tables, TABLE_claim, &key);
    it->needs_proof = claim && claim->standing == CLAIM_NEEDS_PROOF;
    it->proof = proof_of_claim(tables, &key);
    if (it->proof && it->proof->verdict == VERDICT_REFUTED && !scan->is_second_reading)
        add_finding(audit, FINDING_REFUTED_RATING, &it->from, "%" PRId64 " was refuted: %.*s",
                    it->rating, SPAN_PRINT(it->proof->reason));
}

static bool read_rating(struct audit_scan *scan, const struct logged_event *logged)
{
    struct audit *audit = scan->audit;
    struct rated rated = rated_for_revoking(audit->state, logged);
    const struct submission *submission = &rated.submission;
    if (!is_audited_board(audit, submission->gamer, rated.board)) return true;

    struct audited_rating it = {rating_provenance(scan, &rated), rated.mode, submission->rating,
                                .status = status_of(audit->state, logged, &rated)};
    if (!trace_fact(scan, logged, &it.from)) return false;
    it.is_banned = submission->gamer < audit->server->is_off_boards.count &&
                   audit->server->is_off_boards.items[submission->gamer];
    if (submission->imported) it.from.source = PLAYLOG_SOURCE_IMPORT;
    it.from.is_revoked = is_rating_revoked(&audit->state->boards, &rated);
    read_proof(scan, logged, submission, &it);
    if (!check_rating(scan, &it)) return true;

    if (!array_reserve(&audit->ratings, 1) || !array_reserve(&scan->revoked, 1)) return false;
    struct rating_identity identity = {session_id_of(submission->session), submission->sequence};
    if (it.from.is_revoked)
        array_push(&scan->revoked, (struct revoked_rating){audit->ratings.count, identity});
    array_push(&audit->ratings, it);
    return true;
}

static struct span identity_key(const struct rating_identity *identity)
{
    return (struct span){(const char *)identity, sizeof *identity};
}

/* Returns the audited rating of an account that has this identity, or NULL. */
static struct audited_rating *find_account_rating(const struct audit_scan *scan,
                                                  struct span session, uint64_t sequence)
{
    struct rating_identity identity = {session_id_of(session), sequence};
    uint32_t number = names_find(&scan->account_ratings, identity_key(&identity));
    if (number == 0) return NULL;
    return &scan->audit->ratings.items[scan->account_rating_places.items[number - 1]];
}

static bool read_account_rating(struct audit_scan *scan, const struct logged_event *logged,
                                struct rating_identity identity, struct rated rated)
{
    struct audit *audit = scan->audit;
    if (!is_audited_board(audit, rated.submission.gamer, rated.board)) return true;
    struct audited_rating it = {rating_provenance(scan, &rated), rated.mode,
                                rated.submission.rating, .delivery = DELIVERY_UNKNOWN};
    if (!trace_fact(scan, logged, &it.from)) return false;
    if (!check_rating(scan, &it)) return true;

    if (!array_reserve(&audit->ratings, 1) || !array_reserve(&scan->account_rating_places, 1) ||
        !names_add(&scan->account_ratings, identity_key(&identity)))
        return false;
    array_push(&scan->account_rating_places, audit->ratings.count);
    array_push(&audit->ratings, it);
    return true;
}

static bool read_queued_rating(struct audit_scan *scan, const struct logged_event *logged)
{
    const struct account_rating_event *it = &logged->event.account_rating;
    struct rated rated = {it->board, it->mode, logged->event.time,
                          .submission = {.gamer = it->gamer, .rating = it->rating}};
    return read_account_rating(
        scan, logged, (struct rating_identity){logged->commit->session, logged->sequence}, rated);
}

/* Two games, or two copies of the store, may each release a held rating. The first is listed. */
static bool read_release(struct audit_scan *scan, const struct logged_event *logged)
{
    const struct released_rating_event *it = &logged->event.released_rating;
    struct rating_identity identity = {held_outbox_session(it->holder), it->number};
    if (names_find(&scan->releases, identity_key(&identity))) return true;
    if (!names_add(&scan->releases, identity_key(&identity))) return false;
    if (!it->is_for_server) return read_rating(scan, logged);
    return read_account_rating(scan, logged, identity, rated_in(&logged->event, origin_of(logged)));
}

/* Two games on one store may each record a receipt; the first counts, as it does in the outbox. */
static void read_receipt(struct audit_scan *scan, const struct receipt_event *it)
{
    struct audited_rating *audited = find_account_rating(scan, it->session, it->sequence);
    if (!audited || audited->delivery != DELIVERY_UNKNOWN) return;
    audited->delivery = it->outcome == PLAYLOG_OK ? DELIVERY_ACCEPTED : DELIVERY_REFUSED;
    if (audited->delivery == DELIVERY_REFUSED)
        audited->refusal = audit_intern(scan->audit, span_of(wire_code_words.words[it->code]));
}

static bool read_sync_receipt(struct audit_scan *scan, const struct sync_receipt_event *it)
{
    if (!scan->audit->board.data || it->sequence == 0) return true;
    read_receipt(scan, &(struct receipt_event){it->gamer, it->session, it->sequence,
                                               .outcome = it->outcome, .code = it->code});
    struct session_cursor *cursor = synced_open_cursor(&scan->receipts, it->gamer, it->session);
    if (cursor && it->sequence > cursor->taken) cursor->taken = it->sequence;
    return cursor != NULL;
}

/* A batch's receipt answers those of the session's ratings so far that had no answer. */
static void read_batch_receipt(struct audit_scan *scan, const struct batch_receipt_event *it)
{
    struct audit *audit = scan->audit;
    if (!audit->board.data) return;
    if (it->board.size > 0 && !is_audited_board(audit, it->gamer, it->board)) return;
    struct receipt_event receipt = {it->gamer, it->of_session, .outcome = it->outcome,
                                    .code = it->code};
    uint64_t synced = synced_cursor(&scan->receipts, it->gamer, it->of_session).taken;
    for (uint32_t i = scan->first_unanswered; i < scan->account_rating_places.count; i++) {
        const struct audited_rating *rating =
            &audit->ratings.items[scan->account_rating_places.items[i]];
        struct rating_identity identity;
        memcpy(&identity, names_get(&scan->account_ratings, i + 1).data, sizeof identity);
        receipt.sequence = identity.sequence;
        if (span_equal(session_id_span(&identity.session), it->of_session) &&
            rating->from.gamer == it->gamer && identity.sequence > synced &&
            identity.sequence <= it->through && (it->board.size == 0 || rating->mode == it->mode))
            read_receipt(scan, &receipt);
        if (i == scan->first_unanswered && rating->delivery != DELIVERY_UNKNOWN)
            scan->first_unanswered++;
    }
}

/* A refused fact has a receipt of its own, so one that a later receipt covers was accepted. */
static void mark_covered(struct audit_scan *scan)
{
    struct audit *audit = scan->audit;
    for (uint32_t i = 0; i < scan->account_rating_places.count; i++) {
        struct audited_rating *it = &audit->ratings.items[scan->account_rating_places.items[i]];
        struct rating_identity identity;
        memcpy(&identity, names_get(&scan->account_ratings, i + 1).data, sizeof identity);
        struct session_cursor cursor =
            synced_cursor(&scan->receipts, it->from.gamer, session_id_span(&identity.session));
        if (it->delivery == DELIVERY_UNKNOWN && identity.sequence <= cursor.taken)
            it->delivery = DELIVERY_ACCEPTED;
    }
}

/* After a rewind, the outbox also holds facts that have had a receipt. */
static void mark_queued(struct audit_scan *scan)
{
    const struct outbox *outbox = &scan->audit->state->outbox;
    for (const struct outbox_entry *queued = NULL; (queued = outbox_next(outbox, 0, queued));) {
        struct audited_rating *audited =
            find_account_rating(scan, outbox_entry_session(queued), queued->sequence);
        if (audited) audited->delivery = DELIVERY_QUEUED;
    }
}

static void read_rating_reason(struct audit_scan *scan, const struct rating_revocation_event *it)
{
    struct audit *audit = scan->audit;
    if (it->undoes || !lists_ratings(audit) || !is_audited_board(audit, it->gamer, it->board))
        return;
    struct rating_identity target = {session_id_of(it->target_session), it->target_sequence};
    for (uint32_t i = 0; i < scan->revoked.count; i++) {
        struct audited_rating *audited = &audit->ratings.items[scan->revoked.items[i].place];
        bool is_named =
            span_equal(identity_key(&scan->revoked.items[i].identity), identity_key(&target));
        if (is_named && audited->from.gamer == it->gamer && audited->mode == it->mode &&
            audited->rating == it->rating)
            audited->from.reason = audit_intern(audit, it->reason);
    }
}

/* An operator's action ends the request that has the grant. */
static void read_grant(struct audit_scan *scan, const struct operator_action_event *action)
{
    struct audited_award *granted = scan->granted;
    scan->granted = NULL;
    if (!granted || granted->from.gamer != action->gamer ||
        !span_equal(action->operation, span_of("admin.grant")))
        return;
    granted->granted_by = audit_intern(scan->audit, action->operator_name);
    struct buffer note = {0};
    playlog_error error;
    if (append_note(scan->audit->log, action->reason_note, &note, &error) == PLAYLOG_OK)
        granted->grant_reason = audit_intern(scan->audit, buffer_span(&note));
    buffer_free(&note);
}

/* Adds what a fact says to the audit. Returns false if memory ran out. */
static bool read_fact(struct audit_scan *scan, const struct logged_event *logged)
{
    struct audit *audit = scan->audit;
    const struct event *event = &logged->event;
    if (event->type == EVENT_released_rating) return read_release(scan, logged);
    if (is_rating(event)) return read_rating(scan, logged);
    if (event->type == EVENT_account_rating) return read_queued_rating(scan, logged);
    if (scan->is_second_reading) return true;
    if (is_award(event)) return read_award(scan, logged);
    switch (event->type) {
    case EVENT_operator_action:
        read_grant(scan, &event->operator_action);
        return true;
    case EVENT_receipt:
        read_receipt(scan, &event->receipt);
        return true;
    case EVENT_batch_receipt:
        read_batch_receipt(scan, &event->batch_receipt);
        return true;
    case EVENT_sync_receipt:
        return read_sync_receipt(scan, &event->sync_receipt);
    case EVENT_stat:
        audit->sessions.items[scan->session].has_stats = true;
        return read_stat(audit, event->stat.gamer, event->stat.name, tally_of(&event->stat), false);
    case EVENT_synced_stat: {
        const struct synced_stat_event *it = &event->synced_stat;
        return read_stat(audit, it->gamer, it->name, tally_make(it->kind, it->value), false);
    }
    case EVENT_stat_total: {
        const struct stat_total_event *it = &event->stat_total;
        return read_stat(audit, it->gamer, it->name, tally_of_total(it), true);
    }
    case EVENT_rating_revocation:
        read_rating_reason(scan, &event->rating_revocation);
        return true;
    case EVENT_award_revocation:
        read_award_reason(scan, event->award_revocation.gamer, event->award_revocation.key,
                          event->award_revocation.reason);
        return true;
    case EVENT_award_correction:
        return read_award_correction(scan, logged);
    case EVENT_catalog:
        if (!read_catalog(scan, &event->catalog, logged->position)) return false;
        audit->sessions.items[scan->session].catalog =
            scan->catalogs.items[scan->catalogs.count - 1].hash;
        return true;
    default:
        return true;
    }
}

static void follow_session(struct audit_scan *scan, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    struct audited_session *session = &scan->audit->sessions.items[scan->session];
    if (event->type == EVENT_session_start) read_session_start(scan, logged);
    /* A fact that a restore has carried over is older than its request. */
    if (scan->audit->state->chosen_title && event->type != EVENT_request) return;
    if (event->time < session->latest) find_clock_step(scan->audit, logged, session->latest);
    session->latest = event->time;
    if (!logged->commit->is_merged) scan->latest = event->time;
}

static bool read_event(struct audit_scan *scan, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    if (event->type == EVENT_omitted) return true;
    if (logged->commit->position != scan->commit_position && !enter_commit(scan, logged->commit))
        return false;
    if (!scan->is_second_reading) follow_session(scan, logged);
    if (!event_is_fact(event)) return true;
    struct clock_jump jump = server_clock_jump_at(&scan->audit->server->clock, logged->position);
    if (jump.shift == 0) return read_fact(scan, logged);
    struct logged_event corrected = *logged;
    corrected.event = shift_fact(*event, jump);
    return read_fact(scan, &corrected);
}

static playlog_result read_events(struct audit_scan *scan, playlog_error *error)
{
    const struct state *state = scan->audit->state;
    const atomic_bool *is_cancelled = scan->audit->is_cancelled;
    walk_free(&scan->walk);
    names_free(&scan->releases);
    TRY(walk_start(&scan->walk, scan->audit->log, 0, error));
    scan->walk.list = scan->audit->events;
    scan->walk.only_title = state->chosen_title;
    scan->walk.namesakes = &state->namesakes;
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&scan->walk, &logged, error));
        if (!logged || logged->position > state->position) return PLAYLOG_OK;
        if (!read_event(scan, logged)) return fail_no_memory(error);
        if (is_cancelled && atomic_load_explicit(is_cancelled, memory_order_relaxed))
            return fail(error, PLAYLOG_NOT_AVAILABLE, "the audit was cancelled");
    }
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->about.position != b->about.position)
        return a->about.position < b->about.position ? -1 : 1;
    return (a->kind > b->kind) - (a->kind < b->kind);
}

static playlog_result read_log(struct audit_scan *scan, playlog_error *error)
{
    struct audit *audit = scan->audit;
    const struct state *state = audit->state;
    if (!list_awards(scan)) return fail_no_memory(error);
    /* A bundle may lack the catalog's event, but its session ran with the state's catalog. */
    struct catalog_event catalog = catalog_as_event(&state->catalog);
    if (log_excerpt(audit->log) && !read_catalog(scan, &catalog, 0)) return fail_no_memory(error);

    TRY(read_events(scan, error));
    mark_covered(scan);
    mark_queued(scan);
    /*
     * The log may have only some of a stat's events, or in another order; the state has the last
     * word.
     */
    for (uint32_t entry = 0; entry < state->stats.all.count; entry++) {
        const struct keyed_index *names = &state->stats.keyed_index;
        if (!read_stat(audit, keyed_index_owner(names, entry), keyed_index_key(names, entry),
                       state->stats.all.items[entry], true))
            return fail_no_memory(error);
    }
    scan->is_second_reading = rating_checks_find_outliers(&scan->checks);
    return scan->is_second_reading ? read_events(scan, error) : PLAYLOG_OK;
}

playlog_result audit_run(struct audit *audit, playlog_error *error)
{
    if (audit->board.data) audit->board = boards_key(&audit->state->boards, audit->board);
    struct audit_scan scan = {.audit = audit, .checks.audit = audit};
    playlog_result result = read_log(&scan, error);
    rating_checks_end(&scan.checks);
    walk_free(&scan.walk);
    names_free(&scan.session_ids);
    catalog_free(&scan.catalog);
    free(scan.catalogs.items);
    free(scan.award_places.items);
    free(scan.revoked.items);
    names_free(&scan.account_ratings);
    names_free(&scan.releases);
    free(scan.account_rating_places.items);
    synced_free(&scan.receipts);
    TRY(result);

    find_in_awards(audit);
    if (audit->findings.count > 1)
        qsort(audit->findings.items, audit->findings.count, sizeof(struct finding),
              compare_findings);
    return audit->failed ? fail_no_memory(error) : PLAYLOG_OK;
}
