/* The commands import cna and export cna. */
#include "replay/commands.h"

#include "engine/cna/export.h"
#include "engine/cna/layout.h"
#include "events/util/calendar.h"
#include "replay/cna/zone.h"
#include "replay/store/writing.h"

#include <inttypes.h>

static const char *const loss_words[] = {
    [PLAYLOG_CNA_FILE] = "file",
    [PLAYLOG_CNA_RECORD] = "record",
    [PLAYLOG_CNA_COLUMN] = "column",
};

static void show_counts(const char *label, const char *member, playlog_cna_counts counts)
{
    print_fact(label,
               "%" PRIu64 " added, %" PRIu64 " already there, %" PRIu64
               " kept as the store has them",
               counts.added, counts.present, counts.kept);
    begin_object(member);
    emit(uint, "added", counts.added);
    emit(uint, "present", counts.present);
    emit(uint, "kept", counts.kept);
    end_object();
}

static playlog_result show_report(const playlog_cna_report *report, playlog_error *error)
{
    for (uint32_t i = 0; i < report->problem_count; i++) {
        const playlog_cna_problem *problem = report->problems[i];
        print_line(NOTABLE, "Skipped a %s: %s", loss_words[problem->loss], problem->message);
    }
    print_fact("Files", "%" PRIu32 " read, %" PRIu32 " unreadable", report->files_read,
               report->files_unreadable);
    print_fact("Profiles", "%" PRIu32 " added", report->profiles_added);

    begin_object(NULL);
    emit(uint, "filesRead", report->files_read);
    emit(uint, "filesUnreadable", report->files_unreadable);
    emit(uint, "profilesAdded", report->profiles_added);
    show_counts("Awards", "awards", report->awards);
    show_counts("Ratings", "ratings", report->ratings);
    begin_array("skipped");
    for (uint32_t i = 0; i < report->problem_count; i++) {
        const playlog_cna_problem *problem = report->problems[i];
        begin_object(NULL);
        emit(text, "what", loss_words[problem->loss]);
        emit(text, "file", problem->file);
        emit(uint, "entry", problem->entry);
        emit(text, "message", problem->message);
        end_object();
    }
    end_array();
    end_object();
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
    playlog_result result =
        WITH_PROGRESS("Importing", playlog_import_cna(client, &options, &report));
    result = writing_close(client, writing_explain(client, result, error), error);
    if (result == PLAYLOG_OK) result = show_report(report, error);
    playlog_free(report);
    return result;
}

static void show_total(const char *label, const char *member, uint64_t total)
{
    print_fact(label, "%" PRIu64, total);
    emit(uint, member, total);
}

playlog_result command_export_cna(const struct invocation *call, struct store *store,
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
    begin_object(NULL);
    show_total("Files", "files", totals.files);
    show_total("Profiles", "profiles", totals.profiles);
    show_total("Awards", "awards", totals.awards);
    show_total("Ratings", "ratings", totals.ratings);
    end_object();
    return PLAYLOG_OK;
}
