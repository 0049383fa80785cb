/* Awards, epochs and boards. The rows of the arbitrated board are left to the replay. */
#include "fuzz/server/world.h"

const struct model_board model_boards[BOARDS] = {
    {"score", .keeps_best = true},
    {"lap", .is_ascending = true, .keeps_best = true},
    {"last", .keeps_best = false},
    {"BestScoreRecent", .keeps_best = true, .is_recent = true},
};

void validate_award(const struct request *request)
{
    struct player *player = player_of(request, request->caller);
    bool is_new = player->awards[request->pick] == UNEARNED;
    expect(request, CODE_OK);
    require(flag_field(request->result, "awarded") == is_new, "an award is new only once");
    if (is_new) player->awards[request->pick] = EARNED;
}

void validate_awards(const struct request *request)
{
    expect(request, CODE_OK);
    const struct json *row = json_first(field(request->result, "achievements"));
    for (uint32_t i = 0; i < ACHIEVEMENTS; i++, row = json_next(row)) {
        bool is_earned = player_of(request, request->caller)->awards[i] == EARNED;
        require(row && (number_field(row, "earnedTicks") != 0) == is_earned, "an award is wrong");
    }
}

/* Returns the account's visible row on the request's board, or NULL. */
static const struct model_row *row_of(const struct request *request, uint32_t account)
{
    const struct model_row *row = &player_of(request, account)->rows[request->pick];
    if (!row->exists || model.accounts[account].is_off_boards) return NULL;
    return model_boards[request->pick].is_recent && world.now >= row->written + A_WEEK ? NULL : row;
}

static bool is_better(uint32_t board, int64_t rating, int64_t than)
{
    return model_boards[board].is_ascending ? rating < than : rating > than;
}

static int64_t rank_of(const struct request *request, uint32_t account, int64_t rating)
{
    int64_t rank = 1;
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        const struct model_row *row = row_of(request, i);
        if (row && row->rating == rating)
            rank +=
                memcmp(&model.accounts[i].id, &model.accounts[account].id, PROTOCOL_ID_DIGITS) < 0;
        else if (row)
            rank += is_better(request->pick, row->rating, rating);
    }
    return rank;
}

void validate_page(const struct request *request)
{
    expect(request, CODE_OK);
    int64_t total = 0;
    for (uint32_t i = 0; i < ACCOUNTS; i++)
        total += row_of(request, i) != NULL;
    const struct json *entries = field(request->result, "entries");
    require(number_field(request->result, "total") == total && json_count(entries) == total,
            "a board has %u rows, not %" PRId64, json_count(entries), total);
    int64_t rank = 0;
    FOR_EACH_ITEM (entry, entries) {
        uint32_t account = account_tagged(field(entry, "gamertag"));
        const struct model_row *row = row_of(request, account);
        rank++;
        require(row && row->rating == number_field(entry, "rating"), "a rating is wrong");
        require(number_field(entry, "rank") == rank &&
                    rank_of(request, account, row->rating) == rank,
                "a rank is wrong");
    }
}

void validate_begin(const struct request *request)
{
    if (request->code != CODE_OK) return;
    struct model_epoch epoch = {id_field(request->result, "gameplay"), request->title,
                                request->caller, request->has_partner ? request->other : NOBODY,
                                .ends = world.now + A_DAY};
    must_append(&model.epochs, epoch);
    player_of(request, request->caller)->epoch = epoch.id;
}

static enum wire_code find_epoch(const struct request *request, struct model_epoch **found)
{
    for (uint32_t i = 0; i < model.epochs.count; i++) {
        struct model_epoch *it = &model.epochs.items[i];
        if (!is_same(it->id, request->epoch) || it->title != request->title) continue;
        if (world.now >= it->ends) break;
        *found = it;
        return it->owner == request->caller ? CODE_OK : CODE_NOT_AUTHORIZED;
    }
    return CODE_NOT_FOUND;
}

bool has_open_epoch(const struct request *request)
{
    struct model_epoch *epoch = NULL;
    return find_epoch(request, &epoch) == CODE_OK && !epoch->is_committed;
}

/* Returns the request's epoch, or NULL if the commit could change nothing. */
static struct model_epoch *open_epoch(const struct request *request)
{
    struct model_epoch *epoch = NULL;
    enum wire_code code = find_epoch(request, &epoch);
    if (code != CODE_OK) {
        expect(request, code);
        return NULL;
    }
    if (epoch->is_committed && request->code != CODE_OK) expect(request, CODE_INVALID_STATE);
    return epoch->is_committed ? NULL : epoch;
}

static void apply_rating(const struct model_rating *it)
{
    if (it->account == NOBODY || it->row.rating > model.rating_max[it->title][it->board]) return;
    const struct model_board *board = &model_boards[it->board];
    struct model_row *old = &model.accounts[it->account].in[it->title].rows[it->board];
    bool stands = old->exists && !(board->is_recent && it->row.written >= old->written + A_WEEK);
    if (stands && board->keeps_best && is_better(it->board, old->rating, it->row.rating)) return;
    *old = it->row;
}

void rank_anew(void)
{
    for (struct model_account *it = model.accounts; it < model.accounts + ACCOUNTS; it++) {
        for (uint32_t title = 0; title < TITLES; title++)
            memset(it->in[title].rows, 0, sizeof it->in[title].rows);
    }
    for (uint32_t i = 0; i < model.ratings.count; i++)
        apply_rating(&model.ratings.items[i]);
}

static void rate(const struct request *request, uint32_t account)
{
    struct model_rating rating = {
        account, request->title, request->pick, {true, request->rating, world.now}};
    must_append(&model.ratings, rating);
    apply_rating(&rating);
}

void validate_commit(const struct request *request)
{
    struct model_epoch *epoch = open_epoch(request);
    if (!epoch) return;
    enum wire_code code = CODE_OK;
    if (request->rating > model.rating_max[request->title][request->pick])
        code = CODE_INVALID_ARGUMENT;
    if (request->has_partner && epoch->partner != request->other) code = CODE_NOT_AUTHORIZED;
    if (!expect(request, code)) return;
    epoch->is_committed = true;
    rate(request, request->has_partner ? request->other : request->caller);
}

void validate_report(const struct request *request)
{
    struct model_epoch *epoch = open_epoch(request);
    if (epoch) epoch->is_committed = request->code == CODE_OK;
}

void validate_abort(const struct request *request)
{
    struct model_epoch *epoch = NULL;
    enum wire_code code = find_epoch(request, &epoch);
    if (code == CODE_NOT_FOUND) code = CODE_OK;
    if (code == CODE_OK && epoch && epoch->is_committed) code = CODE_INVALID_STATE;
    if (expect(request, code) && epoch) epoch->ends = 0;
}
