/*
 * The index is a copy on disk of what operators' commands read of a server's state: its rows, its
 * names, and which awards stand. A state that is opened on it reads only what it is asked for, and
 * folds later events into it. It has no boards and no stats.
 *
 * It is only a cache. When it is missing, damaged or outdated, a command loads the whole state, and
 * writes a new index from that.
 */
#ifndef SERVICE_INDEX_INDEX_H
#define SERVICE_INDEX_INDEX_H

#include "io/log/log.h"
#include "service/rules/context.h"

struct state_index;

/* Usernames are notes, so an index asks its owner for them. The text may be empty. */
struct username_reader {
    struct span (*read)(void *owner, const struct account_event *account);
    void *owner;
};

/* Opens a log's index as the empty `state`, or returns NULL. Free the state in either case. */
struct state_index *state_index_open(struct log *log, bool waits, struct username_reader usernames,
                                     struct state *state);

/*
 * Closes an index, which may be NULL. If its state `is_exact`, which means the fold of the log,
 * what has been folded may be kept. Afterwards that state can only be freed.
 */
void state_index_close(struct state_index *index, bool is_exact);

/* Returns whether nothing that was read from the index may be trusted. */
bool state_index_has_failed(const struct state_index *index);

/* Returns whether it has failed, or has folded an event that changes everyone's awards. */
bool state_index_is_outdated(const struct state_index *index);

/*
 * Writes a new index from a whole state, unless text has been erased since the log had so many
 * `scrubs`. A failure only costs time later.
 */
void state_index_write(struct log *log, uint64_t scrubs, struct username_reader usernames,
                       struct state *state);

/* These give what the state cannot. A username's case does not matter. */
gamer_id state_index_find_username(struct state_index *index, struct span username);
enum award_standing state_index_award(struct state_index *index, uint32_t title, gamer_id gamer,
                                      struct span key);
uint64_t state_index_count_awards(const struct state_index *index);

/* Returns false to end a search. */
typedef bool gamer_visitor(void *context, gamer_id gamer);

/* Visits those whose gamertag starts so, in any case, and then those whose username does. */
void state_index_search(struct state_index *index, struct span prefix, gamer_visitor *visit,
                        void *context);

#endif
