/* The command verify. */
#include "engine/history/verify.h"
#include "replay/commands.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/recovery/losses.h"
#include "replay/store/reading.h"

#include <inttypes.h>

/* `fault` is NULL if all is well, and `damage` unless the data file was searched for it. */
static void put_verification(const struct verification *found, const playlog_error *fault,
                             const struct salvage_report *damage)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_bool(json_key(json, "ok"), !fault);
    json_put_text(json_key(json, "head"), digest_hex(&found->head).text);
    json_put_uint(json_key(json, "events"), found->events);
    json_put_uint(json_key(json, "commits"), found->commits);
    if (found->found_wanted) json_put_uint(json_key(json, "headPosition"), found->wanted_position);
    if (fault) json_put_text(json_key(json, "message"), fault->message);
    if (damage) put_losses(json, damage);
    json_end_object(json);
    end_document();
}

static void print_verification(const struct verification *found, const playlog_error *fault,
                               const struct salvage_report *damage)
{
    print_line(fault ? BAD : GOOD, "%s", fault ? "The check has failed" : "The store is intact");
    print_fact("Verified", "%" PRIu64 " event%s in %" PRIu64 " commit%s", found->events,
               plural(found->events), found->commits, plural(found->commits));
    if (found->commits > 0) print_fact("Head", "%s", digest_hex(&found->head).text);
    if (found->found_wanted)
        print_fact("Given head", "was the head at position %" PRIu64, found->wanted_position);
    if (!damage) return;
    print_losses(damage);
    print_fact("Salvage", "can recover %" PRIu64 " event%s", damage->recovered_events,
               plural(damage->recovered_events));
}

static playlog_result verify(struct log *log, const struct digest *wanted,
                             struct verification *found, bool *is_log_sound, playlog_error *error)
{
    progress_start("Verifying", 0);
    playlog_result result = verify_log(log, wanted, found, error);
    progress_stop();
    TRY(result);
    *is_log_sound = true;
    if (wanted && !found->found_wanted)
        return fail(error, PLAYLOG_DAMAGED,
                    "%s was never the head of this log: either its history has been changed, or "
                    "the hash is that of another store",
                    digest_hex(wanted).text);
    if (found->has_bad_snapshot)
        return fail(error, PLAYLOG_DAMAGED,
                    "the log is intact, but the newest snapshot in %s does not match it; delete "
                    "the snapshots, which are only a cache",
                    log_directory(log));
    return PLAYLOG_OK;
}

playlog_result command_verify(const struct invocation *call, playlog_error *error)
{
    const char *head = call->options.head;
    struct digest wanted;
    if (head && !digest_parse(span_of(head), &wanted))
        return fail_usage(error, "--head must be the 64 hex digits that verify printed, not %s",
                          json_quote(span_of(head)).text);

    struct store store;
    struct verification found = {0};
    bool is_log_sound = false;
    playlog_result result = store_open(&call->options, &store, error);
    if (result == PLAYLOG_OK)
        result = verify(store.history.log, head ? &wanted : NULL, &found, &is_log_sound, error);
    store_close(&store);

    /* Damage is an answer, even if it kept the store from opening. Other failures are not. */
    if (result != PLAYLOG_OK && result != PLAYLOG_DAMAGED) return result;
    const playlog_error *fault = result == PLAYLOG_OK ? NULL : error;

    /* The check stops at the first fault, but a search of the file shows how far the damage goes.
     */
    struct salvage_report damage = {0};
    playlog_error unsearchable;
    bool has_damage = !is_log_sound && salvage_store(store.locations.store.text, NULL, &damage,
                                                     &unsearchable) == PLAYLOG_OK;
    if (call->options.json)
        put_verification(&found, fault, has_damage ? &damage : NULL);
    else
        print_verification(&found, fault, has_damage ? &damage : NULL);
    salvage_report_free(&damage);
    return result;
}
