/* Accounts on a LAN keep their server's rules. That runs in the test's own namespace. */
#include "tests/lan/party.h"
#include "tests/online/matches/company.h"
#include "tests/voice/talk.h"

#include <stdlib.h>

static void enter(void)
{
    lan_isolate();
    online_enter();
    unsetenv("PLAYLOG_LAN"); /* The sandbox has turned the LAN off again. */
}

SERVICE_SUITE_FROM(voice_lan_accounts, enter);

static struct device pell;
static struct device ivo;

static void join_and_enable_voice(const char *joined)
{
    playlog_listings *found = NULL;
    playlog_operation joining = 0;
    for (int tries = 0; !found || found->count == 0; tries++) {
        cr_assert_lt(tries, 20);
        playlog_free(found);
        playlog_update(host->client);
        assert_ok(playlog_find_matches(guest->client, ANY_LAN_MATCH, &found));
    }
    assert_ok(
        playlog_begin_join_match(guest->client, found->items[0]->id, NULL, NULL, NULL, &joining));
    playlog_free(found);
    await_that(playlog_is_complete(guest->client, joining));
    assert_ok(playlog_wait(guest->client, joining, NULL));
    await_heard(host, joined);
    pell.game = host;
    ivo.game = guest;
    talk_enable(host);
    talk_enable(guest);
}

Test(voice_lan_accounts, a_blocked_gamers_speech_does_not_arrive)
{
    given_a_host(ANY_LAN_MATCH);
    join_and_enable_voice("joined Ivo;");
    cr_expect(is_heard(&ivo, &pell) && is_heard(&pell, &ivo));
    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_BLOCK, "Ivo"));
    cr_expect_not(is_heard(&ivo, &pell) || is_heard(&pell, &ivo));
    close_company();
}

Test(voice_lan_accounts, a_new_gamertag_is_the_same_on_each_machine_and_escapes_no_block)
{
    given_a_host(ANY_LAN_MATCH);
    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_BLOCK, "Ivo"));
    assert_ok(playlog_set_gamertag(guest->client, guest->gamer, "Noor"));
    join_and_enable_voice("joined Noor;");
    cr_expect_str_eq(match_roster(guest), match_roster(host));

    playlog_member noor = match_member(host, "Noor");
    for (int tries = 0; !(playlog_get_voice(host->client, 0, noor) & PLAYLOG_VOICE_BLOCKED);
         tries++) {
        cr_assert_lt(tries, 15000, "the block list waits for the next heartbeat");
        update_company(tries, "blocked");
    }
    cr_expect_not(is_heard(&ivo, &pell) || is_heard(&pell, &ivo));

    cr_expect_eq(playlog_set_gamertag(guest->client, guest->gamer, "Tam"),
                 PLAYLOG_INVALID_OPERATION);
    assert_contains(playlog_last_error(guest->client)->message, "the gamer is in a match");
    close_company();
}
