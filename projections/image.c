#include "projections/image.h"

#include "events/columns.h"
#include "projections/boards/page.h"
#include "projections/service/service.h"

#include <assert.h>
#include <stdlib.h>

/* Any of these sections may end an image. That of a game that plays offline has none. */
enum image_section {
    SECTION_SERVICE = 1,
    SECTION_OUTBOX = 2, /* It runs to the end of the image. */
    SECTION_SYNC_RECORD = 3,
    SECTION_SYNCED_TITLE = 4,
    SECTION_LAST_DAY = 5,
    SECTION_SESSION_CLOCK = 6,
    SECTION_SERVER_CLOCK = 9,
    SECTION_BRINGINGS = 14,
};

/* These are added to the kind of an outbox entry. */
enum {
    ENTRY_IS_DATED = 4,
    ENTRY_IS_BATCHED = 8,
    ENTRY_HAS_SOURCE = 16,
};

static void put_gamers(struct buffer *out, const struct names *gamers)
{
    put_varint(out, names_count(gamers));
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++)
        put_span(out, names_get(gamers, gamer));
}

/* Renames outlast their file, so they go first, as a file that has nothing else. */
static bool put_renames(struct encoder *events, const struct renames *renames, bool is_board)
{
    if (renames_count(renames) == 0) return true;
    struct encoder parts = {0};
    bool complete = renames_encode(renames, is_board, &parts);
    struct event catalog = {.type = EVENT_catalog,
                            .catalog.definitions = buffer_span(&parts.bytes)};
    struct event rules = {.type = EVENT_board_rules, .board_rules = {buffer_span(&parts.bytes)}};
    complete = complete && encoder_put(events, is_board ? &rules : &catalog);
    buffer_free(&parts.bytes);
    return complete;
}

/* Writes the title, namesakes, roster, names, preferences and held ratings as their
 * events.
 */
static void put_files(struct buffer *out, const struct state *state)
{
    struct encoder events = {0};
    struct event event = {.type = EVENT_catalog, .catalog = catalog_as_event(&state->catalog)};
    bool complete = put_renames(&events, &state->awards.renames, false) &&
                    put_renames(&events, &state->boards.renames, true) &&
                    encoder_put(&events, &event);

    event = (struct event){.type = EVENT_board_rules};
    event.board_rules.definitions = buffer_span(&state->boards.rules.encoded);
    complete = complete && encoder_put(&events, &event);

    for (uint32_t i = 0; i < state->namesakes.all.count; i++) {
        event = (struct event){.type = EVENT_namesake,
                               .namesake = {state->namesakes.all.items[i].gamer}};
        complete = complete && encoder_put(&events, &event);
    }
    const struct profile *profile = NULL;
    for (uint32_t step = 0; roster_next_event(&state->roster, &step, &event, &profile);) {
        event_set_gamer(&event, names_find(&state->gamers, span_of(profile->gamertag)));
        complete = complete && encoder_put(&events, &event);
    }
    for (uint32_t i = 0; i < state->display_names.all.count; i++) {
        const struct named_profile *it = &state->display_names.all.items[i];
        event = (struct event){.type = EVENT_display_name};
        event.display_name = (struct display_name_event){it->gamer, span_of(it->name.text),
                                                         .renamed = it->name.renamed};
        complete = complete && encoder_put(&events, &event);
    }
    for (uint32_t i = 0; i < state->preferences.all.count; i++) {
        event = (struct event){.type = EVENT_account_preferences,
                               .account_preferences = state->preferences.all.items[i]};
        complete = complete && encoder_put(&events, &event);
    }
    for (uint32_t i = 0; i < state->preferences.voice.count; i++) {
        event = (struct event){.type = EVENT_voice_preference,
                               .voice_preference = state->preferences.voice.items[i]};
        complete = complete && encoder_put(&events, &event);
    }
    for (uint32_t i = 0; i < state->avatars.all.count; i++) {
        const struct account_avatar *it = &state->avatars.all.items[i];
        event = kept_avatar_event(&it->kept, it->gamer);
        complete = complete && encoder_put(&events, &event);
    }
    for (struct decoder held = held_all(&state->held); decoder_next(&held, &event);)
        complete = complete && encoder_put(&events, &event);
    put_span(out, buffer_span(&events.bytes));
    if (!complete) out->failed = true;
    buffer_free(&events.bytes);
}

static void put_subject(struct buffer *out, const struct keyed_index *keyed_index, uint32_t entry)
{
    put_varint(out, keyed_index_owner(keyed_index, entry));
    put_span(out, keyed_index_key(keyed_index, entry));
}

