/* A node founds a cluster in an empty database, or else joins the one that is there. */
#include "engine/history/history.h"
#include "io/log/changes.h"
#include "io/system.h"
#include "service/cluster/state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LAYOUT = 1, /* It names the shape of the tables. */
    OLDEST_POSTGRES = 120000,
};

#define CREATE_TABLES                                                                   \
    "CREATE TABLE playlog_lease (layout bigint NOT NULL, secret bytea NOT NULL,"        \
    "  version bigint NOT NULL, hash bytea NOT NULL, head bytea NOT NULL,"              \
    "  epoch bigint NOT NULL DEFAULT 0, holder bigint NOT NULL DEFAULT 0,"              \
    "  address text NOT NULL DEFAULT '', expires timestamptz NOT NULL DEFAULT now(),"   \
    "  confirmed bigint NOT NULL, rewritten bigint NOT NULL DEFAULT 0);"                \
    "CREATE TABLE playlog_epochs (epoch bigint PRIMARY KEY, version bigint NOT NULL,"   \
    "  address text NOT NULL, began timestamptz NOT NULL);"                             \
    "CREATE TABLE playlog_nodes (address text PRIMARY KEY, seen timestamptz NOT NULL);" \
    "CREATE TABLE playlog_records (kind \"char\" NOT NULL, number bigint NOT NULL,"     \
    "  version bigint NOT NULL, frame bytea);"                                          \
    "ALTER TABLE playlog_records " FRAME_SETTINGS

/* Indexing a full table takes less time than filling an indexed one. */
#define CREATE_INDEXES                                            \
    "ALTER TABLE playlog_records ADD PRIMARY KEY (kind, number);" \
    "CREATE INDEX ON playlog_records (version)"

static const struct statement read_server = {
    .text = "SELECT current_setting('server_version_num')::int,"
            " current_setting('synchronous_standby_names') <> '',"
            " to_regclass('playlog_lease') IS NOT NULL"};

static const struct statement read_secret = {.text = "SELECT layout, secret FROM playlog_lease"};

static const struct statement insert_records = {
    "insert_records",
    "INSERT INTO playlog_records SELECT kind, number, 1, frame"
    " FROM unnest($1::\"char\"[], $2::bigint[], $3::bytea[]) AS given (kind, number, frame)",
    true};

static const struct statement insert_lease = {
    .text = "INSERT INTO playlog_lease (layout, secret, confirmed, version, hash, head)"
            " VALUES ($1, $2, $3, $4, $5, $6)"};

struct database {
    uint64_t version;
    bool has_standby;
    bool has_tables;
};

static playlog_result take_server_row(void *database, const PGresult *row, playlog_error *error)
{
    (void)error;
    *(struct database *)database =
        (struct database){column_number(row, 0), column_number(row, 1), column_number(row, 2)};
    return PLAYLOG_OK;
}

static playlog_result inspect_database(struct cluster *cluster, struct database *database,
                                       playlog_error *error)
{
    TRY(postgres_run(&cluster->keeping, &read_server, NULL,
                     (struct row_reader){take_server_row, database}, error));
    if (database->version >= OLDEST_POSTGRES) return PLAYLOG_OK;
    return fail(error, PLAYLOG_STORAGE, "a cluster needs PostgreSQL 12 or later");
}

static playlog_result upload_records(void *context, struct span records, playlog_error *error)
{
    struct cluster *cluster = context;
    struct parameters parameters = {0};
    struct record_arrays arrays = {0};
    playlog_result result = parameters_add_records(&parameters, records, &arrays)
                                ? postgres_run(&cluster->keeping, &insert_records, &parameters,
                                               (struct row_reader){0}, error)
                                : fail_no_memory(error);
    record_arrays_free(&arrays);
    return result;
}

static playlog_result create_lease(struct cluster *cluster, const struct log_head *head,
                                   playlog_error *error)
{
    char secret[CLUSTER_SECRET_SIZE];
    random_bytes(secret, sizeof secret);
    struct parameters parameters = {0};
    struct record_arrays arrays = {0};
    parameters_add_number(&parameters, LAYOUT);
    parameters_add_bytes(&parameters, (struct span){secret, sizeof secret});
    parameters_add_number(&parameters, head->position);
    playlog_result result = parameters_add_head(&parameters, *head, &arrays)
                                ? postgres_run(&cluster->keeping, &insert_lease, &parameters,
                                               (struct row_reader){0}, error)
                                : fail_no_memory(error);
    record_arrays_free(&arrays);
    return result;
}

