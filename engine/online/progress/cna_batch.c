/*
 * Folds an account's oldest waiting ratings into one commit of CNA's, with an entry for each board.
 *
 * Sending a best or a latest rating again does no harm, so their batches are not recorded. A batch
 * with a sum is (projections/rating_batches.h). It keeps to one session, since playlogd knows a
 * commit from a copied store by the identity of its last rating.
 */
#include "engine/online/state.h"
#include "events/columns.h"

enum {
    RATINGS_MAX = 32768, /* This bounds the work of one update. */
    RUNS_MAX = 256,      /* Each needs a receipt. */
    ENTRIES_SIZE_MAX = PROTOCOL_MESSAGE_SIZE_MAX - 1024,
    ENTRY_SIZE_MAX = 256,    /* as JSON, without its columns */
    COLUMNS_GROWTH_MAX = 12, /* Columns take at most so many times their bytes as JSON. */

    /* Batches that end with the same rating differ in these bits of their request IDs' numbers. */
    SPLITS_SHIFT = 8,
    COUNT_SHIFT = 16,
};

/* The ratings of one board, folded. */
struct folded_board {
    const struct outbox_entry *kept; /* It gives the key, the mode and the columns. */
    int64_t rating;
    size_t columns_size; /* None of the ratings has more, as JSON. */
    struct served_board served;
    struct board_rule own; /* It is what the game's own files say. */
};

enum folding_end {
    FOLD_GOES_ON,
    FOLD_IS_FULL,
    FOLD_IS_INTERRUPTED, /* A request or an event comes first. */
};

struct folding {
    struct online *online;
    struct account_state *account;
    struct cna_batch *batch;
    const struct outbox_entry *first;
    const struct outbox_entry *last;
    bool is_recorded; /* It may have been sent, so it is not to end early. */
    bool has_sum;
    size_t size;
    uint32_t latest; /* the board of the last rating */
    uint32_t board_count;
    struct folded_board boards[PROTOCOL_ENTRIES_MAX];
};

static enum folding_end ask_about_board(struct folding *it, const struct outbox_entry *entry)
{
    cna_ask_rule(it->online, it->account, entry);
    return FOLD_IS_INTERRUPTED;
}

static enum folding_end record_or_back_off(struct folding *it, struct event event)
{
    if (!sender_record(it->online, it->account, event))
        sender_back_off(it->online, it->account, NULL);
    return FOLD_IS_INTERRUPTED;
}

/* Returns the code with which the server is sure to refuse any rating on the board, or CODE_OK. */
static enum wire_code refusal_of(const struct folded_board *board)
{
    if (!is_identifier(board->kept->key)) return CODE_INVALID_ARGUMENT;
    if (board->served.standing == BOARD_MISSING) return CODE_NOT_FOUND;
    return board->served.is_arbitrated ? CODE_NOT_AUTHORIZED : CODE_OK;
}

/* Takes the board's ratings of this session out of the outbox, with no request. */
static enum folding_end refuse_board(struct folding *it, const struct outbox_entry *entry,
                                     enum wire_code code)
{
    playlog_result outcome = outcome_of(&(struct response){.code = code});
    cna_report_refusal(it->online, entry, outcome, code);
    /* The board may be there for the next rating. */
    if (code == CODE_NOT_FOUND) cna_forget_boards(&it->account->sender.cna);
    struct batch_receipt_event receipt = {
        0,           outbox_entry_session(entry), entry->sequence + RATINGS_MAX,
        entry->key,  entry->rating.mode,          outcome,
        .code = code};
    return record_or_back_off(
        it, (struct event){.type = EVENT_batch_receipt, .batch_receipt = receipt});
}

static bool is_of_board(const struct outbox_entry *entry, const struct folded_board *board)
{
    return entry->rating.mode == board->kept->rating.mode &&
           span_equal(entry->key, board->kept->key);
}

