/* The command merge. */
#include "engine/corrections/merge.h"
#include "engine/corrections/forget.h"
#include "replay/commands.h"
#include "replay/store/writing.h"

/* The files of --title are recorded as a game records them, by opening a session. */
static playlog_result record_title(const struct options *options, playlog_error *error)
{
    playlog_client *client = NULL;
    TRY(writing_open(options, &client, error));
    return writing_close(client, PLAYLOG_OK, error);
}

static playlog_result merge_from(const struct invocation *call, struct log *other,
                                 playlog_error *error)
{
    const struct options *options = &call->options;
    struct locations locations;
    struct history ours = {.uses_snapshots = !options->no_snapshots};
    struct merge_counts counts;
    struct erasures erasures = {.includes_finished = true};
    TRY(store_locate(options, &locations, error));
    struct configuration configuration = {0};
    if (!options->offline)
        TRY(configuration_read(options->title ? options->title : "", &configuration, error));
    const char *version =
        options->game_version ? options->game_version : configuration.title_version;
    if (options->title) TRY(record_title(options, error));
    TRY(log_open(locations.store.text, LOG_CREATE, &ours.log, error));
    playlog_result result =
        WITH_PROGRESS("Merging", merge_store(ours, other, version, &counts, error));
    if (result == PLAYLOG_OK && counts.has_erasures)
        result = finish_erasures(ours.log, &erasures, error);
    log_close(ours.log);
    TRY(result);

    print_line(GOOD, "Merged %s from %s", counted(counts.events, "event").text, call->arguments[0]);
    if (counts.erased > 0)
        print_fact("Erased", "%s whom that copy had forgotten",
                   counted(counts.erased, "gamer").text);
    if (counts.successors > 0)
        print_fact("Kept", "what %s earned after being forgotten",
                   counted(counts.successors, "gamer").text);
    begin_object(NULL);
    emit(uint, "commits", counts.commits);
    emit(uint, "events", counts.events);
    emit(uint, "erased", counts.erased);
    emit(uint, "playedOn", counts.successors);
    end_object();
    return PLAYLOG_OK;
}

playlog_result command_merge(const struct invocation *call, playlog_error *error)
{
    struct log *other = NULL;
    TRY(log_open(call->arguments[0], LOG_READING, &other, error));
    playlog_result result = merge_from(call, other, error);
    log_close(other);
    return result;
}
