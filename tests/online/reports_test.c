/* Reports on their way from a game to the real server. */
#include "engine/client/client.h"
#include "engine/online/state.h"
#include "tests/online/matches/company.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/proxied.h"

#include <stdlib.h>
#include <unistd.h>

ONLINE_SUITE(online_reports);

#define PIECE "playlog.uploadPiece"

static struct player pell = {.machine = "desk"};

static uint32_t count_files(const char *folder)
{
    struct listing files = {0};
    playlog_error error;
    directory_list(text("%s/%s", player_store(&pell), folder), &files, &error);
    uint32_t count = files.names.count;
    listing_free(&files);
    return count;
}

static const struct json *served_reports(void)
{
    return json_of(span_of(server_tool("reports", "--json")));
}

/* The data does not compress, so the session's bundle takes that many pieces and one more. */
static void record_pieces(uint32_t count)
{
    uint64_t seed = 7;
    uint64_t data[PLAYLOG_REPLAYABLE_MAX / sizeof(uint64_t)];
    for (size_t done = 0; done < (size_t)count * PROTOCOL_PIECE_SIZE; done += sizeof data) {
        for (size_t i = 0; i < COUNT_OF(data); i++)
            data[i] = next_random(&seed);
        assert_ok(playlog_replayable(pell.game.client, "noise", data, sizeof data));
    }
}

static void report(const char *description, const char *awaited)
{
    game_heard(&pell.game);
    assert_ok(playlog_send_report(pell.game.client, pell.game.gamer, NULL, description));
    game_await(&pell.game, awaited);
}

static void expect_one_report_that_replays(void)
{
    const struct json *groups = served_reports();
    cr_assert_eq(count_at(groups, ""), 1);
    cr_assert_eq(count_at(groups, "0.reports"), 1);
    server_tool("reports", string_at(groups, "0.reports.0.id"), "-o", "got.playlog");
    expect_json(tool_json("replay", "got.playlog"), "identical", "true");
}

Test(online_reports, one_is_sent_and_leaves_the_store)
{
    player_start(&pell, "Pell");
    assert_ok(playlog_mark(pell.game.client, "the weir"));
    report("The oars vanished", "report queued OK;");
    game_await(&pell.game, "report sent OK;");
    player_close(&pell);
    cr_expect_eq(count_files("uploads") + count_files("reports"), 0);
    assert_keeps_no(player_store(&pell), "oars");

    expect_has(served_reports(), "0", "{'ending':'running','lastMark':'the weir'}");
    expect_has(served_reports(), "0.reports.0",
               "{'gamertag':'Pell','description':'The oars vanished'}");
    expect_one_report_that_replays();
}

Test(online_reports, one_waits_through_an_outage_and_a_restart_for_its_own_account)
{
    player_start(&pell, "Pell");
    server_stop();
    report(NULL, "report queued OK;");
    player_close(&pell);
    server_come_back();

    playlog_options options = player_options(&pell);
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(&pell.game, options);
    assert_ok(playlog_sign_in_account(pell.game.client, 1, "Ivo", PLAYER_PASSWORD, NULL));
    player_settle(&pell);
    cr_expect_eq(count_files("uploads"), 1);
    assert_ok(playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, NULL));
    game_await(&pell.game, "report sent OK;");
    player_close(&pell);
    expect_one_report_that_replays();
    expect_has(served_reports(), "0.reports.0", "{'gamertag':'Pell'}");
}

Test(online_reports, one_resumes_and_shares_the_connections)
{
    struct proxy *proxy = open_behind_proxy(&pell, "1");
    player_settle(&pell);
    record_pieces(4);
    uint32_t connections = proxy_connections(proxy);
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, "\"piece\":3", .text = "RATE_LIMITED"});
    report(NULL, "report sent OK;");
    cr_expect_eq(proxy_count(proxy, "\"playlog.upload\""), 2);
    cr_expect_eq(proxy_count(proxy, PIECE), 5 + 1);
    /* The event channel and a poll may each have opened one meanwhile. */
    cr_expect_leq(proxy_connections(proxy), connections + 2);
    player_close(&pell);
    proxy_stop(proxy);
    expect_one_report_that_replays();
}

