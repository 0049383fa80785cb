/* After forget, none of a person's text is left in a game's store. */
#include "engine/history/verify.h"
#include "io/log/append.h"
#include "io/log/frame.h"
#include "io/log/read.h"
#include "tests/compatibility/fixtures.h"
#include "tests/engine/match.h"
#include "tests/guide/player.h"
#include "tests/recovery/search.h"
#include "tests/recovery/specimen.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <unistd.h>

FIXTURE_SUITE(redaction);

static struct game game;
static playlog_error error;

#define ON_STORE "--store", GAME_STORE

static void rate_with(playlog_gamer gamer, const char *motto, const char *ghost)
{
    const playlog_column columns[] = {
        {"motto", PLAYLOG_COLUMN_STRING, .data = motto},
        {"laps", PLAYLOG_COLUMN_INT32, .integer = 3},
        {"ghost", PLAYLOG_COLUMN_STREAM, .data = ghost, .size = strlen(ghost)},
    };
    playlog_rating rating = {"score", .rating = 5, .columns = columns, .column_count = 3};
    assert_ok(playlog_rate(game.client, gamer, &rating));
}

static void answer_dialog(const char *offered, const char *typed)
{
    begin_field(&game, offered, false);
    type_text(&game, typed);
    strike(&game, "e");
}

static void leave_traces(playlog_gamer gamer)
{
    char data[] = "secret-frame";
    rate_with(gamer, "secret-motto", "secret-ghost");
    answer_dialog("secret-offer", "secret-typed");
    assert_ok(playlog_mark(game.client, "secret-mark"));
    assert_ok(playlog_replayable(game.client, "input", data, sizeof data));
    assert_ok(playlog_award(game.client, gamer, "gold"));
}

static void expect_nowhere(const char *folder, const char *const *traces)
{
    for (; *traces; traces++) {
        const char *holder = file_holding(folder, *traces);
        cr_expect_null(holder, "%s holds %s", holder, *traces);
    }
}

static void expect_somewhere(const char *folder, const char *const *traces)
{
    for (; *traces; traces++)
        cr_expect(file_holding(folder, *traces), "%s was never stored", *traces);
}

static void given_two_players(void)
{
    game_open(&game);
    rate_with(game_sign_in(&game, "Ada"), "open-motto", "open-ghost");
    answer_dialog("", "open-typed");
    game_close(&game);
    game_open(&game);
    leave_traces(game_sign_in(&game, "Quillon"));
    game_close(&game);
    tool_output("revoke", "Quillon", "gold", "--reason", "secret-reason", ON_STORE);
}

Test(redaction, their_text_goes_and_that_of_others_stays_and_earlier_heads_verify)
{
    given_two_players();
    game_open(&game);
    answer_dialog("Well done, QUILLON!", "");
    game_close(&game);
    expect_somewhere(GAME_STORE,
                     WORDS("secret-motto", "secret-ghost", "secret-offer", "secret-typed",
                           "secret-mark", "secret-frame", "secret-reason", "QUILLON"));
    struct log_head earlier = head_of(GAME_STORE);

    tool_output("forget", "Quillon", "--yes", ON_STORE);
    expect_nowhere(".", WORDS("secret-", "QUILLON"));
    expect_nowhere(GAME_STORE, WORDS("Quillon"));
    expect_somewhere(GAME_STORE, WORDS("open-motto", "open-ghost", "open-typed"));
    tool_output("backup", ON_STORE, "-o", "copy");
    tool_output("salvage", ON_STORE, "-o", "saved");
    for (const char *const *store = WORDS(GAME_STORE, "copy", "saved"); *store; store++) {
        const struct json *report =
            tool_json("verify", "--head", digest_hex(&earlier.hash).text, "--store", *store);
        cr_expect_geq(int_at(report, "redactedCommits"), 3);
        cr_expect_leq(int_at(report, "redacted.0.first"), (int64_t)earlier.position);
    }
    uint64_t position = head_of(GAME_STORE).position;
    tool_output("compact", ON_STORE);
    cr_expect_eq(head_of(GAME_STORE).position, position, "it has redacted again");
}

Test(redaction, a_running_game_signs_them_out_and_writes_nothing_more_of_theirs)
{
    for (int is_new = 1; is_new >= 0; is_new--) {
        game_open(&game);
        playlog_gamer ada = game_sign_in(&game, "Ada");
        playlog_gamer gamer = game_sign_in(&game, "Quillon");
        leave_traces(gamer);
        if (!is_new) {
            game_close(&game);
            game_open(&game);
            ada = game_sign_in(&game, "Ada");
            gamer = game_sign_in(&game, "Quillon");
        }
        assert_ok(playlog_report_stat(game.client, gamer, "coins", PLAYLOG_STAT_SUM, 3));
        tool_output("forget", "Quillon", "--yes", ON_STORE);
#ifndef _WIN32 /* There only the game can get rid of a tape that it has open. */
        expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));
