#include "tests/service/operations/given.h"

COMPANY_SUITE(service_tokens);

#define ALL_PRIVILEGES                                                                  \
    "{'communication':'everyone','profileViewing':'everyone','userContent':'everyone'," \
    "'trade':true,'purchase':true,'premium':true}"

static const struct json *refresh(struct player *player)
{
    const struct json *credentials = ok(&stranger, "auth.refresh", "%s", refresh_token_of(player));
    take_credentials(player, credentials);
    return credentials;
}

static void expect_family_dead(const struct player *player)
{
    refused("UNAUTHENTICATED", player, "auth.ping", "{}");
    refused("UNAUTHENTICATED", player, "auth.refresh", "%s", refresh_token_of(player));
}

Test(service_tokens, signing_in_gives_credentials_whatever_the_case_of_the_username)
{
    const struct json *it = ok(&stranger, "auth.login", "%s",
                               changed(credentials_of(&pell), "{'username':'USER-pell'}"));
    cr_expect_eq(json_count(it), 7);
    expect_at(it, "identity", "%s", sorted_at(ok(&pell, "profile.get", "%s", naming(&pell)), ""));
    expect_at(it, "privileges", ALL_PRIVILEGES);
    cr_expect(is_hex(string_at(it, "token"), 64) && is_hex(string_at(it, "refreshToken"), 64));
    cr_expect_str_neq(string_at(it, "token"), pell.token);
    cr_expect_eq(int_at(it, "expires") - int_at(it, "serverTime"), HOUR);
    cr_expect_eq(int_at(it, "refreshExpires") - int_at(it, "serverTime"), 30 * DAY);
}

Test(service_tokens, every_wrong_credential_gets_the_same_refusal)
{
    refused_with_each("AUTHENTICATION_FAILED", &stranger, "auth.login", credentials_of(&pell),
                      "{'username':'nobody'}", "{'username':'Pell'}", "{'username':''}",
                      "{'username':'user Pell'}", "{'username':'user-Wren'}", "{'password':''}",
                      "{'password':'short'}", "{'password':'open sesame pell'}",
                      text("{'password':'%s'}", filler(256)));
    refused_with_each("INVALID_ARGUMENT", &stranger, "auth.login", credentials_of(&pell),
                      text("{'username':'%s'}", filler(65)), text("{'password':'%s'}", filler(257)),
                      "{'password':'open sesame Pell\\u0000'}");
}

Test(service_tokens, a_ping_reports_privileges_and_blocks)
{
    ok(&pell, "privacy.block", "%s", naming(&wren));
    const struct json *ping = ok(&pell, "auth.ping", "{'voice':false}");
    expect_at(ping, "", "{'serverTime':%s,'privileges':" ALL_PRIVILEGES ",'blocked':['Wren']}",
              sorted_at(ping, "serverTime"));
    refused("INVALID_ARGUMENT", &pell, "auth.ping", "{'voice':1}");
}

Test(service_tokens, a_refresh_replaces_both_tokens_and_keeps_the_end_of_the_family)
{
    struct player before = pell;
    int64_t end = int_at(refresh(&pell), "refreshExpires");
    refused("UNAUTHENTICATED", &before, "auth.ping", "{}");
    pass_seconds(HOUR - SLACK);
    ok(&pell, "auth.ping", "{}");
    pass_seconds(SLACK);
    refused("UNAUTHENTICATED", &pell, "auth.ping", "{}");

    const struct json *it = refresh(&pell);
    cr_expect_eq(json_count(it), 7);
    cr_expect_eq(int_at(it, "refreshExpires"), end);
    cr_expect_eq(int_at(it, "expires") - int_at(it, "serverTime"), HOUR);
    ok(&pell, "auth.ping", "{}");
}

Test(service_tokens, a_family_ends_after_thirty_days)
{
    pass_seconds(30 * DAY - 10 * MINUTE);
    const struct json *it = refresh(&pell);
    cr_expect_eq(int_at(it, "expires"), int_at(it, "refreshExpires"));
    pass_seconds(10 * MINUTE);
    expect_family_dead(&pell);
}

Test(service_tokens, a_spent_refresh_token_revokes_its_family_and_no_other)
{
    struct player other_device = signed_in(&pell, GAME);
    struct player thief = pell;
    refresh(&pell);
    refresh(&pell);
    server_restart();
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "%s", refresh_token_of(&thief));
    expect_family_dead(&pell);
    ok(&other_device, "auth.ping", "{}");
    server_kill();
    server_restart();
    expect_family_dead(&pell);
}

