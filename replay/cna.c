#include "replay/cna.h"

#include "engine/cna/export.h"
#include "engine/cna/layout.h"
#include "engine/history/history.h"
#include "events/calendar.h"
#include "io/files/characters.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <errno.h>
#include <inttypes.h>
#include <playlog/cna.h>
#include <stdlib.h>
#include <time.h>

#define ZONE_DIRECTORY "/usr/share/zoneinfo"
#define ZONE_FILE_MAGIC "TZif"

enum {
    ZONE_FILE_MAX = 1 << 20,
    OFFSET_MINUTES_MAX = 14 * 60
};

/* Zero is the process's time zone. */
struct zone {
    bool is_fixed;
    playlog_ticks offset;
};

static playlog_ticks offset_at(const struct zone *zone, playlog_ticks utc)
{
    if (zone->is_fixed) return zone->offset;
    time_t seconds =
        utc / PLAYLOG_TICKS_PER_SECOND - PLAYLOG_TICKS_UNIX_EPOCH / PLAYLOG_TICKS_PER_SECOND;
    struct tm local = {0};
    localtime_r(&seconds, &local);
    return local.tm_gmtoff * PLAYLOG_TICKS_PER_SECOND;
}

static playlog_ticks to_local(playlog_ticks utc, void *zone)
{
    return utc + offset_at(zone, utc);
}

/*
 * In an hour that the clocks repeat or skip, the offset from before the change holds. mktime is no
 * use here: its answer for such an hour depends on the calls before.
 */
static playlog_ticks to_utc(playlog_ticks local, void *zone)
{
    playlog_ticks as_before = local - offset_at(zone, local - TICKS_PER_DAY);
    playlog_ticks as_after = local - offset_at(zone, local + TICKS_PER_DAY);
    bool is_after = to_local(as_before, zone) != local && to_local(as_after, zone) == local;
    return is_after ? as_after : as_before;
}

static bool read_two_digits(const char *text, int *number)
{
    if (!is_made_of((struct span){text, 2}, ASCII_DIGITS, 2, 2)) return false;
    *number = (text[0] - '0') * 10 + (text[1] - '0');
    return true;
}

static bool read_offset(const char *text, playlog_ticks *offset)
{
    int hours = 0;
    int minutes = 0;
    if (strlen(text) != strlen("+00:00") || !is_one_of(text[0], "+-") || text[3] != ':')
        return false;
    if (!read_two_digits(text + 1, &hours) || !read_two_digits(text + 4, &minutes)) return false;
    if (minutes >= 60 || hours * 60 + minutes > OFFSET_MINUTES_MAX) return false;
    *offset = (hours * 60 + minutes) * 60 * PLAYLOG_TICKS_PER_SECOND;
    if (text[0] == '-') *offset = -*offset;
    return true;
}

/* The C library would take an unknown name for UTC, and say nothing. */
static bool is_zone_file(const char *path)
{
    struct buffer content = {0};
    playlog_error ignored;
    size_t magic_size = strlen(ZONE_FILE_MAGIC);
    bool is_zone = file_read(path, ZONE_FILE_MAX, &content, &ignored) == PLAYLOG_OK &&
                   content.size >= magic_size &&
                   memcmp(content.data, ZONE_FILE_MAGIC, magic_size) == 0;
    buffer_free(&content);
    return is_zone;
}

static playlog_result enter_named_zone(const char *name, playlog_error *error)
{
    const char *directory = environment_get("TZDIR");
    struct path file;
    TRY(path_format(&file, error, "%s/%s", directory ? directory : ZONE_DIRECTORY, name));
    if (!is_zone_file(file.text))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "the zone %s is unknown; give UTC, an offset such as +02:00, or a name such "
                    "as Europe/Prague",
                    json_quote(span_of(name)).text);
    return setenv("TZ", file.text, 1) == 0 ? PLAYLOG_OK : fail_no_memory(error);
}

/* NULL is the machine's zone. */
static playlog_result choose_zone(const char *text, struct zone *zone, playlog_error *error)
{
    *zone = (struct zone){0};
    if (text) zone->is_fixed = strcmp(text, "UTC") == 0 || read_offset(text, &zone->offset);
    if (text && !zone->is_fixed) TRY(enter_named_zone(text, error));
    tzset();
    return PLAYLOG_OK;
}

/* Prints the writer's document as one line, and frees its buffer. */
static playlog_result print_json(FILE *out, struct buffer *text, playlog_error *error)
{
    put_byte(text, '\n');
    playlog_result result = PLAYLOG_OK;
    if (text->failed)
        result = fail_no_memory(error);
    else if (fwrite(text->data, 1, text->size, out) != text->size)
        result = fail_system(error, errno, "write", "the report");
    buffer_free(text);
    return result;
}

static const char *const loss_words[] = {
    [PLAYLOG_CNA_FILE] = "file",
    [PLAYLOG_CNA_RECORD] = "record",
    [PLAYLOG_CNA_COLUMN] = "column",
};

static void put_counts(struct json_writer *json, playlog_cna_counts counts)
{
    json_begin_object(json);
    json_put_uint(json_key(json, "added"), counts.added);
    json_put_uint(json_key(json, "present"), counts.present);
    json_put_uint(json_key(json, "kept"), counts.kept);
    json_end_object(json);
}