#endif

        /* The game has not updated yet, and so does not know. */
        const playlog_column late = {"motto", PLAYLOG_COLUMN_STRING, .data = "secret-late"};
        playlog_rating rating = {"score", .columns = &late, .column_count = 1};
        assert_ok(playlog_begin_rate(game.client, gamer, &rating, game_done, &game, NULL));
        game_await(&game, "out Quillon erased;");
        answer_dialog("", "secret-later");
        rate_with(ada, "open-motto", "open-ghost");
        expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));
        assert_ok(playlog_close(game.client));
        expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));
        expect_somewhere(GAME_STORE, WORDS("open-motto"));
        tool_output("verify", ON_STORE);
        game_heard(&game);
    }
}

/* Rates without a pause until it is signed out. It updates only now and then. */
static int rate_until_signed_out(int unused)
{
    (void)unused;
    playlog_client *client = open_store(GAME_STORE);
    playlog_gamer gamer = sign_in(client, "Quillon");
    const playlog_column motto = {"motto", PLAYLOG_COLUMN_STRING, .data = "secret-motto"};
    const playlog_rating rating = {"score", .columns = &motto, .column_count = 1};
    assert_ok(playlog_rate(client, gamer, &rating));
    write_text("started", "");
    for (int i = 1; i < 30000; i++, usleep(1000)) {
        if (playlog_begin_rate(client, gamer, &rating, NULL, NULL, NULL) == PLAYLOG_SIGNED_OUT)
            return playlog_close(client) != PLAYLOG_OK;
        if (i % 200 == 0) playlog_update(client);
    }
    return 1;
}

Test(redaction, a_game_that_writes_all_the_while_leaves_nothing)
{
    pid_t busy = spawn_function(rate_until_signed_out, 0);
    while (file_status("started").kind == FILE_MISSING)
        usleep(1000);
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    cr_assert_eq(wait_for_process(busy), 0);
    expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));
    tool_output("verify", ON_STORE);
}

Test(redaction, an_account_goes_under_its_earlier_gamertags_too)
{
    struct log *log = NULL;
    assert_done(log_open(GAME_STORE, LOG_CREATE, &log, &error));
    append_award(log, "Quillfeather@0123456789ab", "gold", 0);
    append_award(log, "Quillon@0123456789ab", "gold", 0);
    append_award(log, "Ada@ba9876543210", "gold", 0);
    log_close(log);
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    expect_nowhere(GAME_STORE, WORDS("Quill", "0123456789ab"));
    expect_somewhere(GAME_STORE, WORDS("Ada@"));
}

Test(redaction, someone_new_can_take_the_name_in_the_same_run)
{
    game_open(&game);
    leave_traces(game_sign_in(&game, "Quillon"));
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    game_await(&game, "out Quillon erased;");
    playlog_gamer newcomer = game_sign_in(&game, "Quillon");
    assert_text(game_earned(&game, newcomer), "");
    assert_ok(playlog_award(game.client, newcomer, "gold"));
    assert_ok(playlog_close(game.client));
    cr_assert_str_eq(visible_state(GAME_STORE), "award Quillon gold\n");
}

Test(redaction, a_game_in_which_they_took_no_part_goes_on_and_replays)
{
    given_two_players();
    game_open(&game);
    playlog_gamer ada = game_sign_in(&game, "Ada");
    assert_ok(playlog_flush(game.client));
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    rate_with(ada, "open-later", "open-ghost");
    answer_dialog("", "open-answer");
    game_close(&game);
    expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));
    expect_somewhere(GAME_STORE, WORDS("open-later", "open-answer"));
}

Test(redaction, a_merge_with_an_older_copy_brings_no_text_back)
{
    game_open(&game);
    leave_traces(game_sign_in(&game, "Quillon"));
    game_close(&game);
    tool_output("backup", ON_STORE, "-o", "home");
    given_two_players();
    tool_output("forget", "Quillon", "--yes", "--store", "home");
    tool_output("merge", GAME_STORE, "--store", "home");
    expect_nowhere("home", WORDS("secret-", "Quillon"));
    expect_somewhere("home", WORDS("open-motto"));
    tool_output("merge", "home", ON_STORE);
    expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));
}

