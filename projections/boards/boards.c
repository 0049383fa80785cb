#include "projections/boards/boards.h"

#include "events/util/calendar.h"
#include "projections/boards/journal.h"

#include <stdlib.h>

/* Sorting this many rows takes about a tenth of a millisecond. */
enum {
    LARGE_BOARD_ROWS = 1024
};

void boards_free(struct boards *boards)
{
    for (uint32_t i = 0; i < boards->all.count; i++)
        board_free(&boards->all.items[i]);
    free(boards->all.items);
    index_free(&boards->index);
    names_free(&boards->keys);
    renames_free(&boards->renames);
    rules_free(&boards->rules);
    rules_free(&boards->next_rules);
    keyed_index_free(&boards->modes);
    free(boards->mode_rules.items);
    names_free(&boards->revocations);
    free(boards->is_revoked.items);
    journal_free(boards->journal);
    *boards = (struct boards){0};
}

static uint32_t hash_identity(uint32_t key, int32_t mode, uint32_t season)
{
    return hash_number((uint64_t)key << 32 | (uint32_t)mode) ^ hash_number(season);
}

static uint32_t hash_board(const void *owner, uint32_t item)
{
    const struct boards *boards = owner;
    const struct board *board = &boards->all.items[item];
    return hash_identity(board->key, board->mode, board->season);
}

struct span boards_key(const struct boards *boards, struct span key)
{
    if (renames_count(&boards->renames) == 0) return key;
    /* Until the refold, a board that has just been renamed has its rows under the old key. */
    uint32_t rated = boards->needs_history ? renames_find(&boards->renames, &boards->keys, key) : 0;
    return rated ? names_get(&boards->keys, rated) : renames_resolve(&boards->renames, key);
}

struct board *boards_find_numbered(struct boards *boards, uint32_t number, int32_t mode,
                                   uint32_t season)
{
    uint32_t cursor = hash_identity(number, mode, season);
    for (uint32_t item; (item = index_next(&boards->index, &cursor)) != NO_ITEM;) {
        struct board *board = &boards->all.items[item];
        if (board->key == number && board->mode == mode && board->season == season) return board;
    }
    return NULL;
}

struct board *boards_find(struct boards *boards, struct span key, int32_t mode, uint32_t season)
{
    return boards_find_numbered(boards, names_find(&boards->keys, boards_key(boards, key)), mode,
                                season);
}

static const struct mode_rule *find_mode_rule(const struct boards *boards, struct span key,
                                              int32_t mode)
{
    if (boards->mode_rules.count == 0) return NULL;
    uint32_t entry = keyed_index_find(&boards->modes, (uint32_t)mode, key);
    if (entry != NO_ITEM) return &boards->mode_rules.items[entry];
    entry = keyed_index_find(&boards->modes, 0, key);
    bool has_template = entry != NO_ITEM && boards->mode_rules.items[entry].is_template;
    return has_template ? &boards->mode_rules.items[entry] : NULL;
}

const struct mode_rule *boards_mode_rule(const struct boards *boards, struct span key, int32_t mode)
{
    return find_mode_rule(boards, boards_key(boards, key), mode);
}

struct board_rule boards_rule(const struct boards *boards, struct span key, int32_t mode)
{
    key = boards_key(boards, key);
    const struct mode_rule *own = find_mode_rule(boards, key, mode);
    return own ? own->rule : rules_rule(&boards->rules, key);
}

struct board *boards_open(struct boards *boards, struct span key, int32_t mode, uint32_t season)
{
    struct board *found = boards_find(boards, key, mode, season);
    if (found) return found;
    if (!array_reserve(&boards->all, 1)) return NULL;
    if (!index_reserve(&boards->index, 1, hash_board, boards)) return NULL;

    struct board board = {
        .key = names_intern(&boards->keys, boards_key(boards, key)),
        .mode = mode,
        .season = season,
        .rule = boards_rule(boards, key, mode),
        .journal = boards->journal,
    };
    if (board.key == 0) return NULL;
    array_push(&boards->all, board);
    index_add(&boards->index, hash_identity(board.key, mode, season));
    return &boards->all.items[boards->all.count - 1];
}

static uint32_t season_at(enum board_season length, playlog_ticks time)
{
    return length == SEASON_NONE ? 0 : season_of_day(length, day_of(time));
}

struct board *boards_find_at(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time)
{
    return boards_find(boards, key, mode, season_at(boards_rule(boards, key, mode).season, time));
}

static struct board *board_for(struct boards *boards, struct span key, int32_t mode,
                               playlog_ticks time)
{
    if (boards->latest < boards->all.count) {
        struct board *board = &boards->all.items[boards->latest];
        struct span latest_key = names_get(&boards->keys, board->key);
        if (board->mode == mode &&
            (span_equal(latest_key, key) || span_equal(latest_key, boards_key(boards, key))) &&
            board->season == season_at(board->rule.season, time))
            return board;
    }
    uint32_t season = season_at(boards_rule(boards, key, mode).season, time);
    struct board *board = boards_open(boards, key, mode, season);
    if (board) boards->latest = (uint32_t)(board - boards->all.items);
    return board;
}

static bool is_withdrawn(const struct boards *boards, struct span key, int32_t mode,
                         const struct submission *submission)
{
    if (boards->is_revoked.count == 0) return false;
    struct rating_revocation_event target = revocation_of(key, mode, submission);
    return boards_is_revoked(boards, &target);
}

static bool rank_if_large(struct board *board)
{
    return board->rows.count < LARGE_BOARD_ROWS || board_rank(board);
}

