/* The command forget. */
#include "engine/corrections/forget.h"
#include "io/log/changes.h"
#include "replay/commands.h"
#include "replay/correct/served.h"

static playlog_result find_kind(const struct options *options, bool *is_served,
                                playlog_error *error)
{
    struct store store;
    playlog_result result = store_open(options, &store, error);
    if (result == PLAYLOG_OK) result = history_is_served(store.history.log, is_served, error);
    store_close(&store);
    return result;
}

static playlog_result forget_in_store(const struct locations *locations, bool is_served,
                                      const char *gamertag, struct forgotten *forgotten,
                                      playlog_error *error)
{
    if (!is_served) return forget_gamer(locations, gamertag, forgotten, error);
    return forget_on_server(locations->store.text, gamertag, &forgotten->was_known, error);
}

static playlog_result forget_in_copy(const struct locations *copy, const char *gamertag,
                                     struct forgotten *forgotten, playlog_error *error)
{
    struct log *log = NULL;
    bool is_served = false;
    playlog_result result = log_open(copy->store.text, LOG_EXISTING, &log, error);
    if (result == PLAYLOG_NOT_FOUND) return PLAYLOG_OK; /* The folder has no data file. */
    if (result == PLAYLOG_OK) result = history_is_served(log, &is_served, error);
    log_close(log);
    TRY(result);
    return forget_in_store(copy, is_served, gamertag, forgotten, error);
}

/* A copy that fails does not keep the others from being cleaned, and each failure is told. */
static playlog_result forget_in_copies(const char *store, const char *gamertag, bool *was_known,
                                       playlog_error *error)
{
    struct path folder;
    struct listing copies;
    TRY(path_format(&folder, error, "%s/" UNMERGED_FOLDER, store));
    playlog_result result = directory_list(folder.text, &copies, error);
    if (result == PLAYLOG_NOT_FOUND) return PLAYLOG_OK;
    for (uint32_t i = 0; i < copies.names.count; i++) {
        const char *name = copies.names.items[i];
        struct locations copy = {0};
        struct forgotten forgotten = {0};
        playlog_error cause;
        playlog_result cleaned = path_format(&copy.store, &cause, "%s/%s", folder.text, name);
        if (cleaned == PLAYLOG_OK && file_status(copy.store.text).kind == FILE_DIRECTORY)
            cleaned = forget_in_copy(&copy, gamertag, &forgotten, &cause);
        *was_known |= forgotten.was_known;
        if (cleaned == PLAYLOG_OK) continue;
        if (result != PLAYLOG_OK) report_warning(error->message);
        result =
            fail(error, cleaned,
                 "the store itself is clean, but they may still be in its copy " UNMERGED_FOLDER
                 "/%s, which cannot be cleaned; delete that folder: %s",
                 name, cause.message);
    }
    listing_free(&copies);
    return result;
}

static playlog_result forget(const struct locations *locations, bool is_served,
                             const char *gamertag, struct forgotten *forgotten,
                             playlog_error *error)
{
    TRY(forget_in_store(locations, is_served, gamertag, forgotten, error));
    return forget_in_copies(locations->store.text, gamertag, &forgotten->was_known, error);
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

    TRY(WITH_PROGRESS("Erasing", forget(&locations, is_served, gamertag, &forgotten, error)));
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
