/* Files that change under a running game, and descriptors that it shares with others. */
#include "engine/client/client.h"
#include "engine/corrections/forget.h"
#include "io/lmdb/layout.h"
#include "io/log/changes.h"
#include "io/log/disk/environment.h"
#include "io/system.h"
#include "tests/engine/game.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define DATA GAME_STORE "/data.mdb"
#define LOCK GAME_STORE "/lock.mdb"

SANDBOXED_SUITE(changed_files);

enum {
    CHILD_SECONDS_MAX = 60 /* A child whose test has failed ends by itself. */
};

static struct game game;
static struct game other;
static playlog_error error;

static void shell(const char *command)
{
    pid_t child =
        spawn_program("/bin/sh", WORDS("-c", command), STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO);
    cr_assert_eq(wait_for_process(child), 0, "%s", command);
}

static void earn(struct game *player, const char *key)
{
    cr_assert_eq(playlog_award(player->client, player->gamer, key), PLAYLOG_OK, "%s",
                 playlog_last_error(player->client)->message);
    assert_ok(playlog_report_stat(player->client, player->gamer, "laps", PLAYLOG_STAT_SUM, 1));
    assert_ok(playlog_flush(player->client));
}

static void expect_next_run(const char *earned, int64_t laps)
{
    game_start(&game);
    assert_text(game_earned(&game, game.gamer), earned);
    cr_expect_eq(game_stat(&game, "laps"), laps);
    game_close(&game);
    struct listing copies;
    directory_list(GAME_STORE "/" UNMERGED_FOLDER, &copies, &error);
    cr_expect_eq(copies.names.count, 0);
    listing_free(&copies);
}

static void play_through(const char *change, const char *cause)
{
    game_start(&game);
    earn(&game, "a");
    shell("cp -r store older");
    earn(&game, "b");
    shell(change);
    earn(&game, "c");
    if (cause) assert_contains(game.problem.message, cause);
    game_close(&game);
    expect_next_run("a;b;c;", 3);
}

Test(changed_files, a_data_file_is_swapped_for_its_copy)
{
    play_through("cp " DATA " t && mv t " DATA, "replaced");
}

Test(changed_files, a_data_file_is_swapped_for_an_older_copy)
{
    play_through("mv older/data.mdb " DATA, "replaced");
}

Test(changed_files, a_folder_is_swapped_for_an_older_copy)
{
    play_through("mv store moved && mv older store", "replaced");
}

Test(changed_files, a_data_file_is_deleted)
{
    play_through("rm " DATA, "deleted");
}

Test(changed_files, a_folder_is_deleted)
{
    play_through("rm -r store", "deleted");
}

Test(changed_files, a_lock_file_is_deleted)
{
    play_through("rm " LOCK, NULL);
}

Test(changed_files, a_close_saves_a_deleted_store)
{
    game_start(&game);
    earn(&game, "a");
    shell("rm -r store");
    game_close(&game);
    expect_next_run("a;", 1);
}

Test(changed_files, an_idle_game_saves_a_deleted_store)
{
    game_start(&game);
    shell("rm " DATA);
    game_await(&game, "problem STORAGE;");
    cr_expect_eq(file_status(DATA).kind, FILE_REGULAR);
    game_close(&game);
}

/* Leaves a game running, and in `cloud` a copy of its store on which Ivo and Pell have played. */
static void given_two_histories(void)
{
    game_start(&game);
    earn(&game, "a");
    game_close(&game);
    shell("cp -r store cloud");
    playlog_options options = game_options(&other);
    options.store_directory = "cloud";
    game_open_with(&other, options);
    assert_ok(game_rate(&other, "Ivo", "best", 7));
    other.gamer = game_sign_in(&other, "Pell");
    earn(&other, "b");
    assert_ok(playlog_close(other.client));
    game_start(&game);
    assert_ok(game_rate(&game, "Wren", "best", 9));
    earn(&game, "c");
}

Test(changed_files, another_history_is_joined_while_the_game_runs)
{
    given_two_histories();
    shell("mv cloud/data.mdb " DATA);
    earn(&game, "d");
    assert_contains(game.problem.message, "joined");
    while (game_stat(&game, "laps") < 4)
        playlog_update(game.client);
    assert_text(game_board(&game, "best"), "1 Wren 9;2 Ivo 7;");
    game_close(&game);
    expect_next_run("a;b;c;d;", 4);
}

Test(changed_files, another_history_is_joined_at_the_close)
{
    given_two_histories();
    shell("rm -r store && mv cloud store");
    game_close(&game);
    expect_next_run("a;b;c;", 3);
}