static void put_awards(struct buffer *out, const struct awards *awards)
{
    put_varint(out, awards->all.count);
    for (uint32_t i = 0; i < awards->all.count; i++) {
        const struct award *award = &awards->all.items[i];
        put_subject(out, &awards->keyed_index, i);
        put_varint(out, (uint64_t)award->earned);
        put_varint(out, award->position);
        put_varint(out, award->source);
        put_varint(out, award->local_time);
        bool is_repeated = award->repeated != 0;
        put_varint(out, is_repeated ? 3 : (uint64_t)award->is_revoked + award->is_void);
        if (is_repeated) put_varint(out, (uint64_t)award->repeated);
    }
}

static void put_stats(struct buffer *out, const struct stats *stats)
{
    put_varint(out, stats->all.count);
    for (uint32_t i = 0; i < stats->all.count; i++) {
        put_subject(out, &stats->keyed_index, i);
        put_varint(out, stats->all.items[i].kind);
        put_weighted(out, stats->all.items[i].value);
    }
}

/* Writes the rows in rank order, each rating as its difference from the one before. */
static void put_board(struct buffer *out, const struct boards *boards, struct board *board)
{
    put_span(out, names_get(&boards->keys, board->key));
    put_signed(out, board->mode);
    put_varint(out, board->season);
    put_varint(out, board->rows.count);

    struct page page;
    if (!page_select(board, &(struct page_request){.size = UINT32_MAX}, &page)) out->failed = true;
    uint64_t previous = 0;
    for (uint32_t i = 0; i < page.rows.count; i++) {
        uint32_t row = page.rows.items[i].row;
        uint64_t rating = (uint64_t)board_rating(board, row);
        put_varint(out, board_gamer(board, row));
        put_signed(out, (int64_t)(rating - previous));
        put_varint(out, row_at(&board->rows, row)->reached);
        put_span(out, board_columns(board, row));
        previous = rating;
    }
    free(page.rows.items);
}

static void put_corrections(struct buffer *out, const struct state *state)
{
    put_varint(out, state->merged_through);
    put_varint(out, state->erased.count);
    for (uint32_t i = 0; i < state->erased.count; i++)
        put_varint(out, state->erased.items[i]);
    put_varint(out, state->boards.is_revoked.count);
    for (uint32_t i = 0; i < state->boards.is_revoked.count; i++) {
        put_span(out, names_get(&state->boards.revocations, i + 1));
        put_varint(out, state->boards.is_revoked.items[i]);
    }
}

/* Writes a game's state without the names, or the state of one title of a server. */
static void put_progress(struct buffer *out, struct state *state)
{
    put_files(out, state);
    put_awards(out, &state->awards);
    put_stats(out, &state->stats);
    put_corrections(out, state);
    put_varint(out, state->boards.all.count);
    for (uint32_t i = 0; i < state->boards.all.count; i++)
        put_board(out, &state->boards, &state->boards.all.items[i]);
}

struct encoded_rows {
    struct encoder encoder;
    bool has_failed;
};

static void put_row(void *context, const struct event *row)
{
    struct encoded_rows *rows = context;
    rows->has_failed |= !encoder_put(&rows->encoder, row);
}

/* Writes a server's rows as events, table by table, and then its titles. */
static void put_service(struct buffer *out, const struct service *service)
{
    struct encoded_rows rows = {0};
    for (enum table_id table = 0; table < TABLE_COUNT; table++)
        table_visit(service->tables, table, put_row, &rows);
    out->failed |= rows.has_failed;
    put_span(out, buffer_span(&rows.encoder.bytes));
    buffer_free(&rows.encoder.bytes);
    put_varint(out, service->title);
    for (uint32_t i = 0; i < service->titles.count; i++)
        put_progress(out, &service->titles.items[i]);
}

static void put_source(struct buffer *out, struct clock_source source)
{
    put_varint(out, source.machine);
    put_varint(out, source.boot);
    put_signed(out, source.start);
}

static void put_session_clocks(struct buffer *out, const struct session_clocks *clocks)
{
    for (uint32_t i = 0; i < clocks->count; i++) {
        put_varint(out, SECTION_SESSION_CLOCK);
        put_bytes(out, &clocks->items[i].session, sizeof clocks->items[i].session);
        put_source(out, clocks->items[i].source);
    }
}

