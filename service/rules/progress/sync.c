/*
 * Handles `playlog.sync`, by which a game uploads an account's facts.
 *
 * What is recorded here never depends on a board's rows or ranking rule, since those may lag behind
 * a correction while a refold runs. Only the answer does.
 */
#include "projections/service/progress.h"
#include "projections/service/salvaged_facts.h"
#include "projections/service/siphash.h"
#include "service/rules/accounts/sign_ins.h"
#include "service/rules/progress/proofs.h"

/* These bound the memory that one account can take with keys that the title does not declare. */
enum {
    WAITING_AWARDS_MAX = 1024,
    RELEASE_ONE_ATTEMPTS = 4, /* Release one seldom used more request IDs for one commit. */
};

/* A request may wait for others, for a new token and for its own retries, but not for this long. */
#define DELAY_MAX (300 * PLAYLOG_TICKS_PER_SECOND)

struct sync {
    struct request_context *context;
    struct state *title;
    struct dating dating;
    const struct event *possible; /* Dating has looked ahead to this part of the request. */
    const struct event *end;
    uint32_t late_hours;
    const struct player_reset_event *own_reset;
    bool has_more_progress;   /* The game cannot work out the account's progress by itself. */
    playlog_ticks lost_until; /* The game has proven that a restore lost what it sent until then. */
    struct span session;
    uint64_t last; /* The request's last fact so far has this sequence number, in that session. */
    uint64_t committed; /* The session's ratings through this one came by CNA's operations. */
};

/* A fact, with the time at which it was earned. A report's entries follow `it` in the request. */
struct fact {
    const struct offered_fact_event *it;
    playlog_ticks earned;
    const struct event *entries;
    uint32_t entry_count;
};

struct fact_result {
    enum sync_status status;
    bool changed;
};

static struct session_cursor cursor_of(const struct sync *sync)
{
    return synced_cursor(&sync->title->synced, sync->context->caller, sync->session);
}

/* Returns whether the server lacks the fact that an argument names. */
static bool lacks_fact(const struct request_context *context, const struct argument_event *identity)
{
    struct session_id session = session_id_of_hex(identity->text);
    struct session_cursor cursor =
        synced_cursor(&title_of(context)->synced, context->caller, session_id_span(&session));
    return (uint64_t)identity->number > cursor.taken;
}

/*
 * Returns a number that proves that the server had a fact at a time, or 0. Its key is the salted
 * hash of the account's username, which no client sees and which every backup of the account has.
 */
static int64_t seal_of(const struct request_context *context, struct session_id session,
                       uint64_t sequence, playlog_ticks time)
{
    struct span hash = first_username_hash(context->tables, account_of(context, context->caller));
    if (hash.size == 0) return 0;
    struct session_id key = session_id_of_hex(hash);
    char bytes[4 + SESSION_ID_SIZE + 8 + 8];
    struct buffer text = buffer_over(bytes, sizeof bytes);
    put_fixed(&text, context->title, 4);
    put_bytes(&text, &session, sizeof session);
    put_fixed(&text, sequence, 8);
    put_fixed(&text, (uint64_t)time, 8);
    return (
        int64_t)(siphash(load_eight(key.bytes), load_eight(key.bytes + 8), buffer_span(&text)) >>
                 1);
}

static playlog_ticks proven_loss(const struct request_context *context)
{
    if (!IS_GIVEN(context, lostSeal)) return 0;
    int64_t seal = seal_of(context, session_id_of_hex(TEXT_OF(context, lost)),
                           (uint64_t)NUMBER_OF(context, lost), NUMBER_OF(context, lostTicks));
    return seal == NUMBER_OF(context, lostSeal) ? NUMBER_OF(context, lostTicks) : 0;
}

/* A rating is not late through the server's own fault, however long ago its season closed. */
static uint32_t late_hours_for(const struct sync *sync, struct fact fact)
{
    bool was_lost = fact.earned <= sync->lost_until &&
                    lacks_fact(sync->context, argument_of(sync->context, ARG_lost));
    return was_lost ? UINT32_MAX : sync->late_hours;
}

static uint32_t count_waiting_awards(const struct sync *sync)
{
    const struct awards *awards = &sync->title->awards;
    uint32_t count = 0;
    uint32_t award = awards_latest(awards, sync->context->caller);
    for (; award != NO_ITEM; award = awards->all.items[award].earlier)
        count += !catalog_find(&sync->title->catalog, keyed_index_key(&awards->keyed_index, award));
    return count;
}

