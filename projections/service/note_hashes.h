/* The hashes of a server's notes. Each account has two, for which rows would take too much memory.
 */
#ifndef PROJECTIONS_SERVICE_NOTE_HASHES_H
#define PROJECTIONS_SERVICE_NOTE_HASHES_H

#include "events/event.h"
#include "events/protocol.h"

struct note_hash {
    uint64_t number;
    playlog_ticks written;
    char digits[PROTOCOL_ID_DIGITS];
}; /* Once the note is gone, all but its number is zero. */

/* Zero is an empty list. */
struct note_hashes {
    ARRAY(struct note_hash) all;     /* They are in the order of their numbers. */
    ARRAY(struct note_hash) removed; /* These have gone since the list was last settled. */
    uint32_t settled_count;
    uint32_t gone_count;
};

void note_hashes_free(struct note_hashes *hashes);

/* Adds or removes the note of an event. Without memory it returns false, changing nothing. */
bool note_hashes_put(struct note_hashes *hashes, const struct event *event);

/* Returns a note's hash, which lasts until the list changes, or an empty span. */
struct span note_hashes_find(const struct note_hashes *hashes, uint64_t number);

typedef void row_visitor(void *context, const struct event *row);

/* Gives the event that added each note. */
void note_hashes_visit(const struct note_hashes *hashes, row_visitor *visit, void *context);

/* These make final the changes since the last settling, and undo them. */
void note_hashes_settle(struct note_hashes *hashes);
void note_hashes_roll_back(struct note_hashes *hashes);

#endif
