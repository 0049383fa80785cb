#include "tests/guide/player.h"

#include "guide/paint/canvas.h"
#include "io/system.h"

playlog_input key_input(playlog_input_kind kind, playlog_key key)
{
    playlog_input input = {.kind = kind, .control = key, .key = key};
    if (key >= PLAYLOG_PAD_UP) input.device = PLAYLOG_DEVICE_PAD;
    if (key >= PLAYLOG_POINTER_PRIMARY) input.device = PLAYLOG_DEVICE_MOUSE;
    return input;
}

bool offer_key(struct game *game, playlog_input_kind kind, playlog_key key)
{
    playlog_input input = key_input(kind, key);
    return playlog_guide_input(game->client, &input);
}

static void tap(struct game *game, playlog_input input)
{
    playlog_guide_input(game->client, &input);
    input.kind = PLAYLOG_INPUT_RELEASE;
    playlog_guide_input(game->client, &input);
}

static void tap_named(struct game *game, int32_t player, char name)
{
    static const playlog_key named[128] = {
        ['^'] = PLAYLOG_KEY_UP,
        ['v'] = PLAYLOG_KEY_DOWN,
        ['<'] = PLAYLOG_KEY_LEFT,
        ['>'] = PLAYLOG_KEY_RIGHT,
        ['e'] = PLAYLOG_KEY_ENTER,
        ['q'] = PLAYLOG_KEY_ESCAPE,
        ['t'] = PLAYLOG_KEY_TAB,
        ['h'] = PLAYLOG_KEY_HOME,
        ['n'] = PLAYLOG_KEY_END,
        ['s'] = PLAYLOG_KEY_BACKSPACE,
        ['d'] = PLAYLOG_KEY_DELETE,
        ['p'] = PLAYLOG_KEY_PAGE_DOWN,
        ['U'] = PLAYLOG_PAD_UP,
        ['D'] = PLAYLOG_PAD_DOWN,
        ['L'] = PLAYLOG_PAD_LEFT,
        ['R'] = PLAYLOG_PAD_RIGHT,
        ['A'] = PLAYLOG_PAD_A,
        ['B'] = PLAYLOG_PAD_B,
        ['X'] = PLAYLOG_PAD_X,
        ['Y'] = PLAYLOG_PAD_Y,
        ['['] = PLAYLOG_PAD_LEFT_SHOULDER,
        [']'] = PLAYLOG_PAD_RIGHT_SHOULDER,
        ['S'] = PLAYLOG_PAD_START,
        ['G'] = PLAYLOG_PAD_GUIDE,
        ['T'] = PLAYLOG_PAD_LEFT_TRIGGER,
    };
    playlog_input input = key_input(PLAYLOG_INPUT_PRESS, named[(uint8_t)name]);
    cr_assert_neq(input.key, PLAYLOG_KEY_OTHER, "no key is called %c", name);
    input.player = player;
    tap(game, input);
}

void strike_as(struct game *game, int32_t player, const char *keys)
{
    for (const char *at = keys; *at; at++) {
        tap_named(game, player, *at);
        playlog_update(game->client);
    }
}

void strike_at_once(struct game *game, const char *keys)
{
    for (const char *at = keys; *at; at++)
        tap_named(game, 0, *at);
    playlog_update(game->client);
}

void strike(struct game *game, const char *keys)
{
    strike_as(game, 0, keys);
}

void type_text(struct game *game, const char *text)
{
    playlog_guide_input(game->client, &(playlog_input){.kind = PLAYLOG_INPUT_TEXT, .text = text});
    playlog_update(game->client);
}

void click_at(struct game *game, float x, float y)
{
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_set_switches(game->client, PLAYLOG_REDUCED_MOTION));
    assert_ok(
        playlog_guide_draw(game->client, (uint32_t)LAYOUT_WIDTH, (uint32_t)LAYOUT_HEIGHT, &frame));
    playlog_input input = key_input(PLAYLOG_INPUT_PRESS, PLAYLOG_POINTER_PRIMARY);
    input.x = x;
    input.y = y;
    tap(game, input);
    playlog_update(game->client);
}

void note_answer(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    const playlog_answer *answer = completion->object;
    cr_assert_eq(completion->result, PLAYLOG_OK);
    if (answer->cancelled)
        game_note(user, "cancelled;");
    else
        game_note(user, "answer %d '%s';", answer->button, answer->text);
}

void begin_box(struct game *game, const char *first, const char *second, const char *third)
{
    playlog_message_box box = {sizeof box, .title = "Leave?", .text = "The tide is turning.",
                               .buttons = {first, second, third}};
    assert_ok(playlog_begin_message_box(game->client, &box, note_answer, game, NULL));
}

void begin_field(struct game *game, const char *text, bool is_password)
{
    playlog_keyboard keyboard = {sizeof keyboard, .title = "Name the boat", .text = text,
                                 .is_password = is_password};
    assert_ok(playlog_begin_keyboard(game->client, &keyboard, note_answer, game, NULL));
}

void await_report(struct game *game)
{
    while (game->client->session.bundle_call != 0 || client_has_due(game->client)) {
        thread_pause(MILLISECOND_NS);
        playlog_update(game->client);
    }
}
