#include "replay/correct/served.h"

#include "engine/corrections/forget.h"
#include "engine/history/walk.h"
#include "events/util/calendar.h"
#include "projections/facts.h"
#include "service/executor/executor.h"
#include "service/rules/progress/progress.h"

static playlog_result open_executor(struct executor *executor, const char *directory,
                                    playlog_error *error)
{
    struct log *log = NULL;
    *executor = (struct executor){.is_stale = true};
    TRY(log_open(directory, LOG_EXISTING, &log, error));
    return executor_open(executor, log, DEFAULT_RULE_LIMITS, error);
}

/* Revoking a rating means finding the row that the gamer's other ratings add up to. */
struct revoking {
    const struct event *revocation;
    playlog_ticks rated;
    uint32_t title;
    struct walk walk;
    struct encoder ratings; /* The walk has found these ratings of that gamer on that board. */
    playlog_result result;
    playlog_error *error;
};

static playlog_result gather_ratings(struct revoking *revoking)
{
    const struct rating_revocation_event *target = &revoking->revocation->rating_revocation;
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&revoking->walk, &logged, revoking->error));
        if (!logged) return PLAYLOG_OK;
        if (!is_rating(&logged->event)) continue;
        struct rated rated = rated_in(&logged->event, origin_of(logged));
        bool is_wanted = rated.submission.gamer == target->gamer && rated.mode == target->mode &&
                         span_equal(rated.board, target->board);
        if (is_wanted && !encoder_put(&revoking->ratings, &logged->event))
            return fail_no_memory(revoking->error);
    }
}

static bool still_counts(const struct executor *executor, const struct revoking *revoking,
                         const struct rated *rated)
{
    const struct rating_revocation_event *target = &revoking->revocation->rating_revocation;
    struct rating_revocation_event own =
        revocation_of(rated->board, rated->mode, &rated->submission);
    if (is_recent_board(rated->board) && executor->now - unix_seconds(rated->time) >= A_WEEK)
        return false;
    if (own.rating == target->rating) return target->undoes;
    return !boards_is_revoked(&service_title(executor->state.service, revoking->title)->boards,
                              &own);
}

static bool rate_again(const struct executor *executor, const struct revoking *revoking,
                       struct boards *alone)
{
    struct decoder ratings = decoder_of(buffer_span(&revoking->ratings.bytes));
    for (struct event event; decoder_next(&ratings, &event);) {
        struct rated rated = rated_in(&event, (struct origin){0});
        if (!still_counts(executor, revoking, &rated)) continue;
        /* An operator's seed replaces whatever was there. */
        struct board *board = boards_find_at(alone, rated.board, rated.mode, rated.time);
        if (rated.submission.imported && board && !board_remove(board, rated.submission.gamer))
            return false;
        struct outcome outcome =
            boards_submit(alone, rated.board, rated.mode, rated.time, &rated.submission);
        if (outcome.result == PLAYLOG_NO_MEMORY) return false;
    }
    return true;
}

static bool put_placing(const struct executor *executor, const struct revoking *revoking,
                        struct encoder *parts)
{
    const struct rating_revocation_event *target = &revoking->revocation->rating_revocation;
    const struct board_event *defined =
        FIND_ROW(executor_tables(executor), board, .title = revoking->title, .key = target->board,
                 .mode = target->mode);
    if (!defined) return true;
    struct boards alone = {0};
    bool had_memory =
        boards_set_mode_rule(&alone, target->board, target->mode, rule_of_board(defined)) &&
        rate_again(executor, revoking, &alone);

