#include "guide/paint/pixels.h"
#include "guide/view/boxes.h"
#include "guide/view/theme.h"
#include "guide/wording.h"
#include "io/digest.h"
#include "tests/guide/player.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(drawing);

static struct game game;
static playlog_error error;

static const playlog_frame *draw(uint32_t width, uint32_t height)
{
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(game.client, width, height, &frame));
    return frame;
}

static const playlog_image *draw_image(void)
{
    const playlog_image *image = NULL;
    assert_ok(playlog_guide_draw_image(game.client, 700, 700, &image));
    return image;
}

static void start_still(void)
{
    game_start(&game);
    assert_ok(playlog_guide_set_switches(game.client, PLAYLOG_REDUCED_MOTION));
}

static void end_toast(void)
{
    draw(700, 700);
    game.client->host->toast_age = TOAST_SECONDS;
}

Test(drawing, a_frame_is_clipped_and_its_texture_is_stale_only_where_it_is_new)
{
    start_still();
    end_toast();
    cr_expect_eq(draw(700, 700)->index_count, 0);
    strike(&game, "h");
    const playlog_frame *frame = draw(640, 480);
    cr_assert(frame->index_count > 0 && frame->stale.width > 0);
    for (uint32_t i = 0; i < frame->index_count; i++) {
        cr_assert_lt(frame->indices[i], frame->vertex_count);
        playlog_vertex it = frame->vertices[frame->indices[i]];
        cr_assert(it.x >= 0 && it.x <= 640 && it.y >= 0 && it.y <= 480 && it.u <= 1 && it.v <= 1);
    }
    cr_expect_eq(draw(640, 480)->stale.width, 0);
    playlog_guide_forget_texture(game.client);
    cr_expect_eq(draw(640, 480)->stale.height, 1024);
    cr_expect_eq(draw(3840, 2160)->stale.height, 2048);
    cr_expect_gt(draw(1, 1)->texture_size, 0);
    assert_result(playlog_guide_draw(game.client, 0, 480, &frame), PLAYLOG_OUT_OF_RANGE);
    game_close(&game);
}

Test(drawing, a_full_texture_starts_afresh_and_draws_the_same)
{
    start_still();
    end_toast();
    strike(&game, "h");
    struct buffer first = {0};
    put_bytes(&first, draw_image()->pixels, (size_t)700 * 700 * 4);
    for (uint32_t height = 500; height < 1100; height += 20)
        draw(2 * height, height);
    cr_expect_arr_eq(draw_image()->pixels, first.data, first.size);
    buffer_free(&first);
    game_close(&game);
}

Test(drawing, the_image_says_when_it_has_changed)
{
    start_still();
    cr_expect(draw_image()->changed);
    cr_expect(!draw_image()->changed);
    end_toast();
    const playlog_image *image = draw_image();
    cr_expect(image->changed && !image->pixels);
    cr_expect(!draw_image()->changed);
    game_close(&game);
}

Test(drawing, a_screen_fades_in_and_out_unless_motion_is_reduced)
{
    game_start(&game);
    end_toast();
    strike(&game, "h");
    uint8_t scrim = draw(700, 700)->vertices[0].color[3];
    cr_expect(scrim > 0 && scrim < pixel_of(COLOR_SCRIM).a);
    strike(&game, "h");
    cr_expect_gt(draw(700, 700)->index_count, 0);
    game_close(&game);

    setenv("CNA_GAMER_SERVICES_REDUCED_MOTION", "1", 1);
    game_start(&game);
    end_toast();
    strike(&game, "h");
    cr_expect_eq(draw(700, 700)->vertices[0].color[3], pixel_of(COLOR_SCRIM).a);
    strike(&game, "h");
    cr_expect_eq(draw(700, 700)->index_count, 0);
    game_close(&game);
}

