/*
 * PostgreSQL leaves the bytes of deleted rows in its pages, even after a VACUUM, and VACUUM FULL
 * would stop every write for as long as it takes. So the live records are copied to a new table in
 * short transactions. Writes wait only while that takes the last few changes, and the old one's
 * name.
 */
#include "io/system.h"
#include "service/cluster/state.h"

#include <inttypes.h>
#include <stdio.h>

#define BATCH_ROWS "1000"
#define PAUSE_NS (500 * MILLISECOND_NS)

enum {
    SQL_SIZE = 1024,
    SWAPS_MAX = 120, /* A new node's download, or a dump, keeps the old table for a while. */
};

/* A rewrite that was cut short has left its table, which may have text that has been erased since.
 */
#define DROP_LEFTOVERS                                                                           \
    "DO $$ DECLARE leftover regclass; BEGIN FOR leftover IN SELECT oid FROM pg_class"            \
    " WHERE relname LIKE 'playlog\\_rewrite\\_%' AND relkind = 'r' AND pg_table_is_visible(oid)" \
    " LOOP EXECUTE 'DROP TABLE ' || leftover; END LOOP; END $$"

/* A role that makes backups must still be able to read the table. The %s is the new one's name. */
#define COPY_GRANTS                                                               \
    "DO $$ DECLARE it record; BEGIN FOR it IN SELECT granted.* FROM pg_class,"    \
    " aclexplode(relacl) AS granted WHERE oid = 'playlog_records'::regclass"      \
    " LOOP EXECUTE 'GRANT ' || it.privilege_type || ' ON %s TO '"                 \
    " || CASE it.grantee WHEN 0 THEN 'PUBLIC' ELSE it.grantee::regrole::text END" \
    " || CASE WHEN it.is_grantable THEN ' WITH GRANT OPTION' ELSE '' END; END LOOP; END $$;"

/* The table's name is random, so that no other node's rewrite can put it in place unfinished. */
struct rewrite {
    struct cluster *cluster;
    char table[40];
    struct log_head head; /* The table lacks at most what has changed since this. */
    playlog_error *error;
};

static playlog_result create_table(const struct rewrite *job)
{
    char sql[SQL_SIZE];
    (void)snprintf(sql, sizeof sql,
                   "CREATE TABLE %s (LIKE playlog_records INCLUDING ALL);"
                   "ALTER TABLE %s " FRAME_SETTINGS,
                   job->table, job->table);
    TRY(postgres_command(&job->cluster->rewriting, DROP_LEFTOVERS, job->error));
    return postgres_command(&job->cluster->rewriting, sql, job->error);
}

static playlog_result check_running(const struct rewrite *job)
{
    if (!atomic_load(&job->cluster->is_stopping)) return PLAYLOG_OK;
    return fail(job->error, PLAYLOG_NOT_AVAILABLE, "the node is stopping");
}

static playlog_result copy_kind(const struct rewrite *job, enum record_kind kind)
{
    char sql[SQL_SIZE];
    (void)snprintf(sql, sizeof sql,
                   "WITH copied AS (INSERT INTO %s SELECT * FROM playlog_records WHERE kind = '%c'"
                   "  AND number > $1::bigint ORDER BY number LIMIT " BATCH_ROWS
                   " RETURNING number)"
                   " SELECT max(number) FROM copied HAVING count(*) = " BATCH_ROWS,
                   job->table, (char)kind);
    struct statement copy = {.text = sql, .is_slow = true};
    uint64_t last = 0;
    do {
        struct parameters parameters = {0};
        parameters_add_number(&parameters, last);
        TRY(check_running(job));
        TRY(postgres_ask(&job->cluster->rewriting, &copy, &parameters, &last, job->error));
    } while (last != 0);
    return PLAYLOG_OK;
}

/* Takes over the changes since `head`, between two commands, in one transaction. */
static playlog_result catch_up(struct rewrite *job, const char *before, const char *after)
{
    char sql[2 * SQL_SIZE];
    struct log_head next;
    TRY(log_read_head(job->cluster->log, &next, job->error));
    (void)snprintf(sql, sizeof sql,
                   "%s INSERT INTO %s SELECT * FROM playlog_records WHERE version > %" PRIu64
                   " ON CONFLICT (kind, number)"
                   " DO UPDATE SET version = excluded.version, frame = excluded.frame;"
                   "DELETE FROM %s AS copy WHERE kind = 'c' AND number > %" PRIu64 " AND NOT EXISTS"
                   " (SELECT FROM playlog_records WHERE kind = 'c' AND number = copy.number); %s",
                   before, job->table, job->head.replica.version, job->table,
                   job->head.packed_through, after);
    TRY(postgres_command(&job->cluster->rewriting, sql, job->error));
    job->head = next;
    return PLAYLOG_OK;
}

/* Appends queue behind the wait for the lock, so that must be short. */
static playlog_result swap(struct rewrite *job, uint64_t erasures)
{
    char sql[SQL_SIZE];
    (void)snprintf(sql, sizeof sql,
                   COPY_GRANTS
                   "DROP TABLE playlog_records; ALTER TABLE %s RENAME TO playlog_records;"
                   "SET LOCAL lock_timeout = '2s';"
                   "UPDATE playlog_lease SET rewritten = greatest(rewritten, %" PRIu64 ")",
                   job->table, job->table, erasures);
    for (int tries = 1;; tries++) {
        TRY(catch_up(job, "", ""));
        TRY(catch_up(job, "", ""));
        playlog_result result =
            catch_up(job, "SET LOCAL lock_timeout = '50ms'; LOCK playlog_records;", sql);
        if (result == PLAYLOG_OK || tries == SWAPS_MAX) return result;
        TRY(check_running(job));
        thread_pause(PAUSE_NS);
    }
}

playlog_result records_rewrite(struct cluster *cluster, const struct log_head *head,
                               playlog_error *error)
{
    struct rewrite job = {cluster, .head = *head, .error = error};
    uint64_t name = 0;
    random_bytes(&name, sizeof name);
    (void)snprintf(job.table, sizeof job.table, "playlog_rewrite_%016" PRIx64, name);
    TRY(create_table(&job));
    TRY(copy_kind(&job, RECORD_NAMES));
    TRY(copy_kind(&job, RECORD_NOTE));
    TRY(copy_kind(&job, RECORD_COMMITS));
    return swap(&job, head->replica.erasures);
}
