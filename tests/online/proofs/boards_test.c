/* What a board that asks for proof shows, and whose recordings it asks for. */
#include "engine/client/client.h"
#include "tests/online/proofs/contestant.h"
#include "tests/online/proofs/other_client.h"
#include "tests/recovery/search.h"

CONTEST_SUITE(proven_boards);
ONLINE_SUITE(proof_rules);

#define SESSION "000102030405060708090a0b0c0d0e0f"

static struct player pell = {.machine = "Pell"};
static struct player ivo = {.machine = "Ivo"};
static struct player wren = {.machine = "Wren"};

static void rate_only(struct player *player, int32_t total)
{
    play_run((struct tally_game){.client = player->game.client}, total);
    player_empty_outbox(player);
}

static void given_two_proven_runs(void)
{
    add_account("Wren");
    contestant_start(&ivo);
    send_run(&ivo, 80);
    player_close(&ivo);
    contestant_start(&pell);
    send_run(&pell, 90);
    expect_each(prove_tally(), "verdicts", "verdict", "proven proven");
}

Test(proven_boards, the_operator_chooses_whether_a_pending_rating_is_shown_over_a_proven_one)
{
    contestant_start(&pell);
    send_run(&pell, 50);
    assert_text(tally_standings(&pell), "withheld 50;");
    prove_tally();
    send_run(&pell, 70);
    assert_text(tally_standings(&pell), "Pell 50 proven;withheld 70;");
    admin("proof-policy", GAME, TALLY_BOARD, "pending");
    assert_text(tally_standings(&pell), "Pell 70 pending;");
    provision_tally("'keep':'best','proof':{'top':3}");
    assert_text(tally_standings(&pell), "Pell 70 pending;");
    prove_tally();
    assert_text(tally_standings(&pell), "Pell 70 proven;");
    assert_contains(run_admin("", WORDS("proof-policy", GAME, "lap", "pending"))->err, "NOT_FOUND");
    player_close(&pell);
}

Test(proven_boards, ratings_with_no_recording_are_never_shown_and_keep_no_honest_one_out)
{
    admin("proof-policy", GAME, TALLY_BOARD, "pending");
    add_account("Wren");
    cr_assert(other_client_sync((struct claimed){"Ivo", SESSION, 1, .rating = 9000}));
    assert_text(other_client_commit("Wren", 8000), "");
    contestant_start(&pell);
    send_run(&pell, 5);
    prove_tally();
    assert_text(tally_standings(&pell), "Pell 5 proven;");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "noRecording noRecording proven");
    player_close(&pell);
}

Test(proven_boards, a_rating_below_the_top_needs_no_proof_until_a_row_above_it_goes)
{
    given_two_proven_runs();
    add_account("Moss");
    assert_text(other_client_commit("Moss", 80), "90 80");
    assert_text(other_client_commit("Moss", 20), "90 80 20");
    admin("ban", "Moss", "boards");
    contestant_start(&wren);
    rate_only(&wren, 60);
    assert_text(tally_standings(&wren), "Pell 90 proven;Ivo 80 proven;Wren 60;");
    player_close(&wren);

    /* The bar must come back from a snapshot too. */
    server_tool("compact");
    server_come_back();
    admin("ban", "Ivo", "boards");
    assert_text(tally_standings(&pell), "Pell 90 proven;");
    contestant_start(&wren);
    await_recordings(wren.game.client, 3);
    expect_each(prove_tally(), "verdicts", "gamertag", "Wren");
    assert_text(tally_standings(&pell), "Pell 90 proven;Wren 60 proven;");
    admin("unban", "Ivo");
    assert_text(tally_standings(&pell), "Pell 90 proven;Ivo 80 proven;Wren 60 proven;");
    player_close(&wren);
    player_close(&pell);
}

Test(proven_boards, proofs_raise_the_bar_and_spare_the_runs_below_it_a_replay)
{
    add_account("Wren");
    provision_tally("'keep':'best','direction':'ascending','proof':{'top':1}");
    contestant_start(&wren);
    send_run(&wren, 60);
    contestant_start(&pell);
    send_run(&pell, 40);
    expect_each(prove_tally(), "verdicts", "gamertag", "Pell");
    assert_text(tally_standings(&wren), "Pell 40 proven;Wren 60;");
    player_close(&wren);
    player_close(&pell);
}

Test(proven_boards, a_run_from_an_outage_is_proven_although_its_game_then_crashed)
{
    contestant_start(&pell);
    server_stop();
    play_run((struct tally_game){.client = pell.game.client}, 42);
    assert_ok(playlog_flush(pell.game.client));
    client_discard(pell.game.client);
    server_come_back();
    contestant_start(&pell);
    await_recordings(pell.game.client, 1);
    prove_tally();
    assert_text(tally_standings(&pell), "Pell 42 proven;");
    player_close(&pell);
}

