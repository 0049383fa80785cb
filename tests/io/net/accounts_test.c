#include "tests/io/net/given_connection.h"
#include "tests/io/net/sealed_files.h"
#include "tests/service/operations/given.h"

#include <stdlib.h>
#include <sys/stat.h>

CONNECTION_SUITE(connection_accounts);

static struct player owner;
static struct connection *connection;
static account_handle account;

static void given_a_quiet_account(void)
{
    owner = new_account("Pell");
    connection = proxied_connection();
    account = sign_in_as(connection, &owner, 2);
    await_response(connection, RESPONSE_ACCOUNT_STATUS);
}

static void start_another_run(void)
{
    close_connection(connection);
    connection = proxied_connection();
}

static const char *kept_token(void)
{
    return string_at(json_first(kept_credentials()), "refreshToken");
}

#ifndef _WIN32
static unsigned mode_of(const char *path)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}
#endif

static bool holds(const struct response *response, const char *secret)
{
    return span_find(buffer_span(&response->document.source), span_of(secret)) != SIZE_MAX;
}

Test(connection_accounts, only_the_refresh_token_is_kept_and_no_response_has_a_token)
{
    owner = new_account("Pell");
    connection = proxied_connection();
    struct player impostor = owner;
    impostor.password = "not the password";
    expect_status(try_sign_in(connection, &impostor, 0), "AUTHENTICATION_FAILED");
    cr_expect_null(credentials_path());

    const struct response *response = try_sign_in(connection, &owner, 3);
    cr_assert_eq(response->kind, RESPONSE_SIGNED_IN);
    expect_text(response->gamertag, "Pell");
    expect_text(response->user_id, string_at(response->result, "identity.userId"));
    expect_text(string_at(response->result, "privileges.communication"), "everyone");
    cr_expect_eq(response->player, 3);
    expect_at(await_response(connection, RESPONSE_ACCOUNT_STATUS)->result, "blocked", "[]");

    const char *token = sent_member("auth.ping", 0, "token");
    cr_expect_not(holds(response, token) || holds(response, kept_token()));
    const char *file = read_sealed(credentials_path());
    cr_expect_not(strstr(file, token) || strstr(file, owner.password));
#ifndef _WIN32
    cr_expect_eq(mode_of(credentials_path()), 0600);
    cr_expect_eq(mode_of(".local/share/playlog/credentials"), 0700);
#endif
}

Test(connection_accounts, the_next_run_restores_the_latest_for_each_player)
{
    connection = proxied_connection();
    for (uint32_t i = 0; i < 5; i++) {
        struct player who = new_account(text("Crew%u", i));
        sign_in_as(connection, &who, i % 4);
    }
    start_another_run();
    expect_status(restore_kept(connection), "OK");
    cr_assert_eq(count_responses(connection, RESPONSE_SIGNED_IN), 4);
    for (uint32_t i = 0; i < 4; i++) {
        const struct response *response = await_response(connection, RESPONSE_SIGNED_IN);
        cr_expect_eq(response->player, i);
        expect_text(string_at(response->result, "identity.gamertag"), text("Crew%u", i ? i : 4));
        expect_working(connection, response->account);
    }
    /* No access token has outlived the first run. */
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 4);
    restore_kept(connection);
    cr_expect_eq(count_responses(connection, RESPONSE_SIGNED_IN), 0);

    struct connection *elsewhere = direct_connection();
    restore_kept(elsewhere);
    cr_expect_eq(count_responses(elsewhere, RESPONSE_SIGNED_IN), 0);
}

Test(connection_accounts, a_restoration_with_the_server_away_is_made_good_later)
{
    given_a_quiet_account();
    speed_up(50);
    start_another_run();
    server_kill();
    expect_status(restore_kept(connection), "NETWORK");
    const struct response *response = await_response(connection, RESPONSE_SIGNED_IN);
    cr_expect_null(response->result);
    expect_text(response->gamertag, "Pell");
    cr_expect_eq(response->player, 2);

    server_return();
    expect_text(
        string_at(await_response(connection, RESPONSE_ACCOUNT_STATUS)->result, "identity.gamertag"),
        "Pell");
    expect_working(connection, response->account);
}

Test(connection_accounts, eight_requests_on_an_expired_token_cause_one_refresh)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    uint64_t tags[8];
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        tags[i] = send_op(connection, account, "friends.list", "{}");
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        expect_status(await_tag(connection, tags[i]), "OK");
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 1);

    inject(PROXY_REFUSE, "friends.list", .text = "UNAUTHENTICATED", .times = 100);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "UNAUTHENTICATED");
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 2);
}