static void put_outbox(struct buffer *out, const struct outbox *outbox)
{
    for (const struct outbox_entry *entry = NULL; (entry = outbox_next(outbox, 0, entry));) {
        put_varint(out, entry->gamer);
        put_bytes(out, &entry->session, sizeof entry->session);
        put_varint(out, entry->sequence);
        put_varint(out, (uint64_t)entry->time);
        bool has_source = !entry->is_dated && entry->source.machine != 0;
        put_varint(out, entry->kind | (entry->is_dated ? ENTRY_IS_DATED : 0) |
                            (entry->batch_end ? ENTRY_IS_BATCHED : 0) |
                            (has_source ? ENTRY_HAS_SOURCE : 0));
        if (has_source) put_source(out, entry->source);
        if (entry->batch_end) {
            put_varint(out, entry->batch_end);
            put_varint(out, entry->batch_splits);
        }
        put_span(out, entry->key);
        put_signed(out, outbox_entry_mode(entry));
        if (entry->kind == OUTBOX_STAT)
            put_weighted(out, entry->stat.value);
        else
            put_signed(out, outbox_entry_number(entry));
        put_span(out, outbox_entry_body(entry));
    }
}

static void put_sealed(struct buffer *out, const struct sealed_fact *it)
{
    put_bytes(out, &it->session, sizeof it->session);
    put_varint(out, it->sequence);
    put_varint(out, (uint64_t)it->server_time);
    put_varint(out, it->seal);
}

static void put_sync_records(struct buffer *out, const struct outbox *outbox)
{
    for (uint32_t i = 0; i < outbox->queues.count; i++) {
        const struct sync_record *sync = &outbox->queues.items[i].sync;
        if (sync->rewinds == 0) continue;
        put_varint(out, SECTION_SYNC_RECORD);
        put_varint(out, outbox->queues.items[i].gamer);
        put_varint(out, sync->rewinds);
        put_varint(out, sync->must_rewind);
        put_bytes(out, &sync->head_session, sizeof sync->head_session);
        put_varint(out, sync->head_sequence);
        put_sealed(out, &sync->sealed);
        put_sealed(out, &sync->lost);
        for (const struct source_check *it = sync->checks.items;
             it < sync->checks.items + CLOCK_CHECKS_MAX; it++) {
            put_source(out, it->source);
            put_varint(out, (uint64_t)it->check.server_time);
            put_signed(out, it->check.offset);
        }
        put_varint(out, (uint64_t)sync->reset);
    }
}

static void put_synced_titles(struct buffer *out, const struct service *service)
{
    for (uint32_t number = 1; number <= service->titles.count; number++) {
        const struct state *title = service_title(service, number);
        const struct synced *it = &title->synced;
        if (!it->reset && !it->cursors.count && !it->times.count && !it->revisions.count &&
            !title->boards.has_unranked)
            continue;
        put_varint(out, SECTION_SYNCED_TITLE);
        put_varint(out, number);
        put_varint(out, title->boards.has_unranked);
        synced_put(out, it);
    }
}

static void put_last_day(struct buffer *out, const struct service *service)
{
    if (service->request_ids.count == 0 && service->committed_epochs.count == 0) return;
    put_varint(out, SECTION_LAST_DAY);
    expiring_put(out, &service->request_ids);
    expiring_put(out, &service->committed_epochs);
}

static void put_server_clock(struct buffer *out, const struct server_clock *clock)
{
    if (clock->wall == 0) return;
    put_varint(out, SECTION_SERVER_CLOCK);
    server_clock_put(out, clock);
}

bool image_encode(struct state *state, struct buffer *out)
{
    /* This lists every member, so the compiler warns here of a new one. The image may need it. */
    (void)sizeof((struct state){
        state->position,      state->gamers,      state->namesakes,      state->roster,
        state->display_names, state->preferences, state->avatars,        state->catalog,
        state->awards,        state->stats,       state->boards,         state->outbox,
        state->held,          state->bringings,   state->synced,         state->service,
        state->chosen_title,  state->erased,      state->merged_through, state->is_reordered,
        state->commit_date,   state->is_refolded});
    assert(!state_needs_history(state));
    put_gamers(out, &state->gamers);
    put_progress(out, state);
    if (state->service) {
        put_varint(out, SECTION_SERVICE);
        put_service(out, state->service);
        put_synced_titles(out, state->service);
        put_last_day(out, state->service);
        put_server_clock(out, tables_clock(state->service->tables));
    }
    put_session_clocks(out, &state->outbox.clocks);
    put_sync_records(out, &state->outbox);
    if (state->bringings.profiles.count > 0 || state->bringings.answered.count > 0) {
        put_varint(out, SECTION_BRINGINGS);
        bringings_put(out, &state->bringings);
    }
    if (outbox_next(&state->outbox, 0, NULL)) {
        put_varint(out, SECTION_OUTBOX);
        put_outbox(out, &state->outbox);
    }
    return !out->failed;
}