static struct folded_board *find_board(struct folding *it, const struct outbox_entry *entry)
{
    for (uint32_t tries = 0; tries < it->board_count; tries++) {
        if (is_of_board(entry, &it->boards[it->latest])) return &it->boards[it->latest];
        it->latest = (it->latest + 1) % it->board_count;
    }
    return NULL;
}

/* Reserves room for the entry's columns. Returns false if the request would be too large. */
static bool make_room(struct folding *it, struct folded_board *board,
                      const struct outbox_entry *entry)
{
    size_t size = entry->rating.columns.size * COLUMNS_GROWTH_MAX;
    if (size > PROTOCOL_COLUMNS_SIZE_MAX) size = PROTOCOL_COLUMNS_SIZE_MAX;
    if (size > board->columns_size) {
        it->size += size - board->columns_size;
        board->columns_size = size;
    }
    return it->size <= ENTRIES_SIZE_MAX;
}

static enum folding_end add_board(struct folding *it, const struct outbox_entry *entry)
{
    if (it->board_count == PROTOCOL_ENTRIES_MAX) return FOLD_IS_FULL;
    const struct served_board *served = cna_open_board(&it->account->sender.cna, entry);
    if (!served) {
        sender_back_off(it->online, it->account, NULL);
        return FOLD_IS_INTERRUPTED;
    }
    struct folded_board board = {entry, entry->rating.value, .served = *served,
                                 .own = rules_rule(&it->online->session->rules, entry->key)};
    if (refusal_of(&board) != CODE_OK) return refuse_board(it, entry, refusal_of(&board));

    bool is_sum = board.own.keep == KEEP_SUM;
    bool spans_sessions =
        it->batch->has_several_sessions || !session_id_equal(&entry->session, &it->first->session);
    it->size += ENTRY_SIZE_MAX;
    if ((is_sum && spans_sessions) || !make_room(it, &board, entry)) return FOLD_IS_FULL;
    it->has_sum |= is_sum;
    it->boards[it->board_count++] = board;
    return FOLD_GOES_ON;
}

/* The server's rule counts. But it has no word for a sum, and calls that the latest. */
static struct board_rule rule_of(const struct folded_board *board)
{
    struct board_rule rule = board->own;
    if (board->served.standing != BOARD_DESCRIBED) return rule;
    rule.direction = board->served.is_ascending ? BOARD_ASCENDING : BOARD_DESCENDING;
    if (board->served.keeps_best)
        rule.keep = KEEP_BEST;
    else if (rule.keep != KEEP_SUM)
        rule.keep = KEEP_LATEST;
    return rule;
}

static enum folding_end add_to_board(struct folding *it, struct folded_board *board,
                                     const struct outbox_entry *entry)
{
    struct served_board served = board->served;
    if (served.standing == BOARD_UNASKED) return ask_about_board(it, entry);
    if (served.standing == BOARD_UNDESCRIBED && !it->is_recorded) return FOLD_IS_FULL;
    if (!make_room(it, board, entry)) return FOLD_IS_FULL;

    struct board_rule rule = rule_of(board);
    struct outcome outcome = board_rule_combine(&rule, board->rating, entry->rating.value);
    /* The server checks a sum against the bounds of one rating. */
    if (outcome.result != PLAYLOG_OK ||
        (rule.keep == KEEP_SUM && !it->is_recorded && !board_rule_allows(&rule, outcome.rating)))
        return FOLD_IS_FULL;
    board->rating = outcome.rating;
    if (outcome.changed) board->kept = entry;
    return FOLD_GOES_ON;
}

static enum folding_end add_rating(struct folding *it, const struct outbox_entry *entry)
{
    struct cna_batch *batch = it->batch;
    bool starts_run = !it->last || !session_id_equal(&entry->session, &it->last->session);
    if (starts_run && (it->has_sum || batch->run_ends.count == RUNS_MAX)) return FOLD_IS_FULL;
    struct folded_board *board = find_board(it, entry);
    enum folding_end end = board ? add_to_board(it, board, entry) : add_board(it, entry);
    if (end != FOLD_GOES_ON) return end;

