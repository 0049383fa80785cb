/** @file Bringing in progress that CNA saved. docs/cna.md has the rules. */
#ifndef PLAYLOG_CNA_H
#define PLAYLOG_CNA_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PLAYLOG_CNA_FILE_MAX 268435456U /**< Bytes in one achievement or leaderboard file. */

/** Zero is the default for every member but `size`. */
typedef struct playlog_cna_options {
    size_t size; /**< Set to sizeof(playlog_cna_options). */
    /** Holds `GamerServices/`. Default: where CNA saves for the client's `app_name`. */
    const char *directory;
    /**
     * CNA saved award times from the wall clock, with no zone. This gives the UTC of one, and must
     * not call the client. Default: the times are kept as they are, and marked as local.
     */
    playlog_ticks (*to_utc)(playlog_ticks local, void *user);
    void *to_utc_user;
} playlog_cna_options;

/** What became of the valid records of one kind. */
typedef struct playlog_cna_counts {
    uint64_t added;
    uint64_t present; /**< The store had the same already. */
    uint64_t kept;    /**< The store has another time or rating, or has revoked this one. */
} playlog_cna_counts;

/** How much a problem has cost. */
typedef enum playlog_cna_loss {
    PLAYLOG_CNA_FILE = 0,
    PLAYLOG_CNA_RECORD = 1, /**< One award, row or profile. */
    PLAYLOG_CNA_COLUMN = 2  /**< The rest of its row counts. */
} playlog_cna_loss;

typedef struct playlog_cna_problem {
    playlog_cna_loss loss;
    const char *file;    /**< Its path. */
    uint32_t entry;      /**< The record's place in the file, counted from 1; 0 for a whole file. */
    const char *message; /**< Names the file, the entry and the cause. */
} playlog_cna_problem;

typedef struct playlog_cna_report {
    uint32_t files_read;
    uint32_t files_unreadable; /**< Each is among the problems. */
    uint32_t profiles_added;
    playlog_cna_counts awards;
    playlog_cna_counts ratings;
    uint32_t problem_count;
    const playlog_cna_problem *const *problems; /**< All that was left out. */
} playlog_cna_report;

/**
 * Durably adds the awards, ratings and profiles of CNA's files that the store lacks. Blocks.
 *
 * A game may call it at every start: it never replaces progress, adds nothing twice and never
 * changes the files. Finding no files is a success. So is finding bad ones: all that is readable is
 * taken, and the report lists the rest. Listeners hear of the new awards at the next update.
 * In a replay it reads no files, and the report has the recorded counts but no problems.
 *
 * Ownership: `options` and `report` may be NULL. Free `*report` with playlog_free(); it is NULL
 *   after a failure.
 * Errors: PLAYLOG_INVALID_ARGUMENT (neither a directory nor an app name), PLAYLOG_LIMIT_EXCEEDED (a
 *   path's length), and those of playlog_flush(). What was added before a failure stays.
 */
PLAYLOG_API playlog_result playlog_import_cna(playlog_client *client,
                                              const playlog_cna_options *options,
                                              playlog_cna_report **report);

#ifdef __cplusplus
}
#endif

#endif
