/* Games of one title on a LAN, in the test's own process, each with a store named after its gamer.
 */
#ifndef TESTS_LAN_PARTY_H
#define TESTS_LAN_PARTY_H

#include "tests/engine/match.h"
#include "tests/lan/network.h"

#define LAN_OPTIONS(...) MATCH_OPTIONS(.kind = PLAYLOG_MATCH_SYSTEM_LINK, __VA_ARGS__)
#define ANY_LAN_MATCH LAN_OPTIONS(.max_listings = 0)

/* It opens on the computer that this thread is on, and is updated there. */
struct game *lan_open(const char *gamertag);
struct game *lan_open_as(const char *store, const char *app_name, const char *gamertag);

/* These open a game, and create a match, or join the one that it finds. */
struct game *lan_host(const char *gamertag, const playlog_match_options *options);
struct game *lan_joiner(const char *gamertag);

/* Updates each game that is open. It fails the test after too many tries. */
void lan_update_all(int tries, const char *awaited);

#define await_on_lan(condition)                \
    for (int tries = 0; !(condition); tries++) \
    lan_update_all(tries, #condition)

#define await_roster_on_lan(game, roster) await_on_lan(strcmp(match_roster(game), (roster)) == 0)

/* One search. Free the listings. */
playlog_listings *lan_search(struct game *game, const playlog_match_options *options);

/* Searches until there is a match, and returns the first one's id. It lasts until the next call. */
const char *lan_find(struct game *game, const playlog_match_options *options);

/* Joins while the other games go on. */
playlog_result lan_join(struct game *game, const char *id, const playlog_match_options *options);

/* Waits until the game has received this, as match_mail words it, and nothing else. */
void await_mail(struct game *game, const char *mail);

/* These close one game and all that are open, and assert that each session replays. */
void lan_close(struct game *game);
void lan_close_all(void);

#endif