/* A copy at version 1 is from a founding that was cut short, or after which nothing was written. */
static playlog_result check_founder(struct log *log, struct log_head *head, playlog_error *error)
{
    bool is_served = false;
    TRY(log_read_head(log, head, error));
    TRY(history_is_served(log, &is_served, error));
    if (!is_served && head->position > 0)
        return fail(error, PLAYLOG_INVALID_OPERATION, "%s is a game's store, not a server's",
                    log_directory(log));
    if (head->replica.version <= 1) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "%s is a copy of a cluster's log, and this database has none; check --postgres, or "
                "start a new cluster on a store that playlog backup has made of the newest copy",
                log_directory(log));
}

/* A mistyped folder or database also founds a cluster, so say what it begins with. */
static void announce_founding(const struct cluster *cluster, uint64_t events)
{
    char news[PLAYLOG_MESSAGE_SIZE];
    (void)snprintf(news, sizeof news,
                   "the database was empty, so a new cluster begins with the %" PRIu64
                   " events of %s",
                   events, log_directory(cluster->log));
    cluster->options.announce(cluster->options.context, news);
}

/* It is one transaction, so the database has all of the store or none. */
static playlog_result move_in(struct cluster *cluster, playlog_error *error)
{
    struct log_head before;
    struct log_head head;
    TRY(check_founder(cluster->log, &before, error));
    TRY(postgres_command(&cluster->keeping, "BEGIN;" CREATE_TABLES, error));
    TRY(log_export(cluster->log, upload_records, cluster, error));
    TRY(postgres_command(&cluster->keeping, CREATE_INDEXES, error));
    uint64_t id = 0;
    random_bytes(&id, sizeof id);
    TRY(log_become_replica(cluster->log, id | 1, &head, error));
    if (head.transaction != before.transaction + 1)
        return fail(error, PLAYLOG_STORAGE, "%s was written to while it moved in; start again",
                    log_directory(cluster->log));
    TRY(create_lease(cluster, &head, error));
    TRY(postgres_command(&cluster->keeping, "COMMIT", error));
    announce_founding(cluster, head.position);
    return PLAYLOG_OK;
}

/* If nodes start together, one creates the tables, and the others fail to and then find them. */
static playlog_result found(struct cluster *cluster, playlog_error *error)
{
    TRY(log_open_served(cluster->options.store, &cluster->log, error));
    playlog_result result = move_in(cluster, error);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    postgres_disconnect(&cluster->keeping);
    struct database database = {0};
    playlog_error ignored;
    inspect_database(cluster, &database, &ignored);
    return database.has_tables ? PLAYLOG_OK : result;
}

static playlog_result take_secret(void *node, const PGresult *row, playlog_error *error)
{
    struct span secret = column_bytes(row, 1);
    if (column_number(row, 0) != LAYOUT || secret.size != CLUSTER_SECRET_SIZE)
        return fail(error, PLAYLOG_NEWER_FORMAT,
                    "a later version of playlogd has made the database's tables");
    memcpy(((struct node *)node)->secret, secret.data, secret.size);
    return PLAYLOG_OK;
}

static playlog_result open_copy(struct cluster *cluster, playlog_error *error)
{
    const char *store = cluster->options.store;
    playlog_result result = log_create(store, records_download, cluster, error);
    bool had_store = result == PLAYLOG_INVALID_OPERATION;
    if (!had_store) TRY(result);
    return log_open_served(store, &cluster->log, error);
}

playlog_result cluster_join(struct cluster *cluster, playlog_error *error)
{
    struct database database = {0};
    TRY(inspect_database(cluster, &database, error));
    if (!database.has_tables) TRY(found(cluster, error));
    TRY(postgres_run(&cluster->keeping, &read_secret, NULL,
                     (struct row_reader){take_secret, &cluster->node}, error));
    if (!cluster->log) TRY(open_copy(cluster, error));

    struct log_head own;
    TRY(log_read_head(cluster->log, &own, error));
    if (own.replica.cluster == 0 && own.position > 0)
        return fail(
            error, PLAYLOG_INVALID_OPERATION,
            "the database has a log already, and %s is not a copy of it; only the first "
            "node moves a store in, so keep this store, and either start the first node on it "
            "with an empty database, or give this node another, empty folder",
            log_directory(cluster->log));
    TRY(records_fetch(cluster, error));
    if (database.has_standby) return PLAYLOG_OK;
    playlog_error warning;
    error_format(&warning, PLAYLOG_STORAGE,
                 "PostgreSQL has no synchronous standby, so a failover may lose commits");
    cluster_report(cluster, &warning);
    return PLAYLOG_OK;
}
