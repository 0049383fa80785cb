#include "engine/corrections/correction.h"
#include "engine/corrections/forget.h"
#include "engine/recovery/compact.h"
#include "engine/recovery/salvage.h"
#include "engine/session/decide.h"
#include "tests/recovery/search.h"
#include "tests/recovery/specimen.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(forget);

static playlog_error error;
static struct forgotten forgotten;

static playlog_result forget(const char *gamertag)
{
    struct locations locations;
    assert_done(locations_find(NULL, "store", false, &locations, &error));
    return forget_gamer(&locations, gamertag, &forgotten, &error);
}

static void assert_gone(const char *store, const char *name)
{
    const char *holder = file_holding(store, name);
    cr_assert_null(holder, "%s holds the name", holder);
}

static void compact(struct compaction *done)
{
    struct log *log = NULL;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_done(compact_store(log, (struct erasures){0}, done, &error));
    log_close(log);
}

static int sign_in_and_die(int unused)
{
    (void)unused;
    playlog_client *client = open_store("store");
    sign_in(client, getenv("GAMERTAG"));
    assert_ok(playlog_flush(client));
    die_suddenly();
}

/* Leaves a tape behind. */
static void crash_while_playing(const char *gamertag)
{
    setenv("GAMERTAG", gamertag, 1);
    cr_assert_eq(wait_for_process(spawn_function(sign_in_and_die, 0)), 128 + SIGKILL);
}

static uint32_t count_tapes(void)
{
    struct listing tapes;
    assert_done(directory_list("store/tapes", &tapes, &error));
    uint32_t count = tapes.names.count;
    listing_free(&tapes);
    return count;
}

static struct hex play_session(const char *gamertag, const char *key)
{
    playlog_client *client = open_store("store");
    struct hex id = client->session_text;
    assert_ok(playlog_award(client, sign_in(client, gamertag), key));
    assert_ok(playlog_close(client));
    return id;
}

Test(forget, the_name_is_in_no_byte_of_the_store_and_all_else_is_whole)
{
    struct compaction compaction;
    crash_while_playing("Quillon");
    play_rating("store", "Ada", "score", 5);
    play_rating("store", "Quillon", "score", 9);
    play_stat("store", "Quillon", "coins", 3);
    crash_while_playing("Quillon");
    crash_while_playing("Ada");
    compact(&compaction);
    play_award("store", "Ada", "gold");
    write_text("store/profiles.json.0badcafe.tmp", "Quillon");
    write_text("store/notes.tmp", "the user's own");
    struct log_head earlier = head_of("store");
    cr_assert(file_holding("store/snapshots", "Quillon") && file_holding("store/tapes", "Quillon"));

    assert_done(forget("quillon"));
    cr_assert(forgotten.was_known && !forgotten.was_in_shared_roster);
    assert_gone("store", "Quillon");
    cr_assert_str_eq(visible_state("store"), "award Ada gold\nrow score 1 Ada 5\n");
    cr_assert_eq(count_tapes(), 1);
    cr_assert_eq(file_status("store/notes.tmp").kind, FILE_REGULAR);

    struct log *log = NULL;
    struct verification verification;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_done(verify_log(log, &earlier.hash, &verification, &error));
    cr_assert(verification.found_wanted);
    log_close(log);

    struct salvage_report report;
    play_award("store", "Ada", "silver");
    compact(&compaction);
    assert_done(salvage_store("store", "saved", &report, &error));
    assert_gone(".", "Quillon");
}

Test(forget, one_name_among_many_is_wiped_from_every_page_that_it_has_passed_through)
{
    make_specimen("store", 2);
    for (int i = 0; i < 2; i++) {
        const char *name = i == 0 ? "Gamer 17" : "Gamer 42";
        cr_assert(file_holding("store", name));
        assert_done(forget(name));
        assert_gone("store", name);
    }
    assert_contains(visible_state("store"), "award Gamer 18 ");
}

Test(forget, their_sessions_say_why_they_do_not_replay_and_others_still_do)
{
    struct hex before = play_session("Ada", "gold");
    struct hex theirs = play_session("Quillon", "gold");
    struct hex with_them_in_the_roster = play_session("Ada", "silver");
    struct hex after_that = play_session("Bo", "silver");
    assert_done(forget("Quillon"));
    struct hex afterwards = play_session("Ada", "bronze");

    struct log *log = NULL;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_replays(log, before.text);
    assert_replays(log, with_them_in_the_roster.text);
    assert_replays(log, after_that.text);
    assert_replays(log, afterwards.text);

    struct session_summary summary;
    struct replay_report report;
    assert_done(sessions_find(log, theirs.text, &summary, &error));
    assert_result(
        replay_session(&(struct history){.log = log}, &summary, LOG_END, decide, &report, &error),
        PLAYLOG_NOT_AVAILABLE);
    assert_contains(error.message, "erased");
    replay_report_free(&report);
    log_close(log);
}

Test(forget, a_name_that_is_nobodys_deletes_nothing)
{
    crash_while_playing("Quillon");
    struct log_head before = head_of("store");
    assert_done(forget("Quill"));
    cr_assert(!forgotten.was_known);
    cr_assert_eq(count_tapes(), 1);
    cr_assert_eq(head_of("store").position, before.position);
    assert_result(forget(""), PLAYLOG_INVALID_ARGUMENT);
}

