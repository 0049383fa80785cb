/* The verdicts of `playlog prove`, and how it runs the game. */
#include "engine/client/client.h"
#include "io/system.h"
#include "tests/online/proofs/contestant.h"
#include "tests/online/proofs/other_client.h"

#include <inttypes.h>

CONTEST_SUITE(prove);

static struct player pell = {.machine = "Pell"};

static void expect_verdict(const struct json *report, const char *verdict, const char *reason)
{
    expect_each(report, "verdicts", "verdict", verdict);
    expect_each(report, "verdicts", "reason", reason);
}

Test(prove, a_forged_rating_is_refuted_and_revoked_and_the_proven_one_stays)
{
    admin("proof-policy", GAME, TALLY_BOARD, "pending");
    provision_tally(
        "'keep':'best','proof':{'top':2}},{'key':'other','keep':'best','proof':{'top':2}");
    contestant_start(&pell);
    playlog_client *client = pell.game.client;
    send_run(&pell, 10);
    expect_verdict(prove_tally(), "proven", "");
    send_run_of((struct tally_game){client, .bonus = 990}, 10);
    expect_verdict(prove_tally(), "refuted", "the game made another rating");
    send_run_of((struct tally_game){client, .column = 1}, 20);
    expect_verdict(prove_tally(), "refuted", "the game gave other columns");
    send_run_of((struct tally_game){client, .board = "other"}, 20);
    expect_verdict(prove_tally(), "refuted", "the game rated another board");
    assert_text(tally_standings(&pell), "Pell 10 proven;");
    expect_at(prove_tally(), "", "{'verdicts':[],'proven':0,'refuted':0,'undecided':0}");

    const struct json *audit = audit_of(TALLY_BOARD);
    expect_each(audit, "ratings", "verdict", "proven refuted refuted");
    expect_has(audit, "ratings.1",
               "{'verdictReason':'the game made another rating','verdictVersion':'1',"
               "'revokedFor':'refuted by its recording'}");
    assert_contains(server_tool("audit"), "1000 was refuted: the game made another rating");
    assert_contains(server_tool("audit", "--board", TALLY_BOARD, "--csv"), ",\"proven\"\n");
    player_close(&pell);
}

Test(prove, a_recording_proves_nothing_for_another_account_or_another_rating)
{
    struct buffer recording = {0};
    playlog_error error;
    contestant_start(&pell);
    playlog_client *client = pell.game.client;
    play_run((struct tally_game){.client = client}, 64);
    struct claimed copied = {"Ivo", text("%s", client->session_text.text), client->session.sequence,
                             .rating = 64};
    await_recordings(client, 1);
    player_close(&pell);
    tool_output("bundle", "--store", player_store(&pell), "--from-checkpoint", "-o", "run.playlog");
    assert_ok(file_read("run.playlog", SIZE_MAX, &recording, &error));

    other_client_sync(copied);
    other_client_upload(copied, "proof", buffer_span(&recording));
    copied.gamertag = "Pell";
    copied.session = "000102030405060708090a0b0c0d0e0f";
    copied.rating = 65;
    other_client_sync(copied);
    other_client_upload(copied, "proof", buffer_span(&recording));
    buffer_free(&recording);
    const char *reasons = each_at(prove_tally(), "verdicts", "reason");
    assert_contains(reasons, "the recording is another session's");
    assert_contains(reasons, "the recording is another account's");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "proven refuted refuted");
}

/* A replay supplies all that stands in an arrival from the server, even a call. */
Test(prove, a_rating_that_the_recording_supplies_by_itself_is_not_the_games)
{
    contestant_start(&pell);
    playlog_client *client = pell.game.client;
    struct tally_game game = {.client = client};
    assert_ok(playlog_checkpoint(client, "start", 5));
    playlog_update(client);
    assert_ok(client_submit_event(client, (struct event){.type = EVENT_arrival}));
    playlog_rating rating = {.board = TALLY_BOARD, .rating = 999};
    assert_ok(playlog_begin_rate(client, pell.game.gamer, &rating, NULL, NULL, NULL));
    assert_ok(session_deliver(&client->session));
    tally_frame(&game, 1);
    await_recordings(client, 1);
    expect_verdict(prove_tally(), "refuted", "the recording ends without the game's rating");
    player_close(&pell);
}

Test(prove, a_fault_of_the_operators_refutes_nothing)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    assert_contains(run_tool_for_error(1, PROVE_WORDS("--", "./missing")), "./missing");
    assert_contains(run_tool_for_error(1, PROVE_WORDS("--", "true")), "never opened the recording");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "pending");

    const struct json *report = prove_with("--", TALLY, "2");
    expect_verdict(report, "undecided", "it needs another version's build");
    assert_contains(string_at(report, "verdicts.0.detail"), "version \"1\"");
    expect_verdict(prove_with("--", TALLY, "1", "quits"), "undecided",
                   "the game quit before the rating");
    expect_each(prove_with("--", TALLY, "1", "crashes"), "verdicts", "detail",
                "it exited with status 70");
    expect_verdict(prove_tally(), "proven", "");

    send_run(&pell, 20);
    assert_contains(run_tool_for_error(1, PROVE_WORDS("--", TALLY, "1", "changed")),
                    "so it has refuted nothing");
    expect_verdict(prove_tally(), "proven", "");
    player_close(&pell);
}

