#include "guide/screens/selection.h"

struct selection selection_of(struct span gamertag)
{
    struct selection selection = {{0}, {0}};
    if (gamertag.size > 0 && gamertag.size < sizeof selection.gamertag)
        memcpy(selection.gamertag, gamertag.data, gamertag.size);
    return selection;
}

struct span row_id(const struct event *row)
{
    if (row->type == EVENT_message_row) return row->message_row.id;
    if (row->type == EVENT_invitation_row) return row->invitation_row.id;
    return span_of("");
}

struct selection selection_of_row(const struct session *session, const struct event *row)
{
    struct selection selection = selection_of(row_gamertag(session, row));
    struct span id = row_id(row);
    if (id.size > 0 && id.size < sizeof selection.id) memcpy(selection.id, id.data, id.size);
    return selection;
}

bool selection_find(const struct session *session, struct decoder rows,
                    const struct selection *selection, struct event *row)
{
    while (decoder_next(&rows, row)) {
        struct selection its = selection_of_row(session, row);
        if (span_equal_ignoring_case(span_of(its.gamertag), span_of(selection->gamertag)) &&
            span_equal(span_of(its.id), span_of(selection->id)))
            return true;
    }
    memset(row, 0, sizeof *row);
    return false;
}