Test(proven_boards, each_season_has_its_own_top)
{
    provision_tally("'keep':'best','season':'daily','proof':{'top':1}");
    admin_fed("{'key':'tally','mode':0,'gamertag':'Ivo','rating':500,'columns':{}}",
              "seed-leaderboard", GAME);
    pass_seconds(86400);
    contestant_start(&pell);
    send_run(&pell, 7);
    prove_tally();
    expect_each(audit_of(TALLY_BOARD), "ratings", "rating", "500 7");
    assert_text(tally_standings(&pell), "Pell 7 proven;");
    assert_contains(server_tool("board", TALLY_BOARD), " 7  proven");
    player_close(&pell);
}

Test(proof_rules, a_new_rule_spares_earlier_ratings_and_follows_a_rename_and_can_be_lifted)
{
    provision_tally("'keep':'best'");
    contestant_start(&pell);
    rate_only(&pell, 30);
    provision_tally("'keep':'best','proof':{'top':1}");
    assert_text(tally_standings(&pell), "Pell 30;");
    send_run(&pell, 40);
    game_write(GAME_BOARDS,
               "[{'key':'new','formerKeys':['tally'],'keep':'best','proof':{'top':1}}]");
    admin("provision", GAME, "title");
    assert_text(tally_standings(&pell), "Pell 30;withheld 40;");
    expect_each(prove_tally(), "verdicts", "verdict", "proven");
    send_run(&pell, 50);
    assert_text(tally_standings(&pell), "Pell 40 proven;withheld 50;");
    game_write(GAME_BOARDS, "[{'key':'new','formerKeys':['tally'],'keep':'best'}]");
    admin("provision", GAME, "title");
    assert_text(tally_standings(&pell), "Pell 50;");
    game_write(GAME_BOARDS,
               "[{'key':'new','formerKeys':['tally'],'keep':'best','proof':{'top':1}}]");
    admin("provision", GAME, "title");
    assert_text(tally_standings(&pell), "Pell 40 proven;withheld 50;");
    player_close(&pell);
}

Test(proof_rules, ratings_that_waited_for_a_board_with_a_rule_need_proof_also_after_a_restore)
{
    server_tool("backup", "-o", "backup");
    other_client_sync((struct claimed){"Ivo", SESSION, 1, .rating = 9000});
    provision_tally("'keep':'best','proof':{'top':1}");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "noRecording");
    assert_contains(server_tool("board", TALLY_BOARD), "No ratings");

    server_stop();
    tool_output("restore", "backup", "--store", DATABASE);
    server_come_back();
    provision_tally("'keep':'best','proof':{'top':1}");
    expect_each(audit_of(TALLY_BOARD), "ratings", "verdict", "noRecording");
}

Test(proven_boards, a_restore_keeps_the_verdicts_and_asks_again_for_what_was_pending)
{
    server_tool("backup", "-o", "backup");
    contestant_start(&pell);
    send_run(&pell, 20);
    send_run_of((struct tally_game){pell.game.client, .bonus = 900}, 20);
    expect_each(prove_tally(), "verdicts", "verdict", "refuted proven");
    send_run(&pell, 30);
    player_close(&pell);
    server_stop();
    tool_output("restore", "backup", "--store", DATABASE);
    server_come_back();

    contestant_start(&pell);
    assert_text(tally_standings(&pell), "Pell 20 proven;withheld 30;");
    await_recordings(pell.game.client, 1);
    prove_tally();
    assert_text(tally_standings(&pell), "Pell 30 proven;");
    player_close(&pell);
}

Test(proven_boards, a_running_game_sends_its_run_again_to_a_server_that_has_lost_it)
{
    playlog_error error;
    contestant_start(&pell);
    server_tool("backup", "-o", "backup");
    send_run(&pell, 20);
    prove_tally();
    server_stop();
    directory_remove_tree(DATABASE);
    assert_ok(directory_rename("backup", DATABASE, &error));
    server_come_back();

    assert_ok(playlog_begin_award(pell.game.client, pell.game.gamer, "first", NULL, NULL, NULL));
    await_recordings(pell.game.client, 1);
    prove_tally();
    assert_text(tally_standings(&pell), "Pell 20 proven;");
    player_close(&pell);
}

