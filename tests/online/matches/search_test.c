/* A search among more matches than one answer holds. */
#include "tests/online/matches/duelist.h"
#include "tests/service/support/calls.h"

SERVICE_SUITE_FROM(match_search, duel_enter);

enum {
    HOSTS = 35
};

static uint32_t count_found(playlog_client *client, uint32_t max_listings)
{
    playlog_match_options options = {sizeof options, PLAYLOG_MATCH_PLAYER,
                                     .max_listings = max_listings};
    playlog_listings *found = NULL;
    assert_ok(playlog_find_matches(client, &options, &found));
    uint32_t count = found->count;
    playlog_free(found);
    return count;
}

Test(match_search, it_goes_on_until_it_has_as_many_as_were_asked_for)
{
    for (int i = 0; i < HOSTS; i++) {
        struct player host = new_player(text("Host%d", i));
        ok(&host, "sessions.create",
           "{'kind':'player','maxGamers':4,'privateSlots':0,'allowJoinInProgress':false,"
           "'properties':[%s],'participants':['%s']}",
           repeated("null", ",", PLAYLOG_MATCH_PROPERTIES), host.token);
    }
    playlog_client *client = duelist_open(0);
    playlog_update(client);
    struct player seeker = new_account("Seeker");
    assert_ok(playlog_sign_in_account(client, 0, seeker.username, seeker.password, NULL));
    cr_assert_eq(count_found(client, 0), 32);
    cr_assert_eq(count_found(client, 3), 3);
    cr_assert_eq(count_found(client, 33), 33);
    cr_assert_eq(count_found(client, PLAYLOG_LISTINGS_MAX), HOSTS);

    playlog_match_options options = {sizeof options, PLAYLOG_MATCH_PLAYER,
                                     .max_listings = PLAYLOG_LISTINGS_MAX + 1};
    playlog_listings *found = NULL;
    cr_assert_eq(playlog_find_matches(client, &options, &found), PLAYLOG_OUT_OF_RANGE);
    assert_ok(playlog_save_bundle(client, "search.playlog", 0));
    duelist_close(0, "search.playlog");
}