/* Each get_ function below returns false if memory ran out. Damage shows in `in->failed`. */

/* Every item takes a byte or more, so a count cannot claim more memory than the image backs. */
static uint32_t get_count(struct reader *in)
{
    return (uint32_t)get_bounded(in, in->left < UINT32_MAX ? in->left : UINT32_MAX);
}

static struct span get_key(struct reader *in)
{
    struct span key = get_span(in);
    if (!is_storable_key(key)) reader_fail(in);
    return key;
}

static gamer_id get_gamer(struct reader *in, gamer_id last_gamer)
{
    gamer_id gamer = (gamer_id)get_bounded(in, last_gamer);
    if (gamer == 0) reader_fail(in);
    return gamer;
}

/* Gamers and rows are read some at a time, so that their cache misses overlap. */
enum {
    ITEMS_AHEAD = 32
};

static uint32_t take_ahead(uint32_t *left)
{
    uint32_t taken = *left < ITEMS_AHEAD ? *left : ITEMS_AHEAD;
    *left -= taken;
    return taken;
}

static bool get_gamers(struct reader *in, struct state *state)
{
    uint32_t count = get_count(in);
    if (!names_expect(&state->gamers, count)) return false;
    while (count > 0 && !in->failed) {
        struct span names[ITEMS_AHEAD];
        uint32_t taken = take_ahead(&count);
        for (uint32_t i = 0; i < taken; i++) {
            names[i] = get_key(in);
            names_prefetch(&state->gamers, names[i]);
        }
        for (uint32_t i = 0; i < taken; i++) {
            if (!names_add(&state->gamers, names[i])) return false;
        }
    }
    return true;
}

static bool get_files(struct reader *in, struct state *state)
{
    struct decoder decoder = decoder_of(get_span(in));
    playlog_result result = PLAYLOG_OK;
    for (struct event event; result == PLAYLOG_OK && decoder_next(&decoder, &event);) {
        struct outcome outcome;
        bool is_file = event.type == EVENT_catalog || event.type == EVENT_voice_preference ||
                       event.type == EVENT_board_rules || is_roster_event(&event) ||
                       event.type == EVENT_account_preferences ||
                       event.type == EVENT_display_name || event.type == EVENT_held_rating ||
                       event.type == EVENT_namesake || event.type == EVENT_account_avatar;
        result = PLAYLOG_DAMAGED;
        if (is_file) result = state_fold(state, &event, (struct origin){0}, &outcome);
    }
    if (decoder.reader.failed || result != PLAYLOG_OK) reader_fail(in);
    state->position = 0;
    return result != PLAYLOG_NO_MEMORY;
}

static bool get_awards(struct reader *in, gamer_id last_gamer, struct state *state)
{
    for (uint32_t count = get_count(in); count > 0 && !in->failed; count--) {
        gamer_id gamer = get_gamer(in, last_gamer);
        struct span key = get_key(in);
        struct award award = {.earned = (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX)};
        award.position = get_varint(in);
        award.source = (playlog_award_source)get_bounded(in, award_source_words.count - 1);
        award.local_time = get_bounded(in, 1) != 0;
        uint64_t standing = get_bounded(in, 3);
        award.is_revoked = standing == 1 || standing == 2;
        award.is_void = standing == 2;
        if (standing == 3) award.repeated = (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX);
        if (awards_find(&state->awards, gamer, key)) reader_fail(in);
        if (!awards_put(&state->awards, gamer, key, award)) return false;
    }
    return true;
}

static bool get_stats(struct reader *in, gamer_id last_gamer, struct state *state)
{
    for (uint32_t count = get_count(in); count > 0 && !in->failed; count--) {
        gamer_id gamer = get_gamer(in, last_gamer);
        struct span name = get_key(in);
        uint32_t kind = (uint32_t)get_bounded(in, stat_kind_words.count - 1);
        struct tally tally = tally_make(kind, get_weighted(in));
        if (stats_apply(&state->stats, gamer, name, tally) == PLAYLOG_NO_MEMORY) return false;
    }
    return true;
}