Test(service_tokens, a_refresh_token_serves_only_its_title_and_its_purpose)
{
    struct player elsewhere = in_other_game(&pell);
    refused_with_each("UNAUTHENTICATED", &stranger, "auth.refresh", "{}", "{'refreshToken':''}",
                      text("{'refreshToken':'%s'}", NO_SECRET),
                      text("{'refreshToken':'%s'}", pell.token), refresh_token_of(&elsewhere));
    refused("INVALID_ARGUMENT", &stranger, "auth.refresh", "{'refreshToken':'" NO_SECRET "0'}");
    ok(&elsewhere, "auth.refresh", "%s", refresh_token_of(&elsewhere));
}

Test(service_tokens, signing_out_ends_one_family)
{
    struct player other_device = signed_in(&pell, GAME);
    expect_at(ok(&pell, "auth.logout", "{}"), "", "{}");
    expect_family_dead(&pell);
    ok(&other_device, "auth.ping", "{}");
}

Test(service_tokens, a_family_rotates_1024_times)
{
    for (int i = 0; i < 1024; i++)
        refresh(&pell);
    refused("LIMIT_EXCEEDED", &stranger, "auth.refresh", "%s", refresh_token_of(&pell));
    ok(&pell, "auth.ping", "{}");
}

Test(service_tokens, the_33rd_family_in_any_title_revokes_the_one_that_ends_soonest)
{
    pass_seconds(2);
    struct player second = signed_in(&pell, GAME);
    pass_seconds(2);
    for (int families = 2; families < 32; families++)
        in_other_game(&pell);
    refresh(&pell);
    in_other_game(&pell);
    expect_family_dead(&pell);
    ok(&second, "auth.ping", "{}");
}

Test(service_tokens, the_operator_can_expire_access_or_revoke_everything)
{
    struct player elsewhere = in_other_game(&pell);
    expect_text(admin("expire-access", pell.username), "");
    refused("UNAUTHENTICATED", &pell, "auth.ping", "{}");
    refused("UNAUTHENTICATED", &elsewhere, "auth.ping", "{}");
    refresh(&pell);
    ok(&pell, "auth.ping", "{}");

    expect_text(admin("revoke-user", pell.username), "");
    expect_family_dead(&pell);
    expect_family_dead(&elsewhere);
    sign_in_again(&pell);
    ok(&pell, "auth.ping", "{}");
    admin("expire-access", "nobody");
    admin("revoke-user", "nobody");
    ok(&wren, "auth.ping", "{}");
}

Test(service_tokens, a_new_password_ends_the_old_one_and_all_tokens)
{
    admin_refused("INVALID_ARGUMENT", "short\n", "password", pell.username);
    admin_refused("NOT_FOUND", "a new password\n", "password", "nobody");
    ok(&pell, "auth.ping", "{}");
    expect_text(admin_fed("a new password\n", "password", pell.username), "");
    expect_family_dead(&pell);
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s", credentials_of(&pell));
    pell.password = "a new password";
    sign_in_again(&pell);
}

Test(service_tokens, a_banned_account_cannot_sign_in_until_it_is_unbanned)
{
    expect_text(admin("ban", pell.username), "");
    expect_family_dead(&pell);
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s", credentials_of(&pell));
    ok(&wren, "auth.ping", "{}");
    expect_text(admin("unban", pell.username), "");
    expect_family_dead(&pell);
    sign_in_again(&pell);
    admin_refused("NOT_FOUND", "", "ban", "nobody");
    admin_refused("NOT_FOUND", "", "unban", "nobody");
    admin_refused("INVALID_ARGUMENT", "", "ban", pell.username, "forever");
}

static const char *sign_in_from(const char *source, const struct player *player)
{
    struct raw_connection connection = server_connect(source);
    struct reply reply =
        post_on(&connection, span_of(envelope(player, "auth.login", credentials_of(player))));
    raw_close(&connection);
    return reply.code;
}

Test(service_tokens, an_address_gets_only_so_many_sign_ins_a_minute)
{
    server_start_with("--sign-ins-per-minute", "10");
    for (int i = 0; i < 3; i++) {
        sign_in_again(&pell);
        refresh(&pell);
        refused("INVALID_ARGUMENT", &stranger, "auth.login", "{}");
    }
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "{'refreshToken':''}");

    struct player late = with_request_id(&pell, "late");
    refused("RATE_LIMITED", &late, "auth.login", "%s", credentials_of(&pell));
    refused("RATE_LIMITED", &stranger, "auth.login", "{}");
    refused("RATE_LIMITED", &stranger, "auth.refresh", "%s", refresh_token_of(&pell));
    ok(&pell, "auth.ping", "{}");
    expect_text(sign_in_from("127.0.0.2", &wren), "OK");
    pass_seconds(MINUTE + 1);
    ok(&late, "auth.login", "%s", credentials_of(&pell));
}

