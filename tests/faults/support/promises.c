#include "tests/faults/support/promises.h"

#include "engine/corrections/forget.h"
#include "io/files/roster.h"
#include "io/log/files/snapshot.h"
#include "tests/faults/support/trace.h"

enum {
    PROMISES_MAX = 64
};

#define NEVER UINT32_MAX

struct promise {
    uint32_t point;
    struct digest head;
    const char *gamertag; /* It is NULL if there is no award. */
    const char *key;
};

static struct promise promises[PROMISES_MAX];
static uint32_t promise_count;
static struct promise backup = {.point = NEVER};

static struct {
    const char *gamertag;
    uint32_t begun_at;
    uint32_t done_at;
} erasure = {NULL, NEVER, NEVER};

void promise_award(struct log *log, const char *gamertag, const char *key)
{
    playlog_error error;
    struct log_head head;
    require(promise_count < PROMISES_MAX, "too many promises");
    require_ok(log_read_head(log, &head, &error));
    promises[promise_count++] = (struct promise){trace_length(), head.hash, gamertag, key};
}

void promise_history(struct log *log)
{
    promise_award(log, NULL, NULL);
}

void promise_backup(struct digest head)
{
    backup = (struct promise){.point = trace_length(), .head = head};
}

static void forget(void)
{
    playlog_error error;
    struct forgotten forgotten;
    struct locations locations = {.store = {STORE}, .roster = {STORE "/profiles.json"}};
    require_ok(forget_gamer(&locations, erasure.gamertag, &forgotten, &error));
}

void promise_to_forget(const char *gamertag)
{
    erasure.gamertag = gamertag;
    erasure.begun_at = trace_length();
    forget();
    erasure.done_at = trace_length();
}

uint32_t promises_made(void)
{
    return promise_count + (backup.point != NEVER) + (erasure.done_at != NEVER);
}

static bool has_log(const char *data_file)
{
    return file_status(data_file).kind != FILE_MISSING;
}

static void require_store(uint32_t point)
{
    uint32_t count = 0;
    while (count < promise_count && promises[count].point <= point)
        count++;
    if (count == 0 && !has_log(STORE "/data.mdb")) return;

    playlog_error error;
    struct roster roster;
    struct inspection inspection;
    require_ok(roster_read(STORE "/profiles.json", &roster, &error));
    inspection_start(&inspection, STORE, count ? &promises[count - 1].head : NULL);
    for (uint32_t i = 0; i < count; i++) {
        const char *gamertag = promises[i].gamertag;
        if (!gamertag) continue;
        if (point > erasure.begun_at && strcmp(gamertag, erasure.gamertag) == 0) continue;
        require_award(&inspection, gamertag, promises[i].key);
        require(roster_find(&roster, span_of(gamertag)), "the profile %s is missing", gamertag);
    }
    inspection_end(&inspection);
}

/* A backup that is there at all is whole. */
static void require_backup(uint32_t point)
{
    if (point < backup.point && !has_log(BACKUP "/data.mdb")) return;
    struct inspection inspection;
    inspection_start(&inspection, BACKUP, &backup.head);
    inspection_end(&inspection);
}

static void require_lacks(struct span bytes, struct span name, const char *place)
{
    for (size_t at = 0; at + name.size <= bytes.size; at++)
        require(!span_equal((struct span){bytes.data + at, name.size}, name),
                "the forgotten name is in %s", place);
}

/* Compression may hide a name from a search of the file. */
static void require_snapshot_lacks(struct span name)
{
    playlog_error error;
    struct log *log = NULL;
    struct buffer image = {0};
    require_ok(log_open(STORE, LOG_EXISTING, &log, &error));
    for (uint64_t at = LOG_END; (at = snapshot_read(log, at, &image)) > 0; at--)
        require_lacks(buffer_span(&image), name, "a snapshot");
    buffer_free(&image);
    log_close(log);
}

static void require_file_lacks(const char *path, struct span name)
{
    playlog_error error;
    struct buffer file = {0};
    require_ok(file_read(path, SIZE_MAX, &file, &error));
    require_lacks(buffer_span(&file), name, path);
    buffer_free(&file);
}

static void require_tree_lacks(const char *directory, struct span name)
{
    playlog_error error;
    struct listing listing;
    require_ok(directory_list(directory, &listing, &error));
    for (uint32_t i = 0; i < listing.names.count; i++) {
        struct path path;
        require_ok(path_format(&path, &error, "%s/%s", directory, listing.names.items[i]));
        if (file_status(path.text).kind == FILE_DIRECTORY)
            require_tree_lacks(path.text, name);
        else
            require_file_lacks(path.text, name);
    }
    listing_free(&listing);
}

/* An erasure that was cut off is finished by running it again. */
static void require_erasure(uint32_t point)
{
    if (point < erasure.done_at) forget();
    require_tree_lacks(STORE, span_of(erasure.gamertag));
    require_snapshot_lacks(span_of(erasure.gamertag));
    require_store(point);
}

void require_promises_kept(uint32_t point)
{
    require_store(point);
    require_backup(point);
    if (point > erasure.begun_at) require_erasure(point);
}
