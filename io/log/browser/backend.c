/*
 * In a browser, a store's records are in memory, and their changes are in a journal. A transaction
 * is always undone, and its changes come back from the journal once they are durable, as those of
 * other tabs do.
 */
#include "io/log/browser/journal.h"
#include "io/log/changes.h"
#include "io/log/disk/purge.h"
#include "io/log/record_table.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    /* A change is a record's kind, number and value, which a removal lacks. Or it is this byte. */
    CHANGE_CLEARS = 0,
    REASON_SIZE = 256,
};

struct browser_log {
    struct table_log base;
    journal_handle journal;
    struct buffer incoming; /* These changes have come from the journal, and are not yet applied. */
    struct buffer outgoing;
    bool defers;
    uint32_t users;
    struct browser_log *next;
};

static struct browser_log *open_logs;

static struct browser_log *browser_of(const struct log *log)
{
    return (struct browser_log *)log;
}

static void put_change(struct buffer *out, struct record record)
{
    put_byte(out, (uint8_t)record.kind);
    put_varint(out, record.number);
    put_span(out, record.value);
}

static playlog_result apply_incoming(struct browser_log *browser, playlog_error *error)
{
    struct record_table *table = &browser->base.table;
    for (struct reader changes = reader_of(buffer_span(&browser->incoming)); changes.left > 0;) {
        struct record record = {.kind = (enum record_kind)get_fixed(&changes, 1)};
        if ((int)record.kind == CHANGE_CLEARS) {
            record_table_free(table);
            continue;
        }
        record.number = get_varint(&changes);
        record.value = get_span(&changes);
        if (changes.failed)
            return fail_damaged(&browser->base.log, error, "%s", "an entry is cut short");
        bool has_memory = record_table_set(table, record);
        record_table_keep(table);
        if (!has_memory) return fail_no_memory(error);
    }
    return PLAYLOG_OK;
}

/* After a failure the changes stay, and applying them a second time does no harm. */
static playlog_result catch_up(struct browser_log *browser, playlog_error *error)
{
    struct buffer *incoming = &browser->incoming;
    size_t size = journal_unread_size(browser->journal);
    if (size > 0) {
        if (!buffer_reserve(incoming, size)) {
            buffer_rewind(incoming, incoming->size);
            return fail_no_memory(error);
        }
        journal_read(browser->journal, incoming->data + incoming->size);
        incoming->size += size;
    }
    TRY(apply_incoming(browser, error));
    buffer_free(incoming);
    return PLAYLOG_OK;
}

static enum commit_outcome take_outcome(const struct log *log, uint32_t ticket, const char *action,
                                        playlog_error *error)
{
    char reason[REASON_SIZE] = "another tab came first";
    enum commit_outcome outcome = journal_outcome(ticket, reason, sizeof reason);
    if (outcome == COMMIT_FAILED || outcome == COMMIT_OVERTAKEN)
        error_format(error, PLAYLOG_STORAGE, "cannot %s the store %s: %s", action,
                     log_directory(log), reason);
    return outcome;
}

static enum commit_outcome await_outcome(const struct log *log, uint32_t ticket, const char *action,
                                         playlog_error *error)
{
    journal_await(ticket);
    return take_outcome(log, ticket, action, error);
}

static playlog_result start_rewrite(struct browser_log *browser, bool erases, uint32_t *ticket,
                                    playlog_error *error)
{
    TRY(catch_up(browser, error));
    const struct record_table *table = &browser->base.table;
    struct buffer all = {0};
    put_byte(&all, CHANGE_CLEARS);
    for (uint32_t i = 0; i < table->records.count; i++)
        put_change(&all, table->records.items[i]);
    playlog_result result = all.failed ? fail_no_memory(error) : PLAYLOG_OK;
    if (result == PLAYLOG_OK)
        *ticket = journal_rewrite(browser->journal, all.data, all.size, erases);
    buffer_free(&all);
    return result;
}

/* Nobody waits for this, and if it fails the journal only stays long. */
static void shorten_journal(struct browser_log *browser)
{
    uint32_t ticket = 0;
    playlog_error ignored;
    if (journal_is_long(browser->journal) &&
        start_rewrite(browser, false, &ticket, &ignored) == PLAYLOG_OK)
        journal_drop_ticket(ticket);
}

static void begin_deferring(struct log *log)
{
    browser_of(log)->defers = true;
}

static uint32_t send_outgoing(struct log *log, bool has_files)
{
    struct browser_log *browser = browser_of(log);
    struct buffer *outgoing = &browser->outgoing;
    uint32_t ticket = journal_append(browser->journal, outgoing->data, outgoing->size, has_files,
                                     browser->defers);
    buffer_free(outgoing);
    browser->defers = false;
    return ticket;
}

static enum commit_outcome poll_commit(struct log *log, uint32_t ticket, bool waits,
                                       playlog_error *error)
{
    if (waits) journal_await(ticket);
    enum commit_outcome outcome = take_outcome(log, ticket, "write to", error);
    if (outcome == COMMIT_DURABLE) shorten_journal(browser_of(log));
    return outcome;
}