Test(service_tokens, ten_wrong_passwords_hold_up_only_that_username_at_that_address)
{
    static const char *const spellings[][2] = {{"user-Pell", "USER-pell"}, {"nobody", "NOBODY"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        for (int guess = 0; guess <= 10; guess++)
            refused(guess < 10 ? "AUTHENTICATION_FAILED" : "RATE_LIMITED", &stranger, "auth.login",
                    "{'username':'%s','password':'a wrong guess'}", spellings[i][guess % 2]);
    }
    expect_text(sign_in_from(NULL, &pell), "RATE_LIMITED");
    expect_text(sign_in_from(NULL, &wren), "OK");
    expect_text(sign_in_from("127.0.0.2", &pell), "OK");
    pass_seconds(MINUTE + 1);
    expect_text(sign_in_from(NULL, &pell), "OK");
}

Test(service_tokens, only_so_many_addresses_may_sign_in_in_a_minute)
{
    server_start_with("--sign-in-addresses", "2");
    expect_text(sign_in_from("127.0.0.2", &pell), "OK");
    expect_text(sign_in_from("127.0.0.3", &pell), "OK");
    expect_text(sign_in_from("127.0.0.4", &pell), "RATE_LIMITED");
    expect_text(sign_in_from("127.0.0.2", &pell), "OK");
    pass_seconds(MINUTE + 1);
    expect_text(sign_in_from("127.0.0.4", &pell), "OK");
}

static const char *attempt(const struct player *player, char digit)
{
    char secret[65] = {0};
    memset(secret, digit, 64);
    return changed(refresh_token_of(player), text("{'attempt':'%s'}", secret));
}

Test(service_tokens, an_attempt_may_be_repeated_and_either_answer_goes_on)
{
    struct player first = pell;
    take_credentials(&first, ok(&stranger, "playlog.refresh", "%s", attempt(&pell, 'a')));
    server_kill();
    server_restart();
    take_credentials(&pell, ok(&stranger, "playlog.refresh", "%s", attempt(&pell, 'a')));
    ok(&pell, "auth.ping", "{}");
    take_credentials(&first, ok(&stranger, "playlog.refresh", "%s", attempt(&first, 'b')));
    refused("UNAUTHENTICATED", &stranger, "playlog.refresh", "%s", attempt(&pell, 'b'));
    expect_family_dead(&first);
    refused("INVALID_ARGUMENT", &stranger, "playlog.refresh", "%s", refresh_token_of(&wren));
}

Test(service_tokens, a_spent_token_without_its_attempt_ends_the_family)
{
    struct player thief = pell;
    take_credentials(&pell, ok(&stranger, "playlog.refresh", "%s", attempt(&pell, 'a')));
    refused("UNAUTHENTICATED", &stranger, "playlog.refresh", "%s", attempt(&thief, 'b'));
    expect_family_dead(&pell);

    thief = wren;
    take_credentials(&wren, ok(&stranger, "playlog.refresh", "%s", attempt(&wren, 'a')));
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "%s", refresh_token_of(&thief));
    expect_family_dead(&wren);
}

Test(service_tokens, playlogs_refresh_has_no_last_rotation)
{
    for (int i = 0; i < 1026; i++)
        take_credentials(&pell, ok(&stranger, "playlog.refresh", "%s", attempt(&pell, 'a')));
    refused("LIMIT_EXCEEDED", &stranger, "auth.refresh", "%s", refresh_token_of(&pell));
}

#define WHY "playlog.signOutReason"

static void expect_told(const struct player *asker, const char *token, const char *reason)
{
    expect_at(ok(asker, WHY, "{'refreshToken':'%s'}", token), "reason", "'%s'", reason);
}

static void expect_reason(const struct player *player, const char *reason)
{
    expect_family_dead(player);
    expect_told(&stranger, player->refresh_token, reason);
}

Test(service_tokens, why_a_sign_in_ended_is_told_only_for_its_refresh_token)
{
    expect_told(&stranger, pell.refresh_token, "unknown");
    refresh(&pell);
    struct player first = pell;
    admin("ban", pell.username);
    admin("unban", pell.username);
    sign_in_again(&pell);
    server_kill();
    server_restart();
    expect_reason(&first, "banned");
    expect_told(&pell, pell.refresh_token, "unknown");
    expect_told(&pell, first.token, "unknown");
    expect_told(&stranger, NO_SECRET, "unknown");
    refused("INVALID_ARGUMENT", &pell, WHY, "{}");

    ok(&pell, "auth.logout", "{}");
    expect_reason(&pell, "player");
    expect_reason(&first, "banned");
}

Test(service_tokens, a_sign_in_that_had_expired_is_not_ended_by_a_later_ban)
{
    pass_seconds(20 * (int64_t)DAY);
    refresh(&pell);
    pass_seconds(11 * (int64_t)DAY);
    expect_reason(&pell, "expired");
    admin("ban", pell.username);
    expect_reason(&pell, "expired");
}
