/* The command bundle. */
#include "engine/replay/excerpt.h"
#include "replay/commands.h"

#include <inttypes.h>

static playlog_result make_bundle(const struct invocation *call, struct store *store,
                                  playlog_error *error)
{
    const char *path = call->options.output;
    struct gamer gamer = {0};
    struct session_summary session;
    bool is_served = false;
    TRY(history_is_served(store->history.log, &is_served, error));
    if (is_served) return fail_served(store->history.log, error, "use backup, and replay the copy");
    TRY(store_check_output(store, path, error));
    if (call->options.history) TRY(store_find_gamer(store, call->options.history, &gamer, error));
    progress_start("Bundling", 0);
    playlog_result result = sessions_find(store->history.log, call->arguments[0], &session, error);
    struct bundle_request request = {gamer.id, .from_checkpoint = call->options.from_checkpoint};
    struct bundle_report report = {0};
    if (result == PLAYLOG_OK)
        result = bundle_save(&store->history, &session, request, path, &report, error);
    TRY(progress_stop(result));

    uint64_t size = file_status(path).size;
    print_line(GOOD, "Bundled session %s as %s, %" PRIu64 " bytes",
               short_session_id(&session.id).text, path, size);
    if (report.is_incomplete)
        print_line(NOTABLE, "It is incomplete: %s", report.lack.message);
    else if (report.starts_at_checkpoint)
        print_line(PLAIN, "The game's replay starts at the checkpoint of update %" PRIu64,
                   report.first_update);
    else if (request.from_checkpoint)
        print_line(PLAIN, "The session has no checkpoint, so the game's replay has all of it");
    begin_object(NULL);
    emit(text, "session", session_id_hex(&session.id).text);
    emit(uint, "bytes", size);
    emit(bool, "complete", !report.is_incomplete);
    if (report.is_incomplete) emit(text, "lack", report.lack.message);
    if (report.starts_at_checkpoint) emit(uint, "checkpointUpdate", report.first_update);
    end_object();
    return PLAYLOG_OK;
}

playlog_result command_bundle(const struct invocation *call, playlog_error *error)
{
    if (!call->options.output) return fail_usage(error, "name the file to write, with -o FILE");
    return read_store(call, make_bundle, error);
}