    batch->run_ends.count += starts_run;
    batch->run_ends.items[batch->run_ends.count - 1] = identity_of_entry(entry);
    batch->has_several_sessions = batch->run_ends.count > 1;
    batch->count++;
    it->last = entry;
    return FOLD_GOES_ON;
}

/* A Ranked report keeps its place among the ratings. */
static enum folding_end fold_ratings(struct folding *it, uint32_t limit)
{
    const struct outbox *outbox = &it->online->session->stored.outbox;
    const struct outbox_entry *first = it->first;
    const struct outbox_entry *report =
        outbox_next_of_kind(outbox, first->gamer, OUTBOX_REPORT, NULL);
    const struct outbox_entry *entry = first;
    for (; entry; entry = outbox_next_of_kind(outbox, first->gamer, OUTBOX_RATING, entry)) {
        if (it->is_recorded) {
            /* A merge may have put other sessions' ratings in between. */
            if (!session_id_equal(&entry->session, &first->session)) continue;
            if (entry->batch_end != first->batch_end) break;
        } else if (entry->batch_end != 0 || (report && report->order < entry->order)) {
            break;
        }
        enum folding_end end = it->batch->count < limit ? add_rating(it, entry) : FOLD_IS_FULL;
        if (end != FOLD_GOES_ON) return end;
        if (entry->sequence == first->batch_end) break;
    }
    it->batch->is_draining = !outbox_next_of_kind(outbox, first->gamer, OUTBOX_RATING, it->last);
    return FOLD_GOES_ON;
}

/* A column whose name the protocol cannot carry is left out, so that its rating still counts. */
static void put_board(struct json_writer *json, const char *user_id,
                      const struct folded_board *board)
{
    struct buffer carried = {0};
    struct span columns = board->kept->rating.columns;
    struct reader reader = reader_of(columns);
    playlog_column column;
    for (size_t left = reader.left; columns_next(&reader, &column); left = reader.left) {
        if (is_identifier(span_of(column.name)))
            put_bytes(&carried, columns.data + columns.size - left, left - reader.left);
    }
    put_commit_entry(json, user_id, board->kept->key, board->kept->rating.mode, board->rating,
                     buffer_span(&carried));
    json->out->failed |= carried.failed;
    buffer_free(&carried);
}

static void complete_batch(const struct folding *it)
{
    struct cna_batch *batch = it->batch;
    struct json_writer json = json_writer_of(&batch->entries, JSON_COMPACT);
    batch->changes_boards = true;
    json_begin_array(&json);
    for (uint32_t i = 0; i < it->board_count; i++) {
        const struct folded_board *board = &it->boards[i];
        put_board(&json, it->account->user_id.text, board);
        batch->changes_boards &=
            board->served.standing == BOARD_DESCRIBED && rule_of(board).keep == KEEP_LATEST;
    }
    json_end_array(&json);
    if (it->is_recorded) {
        batch->run_ends.items[0].sequence = it->first->batch_end;
        batch->id_number = it->first->batch_splits << SPLITS_SHIFT;
    } else {
        batch->id_number = (batch->count - 1) << COUNT_SHIFT;
    }
}

/*
 * A commit does not say what it did. So for a lone rating whose call waits, that is worked out from
 * the rule and the row. Returns false if the server has to be asked for one of those first.
 */