/* A reset takes what was earned before it, whenever that comes. */
static bool precedes(const struct sync *sync, struct fact fact, playlog_ticks reset,
                     uint64_t position)
{
    const struct request_context *context = sync->context;
    reset += server_clock_jump_at(tables_clock(context->tables), position).shift;
    /* Dating leaves a lag of seconds uncorrected, which must not cost what follows the reset. */
    playlog_ticks lag = context->time - NUMBER_OF(context, clockTicks) - sync->dating.after.offset;
    return fact.earned + (lag > 0 ? lag : 0) < reset && reset <= context->time;
}

static bool is_before_reset(const struct sync *sync, struct fact fact)
{
    return precedes(sync, fact, sync->title->synced.reset, sync->title->synced.reset_position);
}

/* One player's reset takes their ratings and all their stats too. */
static bool is_before_own_reset(const struct sync *sync, struct fact fact)
{
    const struct player_reset_event *reset = sync->own_reset;
    return reset && fact.it->kind != OUTBOX_REPORT &&
           precedes(sync, fact, reset->reset_at, reset->reset_position);
}

/* A game that had not heard of a reset may have judged a rule on reports that are gone. */
static bool rests_on_reset_stat(const struct sync *sync, struct fact fact)
{
    const struct state *title = sync->title;
    const struct catalog_entry *entry =
        awards_find_entry(&title->awards, &title->catalog, fact.it->key);
    bool has_reset = title->synced.reset != 0 || sync->own_reset;
    if (fact.it->mode != AWARD_BY_RULE || !has_reset || !entry) return false;
    const struct achievement_definition_event *rule = &entry->definition;
    return rule->stat.size > 0 &&
           !tally_meets(stats_get(&title->stats, sync->context->caller, rule->stat),
                        rule->threshold);
}

static struct fact_result take_award(struct sync *sync, struct fact fact, bool is_repeat)
{
    struct request_context *context = sync->context;
    struct span key = fact.it->key;
    bool is_listed = awards_find_entry(&sync->title->awards, &sync->title->catalog, key) != NULL;
    struct fact_result result = {is_listed ? SYNC_OK : SYNC_WAITING,
                                 is_repeat && cursor_of(sync).changed == fact.it->sequence};
    const struct award *held = awards_find(&sync->title->awards, context->caller, key);
    sync->has_more_progress = true;
    if (is_repeat || (held && held->earned <= fact.earned)) return result;
    if (is_before_reset(sync, fact) || rests_on_reset_stat(sync, fact)) return result;
    if (!held && result.status == SYNC_WAITING && count_waiting_awards(sync) >= WAITING_AWARDS_MAX)
        return (struct fact_result){.status = SYNC_LIMIT_EXCEEDED};
    PUT(context, synced_award, context->caller, sync->session, fact.it->sequence, fact.earned,
        .key = key);
    result.changed = context->outcome.changed;
    return result;
}

/* Awards what the caller's totals have earned, by the rules of one reported stat or else of all. */
static void judge_rules(struct sync *sync, const struct offered_fact_event *report)
{
    struct request_context *context = sync->context;
    const struct state *title = sync->title;
    for (uint32_t i = 0; i < title->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &title->catalog.entries.items[i].definition;
        if (rule->stat.size == 0 || (report && !span_equal(rule->stat, report->key))) continue;
        struct tally total = stats_get(&title->stats, context->caller, rule->stat);
        if (!tally_meets(total, rule->threshold)) continue;
        /* The total was reached by the last report to be earned, which need not be the last to
         * come. */
        playlog_ticks earned =
            report ? synced_times(&title->synced, context->caller, rule->stat).latest
                   : context->time;
        const struct award *held = awards_find(&title->awards, context->caller, rule->key);
        if (held && (!report || held->earned <= earned)) continue;
        PUT(context, synced_award, context->caller, sync->session, report ? report->sequence : 0,
            earned, rule->key, rule->stat, rule->threshold, tally_number(total));
        sync->has_more_progress = true;
    }
}

static bool has_room_for_stat(const struct stats *stats, gamer_id gamer, struct span name)
{
    if (stats_get(stats, gamer, name).is_set) return true;
    uint32_t count = 0;
    for (uint32_t stat = stats_latest(stats, gamer); stat != NO_ITEM;
         stat = stats->earlier.items[stat])
        count++;
    return count < ACCOUNT_STATS_MAX;
}

