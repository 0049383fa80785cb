#include "service/cluster/postgres.h"

#include "io/system.h"

#include <assert.h>
#include <poll.h>

/* A frozen server, or one that waits for its standby, gives no error. It is only silent. */
#define SILENCE_NS (3 * SECOND_NS)
#define SLOW_SILENCE_NS (600 * SECOND_NS)

enum {
    POLL_MS = 200
};

/*
 * A commit must wait for the standbys, whatever the server's default. The timeouts free the locks
 * of a node that is frozen or cut off. The plans must not depend on statistics, which lag behind.
 */
#define SESSION_SETTINGS                                                                       \
    "DO $$ BEGIN IF NOT current_setting('fsync')::boolean THEN"                                \
    "  RAISE 'fsync is off, so a power cut would lose commits; turn it on'; END IF; END $$;"   \
    "SELECT set_config('synchronous_commit', 'on', false)"                                     \
    "  WHERE current_setting('synchronous_commit') NOT IN ('on', 'remote_apply');"             \
    "SET client_min_messages = warning; SET default_transaction_isolation = 'read committed';" \
    "SET statement_timeout = 0; SET lock_timeout = '2s'; SET tcp_user_timeout = '10s';"        \
    "SET idle_in_transaction_session_timeout = '60s';"                                         \
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off;"       \
    "SET max_parallel_workers_per_gather = 0"

static void store_big_endian(char *to, uint64_t value, size_t width)
{
    for (; width > 0; value >>= 8)
        to[--width] = (char)value;
}

static void put_word(struct buffer *out, uint32_t value)
{
    char bytes[sizeof value];
    store_big_endian(bytes, value, sizeof bytes);
    put_bytes(out, bytes, sizeof bytes);
}

void parameters_add_bytes(struct parameters *parameters, struct span bytes)
{
    assert(parameters->count < PARAMETERS_MAX);
    parameters->values[parameters->count] = bytes.size > 0 ? bytes.data : "";
    parameters->sizes[parameters->count++] = (int)bytes.size;
}

void parameters_add_number(struct parameters *parameters, uint64_t number)
{
    char *bytes = parameters->numbers[parameters->count];
    store_big_endian(bytes, number, NUMBER_SIZE);
    parameters_add_bytes(parameters, (struct span){bytes, NUMBER_SIZE});
}

void array_begin(struct buffer *out, Oid element_type, uint32_t count)
{
    const uint32_t dimensions = 1;
    const uint32_t may_have_nulls = 1;
    const uint32_t first_index = 1;
    const uint32_t header[] = {dimensions, may_have_nulls, element_type, count, first_index};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put_word(out, header[i]);
}

void array_put_bytes(struct buffer *out, struct span bytes)
{
    put_word(out, bytes.size > 0 ? (uint32_t)bytes.size : UINT32_MAX);
    put_bytes(out, bytes.data, bytes.size);
}

void array_put_number(struct buffer *out, uint64_t number)
{
    char bytes[NUMBER_SIZE];
    store_big_endian(bytes, number, sizeof bytes);
    array_put_bytes(out, (struct span){bytes, sizeof bytes});
}

struct span column_bytes(const PGresult *row, int column)
{
    return (struct span){PQgetvalue(row, 0, column), (size_t)PQgetlength(row, 0, column)};
}

uint64_t column_number(const PGresult *row, int column)
{
    struct span bytes = column_bytes(row, column);
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.size; i++)
        number = number << 8 | (uint8_t)bytes.data[i];
    return number;
}

void postgres_disconnect(struct postgres *postgres)
{
    PQfinish(postgres->connection);
    postgres->connection = NULL;
    memset((void *)postgres->prepared, 0, sizeof postgres->prepared);
}

static playlog_result fail_with(const struct postgres *postgres, const char *message,
                                playlog_error *error)
{
    conninfo_explain(postgres->conninfo, message, error);
    return PLAYLOG_STORAGE;
}

static playlog_result check(const struct postgres *postgres, bool has_worked, playlog_error *error)
{
    if (has_worked) return PLAYLOG_OK;
    return fail_with(postgres, PQerrorMessage(postgres->connection), error);
}

/* Sends and receives until a result can be taken without waiting. */
static playlog_result await_result(struct postgres *postgres, bool is_slow, playlog_error *error)
{
    PGconn *connection = postgres->connection;
    int64_t silent_ns = 0;
    while (PQisBusy(connection)) {
        int unsent = PQflush(connection);
        TRY(check(postgres, unsent >= 0, error));
        if (!PQisBusy(connection)) break; /* Flushing may have read too. */
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        silent_ns = poll(&socket, 1, POLL_MS) > 0 ? 0 : silent_ns + POLL_MS * MILLISECOND_NS;
        bool is_patient = is_slow && !atomic_load(postgres->is_stopping);
        if (silent_ns >= (is_patient ? SLOW_SILENCE_NS : SILENCE_NS))
            return fail_with(postgres, "no answer; it may be waiting for a synchronous standby",
                             error);
        TRY(check(postgres, PQconsumeInput(connection), error));
    }
    return PLAYLOG_OK;
}

