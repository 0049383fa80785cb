/* Looks inside a client that plays online. */
#ifndef TESTS_ONLINE_SUPPORT_PROBE_H
#define TESTS_ONLINE_SUPPORT_PROBE_H

#include <playlog/playlog.h>

/* Nothing is on its way to the server, the disk or the game. */
bool is_settled(const playlog_client *client);

/* The server has this value of the gamer's presence, or is being sent it. */
bool has_published(const playlog_client *client, playlog_gamer gamer, int32_t value);

/* Makes every list due to be read. Returns how many requests have been made so far. */
uint64_t poll_now(playlog_client *client, playlog_gamer gamer);

/* The same for the touch that keeps an online match alive. */
uint64_t touch_match_now(playlog_client *client);

/* The size of all commits in its store, with their frames and before any packing. */
size_t bytes_logged(const playlog_client *client);

/* Records what release one did when its server did not list an award. */
void revoke_as_release_one(playlog_client *client, playlog_gamer gamer, const char *key);

/* Leaves the account as if it had made so many commits of CNA's just now. */
void spend_commits(playlog_client *client, playlog_gamer gamer, int64_t commits);

#endif