Test(changed_files, whoever_was_forgotten_in_the_other_history_is_erased_here_too)
{
    game_start(&game);
    assert_ok(game_rate(&game, "Quillon", "best", 7));
    game_close(&game);
    shell("cp -r store cloud");
    struct locations cloud;
    assert_ok(locations_find(NULL, "cloud", false, &cloud, &error));
    assert_ok(forget_gamer(&cloud, "Quillon", &(struct forgotten){0}, &error));
    game_start(&game);
    shell("mv cloud/data.mdb " DATA);
    assert_ok(playlog_close(game.client));
    shell("! grep -r Quillon store");
}

Test(changed_files, what_was_earned_after_an_erasure_in_the_other_history_is_kept)
{
    game_start(&game);
    earn(&game, "a");
    game_close(&game);
    shell("cp -r store cloud");
    struct locations cloud;
    assert_ok(locations_find(NULL, "cloud", false, &cloud, &error));
    assert_ok(forget_gamer(&cloud, "Pell", &(struct forgotten){0}, &error));
    game.now = (game.now > clock_now() ? game.now : clock_now()) + HOUR;
    game_start(&game);
    earn(&game, "b");
    shell("mv cloud/data.mdb " DATA);
    assert_ok(playlog_close(game.client));
    expect_next_run("b;", 1);
}

Test(changed_files, a_restored_folder_does_not_bring_back_whoever_was_forgotten)
{
    game_start(&game);
    assert_ok(game_rate(&game, "Quillon", "best", 7));
    assert_ok(playlog_flush(game.client));
    shell("cp -r store older && for t in older/tapes/*.tape; do echo secret >${t%.*}.data; done");
    game_close(&game);
    struct locations store;
    assert_ok(locations_find(NULL, GAME_STORE, false, &store, &error));
    assert_ok(forget_gamer(&store, "Quillon", &(struct forgotten){0}, &error));
    game_start(&game);
    shell("cp -r older/tapes older/profiles.json store && mv older/data.mdb store");
    assert_ok(playlog_close(game.client));
    shell("! grep -rE 'Quillon|secret' store");
    game_start(&game);
    assert_ok(playlog_close(game.client));
    shell("! grep -r Quillon store");
}

Test(changed_files, a_file_that_is_no_store_is_kept_and_named)
{
    game_start(&game);
    shell("echo letter > t && mv t " DATA);
    earn(&game, "a");
    while (!strstr(game.problem.message, "is kept"))
        playlog_update(game.client);
    game_close(&game);
    shell("grep -q letter store/unmerged/*/data.mdb");
}

Test(changed_files, a_file_that_another_game_uses_keeps_its_name_and_both_are_joined_later)
{
    given_two_histories();
    playlog_options options = game_options(&other);
    options.store_directory = "cloud";
    game_open_with(&other, options);
    shell("ln -f cloud/data.mdb " DATA);
    assert_result(playlog_award(game.client, game.gamer, "d"), PLAYLOG_STORAGE);
    assert_message(&game, "nothing more is saved");
    assert_result(playlog_close(game.client), PLAYLOG_STORAGE);
    assert_ok(playlog_close(other.client));
    expect_next_run("a;b;c;", 3);
}

/* A check cannot guard a read that is under way. */
static void stop_between_transactions(struct log *log)
{
    shared_lock_own(&environment_of(log)->map);
    (void)raise(SIGSTOP);
    shared_lock_release(&environment_of(log)->map);
}

static int play_while_overwritten(int is_told)
{
    alarm(CHILD_SECONDS_MAX);
    game_start(&game);
    earn(&game, "b");
    shell("cp " DATA " older && cp " LOCK " older-lock");
    for (int i = 0; i < 40; i++)
        assert_ok(game_rate(&game, "Pell", "best", i));
    earn(&game, "c");
    shell("cp " DATA " same");
    stop_between_transactions(game.client->reader.log);
    earn(&game, "d");
    bool is_right = !is_told || strstr(game.problem.message, "overwritten while in use");
    return playlog_close(game.client) == PLAYLOG_OK && is_right ? 0 : 1;
}

static pid_t given_stopped(int (*play)(int), int argument)
{
    pid_t child = spawn_function(play, argument);
    int status = 0;
    cr_assert_eq(waitpid(child, &status, WUNTRACED), child);
    cr_assert(WIFSTOPPED(status));
    return child;
}

static void overwrite(const char *change, bool is_told)
{
    pid_t child = given_stopped(play_while_overwritten, is_told);
    shell(change);
    signal_process(child, SIGCONT);
    cr_assert_eq(wait_for_process(child), 0);
}

