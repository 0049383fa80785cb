#include "replay/store/writing.h"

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
    opening.flags = PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_NO_REPLAY_VARIABLE;
    if (!options->title) opening.flags |= PLAYLOG_RECORDED_TITLE;
    if (options->no_snapshots) opening.flags |= PLAYLOG_NO_SNAPSHOTS;

    TRY(WITH_PROGRESS("Loading", playlog_open(&opening, client, error)));
    playlog_result result =
        writing_explain(*client, playlog_subscribe(*client, warn_of_problem, NULL), error);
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
