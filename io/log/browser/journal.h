/*
 * A journal is a store's numbered entries in IndexedDB. Each has one transaction's changes to
 * records, which are only bytes to it, and changes to the files in the store's folder. journal.js
 * defines these functions. One that suspends returns to the browser meanwhile, by Asyncify.
 */
#ifndef IO_LOG_BROWSER_JOURNAL_H
#define IO_LOG_BROWSER_JOURNAL_H

#include "io/log/deferral.h"

/* The journal and its tickets are numbers that are never 0. */
typedef uint32_t journal_handle;

/* Starts to read the journal of this folder, and to restore its files. Returns a ticket. */
uint32_t journal_open(const char *directory, journal_handle *journal);

/* Starts to save the changed files, and then to empty the folder. Returns a ticket. */
uint32_t journal_close(journal_handle journal);

/* These measure and take the changes to records that have come, from this tab too. */
size_t journal_unread_size(journal_handle journal);
void journal_read(journal_handle journal, char *changes);

/*
 * Starts to add an entry, which is overtaken unless it follows all that has been read. If another
 * tab has replaced an edited file, it is overtaken too with `redoes_edits`, and otherwise fails.
 */
uint32_t journal_append(journal_handle journal, const char *changes, size_t size, bool has_files,
                        bool redoes_edits);

/* Tells whether so many entries have gathered that opening is slow, or space is wasted. */
bool journal_is_long(journal_handle journal);

/*
 * Starts to replace all entries that have been read by one. With `erases`, the database itself is
 * replaced, since a browser keeps deleted values in its files.
 */
uint32_t journal_rewrite(journal_handle journal, const char *changes, size_t size, bool erases);

/* Suspends until the ticket has an outcome. */
void journal_await(uint32_t ticket);

/* Gives the outcome, and the reason for a failure. Any but COMMIT_UNDER_WAY uses the ticket up. */
enum commit_outcome journal_outcome(uint32_t ticket, char *reason, size_t reason_size);

/* Uses the ticket up, whatever becomes of its work. */
void journal_drop_ticket(uint32_t ticket);

/* See `work_while_hidden` in deferral.h. */
void journal_work_while_hidden(journal_handle journal, void (*work)(void *), void *context);

#endif
