/* The command compact. */
#include "engine/recovery/compact.h"
#include "replay/commands.h"
#include "replay/correct/forget.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"

#include <inttypes.h>

static void show_compaction(const struct options *options, const struct compaction *done)
{
    if (done->is_erasure_waiting) warn_of_waiting_erasure();
    if (!options->json) {
        print_line(GOOD, "Packed %" PRIu64 " event%s, and wiped the free space",
                   done->packed_events, plural(done->packed_events));
        if (done->snapshot_position > 0)
            print_fact("Snapshot", "at position %" PRIu64, done->snapshot_position);
        return;
    }
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_uint(json_key(json, "packed"), done->packed_events);
    json_put_uint(json_key(json, "snapshotPosition"), done->snapshot_position);
    json_put_bool(json_key(json, "erasureWaiting"), done->is_erasure_waiting);
    json_end_object(json);
    end_document();
}

playlog_result command_compact(const struct invocation *call, playlog_error *error)
{
    struct locations locations;
    struct log *log = NULL;
    struct compaction done;
    TRY(store_locate(&call->options, &locations, error));
    TRY(log_open(locations.store.text, LOG_EXISTING, &log, error));
    progress_start("Compacting", 0);
    playlog_result result = compact_store(log, &done, error);
    progress_stop();
    log_close(log);
    if (result == PLAYLOG_OK) show_compaction(&call->options, &done);
    return result;
}
