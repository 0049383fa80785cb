#ifndef TESTS_ONLINE_SUPPORT_CROWDING_H
#define TESTS_ONLINE_SUPPORT_CROWDING_H

/* Another gamer defines, on this board, all the further modes that a title may have. */
void use_up_modes(const char *board);

#endif
