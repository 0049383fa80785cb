/* Erasing a person from a store of either kind, and from the copies that lie beside it. */
#ifndef SERVICE_CORRECTIONS_COPIES_H
#define SERVICE_CORRECTIONS_COPIES_H

#include "engine/corrections/forget.h"

playlog_result forget_in_store(const struct locations *locations, bool is_served,
                               const char *gamertag, struct forgotten *forgotten,
                               playlog_error *error);

/*
 * Cleans the stores in `unmerged/`, those that a restore has left beside a server's store, and the
 * copies of the data file and the roster that cloud sync has left under other names. One that fails
 * does not stop the others, and the last failure is the result. `warn` gets the earlier ones,
 * unless it is NULL.
 */
playlog_result forget_in_copies(const struct locations *locations, bool is_served,
                                const char *gamertag, bool *was_known,
                                void (*warn)(const char *failure), playlog_error *error);

/*
 * Only a cluster's writer learns the names to erase, so no node may have such copies of its store.
 * Errors: PLAYLOG_INVALID_OPERATION (it names one), PLAYLOG_STORAGE.
 */
playlog_result refuse_copies_beside(const char *store, playlog_error *error);

struct served_copies {
    const struct log *log;  /* The copies are beside this server's store. */
    playlog_error *problem; /* A copy that fails is noted here. */
};

/* Has erasures clean the copies of each name that goes, as one may know only a former gamertag. */
void erasures_include_copies(struct erasures *erasures, struct served_copies *copies);

/* Finishes the erasures in a server's store in that way. */
playlog_result finish_erasures_and_copies(struct log *log, struct erasures *erasures,
                                          playlog_error *copy_problem, playlog_error *error);

#endif
