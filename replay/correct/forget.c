/* The command forget. */
#include "engine/corrections/forget.h"
#include "replay/commands.h"
#include "replay/correct/served.h"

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

    TRY(WITH_PROGRESS("Erasing", forget(&call->options, &locations, gamertag, &forgotten, error)));
    if (!forgotten.was_known)
        return fail(
            error, PLAYLOG_NOT_FOUND,
            "there is no gamer %s in the store; if they were erased before, that is complete",
            json_quote(span_of(gamertag)).text);
    print_line(GOOD, "Erased %s from the store", gamertag);
    if (forgotten.was_in_shared_roster)
        print_fact("Roster", "the profile has also left %s, which other games share",
                   locations.roster.text);
    begin_object(NULL);
    emit(bool, "erased", true);
    emit(bool, "inSharedRoster", forgotten.was_in_shared_roster);
    end_object();
    return PLAYLOG_OK;
}
