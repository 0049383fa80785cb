/* usage: account USERNAME PASSWORD ACHIEVEMENT. Earns it on the configured server. */
#include <playlog/playlog.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    if (count != 4) return 2;
    playlog_options options = PLAYLOG_OPTIONS("glowfly");
    playlog_client *client = NULL;
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK) {
        puts(error.message);
        return 1;
    }

    playlog_gamer gamer = 0;
    playlog_result result =
        playlog_sign_in_account(client, PLAYLOG_ANY_PLAYER, arguments[1], arguments[2], &gamer);
    if (result == PLAYLOG_OK) result = playlog_award(client, gamer, arguments[3]);
    if (result != PLAYLOG_OK) puts(playlog_last_error(client)->message);
    playlog_close(client);
    return result != PLAYLOG_OK;
}