Test(redaction, what_they_typed_before_they_signed_in_goes_too)
{
    game_open(&game);
    answer_dialog("", "secret-alone");
    game_close(&game);
    game_open(&game);
    game_sign_in(&game, "Ada");
    begin_field(&game, "", false);
    for (const char *const *part = WORDS("secret-beside ", "Quil", "lon"); *part; part++)
        type_text(&game, *part);
    strike(&game, "e");
    game_close(&game);
    game_open(&game);
    answer_dialog("", "secret-before");
    game_sign_in(&game, "Quillon");
    game_close(&game);
    expect_somewhere(GAME_STORE, WORDS("secret-alone", "secret-beside", "secret-before"));
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    expect_nowhere(GAME_STORE, WORDS("secret-"));

    game_open(&game);
    answer_dialog("", "open-afterwards");
    game_close(&game);
    tool_output("merge", GAME_STORE, "--store", "other");
    tool_output("compact", ON_STORE);
    expect_somewhere(GAME_STORE, WORDS("open-afterwards"));
}

static void read_commits(struct batch *batch)
{
    struct log *log = NULL;
    assert_done(log_open(GAME_STORE, LOG_EXISTING, &log, &error));
    assert_done(log_pack(log, true, &error));
    assert_done(log_read(log, &(struct log_cursor){0}, batch, &error));
    log_close(log);
}

static bool confirms(struct commit guess, const struct commit *redacted)
{
    struct buffer frame = {0};
    struct digest previous;
    memcpy(previous.bytes, redacted->original.previous, DIGEST_SIZE);
    struct digest hash = frame_of_commit(&frame, &guess, &previous);
    buffer_free(&frame);
    return memcmp(hash.bytes, redacted->original.hash, DIGEST_SIZE) == 0;
}

Test(redaction, nothing_that_remains_confirms_a_guess_of_the_text)
{
    struct batch before = {0};
    struct batch after = {0};
    given_two_players();
    read_commits(&before);
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    read_commits(&after);
    uint32_t redacted = 0;
    for (uint32_t i = 0; i < before.commits.count; i++) {
        const struct commit *left = &after.commits.items[i];
        if (!left->is_redacted) continue;
        redacted++;
        struct commit guess = before.commits.items[i];
        cr_expect(confirms(guess, left));
        memcpy(guess.salt, left->salt, sizeof guess.salt);
        cr_expect_not(confirms(guess, left));
        cr_expect_null(
            file_holding_bytes(GAME_STORE, (struct span){(const char *)before.commits.items[i].salt,
                                                         sizeof guess.salt}));

        struct decoder decoder = decoder_of(left->events);
        for (struct event event; decoder_next(&decoder, &event);)
            cr_expect(event.type != EVENT_delivery || event.delivery.checksum == 0);
    }
    cr_expect_geq(redacted, 3);
    batch_free(&before);
    batch_free(&after);
}

Test(redaction, each_event_with_columns_gets_a_salt)
{
    for (uint32_t type = 0; type < COUNT_OF(event_infos); type++) {
        const struct event_info *info = &event_infos[type];
        if (!info->fields || info->family == FAMILY_SERVER) continue;
        for (const struct field_info *field = info->fields(); field->name; field++) {
            if (field->type != FIELD_columns) continue;
            struct event event = {.type = (enum event_type)type};
            *(struct span *)event_field(&event, field) = span_of("columns");
            cr_expect(may_have_text(&event), "%s", info->name);
        }
    }
}

Test(redaction, conflicted_copies_are_cleaned_and_keep_the_progress_of_others)
{
    given_two_players();
    struct buffer data = read_data(GAME_STORE);
    char *roster = read_text(GAME_ROSTER);
    write_file(GAME_STORE "/data (conflicted copy 2031-05-17).mdb", buffer_span(&data));
    write_file(GAME_STORE "/data.mdb.sync-conflict", buffer_span(&data));
    write_text(GAME_STORE "/profiles-LAPTOP.json", roster);
    buffer_free(&data);
    free(roster);
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    expect_nowhere(GAME_STORE, WORDS("secret-", "Quillon"));

    cr_assert(directory_create("copy", &error) == PLAYLOG_OK &&
              rename(GAME_STORE "/data.mdb.sync-conflict", "copy/data.mdb") == 0);
    cr_expect_str_eq(visible_state("copy"), "row score 1 Ada 5\n");
    write_text(GAME_STORE "/data (2).mdb", "Quillon");
    assert_contains(tool_error(1, "forget", "Quillon", "--yes", ON_STORE), "data (2).mdb");
    cr_expect(file_holding(GAME_STORE, "Quillon"), "a damaged copy is not deleted");
}

