/* Every screen that needs no service: empty, ordinary and at its fullest. */
#include "guide/decimal_separator.h"
#include "guide/view/ui.h"
#include "io/json/writer.h"
#include "tests/guide/camera.h"
#include "tests/guide/typesetting.h"
#include "tests/support/pictures.h"

#include <stdio.h>
#include <stdlib.h>

#define FLAG 0xff9a5cff

static struct game game;

TestSuite(gallery, .init = camera_enter, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS);

static void shoot_system_guide(const char *keys_into_page)
{
    pass_over_toasts();
    strike(&game, keys_into_page);
    for (enum page_id page = PAGE_HOME; page != PAGE_SETTINGS;) {
        page = screen_of(&game)->system.place.page;
        shoot(text_name_of(guide_pages[page].title).text);
        strike(&game, screen_of(&game)->system.is_on_sidebar ? "t" : "]");
    }
    assert_ok(playlog_guide_close(game.client));
}

static void shoot_subpages(void)
{
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_ACHIEVEMENTS));
    strike(&game, "ee");
    shoot("achievement");
    strike(&game, "v");
    shoot("achievement-locked");
    strike(&game, "qpp");
    shoot("achievements-scrolled");
    assert_ok(playlog_guide_close(game.client));
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_SETTINGS));
    strike(&game, "ee");
    shoot("avatar");
    strike(&game, "]]]RUA");
    shoot("avatar-hair");
    strike(&game, "B]]]L");
    shoot("avatar-buttons");
    strike(&game, "qqvevvvevve");
    shoot("defaults");
    strike(&game, "vvvvvv");
    shoot("defaults-scrolled");
    strike(&game, "qvvvve");
    await_report(&game);
    shoot("report");
    strike(&game, "ve");
    shoot("new-name");
    strike(&game, "qvv");
    shoot("settings-scrolled");
    strike(&game, "e");
    shoot("delete-profile");
    assert_ok(playlog_guide_close(game.client));
}

static void shoot_sign_in(void)
{
    const char *const names[] = {[1] = "sign-in-1", [2] = "sign-in-2", [4] = "sign-in-4"};
    for (uint32_t panes = 1; panes <= PLAYLOG_PLAYERS_MAX; panes *= 2) {
        assert_ok(playlog_show_sign_in(game.client, panes, false));
        shoot(names[panes]);
        assert_ok(playlog_guide_close(game.client));
    }
}

Test(gallery, with_nothing_to_list)
{
    game_write("title/readme.txt", "");
    camera_open(&game, "empty", "en");
    shoot_sign_in();
    strike(&game, "GA");
    shoot("new-profile");
    type_text(&game, "Zoë Ångström, Keeper of the Lamps");
    shoot("bad-name");
    strike(&game, "ssssssssssssssssssssssssssssss");
    strike(&game, "e");
    shoot("toast-sign-in");
    pass_over_toasts();
    for (playlog_guide_page page = PLAYLOG_PAGE_HOME; page <= PLAYLOG_PAGE_SETTINGS; page++) {
        assert_ok(playlog_show_page(game.client, 0, page));
        shoot(page_words.words[page]);
        assert_ok(playlog_guide_close(game.client));
    }
    begin_field(&game, "", false);
    shoot("keyboard");
    game_close(&game);
}

