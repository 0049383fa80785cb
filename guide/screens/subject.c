#include "guide/screens/subject.h"

struct subject subject_of(struct span gamertag, struct span id)
{
    struct subject subject = {{0}, {0}};
    if (gamertag.size > 0 && gamertag.size < sizeof subject.gamertag)
        memcpy(subject.gamertag, gamertag.data, gamertag.size);
    if (id.size > 0 && id.size < sizeof subject.id) memcpy(subject.id, id.data, id.size);
    return subject;
}

struct span row_id(const struct event *row)
{
    if (row->type == EVENT_message_row) return row->message_row.id;
    if (row->type == EVENT_invitation_row) return row->invitation_row.id;
    return span_of("");
}

struct subject subject_of_row(const struct session *session, const struct event *row)
{
    return subject_of(row_gamertag(session, row), row_id(row));
}

bool subject_find(const struct session *session, struct decoder rows, const struct subject *subject,
                  struct event *row)
{
    while (decoder_next(&rows, row)) {
        struct subject its = subject_of_row(session, row);
        if (span_equal_ignoring_case(span_of(its.gamertag), span_of(subject->gamertag)) &&
            span_equal(span_of(its.id), span_of(subject->id)))
            return true;
    }
    memset(row, 0, sizeof *row);
    return false;
}