static enum sync_status take_stat(struct sync *sync, struct fact fact)
{
    struct request_context *context = sync->context;
    const struct offered_fact_event *it = fact.it;
    if (is_before_reset(sync, fact) && catalog_counts_stat(&sync->title->catalog, it->key)) {
        sync->has_more_progress = true;
        return SYNC_OK;
    }
    if (!has_room_for_stat(&sync->title->stats, context->caller, it->key))
        return SYNC_LIMIT_EXCEEDED;
    PUT(context, synced_stat, context->caller, sync->session, it->sequence, fact.earned, it->key,
        (uint32_t)it->mode, it->stat_value);
    struct outcome outcome = context->outcome;
    if (outcome.changed)
        judge_rules(sync, it);
    else
        sync->has_more_progress = true;
    return outcome.result == PLAYLOG_OVERFLOW ? SYNC_OVERFLOW : SYNC_OK;
}

/* The first outcome is not kept, but the cursor says whether a best was the last thing to change.
 */
static struct outcome outcome_of_repeat(const struct sync *sync,
                                        const struct synced_rating_event *it)
{
    struct board_rule rule = boards_rule(&sync->title->boards, it->board, it->mode);
    if (!board_rule_allows(&rule, it->rating))
        return (struct outcome){.result = PLAYLOG_OUT_OF_RANGE};
    return (struct outcome){.changed = cursor_of(sync).changed == it->sequence};
}

static struct fact_result take_rating(struct sync *sync, struct fact fact, bool is_repeat)
{
    struct request_context *context = sync->context;
    const struct offered_fact_event *it = fact.it;
    const struct board_event *board = board_or_template(context, it->key, it->mode);
    if (board && board->arbitrated) return (struct fact_result){.status = SYNC_FORBIDDEN};
    bool adds_mode = board && board->mode != it->mode;
    if (!may_add_modes(context, adds_mode, SYNCED_MODES_MAX))
        return (struct fact_result){.status = SYNC_LIMIT_EXCEEDED};

    struct synced_rating_event rating = {
        context->caller, sync->session, it->sequence,
        fact.earned,     it->key,       it->mode,
        it->value,       it->columns,   late_hours_for(sync, fact)};
    if (!is_repeat) {
        spend_mode_quota(context, adds_mode);
        if (adds_mode) define_mode(context, it->key, it->mode);
        PUT_BODY(context, synced_rating, rating);
    }
    struct outcome outcome = is_repeat ? outcome_of_repeat(sync, &rating) : context->outcome;
    if (outcome.changed) return (struct fact_result){SYNC_OK, true};
    if (outcome.result == PLAYLOG_OUT_OF_RANGE)
        return (struct fact_result){.status = SYNC_OUT_OF_RANGE};
    if (outcome.result == PLAYLOG_OVERFLOW) return (struct fact_result){.status = SYNC_OVERFLOW};
    /* A repeat may come long after the rating came in time. */
    return (struct fact_result){.status = admission_of(&sync->title->boards, &rating,
                                                       is_repeat ? fact.earned : context->time)};
}

/* A report rates those who played on arbitrated boards, and on others only its sender. */
static enum wire_code take_report(struct request_context *context, struct fact fact)
{
    const struct round_event *round = NULL;
    REQUIRE(find_round(context, fact.it->key, fact.it->value, &round));
    uint32_t new_modes = 0;
    for (uint32_t i = 0; i < fact.entry_count; i++) {
        const struct entry_event *entry = &fact.entries[i].entry;
        REQUIRE((enum wire_code)entry->fault);
        const struct board_event *board = board_or_template(context, entry->board, entry->mode);
        if (machine_in_round(round, entry->gamer).size == 0 ||
            (board && !board->arbitrated && entry->gamer != context->caller))
            return CODE_NOT_AUTHORIZED;
        new_modes += board && board->mode != entry->mode;
    }
    if (!may_add_modes(context, new_modes, SYNCED_MODES_MAX)) return CODE_LIMIT_EXCEEDED;
    REQUIRE(file_report(context, round, fact.entries, fact.entry_count));
    spend_mode_quota(context, new_modes);
    for (uint32_t i = 0; i < fact.entry_count; i++) {
        const struct entry_event *entry = &fact.entries[i].entry;
        const struct board_event *board = board_or_template(context, entry->board, entry->mode);
        if (board && !board->arbitrated) submit_entry(context, entry);
    }
    return resolve_if_complete(context, round);
}

