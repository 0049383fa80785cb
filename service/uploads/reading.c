#include "service/uploads/reading.h"

#include "events/protocol.h"

playlog_result upload_read(struct log *log, const struct tables *tables,
                           const struct upload_event *upload, struct buffer *out,
                           playlog_error *error)
{
    for (uint32_t number = 0; number < upload_piece_count(upload->size); number++) {
        const struct upload_piece_event *piece =
            FIND_ROW(tables, upload_piece, .upload = upload->label_note, .number = number);
        if (!piece)
            return fail(error, PLAYLOG_NOT_FOUND, "the store lacks part of the upload %.*s",
                        SPAN_PRINT(upload->id));
        TRY(append_note(log, piece->note, out, error));
    }
    return PLAYLOG_OK;
}

playlog_result upload_read_label(struct log *log, const struct upload_event *upload,
                                 struct buffer *out, playlog_error *error)
{
    return append_note(log, upload->label_note, out, error);
}
