/* A game that is played with random input replays to the same answers, state and picture. */
#include "io/digest.h"
#include "tests/guide/player.h"

#include <unistd.h>

SANDBOXED_SUITE(guide_replay);

enum {
    FRAMES = 300,
    SEEDS = 12,
    ODDS = 40,
};

/* The game's own choices come from `seed`. Only the players' come from `player_seed`. */
struct run {
    struct game game;
    uint64_t seed;
    uint64_t player_seed;
    struct buffer story;
};

static void play_at_random(struct run *run)
{
    static const char *const texts[] = {"Ivo", "Bo 2", "é", "\xf0\x9f\x9a\xa4"};
    static const playlog_key keys[] = {PLAYLOG_KEY_ENTER, PLAYLOG_PAD_A, PLAYLOG_KEY_DOWN,
                                       PLAYLOG_PAD_DOWN};
    for (uint32_t presses = random_below(&run->player_seed, 3); presses > 0; presses--) {
        playlog_key key =
            (playlog_key)random_below(&run->player_seed, PLAYLOG_POINTER_SECONDARY + 1);
        if (random_below(&run->player_seed, 2)) key = keys[key % COUNT_OF(keys)];
        playlog_input input = key_input(PLAYLOG_INPUT_PRESS, key);
        input.player = (int32_t)random_below(&run->player_seed, 2);
        input.x = (float)random_below(&run->player_seed, 320);
        input.y = (float)random_below(&run->player_seed, 240);
        input.text = texts[random_below(&run->player_seed, COUNT_OF(texts))];
        if (random_below(&run->player_seed, 6) == 0)
            input.kind = (playlog_input_kind)random_below(&run->player_seed, 5);
        playlog_guide_input(run->game.client, &input);
        input.kind = PLAYLOG_INPUT_RELEASE;
        playlog_guide_input(run->game.client, &input);
    }
}

static bool run_modal_frame(playlog_client *client, void *user)
{
    (void)client;
    play_at_random(user);
    return true;
}

static void tell_answer(struct run *run, const playlog_answer *answer, bool is_password)
{
    put_signed(&run->story, answer->cancelled ? -2 : answer->button);
    if (!is_password) put_span(&run->story, span_of(answer->text));
    if (is_password && !answer->cancelled && playlog_is_replaying(run->game.client))
        cr_assert_str_eq(answer->text, PLAYLOG_PASSWORD_PLACEHOLDER);
}

static void act_at_random(struct run *run);

static void hear_answer(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    tell_answer(user, completion->object, false);
    act_at_random(user);
}

static void act_at_random(struct run *run)
{
    playlog_client *client = run->game.client;
    playlog_gamer gamer = playlog_player_gamer(client, 0);
    playlog_message_box box = {sizeof box, 0, "Title", "Text", {"A", "B", "C"}, 1, 0};
    playlog_keyboard keyboard = {sizeof keyboard, .text = "x",
                                 .is_password = random_below(&run->seed, 2)};
    playlog_answer answer;
    playlog_result result = PLAYLOG_OK;
    switch (random_below(&run->seed, ODDS)) {
    case 0:
        result = playlog_begin_message_box(client, &box, hear_answer, run, NULL);
        break;
    case 1:
        result = playlog_show_keyboard(client, &keyboard, &answer);
        tell_answer(run, &answer, keyboard.is_password);
        break;
    case 2:
        result = playlog_show_sign_in(client, 2, false);
        break;
    case 3:
    case 4:
        result =
            playlog_show_page(client, 0, (playlog_guide_page)random_below(&run->seed, LOCAL_PAGES));
        break;
    case 5:
        result = playlog_begin_award(client, gamer, random_below(&run->seed, 2) ? "a" : "b", NULL,
                                     NULL, NULL);
        break;
    case 6:
        result = playlog_report_stat(client, gamer, "fish", PLAYLOG_STAT_SUM, 9);
        break;
    case 7:
        result =
            playlog_rate(client, gamer,
                         &(playlog_rating){.board = "lap", .rating = random_below(&run->seed, 9)});
        break;
    default:
        break;
    }
    put_varint(&run->story, result);
}

