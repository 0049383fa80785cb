/* The requests that a game of release one makes, with its very request IDs. */
#include "tests/engine/game.h"
#include "tests/service/support/calls.h"

#define SESSION "00112233445566778899aabbccddeeff"

static struct player pell;

static void enter(void)
{
    service_enter();
    game_write(GAME_CATALOG, "[{'key':'first','name':'First','score':5}]");
    game_write(GAME_BOARDS, "[{'key':'points','keep':'sum'}]");
    admin("provision", GAME, "title");
    server_start(NULL);
    pell = new_player("Pell");
}

SERVICE_SUITE_FROM(cna_release_one, enter);

static void add_points(unsigned sequence, int points)
{
    pell.request_id = text(SESSION "-%x-b0", sequence);
    const struct json *begun =
        ok(&pell, "leaderboards.game.begin", "{'kind':'local','participants':['%s']}", pell.token);
    pell.request_id = text(SESSION "-%x-c0", sequence);
    ok(&pell, "leaderboards.game.commit",
       "{'gameplay':'%s','entries':[{'userId':'%s','key':'points','mode':0,'rating':%d,'columns':{}"
       "}]}",
       string_at(begun, "gameplay"), pell.id, points);
    pell.request_id = NULL;
}

static void send_outbox(void)
{
    add_points(0x9, 100);
    add_points(0xa, 20);
    add_points(0x10, 3);
}

static void expect_points(const char *points)
{
    expect_json(ok(&pell, "leaderboards.read", "{'key':'points','mode':0,'start':0,'size':10}"),
                "entries.0.rating", points);
}

Test(cna_release_one, an_award_that_is_sent_again_gets_its_first_answer)
{
    pell.request_id = SESSION "-8-a0";
    for (int i = 0; i < 2; i++)
        expect_json(ok(&pell, "achievements.award", "{'key':'first'}"), "awarded", "true");
    pell.request_id = SESSION "-b-a0";
    expect_json(ok(&pell, "achievements.award", "{'key':'first'}"), "awarded", "false");
}

Test(cna_release_one, a_copied_outbox_counts_once_at_once_and_two_days_later)
{
    send_outbox();
    send_outbox();
    expect_points("123");
    pass_seconds(INT64_C(2) * 24 * 3600);
    pell = signed_in(&pell, GAME);
    send_outbox();
    expect_points("123");
    add_points(0x11, 1000);
    expect_points("1123");
}
