#include "tests/service/operations/given.h"

#include <stdio.h>

static struct player once; /* This is Pell, with one ID for every request. */

static void enter(void)
{
    company_enter();
    once = with_request_id(&pell, "once");
}

SERVICE_SUITE_FROM(service_request_ids, enter);

Test(service_request_ids, a_repeat_runs_nothing_whatever_its_arguments_and_token)
{
    write_to(&once, &wren, "first");
    expect_at(ok(&once, "messages.send", "{}"), "", "{'sent':1}");
    once.token = signed_in(&pell, GAME).token;
    write_to(&once, &wren, "second");
    expect_each(inbox_of(&wren), "messages", "text", "first");
}

Test(service_request_ids, another_operation_or_account_may_not_use_the_id)
{
    ok(&once, "friends.add", "%s", naming(&wren));
    refused("DUPLICATE_REQUEST", &once, "friends.remove", "%s", naming(&wren));
    refused("DUPLICATE_REQUEST", &once, "friends.remove", "{}");
    refused("DUPLICATE_REQUEST", &once, "auth.login", "%s", credentials_of(&pell));
    wren.request_id = once.request_id;
    refused("DUPLICATE_REQUEST", &wren, "friends.add", "%s", naming(&pell));
    expect_each(friends_of(&once), "", "requestSent", "true");
}

Test(service_request_ids, each_title_has_ids_of_its_own)
{
    struct player elsewhere = in_other_game(&pell);
    elsewhere.request_id = once.request_id;
    write_to(&once, &wren, "here");
    write_to(&elsewhere, &wren, "there");
    expect_at(inbox_of(&wren), "total", "2");
}

Test(service_request_ids, a_refusal_by_the_operation_is_replayed)
{
    refused("NOT_FOUND", &once, "friends.add", "{'gamertag':'Nobody'}");
    refused("NOT_FOUND", &once, "friends.add", "%s", naming(&wren));
    once.request_id = "shapeless";
    refused("INVALID_ARGUMENT", &once, "friends.add", "{}");
    refused("INVALID_ARGUMENT", &once, "friends.add", "%s", naming(&wren));
    once.request_id = "mistaken";
    refused("AUTHENTICATION_FAILED", &once, "auth.login", "{'username':'x','password':'12345678'}");
    refused("AUTHENTICATION_FAILED", &once, "auth.login", "%s", credentials_of(&pell));
    expect_at(friends_of(&pell), "", "[]");
}

Test(service_request_ids, a_refusal_before_the_operation_leaves_the_id_free)
{
    struct player expired = once;
    expired.token = NO_SECRET;
    refused("UNAUTHENTICATED", &expired, "friends.add", "%s", naming(&wren));
    refused("UNKNOWN_OPERATION", &once, "friends.adopt", "{}");
    refused("INVALID_ARGUMENT", &once, "auth.login", "{'username':1}");
    admin("title-minimum-version", GAME, "1");
    refused("UPDATE_REQUIRED", &once, "friends.add", "%s", naming(&wren));
    once.title_version = expired.title_version = "1";
    ok(&once, "friends.add", "%s", naming(&wren));
    refused("UNAUTHENTICATED", &expired, "friends.add", "%s", naming(&wren));
}

Test(service_request_ids, a_repeated_refresh_does_not_revoke_the_family)
{
    take_credentials(&pell, ok(&once, "auth.refresh", "%s", refresh_token_of(&once)));
    refused("DUPLICATE_REQUEST", &once, "auth.refresh", "%s", refresh_token_of(&once));
    ok(&pell, "auth.ping", "{}");
}

Test(service_request_ids, outcomes_survive_a_stop_and_a_crash)
{
    struct player refusal = with_request_id(&pell, "refusal");
    const char *created =
        sorted_at(ok(&once, "sessions.create", "%s", session_settings(&pell)), "");
    refused("NOT_FOUND", &refusal, "friends.add", "{'gamertag':'Nobody'}");
    join_session(&wren, string_at(json_of(span_of(created)), "session"));
    for (int crashes = 0; crashes < 2; crashes++) {
        if (crashes) server_kill();
        server_restart();
        expect_at(ok(&once, "sessions.create", "{}"), "", "%s", created);
        refused("NOT_FOUND", &refusal, "friends.add", "%s", naming(&wren));
        refused("DUPLICATE_REQUEST", &once, "parties.leave", "{}");
    }
}

