/* The commands import cna and export cna. */
#include "replay/commands.h"

#include "engine/cna/export.h"
#include "engine/cna/layout.h"
#include "events/util/calendar.h"
#include "replay/cna/zone.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"
#include "replay/store/writing.h"

#include <inttypes.h>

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

static void print_counts(const char *label, playlog_cna_counts counts)
{
    print_fact(label,
               "%" PRIu64 " added, %" PRIu64 " already there, %" PRIu64
               " kept as the store has them",
               counts.added, counts.present, counts.kept);
}

static void print_report(const playlog_cna_report *report)
{
    for (uint32_t i = 0; i < report->problem_count; i++) {
        const playlog_cna_problem *problem = report->problems[i];
        print_line(NOTABLE, "Skipped a %s: %s", loss_words[problem->loss], problem->message);
    }
    print_fact("Files", "%" PRIu32 " read, %" PRIu32 " unreadable", report->files_read,
               report->files_unreadable);
    print_fact("Profiles", "%" PRIu32 " added", report->profiles_added);
    print_counts("Awards", report->awards);
    print_counts("Ratings", report->ratings);
}

static playlog_result show_report(bool as_json, const playlog_cna_report *report,
                                  playlog_error *error)
{
    if (as_json) {
        put_report(begin_document(), report);
        end_document();
    } else {
        print_report(report);
    }
    if (report->files_unreadable == 0) return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED,
                "%" PRIu32 " of the files could not be imported; the others were",
                report->files_unreadable);
}

playlog_result command_import_cna(const struct invocation *call, playlog_error *error)
{
    const char *directory = call->arguments[0];
    struct zone zone;
    TRY(choose_zone(call->options.zone, &zone, error));
    if (directory[0] == '\0' || !cna_is_root(directory))
        return fail(error, PLAYLOG_NOT_FOUND,
                    "%s has neither " CNA_SERVICES_FOLDER "/ nor " CNA_PROFILES_FILE
                    "; name the folder that holds them",
                    directory);

    playlog_cna_options options = {sizeof options, directory, call->options.zone ? to_utc : NULL,
                                   &zone};
    playlog_cna_report *report = NULL;
    playlog_client *client = NULL;
    TRY(writing_open(&call->options, &client, error));
    progress_start("Importing", 0);
    playlog_result result = playlog_import_cna(client, &options, &report);
    progress_stop();
    result = writing_close(client, writing_explain(client, result, error), error);
    if (result == PLAYLOG_OK) result = show_report(call->options.json, report, error);
    playlog_free(report);
    return result;
}

static void show_totals(bool as_json, const struct cna_export_totals *totals)
{
    if (!as_json) {
        print_fact("Files", "%" PRIu32, totals->files);
        print_fact("Profiles", "%" PRIu32, totals->profiles);
        print_fact("Awards", "%" PRIu64, totals->awards);
        print_fact("Ratings", "%" PRIu64, totals->ratings);
        return;
    }
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_uint(json_key(json, "files"), totals->files);
    json_put_uint(json_key(json, "profiles"), totals->profiles);
    json_put_uint(json_key(json, "awards"), totals->awards);
    json_put_uint(json_key(json, "ratings"), totals->ratings);
    json_end_object(json);
    end_document();
}

static playlog_result export_state(const struct invocation *call, struct store *store,
                                   playlog_error *error)
{
    struct zone zone;
    TRY(choose_zone(call->options.zone, &zone, error));
    struct cna_export_options options = {
        .directory = call->arguments[0],
        .roster_file = store->locations.roster.text,
        .today = day_of(store->now),
        .to_local = to_local,
        .to_local_user = &zone,
    };
    struct cna_export_totals totals;
    TRY(cna_export(&store->state, &options, &totals, error));
    show_totals(call->options.json, &totals);
    return PLAYLOG_OK;
}

playlog_result command_export_cna(const struct invocation *call, playlog_error *error)
{
    return read_state(call, export_state, error);
}
