/* A game for the tests of `playlog fuzz`. Its argument names the way in which it is unusual. */
#include <playlog/playlog.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static playlog_client *client;
static playlog_gamer gamer;
static bool forgives_failure;
static bool is_saved;

/* It takes twenty minutes of real time. */
static void sleep_through_frames(void)
{
    struct timespec began;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &began);
    do {
        playlog_update(client);
        sleep(10);
        clock_gettime(CLOCK_MONOTONIC, &now);
    } while (now.tv_sec - began.tv_sec < 1200);
}

static _Noreturn void never_quit(bool reads_input)
{
    for (char key = 0;; playlog_update(client)) {
        if (reads_input) playlog_replayable(client, "key", &key, sizeof key);
    }
}

static void misuse(void)
{
    playlog_operation forgotten = 0;
    playlog_begin_award(client, gamer, "first-lap", NULL, NULL, &forgotten);
    playlog_award(client, gamer, "frist-lap");
    playlog_mark(client, NULL);
    playlog_wait(client, forgotten + 1, NULL);
}

/* It makes its first two mistakes twice. */
static void misuse_online(void)
{
    playlog_query query = {.size = sizeof query, .board = "best-lap"};
    for (int i = 0; i < 2; i++) {
        playlog_read_board(client, &query, &(playlog_page *){NULL});
        playlog_sign_out(client, 0);
        playlog_update(client);
    }
    playlog_sign_in_account(client, 0, "studio", "a real secret", &gamer);
    playlog_gamer_info info = {.size = sizeof info};
    playlog_get_gamer(client, gamer, &info);
    const char *own = info.gamertag;
    playlog_act(client, gamer, PLAYLOG_ADD_FRIEND, own);
    playlog_send_message(client, gamer, &own, 1, "hello");
}

static void quit_at_replays_end(playlog_client *from, const playlog_notice *notice, void *user)
{
    (void)from;
    (void)user;
    if (notice->result == PLAYLOG_REPLAY_ENDED) _Exit(EXIT_SUCCESS);
}

/* Nothing is recorded for many frames before the crash. */
static void crash_long_after_sign_out(void)
{
    playlog_subscribe(client, quit_at_replays_end, NULL);
    for (int frame = 0, alone = 0; frame < 400; frame++) {
        playlog_update(client);
        alone = playlog_player_gamer(client, 0) == gamer ? 0 : alone + 1;
        if (alone == 100) abort();
    }
}

static void note_success(playlog_client *from, const playlog_completion *completion, void *user)
{
    (void)from;
    (void)user;
    is_saved = completion->result == PLAYLOG_OK || forgives_failure;
}

/* A patient game takes for granted that a write succeeds, and an impatient one that it is quick. */
static void wait_for_award(bool is_patient)
{
    forgives_failure = !is_patient;
    playlog_begin_award(client, gamer, "first-lap", note_success, NULL, NULL);
    for (int frame = 0; !is_saved; frame++) {
        playlog_update(client);
        if (!is_patient && frame == 30) abort();
    }
}

/* It has a column of twelve letters for the names on a board. */
static void show_board(void)
{
    playlog_page *page = NULL;
    playlog_rate(client, gamer, &(playlog_rating){.board = "gems", .rating = 100});
    playlog_read_board(client, &(playlog_query){.size = sizeof(playlog_query), .board = "gems"},
                       &page);
    for (uint32_t i = 0; page && i < page->count; i++) {
        if (strlen(page->entries[i]->gamertag) > 12) abort();
    }
    playlog_free(page);
}

/* It leaves 300 MiB on its standard error, as a loop that complains soon would. */
static _Noreturn void complain_and_crash(void)
{
    if (ftruncate(STDERR_FILENO, 300 << 20) == 0 && lseek(STDERR_FILENO, 0, SEEK_END) > 0)
        (void)fputs("\nlast words\n", stderr);
    abort();
}

/* It records the keys 1 to 3, and cannot take any other. */
static void trust_input(void)
{
    for (int frame = 0; frame < 60; frame++) {
        char key = (char)(playlog_is_replaying(client) ? 0 : 1 + frame % 3);
        playlog_update(client);
        if (playlog_replayable(client, "key", &key, sizeof key) != PLAYLOG_OK) return;
        if (key < 1 || key > 3) abort();
    }
}

/* It signs in with an account of its own, and writes down what each call comes to. */
static void play_online(void)
{
    FILE *diary = fopen("diary", "a");
    if (!diary) abort();
    playlog_result result = playlog_sign_in_account(client, 0, "studio", "a real secret", &gamer);
    (void)fprintf(diary, "%s sign-in %s\n", playlog_get_info(client)->session,
                  playlog_result_name(result));
    for (int frame = 0; frame < 200; frame++) {
        playlog_update(client);
        if (frame % 50 != 0) continue;
        playlog_page *page = NULL;
        playlog_rate(client, gamer, &(playlog_rating){.board = "best-lap", .rating = 80000});
        playlog_query query = {.size = sizeof query, .board = "best-lap"};
        result = playlog_read_board(client, &query, &page);
        (void)fprintf(diary, "read %s %u\n", playlog_result_name(result), page ? page->count : 0);
        playlog_free(page);
    }
    (void)fclose(diary);
}

int main(int count, char **arguments)
{
    const char *quirk = count > 1 ? arguments[1] : "";
    playlog_options options = PLAYLOG_OPTIONS("quirky");
    options.title_directory = getenv("QUIRKY_TITLE");
    options.store_directory = getenv("QUIRKY_STORE");
    if (strcmp(quirk, "opts-out") == 0) options.flags = PLAYLOG_NO_REPLAY_VARIABLE;
    if (playlog_open(&options, &client, NULL) != PLAYLOG_OK) return 1;
    if (!playlog_has_service(client)) playlog_sign_in(client, 0, "Pell", &gamer);

    if (strcmp(quirk, "sleeps") == 0) sleep_through_frames();
    if (strcmp(quirk, "idles") == 0) never_quit(false);
    if (strcmp(quirk, "never-quits") == 0) never_quit(true);
    if (strcmp(quirk, "misuses") == 0) misuse();
    if (strcmp(quirk, "misuses-online") == 0) misuse_online();
    if (strcmp(quirk, "crashes-late") == 0) crash_long_after_sign_out();
    if (strcmp(quirk, "crashes-unrecorded") == 0 && !playlog_is_replaying(client)) abort();
    if (strcmp(quirk, "waits") == 0) wait_for_award(true);
    if (strcmp(quirk, "hurries") == 0) wait_for_award(false);
    if (strcmp(quirk, "shows-board") == 0) show_board();
    if (strcmp(quirk, "floods") == 0) complain_and_crash();
    if (strcmp(quirk, "trusts-input") == 0) trust_input();
    if (strcmp(quirk, "plays-online") == 0) play_online();
    playlog_close(client);
    return strcmp(quirk, "complains") == 0 ? 7 : 0;
}
