/* What is SDL3's own: its renderer, its audio streams and the texts of its events. */
#include "tests/guide/adapters/scene.h"

#include <playlog/sdl3.h>
#include <stdlib.h>

static SDL_Window *window;
static SDL_Renderer *renderer;
static playlog_sdl3 *adapter;

static void leave(void)
{
    playlog_sdl3_close(adapter);
    scene_leave();
}

TestSuite(sdl3, .init = scene_enter, .fini = leave, .timeout = TIMEOUT_SECONDS);

static void open_renderer(void)
{
    scene_start_game();
    cr_assert(SDL_Init(SDL_INIT_VIDEO), "%s", SDL_GetError());
    cr_assert(SDL_CreateWindowAndRenderer(WINDOW_TITLE, DISPLAY_WIDTH, DISPLAY_HEIGHT, 0, &window,
                                          &renderer));
    assert_ok(playlog_sdl3_open(scene.game.client, renderer, &adapter));
}

static void step(void)
{
    for (SDL_Event event; playlog_sdl3_poll_event(adapter, &event);)
        continue;
    playlog_update(scene.game.client);
}

struct seen_view {
    SDL_Rect viewport;
    SDL_Rect clip;
    SDL_FRect presented;
    SDL_FPoint scale;
    float color_scale;
    int has_viewport;
};

static struct seen_view see_view(void)
{
    struct seen_view view = {.has_viewport = SDL_RenderViewportSet(renderer)};
    SDL_GetRenderViewport(renderer, &view.viewport);
    SDL_GetRenderClipRect(renderer, &view.clip);
    SDL_GetRenderLogicalPresentationRect(renderer, &view.presented);
    SDL_GetRenderScale(renderer, &view.scale.x, &view.scale.y);
    SDL_GetRenderColorScale(renderer, &view.color_scale);
    return view;
}

static void present_from_awkward_view(void *unused)
{
    (void)unused;
    SDL_SetRenderColorScale(renderer, 1);
    SDL_SetRenderDrawColor(renderer, GAME_RED, GAME_GREEN, GAME_BLUE, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_SetRenderLogicalPresentation(renderer, 320, 100, SDL_LOGICAL_PRESENTATION_LETTERBOX);
    SDL_SetRenderScale(renderer, 1.5F, 2);
    SDL_SetRenderViewport(renderer, &(SDL_Rect){3, 5, 70, 30});
    SDL_SetRenderClipRect(renderer, &(SDL_Rect){5, 5, 20, 20});
    SDL_SetRenderColorScale(renderer, 0.5F);
    struct seen_view before = see_view();
    SDL_Texture *target =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, 64, 64);
    cr_assert(SDL_SetRenderTarget(renderer, target));

    assert_ok(playlog_sdl3_draw(adapter));
    cr_assert_eq(SDL_GetRenderTarget(renderer), target);
    SDL_DestroyTexture(target);
    struct seen_view after = see_view();
    cr_assert_arr_eq(&before, &after, sizeof after);
    SDL_RenderPresent(renderer);
}

Test(sdl3, the_renderer_shows_the_guide_whatever_its_view_and_keeps_that)
{
    open_renderer();
    step();
    scene_show_guide();
    scene_assert_shown(present_from_awkward_view);
}

static void push_key(SDL_Keycode key, SDL_Scancode scancode)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_EVENT_KEY_DOWN, .key = key, .scancode = scancode, .down = true}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_EVENT_KEY_UP, .key = key, .scancode = scancode}});
}

/* Enter belongs to the input method until it has given its text. */
static void compose_and_drop(SDL_Renderer *unused, void *frames)
{
    static char path[] = "map.txt";
    (void)unused;
    SDL_Rect area = {0};
    switch ((*(int *)frames)++) {
    case 0:
        SDL_PushEvent(&(SDL_Event){.drop = {SDL_EVENT_DROP_FILE, .data = path}});
        SDL_PushEvent(&(SDL_Event){.edit = {SDL_EVENT_TEXT_EDITING, .text = "ふね", .start = 2}});
        push_key(SDLK_RETURN, SDL_SCANCODE_RETURN);
        break;
    case 1:
        path[0] = '\0'; /* as if SDL had freed it */
        cr_assert(SDL_TextInputActive(window) && SDL_GetTextInputArea(window, &area, NULL));
        cr_assert(area.x > 0 && area.h > 0);
        SDL_PushEvent(&(SDL_Event){.text = {SDL_EVENT_TEXT_INPUT, .text = "船"}});
        push_key(SDLK_RETURN, SDL_SCANCODE_RETURN);
        break;
    default:
        scene_wait_for("the answer");
    }
}

Test(sdl3, a_blocking_field_takes_a_composition_and_keeps_a_dropped_file_for_the_game)
{
    open_renderer();
    step();
    int frames = 0;
    playlog_sdl3_set_backdrop(adapter, compose_and_drop, &frames);
    playlog_keyboard keyboard = {sizeof keyboard, .title = "Boat"};
    playlog_answer answer;
    assert_ok(playlog_show_keyboard(scene.game.client, &keyboard, &answer));
    cr_assert_str_eq(answer.text, "船");

    for (SDL_Event event; playlog_sdl3_poll_event(adapter, &event);) {
        if (event.type == SDL_EVENT_DROP_FILE) game_note(&scene.game, "drop %s;", event.drop.data);
    }
    assert_text(game_heard(&scene.game), "drop map.txt;");
    cr_assert_not(SDL_TextInputActive(window));
}

static bool has_sounded(void)
{
    playlog_error error;
    struct buffer played = {0};
    assert_ok(file_read("speaker.raw", SIZE_MAX, &played, &error));
    bool is_loud = false;
    for (size_t i = 0; i < played.size; i++)
        is_loud |= played.data[i] != 0;
    buffer_free(&played);
    return is_loud;
}

Test(sdl3, the_guides_sound_reaches_the_speaker)
{
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, "speaker.raw");
    SDL_SetLogOutputFunction(NULL, NULL); /* The driver warns that it is in use. */
    open_renderer();
    cr_assert_not(has_sounded());
    scene_show_guide();
    step();
    playlog_sdl3_play_sounds(adapter);
    while (!has_sounded())
        scene_wait_for("a sound");
}
