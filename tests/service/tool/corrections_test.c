/* Revoking and forgetting while the server runs. */
#include "engine/history/history.h"
#include "tests/recovery/search.h"
#include "tests/service/tool/operator.h"

OPERATED_SUITE(served_corrections);

static const char *position_of(const char *board, int index)
{
    const struct json *audit = tool_json("audit", ON_GAME, "--board", board);
    return text("%s", sorted_at(audit, text("ratings.%d.position", index)));
}

static void revoke_at(const char *position)
{
    tool_output("revoke", ON_GAME, "--position", position, "--reason", "cheat");
}

static void restore_at(const char *position)
{
    tool_output("revoke", ON_GAME, "--position", position, "--reason", "honest", "--undo");
}

static const char *earned_by(const struct player *player)
{
    const struct json *list = ok(player, "achievements.list", "{}");
    uint32_t earned = 0;
    for (uint32_t i = 0; i < count_at(list, "achievements"); i++)
        earned += int_at(list, text("achievements.%u.earnedTicks", i)) != 0;
    return text("%u", earned);
}

Test(served_corrections, a_revoked_award_stays_refused_in_its_own_title)
{
    struct player ann = new_player("Ann");
    struct player ann_elsewhere = signed_in(&ann, OTHER_GAME);
    ok(&ann, "achievements.award", "{'key':'win'}");
    ok(&ann_elsewhere, "achievements.award", "{'key':'win'}");

    tool_output("revoke", ON_GAME, "Ann", "win", "--reason", "cheat");
    call(&ann, "achievements.award", "{'key':'win'}");
    expect_text(earned_by(&ann), "0");
    expect_text(earned_by(&ann_elsewhere), "1");
    expect_at(tool_json("why", ON_GAME, "Ann", "win"), "cause", "'revoked'");

    tool_output("revoke", ON_GAME, "Ann", "win", "--reason", "honest", "--undo");
    expect_text(earned_by(&ann), "1");
}

Test(served_corrections, a_row_falls_back_to_the_other_ratings_on_each_kind_of_board)
{
    static const struct {
        const char *board;
        const char *with;
        const char *without;
    } cases[] = {
        {"best", "45", "40"},   {"latest", "45", "30"},          {"sum", "115", "70"},
        {"weekly", "45", "40"}, {"BestScoreRecent", "45", "40"},
    };
    struct player ann = new_player("Ann");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *board = cases[i].board;
        send_rating_ok(&ann, board, 0, 40);
        send_rating_ok(&ann, board, 0, 30);
        send_rating_ok(&ann, board, 0, 45);
        const char *position = position_of(board, 2);

        revoke_at(position);
        expect_text(ratings_on(&ann, board, 0), cases[i].without);
        server_restart();
        expect_text(ratings_on(&ann, board, 0), cases[i].without);
        restore_at(position);
        expect_text(ratings_on(&ann, board, 0), cases[i].with);
    }
}

Test(served_corrections, a_position_of_another_title_is_refused)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "best", 0, 40);
    const char *position = position_of("best", 0);
    assert_contains(tool_error(1, "revoke", ON_STORE, "--game", OTHER_GAME, "--position", position,
                               "--reason", "cheat"),
                    "not one of that title's");
    expect_text(ratings_on(&ann, "best", 0), "40");
}

Test(served_corrections, revoking_in_a_past_season_leaves_the_present_one)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "weekly", 0, 90);
    pass_seconds(7 * 24 * 3600);
    ann = signed_in(&ann, GAME);
    send_rating_ok(&ann, "weekly", 0, 10);

    revoke_at(position_of("weekly", 0));
    expect_text(ratings_on(&ann, "weekly", 0), "10");
    expect_at(tool_json("board", ON_GAME, "weekly", "--seasons-ago", "1"), "total", "0");
}

Test(served_corrections, a_recent_row_that_a_revocation_brings_back_still_expires)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "BestScoreRecent", 0, 90);
    pass_seconds(5 * DAY);
    ann = signed_in(&ann, GAME);
    send_rating_ok(&ann, "BestScoreRecent", 0, 10);
    pass_seconds(3 * DAY);
    ann = signed_in(&ann, GAME);

    revoke_at(position_of("BestScoreRecent", 0));
    expect_text(ratings_on(&ann, "BestScoreRecent", 0), "10");
    pass_seconds(8 * DAY);
    ann = signed_in(&ann, GAME);
    expect_text(ratings_on(&ann, "BestScoreRecent", 0), "");
}

Test(served_corrections, a_sum_past_the_bounds_of_its_parts_outlasts_a_ban)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "sum", 0, 40);
    send_rating_ok(&ann, "sum", 0, 30);
    admin("ban", ann.username, "boards");
    expect_text(ratings_on(&ann, "sum", 0), "");
    admin("unban", ann.username);
    expect_text(ratings_on(&ann, "sum", 0), "70");
}