static bool get_corrections(struct reader *in, gamer_id last_gamer, struct state *state)
{
    state->merged_through = get_varint(in);
    uint32_t erased = get_count(in);
    if (!array_reserve(&state->erased, erased)) return false;
    while (state->erased.count < erased)
        array_push(&state->erased, get_gamer(in, last_gamer));
    for (uint32_t count = get_count(in); count > 0 && !in->failed; count--) {
        struct span key = get_span(in);
        if (!boards_restore_revocation(&state->boards, key, get_bounded(in, 1) != 0)) return false;
    }
    return true;
}

static struct submission get_row(struct reader *in, gamer_id last_gamer, uint64_t *rating)
{
    struct submission row = {.gamer = get_gamer(in, last_gamer)};
    *rating += (uint64_t)get_signed(in);
    row.rating = (int64_t)*rating;
    row.position = get_varint(in);
    row.columns = get_span(in);
    if (row.columns.size > 0 && !columns_are_valid(row.columns)) reader_fail(in);
    return row;
}

static bool get_board(struct reader *in, gamer_id last_gamer, struct state *state)
{
    struct span key = get_key(in);
    int32_t mode = (int32_t)get_signed(in);
    uint32_t season = (uint32_t)get_bounded(in, UINT32_MAX);
    uint32_t count = get_count(in);
    struct board *board = boards_open(&state->boards, key, mode, season);
    if (!board || !board_reserve(board, count, last_gamer)) return false;

    /* A sum may lie beyond the bounds that each of its parts kept. */
    struct board_rule rule = board->rule;
    board->rule.minimum = INT64_MIN;
    board->rule.maximum = INT64_MAX;
    for (uint64_t rating = 0; count > 0 && !in->failed;) {
        struct submission rows[ITEMS_AHEAD];
        gamer_id gamers[ITEMS_AHEAD];
        uint32_t taken = take_ahead(&count);
        for (uint32_t i = 0; i < taken; i++) {
            rows[i] = get_row(in, last_gamer, &rating);
            gamers[i] = rows[i].gamer;
        }
        board_prefetch(board, gamers, taken);
        for (uint32_t i = 0; i < taken; i++) {
            if (board_submit(board, &rows[i]).result == PLAYLOG_NO_MEMORY) return false;
        }
    }
    board->rule = rule;
    return true;
}

static bool get_progress(struct reader *in, gamer_id last_gamer, struct state *state)
{
    bool had_memory = get_files(in, state) && get_awards(in, last_gamer, state) &&
                      get_stats(in, last_gamer, state) && get_corrections(in, last_gamer, state);
    for (uint32_t count = get_count(in); had_memory && count > 0 && !in->failed; count--)
        had_memory = get_board(in, last_gamer, state);
    return had_memory;
}

static bool get_service(struct reader *in, struct state *state)
{
    struct service *service = state->service = service_create();
    if (!service) return false;
    struct decoder decoder = decoder_of(get_span(in));
    playlog_result result = PLAYLOG_OK;
    for (struct event event; result == PLAYLOG_OK && decoder_next(&decoder, &event);)
        result = service_restore_row(state, &event);
    if (decoder.reader.failed || result != PLAYLOG_OK) reader_fail(in);
    service->title = (uint32_t)get_bounded(in, UINT32_MAX);
    for (uint32_t i = 0; i < service->titles.count && !in->failed; i++) {
        if (!get_progress(in, names_count(&state->gamers), &service->titles.items[i])) return false;
    }
    return result != PLAYLOG_NO_MEMORY;
}

static struct clock_source get_source(struct reader *in)
{
    struct clock_source source = {.machine = get_varint(in)};
    source.boot = get_varint(in);
    source.start = get_signed(in) % (PLAYLOG_TICKS_MAX + 1);
    return source;
}

static bool get_session_clock(struct reader *in, struct state *state)
{
    struct session_clock clock;
    get_copy(in, &clock.session, sizeof clock.session);
    clock.source = get_source(in);
    if (!in->failed) session_clocks_set(&state->outbox.clocks, clock);
    return true;
}