Test(drawing, a_toast_goes_to_each_of_nine_places)
{
    start_still();
    cr_expect_eq(playlog_guide_toast_position(game.client), PLAYLOG_BOTTOM_CENTER);
    for (int position = 0; position < 9; position++) {
        assert_ok(playlog_guide_set_toast_position(game.client, (playlog_toast_position)position));
        const playlog_frame *frame = draw(1920, 720);
        playlog_vertex inside = frame->vertices[frame->vertex_count - 1];
        cr_expect_eq((int)inside.y / 240 * 3 + (int)inside.x / 640, position);
    }
    assert_result(playlog_guide_set_toast_position(game.client, (playlog_toast_position)9),
                  PLAYLOG_OUT_OF_RANGE);
    game_close(&game);
}

/* A digest of the pixels where the gamertag and the status line are, at 800x600. */
static struct hex header_words(void)
{
    const playlog_image *image = NULL;
    assert_ok(playlog_guide_draw_image(game.client, 800, 600, &image));
    struct buffer pixels = {0};
    for (size_t y = 60; y < 115; y++)
        put_bytes(&pixels, image->pixels + 4 * (y * 800 + 110), (size_t)4 * 260);
    struct digest digest = digest_of(buffer_span(&pixels));
    buffer_free(&pixels);
    return digest_hex(&digest);
}

Test(drawing, a_toast_keeps_off_the_words_in_the_guides_header)
{
    start_still();
    strike(&game, "h");
    uint32_t vertices_with_toast = draw(800, 600)->vertex_count;
    struct hex with_toast = header_words();
    end_toast();
    cr_assert_lt(draw(800, 600)->vertex_count, vertices_with_toast);
    struct hex without = header_words();
    cr_expect_str_eq(with_toast.text, without.text);
    game_close(&game);
}

Test(drawing, the_mouse_alone_signs_in_changes_a_setting_and_answers)
{
    game_open(&game);
    assert_ok(playlog_show_sign_in(game.client, 1, false));
    click_at(&game, 500, 320); /* new profile */
    click_at(&game, 170, 340); /* Q */
    click_at(&game, 240, 340); /* w */
    click_at(&game, 800, 510); /* Done */
    assert_text(game_heard(&game), "in Qw;");

    strike(&game, "h");
    click_at(&game, 120, 232); /* Settings */
    click_at(&game, 500, 285); /* Game defaults */
    click_at(&game, 735, 228); /* the left arrow of the difficulty */
    playlog_guide_input(game.client, &(playlog_input){.kind = PLAYLOG_INPUT_SCROLL, .y = -5});
    playlog_update(game.client);
    click_at(&game, 500, 570); /* the last switch */
    const playlog_game_defaults *defaults =
        &session_seat(&game.client->session, 1)->profile.defaults;
    cr_expect(defaults->difficulty == PLAYLOG_DIFFICULTY_HARD &&
              defaults->switches == PLAYLOG_BRAKE_WITH_BUTTONS);
    click_at(&game, 5, 5);
    cr_expect(!playlog_guide_is_visible(game.client));

    begin_box(&game, "Stay", "Leave", NULL);
    click_at(&game, 5, 5);
    click_at(&game, 500, 410);
    assert_text(game_heard(&game), "answer 1 '';");
    game_close(&game);
}

Test(drawing, the_pointer_edits_an_avatar)
{
    game_write(GAME_CATALOG, "[{'key': 'first', 'score': 5}]");
    game_start(&game);
    const struct seat *seat = session_seat(&game.client->session, game.gamer);
    strike(&game, "h");
    click_at(&game, 880, 170); /* Edit avatar */
    click_at(&game, 120, 338); /* Hair */
    click_at(&game, 630, 390); /* the last style */
    click_at(&game, 285, 488); /* the first colour */
    struct avatar chosen = seat_avatar(seat);
    cr_expect_eq(avatar_get(&chosen, TRAIT_HAIR), trait_choice_count(TRAIT_HAIR) - 1);
    cr_expect_eq(avatar_get(&chosen, TRAIT_HAIR_COLOR), trait_choice(TRAIT_HAIR_COLOR, 0));
    click_at(&game, 820, 485); /* Surprise me */
    cr_expect(!avatar_equal(&seat->profile.avatar.own, &chosen));
    click_at(&game, 820, 530); /* Undo */
    struct avatar undone = seat_avatar(seat);
    cr_expect(avatar_equal(&undone, &chosen));
    click_at(&game, 820, 576); /* Done */
    cr_expect_eq(screen_of(&game)->system.place.page, PAGE_HOME);
    game_close(&game);
}

