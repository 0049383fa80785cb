/* The side table holds the gamertags outside the commits, so that they can be erased. */
#include "io/log/transaction.h"

#include <inttypes.h>

playlog_result names_row_read(struct transaction *transaction, gamer_id first, struct span *row)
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

static uint32_t count_names(struct span bytes)
{
    uint32_t count = 0;
    struct reader row = reader_of(bytes);
    for (struct name_entry entry; name_entry_next(&row, &entry);)
        count++;
    return count;
}

static bool add_row_of(struct names *names, uint32_t count, struct span bytes)
{
    if (!names_expect(names, count)) return false;
    struct reader row = reader_of(bytes);
    for (struct name_entry entry; name_entry_next(&row, &entry);) {
        if (!names_add(names, entry.name)) return false;
    }
    return true;
}

playlog_result read_gamers(struct transaction *transaction, gamer_id skipped, struct names *names)
{
    while (skipped + names_count(names) < transaction->head.gamers) {
        gamer_id first = skipped + names_count(names) + 1;
        struct span bytes;
        TRY(names_row_read(transaction, first, &bytes));

        uint32_t count = count_names(bytes);
        if (count == 0)
            return fail_damaged(transaction->log, transaction->error,
                                "the name of gamer %" PRIu32 " is malformed", first);

        if (!add_row_of(names, count, bytes)) {
            names_free(names); /* The next read must start at a row's beginning. */
            return fail_no_memory(transaction->error);
        }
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
    return log_inspect(log, read_wanted, &(struct wanted_gamers){skipped, names}, error);
}

playlog_result names_row_add(struct transaction *transaction, struct span row)
{
    gamer_id first = transaction->head.gamers + 1;
    transaction->head.gamers += count_names(row);
    frame_of_body(&transaction->frame, FRAME_NAMES, first, row);
    return record_put(transaction, RECORD_NAMES, first);
}

static playlog_result add_row(struct transaction *transaction, void *row)
{
    return names_row_add(transaction, buffer_span(row));
}

playlog_result log_add_gamers(struct log *log, const struct names *gamers, playlog_error *error)
{
    if (names_count(gamers) == 0) return PLAYLOG_OK;
    struct buffer row = {0};
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++)
        name_entry_put(&row, (struct name_entry){.name = names_get(gamers, gamer)});
    playlog_result result =
        row.failed ? fail_no_memory(error) : log_writing(log, add_row, &row, error);
    buffer_free(&row);
    return result;
}

static playlog_result erase_gamer(struct transaction *transaction, void *context)
{
    gamer_id erased = *(const gamer_id *)context;
    gamer_id first = 1;
    struct span bytes;
    TRY(names_row_read(transaction, first, &bytes));
    while (first + count_names(bytes) <= erased && count_names(bytes) > 0) {
        first += count_names(bytes);
        TRY(names_row_read(transaction, first, &bytes));
    }

    frame_begin(&transaction->frame, FRAME_NAMES, first, NULL);
    struct reader row = reader_of(bytes);
    struct name_entry entry;
    for (gamer_id gamer = first; name_entry_next(&row, &entry); gamer++) {
        if (gamer == erased) entry = (struct name_entry){0};
        name_entry_put(&transaction->frame, entry);
    }
    frame_end(&transaction->frame);
    TRY(record_delete(transaction));
    transaction->head.scrubs++;
    return record_put(transaction, RECORD_NAMES, first);
}

playlog_result log_erase_gamer(struct log *log, gamer_id gamer, playlog_error *error)
{
    return log_writing(log, erase_gamer, &gamer, error);
}
