/*
 * Notes: what a server must keep but may have to delete, such as a message or a password's
 * verifier. They are records beside the log, written with a commit that holds their salted hashes.
 */
#ifndef IO_LOG_NOTES_H
#define IO_LOG_NOTES_H

#include "io/log/log.h"

enum {
    NOTE_HASH_DIGITS = 2 * NAME_HASH_SIZE
};

/* Notes to write and to delete, in order. Zero is none. Release it with buffer_free(&list). */
struct note_changes {
    struct buffer list;
};

/* A failure shows in `changes->list.failed`. */
void notes_add(struct note_changes *changes, uint64_t number, struct span text,
               char hash[NOTE_HASH_DIGITS]);
void notes_delete(struct note_changes *changes, uint64_t number);

/* Adds a note as another log had it, if the body of its frame has this hash. */
bool notes_restore(struct note_changes *changes, uint64_t number, struct span body,
                   struct span hash);

/* Without a commit, for a log that is being rebuilt. */
playlog_result log_write_notes(struct log *log, struct note_changes *changes, playlog_error *error);

struct transaction;

playlog_result notes_write(struct transaction *transaction, const struct note_changes *changes);

/*
 * The text lasts until the transaction or the changes change. `unwritten` may be NULL.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED.
 */
playlog_result note_read(struct transaction *transaction, const struct note_changes *unwritten,
                         uint64_t number, struct span *text);

/* Errors: the same; PLAYLOG_DAMAGED also if it has another hash. */
playlog_result log_check_note(struct log *log, uint64_t number, struct span hash,
                              playlog_error *error);

#endif