Test(gallery, with_an_ordinary_title)
{
    write_chequered("title/flag.png", 96, FLAG);
    game_write("title/GamerServices/Guide.json", "{'title': 'Harbour Lights'}");
    game_write(GAME_CATALOG,
               "[{'key': 'first', 'name': 'First Light', 'description': 'You lit the lamp.', "
               "'howToEarn': 'Light the lamp.', 'score': 10, 'picture': 'flag.png'},"
               " {'key': 'fish', 'name': 'A Full Net', 'description': 'You landed 200 fish.', "
               "'howToEarn': 'Land 200 fish.', 'score': 25, 'stat': 'fish', 'threshold': 200, "
               "'picture': 'flag.png'},"
               " {'key': 'whale', 'name': 'Old Friend', 'score': 50, 'display': false},"
               " {'key': 'storm', 'name': 'Weathered', 'description': 'You came home through a "
               "storm.', 'score': 30},"
               " {'key': 'fog', 'name': 'By Ear Alone', 'howToEarn': 'Find the harbour in fog.', "
               "'score': 15, 'stat': 'miles', 'threshold': 2.5},"
               " {'key': 'night', 'name': 'Night Watch', 'howToEarn': 'Sail from dusk to dawn.', "
               "'score': 20}]");
    game_write(GAME_BOARDS, "[{'key': 'lap', 'title': 'Round the island', 'format': 'time', "
                            "'direction': 'ascending', 'season': 'weekly'}]");
    camera_open(&game, "ordinary", "en");
    const char *const crew[] = {"Ivo",   "Marit", "Bo",   "Sunniva", "Tam", "Kestrel 9",
                                "Odile", "Yusuf", "Wren", "Anouk",   "Pell"};
    for (size_t i = 0; i < COUNT_OF(crew); i++)
        assert_ok(game_rate(&game, crew[i], "lap", 81000 + (int64_t)((i + 4) * 7 % 11) * 1337));
    game.gamer = game_sign_in(&game, "Pell");
    assert_ok(playlog_award(game.client, game.gamer, "storm"));
    assert_ok(playlog_set_presence(game.client, game.gamer, PLAYLOG_PRESENCE_LEVEL, 3));
    game.now += 3 * DAY;
    pass_over_toasts();
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    shoot("toast-award");
    pass_over_toasts();
    assert_ok(playlog_report_stat(game.client, game.gamer, "fish", PLAYLOG_STAT_SUM, 131));
    assert_ok(playlog_report_real_stat(game.client, game.gamer, "miles", PLAYLOG_STAT_SUM, 0.4567));
    assert_ok(playlog_flush(game.client));
    shoot("toast-progress");
    shoot_system_guide("GA");
    shoot_subpages();
    shoot_sign_in();

    playlog_message_box box = {sizeof box,
                               0,
                               "Leave the harbour?",
                               "Your catch since the last lighthouse will be lost.",
                               {"Keep sailing", "Leave"},
                               0,
                               PLAYLOG_ICON_WARNING};
    assert_ok(playlog_begin_message_box(game.client, &box, NULL, NULL, NULL));
    shoot("message-box");
    strike(&game, "B");
    begin_field(&game, "hunter2", true);
    shoot("password");
    assert_ok(playlog_guide_close(game.client));
    playlog_keyboard keyboard = {sizeof keyboard, .title = "Name the boat", .text = "hunter2",
                                 .is_private = true};
    assert_ok(playlog_begin_keyboard(game.client, &keyboard, NULL, NULL, NULL));
    shoot("private");
    game_close(&game);
}

Test(gallery, in_a_titles_colours_and_another_language)
{
    game_write("title/GamerServices/Guide.json",
               "{'title': 'Tiefbau', 'hide': ['leaderboards', 'gameDefaults'],"
               " 'colors': {'background': '#f4ead8', 'accent': '#a5401a'}}");
    game_write(GAME_CATALOG, "[{'key': 'gold', 'name': 'Gold!', 'score': 10},"
                             " {'key': 'deep', 'name': 'Ganz unten', 'score': 20}]");
    camera_open(&game, "light", "de_DE");
    game.gamer = game_sign_in(&game, "Pell");
    assert_ok(playlog_set_presence(game.client, game.gamer, PLAYLOG_PRESENCE_STAGE, 3));
    assert_ok(playlog_award(game.client, game.gamer, "gold"));
    game.now += 3 * DAY;
    shoot_system_guide("h");
    game_close(&game);
}

/* The Arabic is machine-translated. The fonts are the system's. */
Test(gallery, from_the_right_and_in_many_scripts)
{
    game_write("title/GamerServices/Guide.json",
               "{'translations': {'ar': {'title': 'أضواء الميناء', 'home': 'الرئيسية',"
               " 'achievements': 'الإنجازات', 'settings': 'الإعدادات', 'select': 'اختيار',"
               " 'countOf': '{0} من {1}', 'locked': 'مقفل', 'done': 'تم', 'cancel': 'إلغاء'}}}");
    game_write(
        GAME_CATALOG,
        "[{'key': 'fish', 'name': 'شبكة ممتلئة 🐟', 'howToEarn': 'اصطد ٢٠٠ سمكة (Tern).',"
        " 'score': 25, 'stat': 'fish', 'threshold': 200},"
        " {'key': 'ja', 'score': 5, 'name': '灯台を直す',"
        " 'howToEarn': '「骨の海」。👩🏽‍🚀🇳🇴'},"
        " {'key': 'ko', 'score': 5, 'name': '등대지기', 'howToEarn': 'שלום! ❤️'}]");
    camera_open(&game, "arabic", "ar");
    game.gamer = game_sign_in(&game, "Pell");
    assert_ok(playlog_report_stat(game.client, game.gamer, "fish", PLAYLOG_STAT_SUM, 131));
    assert_ok(playlog_flush(game.client));
    shoot_system_guide("h");
    begin_field(&game, "قارب Tern 2", false);
    shoot("keyboard");
    assert_ok(playlog_guide_close(game.client));
    begin_field(&game, "海の", false);
    playlog_input composition = {PLAYLOG_INPUT_COMPOSITION, .control = 4, .text = "とうだい"};
    playlog_guide_input(game.client, &composition);
    playlog_update(game.client);
    shoot("composition");
    game_close(&game);
}