Test(proven_boards,
     a_pending_rating_whose_recording_expires_leaves_the_board_and_is_asked_for_again)
{
    struct claimed claimed = {"Ivo", SESSION, 1, .rating = 9};
    server_start_with("--upload-days", "1");
    admin("proof-policy", GAME, TALLY_BOARD, "pending");
    other_client_sync(claimed);
    other_client_upload(claimed, "proof", span_of("junk"));
    assert_contains(server_tool("board", TALLY_BOARD), " 9  pending");
    pass_days(2);
    cr_expect(other_client_sync(claimed));
    assert_contains(server_tool("board", TALLY_BOARD), "No ratings");
}

static const char *leading_ghost(struct player *reader)
{
    playlog_page *page = NULL;
    playlog_query query = {.size = sizeof query, .board = TALLY_BOARD};
    assert_ok(playlog_read_board(reader->game.client, &query, &page));
    const char *id = text("%s", page->entries[0]->ghost);
    playlog_free(page);
    return id;
}

static playlog_result fetch(struct player *player, const char *id)
{
    playlog_ghost *ghost = NULL;
    playlog_result result =
        playlog_fetch_ghost(player->game.client, player->game.gamer, id, &ghost);
    playlog_free(ghost);
    return result;
}

Test(proven_boards, a_ghost_has_only_the_checkpoint_and_the_input_and_gives_way_to_a_better_one)
{
    contestant_start(&pell);
    assert_ok(playlog_replayable(pell.game.client, "earlier", (char[]){"private"}, 7));
    send_run(&pell, 90);
    prove_tally();
    contestant_start(&ivo);
    const char *id = leading_ghost(&ivo);
    playlog_ghost *ghost = NULL;
    assert_ok(playlog_fetch_ghost(ivo.game.client, ivo.game.gamer, id, &ghost));
    assert_text(text("%s %.*s", ghost->game_version, (int)ghost->checkpoint_size,
                     (const char *)ghost->checkpoint),
                "1 start");
    const char *inputs = "";
    for (const playlog_ghost_input *it = ghost->inputs; it < ghost->inputs + ghost->input_count;
         it++)
        inputs = text("%s%d %s %d;", inputs, (int)it->update, it->name, *(const int32_t *)it->data);
    assert_text(inputs, "1 step 89;2 step 1;3 step 0;");
    playlog_free(ghost);

    send_run(&pell, 95);
    prove_tally();
    cr_expect_eq(fetch(&ivo, id), PLAYLOG_NOT_FOUND);
    cr_expect_eq(fetch(&ivo, leading_ghost(&ivo)), PLAYLOG_OK);
    cr_expect_eq(fetch(&ivo, ""), PLAYLOG_INVALID_ARGUMENT);
    player_close(&ivo);
    player_close(&pell);
}

Test(proven_boards, forgetting_a_player_takes_their_rows_recordings_and_ghost)
{
    contestant_start(&pell);
    send_run(&pell, 90);
    prove_tally();
    send_run(&pell, 99);
    const char *id = leading_ghost(&pell);
    player_close(&pell);
    server_tool("forget", "Pell", "--yes");

    contestant_start(&ivo);
    assert_text(tally_standings(&ivo), "");
    cr_expect_eq(fetch(&ivo, id), PLAYLOG_NOT_FOUND);
    expect_at(prove_tally(), "verdicts", "[]");
    const char *uploads = server_tool("log", "--type", "upload", "--json");
    uint32_t gone = 0;
    for (; (uploads = strstr(uploads, "\"gone\":true")); uploads++)
        gone++;
    cr_expect_eq(gone, 3);
    cr_expect_null(file_holding(DATABASE, "Pell"));
    cr_expect_null(file_holding(DATABASE, "Tern"));
    player_close(&ivo);
}

/* The id comes from elsewhere than a page of this session's, so only the fetch names Pell. */
static void given_that_ivo_fetched_pells_ghost(void)
{
    contestant_start(&pell);
    assert_ok(playlog_checkpoint(pell.game.client, "Zebra", 5));
    struct tally_game game = {.client = pell.game.client};
    cr_assert(tally_frame(&game, 90) && tally_frame(&game, 0));
    await_recordings(game.client, 1);
    prove_tally();
    const char *id = leading_ghost(&pell);
    player_close(&pell);
    contestant_start(&ivo);
    assert_ok(fetch(&ivo, id));
}

static const char *send_report(struct player *player)
{
    assert_ok(playlog_send_report(player->game.client, player->game.gamer, NULL, NULL));
    game_await(&player->game, "report sent OK;");
    return string_at(json_of(span_of(server_tool("reports", "--json"))), "0.reports.0.id");
}

