#include "tests/io/net/given_line.h"
#include "tests/io/net/sealed_files.h"
#include "tests/service/operations/given.h"

#include <stdlib.h>
#include <sys/stat.h>

LINE_SUITE(line_accounts);

static struct player owner;
static struct line *line;
static line_account account;

static void given_a_quiet_account(void)
{
    owner = new_account("Pell");
    line = proxied_line();
    account = sign_in_as(line, &owner, 2);
    await_news(line, NEWS_STANDING);
}

static void start_another_run(void)
{
    close_line(line);
    line = proxied_line();
}

static const char *kept_token(void)
{
    return string_at(kept_credentials()->first, "refreshToken");
}

#ifndef _WIN32
static unsigned mode_of(const char *path)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}
#endif

static bool holds(const struct news *news, const char *secret)
{
    return span_find(buffer_span(&news->document.source), span_of(secret)) != SIZE_MAX;
}

Test(line_accounts, only_the_refresh_token_is_kept_and_no_token_is_news)
{
    owner = new_account("Pell");
    line = proxied_line();
    struct player impostor = owner;
    impostor.password = "not the password";
    expect_verdict(try_sign_in(line, &impostor, 0), "AUTHENTICATION_FAILED");
    cr_expect_null(credentials_path());

    const struct news *news = try_sign_in(line, &owner, 3);
    cr_assert_eq(news->kind, NEWS_SIGNED_IN);
    expect_text(news->gamertag, "Pell");
    expect_text(news->user_id, string_at(news->result, "identity.userId"));
    expect_text(string_at(news->result, "privileges.communication"), "everyone");
    cr_expect_eq(news->player, 3);
    expect_at(await_news(line, NEWS_STANDING)->result, "blocked", "[]");

    const char *token = sent_member("auth.ping", 0, "token");
    cr_expect_not(holds(news, token) || holds(news, kept_token()));
    const char *file = read_sealed(credentials_path());
    cr_expect_not(strstr(file, token) || strstr(file, owner.password));
#ifndef _WIN32
    cr_expect_eq(mode_of(credentials_path()), 0600);
    cr_expect_eq(mode_of(".local/share/playlog/credentials"), 0700);
#endif
}

Test(line_accounts, the_next_run_restores_the_latest_for_each_player)
{
    line = proxied_line();
    for (uint32_t i = 0; i < 5; i++) {
        struct player who = new_account(text("Crew%u", i));
        sign_in_as(line, &who, i % 4);
    }
    start_another_run();
    expect_verdict(restore_kept(line), "OK");
    cr_assert_eq(count_news(line, NEWS_SIGNED_IN), 4);
    for (uint32_t i = 0; i < 4; i++) {
        const struct news *news = await_news(line, NEWS_SIGNED_IN);
        cr_expect_eq(news->player, i);
        expect_text(string_at(news->result, "identity.gamertag"), text("Crew%u", i ? i : 4));
        expect_working(line, news->account);
    }
    /* No access token has outlived the first run. */
    cr_expect_eq(proxy_count(network, "auth.refresh"), 4);
    restore_kept(line);
    cr_expect_eq(count_news(line, NEWS_SIGNED_IN), 0);

    struct line *elsewhere = direct_line();
    restore_kept(elsewhere);
    cr_expect_eq(count_news(elsewhere, NEWS_SIGNED_IN), 0);
}

Test(line_accounts, a_restoration_with_the_server_away_is_made_good_later)
{
    given_a_quiet_account();
    speed_up(50);
    start_another_run();
    server_kill();
    expect_verdict(restore_kept(line), "NETWORK");
    const struct news *news = await_news(line, NEWS_SIGNED_IN);
    cr_expect_null(news->result);
    expect_text(news->gamertag, "Pell");
    cr_expect_eq(news->player, 2);

    server_return();
    expect_text(string_at(await_news(line, NEWS_STANDING)->result, "identity.gamertag"), "Pell");
    expect_working(line, news->account);
}

