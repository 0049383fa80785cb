/* The command forget. */
#include "replay/commands.h"
#include "replay/store/reading.h"
#include "service/corrections/copies.h"
#include "service/corrections/served.h"

static playlog_result find_kind(const struct options *options, bool *is_served,
                                playlog_error *error)
{
    struct store store;
    playlog_result result = store_open(options, &store, error);
    if (result == PLAYLOG_OK) result = history_is_served(store.history.log, is_served, error);
    store_close(&store);
    return result;
}

static playlog_result forget(const struct locations *locations, bool is_served,
                             const char *gamertag, const char *reason, struct forgotten *forgotten,
                             playlog_error *error)
{
    playlog_error copy_problem = {0};
    TRY(is_served ? forget_on_server(locations->store.text, gamertag, reason, &forgotten->was_known,
                                     &copy_problem, error)
                  : forget_gamer(locations, gamertag, forgotten, error));
    /* A copy may have the name although the store has not. */
    TRY(forget_in_copies(locations, is_served, gamertag, &forgotten->was_known, report_warning,
                         error));
    if (copy_problem.result != PLAYLOG_OK) *error = copy_problem;
    return copy_problem.result;
}

playlog_result command_forget(const struct invocation *call, playlog_error *error)
{
    const char *gamertag = call->arguments[0];
    struct locations locations;
    struct forgotten forgotten = {0};
    TRY(store_locate(&call->options, &locations, error));
    bool is_served = false;
    playlog_result opened = find_kind(&call->options, &is_served, error);
    if (!call->options.yes)
        return fail_usage(error,
                          "this erases %s and all their progress for good%s; confirm with --yes",
                          json_quote(span_of(gamertag)).text,
                          is_served ? "" : ", even what waits unsent in the outbox");
    TRY(opened);
    const char *reason = call->options.reason;
    if (reason &&
        (!is_served || strlen(reason) > PROTOCOL_REASON_SIZE_MAX || !span_is_utf8(span_of(reason))))
        return fail_usage(error,
                          "only a server's store keeps a --reason, of at most %d bytes of UTF-8",
                          PROTOCOL_REASON_SIZE_MAX);
    struct account_gamertag resolved;
    if (is_served) TRY(resolve_account(locations.store.text, &gamertag, &resolved, error));

    TRY(WITH_PROGRESS("Erasing",
                      forget(&locations, is_served, gamertag, reason, &forgotten, error)));
    if (!forgotten.was_known)
        return fail(
            error, PLAYLOG_NOT_FOUND,
            "there is no gamer %s in the store; if they were erased before, that is complete",
            json_quote(span_of(gamertag)).text);
    print_line(GOOD, "Erased %s from the store", gamertag);
    if (!is_served)
        print_fact("Outbox", "%s", "anything of theirs that was still unsent is gone too");
    if (forgotten.was_in_shared_roster)
        print_fact("Roster", "the profile has also left %s, which other games share",
                   locations.roster.text);
    begin_object(NULL);
    emit(bool, "erased", true);
    emit(bool, "inSharedRoster", forgotten.was_in_shared_roster);
    end_object();
    return PLAYLOG_OK;
}