/* Toasts go by the time that the game has spent drawing, and private typing is not recorded. */
static void tell_picture(struct run *run, bool is_kept)
{
    playlog_client *client = run->game.client;
    const playlog_image *image = NULL;
    client->host->next_toast = client->session.guide->toasts.count;
    client->host->has_pointer = false;
    const struct screen *screen = screen_of(&run->game);
    bool shows_path = screen->kind == SCREEN_SYSTEM && screen->system.report == REPORT_SAVED;
    if (playlog_guide_draw_image(client, 320, 240, &image) != PLAYLOG_OK || !image->pixels) return;
    if (!is_kept || screen_hides_typing(screen) || shows_path) return;
    struct digest digest =
        digest_of((struct span){(const char *)image->pixels, (size_t)320 * 240 * 4});
    put_bytes(&run->story, &digest, sizeof digest);
}

/* The pictures show every profile, so the game asks for each by name, which keeps it in a bundle.
 */
static void look_everyone_up(playlog_client *client)
{
    for (uint32_t i = 0; playlog_profile_name(client, i); i++) {
        playlog_page *page = NULL;
        playlog_query query = {sizeof query, "lap", .around = playlog_profile_name(client, i)};
        assert_ok(playlog_read_board(client, &query, &page));
        playlog_free(page);
    }
}

static struct buffer play(uint64_t seed, const char *bundle)
{
    struct run run = {.seed = seed, .player_seed = bundle ? ~seed : seed};
    playlog_options options = game_options(&run.game);
    options.replay_file = bundle;
    assert_ok(playlog_open(&options, &run.game.client, NULL));
    playlog_client *client = run.game.client;
    assert_ok(playlog_guide_set_switches(client, PLAYLOG_REDUCED_MOTION));
    assert_ok(playlog_guide_set_modal_frame(client, run_modal_frame, &run));
    look_everyone_up(client);
    assert_ok(playlog_sign_in(client, 0, "Pell", NULL));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        run.game.now += PLAYLOG_TICKS_PER_SECOND / 10;
        play_at_random(&run);
        playlog_update(client);
        act_at_random(&run);
        put_varint(&run.story, screen_of(&run.game)->kind);
        if (frame % 4 == 0) tell_picture(&run, frame % 8 == 0);
    }
    put_bytes(&run.story, client->session.players, sizeof client->session.players);
    assert_ok(playlog_guide_close(client));
    assert_ok(playlog_save_bundle(client, "session.playlog", 0));
    run.seed = 0;
    struct buffer story = run.story;
    run.story = (struct buffer){0};
    assert_ok(playlog_close(client));
    buffer_free(&run.story);
    return story;
}

Test(guide_replay, a_game_replays_whatever_the_players_did_then_and_do_now)
{
    game_write(GAME_CATALOG, "[{'key': 'a', 'score': 5}, {'key': 'b', 'score': 5}, {'key': 'net', "
                             "'score': 5, 'stat': 'fish', 'threshold': 300}]");
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct buffer played = play(seed, NULL);
        struct buffer replayed = play(seed, "session.playlog");
        cr_assert(span_equal(buffer_span(&played), buffer_span(&replayed)), "seed %d", (int)seed);
        buffer_free(&played);
        buffer_free(&replayed);
    }
    cr_expect_eq(game_assert_all_replay(), SEEDS);
    cr_expect_gt(game_count_events(EVENT_guide_action), 50 * SEEDS);
    cr_expect_gt(game_count_events(EVENT_profile_change), 0);
}

/* While a player thinks, the log moves on, and no delivery tells a replay of it. */
Test(guide_replay, an_answer_that_takes_a_while_replays)
{
    struct game game = {0};
    game_open(&game);
    begin_box(&game, "Stay", "Leave", NULL);
    const struct session *session = &game.client->session;
    while (session->stored.position < session->sequence) {
        usleep(10 * 1000);
        playlog_update(game.client);
    }
    strike(&game, "ve");
    assert_text(game_heard(&game), "answer 1 '';");
    assert_ok(playlog_save_bundle(game.client, "session.playlog", 0));
    uint64_t updates = session->update;
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "session.playlog";
    game_open_with(&game, options);
    begin_box(&game, "Stay", "Leave", NULL);
    while (updates-- > 0)
        playlog_update(game.client);
    assert_text(game_heard(&game), "answer 1 '';");
    assert_ok(playlog_save_bundle(game.client, "session.playlog", 0));
    assert_ok(playlog_close(game.client));
}
