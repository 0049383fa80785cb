/* The Guide for those who write from the right, or with an input method. */
#include "guide/paint/canvas.h"
#include "tests/guide/player.h"

SANDBOXED_SUITE(writing);

#define ALEF "\u05d0"
#define BET "\u05d1"

static struct game game;

static const playlog_frame *draw(void)
{
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(game.client, 1000, 700, &frame));
    return frame;
}

static void open_in(const char *language)
{
    game_write("title/GamerServices/Guide.json",
               "{'translations': {'he': {'back': '" ALEF "'}, 'ar': {'title': '" ALEF "'}}}");
    playlog_options options = game_options(&game);
    options.language = language;
    game_open_with(&game, options);
    assert_ok(playlog_guide_set_switches(game.client, PLAYLOG_REDUCED_MOTION));
}

static int32_t caret_x(void)
{
    playlog_rect caret;
    draw();
    cr_assert(playlog_guide_caret(game.client, &caret));
    return caret.x;
}

/* Closing a game replays it with no view, which shows that the recording needs none. */
Test(writing, clicks_and_arrows_follow_a_mirrored_layout)
{
    const struct {
        const char *language;
        float sidebar_x;
        const char *towards_page, *towards_sidebar;
    } cases[] = {
        {"en", 120, ">", "<"},
        {"he", LAYOUT_WIDTH - 120, "<", ">"},
        {"ar", 120, ">", "<"}, /* Its Guide is in English. */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_in(cases[i].language);
        game_sign_in(&game, "Pell");
        strike(&game, "h");
        click_at(&game, cases[i].sidebar_x, 232);
        cr_assert_eq(screen_of(&game)->system.place.page, PAGE_SETTINGS);
        strike(&game, cases[i].towards_sidebar);
        cr_expect(screen_of(&game)->system.is_on_sidebar);
        strike(&game, cases[i].towards_page);
        cr_expect(!screen_of(&game)->system.is_on_sidebar);
        game_close(&game);
    }
}

Test(writing, a_toast_stays_where_the_game_put_it)
{
    open_in("he");
    game_sign_in(&game, "Pell");
    playlog_update(game.client);
    assert_ok(playlog_guide_set_toast_position(game.client, PLAYLOG_TOP_LEFT));
    const playlog_frame *frame = draw();
    cr_assert_gt(frame->vertex_count, 0);
    for (uint32_t i = 0; i < frame->vertex_count; i++)
        cr_assert_lt(frame->vertices[i].x, LAYOUT_WIDTH / 2);
    game_close(&game);
}

Test(writing, the_keys_on_the_screen_keep_their_order)
{
    open_in("he");
    begin_field(&game, "", false);
    strike(&game, "U");
    click_at(&game, 170, 330);
    strike(&game, "RAS");
    assert_text(game_heard(&game), "answer -1 'qw';");
    game_close(&game);
}

Test(writing, a_field_starts_on_its_texts_side_and_its_arrows_go_where_they_point)
{
    open_in("en");
    begin_field(&game, ALEF BET, false);
    int32_t at_end = caret_x();
    /* The text's start is in the same place whichever font the system has for it. */
    strike(&game, ">>");
    int32_t at_start = caret_x();
    cr_expect_gt(at_start, 800);
    strike(&game, "<");
    cr_expect(caret_x() > at_end && caret_x() < at_start);
    type_text(&game, "-");
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 '" ALEF "-" BET "';");
    cr_expect(!playlog_guide_caret(game.client, &(playlog_rect){0}));
    game_close(&game);
}

static void compose(const char *text, uint64_t caret)
{
    playlog_input input = {.kind = PLAYLOG_INPUT_COMPOSITION, .text = text, .control = caret};
    cr_assert(!playlog_guide_input(game.client, &input));
    playlog_update(game.client);
}

Test(writing, a_composition_shows_and_takes_the_keys_but_is_neither_typed_nor_recorded)
{
    open_in("en");
    begin_field(&game, "ab", false);
    strike(&game, "<");
    int32_t before = caret_x();
    uint32_t vertices = draw()->vertex_count;
    uint64_t recorded = game_recorded(&game);
    compose("éé", 1);
    int32_t within = caret_x();
    compose("éé", UINT64_MAX);
    cr_expect(before < within && within < caret_x());
    cr_expect_eq(draw()->vertex_count, vertices + 3 * 4, "two letters and their underline");
    strike(&game, "seq");
    cr_expect_eq(game_recorded(&game), recorded);

    compose("", 0);
    cr_expect_eq(caret_x(), before);
    compose("x", 1);
    type_text(&game, "海");
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 'a海b';");
    game_close(&game);
}

Test(writing, a_composition_is_masked_in_a_password_and_ends_with_its_field)
{
    open_in("en");
    begin_field(&game, "", true);
    int32_t empty = caret_x();
    compose("WW", 2);
    int32_t masked = caret_x();
    type_text(&game, "ii");
    cr_expect_eq(caret_x(), masked);
    compose("WW", 2);
    assert_ok(playlog_guide_close(game.client));
    begin_field(&game, "", false);
    cr_expect_eq(caret_x(), empty);
    game_close(&game);
}
