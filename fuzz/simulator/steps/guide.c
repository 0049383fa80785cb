/* Steps at the Guide: the game shows its screens, and players press whatever they like. */
#include "fuzz/simulator/steps/steps.h"
#include "fuzz/simulator/world/calls.h"
#include "fuzz/simulator/world/lockstep.h"
#include "guide/host/host.h"
#include "guide/screens/characters.h"

#define PASSWORD "open sesame"

enum {
    BUTTONS = 2
};

static void strike(struct game *game, playlog_key key)
{
    playlog_input input = {.control = key, .key = key};
    if (key >= PLAYLOG_PAD_UP) input.device = PLAYLOG_DEVICE_PAD;
    input.player = roll_between(&world.dice, 0, PLAYLOG_PLAYERS_MAX - 1);
    bool is_guides = playlog_guide_is_visible(game->client) || key == PLAYLOG_KEY_HOME ||
                     key == PLAYLOG_PAD_GUIDE;
    require(playlog_guide_input(game->client, &input) != is_guides,
            "a press went to the wrong side");
    input.kind = PLAYLOG_INPUT_RELEASE;
    require(playlog_guide_input(game->client, &input) != is_guides,
            "a release went to the wrong side");
}

static void type(struct game *game, const char *text)
{
    playlog_guide_input(game->client, &(playlog_input){.kind = PLAYLOG_INPUT_TEXT, .text = text});
}

static playlog_key choose_control(void)
{
    static const playlog_key common[] = {
        PLAYLOG_KEY_HOME, PLAYLOG_PAD_A,    PLAYLOG_KEY_ENTER,        PLAYLOG_KEY_ENTER,
        PLAYLOG_PAD_DOWN, PLAYLOG_KEY_DOWN, PLAYLOG_PAD_LEFT_SHOULDER};
    if (one_in(&world.dice, 3)) return (playlog_key)roll_below(&world.dice, PLAYLOG_PAD_GUIDE + 1);
    return common[roll_below(&world.dice, COUNT_OF(common))];
}

/* The model knows only its own cast, so sign-in gets one key an update, and no other name. */
static void press_for_sign_in(struct game *game)
{
    const struct guide_host *host = game->client->host;
    if (host && host->waiting.count > 0) return;
    if (host_screen(game->client)->question != QUESTION_PROFILE_NAME) {
        strike(game, choose_control());
    } else if (one_in(&world.dice, 3) || (host && host->private_field.text.size > 0)) {
        strike(game, PLAYLOG_KEY_ESCAPE);
    } else {
        type(game, gamertags[roll_below(&world.dice, PEOPLE)]);
        strike(game, PLAYLOG_KEY_ENTER);
    }
}

/* The model knows nothing of display names and erasures, so the players back out of those. */
static void press_for_system_guide(struct game *game)
{
    const struct screen *screen = host_screen(game->client);
    enum page_id page = screen->system.place.page;
    bool backs_out = page == PAGE_DELETE_PROFILE || screen->question == QUESTION_NEW_NAME;
    uint32_t waiting_max = backs_out || page == PAGE_SETTINGS ? 1 : 2;
    if (game->client->host->waiting.count >= waiting_max) return;
    strike(game, backs_out ? PLAYLOG_KEY_ESCAPE : choose_control());
}

static void press_something(struct game *game)
{
    static const char *const texts[] = {"a", "e\xcc\x81", "\xf0\x9f\x8f\x81", "\xcc\x81",
                                        "two\nlines"};
    if (host_screen(game->client)->kind == SCREEN_SIGN_IN)
        press_for_sign_in(game);
    else if (host_screen(game->client)->kind == SCREEN_SYSTEM)
        press_for_system_guide(game);
    else if (one_in(&world.dice, 8))
        type(game, texts[roll_below(&world.dice, COUNT_OF(texts))]);
    else
        strike(game, choose_control());
}

void step_press_keys(struct game *game)
{
    for (uint32_t presses = 1 + roll_below(&world.dice, 12); presses > 0 && !game->is_closing;
         presses--) {
        press_something(game);
        if (!one_in(&world.dice, 4)) playlog_update(game->client);
    }
}

static playlog_result unless_visible(const struct game *game, playlog_result result)
{
    return playlog_guide_is_visible(game->client) ? PLAYLOG_GUIDE_VISIBLE : result;
}

void step_show_guide(struct game *game)
{
    playlog_client *client = game->client;
    int32_t player = roll_between(&world.dice, 0, PLAYLOG_PLAYERS_MAX - 1);
    if (one_in(&world.dice, 4)) {
        require_result("playlog_guide_close", playlog_guide_close(client), PLAYLOG_OK);
        require(!playlog_guide_is_visible(client), "the Guide stays up when it is closed");
    } else if (one_in(&world.dice, 2)) {
        playlog_result expected = unless_visible(game, PLAYLOG_OK);
        game->is_guide_acting = true; /* It signs a lone player in at once. */
        require_result("playlog_show_sign_in",
                       playlog_show_sign_in(client, 1U << player % 3, false), expected);
        game->is_guide_acting = false;
    } else {
        playlog_result expected = unless_visible(
            game, playlog_player_gamer(client, player) ? PLAYLOG_OK : PLAYLOG_SIGNED_OUT);
        playlog_guide_page page = (playlog_guide_page)roll_below(&world.dice, LOCAL_PAGES);
        require_result("playlog_show_page", playlog_show_page(client, player, page), expected);
    }
}

static void hear_answer(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    struct game *game = user;
    const playlog_answer *answer = completion->object;
    end_intent(game);
    count(COUNT_COMPLETIONS);
    require(game->open_dialogs-- > 0, "a dialog was answered twice");
    require(is_dialog_text(span_of(answer->text)), "an answer is too long, or splits a character");
    require(answer->button >= -1 && answer->button < BUTTONS,
            "an answer names no button of the box");
    require(!answer->cancelled || (answer->button == -1 && !answer->text[0]),
            "a cancelled dialog has an answer");
    take_nested_steps(game);
}

static bool run_modal_frame(playlog_client *client, void *user)
{
    (void)client;
    lockstep_run_some(user, &world.dice);
    press_something(user);
    return !one_in(&world.dice, 16);
}

void step_ask_player(struct game *game)
{
    playlog_client *client = game->client;
    playlog_message_box box = {sizeof box, .title = "Title", .text = "Text",
                               .buttons = {"Yes", "No"}};
    playlog_keyboard keyboard = {sizeof keyboard, .text = PASSWORD,
                                 .is_password = one_in(&world.dice, 2)};
    playlog_operation id = 0;
    playlog_operation *id_place = one_in(&world.dice, 2) ? &id : NULL;
    playlog_result expected = unless_visible(game, PLAYLOG_OK);
    playlog_result result =
        one_in(&world.dice, 2)
            ? playlog_begin_message_box(client, &box, hear_answer, game, id_place)
            : playlog_begin_keyboard(client, &keyboard, hear_answer, game, id_place);
    require_result("beginning a dialog", result, expected);
    game->open_dialogs += result == PLAYLOG_OK;
    if (id == 0) return;
    require_result("setting the modal frame",
                   playlog_guide_set_modal_frame(client, run_modal_frame, game), PLAYLOG_OK);
    require_result("waiting on a dialog", playlog_wait(client, id, NULL), PLAYLOG_OK);
}
