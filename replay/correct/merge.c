/* The command merge. */
#include "engine/corrections/merge.h"
#include "replay/commands.h"
#include "replay/correct/forget.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"
#include "replay/store/writing.h"

#include <inttypes.h>

static void show_counts(const struct invocation *call, struct merge_counts counts)
{
    if (!call->options.json) {
        print_line(GOOD, "Merged %" PRIu64 " event%s from %s", counts.events, plural(counts.events),
                   call->arguments[0]);
        return;
    }
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_uint(json_key(json, "commits"), counts.commits);
    json_put_uint(json_key(json, "events"), counts.events);
    json_end_object(json);
    end_document();
}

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
    TRY(store_locate(options, &locations, error));
    if (options->title) TRY(record_title(options, error));
    TRY(log_open(locations.store.text, LOG_CREATE, &ours.log, error));
    progress_start("Merging", 0);
    playlog_result result = merge_store(ours, other, options->game_version, &counts, error);
    progress_stop();
    log_close(ours.log);
    TRY(result);
    if (counts.has_erasures) TRY(finish_merged_erasures(&call->options, error));
    show_counts(call, counts);
    return PLAYLOG_OK;
}

playlog_result command_merge(const struct invocation *call, playlog_error *error)
{
    struct log *other = NULL;
    TRY(log_open(call->arguments[0], LOG_EXISTING, &other, error));
    playlog_result result = merge_from(call, other, error);
    log_close(other);
    return result;
}
