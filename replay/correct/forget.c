/* The command forget. */
#include "replay/correct/forget.h"

#include "engine/corrections/forget.h"
#include "replay/commands.h"
#include "replay/correct/served.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"

void warn_of_waiting_erasure(void)
{
    report_warning("the name of an erased gamer stays in the store while a session is running; "
                   "run compact once that has ended");
}

playlog_result finish_merged_erasures(const struct options *options, playlog_error *error)
{
    struct store store;
    struct erasures erasures = {0};
    playlog_result result = store_open(options, &store, error);
    if (result == PLAYLOG_OK) result = finish_erasures(store.history.log, &erasures, error);
    store_close(&store);
    if (erasures.waiting > 0) warn_of_waiting_erasure();
    return result;
}

static void warn_of_shared_roster(const char *path)
{
    playlog_error warning;
    error_format(&warning, PLAYLOG_OK,
                 "the profile is still in %s, which other games share; remove it there, or the "
                 "next session will record the name again",
                 path);
    report_warning(warning.message);
}

static void show_forgotten(const struct invocation *call, const struct forgotten *forgotten)
{
    if (!call->options.json) {
        print_line(GOOD, "Erased %s from the store", call->arguments[0]);
        return;
    }
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_bool(json_key(json, "erased"), true);
    json_put_bool(json_key(json, "inSharedRoster"), forgotten->is_in_shared_roster);
    json_end_object(json);
    end_document();
}

static playlog_result forget(const struct options *options, const struct locations *locations,
                             const char *gamertag, struct forgotten *forgotten,
                             playlog_error *error)
{
    struct store store;
    bool is_served = false;
    playlog_result result = store_open(options, &store, error);
    if (result == PLAYLOG_OK) result = history_is_served(store.history.log, &is_served, error);
    store_close(&store);
    TRY(result);
    if (!is_served) return forget_gamer(locations, gamertag, forgotten, error);
    return forget_on_server(locations->store.text, gamertag, &forgotten->was_known, error);
}

playlog_result command_forget(const struct invocation *call, playlog_error *error)
{
    const char *gamertag = call->arguments[0];
    struct locations locations;
    struct forgotten forgotten = {0};
    TRY(store_locate(&call->options, &locations, error));
    if (!call->options.yes)
        return fail_usage(error,
                          "this erases %s and all their progress for good; confirm with --yes",
                          json_quote(span_of(gamertag)).text);

    progress_start("Erasing", 0);
    playlog_result result = forget(&call->options, &locations, gamertag, &forgotten, error);
    progress_stop();
    TRY(result);
    if (forgotten.is_in_shared_roster) warn_of_shared_roster(locations.roster.text);
    if (!forgotten.was_known)
        return fail(
            error, PLAYLOG_NOT_FOUND,
            "there is no gamer %s in the store; if they were erased before, that is complete",
            json_quote(span_of(gamertag)).text);
    show_forgotten(call, &forgotten);
    return PLAYLOG_OK;
}