static void keep_writing(const struct player *player, int rounds)
{
    for (int i = 0; i < rounds; i++) {
        ok(player, "presence.set", "{'mode':1,'text':'lap %d'}", i);
        send_rating_ok(player, "latest", 0, i);
    }
}

static void expect_in_no_file(const char *const *texts)
{
    for (; *texts; texts++) {
        const char *file = file_holding(DATABASE, *texts);
        cr_expect_null(file, "%s is in %s", *texts, file);
    }
}

/* Returns the salt of the only verifier that there is. */
static const char *stored_verifier(void)
{
    playlog_error error;
    struct buffer data = {0};
    assert_ok(file_read(DATABASE "/data.mdb", SIZE_MAX, &data, &error));
    size_t start = span_find(buffer_span(&data), span_of("$argon2id$"));
    cr_assert_neq(start, SIZE_MAX);
    const char *verifier = text("%.48s", data.data + start);
    buffer_free(&data);
    return verifier;
}

Test(served_corrections, nothing_of_a_forgotten_gamer_comes_back_as_the_server_writes_on)
{
    struct player gone = new_player("Quillfeather");
    const char *verifier = stored_verifier();
    struct player bo = new_player("Bo");
    ok(&gone, "friends.add", "{'gamertag':'Bo'}");
    ok(&bo, "friends.accept", "{'gamertag':'Quillfeather'}");
    keep_writing(&bo, 40);
    ok(&gone, "presence.set", "{'mode':1,'text':'moored at Saltmarsh'}");
    ok(&gone, "messages.send", "{'gamertags':['Bo'],'text':'meet me by the lighthouse'}");
    ok(&bo, "messages.send", "{'gamertags':['Quillfeather'],'text':'bring the green oilskin'}");
    send_rating_ok(&gone, "best", 0, 7);
    tool_output("compact", ON_STORE);
    const char *const *traces = WORDS("Quillfeather", gone.username, verifier, "at Saltmarsh",
                                      "the lighthouse", "green oilskin");
    for (const char *const *trace = traces; *trace; trace++)
        cr_assert(file_holding(DATABASE, *trace), "%s was never stored", *trace);

    tool_output("forget", ON_STORE, "quillfeather", "--yes");
    expect_in_no_file(traces);
    cr_expect_eq(file_status(DATABASE "/snapshots").kind, FILE_DIRECTORY);
    cr_expect(file_holding(DATABASE "/snapshots", "BestScoreRecent"), "no fresh snapshot");
    for (int i = 0; i < 4; i++) {
        keep_writing(&bo, 1);
        expect_in_no_file(traces);
    }
    refused("UNAUTHENTICATED", &gone, "auth.ping", "{}");
    expect_text(ratings_on(&bo, "best", 0), "");
    server_stop();
    expect_in_no_file(traces);
}

/* Whether a writer's old page buffers show depends on the layout, so several sizes are tried. */
Test(served_corrections, no_writer_brings_back_what_was_wiped_from_a_small_store)
{
    struct player bo = new_player("Bo");
    for (int round = 0; round < 8; round++) {
        struct player gone = new_player(text("Quillfeather%d", round));
        for (int i = 0; i < round; i++)
            ok(&gone, "messages.send", "{'gamertags':['Bo'],'text':'lighthouse %s'}", filler(200));
        ok(&gone, "presence.set", "{'mode':1,'text':'moored at Saltmarsh'}");
        tool_output("forget", ON_STORE, gone.gamertag, "--yes");
        for (int i = 0; i < 3; i++) {
            expect_in_no_file(WORDS("Quillfeather", "Saltmarsh", "lighthouse"));
            keep_writing(&bo, 1);
        }
    }
}

Test(served_corrections, a_snapshot_from_before_an_erasure_is_not_saved_after_it)
{
    new_account("Quillfeather");
    playlog_error error;
    struct history history = {.uses_snapshots = true};
    struct state before = {0};
    assert_ok(log_open(DATABASE, LOG_EXISTING, &history.log, &error));
    assert_ok(history_load(&history, LOG_END, &before, &error));

    tool_output("forget", ON_STORE, "Quillfeather", "--yes");
    assert_ok(history_save_snapshot(&history, &before, &error));
    state_free(&before);
    log_close(history.log);
    expect_in_no_file(WORDS("Quillfeather"));
}

Test(served_corrections, the_names_of_a_forgotten_gamer_can_be_taken_again)
{
    struct player first = new_player("Ann");
    ok(&first, "achievements.award", "{'key':'win'}");
    tool_output("forget", ON_STORE, "Ann", "--yes");
    struct player second = new_player("Ann");
    cr_expect_str_neq(second.id, first.id);
    expect_text(earned_by(&second), "0");
}