static enum sync_status status_of_report(struct request_context *context, enum wire_code code)
{
    context->has_failed |= code == CODE_INTERNAL_ERROR;
    if (code == CODE_OK) return SYNC_OK;
    if (code == CODE_NOT_FOUND) return SYNC_NOT_FOUND;
    if (code == CODE_LIMIT_EXCEEDED) return SYNC_LIMIT_EXCEEDED;
    return code == CODE_INVALID_ARGUMENT ? SYNC_MALFORMED : SYNC_FORBIDDEN;
}

static struct fact_result take_fact(struct sync *sync, struct fact fact)
{
    const struct offered_fact_event *it = fact.it;
    const struct request_context *context = sync->context;
    struct sync_cursor_event identity = {context->caller, sync->session, it->sequence};
    bool is_repeat = it->sequence <= cursor_of(sync).taken ||
                     is_salvaged(context->tables, context->title, identity);
    bool is_committed = is_repeat || it->sequence <= sync->committed;
    struct fact_result result = {.status = SYNC_OK};
    if (it->fault)
        result.status = SYNC_MALFORMED;
    else if (is_before_own_reset(sync, fact))
        sync->has_more_progress = true;
    else if (it->kind == OUTBOX_AWARD)
        result = take_award(sync, fact, is_repeat);
    else if (it->kind == OUTBOX_RATING)
        result = take_rating(sync, fact, is_committed);
    else if (it->kind == OUTBOX_STAT && !is_repeat)
        result.status = take_stat(sync, fact);
    else if (it->kind == OUTBOX_REPORT && !is_committed)
        result.status = status_of_report(sync->context, take_report(sync->context, fact));
    return result;
}

static void put_result(const struct sync *sync, struct fact fact, struct fact_result result)
{
    struct request_context *context = sync->context;
    json_begin_object(&context->json);
    if (result.status != SYNC_OK)
        json_put_text(result_key(context, "status"), sync_status_words.words[result.status]);
    if (result.changed) json_put_bool(result_key(context, "changed"), true);
    if (fact.it->kind == OUTBOX_RATING && !fact.it->fault) {
        const struct board *board =
            boards_find_at(&sync->title->boards, fact.it->key, fact.it->mode, fact.earned);
        uint32_t row = board ? board_find(board, context->caller) : NO_ITEM;
        if (row != NO_ITEM) json_put_int(result_key(context, "rating"), board_rating(board, row));
    }
    json_end_object(&context->json);
}

static void put_hex(struct buffer *out, uint64_t number, size_t digits_min)
{
    size_t digits = digits_min;
    while (digits < 2 * sizeof number && number >> 4 * digits != 0)
        digits++;
    while (digits-- > 0)
        put_byte(out, (uint8_t) "0123456789abcdef"[number >> 4 * digits & 15]);
}

/* Release one's server kept no cursors, but only the ID of each sign-in's last commit to a sum. */
static bool was_last_summed(const struct sync *sync, uint64_t sequence)
{
    char bytes[PROTOCOL_REQUEST_ID_SIZE_MAX];
    struct buffer id = buffer_over(bytes, sizeof bytes);
    for (size_t i = 0; i < sync->session.size; i++)
        put_hex(&id, (uint8_t)sync->session.data[i], 2);
    put_byte(&id, '-');
    put_hex(&id, sequence, 1);
    put_text(&id, "-c0");
    const struct request_context *context = sync->context;
    for (int attempt = 0; attempt < RELEASE_ONE_ATTEMPTS; attempt++, bytes[id.size - 1]++) {
        if (SOME_ROWS(context->tables, tally, by_id, .title = context->title,
                      .id = buffer_span(&id))
                .count > 0)
            return true;
    }
    return false;
}

static uint64_t find_committed(const struct sync *sync, const struct event *parts,
                               const struct event *end)
{
    uint64_t committed = cursor_of(sync).committed;
    if (ALL_ROWS(sync->context->tables, tally).count == 0) return committed;
    for (; parts < end; parts++) {
        const struct offered_fact_event *it = &parts->offered_fact;
        if (parts->type == EVENT_offered_fact && it->kind == OUTBOX_RATING &&
            it->sequence > committed && was_last_summed(sync, it->sequence))
            committed = it->sequence;
    }
    return committed;
}