Test(online_reports, one_counts_once_whichever_answers_are_lost)
{
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    record_pieces(2);
    proxy_inject(proxy, (struct proxy_fault){PROXY_DROP_REPLY, .matching = "\"playlog.upload\""});
    proxy_inject(proxy, (struct proxy_fault){PROXY_DROP_REPLY, .matching = "\"piece\":1"});
    proxy_inject(proxy, (struct proxy_fault){PROXY_GARBLE, .matching = "\"piece\":2"});
    report(NULL, "report sent OK;");
    player_close(&pell);
    proxy_stop(proxy);
    expect_one_report_that_replays();
}

Test(online_reports, an_award_does_not_wait_for_one)
{
    struct proxy *proxy = open_behind_proxy(&pell, "1");
    player_settle(&pell);
    record_pieces(30);
    proxy_inject(proxy, (struct proxy_fault){PROXY_DELAY, PIECE, .times = 31, .delay_ms = 1000});
    report(NULL, "report queued OK;");
    while (proxy_count(proxy, PIECE) == 0 && usleep(1000) == 0)
        playlog_update(pell.game.client);
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    while (game_queued(&pell.game, pell.game.gamer) > 0 && usleep(1000) == 0)
        playlog_update(pell.game.client);
    cr_expect_eq(count_files("uploads"), 1);
    player_close(&pell);
    proxy_stop(proxy);
}

Test(online_reports, one_is_saved_for_a_server_of_cnas)
{
    struct proxy *proxy = open_behind_cna_proxy(&pell, "1");
    assert_ok(playlog_show_report(pell.game.client, 0, NULL));
    strike(&pell.game, "^ee");
    game_await(&pell.game, "report saved NOT_AVAILABLE;");
    cr_expect_eq(screen(&pell)->report.outcome.state, PLAYLOG_REPORT_SAVED);
    cr_expect_eq(count_files("uploads"), 0);
    cr_expect_eq(count_files("reports"), 2);
    cr_expect_eq(proxy_count(proxy, "playlog.upload"), 0);
    player_close(&pell);
    proxy_stop(proxy);
}

Test(online_reports, one_that_the_player_chose_to_save_is_not_sent_after_a_sign_in)
{
    player_open(&pell);
    player_settle(&pell);
    assert_ok(playlog_show_report(pell.game.client, 0, NULL));
    strike(&pell.game, "^e");
    assert_ok(playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, NULL));
    strike(&pell.game, "e");
    game_await(&pell.game, "report saved OK;");
    player_close(&pell);
    cr_expect_eq(count_files("uploads"), 0);
}

static void play_with_ivo(void)
{
    player_start(&pell, "Pell");
    assert_ok(playlog_sign_in_account(pell.game.client, 1, "Ivo", PLAYER_PASSWORD, NULL));
    player_settle(&pell);
}

static void leave_a_report_with_ivo_waiting(void)
{
    play_with_ivo();
    server_stop();
    report("Ivo rammed me", "report queued OK;");
    player_close(&pell);
    server_come_back();
}

Test(online_reports, the_server_forgets_one_with_anyone_who_took_part)
{
    play_with_ivo();
    report("Ivo rammed me", "report sent OK;");
    player_close(&pell);
    server_tool("forget", "Ivo", "--yes");
    cr_expect_eq(count_at(served_reports(), ""), 0);
    server_stop();
    assert_keeps_no(DATABASE, "rammed");
}