static bool get_outbox(struct reader *in, struct state *state)
{
    while (in->left > 0) {
        struct outbox_entry entry = {.gamer = get_gamer(in, names_count(&state->gamers))};
        get_copy(in, &entry.session, sizeof entry.session);
        entry.sequence = get_varint(in);
        entry.time = (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX);
        uint64_t kind =
            get_bounded(in, OUTBOX_STAT | ENTRY_IS_DATED | ENTRY_IS_BATCHED | ENTRY_HAS_SOURCE);
        entry.kind = (enum outbox_kind)(kind % ENTRY_IS_DATED);
        entry.is_dated = (kind & ENTRY_IS_DATED) != 0;
        if (kind & ENTRY_HAS_SOURCE) entry.source = get_source(in);
        if (kind & ENTRY_IS_BATCHED) {
            entry.batch_end = get_varint(in);
            entry.batch_splits = (uint32_t)get_bounded(in, UINT32_MAX);
            if (entry.batch_end < entry.sequence) reader_fail(in);
        }
        entry.key = get_key(in);
        int32_t mode = (int32_t)get_signed(in);
        if (entry.kind == OUTBOX_REPORT) {
            entry.report.revision = (uint32_t)get_signed(in);
            entry.report.json = get_span(in);
        } else if (entry.kind == OUTBOX_STAT) {
            entry.stat = tally_make((uint32_t)mode, get_weighted(in));
            if ((uint32_t)mode >= stat_kind_words.count || get_span(in).size > 0) reader_fail(in);
        } else {
            entry.rating.mode = mode;
            entry.rating.value = get_signed(in);
            entry.rating.columns = get_span(in);
            if (!columns_are_valid(entry.rating.columns)) reader_fail(in);
        }
        if (!in->failed && !outbox_add(&state->outbox, entry)) return false;
    }
    return true;
}

static void get_sealed(struct reader *in, struct sealed_fact *it)
{
    get_copy(in, &it->session, sizeof it->session);
    it->sequence = get_varint(in);
    it->server_time = (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX);
    it->seal = get_varint(in);
}

static bool get_sync_record(struct reader *in, struct state *state)
{
    struct outbox_queue *queue =
        outbox_open(&state->outbox, get_gamer(in, names_count(&state->gamers)));
    if (!queue) return false;
    struct sync_record *sync = &queue->sync;
    sync->rewinds = (uint32_t)get_bounded(in, UINT32_MAX);
    sync->must_rewind = get_bounded(in, 1) != 0;
    get_copy(in, &sync->head_session, sizeof sync->head_session);
    sync->head_sequence = get_varint(in);
    get_sealed(in, &sync->sealed);
    get_sealed(in, &sync->lost);
    for (struct source_check *it = sync->checks.items; it < sync->checks.items + CLOCK_CHECKS_MAX;
         it++) {
        it->source = get_source(in);
        it->check.server_time = (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX);
        it->check.offset = get_signed(in) % (PLAYLOG_TICKS_MAX + 1);
    }
    sync->reset = (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX);
    return true;
}

static bool get_synced_title(struct reader *in, struct state *state)
{
    uint32_t number = (uint32_t)get_bounded(in, UINT32_MAX);
    struct state *title = state->service ? service_title(state->service, number) : NULL;
    if (!title) {
        reader_fail(in);
        return true;
    }
    title->boards.has_unranked = get_bounded(in, 1) != 0;
    return synced_get(in, names_count(&state->gamers), &title->synced);
}

static bool get_section(struct reader *in, struct state *state)
{
    uint64_t section = get_varint(in);
    if (section == SECTION_SERVICE && !state->service) return get_service(in, state);
    if (section == SECTION_SESSION_CLOCK) return get_session_clock(in, state);
    if (section == SECTION_SYNC_RECORD) return get_sync_record(in, state);
    if (section == SECTION_BRINGINGS)
        return bringings_get(in, names_count(&state->gamers), &state->bringings);
    if (section == SECTION_SYNCED_TITLE) return get_synced_title(in, state);
    if (section == SECTION_SERVER_CLOCK && state->service)
        return server_clock_get(in, tables_clock(state->service->tables));
    if (section == SECTION_LAST_DAY && state->service)
        return expiring_get(in, &state->service->request_ids) &&
               expiring_get(in, &state->service->committed_epochs);
    if (section != SECTION_OUTBOX || in->left == 0) reader_fail(in);
    return get_outbox(in, state);
}

playlog_result image_decode(struct span image, struct state *state)
{
    struct reader in = reader_of(image);
    bool had_memory =
        get_gamers(&in, state) && get_progress(&in, names_count(&state->gamers), state);
    while (had_memory && in.left > 0)
        had_memory = get_section(&in, state);
    if (had_memory && !in.failed && in.left == 0) return PLAYLOG_OK;
    state_free(state);
    return had_memory ? PLAYLOG_DAMAGED : PLAYLOG_NO_MEMORY;
}
