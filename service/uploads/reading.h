/* Reading what games have uploaded to a server's store. None of it can be trusted. */
#ifndef SERVICE_UPLOADS_READING_H
#define SERVICE_UPLOADS_READING_H

#include "io/log/notes.h"
#include "projections/service/tables.h"

/*
 * These append the bytes of a complete upload, and its label.
 * Errors: PLAYLOG_NOT_FOUND (it has just been deleted, or a salvage lost some), PLAYLOG_DAMAGED.
 */
playlog_result upload_read(struct log *log, const struct tables *tables,
                           const struct upload_event *upload, struct buffer *out,
                           playlog_error *error);
playlog_result upload_read_label(struct log *log, const struct upload_event *upload,
                                 struct buffer *out, playlog_error *error);

#endif