Test(connection_accounts, renewal_goes_by_the_servers_clock_whatever_the_date)
{
    speed_up(1000);
    pass_seconds(DAY);
    given_a_quiet_account();
    pass_seconds(HOUR - 300 - MINUTE);
    await_requests("auth.ping", proxy_count(network, "auth.ping") + 3);
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 0);
    pass_seconds(MINUTE + 1);
    await_requests("playlog.refresh", 1);
    await_requests("auth.ping", proxy_count(network, "auth.ping") + 3);
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 1);
}

Test(connection_accounts, a_refresh_that_fails_for_now_signs_nobody_out)
{
    given_a_quiet_account();
    const char *token = kept_token();
    pass_seconds(2 * HOUR);
    const char *const *codes = WORDS("RATE_LIMITED", "INTERNAL_ERROR", "LIMIT_EXCEEDED");
    for (; *codes; codes++) {
        inject(PROXY_REFUSE, "playlog.refresh", .text = *codes, .times = 100);
        expect_status(ask_op(connection, account, "friends.list", "{}"), *codes);
        proxy_heal(network);
    }
    inject(PROXY_DROP_REQUEST, "playlog.refresh", .times = 100);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "NETWORK");
    expect_text(kept_token(), token);
    proxy_heal(network);
    expect_working(connection, account);
    cr_expect_eq(count_responses(connection, RESPONSE_SIGNED_OUT), 0);
}

Test(connection_accounts, an_outdated_game_is_signed_out_and_keeps_its_credential)
{
    given_a_quiet_account();
    const char *token = kept_token();
    pass_seconds(2 * HOUR);
    inject(PROXY_REFUSE, "playlog.refresh", .text = "UPDATE_REQUIRED");
    expect_status(ask_op(connection, account, "friends.list", "{}"), "UPDATE_REQUIRED");
    cr_expect_eq(await_response(connection, RESPONSE_SIGNED_OUT)->reason, PLAYLOG_REASON_OUTDATED);
    expect_text(kept_token(), token);
}

Test(connection_accounts, without_reasons_from_the_server_only_an_expiry_is_known)
{
    given_a_quiet_account();
    const char *kept = sorted_at(json_first(kept_credentials()), "");
    admin("ban", owner.username);
    inject(PROXY_ANSWER, "\"hello\"", .times = 99,
           .text = "{\"version\":1,\"capabilities\":[\"authentication\",\"session-refresh\"]}");
    const char *path = credentials_path();
    for (int has_expired = 0; has_expired <= 1; has_expired++) {
        start_another_run();
        const char *credential = has_expired ? changed(kept, "{'ends':1000}") : kept;
        write_sealed(path, double_quoted(text("{'credentials':[%s]}", credential)));
        expect_status(restore_kept(connection), "OK");
        cr_expect_eq(await_response(connection, RESPONSE_NOT_RESTORED)->reason,
                     has_expired ? PLAYLOG_REASON_EXPIRED : PLAYLOG_REASON_UNKNOWN);
    }
    cr_expect_eq(proxy_count(network, "playlog."), 0);
}

Test(connection_accounts, a_refused_credential_signs_out_and_is_deleted)
{
    given_a_quiet_account();
    pass_days(31);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "SIGNED_OUT");
    cr_expect_eq(await_response(connection, RESPONSE_SIGNED_OUT)->account, account);
    cr_expect_null(credentials_path());
}

Test(connection_accounts, a_family_out_of_rotations_is_not_restored)
{
    given_a_quiet_account();
    start_another_run();
    const char *worn = changed(sorted_at(json_first(kept_credentials()), ""), "{'rotations':1024}");
    write_sealed(credentials_path(), double_quoted(text("{'credentials':[%s]}", worn)));
    inject(PROXY_REFUSE, "playlog.refresh", .text = "LIMIT_EXCEEDED");
    expect_status(restore_kept(connection), "OK");
    cr_expect_eq(count_responses(connection, RESPONSE_SIGNED_IN) +
                     count_responses(connection, RESPONSE_SIGNED_OUT),
                 0);
    cr_expect_null(credentials_path());
}

Test(connection_accounts, a_damaged_file_or_no_folder_costs_only_the_remembering)
{
    given_a_quiet_account();
    start_another_run();
    write_sealed(credentials_path(), "{\"credentials\":[7,{\"player\":\"");
    expect_status(restore_kept(connection), "OK");
    cr_expect_eq(count_responses(connection, RESPONSE_SIGNED_IN), 0);

    cr_assert_eq(setenv("XDG_DATA_HOME", text("%s/" CERTIFICATE, sandbox_path()), 1), 0);
    start_another_run();
    account = sign_in_as(connection, &owner, 0);
    pass_seconds(2 * HOUR);
    expect_working(connection, account);
}

