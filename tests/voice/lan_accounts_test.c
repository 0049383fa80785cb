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

Test(voice_lan_accounts, a_blocked_gamers_speech_does_not_arrive)
{
    static struct device pell;
    static struct device ivo;
    playlog_listings *found = NULL;
    playlog_operation joining = 0;
    given_a_host(ANY_LAN_MATCH);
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
    await_heard(host, "joined Ivo;");
    pell.game = host;
    ivo.game = guest;
    talk_enable(host);
    talk_enable(guest);

    cr_expect(is_heard(&ivo, &pell) && is_heard(&pell, &ivo));
    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_BLOCK, "Ivo"));
    cr_expect_not(is_heard(&ivo, &pell) || is_heard(&pell, &ivo));
    close_company();
}
