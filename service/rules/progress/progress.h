/* Achievements, boards and assets, as handlers, the dispatcher and the operator share them. */
#ifndef SERVICE_RULES_PROGRESS_PROGRESS_H
#define SERVICE_RULES_PROGRESS_PROGRESS_H

#include "service/rules/accounts/accounts.h"

#include <assert.h>

enum {
    TITLE_BOARDS_MAX =
        128, /* CNA's commands define this many boards, and its list shows as many. */
    TITLE_MODES_MAX = 1024,   /* CNA's commits define this many more, by rating new modes. */
    SYNCED_MODES_MAX = 16384, /* Syncs go on to this many. */
};

extern const struct vocabulary mime_words; /* An asset's `is_model` indexes them. */

/* Returns the state of the request's title. */
static inline struct state *title_of(const struct request_context *context)
{
    struct state *title = service_title(context->state->service, context->title);
    assert(title);
    return title;
}

/* Returns when an operator last reset the gamer's progress in the title, or everyone's, or 0. */
static inline playlog_ticks reset_time_of(const struct request_context *context, gamer_id gamer)
{
    const struct player_reset_event *own =
        FIND_ROW(context->tables, player_reset, .title = context->title, .gamer = gamer);
    playlog_ticks all = title_of(context)->synced.reset;
    return own && own->reset_at > all ? own->reset_at : all;
}

/* Returns the key that a board now has. Games of an older version still send a former one. */
static inline struct span current_board_key(const struct request_context *context, struct span key)
{
    const struct state *title = service_title(context->state->service, context->title);
    return title ? renames_resolve(&title->boards.renames, key) : key;
}

/* Returns whether two keys are the same board's. */
static inline bool is_same_board(const struct request_context *context, struct span a,
                                 struct span b)
{
    return span_equal(current_board_key(context, a), current_board_key(context, b));
}

/* Returns the title's board with this key and mode, or NULL. */
static inline const struct board_event *board_of(const struct request_context *context,
                                                 struct span key, int32_t mode)
{
    return FIND_ROW(context->tables, board, .title = context->title,
                    .key = current_board_key(context, key), .mode = mode);
}

/* Returns whether the board came from a title's files, which declare it for all modes. */
static inline bool is_provisioned(const struct board_event *board)
{
    return board->any_columns;
}

/* Returns whether a game defined the board, by rating another mode of a provisioned board. */
static inline bool is_further_mode(const struct board_event *board)
{
    return is_provisioned(board) && board->mode != 0;
}

/* Returns the board, or for a mode that nobody has rated its provisioned mode 0, or NULL. */
const struct board_event *board_or_template(const struct request_context *context, struct span key,
                                            int32_t mode);

/* Counts the boards that the title's games have defined. */
uint32_t count_further_modes(const struct request_context *context);

/* Returns whether the caller may add this many modes, in a title that takes `title_max`. */
bool may_add_modes(const struct request_context *context, uint32_t added, uint32_t title_max);

/* Records that the caller adds this many. */
void spend_mode_quota(struct request_context *context, uint32_t added);

/* Records the board's definition, if so far it has only a template. */
void define_mode(struct request_context *context, struct span key, int32_t mode);

/* Returns the type that a board declares for a column, or -1 if it has none of that name. */
int declared_type(const struct board_event *board, struct span name);

/* Returns the season that a rating made now belongs to. */
uint32_t current_season(const struct request_context *context, const struct board_event *board);

/* Records a rating that was made now. */
void submit_entry(struct request_context *context, const struct entry_event *entry);

/* Does the same for a result of a Ranked game, which counts in the season of that time. */
void submit_played_entry(struct request_context *context, const struct entry_event *entry,
                         playlog_ticks played);

/*
 * Finds the asset with this hash, if the caller may read it. Refusals: NOT_FOUND, NOT_AUTHORIZED.
 */
enum wire_code find_readable_asset(const struct request_context *context, struct span hash,
                                   const struct asset_event **asset);

/* Stores the asset of the arguments `hash`, `mime` and `bytes`, unless the title has it. */
void keep_asset(struct request_context *context, uint32_t title);

/* Appends a part of an asset. Returns false if a note could not be read. */
bool read_asset(const struct request_context *context, const struct asset_event *asset,
                uint32_t offset, uint32_t size, struct buffer *out);

/* Guards the argument `kind`: the only kind of game that a client can begin is "local". */
handler require_local_game;

/* A ranked match has rounds, in which a rating counts only if most machines report the same. */

enum {
    ROUND_GRACE_SECONDS = 60 /* Once a game is over, its round waits this long for each report. */
};

/* These open a round for the match's present members, and end the match's latest round. */
void open_round(struct request_context *context, struct span match, uint32_t revision);
void end_round(struct request_context *context, struct span match);

/* Starts the grace of a round whose match goes in the middle of it. */
void abandon_round(struct request_context *context, const struct match_event *match);

/* Returns the Unix second from which `server.settle` has work in this title, or INT64_MAX. */
int64_t next_settlement(struct tables *tables, uint32_t title);

/* Finds the match's round at a revision, in which the caller must have played. */
enum wire_code find_round(const struct request_context *context, struct span match,
                          int64_t revision, const struct round_event **round);

/* Returns the machine on which the gamer played the round. It is empty if they did not. */
struct span machine_in_round(const struct round_event *round, gamer_id gamer);

/* Stores those of the entries that are for arbitrated boards. A machine cannot change its report.
 */
enum wire_code file_report(struct request_context *context, const struct round_event *round,
                           const struct event *entries, uint32_t count);

/* Resolves the round, which may be NULL, if all have reported. `server.settle` does the others. */
enum wire_code resolve_if_complete(struct request_context *context,
                                   const struct round_event *round);

#endif