static void put_report(struct json_writer *json, const playlog_cna_report *report)
{
    json_begin_object(json);
    json_put_uint(json_key(json, "filesRead"), report->files_read);
    json_put_uint(json_key(json, "filesUnreadable"), report->files_unreadable);
    json_put_uint(json_key(json, "profilesAdded"), report->profiles_added);
    put_counts(json_key(json, "awards"), report->awards);
    put_counts(json_key(json, "ratings"), report->ratings);
    json_begin_array(json_key(json, "skipped"));
    for (uint32_t i = 0; i < report->problem_count; i++) {
        const playlog_cna_problem *problem = report->problems[i];
        json_begin_object(json);
        json_put_text(json_key(json, "what"), loss_words[problem->loss]);
        json_put_text(json_key(json, "file"), problem->file);
        json_put_uint(json_key(json, "entry"), problem->entry);
        json_put_text(json_key(json, "message"), problem->message);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void print_counts(FILE *out, const char *label, playlog_cna_counts counts)
{
    (void)fprintf(out,
                  "%-9s %" PRIu64 " added, %" PRIu64 " already there, %" PRIu64
                  " kept as the store has them\n",
                  label, counts.added, counts.present, counts.kept);
}

static playlog_result print_report(const struct cna_request *request,
                                   const playlog_cna_report *report, playlog_error *error)
{
    FILE *out = request->out;
    if (request->as_json) {
        struct buffer text = {0};
        struct json_writer json = json_writer_of(&text, JSON_COMPACT);
        put_report(&json, report);
        return print_json(out, &text, error);
    }
    for (uint32_t i = 0; i < report->problem_count; i++) {
        const playlog_cna_problem *problem = report->problems[i];
        (void)fprintf(out, "Skipped a %s: %s\n", loss_words[problem->loss], problem->message);
    }
    (void)fprintf(out, "Files     %" PRIu32 " read, %" PRIu32 " unreadable\n", report->files_read,
                  report->files_unreadable);
    (void)fprintf(out, "Profiles  %" PRIu32 " added\n", report->profiles_added);
    print_counts(out, "Awards", report->awards);
    print_counts(out, "Ratings", report->ratings);
    return PLAYLOG_OK;
}

static playlog_result import_in_session(const playlog_options *store,
                                        const playlog_cna_options *options,
                                        playlog_cna_report **report, playlog_error *error)
{
    playlog_client *client = NULL;
    TRY(playlog_open(store, &client, error));
    playlog_result result = playlog_import_cna(client, options, report);
    *error = *playlog_last_error(client);
    playlog_result closed = playlog_close(client);
    if (result != PLAYLOG_OK || closed == PLAYLOG_OK) return result;
    return fail(error, closed, "the import is saved, but the end of its session could not be");
}

playlog_result cna_import_command(const struct cna_request *request, const playlog_options *store,
                                  playlog_error *error)
{
    struct zone zone;
    TRY(choose_zone(request->zone, &zone, error));
    if (request->directory[0] == '\0' || !cna_is_root(request->directory))
        return fail(error, PLAYLOG_NOT_FOUND,
                    "%s has neither " CNA_SERVICES_FOLDER "/ nor " CNA_PROFILES_FILE
                    "; name the folder that holds them",
                    request->directory);

    playlog_cna_options options = {
        .size = sizeof options,
        .directory = request->directory,
        .to_utc = request->zone ? to_utc : NULL,
        .to_utc_user = &zone,
    };
    playlog_cna_report *report = NULL;
    playlog_result result = import_in_session(store, &options, &report, error);
    if (result == PLAYLOG_OK) result = print_report(request, report, error);
    if (result == PLAYLOG_OK && report->files_unreadable > 0)
        result = fail(error, PLAYLOG_DAMAGED,
                      "%" PRIu32 " of the files could not be imported; the others were",
                      report->files_unreadable);
    playlog_free(report);
    return result;
}

static playlog_result print_totals(const struct cna_request *request,
                                   const struct cna_export_totals *totals, playlog_error *error)
{
    if (!request->as_json) {
        (void)fprintf(request->out,
                      "Files     %" PRIu32 "\nProfiles  %" PRIu32 "\nAwards    %" PRIu64
                      "\nRatings   %" PRIu64 "\n",
                      totals->files, totals->profiles, totals->awards, totals->ratings);
        return PLAYLOG_OK;
    }
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    json_put_uint(json_key(&json, "files"), totals->files);
    json_put_uint(json_key(&json, "profiles"), totals->profiles);
    json_put_uint(json_key(&json, "awards"), totals->awards);
    json_put_uint(json_key(&json, "ratings"), totals->ratings);
    json_end_object(&json);
    return print_json(request->out, &text, error);
}

playlog_result cna_export_command(const struct cna_request *request, const struct locations *store,
                                  playlog_error *error)
{
    struct zone zone;
    TRY(choose_zone(request->zone, &zone, error));
    struct cna_export_options options = {
        .directory = request->directory,
        .roster_file = store->roster.text,
        .today = day_of(clock_now()),
        .to_local = to_local,
        .to_local_user = &zone,
    };

    struct history history = {.uses_snapshots = true};
    TRY(log_open(store->store.text, LOG_EXISTING, &history.log, error));
    struct state state = {0};
    struct cna_export_totals totals;
    playlog_result result = history_load(&history, LOG_END, &state, error);
    if (result == PLAYLOG_OK) result = cna_export(&state, &options, &totals, error);
    if (result == PLAYLOG_OK) result = print_totals(request, &totals, error);
    state_free(&state);
    log_close(history.log);
    return result;
}
