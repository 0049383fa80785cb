/* Carries the log's records between a copy and the table `playlog_records`. */
#include "service/cluster/state.h"

enum {
    TYPE_BYTEA = 17,
    TYPE_CHAR = 18,
    TYPE_BIGINT = 20,
    IMPORTED_BYTES = 4 << 20,
    FETCHED_BYTES_MAX = 1 << 30, /* What a copy lacks is held in memory, and applied at once. */
};

/*
 * A server shows a commit that no standby has if it has restarted since, or is shutting down. So a
 * node writes in the statement that reads, and what it has read is safe once that has committed.
 * The head sorts last, as it does in a copy.
 */
#define READ_RECORDS(condition)                                        \
    "WITH seen AS (INSERT INTO playlog_nodes VALUES ($1::text, now())" \
    "  ON CONFLICT (address) DO UPDATE SET seen = excluded.seen)"      \
    " SELECT * FROM (" condition ") AS records"                        \
    " UNION ALL SELECT 'h', 0, head FROM playlog_lease"

static const struct statement read_all = {
    .text = READ_RECORDS("SELECT kind, number, frame FROM playlog_records"
                         " WHERE frame IS NOT NULL ORDER BY kind, number"),
    .is_slow = true};

/* The sum keeps the planner from walking the whole primary key for the sake of its order. */
static const struct statement read_newer = {
    "read_newer",
    READ_RECORDS("SELECT kind, number, frame FROM playlog_records"
                 " WHERE version > $2::bigint ORDER BY kind::int + 0, number"),
    false};

bool parameters_add_records(struct parameters *parameters, struct span records,
                            struct record_arrays *arrays)
{
    uint32_t count = 0;
    struct record record;
    for (struct reader list = reader_of(records); records_next(&list, &record);)
        count++;
    array_begin(&arrays->kinds, TYPE_CHAR, count);
    array_begin(&arrays->numbers, TYPE_BIGINT, count);
    array_begin(&arrays->frames, TYPE_BYTEA, count);
    for (struct reader list = reader_of(records); records_next(&list, &record);) {
        char kind = (char)record.kind;
        array_put_bytes(&arrays->kinds, (struct span){&kind, 1});
        array_put_number(&arrays->numbers, record.number);
        array_put_bytes(&arrays->frames, record.value);
    }
    parameters_add_bytes(parameters, buffer_span(&arrays->kinds));
    parameters_add_bytes(parameters, buffer_span(&arrays->numbers));
    parameters_add_bytes(parameters, buffer_span(&arrays->frames));
    return !arrays->kinds.failed && !arrays->numbers.failed && !arrays->frames.failed;
}

bool parameters_add_head(struct parameters *parameters, struct log_head head,
                         struct record_arrays *arrays)
{
    /* These counts concern only one copy's files. */
    head.scrubs = head.replica.unscrubbed = 0;
    frame_of_head(&arrays->head, &head, 0);
    if (arrays->head.failed) return false;
    const char *hash = arrays->head.data + FRAME_HEADER_SIZE - DIGEST_SIZE;
    parameters_add_number(parameters, head.replica.version);
    parameters_add_bytes(parameters, (struct span){hash, DIGEST_SIZE});
    parameters_add_bytes(parameters, buffer_span(&arrays->head));
    return true;
}

void record_arrays_free(struct record_arrays *arrays)
{
    buffer_free(&arrays->kinds);
    buffer_free(&arrays->numbers);
    buffer_free(&arrays->frames);
    buffer_free(&arrays->head);
}

playlog_result head_of_column(struct span bytes, struct log_head *head, playlog_error *error)
{
    struct frame frame;
    playlog_result result = frame_open(bytes, &frame);
    if (result == PLAYLOG_NEWER_FORMAT)
        return fail(error, result, "a later version of playlogd has written to the database");
    if (result == PLAYLOG_OK && head_decode(&frame, head) && head->replica.cluster != 0)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "the head of the log in the database is damaged");
}

struct arrivals {
    struct log_change change;
    bool has_erasures;
    struct log *new_copy; /* If this is set, it takes the records a few megabytes at a time. */
};

static playlog_result take_record(void *context, const PGresult *row, playlog_error *error)
{
    struct arrivals *arrivals = context;
    struct log_change *change = &arrivals->change;
    struct record record = {(enum record_kind)column_number(row, 0), column_number(row, 1),
                            column_bytes(row, 2)};
    if (record.kind == RECORD_HEAD) return head_of_column(record.value, &change->after, error);
    records_put(&change->records, record);
    if (change->records.size > FETCHED_BYTES_MAX)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED,
                    "the copy is more than 1 GiB behind; give this node an empty folder");
    if (!arrivals->new_copy || change->records.size < IMPORTED_BYTES) return PLAYLOG_OK;
    TRY(log_import(arrivals->new_copy, change, error));
    buffer_rewind(&change->records, 0);
    return PLAYLOG_OK;
}

playlog_result records_download(struct log *log, void *context, playlog_error *error)
{
    struct cluster *cluster = context;
    struct arrivals arrivals = {.new_copy = log};
    struct parameters parameters = {0};
    parameters_add_bytes(&parameters, span_of(cluster->address));
    playlog_result result = postgres_run(&cluster->keeping, &read_all, &parameters,
                                         (struct row_reader){take_record, &arrivals}, error);
    if (result == PLAYLOG_OK) result = log_import(log, &arrivals.change, error);
    buffer_free(&arrivals.change.records);
    return result;
}

static playlog_result fetch(struct cluster *cluster, struct arrivals *arrivals,
                            playlog_error *error)
{
    struct log_head own;
    const struct log_head *stored = &arrivals->change.after;
    TRY(log_read_head(cluster->log, &own, error));
    struct parameters parameters = {0};
    parameters_add_bytes(&parameters, span_of(cluster->address));
    parameters_add_number(&parameters, own.replica.version);
    TRY(postgres_run(&cluster->keeping, &read_newer, &parameters,
                     (struct row_reader){take_record, arrivals}, error));

    if (own.replica.cluster != 0 && own.replica.cluster != stored->replica.cluster)
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "the copy in %s is of another cluster than the database's; check --postgres, "
                    "or give this node an empty folder",
                    log_directory(cluster->log));
    arrivals->has_erasures = stored->replica.erasures > own.replica.erasures;
    if (stored->replica.version > own.replica.version)
        return log_apply(cluster->log, &arrivals->change, error);
    if (stored->replica.version == own.replica.version && digest_equal(&stored->hash, &own.hash))
        return PLAYLOG_OK;
    return fail_diverged(cluster->log, error);
}

playlog_result records_fetch(struct cluster *cluster, playlog_error *error)
{
    struct arrivals arrivals = {0};
    playlog_result result = fetch(cluster, &arrivals, error);
    buffer_free(&arrivals.change.records);
    TRY(result);
    struct node_status *status = node_begin_change(&cluster->node);
    status->is_scrubbing |= arrivals.has_erasures;
    status->copied = status->stored = arrivals.change.after.position;
    node_end_change(&cluster->node);
    return PLAYLOG_OK;
}