Test(redaction, a_local_profile_that_used_every_feature_leaves_nothing)
{
    static const char *const traces[] = {"secret-", "Quillon", NULL};
    const playlog_column boast = {"boast", PLAYLOG_COLUMN_STRING, .data = "secret-boast"};
    given_two_players();
    game_open(&game);
    playlog_gamer gamer = game_sign_in(&game, "Quillon");
    leave_traces(gamer);
    assert_ok(playlog_set_presence(game.client, gamer, PLAYLOG_PRESENCE_LEVEL, 3));
    assert_ok(playlog_report_stat(game.client, gamer, "coins", PLAYLOG_STAT_SUM, 3));
    begin_box(&game, "secret-button", NULL, NULL);
    strike(&game, "e");
    assert_ok(playlog_create_match(game.client,
                                   MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS)));
    assert_ok(playlog_start_game(game.client));
    playlog_update(game.client);
    playlog_rating held = {"duel", .rating = 1, .columns = &boast, .column_count = 1};
    assert_ok(playlog_match_rate(game.client, match_member(&game, "Quillon"), &held));
    assert_ok(playlog_leave_match(game.client));
    assert_done(directory_create(GAME_STORE "/reports", &error));
    assert_ok(playlog_save_bundle(game.client, GAME_STORE "/reports/bug.playlog", gamer));
    game_close(&game);

    tool_output("reset", "Quillon", "--yes", ON_STORE);
    tool_output("backup", ON_STORE, "-o", "away");
    tool_output("rate", "Quillon", "score", "8", "--column", "ship=secret-ship", "--store", "away");
    tool_output("merge", "away", ON_STORE);
    tool_output("compact", ON_STORE);
    cr_assert(directory_create(GAME_STORE "/unmerged", &error) == PLAYLOG_OK &&
              rename("away", GAME_STORE "/unmerged/away") == 0);
    expect_somewhere(GAME_STORE, WORDS("secret-boast", "secret-button", "secret-ship"));
    for (const char *const *part = WORDS("snapshots", "tapes", "reports", "unmerged"); *part;
         part++)
        cr_expect(file_holding(text(GAME_STORE "/%s", *part), "secret-"), "%s", *part);

    tool_output("forget", "Quillon", "--yes", ON_STORE);
    expect_nowhere(GAME_STORE, traces);
    game_open(&game);
    game_close(&game);
    expect_nowhere(GAME_STORE, traces);
    cr_expect_str_eq(visible_state(GAME_STORE), "row score 1 Ada 5\n");
}

Test(redaction, a_redacted_commit_cannot_be_altered_unnoticed)
{
    given_two_players();
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    struct log *logs[2] = {0};
    struct batch batch = {0};
    assert_done(log_open(GAME_STORE, LOG_EXISTING, &logs[0], &error));
    assert_done(log_open("forged", LOG_CREATE, &logs[1], &error));
    assert_done(log_read(logs[0], &(struct log_cursor){0}, &batch, &error));
    for (uint32_t i = 0; i < batch.commits.count; i++)
        batch.commits.items[i].session.bytes[0] ^= batch.commits.items[i].is_redacted;
    assert_done(log_copy(logs[1], batch.commits.items, batch.commits.count, &error));
    struct verification verification;
    assert_result(verify_log(logs[1], NULL, &verification, &error), PLAYLOG_DAMAGED);
    assert_contains(error.message, "no redaction accounts");
    batch_free(&batch);
    log_close(logs[0]);
    log_close(logs[1]);
}

static void forget_in_fixture(const char *store, const char *gamertag, const char *const *traces)
{
    fixture_unpack(store);
    expect_somewhere(store, traces);
    tool_output("forget", gamertag, "--yes", "--store", store);
    expect_nowhere(store, traces);
    expect_descends_from(store, store);
    assert_contains(tool_output("verify", "--store", store), "within positions");
}

Test(redaction, text_leaves_the_commits_of_release_one)
{
    forget_in_fixture("game", "Bo", WORDS("a bug gave it", "impossible"));
    expect_somewhere("game", WORDS("a mistake", "Tern"));
    forget_in_fixture("player", "Pell", WORDS("Tern", "b458561de8d61eade54179edc7100226"));
    /* Release one erased the owner of the second id, and left that. */
    forget_in_fixture(
        "server", "Pell",
        WORDS("b458561de8d61eade54179edc7100226", "c34a4c91e674203635d5697bebd05141"));
    expect_has(tool_json("replay", "--store", "server"), "", "{'identical':true}");
}