/* Returns the first possible time of this fact or a later one, or else its own. */
static playlog_ticks possible_time(struct sync *sync, const struct event *fact)
{
    if (sync->possible < fact) sync->possible = fact;
    for (; sync->possible < sync->end; sync->possible++) {
        const struct offered_fact_event *it = &sync->possible->offered_fact;
        if (sync->possible->type == EVENT_offered_fact && !it->fault && !it->is_dated &&
            dating_is_possible(&sync->dating, it->time))
            return it->time;
    }
    return fact->offered_fact.time;
}

static playlog_ticks time_earned(struct sync *sync, const struct event *fact)
{
    const struct offered_fact_event *it = &fact->offered_fact;
    if (it->fault) return 0;
    playlog_ticks now = sync->context->time;
    playlog_ticks time =
        it->is_dated ? it->time : dating_next(&sync->dating, possible_time(sync, fact));
    /* Each sync takes its own delay for part of the offset, which must not reorder a session. */
    struct session_cursor cursor = cursor_of(sync);
    bool has_order = it->kind != OUTBOX_AWARD && it->sequence > cursor.taken;
    if (has_order && time < cursor.earned && cursor.earned - time <= DELAY_MAX)
        time = cursor.earned;
    return time < PLAYLOG_TICKS_UNIX_EPOCH || time > now ? now : time;
}

/* The parts are one session's facts, and the entries of its reports. */
static void take_run(struct sync *sync, const struct event *parts, const struct event *end)
{
    struct request_context *context = sync->context;
    sync->last = 0;
    sync->committed = find_committed(sync, parts, end);
    json_begin_object(&context->json);
    json_begin_array(result_key(context, "results"));
    while (parts < end) {
        if (parts++->type != EVENT_offered_fact) continue;
        struct fact fact = {&parts[-1].offered_fact, .entries = parts};
        while (parts + fact.entry_count < end && parts[fact.entry_count].type == EVENT_entry)
            fact.entry_count++;
        fact.earned = time_earned(sync, parts - 1);
        put_result(sync, fact, take_fact(sync, fact));
        sync->last = fact.it->sequence;
    }
    json_end_array(&context->json);
    if (sync->last > cursor_of(sync).taken)
        PUT(context, sync_cursor, context->caller, sync->session, sync->last);
    json_put_uint(result_key(context, "through"), cursor_of(sync).taken);
    json_end_object(&context->json);
}

enum wire_code handle_playlog_sync(struct request_context *context)
{
    /* Taking later facts would move the cursors past the lost ones for good. */
    if (IS_GIVEN(context, after) && lacks_fact(context, argument_of(context, ARG_after))) {
        json_put_bool(result_key(context, "rewind"), true);
        return CODE_OK;
    }
    struct clock_check before = {NUMBER_OF(context, lastTicks), NUMBER_OF(context, lastOffset)};
    struct sync sync = {
        .context = context,
        .title = title_of(context),
        .dating = {before, .after = clock_check_after(before, NUMBER_OF(context, clockTicks),
                                                      context->time)},
        .own_reset = FIND_ROW(context->tables, player_reset, .title = context->title,
                              .gamer = context->caller),
        .late_hours = LIMIT_OF(context, late_hours),
        .lost_until = proven_loss(context),
    };
    sync.has_more_progress =
        !IS_GIVEN(context, revision) ||
        NUMBER_OF(context, revision) != synced_revision(&sync.title->synced, context->caller);

    const struct event *part = ITEMS_OF(context, runs);
    const struct event *end = part + COUNT_IN(context, runs);
    sync.possible = part;
    sync.end = end;
    /* A rule that was provisioned after its stat was reported is judged at a game's next poll. */
    if (part == end) judge_rules(&sync, NULL);
    json_begin_array(result_key(context, "runs"));
    while (part < end) {
        sync.session = part->fact_run.session;
        const struct event *first = ++part;
        while (part < end && part->type != EVENT_fact_run)
            part++;
        take_run(&sync, first, part);
    }
    json_end_array(&context->json);
    if (sync.last > 0)
        json_put_int(result_key(context, "seal"),
                     seal_of(context, session_id_of(sync.session), sync.last, context->time));
    result_wanted_recordings(context);
    json_put_int(result_key(context, "serverTicks"), context->time);
    json_put_int(result_key(context, "offset"), sync.dating.after.offset);
    if (!sync.has_more_progress)
        json_put_int(result_key(context, "revision"),
                     synced_revision(&sync.title->synced, context->caller));
    return CODE_OK;
}
