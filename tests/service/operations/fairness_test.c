/* Whatever one account uses up, the others can go on. */
#include "tests/service/operations/given.h"

COMPANY_SUITE(service_fairness);

Test(service_fairness, ratings_use_up_only_their_own_accounts_request_ids)
{
    define_board("catch", "{}");
    server_start_with("--request-ids-per-title", "4", "--request-ids-per-account", "40");
    for (int rating = 1; rating <= 20; rating++)
        submit_rating(&pell, "catch", rating);
    refused("RATE_LIMITED", &pell, "parties.leave", "{}");

    sign_in_again(&wren);
    submit_rating(&wren, "catch", 21);
    take_credentials(&pell, ok(&pell, "auth.refresh", "%s", refresh_token_of(&pell)));
    sign_in_again(&pell);
    expect_each(standings(&pell, "catch"), "entries", "rating", "21 20");
}

Test(service_fairness, asking_to_join_a_friend_cannot_fill_the_title_with_invitations)
{
    server_start_with("--invitations-per-title", "260");
    const char *session = host_session(&pell, "{}");
    befriend(&pell, &wren);
    const char *sent = invite(&pell, session, &wren);
    const char *asked = NULL;
    for (int i = 0; i < 270; i++) {
        asked = string_at(ok(&wren, "invites.joinFriend", "%s", naming(&pell)), "invite");
        ok(&wren, "invites.dismiss", "{'invite':'%s'}", asked);
    }
    invite(&pell, session, &moss);
    expect_at(ok(&wren, "invites.get", "{'invite':'%s'}", sent), "status", "'pending'");
    expect_at(ok(&wren, "invites.get", "{'invite':'%s'}", asked), "status", "'dismissed'");
}

Test(service_fairness, the_tickets_of_machines_that_have_left_do_not_fill_the_title)
{
    server_start_with("--tickets-per-title", "9");
    const char *session = host_session(&pell, "{}");
    for (int visit = 0; visit < 3; visit++) {
        join_session(&wren, session);
        for (int held = 0; held < 8; held++)
            relay_ticket(&wren, session);
        ok(&wren, "sessions.leave", "%s", in_session(session));
    }
    relay_ticket(&pell, session);
}

/* Rates `count` modes whose numbers begin with the prefix. */
static void add_modes(const char *code, const struct player *player, int prefix, size_t count)
{
    const char *entry = text("{'userId':'%s','key':'lap','mode':%d00#,'rating':1,'columns':{}}",
                             player->id, prefix);
    (void)call_expecting(HERE, code, player, "leaderboards.game.commit",
                         committing(begin_game(player), repeated(entry, ",", count)));
}

Test(service_fairness, an_account_can_add_128_modes_after_another_has_added_all_it_can)
{
    write_quoted("title/GamerServices/Leaderboards.json", "[{'key':'lap'}]");
    admin("provision", GAME, "title");
    for (int prefix = 11; prefix <= 18; prefix++)
        add_modes("OK", &pell, prefix, 128);
    add_modes("LIMIT_EXCEEDED", &pell, 19, 1);
    add_modes("OK", &wren, 19, 127);
    server_restart();
    add_modes("LIMIT_EXCEEDED", &wren, 20, 2);
    add_modes("OK", &wren, 20, 1);
    add_modes("OK", &pell, 20, 1);
}