static bool foresee_outcome(struct folding *it)
{
    const struct outbox_entry *entry = it->first;
    const struct folded_board *board = &it->boards[0];
    if (it->batch->count > 1 ||
        !has_waiting_call(it->online->session, &entry->session, entry->sequence))
        return true;
    if (board->served.standing == BOARD_UNASKED) {
        cna_ask_rule(it->online, it->account, entry);
        return false;
    }
    struct board_rule rule = rule_of(board);
    if (board->served.standing != BOARD_DESCRIBED || rule.keep == KEEP_LATEST) return true;
    struct served_row row = it->account->sender.cna.row;
    if (!is_same_entry(row.before, identity_of_entry(entry))) {
        cna_ask_row(it->online, it->account, entry);
        return false;
    }
    struct outcome outcome = {.changed = true, .rating = entry->rating.value};
    if (row.exists) outcome = board_rule_combine(&rule, row.rating, entry->rating.value);
    it->batch->changes_boards = row.is_known && outcome.changed;
    it->batch->has_rating = row.is_known;
    it->batch->rating = outcome.rating;
    return true;
}

/* Returns how many ratings the batch may have. Another try sends the same ones as the last. */
static uint32_t choose_limit(const struct cna_sender *sender, const struct outbox_entry *first)
{
    const struct outbox_attempt *attempt = &sender->attempt;
    bool is_same = is_same_entry(attempt->first, identity_of_entry(first));
    bool is_to_split = is_same && attempt->is_refused &&
                       attempt->last.sequence == first->batch_end &&
                       attempt->id_number == first->batch_splits << SPLITS_SHIFT;
    if (first->batch_end != 0) return is_to_split ? sender->batch_limit : RATINGS_MAX;
    if (is_same && !attempt->is_refused) return attempt->count;
    return sender->batch_limit > 0 ? sender->batch_limit : RATINGS_MAX;
}

bool cna_batch_prepare(struct online *online, struct account_state *account)
{
    struct cna_sender *sender = &account->sender.cna;
    struct cna_batch *batch = &sender->batch;
    const struct outbox_entry *first = cna_first_entry(online, account);
    uint32_t limit = choose_limit(sender, first);
    buffer_rewind(&batch->entries, 0);
    batch->run_ends.count = 0;
    batch->count = 0;
    batch->has_several_sessions = false;
    batch->is_draining = false;
    batch->has_rating = false;
    batch->rating = 0;
    struct folding it = {online, account, batch, first, .is_recorded = first->batch_end != 0};
    if (!array_reserve(&batch->run_ends, RUNS_MAX)) {
        sender_back_off(online, account, NULL);
        return false;
    }
    enum folding_end end = fold_ratings(&it, limit);
    if (end == FOLD_IS_INTERRUPTED || !it.last) return false;

    /* A recorded batch that ends early has been refused, or could never have been sent. */
    if (it.is_recorded ? end == FOLD_IS_FULL : it.has_sum && batch->count > 1) {
        struct rating_batch_event fixed = {0, outbox_entry_session(first), it.last->sequence,
                                           first->batch_end, first->batch_splits};
        record_or_back_off(&it, (struct event){.type = EVENT_rating_batch, .rating_batch = fixed});
        return false;
    }
    complete_batch(&it);
    if (batch->entries.failed) sender_back_off(online, account, NULL);
    return !batch->entries.failed && foresee_outcome(&it);
}

bool cna_batch_finish(struct online *online, struct account_state *account,
                      struct receipt_event answer)
{
    struct cna_sender *sender = &account->sender.cna;
    const struct cna_batch *batch = &sender->batch;
    if (batch->is_draining) cna_forget_boards(sender);
    if (answer.outcome == PLAYLOG_OK)
        sender->batch_limit = sender->batch_limit < RATINGS_MAX / 2 ? 2 * sender->batch_limit : 0;
    struct batch_receipt_event receipt = {
        .outcome = answer.outcome,
        .code = answer.code,
        .changed = answer.outcome == PLAYLOG_OK && batch->changes_boards,
        .has_rating = batch->has_rating,
        .rating = batch->rating,
    };
    for (uint32_t i = 0; i < batch->run_ends.count; i++) {
        receipt.of_session = session_id_span(&batch->run_ends.items[i].session);
        receipt.through = batch->run_ends.items[i].sequence;
        if (!sender_record(online, account,
                           (struct event){.type = EVENT_batch_receipt, .batch_receipt = receipt}))
            return false;
    }
    return true;
}