Test(connection_accounts, signing_out_sends_what_came_before_and_forgets_only_if_asked)
{
    given_a_quiet_account();
    uint64_t before = send_op(connection, account, "presence.status", "{'status':'away'}");
    connection_sign_out(connection, account, false);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "SIGNED_OUT");
    expect_status(await_tag(connection, before), "OK");

    account_handle again = restore_one(connection);
    cr_expect_neq(again, account);
    const char *token = kept_token();
    connection_sign_out(connection, again, true);
    await_requests("auth.logout", 1);
    close_connection(connection);
    cr_expect_null(credentials_path());
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "{'refreshToken':'%s'}", token);
}

Test(connection_accounts, closing_at_once_still_forgets)
{
    given_a_quiet_account();
    server_kill();
    connection_sign_out(connection, account, true);
    close_connection(connection);
    cr_expect_null(credentials_path());
}

Test(connection_accounts, closing_sees_a_renewal_through)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    inject(PROXY_DELAY, "playlog.refresh", .delay_ms = 1200);
    send_op(connection, account, "friends.list", "{}");
    await_requests("playlog.refresh", 1);
    start_another_run();
    expect_working(connection, restore_one(connection));
}

Test(connection_accounts, a_sign_in_whose_answer_is_lost_is_made_anew)
{
    owner = new_account("Pell");
    connection = proxied_connection();
    inject(PROXY_CUT_SHORT, "auth.login");
    expect_working(connection, sign_in_as(connection, &owner, 0));
    cr_expect_eq(proxy_count(network, "auth.login"), 3);
}

Test(connection_accounts, a_refresh_whose_answer_is_lost_is_made_again)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    inject(PROXY_CUT_SHORT, "playlog.refresh");
    expect_working(connection, account);
    start_another_run();
    expect_working(connection, restore_one(connection));
}

Test(connection_accounts, a_refresh_whose_answers_are_all_lost_is_made_again_by_the_next_run)
{
    given_a_quiet_account();
    const char *spent = kept_token();
    pass_seconds(2 * HOUR);
    inject(PROXY_CUT_SHORT, "playlog.refresh", .times = 100);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "NETWORK");
    close_connection(connection);
    cr_expect_str_eq(kept_token(), spent);
    proxy_heal(network);
    connection = proxied_connection();
    expect_working(connection, restore_one(connection));
    cr_expect_str_neq(kept_token(), spent);
}

Test(connection_accounts, daily_play_outlasts_thirty_days_and_a_clock_that_is_years_off)
{
    given_a_quiet_account();
    for (int day = 0; day < 32; day++) {
        pass_days(1);
        expect_working(connection, account);
    }
    for (int i = 0; i < 4; i++) {
        pass_seconds((i % 3 == 0 ? 730 : -730) * (int64_t)DAY);
        expect_working(connection, account);
    }
}

Test(connection_accounts, a_participant_whose_token_has_expired_is_renewed)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    struct player host = new_account("Wren");
    account_handle fresh = sign_in_as(connection, &host, 0);
    struct connection_request request = {
        .account = fresh, .operation = OP_sessions_create, .participants = {fresh, account}};
    const char *settings = "{'kind':'player','maxGamers':4,'privateSlots':0,"
                           "'allowJoinInProgress':true,'properties':" NO_PROPERTIES "}";
    const struct response *created = await_tag(connection, submit(connection, request, settings));
    cr_assert_str_eq(status_of(created), "OK");
    cr_expect_eq(count_at(created->result, "members"), 2);
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 1);
    cr_expect_str_neq(sent_member("sessions.create", 0, "id"),
                      sent_member("sessions.create", 1, "id"));
}

Test(connection_accounts, connections_that_share_a_credential_refresh_once_between_them)
{
    given_a_quiet_account();
    struct connection *other = proxied_connection();
    restore_kept(other);
    const struct response *restored = await_response(other, RESPONSE_SIGNED_IN);
    expect_text(string_at(restored->result, "identity.gamertag"), "Pell");
    expect_text(string_at(restored->result, "privileges.communication"), "everyone");

    for (uint32_t round = 1; round <= 3; round++) {
        pass_seconds(2 * HOUR);
        uint64_t tag = send_op(other, restored->account, "friends.list", "{}");
        expect_working(connection, account);
        expect_status(await_tag(other, tag), "OK");
        cr_expect_eq(proxy_count(network, "playlog.refresh"), round);
    }
    connection_sign_out(other, restored->account, true);
    close_connection(other);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "SIGNED_OUT");
}