/* As many of its characters, over and over, as fit both limits. The result lasts for 8 calls. */
static const char *repeated(const char *pattern, size_t units, size_t bytes)
{
    static char texts[8][1025];
    static size_t next;
    char *text = texts[next++ % COUNT_OF(texts)];
    struct span source = span_of(pattern);
    size_t size = 0;
    for (size_t at = 0; units-- > 0; at %= source.size) {
        size_t length = (uint8_t)source.data[at] < 0x80 ? 1 : 2;
        if (size + length > bytes) break;
        memcpy(text + size, source.data + at, length);
        size += length;
        at += length;
    }
    text[size] = '\0';
    return text;
}

#define GREEK "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία. "
#define CYRILLIC "Съешь же ещё этих мягких французских булок. "

static void write_fullest_title(void)
{
    const char *const patterns[] = {"W", GREEK, CYRILLIC};
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_array(&json);
    for (uint32_t i = 0; i < 1024; i++) {
        char key[16];
        (void)snprintf(key, sizeof key, "k%u", i);
        json_begin_object(&json);
        json_put_text(json_key(&json, "key"), key);
        json_put_text(json_key(&json, "name"), repeated(patterns[i % 3], 128, 128));
        json_put_text(json_key(&json, "description"),
                      repeated(patterns[i % 3], 1024, i < 24 ? 1024 : 64));
        json_put_uint(json_key(&json, "score"), 1000);
        json_put_text(json_key(&json, "picture"), "flag.png");
        json_put_text(json_key(&json, "stat"), "distance");
        json_put_int(json_key(&json, "threshold"), i % 2 ? INT64_MAX : 2);
        json_end_object(&json);
    }
    json_end_array(&json);
    write_file(GAME_CATALOG, buffer_span(&text));

    buffer_rewind(&text, 0);
    json_begin_object(&json);
    json_put_text(json_key(&json, "title"), repeated(GREEK, 255, 1024));
    json_begin_object(json_key(&json, "translations"));
    json_begin_object(json_key(&json, "ru"));
    const char *const translated[] = {"achievements", "leaderboards", "select",     "nextPage",
                                      "back",         "close",        "saveReport", "gamerScore",
                                      "locked",       "unlocked",     "difficulty", "easy",
                                      "hairColor",    "chooseProfile"};
    for (size_t i = 0; i < COUNT_OF(translated); i++)
        json_put_text(json_key(&json, translated[i]), repeated(CYRILLIC, i % 2 ? 255 : 24, 1024));
    for (int depth = 0; depth < 3; depth++)
        json_end_object(&json);
    write_file("title/GamerServices/Guide.json", buffer_span(&text));
    buffer_free(&text);
    write_chequered("title/flag.png", 300, FLAG);
}

static void shoot_fullest_dialogs(const char *name, const char *pattern)
{
    char label[32];
    const char *text = repeated(pattern, PLAYLOG_DIALOG_TEXT_MAX, 1024);
    playlog_message_box box = {sizeof box,        0, text, text, {text, text, text}, 1,
                               PLAYLOG_ICON_ERROR};
    assert_ok(playlog_begin_message_box(game.client, &box, NULL, NULL, NULL));
    (void)snprintf(label, sizeof label, "message-box-%s", name);
    shoot(label);
    strike(&game, "B");
    playlog_keyboard keyboard = {sizeof keyboard, 0, text, text, text, false, false};
    assert_ok(playlog_begin_keyboard(game.client, &keyboard, NULL, NULL, NULL));
    strike(&game, pattern[0] == 'W' ? "UURRLA" : "UURAAAA");
    (void)snprintf(label, sizeof label, "keyboard-%s", name);
    shoot(label);
    strike(&game, "B");
}