static void work_while_hidden(struct log *log, void (*work)(void *context), void *context)
{
    journal_work_while_hidden(browser_of(log)->journal, work, context);
}

static playlog_result begin(struct transaction *transaction, bool writes)
{
    (void)writes;
    return catch_up(browser_of(transaction->log), transaction->error);
}

static playlog_result accept_head(struct transaction *transaction)
{
    transaction->id = transaction->head.transaction + 1;
    transaction->log->scrubs = transaction->head.scrubs; /* There are no pages to drop. */
    return PLAYLOG_OK;
}

static playlog_result commit(struct transaction *transaction)
{
    struct log *log = transaction->log;
    struct browser_log *browser = browser_of(log);
    struct record_table *table = &browser->base.table;
    for (uint32_t i = 0; i < table->changes.count; i++) {
        struct record_change change = table->changes.items[i];
        if (change.is_removal) change.record.value.size = 0;
        put_change(&browser->outgoing, change.record);
    }
    record_table_undo(table);
    if (browser->outgoing.failed) {
        buffer_free(&browser->outgoing);
        return fail_no_memory(transaction->error);
    }
    if (browser->defers) return PLAYLOG_OK;

    enum commit_outcome outcome =
        await_outcome(log, send_outgoing(log, true), "write to", transaction->error);
    transaction->is_overtaken = outcome == COMMIT_OVERTAKEN;
    return outcome == COMMIT_DURABLE ? PLAYLOG_OK : PLAYLOG_STORAGE;
}

static void end(struct transaction *transaction)
{
    record_table_undo(&browser_of(transaction->log)->base.table);
}

static void destroy(struct browser_log *browser)
{
    playlog_error ignored;
    await_outcome(&browser->base.log, journal_close(browser->journal), "close", &ignored);
    record_table_free(&browser->base.table);
    buffer_free(&browser->incoming);
    free(browser);
}

static void release(struct log *log)
{
    struct browser_log *browser = browser_of(log);
    if (--browser->users > 0) return;
    struct browser_log **link = &open_logs;
    while (*link != browser)
        link = &(*link)->next;
    *link = browser->next;
    destroy(browser);
}

static const struct backend browser_backend = {
    .begin = begin,
    .commit = commit,
    .end = end,
    .accept_head = accept_head,
    .seek = table_log_seek,
    .next = table_log_next,
    .put = table_log_put,
    .remove = table_log_remove,
    .close = release,
    .deferral =
        &(const struct deferral){begin_deferring, send_outgoing, poll_commit, work_while_hidden},
};

static playlog_result load(struct browser_log *browser, enum log_opening opening,
                           playlog_error *error)
{
    struct log *log = &browser->base.log;
    const struct record_table *table = &browser->base.table;
    uint32_t ticket = journal_open(log_directory(log), &browser->journal);
    if (await_outcome(log, ticket, "open", error) != COMMIT_DURABLE) return PLAYLOG_STORAGE;
    TRY(catch_up(browser, error));
    if (table->records.count > 0) return PLAYLOG_OK;
    if (opening != LOG_CREATE)
        return fail(error, PLAYLOG_NOT_FOUND, "there is no playlog store in %s",
                    log_directory(log));

    /* Another tab may create it first. */
    playlog_result created = log_format(log, error);
    TRY(catch_up(browser, error));
    return table->records.count > 0 ? PLAYLOG_OK : created;
}

static playlog_result open_first(const struct path *directory, enum log_opening opening,
                                 struct browser_log **opened, playlog_error *error)
{
    struct browser_log *browser = calloc(1, sizeof *browser);
    if (!browser) return fail_no_memory(error);
    browser->base.log.backend = &browser_backend;
    browser->base.log.directory = *directory;
    playlog_result result = load(browser, opening, error);
    if (result != PLAYLOG_OK) {
        destroy(browser);
        return result;
    }
    browser->next = open_logs;
    *opened = open_logs = browser;
    return PLAYLOG_OK;
}

playlog_result log_open(const char *directory, enum log_opening opening, struct log **log,
                        playlog_error *error)
{
    *log = NULL;
    struct path resolved;
    TRY(system_start(error));
    TRY(directory_create(directory, error));
    TRY(path_resolve(directory, &resolved, error));
    struct browser_log *found = open_logs;
    while (found && strcmp(log_directory(&found->base.log), resolved.text) != 0)
        found = found->next;
    if (!found) TRY(open_first(&resolved, opening, &found, error));
    found->users++;
    *log = &found->base.log;
    return PLAYLOG_OK;
}

playlog_result log_scrub(struct log *log, playlog_error *error)
{
    /* This commit also saves what has been done to the files. */
    TRY(log_count_scrub(log, error));
    for (;;) {
        uint32_t ticket = 0;
        TRY(start_rewrite(browser_of(log), true, &ticket, error));
        enum commit_outcome outcome = await_outcome(log, ticket, "rewrite", error);
        if (outcome != COMMIT_OVERTAKEN)
            return outcome == COMMIT_DURABLE ? PLAYLOG_OK : PLAYLOG_STORAGE;
    }
}
