/** @file Leaderboards. */
#ifndef PLAYLOG_LEADERBOARDS_H
#define PLAYLOG_LEADERBOARDS_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A board is named by a key and a game mode, and needs no declaration. */
typedef struct playlog_rating {
    const char *board;
    int32_t mode;
    int64_t rating;
    const playlog_column *columns; /**< They replace the row's, if the board takes the rating. */
    size_t column_count;
} playlog_rating;

/**
 * Submits a rating, durably. Blocks. The board keeps the latest and ranks the highest first, unless
 * GamerServices/Leaderboards.json says otherwise. Of equal ratings, the first reached ranks first.
 *
 * Errors: PLAYLOG_OUT_OF_RANGE (the board's bounds), PLAYLOG_OVERFLOW (its sum),
 *   PLAYLOG_LIMIT_EXCEEDED (columns), PLAYLOG_STORAGE, PLAYLOG_DAMAGED.
 */
PLAYLOG_API playlog_result playlog_rate(playlog_client *client, playlog_gamer gamer,
                                        const playlog_rating *rating);
PLAYLOG_API playlog_result playlog_begin_rate(playlog_client *client, playlog_gamer gamer,
                                              const playlog_rating *rating, playlog_callback *done,
                                              void *user, playlog_operation *operation);

/** Whether each rating replaces the last on this board, so that sending one again is harmless. */
PLAYLOG_API bool playlog_board_keeps_latest(const playlog_client *client, const char *board);

typedef enum playlog_scope {
    PLAYLOG_SCOPE_EVERYONE = 0,
    PLAYLOG_SCOPE_SIGNED_IN = 1, /**< Those signed in now, ranked among themselves, as in CNA. */
    PLAYLOG_SCOPE_LIST = 2,      /**< The query's gamertags, with their ranks among everyone. */
    PLAYLOG_SCOPE_FRIENDS = 3    /**< The query's gamer and their friends, ranked among everyone. */
} playlog_scope;

/** Zero is the default for every member but `size` and `board`. */
typedef struct playlog_query {
    size_t size; /**< Set to sizeof(playlog_query). */
    const char *board;
    int32_t mode;
    uint32_t start;     /**< Counted from 0. */
    uint32_t page_size; /**< Default: 10. */
    playlog_scope scope;
    const char *around; /**< Centres the page on this gamertag; the first page if it has no row. */
    const char *const *gamertags;
    uint32_t gamertag_count;
    uint32_t seasons_ago;    /**< On a board with seasons: 0 is the current one, 1 the last. */
    playlog_ticks season_of; /**< Counts seasons back from this time. Default: now. */
    playlog_gamer gamer; /**< Whose friends; online, also who asks. Default: the first player. */
} playlog_query;

#define PLAYLOG_RATING_TEXT_SIZE 32

/** A server's board may ask for proof from its best ratings: see docs/proofs.md. */
typedef enum playlog_proof {
    PLAYLOG_PROOF_NONE = 0,    /**< None was asked for. */
    PLAYLOG_PROOF_PENDING = 1, /**< The server has the run's recording, and has yet to replay it. */
    PLAYLOG_PROOF_PROVEN = 2   /**< The studio's build has made this rating from that recording. */
} playlog_proof;

typedef struct playlog_entry {
    uint32_t rank; /**< Counted from 1. */
    const char *gamertag;
    playlog_gamer gamer; /**< 0 unless signed in. */
    int64_t rating;
    char rating_text[PLAYLOG_RATING_TEXT_SIZE]; /**< In the board's format, such as "1:23.120". */
    const playlog_column *columns;              /**< In byte order of their names. */
    uint32_t column_count;
    const char *display_name; /**< A local profile's, or else the gamertag. */
    playlog_proof proof;
    const char *ghost; /**< Names a proven run for playlog_fetch_ghost(), or is empty. */
} playlog_entry;

typedef struct playlog_page {
    const playlog_query *query; /**< A copy of what was asked. */
    const char *title;          /**< The board's key, if the title declares none. */
    uint32_t total;             /**< Rows in the scope. */
    uint32_t start;
    uint32_t count;
    const playlog_entry *const *entries;
    bool can_page_up;
    bool can_page_down;
    playlog_ticks season_start; /**< Both are 0 on a board without seasons. */
    playlog_ticks season_end;
    /** The reader has a better rating than the board shows, which must be proven first. */
    bool has_withheld_rating;
    int64_t withheld_rating;
    char withheld_rating_text[PLAYLOG_RATING_TEXT_SIZE];
} playlog_page;

/**
 * Reads a page, with all ratings that have completed. A board that nobody has rated is empty.
 *
 * Ownership: free `*page` with playlog_free().
 * Errors: PLAYLOG_OUT_OF_RANGE (no such season), PLAYLOG_NOT_SUPPORTED (a past season, on a server
 *   that has only CNA's operations).
 */
PLAYLOG_API playlog_result playlog_read_board(playlog_client *client, const playlog_query *query,
                                              playlog_page **page);
PLAYLOG_API playlog_result playlog_begin_read_board(playlog_client *client,
                                                    const playlog_query *query,
                                                    playlog_callback *done, void *user,
                                                    playlog_operation *operation);

/**
 * Replace `*page` with the one above or below it, in the same season, and free the old one. After
 * a failure `*page` is as it was.
 *
 * Errors: PLAYLOG_INVALID_OPERATION (there is no such page).
 */
PLAYLOG_API playlog_result playlog_page_up(playlog_client *client, playlog_page **page);
PLAYLOG_API playlog_result playlog_page_down(playlog_client *client, playlog_page **page);

/** NULL unless the entry has a column of this name and this type. Thread: any. */
PLAYLOG_API const playlog_column *playlog_find_column(const playlog_entry *entry, const char *name,
                                                      playlog_column_type type);

/** The bytes that a run passed to playlog_replayable() in one call. They need not be aligned. */
typedef struct playlog_ghost_input {
    const char *name;
    const void *data;
    size_t size;
    uint64_t update; /**< The updates that had begun since the checkpoint. */
} playlog_ghost_input;

/** A proven run, from its last checkpoint to its rating. It holds nothing else of that session. */
typedef struct playlog_ghost {
    const char *game_version; /**< Of the game that played it. */
    const void *checkpoint;
    size_t checkpoint_size; /**< 0 if the run began with its session. */
    const playlog_ghost_input *inputs;
    uint32_t input_count;
} playlog_ghost;

/**
 * Fetches the run that an entry's `ghost` names, for the game to play beside the player. It goes to
 * the session's tape too, so a replay gets it again.
 *
 * Ownership: free `*ghost` with playlog_free().
 * Errors: PLAYLOG_NOT_FOUND (a better run has replaced it), PLAYLOG_NETWORK.
 */
PLAYLOG_API playlog_result playlog_fetch_ghost(playlog_client *client, playlog_gamer gamer,
                                               const char *id, playlog_ghost **ghost);
PLAYLOG_API playlog_result playlog_begin_fetch_ghost(playlog_client *client, playlog_gamer gamer,
                                                     const char *id, playlog_callback *done,
                                                     void *user, playlog_operation *operation);

#ifdef __cplusplus
}
#endif

#endif