Test(changed_files, a_data_file_is_overwritten_with_its_copy)
{
    overwrite("cp same " DATA, false);
    expect_next_run("b;c;d;", 3);
}

Test(changed_files, a_data_file_is_overwritten_with_an_older_copy)
{
    overwrite("cp older " DATA, true);
    expect_next_run("b;c;d;", 3);
}

Test(changed_files, an_older_copy_of_the_same_size_comes_with_its_lock_file)
{
    overwrite("truncate -r " DATA " older && cp older " DATA " && cp older-lock " LOCK, true);
    expect_next_run("b;c;d;", 3);
}

Test(changed_files, overwriting_loses_nothing_of_earlier_runs_either)
{
    game_start(&game);
    game_close(&game);
    shell("cp " DATA " oldest");
    game_start(&game);
    earn(&game, "a");
    game_close(&game);
    overwrite("cp oldest " DATA, true);
    expect_next_run("a;b;c;d;", 4);
}

static void given_longer_history(void)
{
    game.now = GAME_NOON - 60 * PLAYLOG_TICKS_PER_SECOND;
    game_start(&game);
    earn(&game, "a");
    for (int i = 0; i < 80; i++)
        assert_ok(game_rate(&game, "Wren", "best", i));
    game_close(&game);
    shell("mv store longer");
    game.now = GAME_NOON;
}

static void expect_both_histories(void)
{
    expect_next_run("a;b;c;d;", 4);
    game_start(&game);
    assert_text(game_board(&game, "best"), "1 Wren 79;2 Pell 39;");
    game_close(&game);
}

Test(changed_files, a_longer_history_that_overwrites_the_store_is_joined)
{
    given_longer_history();
    overwrite("truncate -s '>1M' longer/data.mdb && cp longer/*.mdb store", true);
    expect_both_histories();
}

/* The game is let go halfway. Whether or not it waits long enough, the next run has everything. */
Test(changed_files, a_history_that_is_still_being_copied_is_joined)
{
    given_longer_history();
    pid_t child = given_stopped(play_while_overwritten, false);
    char command[256];
    (void)snprintf(
        command, sizeof command,
        "{ head -c 9000 longer/data.mdb; kill -CONT %d; tail -c +9001 longer/data.mdb; } >" DATA,
        child);
    shell(command);
    cr_assert_eq(wait_for_process(child), 0);
    expect_both_histories();
}

Test(changed_files, a_data_file_is_emptied)
{
    overwrite(": > " DATA, true);
    expect_next_run("b;c;d;", 3);
}

Test(changed_files, a_deleted_folder_gets_its_roster_back_and_shows_that_the_game_runs)
{
    game_start(&game);
    game_sign_in(&game, "Wren");
    assert_ok(playlog_flush(game.client));
    shell("cp store/profiles.json roster && mv store gone");
    earn(&game, "a");
    cr_expect(tape_is_running(GAME_STORE, &game.client->session.id));
    game_close(&game);
    shell("cmp roster store/profiles.json");
}

Test(changed_files, a_close_writes_a_deleted_roster_again)
{
    game_start(&game);
    assert_ok(playlog_flush(game.client));
    shell("cp store/profiles.json roster && mv store gone");
    game_close(&game);
    shell("cmp roster store/profiles.json");
}

Test(changed_files, a_roster_that_is_written_again_lacks_whoever_was_forgotten_just_before)
{
    game_start(&game);
    game_sign_in(&game, "Quillon");
    assert_ok(playlog_flush(game.client));
    struct locations store;
    assert_ok(locations_find(NULL, GAME_STORE, false, &store, &error));
    assert_ok(forget_gamer(&store, "Quillon", &(struct forgotten){0}, &error));
    shell("mv store gone");
    assert_ok(playlog_close(game.client));
    shell("grep -q Pell store/profiles.json && ! grep -r Quillon store");
}

/* Each swap brings a sound older copy, so nothing may fail, and nothing may be called damaged. */
Test(changed_files, a_game_plays_on_while_its_file_is_swapped_again_and_again)
{
    enum {
        LAPS = 100
    };
    game_start(&game);
    earn(&game, "a");
    shell("cp " DATA " older");
    pid_t swapper = spawn_program(
        "/bin/sh",
        WORDS("-c", "for i in $(seq 40); do cp older t && mv t " DATA " && rm -f " LOCK "; done"),
        STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO);
    int64_t laps = 1;
    for (; laps < LAPS; laps++) {
        assert_ok(playlog_report_stat(game.client, game.gamer, "laps", PLAYLOG_STAT_SUM, 1));
        /* A game that never gets a turn between two swaps gives up on that write, and says so. */
        if (playlog_flush(game.client) != PLAYLOG_OK) {
            assert_message(&game, "keep changing");
            break;
        }
        cr_assert_null(strstr(game.problem.message, "damaged"), "%s", game.problem.message);
    }
    cr_assert_eq(wait_for_process(swapper), 0);
    playlog_close(game.client);
    game_start(&game);
    cr_expect_geq(game_stat(&game, "laps"), laps);
    game_close(&game);
}

