#include "replay/store/writing.h"

#include "engine/client/client.h"
#include "engine/names/search.h"
#include "io/files/characters.h"
#include "io/files/roster.h"
#include "io/system.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"

static void warn_of_problem(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    (void)user;
    if (notice->kind == PLAYLOG_NOTICE_PROBLEM) report_warning(notice->message);
}

playlog_result writing_open(const struct options *options, playlog_client **client,
                            playlog_error *error)
{
    struct locations locations;
    TRY(store_locate(options, &locations, error));
    /* In a game the variable overrides the app's name, but here the command line comes first. */
    if (options->app) (void)environment_set("PLAYLOG_STORE", NULL);

    static const playlog_configuration offline = {.size = sizeof offline};
    playlog_options opening = PLAYLOG_OPTIONS(options->app);
    opening.store_directory = options->app ? NULL : locations.store.text;
    opening.title_directory = options->title;
    opening.game_version = options->game_version;
    opening.configuration = options->offline ? &offline : NULL;
    opening.flags = PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_NO_REPLAY_VARIABLE | PLAYLOG_NO_CRASH_NOTICE;
    if (!options->title) opening.flags |= PLAYLOG_RECORDED_TITLE;
    if (options->no_snapshots) opening.flags |= PLAYLOG_NO_SNAPSHOTS;

    TRY(WITH_PROGRESS("Loading", playlog_open(&opening, client, error)));
    playlog_result result =
        writing_explain(*client, playlog_subscribe(*client, warn_of_problem, NULL), error);
    return result == PLAYLOG_OK ? PLAYLOG_OK : writing_close(*client, result, error);
}

static playlog_result find_profile(const struct state *stored, const struct roster *roster,
                                   struct span name, struct profile *profile, playlog_error *error)
{
    if (!roster_find(roster, name) && !state_find_gamer(stored, name)) {
        struct named_profiles found = profiles_named(stored, roster, name);
        TRY(named_profiles_check_unique(&found, name, error));
        if (found.count > 0) name = found.gamertags[0];
    }
    if (!is_profile_name(name))
        return fail(error, PLAYLOG_INVALID_GAMERTAG,
                    "the gamertag %s is not " PROFILE_NAME_RULE
                    "; nor is it anyone's display name, which `playlog rename` gives",
                    json_quote(name).text);
    *profile = profile_named(name);
    return PLAYLOG_OK;
}

/* A name that is refused must not leave a new store behind. */
static playlog_result check_before_creating(const struct options *options, struct span name,
                                            struct profile *profile, playlog_error *error)
{
    static const struct state empty;
    struct locations locations;
    TRY(store_locate(options, &locations, error));
    if (is_profile_name(name) || file_status(locations.store.text).kind != FILE_MISSING)
        return PLAYLOG_OK;
    struct roster roster = {0};
    if (locations.roster.text[0]) TRY(roster_read(locations.roster.text, &roster, error));
    return find_profile(&empty, &roster, name, profile, error);
}

playlog_result writing_open_for(const struct options *options, const char *name,
                                playlog_client **client, struct profile *profile,
                                playlog_error *error)
{
    TRY(check_before_creating(options, span_of(name), profile, error));
    TRY(writing_open(options, client, error));
    const struct session *session = &(*client)->session;
    playlog_result result =
        find_profile(&session->stored, &session->roster, span_of(name), profile, error);
    return result == PLAYLOG_OK ? PLAYLOG_OK : writing_close(*client, result, error);
}

playlog_result writing_explain(const playlog_client *client, playlog_result result,
                               playlog_error *error)
{
    if (result != PLAYLOG_OK) *error = *playlog_last_error(client);
    return result;
}

playlog_result writing_close(playlog_client *client, playlog_result result, playlog_error *error)
{
    playlog_result closed = WITH_PROGRESS("Saving", playlog_close(client));
    if (result != PLAYLOG_OK || closed == PLAYLOG_OK) return result;
    return fail(error, closed, "the end of the session could not be saved (%s)",
                playlog_result_name(closed));
}
