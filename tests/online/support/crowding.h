#ifndef TESTS_ONLINE_SUPPORT_CROWDING_H
#define TESTS_ONLINE_SUPPORT_CROWDING_H

/* On another machine, the account defines on this board all the further modes that it may. */
void use_up_modes(const char *username, const char *password, const char *board);

#endif
