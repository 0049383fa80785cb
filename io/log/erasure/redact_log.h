/* Redacts the commits that a store already has. */
#ifndef IO_LOG_ERASURE_REDACT_LOG_H
#define IO_LOG_ERASURE_REDACT_LOG_H

#include "io/log/erasure/redactor.h"
#include "io/log/log.h"

/*
 * Packs the log, and replaces each segment that has text of the redactor's gamers. A `redaction`
 * event goes with each. Others may be reading and writing. Old copies stay until a scrub.
 */
playlog_result log_redact(struct log *log, struct redactor *redactor, bool *has_changed,
                          playlog_error *error);

/* Appends the hash by which a `redaction` event vouches for a redacted commit. */
void put_redacted_hash(struct buffer *out, const struct commit *commit);

#endif