static int earn_when_told(int told)
{
    alarm(CHILD_SECONDS_MAX);
    game_start(&other);
    for (char key[2] = ""; read(told, key, 1) == 1 && key[0] != '.'; (void)raise(SIGSTOP))
        earn(&other, key);
    return playlog_close(other.client) == PLAYLOG_OK ? 0 : 1;
}

static void let_earn(pid_t child, int tell, const char *key)
{
    int status = 0;
    cr_assert_eq(write(tell, key, 1), 1);
    cr_assert_eq(waitpid(child, &status, WUNTRACED), child);
    cr_assert(WIFSTOPPED(status));
    signal_process(child, SIGCONT);
}

Test(changed_files, two_processes_take_turns_through_every_change)
{
    int ends[2];
    open_pipe(ends);
    pid_t child = spawn_function(earn_when_told, ends[0]);
    let_earn(child, ends[1], "a");
    shell("rm " LOCK);
    game_start(&game);
    earn(&game, "b");
    let_earn(child, ends[1], "c");
    earn(&game, "d");
    shell("cp " DATA " t && mv t " DATA);
    let_earn(child, ends[1], "e");
    earn(&game, "f");
    shell("rm -r store");
    earn(&game, "g");
    let_earn(child, ends[1], "h");
    cr_assert_eq(write(ends[1], ".", 1), 1);
    cr_assert_eq(wait_for_process(child), 0);
    game_close(&game);
    expect_next_run("a;b;c;d;e;f;g;h;", 8);
}

static int play_without_streams(int unused)
{
    (void)unused;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        close(stream);
    game_start(&game);
    earn(&game, "a");
    static const char line[8192] = "a line for the game's own log";
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (write(stream, line, sizeof line) != sizeof line) return 1;
    }
    return playlog_close(game.client) == PLAYLOG_OK ? 0 : 1;
}

Test(changed_files, a_game_without_standard_streams_prints_into_no_file)
{
    cr_assert_eq(wait_for_process(spawn_function(play_without_streams, 0)), 0);
    shell("! grep -rq 'own log' store");
    expect_next_run("a;", 1);
}

Test(changed_files, a_child_inherits_no_file_of_the_store)
{
    game_start(&game);
    shell("! ls -l /proc/self/fd | grep /store/");
    game_close(&game);
}

Test(changed_files, a_new_lock_file_has_no_hole_that_a_full_disk_could_not_fill)
{
    game_start(&game);
    game_close(&game);
    shell("rm " LOCK);
    game_start(&game);
    shell("test $(du -k " LOCK " | cut -f1) -ge 32");
    game_close(&game);
}

/* LMDB marks each process by locking the byte of the lock file at its id. */
static int hold_parents_id(int told)
{
    int file = open(LOCK, O_RDWR);
    struct flock byte = {.l_type = F_WRLCK, .l_start = getppid(), .l_len = 1};
    if (fcntl(file, F_SETLK, &byte) != 0 || write(told, ".", 1) != 1) return 1;
    return raise(SIGSTOP);
}

Test(changed_files, a_process_with_the_same_id_is_named_as_the_cause)
{
    game_start(&game);
    game_close(&game);
    int ends[2];
    char held = 0;
    open_pipe(ends);
    pid_t child = spawn_function(hold_parents_id, ends[1]);
    cr_assert_eq(read(ends[0], &held, 1), 1);
    playlog_options options = game_options(&game);
    playlog_result result = playlog_open(&options, &game.client, &error);
    signal_process(child, SIGKILL);
    wait_for_process(child);
    assert_result(result, PLAYLOG_STORAGE);
    assert_contains(error.message, "PID namespace");
}

Test(changed_files, a_file_of_another_layout_is_not_called_damaged)
{
    /* LMDB 1.0 has a longer page header. */
    for (size_t word = 5; word <= 6; word++) {
        uint32_t words[2048] = {0};
        words[word] = LMDB_MAGIC;
        write_file(DATA, (struct span){(const char *)words, sizeof words});
        playlog_options options = game_options(&game);
        assert_result(playlog_open(&options, &game.client, &error), PLAYLOG_STORAGE);
        assert_contains(error.message, "version of LMDB");
    }
}
