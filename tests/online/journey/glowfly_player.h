/* Someone at the controls of the example game, whose types cannot meet those of the Guide. */
#ifndef TESTS_ONLINE_JOURNEY_GLOWFLY_PLAYER_H
#define TESTS_ONLINE_JOURNEY_GLOWFLY_PLAYER_H

#include <playlog/playlog.h>

/* Starts the game on a client, and runs it until automatic sign-in is over. */
void glowfly_begin(playlog_client *client);

/* Presses the button that starts a night. With nobody signed in, the game then asks the Guide. */
void glowfly_press_start(void);

/* Flies a whole night, after the sparks. Returns its score. */
int32_t glowfly_fly_night(void);

#endif
