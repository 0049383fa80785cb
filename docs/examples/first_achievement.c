#include <playlog/playlog.h>
#include <stdio.h>

int main(void)
{
    playlog_options options = PLAYLOG_OPTIONS("harbour-lights");
    playlog_client *client = NULL;
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK) {
        puts(error.message);
        return 1;
    }

    playlog_gamer gamer = 0;
    playlog_result result = playlog_sign_in(client, PLAYLOG_ANY_PLAYER, "Pell", &gamer);
    if (result == PLAYLOG_OK) result = playlog_award(client, gamer, "first-light");
    puts(result == PLAYLOG_OK ? "Achievement unlocked" : playlog_last_error(client)->message);
    playlog_close(client);
    return result != PLAYLOG_OK;
}