Test(service_request_ids, an_id_is_free_again_after_a_day)
{
    ok(&once, "profile.setGamerZone", "{'gamerZone':'pro'}");
    const char *const zones[] = {"'pro'", "'family'"};
    const int64_t waits[] = {DAY - SLACK, SLACK + 1};
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        pass_seconds(waits[i]);
        once.token = signed_in(&pell, GAME).token;
        expect_at(ok(&once, "profile.setGamerZone", "{'gamerZone':'family'}"), "gamerZone", "%s",
                  zones[i]);
    }
}

Test(service_request_ids, an_account_has_a_daily_budget_that_a_restart_resets)
{
    struct player elsewhere = in_other_game(&pell);
    struct player over = with_request_id(&pell, "over");
    server_start_with("--request-ids-per-account", "2");
    ok(&once, "parties.leave", "{}");
    refused("INVALID_ARGUMENT", &pell, "friends.add", "{}");
    refused("RATE_LIMITED", &over, "parties.leave", "{}");
    ok(&once, "parties.leave", "{}");
    ok(&pell, "parties.get", "{}");
    ok(&wren, "parties.leave", "{}");
    ok(&elsewhere, "parties.leave", "{}");

    server_restart();
    ok(&over, "parties.leave", "{}");
    ok(&pell, "parties.leave", "{}");
    refused("RATE_LIMITED", &pell, "parties.leave", "{}");
    pass_seconds(DAY + 1);
    sign_in_again(&pell);
    ok(&pell, "parties.leave", "{}");
}

static void expect_repeats(const char *gameplay)
{
    struct player beginning = with_request_id(&pell, "begin");
    const char *same = committing(gameplay, row(&pell, "catch", 7));
    expect_text(begin_game(&beginning), gameplay);
    ok(&once, "leaderboards.game.commit", "{}");
    ok(&pell, "leaderboards.game.commit", "%s", same);
    refused("INVALID_STATE", &pell, "leaderboards.game.commit", "%s", committing(gameplay, ""));
    refused("NOT_AUTHORIZED", &wren, "leaderboards.game.commit", "%s", same);
    expect_each(standings(&pell, "catch"), "entries", "rating", "3");
}

Test(service_request_ids, a_score_can_be_repeated_after_compaction_and_salvage_for_a_day)
{
    define_board("catch", "{'aggregation':'latest'}");
    struct player beginning = with_request_id(&pell, "begin");
    const char *gameplay = begin_game(&beginning);
    pass_seconds(MINUTE);
    const char *same = committing(gameplay, row(&pell, "catch", 7));
    ok(&once, "leaderboards.game.commit", "%s", same);
    submit_rating(&pell, "catch", 3);
    server_tool("compact");
    expect_repeats(gameplay);
    server_restart();
    expect_repeats(gameplay);

    server_stop();
    cr_assert_eq(rename(DATABASE, "original"), 0);
    tool_output("salvage", "--store", "original", "-o", DATABASE);
    server_restart();
    pass_seconds(DAY - MINUTE - SLACK);
    sign_in_again(&pell);
    sign_in_again(&wren);
    once.token = pell.token;
    expect_repeats(gameplay);

    /* An epoch's day counts from its beginning, and an ID's from its own request. */
    pass_seconds(SLACK + 1);
    refused("NOT_FOUND", &pell, "leaderboards.game.commit", "%s", same);
    ok(&once, "leaderboards.game.commit", "%s", same);
}

Test(service_request_ids, one_id_on_many_connections_at_once_applies_once)
{
    const char *const requests[] = {
        envelope(&once, "messages.send", "{'gamertags':['Wren'],'text':'echo'}"),
        envelope(&(struct player){.game = GAME}, "auth.login", credentials_of(&pell)),
    };
    struct raw_connection connections[8];
    uint32_t successes[2] = {0};
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        connections[i] = server_connect(NULL);
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        cr_assert(raw_send_post(&connections[i], span_of(requests[i % 2])));
    for (size_t i = 0; i < COUNT_OF(connections); i++) {
        const char *code = read_reply(&connections[i]).code;
        if (strcmp(code, "OK") == 0)
            successes[i % 2]++;
        else
            expect_text(code, "DUPLICATE_REQUEST");
        raw_close(&connections[i]);
    }
    cr_expect_eq(successes[0], COUNT_OF(connections) / 2);
    cr_expect_eq(successes[1], 1);
    expect_at(inbox_of(&wren), "total", "1");
}
