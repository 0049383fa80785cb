/*
 * A game learns of an erasure only at its next update. Its writer learns of it under the write
 * lock, and keeps the gamer's text out of all that it commits from then on.
 */
#ifndef IO_LOG_ERASURE_LATE_TEXT_H
#define IO_LOG_ERASURE_LATE_TEXT_H

#include "io/error.h"
#include "io/log/erasure/redactor.h"

struct transaction;

struct late_text_filter {
    uint32_t known_erasures; /* The session started after so many. */
    uint64_t scrubs;         /* Every erasure ends with a scrub. This many have been looked into. */
    bool is_needed;
    bool has_keyboard;        /* The session has opened the Guide's keyboard. */
    struct names appearances; /* Each is one of the session's, encoded alone. */
    struct redactor redactor;
};

/* Looks for new erasures. Call it first in each transaction. */
playlog_result late_text_notice(struct late_text_filter *filter, struct transaction *transaction);

/* Returns whether the gamer has been erased since the session began. */
bool late_text_is_erased(const struct late_text_filter *filter, gamer_id gamer);

/* Redacts a commit that is about to be written, if that is needed. */
playlog_result late_text_remove(struct late_text_filter *filter, struct commit *commit,
                                bool has_appearance, playlog_error *error);

void late_text_filter_free(struct late_text_filter *filter);

#endif