Test(line_accounts, eight_requests_on_an_expired_token_cause_one_refresh)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    uint64_t tags[8];
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        tags[i] = send_op(line, account, "friends.list", "{}");
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        expect_verdict(await_tag(line, tags[i]), "OK");
    cr_expect_eq(proxy_count(network, "auth.refresh"), 1);

    inject(PROXY_REFUSE, "friends.list", .text = "UNAUTHENTICATED", .times = 100);
    expect_verdict(ask_op(line, account, "friends.list", "{}"), "UNAUTHENTICATED");
    cr_expect_eq(proxy_count(network, "auth.refresh"), 2);
}

Test(line_accounts, renewal_goes_by_the_servers_clock_whatever_the_date)
{
    speed_up(1000);
    pass_seconds(DAY);
    given_a_quiet_account();
    pass_seconds(HOUR - 300 - MINUTE);
    await_requests("auth.ping", proxy_count(network, "auth.ping") + 3);
    cr_expect_eq(proxy_count(network, "auth.refresh"), 0);
    pass_seconds(MINUTE + 1);
    await_requests("auth.refresh", 1);
    await_requests("auth.ping", proxy_count(network, "auth.ping") + 3);
    cr_expect_eq(proxy_count(network, "auth.refresh"), 1);
}

Test(line_accounts, a_refresh_that_fails_for_now_signs_nobody_out)
{
    given_a_quiet_account();
    const char *token = kept_token();
    pass_seconds(2 * HOUR);
    const char *const *codes =
        WORDS("RATE_LIMITED", "INTERNAL_ERROR", "UPDATE_REQUIRED", "LIMIT_EXCEEDED");
    for (; *codes; codes++) {
        inject(PROXY_REFUSE, "auth.refresh", .text = *codes, .times = 100);
        expect_verdict(ask_op(line, account, "friends.list", "{}"), *codes);
        proxy_heal(network);
    }
    inject(PROXY_DROP_REQUEST, "auth.refresh", .times = 100);
    expect_verdict(ask_op(line, account, "friends.list", "{}"), "NETWORK");
    expect_text(kept_token(), token);
    proxy_heal(network);
    expect_working(line, account);
    cr_expect_eq(count_news(line, NEWS_SIGNED_OUT), 0);
}

Test(line_accounts, a_refused_credential_signs_out_and_is_deleted)
{
    given_a_quiet_account();
    pass_seconds(31 * DAY);
    expect_verdict(ask_op(line, account, "friends.list", "{}"), "SIGNED_OUT");
    cr_expect_eq(await_news(line, NEWS_SIGNED_OUT)->account, account);
    cr_expect_null(credentials_path());
}

Test(line_accounts, a_family_out_of_rotations_is_not_restored)
{
    given_a_quiet_account();
    start_another_run();
    const char *worn = changed(sorted_at(kept_credentials()->first, ""), "{'rotations':1024}");
    write_sealed(credentials_path(), double_quoted(text("{'credentials':[%s]}", worn)));
    inject(PROXY_REFUSE, "auth.refresh", .text = "LIMIT_EXCEEDED");
    expect_verdict(restore_kept(line), "OK");
    cr_expect_eq(count_news(line, NEWS_SIGNED_IN) + count_news(line, NEWS_SIGNED_OUT), 0);
    cr_expect_null(credentials_path());
}

Test(line_accounts, a_damaged_file_or_no_folder_costs_only_the_remembering)
{
    given_a_quiet_account();
    start_another_run();
    write_sealed(credentials_path(), "{\"credentials\":[7,{\"player\":\"");
    expect_verdict(restore_kept(line), "OK");
    cr_expect_eq(count_news(line, NEWS_SIGNED_IN), 0);

    cr_assert_eq(setenv("XDG_DATA_HOME", CERTIFICATE, 1), 0);
    start_another_run();
    account = sign_in_as(line, &owner, 0);
    pass_seconds(2 * HOUR);
    expect_working(line, account);
}