static playlog_result take_result(const struct postgres *postgres, const PGresult *result,
                                  struct row_reader reader, playlog_error *error)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_SINGLE_TUPLE && reader.take)
        return reader.take(reader.context, result, error);
    if (status != PGRES_FATAL_ERROR && status != PGRES_BAD_RESPONSE) return PLAYLOG_OK;
    /* The details of an error may quote a row. */
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    return fail_with(postgres, message ? message : PQresultErrorMessage(result), error);
}

static playlog_result take_results(struct postgres *postgres, bool is_slow,
                                   struct row_reader reader, playlog_error *error)
{
    for (;;) {
        TRY(await_result(postgres, is_slow, error));
        PGresult *result = PQgetResult(postgres->connection);
        if (!result) break;
        playlog_result taken = take_result(postgres, result, reader, error);
        PQclear(result);
        TRY(taken);
    }
    /* A wait for the standby that is cut short ends in a warning, and then in success. */
    if (!postgres->has_warning) return PLAYLOG_OK;
    return fail_with(postgres, "a warning leaves it open whether a standby has the commit", error);
}

static void note_warning(void *context, const PGresult *notice)
{
    struct postgres *postgres = context;
    const char *severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
    postgres->has_warning |= !severity || strcmp(severity, "WARNING") == 0;
}

static playlog_result send_command(struct postgres *postgres, const char *text, bool is_slow,
                                   playlog_error *error)
{
    TRY(check(postgres, PQsendQuery(postgres->connection, text), error));
    return take_results(postgres, is_slow, (struct row_reader){0}, error);
}

/* A former primary may accept connections and never commit, so each failure tries the next host. */
static playlog_result connect_if_needed(struct postgres *postgres, playlog_error *error)
{
    if (postgres->connection) return PLAYLOG_OK;
    postgres->connection = conninfo_connect(postgres->conninfo, postgres->failures);
    if (!postgres->connection) return fail_no_memory(error);
    TRY(check(postgres, PQstatus(postgres->connection) == CONNECTION_OK, error));
    TRY(check(postgres, PQsetnonblocking(postgres->connection, true) == 0, error));
    PQsetNoticeReceiver(postgres->connection, note_warning, postgres);
    postgres->has_warning = false;
    postgres->connected_ns = clock_steady_ns();
    return send_command(postgres, SESSION_SETTINGS, false, error);
}

static playlog_result prepare_once(struct postgres *postgres, const struct statement *statement,
                                   playlog_error *error)
{
    const struct statement **slot = postgres->prepared;
    while (*slot && *slot != statement)
        slot++;
    assert(slot < postgres->prepared + PREPARED_MAX - 1);
    if (*slot) return PLAYLOG_OK;
    *slot = statement;
    int is_sent = PQsendPrepare(postgres->connection, statement->name, statement->text, 0, NULL);
    TRY(check(postgres, is_sent, error));
    return take_results(postgres, statement->is_slow, (struct row_reader){0}, error);
}

static playlog_result run(struct postgres *postgres, const struct statement *statement,
                          const struct parameters *parameters, struct row_reader reader,
                          playlog_error *error)
{
    enum {
        BINARY = 1
    };
    int formats[PARAMETERS_MAX];
    for (size_t i = 0; i < PARAMETERS_MAX; i++)
        formats[i] = BINARY;
    TRY(connect_if_needed(postgres, error));
    if (statement->name) TRY(prepare_once(postgres, statement, error));
    PGconn *connection = postgres->connection;
    int is_sent = statement->name
                      ? PQsendQueryPrepared(connection, statement->name, parameters->count,
                                            parameters->values, parameters->sizes, formats, BINARY)
                      : PQsendQueryParams(connection, statement->text, parameters->count, NULL,
                                          parameters->values, parameters->sizes, formats, BINARY);
    TRY(check(postgres, is_sent && PQsetSingleRowMode(connection), error));
    return take_results(postgres, statement->is_slow, reader, error);
}

static playlog_result drop_if_failed(struct postgres *postgres, playlog_result result)
{
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    postgres_disconnect(postgres);
    postgres->failures++;
    return result;
}

playlog_result postgres_run(struct postgres *postgres, const struct statement *statement,
                            const struct parameters *parameters, struct row_reader reader,
                            playlog_error *error)
{
    static const struct parameters none;
    return drop_if_failed(postgres,
                          run(postgres, statement, parameters ? parameters : &none, reader, error));
}

static playlog_result take_number(void *number, const PGresult *row, playlog_error *error)
{
    (void)error;
    *(uint64_t *)number = column_number(row, 0);
    return PLAYLOG_OK;
}

playlog_result postgres_ask(struct postgres *postgres, const struct statement *statement,
                            const struct parameters *parameters, uint64_t *answer,
                            playlog_error *error)
{
    *answer = 0;
    return postgres_run(postgres, statement, parameters, (struct row_reader){take_number, answer},
                        error);
}

playlog_result postgres_command(struct postgres *postgres, const char *text, playlog_error *error)
{
    playlog_result result = connect_if_needed(postgres, error);
    if (result == PLAYLOG_OK) result = send_command(postgres, text, true, error);
    return drop_if_failed(postgres, result);
}