Test(forget, the_roster_keeps_all_but_that_profile)
{
    play_award("store", "Ada", "gold");
    write_text("store/profiles.json",
               "{\"version\":1,\"note\":\"mine\",\"profiles\":[{\"gamertag\":\"Quillon\"},"
               "{\"gamertag\":\"Ada\",\"hat\":9007199254740993},{\"gamertag\":\"QUILLON\"}]}");
    assert_done(forget("Quillon"));
    cr_assert(forgotten.was_known);
    assert_gone("store", "Quillon");
    assert_gone("store", "QUILLON");
    char *text = read_text("store/profiles.json");
    assert_contains(text, "9007199254740993");
    assert_contains(text, "mine");
    free(text);
}

Test(forget, the_profile_leaves_a_shared_roster_too)
{
    cr_assert_eq(setenv("CNA_GAMER_SERVICES_PROFILES_DIR", "shared", 1), 0);
    play_award("store", "Quillon", "gold");
    play_award("store", "Ada", "gold");
    assert_done(forget("Quillon"));
    cr_assert(forgotten.was_in_shared_roster && file_holding("shared", "Ada"));
    play_award("store", "Ada", "silver");
    assert_gone(".", "Quillon");
}

#define OLD_ROSTER                                                                 \
    "{\"version\":1,\"profiles\":[{\"gamertag\":\"Quillon\",\"autoSignIn\":true}," \
    "{\"gamertag\":\"Ada\"}]}"

static void restore_and_start(const char *roster)
{
    write_text(roster, OLD_ROSTER);
    playlog_client *client = open_store("store");
    playlog_update(client);
    cr_expect_eq(playlog_player_gamer(client, 0), 0);
    cr_expect_str_eq(playlog_profile_name(client, 0), "Ada");
    assert_ok(playlog_close(client));
    assert_gone(".", "Quillon");
}

Test(forget, a_restored_roster_does_not_bring_them_back)
{
    play_award("store", "Quillon", "gold");
    play_award("store", "Ada", "gold");
    assert_done(forget("Quillon"));
    restore_and_start("store/profiles.json");
    restore_and_start("store/profiles.json");
}

Test(forget, nor_does_a_shared_one_but_another_game_may_give_the_name_to_someone_new)
{
    cr_assert_eq(setenv("CNA_GAMER_SERVICES_PROFILES_DIR", "shared", 1), 0);
    play_award("store", "Quillon", "gold");
    play_award("store", "Ada", "gold");
    assert_done(forget("Quillon"));
    restore_and_start("shared/profiles.json");

    play_award("other", "Quillon", "gold");
    play_award("store", "Ada", "silver");
    cr_expect(file_holding("shared", "Quillon"));
}

Test(forget, compact_finishes_an_erasure_while_a_session_runs)
{
    struct compaction compaction;
    play_award("store", "Quillon", "gold");
    playlog_client *client = open_store("store");
    play_input("store",
               (struct input){.event.type = EVENT_erasure, .gamertag = span_of("Quillon")});
    compact(&compaction);
    assert_gone("store", "Quillon");
    assert_ok(playlog_close(client));
    assert_gone("store", "Quillon");
}

Test(forget, the_name_can_be_taken_again_by_someone_new)
{
    play_award("store", "Quillon", "gold");
    assert_done(forget("Quillon"));
    play_award("store", "Quillon", "silver");
    cr_assert_str_eq(visible_state("store"), "award Quillon silver\n");
    assert_done(forget("Quillon"));
    assert_gone("store", "Quillon");
}

static void store_name(const char *name)
{
    struct correction session;
    struct history history = {0};
    struct span stored = span_of(name);
    struct event event = {.type = EVENT_merged_gamer, .merged_gamer = {GAMER_PROVISIONAL}};
    assert_done(log_open("store", LOG_EXISTING, &history.log, &error));
    assert_done(correction_begin(&session, history, NULL, &error));
    assert_done(correction_end(&session, correction_add(&session, event, &stored)));
    log_close(history.log);
}

Test(forget, a_gamertag_that_several_have_is_refused_and_each_can_be_named)
{
    play_award("store", "Quillon", "gold");
    store_name("Quillon@0123456789ab");
    store_name("Quillon@ba9876543210");
    store_name("Quillon@");
    uint64_t before = head_of("store").position;
    assert_result(forget("Quillon"), PLAYLOG_INVALID_ARGUMENT);
    assert_contains(error.message, "Quillon@0123456789ab");
    assert_contains(error.message, "Quillon@ba9876543210");
    assert_contains(error.message, "Quillon@local");
    assert_done(forget("Quillon@ffffffffffff"));
    cr_assert_eq(head_of("store").position, before);

    assert_done(forget("Quillon@0123456789ab"));
    assert_gone("store", "0123456789ab");
    cr_assert_str_eq(visible_state("store"), "award Quillon gold\n");
    assert_done(forget("Quillon@local"));
    cr_assert_str_eq(visible_state("store"), "");
    cr_assert(file_holding("store", "Quillon@ba9876543210"));
    assert_done(forget("Quillon"));
    assert_gone("store", "Quillon");
}

Test(forget, a_profile_in_a_shared_roster_is_not_taken_for_another_player)
{
    cr_assert_eq(setenv("CNA_GAMER_SERVICES_PROFILES_DIR", "shared", 1), 0);
    play_award("store", "Ada", "gold");
    play_award("other", "Quillon", "gold");
    store_name("Quillon@");
    assert_result(forget("Quillon"), PLAYLOG_INVALID_ARGUMENT);
    assert_done(forget("Quillon@"));
    assert_gone("store", "Quillon");
    cr_assert(file_holding("shared", "Quillon"));
    assert_done(forget("Quillon@local"));
    assert_gone("shared", "Quillon");
}
