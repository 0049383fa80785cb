#include "engine/online/known_rows.h"

#include "engine/online/online.h"
#include "engine/replay/steps.h"

enum {
    LOOKAHEAD_ROWS = 16 /* Past a longer change, the rest of the list is recorded anew. */
};

bool known_rows_equal(const struct known_rows *known, const struct buffer *rows)
{
    return known->are_known && span_equal(buffer_span(&known->rows), buffer_span(rows));
}

void known_rows_set(struct known_rows *known, const struct buffer *rows)
{
    buffer_rewind(&known->rows, 0);
    put_bytes(&known->rows, rows->data, rows->size);
    known->are_known = !known->rows.failed;
}

/* If the row is among the next ones, moves past it and tells how many came before it. */
static bool find_ahead(const struct known_rows *known, size_t *offset, struct span row,
                       uint32_t *dropped)
{
    size_t end = *offset;
    for (*dropped = 0; known->are_known && end < known->rows.size && *dropped < LOOKAHEAD_ROWS;
         ++*dropped) {
        size_t start = end;
        input_next(&known->rows, &end);
        if (span_equal((struct span){known->rows.data + start, end - start}, row)) {
            *offset = end;
            return true;
        }
    }
    return false;
}

static playlog_result end_run(playlog_client *client, struct kept_rows_event *run)
{
    struct input input = {.event = {.type = EVENT_kept_rows, .kept_rows = *run}};
    *run = (struct kept_rows_event){0};
    return input.event.kept_rows.count > 0 ? online_submit(client, &input) : PLAYLOG_OK;
}

static playlog_result submit_row(playlog_client *client, struct input *row)
{
    if (row->gamertag.size > 0)
        event_set_gamer(&row->event, session_gamer(&client->session, row->gamertag));
    return online_submit(client, row);
}

playlog_result known_rows_submit(playlog_client *client, const struct known_rows *known,
                                 const struct buffer *rows)
{
    struct kept_rows_event run = {0};
    size_t known_offset = 0;
    for (size_t end = 0; end < rows->size;) {
        size_t start = end;
        struct input row = input_next(rows, &end);
        uint32_t dropped = 0;
        bool is_kept = find_ahead(known, &known_offset,
                                  (struct span){rows->data + start, end - start}, &dropped);
        if (!is_kept || dropped > 0) TRY(end_run(client, &run));
        if (is_kept)
            run = (struct kept_rows_event){run.dropped + dropped, run.count + 1};
        else
            TRY(submit_row(client, &row));
    }
    return end_run(client, &run);
}
