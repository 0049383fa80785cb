/* The commands that make a new store out of another: backup and salvage. */
#include "engine/recovery/backup.h"
#include "replay/commands.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/recovery/losses.h"
#include "replay/store/reading.h"

#include <inttypes.h>

static playlog_result locate_source(const struct options *options, struct locations *locations,
                                    playlog_error *error)
{
    if (!options->output || options->output[0] == '\0')
        return fail_usage(error, "name the directory for the new store, with -o DIR");
    return store_locate(options, locations, error);
}

static void show_backup(const struct options *options, const struct verification *copied)
{
    if (!options->json) {
        print_line(GOOD, "Copied %" PRIu64 " event%s to %s", copied->events, plural(copied->events),
                   options->output);
        print_fact("Head", "%s", digest_hex(&copied->head).text);
        return;
    }
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_uint(json_key(json, "events"), copied->events);
    json_put_text(json_key(json, "head"), digest_hex(&copied->head).text);
    json_end_object(json);
    end_document();
}

playlog_result command_backup(const struct invocation *call, playlog_error *error)
{
    struct locations locations;
    struct log *log = NULL;
    struct verification copied;
    TRY(locate_source(&call->options, &locations, error));
    TRY(log_open(locations.store.text, LOG_EXISTING, &log, error));
    progress_start("Copying", 0);
    playlog_result result = backup_store(log, call->options.output, &copied, error);
    progress_stop();
    log_close(log);
    if (result == PLAYLOG_OK) show_backup(&call->options, &copied);
    return result;
}

static void put_salvage(const struct salvage_report *report)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_uint(json_key(json, "recovered"), report->recovered_events);
    put_losses(json, report);
    json_put_uint(json_key(json, "lostNames"), report->lost_names);
    put_note_losses(json, &report->lost_notes);
    json_put_bool(json_key(json, "endIsCertain"), report->is_end_certain);
    json_put_text(json_key(json, "head"), digest_hex(&report->result.head).text);
    json_end_object(json);
    end_document();
}

static void print_salvage(const struct salvage_report *report, const char *directory)
{
    bool is_whole =
        report->lost_events == 0 && report->lost_names == 0 && report->lost_notes.count == 0;
    print_line(is_whole ? GOOD : NOTABLE, "Recovered %" PRIu64 " event%s into %s",
               report->recovered_events, plural(report->recovered_events), directory);
    print_losses(report);
    if (report->lost_names > 0)
        print_fact("Lost names", "%" PRIu32 "; each such gamer is now \"Lost\" and a number",
                   report->lost_names);
    print_note_losses(&report->lost_notes);
    if (!report->is_end_certain)
        print_fact("End", "%s", "not certain: later events may have been lost without a trace");
    else if (is_whole)
        print_fact("Lost", "%s", "nothing");
    print_fact("Head", "%s", digest_hex(&report->result.head).text);
}

playlog_result command_salvage(const struct invocation *call, playlog_error *error)
{
    const struct options *options = &call->options;
    struct locations locations;
    struct salvage_report report;
    TRY(locate_source(options, &locations, error));
    progress_start("Salvaging", 0);
    playlog_result result = salvage_store(locations.store.text, options->output, &report, error);
    progress_stop();
    if (result == PLAYLOG_OK && options->json) put_salvage(&report);
    if (result == PLAYLOG_OK && !options->json) print_salvage(&report, options->output);
    salvage_report_free(&report);
    return result;
}