struct outcome boards_submit(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time, const struct submission *submission)
{
    struct board *board = board_for(boards, key, mode, time);
    if (!board || (boards->keeps_ranks && !rank_if_large(board)))
        return (struct outcome){.result = PLAYLOG_NO_MEMORY};
    if (is_withdrawn(boards, key, mode, submission)) return (struct outcome){0};
    return board_submit(board, submission);
}

struct outcome boards_consider(struct boards *boards, struct span key, int32_t mode,
                               playlog_ticks time, const struct submission *submission)
{
    if (is_withdrawn(boards, key, mode, submission)) return (struct outcome){0};
    struct board empty = {.rule = boards_rule(boards, key, mode)};
    const struct board *board = boards_find_at(boards, key, mode, time);
    return board_consider(board ? board : &empty, submission);
}

static bool same_rule(struct board_rule a, struct board_rule b)
{
    return a.direction == b.direction && a.keep == b.keep && a.season == b.season &&
           a.minimum == b.minimum && a.maximum == b.maximum;
}

static playlog_result follow_renames(struct boards *boards, const struct rules *rules)
{
    struct renames next = {0};
    bool had_memory = renames_update(&next, &boards->renames, &rules->keys, &rules->former_keys);
    bool has_changed = had_memory && !renames_equal(&boards->renames, &next);
    renames_free(has_changed ? &boards->renames : &next);
    if (has_changed) boards->renames = next;
    if (has_changed && (boards->all.count > 0 || boards->has_unranked))
        boards->needs_history = true;
    return had_memory ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

playlog_result boards_set_renames(struct boards *boards, struct span definitions)
{
    if (boards->has_hindsight) return PLAYLOG_OK;
    struct rules declared = {0};
    playlog_result result = rules_set(&declared, definitions);
    if (result == PLAYLOG_OK) result = follow_renames(boards, &declared);
    rules_free(&declared);
    return result;
}

playlog_result boards_set_rules(struct boards *boards, struct span definitions)
{
    if (boards->has_hindsight) return PLAYLOG_OK;
    struct rules *next = &boards->next_rules;
    playlog_result result = rules_set(next, definitions);
    if (result == PLAYLOG_OK) result = follow_renames(boards, next);
    if (result != PLAYLOG_OK) return result;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        struct board_rule rule = rules_rule(next, names_get(&boards->keys, board->key));
        if (!same_rule(rule, board->rule)) boards->needs_history = true;
    }
    boards->has_next_rules = boards->needs_history;
    if (boards->has_next_rules) return PLAYLOG_OK;
    rules_free(&boards->rules);
    boards->rules = *next;
    *next = (struct rules){0};
    return PLAYLOG_OK;
}

static bool tighten(struct board *board, struct board_rule rule)
{
    board->rule.minimum = rule.minimum;
    board->rule.maximum = rule.maximum;
    /* On a board that sums, the bounds apply to each part, and the parts are no longer known. */
    for (uint32_t row = board->rule.keep == KEEP_SUM ? 0 : board->rows.count; row-- > 0;) {
        if (!board_rule_allows(&rule, board_rating(board, row)) &&
            !board_remove(board, board_gamer(board, row)))
            return false;
    }
    return true;
}

static bool put_mode_rule(struct boards *boards, struct span key, int32_t mode,
                          struct mode_rule rule)
{
    uint32_t entry = keyed_index_find(&boards->modes, (uint32_t)mode, key);
    if (boards->mode_rules.items && entry != NO_ITEM) {
        boards->mode_rules.items[entry] = rule;
        return true;
    }
    if (!array_reserve(&boards->mode_rules, 1) ||
        keyed_index_add(&boards->modes, (uint32_t)mode, key) == NO_ITEM)
        return false;
    array_push(&boards->mode_rules, rule);
    return true;
}

bool boards_set_mode_rule(struct boards *boards, struct span key, int32_t mode,
                          struct mode_rule rule)
{
    const struct mode_rule *old = find_mode_rule(boards, key, mode);
    bool is_same =
        old && same_rule(old->rule, rule.rule) && old->is_arbitrated == rule.is_arbitrated;
    bool has_ratings = boards->has_unranked || (old && names_find(&boards->keys, key) != 0);
    if (!is_same && has_ratings) boards->needs_history = true;
    if (!is_same && has_ratings && old) return true;
    return put_mode_rule(boards, key, mode, rule);
}

bool boards_tighten(struct boards *boards, struct span key, int32_t mode, struct mode_rule rule)
{
    uint32_t number = names_find(&boards->keys, key);
    for (uint32_t i = 0; i < boards->all.count; i++) {
        struct board *board = &boards->all.items[i];
        if (board->key == number && board->mode == mode && !tighten(board, rule.rule)) return false;
    }
    return put_mode_rule(boards, key, mode, rule);
}

bool boards_keep_ranks(struct boards *boards)
{
    boards->keeps_ranks = true;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        if (!rank_if_large(&boards->all.items[i])) return false;
    }
    return true;
}

bool boards_remove_gamer(struct boards *boards, gamer_id gamer)
{
    for (uint32_t i = 0; i < boards->all.count; i++) {
        if (!board_remove(&boards->all.items[i], gamer)) return false;
    }
    return !boards->keeps_ranks || boards_keep_ranks(boards);
}

bool boards_take_hindsight(struct boards *boards, const struct boards *final)
{
    boards->has_hindsight = true;
    for (uint32_t i = 0; i < final->is_revoked.count; i++) {
        struct span key = names_get(&final->revocations, i + 1);
        if (!boards_restore_revocation(boards, key, final->is_revoked.items[i])) return false;
    }
    struct span definitions = buffer_span(&boards_latest_rules(final)->encoded);
    return renames_copy(&boards->renames, &final->renames) &&
           rules_set(&boards->rules, definitions) == PLAYLOG_OK;
}