Test(gallery, with_the_longest_texts_and_lists)
{
    write_fullest_title();
    camera_open(&game, "fullest", "ru-RU");
    const char *board = repeated(CYRILLIC, 400, 700);
    char name[] = "WWWWWWWWWWWWWWW";
    for (int i = 0; i < 30; i++) {
        name[13] = (char)('A' + i / 10);
        name[14] = (char)('0' + i % 10);
        assert_ok(game_rate(&game, name, board, INT64_MIN + i * 7 % 31));
    }
    game.gamer = game_sign_in(&game, name);
    assert_ok(playlog_simulate_trial_mode(game.client, true));
    assert_ok(
        playlog_report_stat(game.client, game.gamer, "distance", PLAYLOG_STAT_SUM, INT64_MAX / 3));
    assert_ok(playlog_flush(game.client));
    shoot("toast-award");
    shoot_system_guide("he");
    shoot_subpages();
    shoot_sign_in();
    shoot_fullest_dialogs("latin", "W");
    shoot_fullest_dialogs("greek", GREEK);
    shoot_fullest_dialogs("cyrillic", CYRILLIC);
    game_close(&game);
}

Test(gallery, a_presence_line_is_translated_unless_a_game_has_worded_it)
{
    static struct ui ui;
    playlog_error error;
    assert_ok(wording_read(NULL, span_of("ja"), &ui.wording, &error));
    const char *const cases[][2] = {{"Stage 1,200", "ステージ1,200"}, {"Boss rush", "Boss rush"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect(span_equal(say_presence(&ui, PLAYLOG_PRESENCE_STAGE, span_of(cases[i][0])),
                             span_of(cases[i][1])));
    cr_expect(span_equal(say_presence(&ui, PLAYLOG_PRESENCE_PAUSED, span_of("Paused for tea")),
                         span_of("Paused for tea")));
    wording_free(&ui.wording);
}

Test(gallery, the_parts_of_a_line_run_in_the_guides_direction)
{
    static struct ui ui;
    typesetting_open("en", (const char *const[]){DEJAVU, NULL});
    for (int pass = 0; pass < 2; pass++) {
        ui.is_mirrored = pass == 1;
        struct span start = say_both(&ui, span_of(ui.is_mirrored ? "x" : "ب"), span_of("y"));
        struct span line = say_both(&ui, start, span_of("z"));
        char text[128];
        (void)snprintf(text, sizeof text, "%.*s", SPAN_PRINT(line));
        const char *drawn = as_drawn(text, 500);
        const char *first = strstr(drawn, ui.is_mirrored ? "z" : "ب");
        const char *second = first ? strchr(first, 'y') : NULL;
        cr_expect(second && strchr(second, ui.is_mirrored ? 'x' : 'z'), "%s", drawn);
    }
    typesetting_close();
}

Test(gallery, a_fraction_has_the_decimal_separator_of_the_language)
{
    static struct ui ui;
    const char *const cases[][2] = {
        {"en", "1:09.1"},    {"de_DE", "1:09,1"}, {"de-CH", "1:09.1"},  {"fr", "1:09,1"},
        {"pt-BR", "1:09,1"}, {"es", "1:09,1"},    {"es-419", "1:09.1"}, {"ja", "1:09.1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ui.decimal_separator = decimal_separator_of(span_of(cases[i][0]));
        cr_expect(span_equal(say_digits(&ui, span_of("1:09.1")), span_of(cases[i][1])), "%s",
                  cases[i][0]);
    }
}

Test(gallery, with_a_shipped_games_keys_names_and_pictures)
{
    write_jpeg("title/icon.jpg", 256, 256, RED);
    write_jpeg("title/wide.jpg", 1024, 512, BLUE);
    struct buffer catalog = {0};
    put_text(&catalog, "[{'key': 'Win a Race', 'score': 0, 'picture': 'icon.jpg', 'name': '");
    for (int word = 0; word < 122; word++)
        put_text(&catalog, "Подвиги и ");
    put_text(&catalog, "', 'description': 'A name of 2,196 bytes.'},"
                       " {'key': 'WhoIsThere?', 'score': 0, 'picture': 'wide.jpg',"
                       "  'stat': 'Laps driven', 'threshold': 10},"
                       " {'key': 'COINS_10,000', 'score': 0, 'name': 'Rich', 'hidden': true}]");
    put_byte(&catalog, 0);
    game_write(GAME_CATALOG, catalog.data);
    buffer_free(&catalog);
    camera_open(&game, "shipped", "en");
    game.gamer = game_sign_in(&game, "Pell");
    pass_over_toasts();
    assert_ok(playlog_award(game.client, game.gamer, "Win a Race"));
    shoot("toast-award");
    pass_over_toasts();
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_ACHIEVEMENTS));
    shoot("achievements");
    strike(&game, "ee");
    shoot("achievement");
    game_close(&game);
}