Test(drawing, a_screenshot_shows_what_the_game_showed)
{
    game_write("title/GamerServices/Guide.json", "{'title': 'Harbour Lights'}");
    start_still();
    char shown[24];
    strike(&game, "hev");
    struct buffer live = {0};
    cr_assert(view_encode(draw_image(), &live));
    assert_ok(playlog_flush(game.client));
    (void)snprintf(shown, sizeof shown, "%d", (int)game_log_position());
    strike(&game, "t");
    game_close(&game);
    game_start(&game);
    game_close(&game);

    const struct json *report =
        tool_json("replay", "--store", GAME_STORE, "--title", "title", "--screenshot", shown,
                  "--resolution", "700x700", "-o", "shot.png");
    expect_json(report, "guideShown", "true");
    struct buffer shot = {0};
    assert_ok(file_read("shot.png", SIZE_MAX, &shot, &error));
    cr_expect(span_equal(buffer_span(&shot), buffer_span(&live)));
    assert_contains(
        tool_output("replay", "--store", GAME_STORE, "--screenshot", "1", "-o", "shot.png"),
        "blank");
    assert_contains(
        tool_error(1, "replay", "--store", GAME_STORE, "--screenshot", "999", "-o", "x.png"),
        "ends before");
    assert_contains(tool_error(2, "replay", "--store", GAME_STORE, "--screenshot", "1"),
                    "-o FILE.png");
    buffer_free(&shot);
    buffer_free(&live);
}

Test(drawing, a_title_translates_the_guide_by_ever_longer_tags)
{
    game_write("title/GamerServices/Guide.json",
               "{'translations': {'pt-BR': {'home': 'Início'}, 'pt': {'home': 'Casa', 'back': "
               "'Voltar', 'title': 'Farol'}},"
               " 'title': 'Lighthouse', 'texts': {'back': 'Return', 'close': 'Leave'}}");
    struct wording wording;
    assert_ok(wording_read("title", span_of("pt-br"), &wording, &error));
    const enum phrase phrases[] = {PHRASE_home, PHRASE_back, PHRASE_close, PHRASE_this_game,
                                   PHRASE_select};
    const char *const expected[] = {"Início", "Voltar", "Leave", "Farol", "Selecionar"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        cr_expect_str_eq(wording.phrases[phrases[i]].data, expected[i]);
    wording_free(&wording);
}

Test(drawing, a_faulty_guide_file_is_named_and_the_guide_still_draws)
{
    const char *const cases[][2] = {
        {"[]", "must be an object"},
        {"{'Title': 'x'}", "is not one of"},
        {"{'translations': {'fi': {'hoem': 'Koti'}}}", "\"hoem\" is not a text of the Guide"},
        {"{'texts': {'home': 3}}", "must be a string"},
        {"{'fonts': ['../outside.ttf']}", "relative path"},
        {"{'fonts': ['missing.ttf']}", "missing.ttf"},
        {"{'fonts': ['GamerServices/Guide.json']}", "not a TrueType"},
    };
    game_write(GAME_CATALOG, "[]");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_write("title/GamerServices/Guide.json", cases[i][0]);
        assert_contains(tool_error(1, "check", "title"), cases[i][1]);
        start_still();
        cr_expect_gt(draw(700, 700)->index_count, 0);
        playlog_update(game.client);
        assert_contains(game.problem.message, cases[i][1]);
        game_close(&game);
    }
}

