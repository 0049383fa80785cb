/* The bundles that games upload. Each piece is a note, whose bytes the server never looks into. */
#ifndef SERVICE_RULES_UPLOADS_H
#define SERVICE_RULES_UPLOADS_H

#include "service/rules/context.h"

/* Returns whether the server has all of an upload's pieces. */
bool upload_is_complete(const struct tables *tables, const struct upload_event *upload);

/* Returns whether an upload's time is up, if a complete one is kept for so many days. */
bool upload_has_expired(const struct tables *tables, const struct upload_event *upload,
                        playlog_ticks now, uint32_t days);

/* Records a new upload of the request's title, with no pieces yet, and returns its row. */
struct upload_event add_upload(struct request_context *context, struct upload_event upload);

/* Stores this private argument as the upload's next piece. */
void add_upload_piece(struct request_context *context, const struct upload_event *upload,
                      enum argument_name data);

/* Deletes an upload with all its rows and notes. */
void delete_upload(struct request_context *context, const struct upload_event *upload);

/* Deletes a gamer's own uploads, and those of others that name the gamer. */
void forget_uploads(struct request_context *context, gamer_id gamer);

#endif