Test(prove, another_versions_pass_leaves_a_rating_pending_for_a_day_and_the_audit_names_its_own)
{
    admin("proof-policy", GAME, TALLY_BOARD, "pending");
    contestant_start(&pell);
    send_run(&pell, 10);
    expect_has(audit_of(TALLY_BOARD), "ratings.0", "{'verdict':'pending','gameVersion':'1'}");
    expect_verdict(prove_with("--", TALLY, "2"), "undecided", "it needs another version's build");
    assert_text(tally_standings(&pell), "Pell 10 pending;");
    player_close(&pell);

    pass_days(2);
    prove_with("--", TALLY, "2");
    assert_contains(server_tool("board", TALLY_BOARD), "No ratings");
    expect_has(audit_of(TALLY_BOARD), "ratings.0",
               "{'verdict':'undecided','gameVersion':'1','verdictVersion':'2'}");
    assert_contains(server_tool("audit", "--board", TALLY_BOARD, "--csv"), ",\"1\",");
    expect_verdict(prove_tally(), "proven", "");
}

Test(prove, a_run_that_a_better_proof_supersedes_is_not_replayed_and_the_audit_says_so)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    send_run(&pell, 20);
    player_close(&pell);
    expect_each(prove_tally(), "verdicts", "rating", "20");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "superseded proven");
}

Test(prove, a_replay_that_never_ends_is_ended_and_costs_one_timeout_for_each_account)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    send_run(&pell, 20);
    player_close(&pell);
    expect_each(prove_with("--timeout", "5", "--", TALLY, "1", "hangs"), "verdicts", "detail",
                "it was still running at the --timeout");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "pending undecided");
}

Test(prove, a_game_that_would_run_on_after_its_rating_is_ended_at_once)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    player_close(&pell);
    int64_t start_ns = clock_steady_ns();
    expect_verdict(prove_with("--timeout", "100", "--", TALLY, "1", "lingers"), "proven", "");
    cr_expect_lt(clock_steady_ns() - start_ns, 100 * SECOND_NS);
}

Test(prove, a_checkpoint_during_a_run_becomes_the_start_of_its_proof)
{
    contestant_start(&pell);
    struct tally_game game = {.client = pell.game.client};
    assert_ok(playlog_checkpoint(game.client, "start", 5));
    tally_frame(&game, 30);
    play_run(game, 10);
    await_recordings(game.client, 1);
    expect_each(prove_tally(), "verdicts", "detail", "the replay gave Pell 10 on tally");
    player_close(&pell);
}

Test(prove, undoing_a_refutation_has_the_recording_replayed_again)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    expect_each(prove_with("--", TALLY, "1", "changed"), "verdicts", "verdict", "refuted");
    server_tool("revoke", "--undo", "--reason", "wrong build", "--position",
                text("%" PRId64, int_at(audit_of(TALLY_BOARD), "ratings.0.position")));
    assert_text(tally_standings(&pell), "withheld 10;");
    expect_verdict(prove_tally(), "proven", "");
    assert_text(tally_standings(&pell), "Pell 10 proven;");
    player_close(&pell);
}

Test(prove, the_game_has_no_network_no_store_nowhere_to_write_and_limited_memory)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    player_close(&pell);
    const char *port = text("%u", server.port);
    assert_contains(run_program(TALLY, "", WORDS("1", "probe", port, DATABASE))->err,
                    "network 1, store 1, writing 1, memory 1");
    assert_contains(run_tool_for_error(1, PROVE_WORDS("--", TALLY, "1", "probe", port, DATABASE)),
                    "network 0, store 0, writing 0, memory 1");
#ifndef __SANITIZE_ADDRESS__
    assert_contains(tool_error(1, "prove", "--store", DATABASE, "--memory", "200", "--", TALLY, "1",
                               "probe", port, DATABASE),
                    "memory 0");
#endif
}

/* A process with no user id in its own namespace may not make another. */
Test(prove, nothing_is_run_where_it_cannot_be_confined)
{
    contestant_start(&pell);
    send_run(&pell, 10);
    player_close(&pell);
    const struct tool_run *run = run_program(
        "/usr/bin/unshare", "",
        WORDS("--user", LINUX_TOOL_PATH, "prove", "--store", DATABASE, "--", "touch", "ran"));
    cr_expect_eq(run->status, 1);
    assert_contains(run->err, "A recording is never run unconfined");
    cr_expect_eq(file_status("ran").kind, FILE_MISSING);
}