Test(online_reports, the_server_forgets_one_with_an_opponent_but_not_with_a_mere_friend)
{
    add_account("Moss");
    struct player moss = {.machine = "shed"};
    player_start(&moss, "Moss");
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .max_gamers = 2));
    assert_ok(playlog_act(moss.game.client, moss.game.gamer, PLAYLOG_ADD_FRIEND, "Pell"));
    player_close(&moss);
    await_heard(host, "friends of Pell;");
    assert_ok(playlog_send_report(host->client, host->gamer, NULL, NULL));
    await_heard(host, "report sent OK;");
    close_company();

    server_tool("forget", "Moss", "--yes");
    expect_one_report_that_replays();
    assert_keeps_no("got.playlog", "Moss");
    server_tool("forget", "Ivo", "--yes");
    cr_expect_eq(count_at(served_reports(), ""), 0);
}

Test(online_reports, a_store_forgets_a_waiting_one_with_anyone_who_took_part)
{
    add_account("Moss");
    leave_a_report_with_ivo_waiting();
    playlog_options options = player_options(&pell);
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(&pell.game, options);
    assert_ok(playlog_sign_in_account(pell.game.client, 2, "Moss", PLAYER_PASSWORD, NULL));
    player_close(&pell);

    tool_output("forget", "Moss", "--yes", "--store", player_store(&pell));
    cr_expect_eq(count_files("uploads"), 1);
    tool_output("forget", "ivo", "--yes", "--store", player_store(&pell));
    cr_expect_eq(count_files("uploads"), 0);
    assert_keeps_no(player_store(&pell), "rammed");
}

static int crash_as_a_stranger_is_named(int port)
{
    server.port = (uint16_t)port;
    player_start(&pell, "Pell");
    cr_assert_eq(playlog_show_gamer_card(pell.game.client, 0, "Ivo"), PLAYLOG_OK);
    die_suddenly();
}

Test(online_reports, someone_whom_only_the_crashs_tape_names_is_forgotten_too)
{
    cr_assert_eq(wait_for_process(spawn_function(crash_as_a_stranger_is_named, server.port)),
                 128 + SIGKILL);
    player_open(&pell);
    game_await(&pell.game, "in Pell;");
    server_stop();
    assert_ok(playlog_send_report(pell.game.client, playlog_player_gamer(pell.game.client, 0),
                                  pell.game.crashed, NULL));
    game_await(&pell.game, "report queued OK;");
    player_close(&pell);

    directory_remove_tree(text("%s/tapes", player_store(&pell)));
    tool_output("forget", "Ivo", "--yes", "--store", player_store(&pell));
    cr_expect_eq(count_files("uploads"), 0);
}

Test(online_reports, the_server_refuses_one_with_someone_whom_it_has_forgotten)
{
    leave_a_report_with_ivo_waiting();
    server_tool("forget", "Ivo", "--yes");
    playlog_options options = player_options(&pell);
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(&pell.game, options);
    assert_ok(playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, NULL));
    game_await(&pell.game, "report saved NOT_FOUND;");
    player_close(&pell);
    cr_expect_eq(count_at(served_reports(), ""), 0);
}

static struct buffer downloaded;
static bool has_downloaded;

static void keep_download(struct online *online, struct online_request *request,
                          const struct response *response)
{
    (void)online;
    (void)request;
    put_bytes(&downloaded, response->bytes.data, response->bytes.size);
    has_downloaded = true;
}

Test(online_reports, an_upload_comes_back_whole)
{
    player_start(&pell, "Pell");
    record_pieces(3);
    report(NULL, "report sent OK;");
    expect_one_report_that_replays();
    request_download(pell.game.client->online,
                     (struct online_request){keep_download, .seat = pell.game.gamer},
                     span_of(string_at(served_reports(), "0.reports.0.id")));
    while (!has_downloaded && usleep(1000) == 0)
        playlog_update(pell.game.client);
    player_close(&pell);

    struct buffer written = {0};
    playlog_error error;
    assert_ok(file_read("got.playlog", SIZE_MAX, &written, &error));
    cr_expect_gt(written.size, 3 * PROTOCOL_PIECE_SIZE);
    cr_expect(span_equal(buffer_span(&downloaded), buffer_span(&written)));
    buffer_free(&written);
    buffer_free(&downloaded);
}
