/*
 * A note is text that a server must keep but may have to delete, such as a message or a password's
 * verifier. It is a record beside the log, written with a commit that holds its salted hash.
 */
#ifndef IO_LOG_NOTES_H
#define IO_LOG_NOTES_H

#include "io/log/log.h"

enum {
    NOTE_HASH_DIGITS = 2 * NAME_HASH_SIZE
};

/* This lists notes to write and to delete, in order. Release it with buffer_free(&list). */
struct note_changes {
    struct buffer list;
};

/* These list a new note, giving its hash, or a deletion. A failure shows in `list.failed`. */
void notes_add(struct note_changes *changes, uint64_t number, struct span text,
               char hash[NOTE_HASH_DIGITS]);
void notes_delete(struct note_changes *changes, uint64_t number);

/* Lists a note as another log had it. Returns false if its frame's body does not have this hash. */
bool notes_restore(struct note_changes *changes, uint64_t number, struct span body,
                   struct span hash);

/* Writes the changes without a commit, for a log that is being rebuilt. */
playlog_result log_write_notes(struct log *log, struct note_changes *changes, playlog_error *error);

struct transaction;

/* Applies the changes within a write transaction. */
playlog_result notes_write(struct transaction *transaction, const struct note_changes *changes);

/*
 * Reads a note from the store or from `unwritten`, which may be NULL. The text lasts until either
 * changes. Errors: PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED.
 */
playlog_result note_read(struct transaction *transaction, const struct note_changes *unwritten,
                         uint64_t number, struct span *text);

/* Appends a note's body, which is its salt and its text. Errors: as note_read. */
playlog_result log_read_note(struct log *log, uint64_t number, struct buffer *body,
                             playlog_error *error);

/* Appends only its text. Errors: as note_read. */
playlog_result append_note(struct log *log, uint64_t number, struct buffer *text,
                           playlog_error *error);

/* Returns the text in a note's body. */
struct span text_in_note(struct span body);

/* Checks that a note has this hash. Errors: PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED. */
playlog_result log_check_note(struct log *log, uint64_t number, struct span hash,
                              playlog_error *error);

#endif
