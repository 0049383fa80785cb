#include "io/log/gamers.h"

#include "io/log/read.h"

#include <inttypes.h>

playlog_result names_row(struct transaction *transaction, gamer_id first, struct span *row)
{
    struct record record;
    struct frame frame;
    TRY(record_seek(transaction, RECORD_NAMES, first, &record));
    TRY(record_open(transaction, &record, &frame));
    if (frame.kind != FRAME_NAMES || frame.first != first || frame.body.size == 0)
        return fail_damaged(transaction->log, transaction->error,
                            "the name of gamer %" PRIu32 " is missing", first);
    *row = frame.body;
    return PLAYLOG_OK;
}

playlog_result read_gamers(struct transaction *transaction, gamer_id skipped, struct names *names)
{
    while (skipped + names_count(names) < transaction->head.gamers) {
        gamer_id first = skipped + names_count(names) + 1;
        struct span bytes;
        TRY(names_row(transaction, first, &bytes));

        uint32_t count = 0;
        struct reader row = reader_of(bytes);
        struct name_entry entry;
        while (name_entry_next(&row, &entry))
            count++;
        if (count == 0)
            return fail_damaged(transaction->log, transaction->error,
                                "the name of gamer %" PRIu32 " is malformed", first);

        /* All of the row or none, because the next read must start at a row's beginning. */
        if (!names_reserve(names, count, bytes.size)) return fail_no_memory(transaction->error);
        for (row = reader_of(bytes); name_entry_next(&row, &entry);)
            names_add(names, entry.name);
    }
    return PLAYLOG_OK;
}

struct wanted_gamers {
    gamer_id skipped;
    struct names *names;
};

static playlog_result read_wanted(struct transaction *transaction, void *context)
{
    struct wanted_gamers *wanted = context;
    return read_gamers(transaction, wanted->skipped, wanted->names);
}

playlog_result log_read_gamers(struct log *log, gamer_id skipped, struct names *names,
                               playlog_error *error)
{
    return log_reading(log, read_wanted, &(struct wanted_gamers){skipped, names}, error);
}