    struct event placing = {.type = EVENT_placing};
    uint32_t season = season_of_day((enum board_season)defined->season, day_of(revoking->rated));
    const struct board *board = boards_find(&alone, target->board, target->mode, season);
    uint32_t row = board ? board_find(board, target->gamer) : NO_ITEM;
    placing.placing = (struct placing_event){
        .gone = row == NO_ITEM,
        .title = revoking->title,
        .gamer = target->gamer,
        .board = target->board,
        .mode = target->mode,
        .season = season,
    };
    if (row != NO_ITEM) {
        placing.placing.rating = board_rating(board, row);
        placing.placing.columns = board_columns(board, row);
    }
    had_memory = had_memory && encoder_put(parts, &placing);
    boards_free(&alone);
    return had_memory;
}

static playlog_result request_revocation(struct executor *executor, struct revoking *revoking,
                                         struct encoder *parts)
{
    bool is_of_rating = revoking->revocation->type == EVENT_rating_revocation;
    if (is_of_rating) TRY(gather_ratings(revoking));
    if (!encoder_put(parts, revoking->revocation) ||
        (is_of_rating && !put_placing(executor, revoking, parts)))
        return fail_no_memory(revoking->error);
    struct span title = FIND_ROW(executor_tables(executor), title, .number = revoking->title)->id;
    enum wire_code code =
        executor_command(executor, "admin.revoke", title,
                         &(struct raw_arguments){.parts = buffer_span(&parts->bytes)});
    if (code == CODE_OK) return PLAYLOG_OK;
    return fail(revoking->error, PLAYLOG_INVALID_OPERATION,
                "the store has just changed, and refuses that with %s", code_name(code));
}

static void revoke_in_transaction(struct executor *executor, void *context)
{
    struct revoking *revoking = context;
    struct encoder parts = {0};
    revoking->result = request_revocation(executor, revoking, &parts);
    buffer_free(&parts.bytes);
}

static playlog_result revoke_with(struct executor *executor, struct revoking *revoking)
{
    TRY(walk_start(&revoking->walk, executor->log, 0, revoking->error));
    revoking->walk.only_title = revoking->title;
    /* Nearly all of the history is read before the transaction, which makes the server wait. */
    if (revoking->revocation->type == EVENT_rating_revocation) TRY(gather_ratings(revoking));
    TRY(executor_transact_retrying(executor, revoke_in_transaction, revoking, revoking->error));
    return revoking->result;
}

playlog_result revoke_on_server(const struct store *store, const struct event *revocation,
                                playlog_ticks rated, playlog_error *error)
{
    struct executor executor;
    struct revoking revoking = {revocation, rated, store->state.chosen_title, .error = error};
    playlog_result result = open_executor(&executor, log_directory(store->history.log), error);
    if (result == PLAYLOG_OK) result = revoke_with(&executor, &revoking);
    walk_free(&revoking.walk);
    buffer_free(&revoking.ratings.bytes);
    executor_close(&executor);
    return result;
}

struct forgetting {
    struct span gamertag;
    bool was_known;
};

static void forget_in_transaction(struct executor *executor, void *context)
{
    struct forgetting *forgetting = context;
    struct argument_event gamer = {
        .number = names_find_any_case(&executor->state.gamers, forgetting->gamertag)};
    arguments_add(executor_begin_command(executor, "admin.forget", 0), ARG_gamertag, gamer);
    forgetting->was_known = executor_run_request(executor) == CODE_OK;
}

playlog_result forget_on_server(const char *directory, const char *gamertag, bool *was_known,
                                playlog_error *error)
{
    struct executor executor;
    struct erasures erasures = {0};
    struct forgetting forgetting = {span_of(gamertag), false};
    playlog_result result = open_executor(&executor, directory, error);
    if (result == PLAYLOG_OK)
        result = executor_transact_retrying(&executor, forget_in_transaction, &forgetting, error);
    if (result == PLAYLOG_OK) result = finish_erasures(executor.log, &erasures, error);
    /* An erasure deletes the snapshots, and without one the server would be slow to start. */
    if (erasures.finished > 0)
        executor.maintenance.history =
            (struct history){.log = executor.log, .uses_snapshots = true};
    *was_known = forgetting.was_known || erasures.finished > 0;
    executor_close(&executor);
    return result;
}
