/* The command rename. */
#include "replay/commands.h"
#include "replay/store/writing.h"

playlog_result command_rename(const struct invocation *call, playlog_error *error)
{
    const char *name = call->arguments[1];
    struct options options = call->options;
    options.offline = true; /* An account's name is its server's to change. */
    playlog_client *client = NULL;
    struct profile profile = {0};
    TRY(writing_open_for(&options, call->arguments[0], &client, &profile, error));
    const char *gamertag = profile.gamertag;
    playlog_result result = playlog_rename_profile(client, gamertag, name);
    if (result == PLAYLOG_OK) result = playlog_flush(client);
    TRY(writing_close(client, writing_explain(client, result, error), error));

    print_line(GOOD, "%s is now shown as %s", gamertag, name[0] ? name : "their gamertag");
    begin_object(NULL);
    emit(text, "displayName", name[0] ? name : gamertag);
    end_object();
    return PLAYLOG_OK;
}