Test(drawing, a_picture_keeps_its_shape_and_a_broken_one_is_refused)
{
    struct pixel red[8];
    struct pixel square[16] = {0};
    for (size_t i = 0; i < COUNT_OF(red); i++)
        red[i] = pixel_of(0xff0000ff);
    struct buffer png = {0};
    cr_assert(picture_encode((struct bitmap){red, 4, 2, 4}, &png));
    struct bitmap place = {square, 4, 4, 4};
    cr_assert(picture_decode(buffer_span(&png), place));
    cr_expect(square[0].a == 0 && square[4].r == 255 && square[11].a == 255 && square[12].a == 0);
    for (size_t size = 0; size + 16 < png.size; size++)
        cr_assert(!picture_decode((struct span){png.data, size}, place), "%zu bytes", size);
    buffer_free(&png);
}

Test(drawing, taking_an_image_leaves_the_games_texture_nothing_short)
{
    start_still();
    end_toast();
    draw(700, 700);
    strike(&game, "h");
    draw_image();
    cr_expect_gt(draw(700, 700)->stale.width, 0);
    cr_expect_eq(draw(700, 700)->stale.width, 0);
    game_close(&game);
}

Test(drawing, a_title_may_have_no_file_but_the_guides)
{
    game_write("title/GamerServices/Guide.json", "{'title': 'Harbour Lights'}");
    assert_contains(tool_output("check", "title"), "is valid");
}

/* A damaged recording can hold any action, target and pad, whatever page or pane is up. */
Test(drawing, actions_that_no_player_could_make_leave_the_guide_drawable)
{
    static const uint32_t bases[] = {0, 0, 40, TARGET_SIDEBAR, TARGET_PANE, 5 * TARGET_PANE, ~8U};
    static const char *const texts[] = {"", "report.playlog", "é", "\n"};
    uint64_t seed = 1;
    start_still();
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(game_rate(&game, "Ivo", "lap", 1));
    for (uint32_t step = 0; step < 3000; step++) {
        struct input input = {.event.type = EVENT_guide_action};
        struct guide_action_event *it = &input.event.guide_action;
        it->pad = (int32_t)random_below(&seed, 8) - 3;
        it->action =
            random_below(&seed, 3) ? random_below(&seed, action_words.count) : ACTION_ACCEPT;
        it->target = bases[random_below(&seed, COUNT_OF(bases))] + random_below(&seed, 12);
        it->text = span_of(texts[random_below(&seed, COUNT_OF(texts))]);
        session_submit(&game.client->session, &input);
        draw(160, 120);
        if (!playlog_guide_is_visible(game.client) && step % 2)
            assert_ok(playlog_show_page(game.client, 0, (playlog_guide_page)(step % LOCAL_PAGES)));
    }
    game_close(&game);
}

static uint32_t count_vertices_in(color tint)
{
    const playlog_frame *frame = draw(700, 700);
    struct pixel wanted = pixel_of(tint);
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->vertex_count; i++)
        count += memcmp(frame->vertices[i].color, &wanted, sizeof wanted) == 0;
    return count;
}

Test(drawing, a_titles_colours_replace_the_guides_own)
{
    game_write("title/GamerServices/Guide.json",
               "{'colors': {'background': '#301008', 'text': '#ffeedd', 'accent': '#40e0ff'}}");
    start_still();
    strike(&game, "h");
    cr_expect(count_vertices_in(0x301008ff) && count_vertices_in(0xffeeddff) &&
              count_vertices_in(0x40e0ffff));
    cr_expect_eq(count_vertices_in(COLOR_AMBER) + count_vertices_in(DEFAULT_BACKGROUND), 0);
    game_close(&game);
}

Test(drawing, keys_are_on_the_screen_unless_the_player_is_at_a_keyboard)
{
    start_still();
    const color key = theme_of(&(struct style){0}).card;
    strike(&game, "v");
    begin_field(&game, "", false);
    cr_expect_eq(count_vertices_in(key), 0);
    strike(&game, "qD");
    begin_field(&game, "", false);
    cr_expect_gt(count_vertices_in(key), KEY_SHIFT);
    game_close(&game);
}