static void expect_no_reports(void)
{
    cr_expect_eq(count_at(json_of(span_of(server_tool("reports", "--json"))), ""), 0);
}

Test(proven_boards, forgetting_a_ghosts_owner_takes_the_reports_and_tapes_that_hold_it)
{
    given_that_ivo_fetched_pells_ghost();
    server_tool("reports", send_report(&ivo), "-o", "got.playlog");
    expect_json(tool_json("replay", "got.playlog"), "identical", "true");
    player_close(&ivo);
    const char *tapes = text("%s/tapes", player_store(&ivo));
    cr_assert_not_null(file_holding(tapes, "playlog.ghost"));

    tool_output("forget", "Pell", "--yes", "--store", player_store(&ivo));
    cr_expect_null(file_holding(tapes, "playlog.ghost"));
    cr_assert_not_null(file_holding(DATABASE, "playlog.ghost"));
    server_tool("forget", "Pell", "--yes");
    expect_no_reports();
    cr_expect_null(file_holding(DATABASE, "playlog.ghost"));
}

Test(proven_boards, the_ghost_of_a_run_that_raced_another_has_nothing_of_that_one_and_outlasts_it)
{
    given_that_ivo_fetched_pells_ghost();
    struct tally_game game = {.client = ivo.game.client};
    assert_ok(playlog_checkpoint(game.client, "start", 5));
    cr_assert(tally_frame(&game, TALLY_RACE) && tally_frame(&game, 95) && tally_frame(&game, 0));
    await_recordings(game.client, 2);
    expect_each(prove_tally(), "verdicts", "verdict", "proven");
    cr_assert_not_null(file_holding(DATABASE, "playlog.ghost"));
    server_tool("forget", "Pell", "--yes");
    cr_expect_null(file_holding(DATABASE, "playlog.ghost"));

    assert_text(tally_standings(&ivo), "Ivo 95 proven;");
    playlog_ghost *own = NULL;
    assert_ok(playlog_fetch_ghost(game.client, ivo.game.gamer, leading_ghost(&ivo), &own));
    assert_text(text("%.*s", (int)own->checkpoint_size, (const char *)own->checkpoint), "start");
    cr_expect_eq(own->input_count, 3);
    for (uint32_t i = 0; i < own->input_count; i++)
        assert_text(own->inputs[i].name, "step");
    playlog_free(own);
    player_close(&ivo);
}

Test(proven_boards, forgetting_a_streams_owner_takes_the_reports_of_those_who_were_sent_it)
{
    provision_tally("'keep':'best'");
    contestant_start(&pell);
    playlog_column turns = {"turns", PLAYLOG_COLUMN_STREAM, .data = "Zebra", .size = 5};
    playlog_rating rating = {TALLY_BOARD, .rating = 9, .columns = &turns, .column_count = 1};
    assert_ok(playlog_rate(pell.game.client, pell.game.gamer, &rating));
    player_empty_outbox(&pell);
    player_close(&pell);
    contestant_start(&ivo);
    assert_text(tally_standings(&ivo), "Pell 9;");
    assert_ok(playlog_checkpoint(ivo.game.client, "racing Zebra", 12));
    send_report(&ivo);
    player_close(&ivo);

    server_tool("forget", "Pell", "--yes");
    expect_no_reports();
    cr_expect_null(file_holding(DATABASE, "Zebra"));
    tool_output("forget", "Pell", "--yes", "--store", player_store(&ivo));
    cr_expect_null(file_holding(player_store(&ivo), "Zebra"));
}

Test(proven_boards, only_a_recording_that_is_wanted_is_taken)
{
    struct claimed best = {"Ivo", SESSION, 1, .rating = 9};
    struct claimed lesser = {"Ivo", SESSION, 2, .rating = 8};
    struct span junk = span_of("junk");
    assert_text(other_client_upload(best, "proof", junk), "NOT_FOUND");
    other_client_sync(best);
    assert_text(other_client_upload(best, "ghost", junk), "INVALID_ARGUMENT");
    assert_text(other_client_upload((struct claimed){"Ivo", .session = "abc"}, "proof", junk),
                "INVALID_ARGUMENT");
    assert_text(
        other_client_upload((struct claimed){"Pell", SESSION, .sequence = 1}, "proof", junk),
        "NOT_FOUND");
    assert_text(other_client_upload(best, "proof", junk), "OK");
    assert_text(other_client_upload(best, "proof", junk), "NOT_FOUND");
    cr_expect_not(other_client_sync(lesser));
    expect_each(prove_tally(), "verdicts", "reason", "the recording is no valid bundle");
    cr_expect(other_client_sync(lesser));
}