Test(line_accounts, signing_out_sends_what_came_before_and_forgets_only_if_asked)
{
    given_a_quiet_account();
    uint64_t before = send_op(line, account, "presence.status", "{'status':'away'}");
    line_sign_out(line, account, false);
    expect_verdict(ask_op(line, account, "friends.list", "{}"), "SIGNED_OUT");
    expect_verdict(await_tag(line, before), "OK");

    line_account again = restore_one(line);
    cr_expect_neq(again, account);
    const char *token = kept_token();
    line_sign_out(line, again, true);
    await_requests("auth.logout", 1);
    close_line(line);
    cr_expect_null(credentials_path());
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "{'refreshToken':'%s'}", token);
}

Test(line_accounts, closing_at_once_still_forgets)
{
    given_a_quiet_account();
    server_kill();
    line_sign_out(line, account, true);
    close_line(line);
    cr_expect_null(credentials_path());
}

Test(line_accounts, closing_sees_a_renewal_through)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    inject(PROXY_DELAY, "auth.refresh", .delay_ms = 1200);
    send_op(line, account, "friends.list", "{}");
    await_requests("auth.refresh", 1);
    start_another_run();
    expect_working(line, restore_one(line));
}

Test(line_accounts, a_sign_in_whose_answer_is_lost_is_made_anew)
{
    owner = new_account("Pell");
    line = proxied_line();
    inject(PROXY_CUT_SHORT, "auth.login");
    expect_working(line, sign_in_as(line, &owner, 0));
    cr_expect_eq(proxy_count(network, "auth.login"), 3);
}

Test(line_accounts, a_refresh_whose_answer_is_lost_ends_the_sign_in)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    inject(PROXY_CUT_SHORT, "auth.refresh");
    expect_verdict(ask_op(line, account, "friends.list", "{}"), "SIGNED_OUT");
    cr_expect_null(credentials_path());
}

Test(line_accounts, a_participant_whose_token_has_expired_is_renewed)
{
    given_a_quiet_account();
    pass_seconds(2 * HOUR);
    struct player host = new_account("Wren");
    line_account fresh = sign_in_as(line, &host, 0);
    struct line_request request = {
        .account = fresh, .operation = "sessions.create", .participants = {fresh, account}};
    const char *settings = "{'kind':'player','maxGamers':4,'privateSlots':0,"
                           "'allowJoinInProgress':true,'properties':" NO_PROPERTIES "}";
    const struct news *created = await_tag(line, submit(line, request, settings));
    cr_assert_str_eq(verdict_of(created), "OK");
    cr_expect_eq(count_at(created->result, "members"), 2);
    cr_expect_eq(proxy_count(network, "auth.refresh"), 1);
    cr_expect_str_neq(sent_member("sessions.create", 0, "id"),
                      sent_member("sessions.create", 1, "id"));
}

Test(line_accounts, lines_that_share_a_credential_refresh_once_between_them)
{
    given_a_quiet_account();
    struct line *other = proxied_line();
    restore_kept(other);
    const struct news *restored = await_news(other, NEWS_SIGNED_IN);
    expect_text(string_at(restored->result, "identity.gamertag"), "Pell");
    expect_text(string_at(restored->result, "privileges.communication"), "everyone");

    for (uint32_t round = 1; round <= 3; round++) {
        pass_seconds(2 * HOUR);
        uint64_t tag = send_op(other, restored->account, "friends.list", "{}");
        expect_working(line, account);
        expect_verdict(await_tag(other, tag), "OK");
        cr_expect_eq(proxy_count(network, "auth.refresh"), round);
    }
    line_sign_out(other, restored->account, true);
    close_line(other);
    expect_verdict(ask_op(line, account, "friends.list", "{}"), "SIGNED_OUT");
}
