/* playlog import steam. */
#include "tests/engine/game.h"
#include "tests/support/pictures.h"
#include "tests/support/values.h"

#include <stdlib.h>

VALUES_SUITE(steam);

#define SOURCE "steam/list"
#define IMPORT "import", "steam", SOURCE, "-o", "title"

static struct buffer schema;

static void write_schema(void)
{
    write_file(SOURCE, buffer_span(&schema));
    buffer_free(&schema);
}

static const struct json *read_json(const char *path)
{
    char *content = read_text(path);
    const struct json *root = json_of(span_of(content));
    free(content);
    return root;
}

/* Imports, and requires a valid title. */
static const struct json *import(void)
{
    const struct json *report = json_of(span_of(tool_output(IMPORT, "--json")));
    expect_json(tool_json("check", "title"), "ignored", "[]");
    return report;
}

/* Returns the keys of the remark that has this part. */
static const char *remarked(const struct json *report, const char *list, const char *part)
{
    for (const struct json *it = json_first(json_at(report, list)); it; it = json_next(it)) {
        if (strstr(string_at(it, "message"), part)) return json_text_at(it, "keys");
    }
    return "nothing";
}

#define expect_left_out(report, part, keys) \
    expect_text(remarked((report), "leftOut", (part)), (keys))

static void put_stat(const char *name, const char *type)
{
    keyvalues_begin(&schema, "1");
    keyvalues_text(&schema, "type", type);
    keyvalues_text(&schema, "name", name);
}

static void begin_progress(const char *stat)
{
    keyvalues_begin(&schema, "progress");
    keyvalues_begin(&schema, "value");
    keyvalues_text(&schema, "operation", "statvalue");
    keyvalues_text(&schema, "operand1", stat);
    keyvalues_end(&schema, 1);
}

static void put_varied_schema(void)
{
    keyvalues_begin(&schema, "480");
    keyvalues_text(&schema, "gamename", "Harbour Lights");
    keyvalues_begin(&schema, "stats");
    put_stat("Laps driven", "1");
    keyvalues_text(&schema, "incrementonly", "1");
    keyvalues_int(&schema, "Default", 5);
    keyvalues_end(&schema, 1);

    keyvalues_begin(&schema, "2");
    keyvalues_text(&schema, "type", "ACHIEVEMENTS");
    keyvalues_begin(&schema, "bits");
    keyvalues_begin(&schema, "0");
    keyvalues_text(&schema, "name", "COINS_10,000");
    keyvalues_begin(&schema, "Display");
    keyvalues_begin(&schema, "name");
    keyvalues_text(&schema, "token", "NEW_ACHIEVEMENT_2_0_NAME");
    keyvalues_text(&schema, "LATAM", "Rico");
    keyvalues_text(&schema, "english", "Rich");
    keyvalues_text(&schema, "schinese", "富有");
    keyvalues_text(&schema, "german", "");
    keyvalues_text(&schema, "frnech", "Riche");
    keyvalues_end(&schema, 1);
    keyvalues_text(&schema, "desc", "Hold \"coins\".");
    keyvalues_text(&schema, "hidden", "1");
    keyvalues_text(&schema, "icon", "0a1b.jpg");
    keyvalues_text(&schema, "icon_gray", "2c3d.jpg");
    keyvalues_end(&schema, 1);
    begin_progress("Laps driven");
    keyvalues_text(&schema, "min_val", "10");
    keyvalues_float(&schema, "max_val", 250);
    keyvalues_end(&schema, 2);

    keyvalues_begin(&schema, "1");
    keyvalues_text(&schema, "name", "WhoIsThere?");
    keyvalues_begin(&schema, "display");
    keyvalues_begin(&schema, "name");
    keyvalues_text(&schema, "koreana", "누구");
    keyvalues_end(&schema, 1);
    keyvalues_text(&schema, "desc", "Caf\xe9");
    keyvalues_int(&schema, "hidden", 0);
    keyvalues_text(&schema, "icon", "absent.jpg");
    keyvalues_end(&schema, 1);
    begin_progress("Laps driven");
    keyvalues_int(&schema, "max_val", 0);
    keyvalues_end(&schema, 7);
}

Test(steam, a_schema_becomes_a_title_and_what_has_no_place_there_is_reported)
{
    put_varied_schema();
    write_schema();
    write_jpeg("steam/0a1b.jpg", 64, 64, RED);
    const struct json *report = import();
    const struct json *catalog = read_json(GAME_CATALOG);
    expect_at(
        catalog, "0",
        "{'key':'COINS_10,000','score':0,'name':'Rich','description':'Hold \\'coins\\'.',"
        "'display':false,'picture':'GamerServices/pictures/0a1b.jpg','stat':'Laps driven',"
        "'threshold':250,'translations':{'es-419':{'name':'Rico'},'zh-Hans':{'name':'富有'}}}");
    expect_at(catalog, "1",
              "{'key':'WhoIsThere?','score':0,'name':'누구','description':'Caf\\ufffd',"
              "'translations':{'ko':{'name':'누구'}}}");
    expect_at(read_json("title/GamerServices/Guide.json"), "", "{'title':'Harbour Lights'}");

    expect_has(report, "",
               "{'achievements':2,'secrets':1,'rules':1,'pictures':1,"
               "'languages':['es-419','zh-Hans','ko']}");
    expect_left_out(report, "\"frnech\"", "['COINS_10,000']");
    expect_left_out(report, "grey icons", "['COINS_10,000']");
    expect_left_out(report, "min_val", "['COINS_10,000']");
    expect_left_out(report, "not beside", "['WhoIsThere?']");
    expect_left_out(report, "not UTF-8", "['WhoIsThere?']");
    expect_left_out(report, "max_val", "['WhoIsThere?']");
    expect_left_out(report, "\"Default\"", "['Laps driven']");
    cr_expect_eq(count_at(report, "leftOut"), 7);
    expect_text(remarked(report, "stats", "PLAYLOG_STAT_MAX"), "['Laps driven']");
}

static void begin_counting(const char *key, const char *stat)
{
    keyvalues_begin(&schema, "0");
    keyvalues_text(&schema, "name", key);
    begin_progress(stat);
}

Test(steam, a_float_and_an_average_rate_unlock_at_the_numbers_that_were_typed)
{
    keyvalues_begin(&schema, "480");
    keyvalues_begin(&schema, "stats");
    put_stat("km", "FLOAT");
    keyvalues_end(&schema, 1);
    put_stat("Top speed", "3");
    keyvalues_float(&schema, "windowsize", 20);
    keyvalues_end(&schema, 1);
    keyvalues_begin(&schema, "3");
    keyvalues_begin(&schema, "bits");
    begin_counting("marathon", "km");
    keyvalues_float(&schema, "max_val", 42.195F);
    keyvalues_end(&schema, 2);
    begin_counting("swift", "Top speed");
    keyvalues_text(&schema, "max_val", "02.50");
    keyvalues_end(&schema, 7);
    write_schema();
    const struct json *report = import();
    expect_each(read_json(GAME_CATALOG), "", "threshold", "42.195 2.5");
    expect_text(remarked(report, "stats", "playlog_report_real_stat"), "['km']");
    expect_text(remarked(report, "stats", "playlog_report_average"), "['Top speed']");
    expect_left_out(report, "windowsize", "['Top speed']");

    static struct game game;
    game_start(&game);
    assert_ok(playlog_report_real_stat(game.client, game.gamer, "km", PLAYLOG_STAT_LATEST, 42.194));
    assert_ok(playlog_report_average(game.client, game.gamer, "Top speed", 10, 4));
    assert_ok(playlog_flush(game.client));
    assert_text(game_earned(&game, game.gamer), "swift;");
    assert_ok(playlog_report_real_stat(game.client, game.gamer, "km", PLAYLOG_STAT_LATEST, 42.195));
    assert_ok(playlog_flush(game.client));
    assert_text(game_earned(&game, game.gamer), "marathon;swift;");
    game_close(&game);
}

Test(steam, a_rule_counts_only_a_declared_stat_and_spells_it_as_declared)
{
    keyvalues_begin(&schema, "480");
    keyvalues_begin(&schema, "stats");
    keyvalues_begin(&schema, "3");
    keyvalues_begin(&schema, "bits");
    begin_counting("far", "laps driven");
    keyvalues_int(&schema, "max_val", 10);
    keyvalues_end(&schema, 2);
    begin_counting("lost", "jumps");
    keyvalues_int(&schema, "max_val", 5);
    keyvalues_end(&schema, 4);
    put_stat("Laps driven", "INT");
    keyvalues_end(&schema, 4);
    write_schema();
    const struct json *report = import();
    expect_at(read_json(GAME_CATALOG), "",
              "[{'key':'far','score':0,'stat':'Laps driven','threshold':10},"
              "{'key':'lost','score':0}]");
    expect_left_out(report, "the spelling \"laps driven\"", "['far']");
    expect_left_out(report, "\"jumps\", which is not declared", "['lost']");
}

Test(steam, each_language_reaches_the_players_who_have_it_on_steam)
{
    const char *const players[][2] = {
        {"schinese", "zh_CN"},  {"tchinese", "zh_TW"},  {"spanish", "es_ES"},
        {"latam", "es_MX"},     {"brazilian", "pt_BR"}, {"portuguese", "pt_PT"},
        {"norwegian", "nb_NO"}, {"english", "en_GB"},
    };
    const char *names = "'token':'T'";
    for (size_t i = 0; i < COUNT_OF(players); i++)
        names = text("%s,'%s':'%s'", names, players[i][0], players[i][0]);
    write_quoted(SOURCE, text("[{'name':'a','displayName':{%s}}]", names));
    import();
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        struct game game = {0};
        playlog_options options = game_options(&game);
        options.language = players[i][1];
        game_open_with(&game, options);
        playlog_achievements *list = NULL;
        assert_ok(playlog_get_achievements(game.client, game_sign_in(&game, "Pell"), &list));
        expect_text(list->items[0]->name, players[i][0]);
        playlog_free(list);
        game_close(&game);
    }
}

Test(steam, a_damaged_schema_is_refused_and_nothing_is_written)
{
    put_varied_schema();
    for (size_t size = 0; size + 1 < schema.size; size += 29) {
        write_file(SOURCE, (struct span){schema.data, size});
        assert_contains(tool_error(1, IMPORT), size > 0 ? "cut short" : "empty");
    }
    put_byte(&schema, 1);
    write_file(SOURCE, buffer_span(&schema));
    assert_contains(tool_error(1, IMPORT), "something follows");
    schema.data[sizeof "480" + 1] = 5;
    write_schema();
    assert_contains(tool_error(1, IMPORT), "byte 5: no schema has a value of this type");
    write_file(SOURCE, (struct span){(const char[200]){0}, 200});
    assert_contains(tool_error(1, IMPORT), "nest too deeply");
    cr_expect_eq(file_status("title").kind, FILE_MISSING);
}

Test(steam, a_file_of_another_kind_is_named_as_that)
{
    const char *const cases[][2] = {
        {"{'game':{}}", "has no achievements"},
        {"[{'id':'a'}]", "has no achievements"},
        {"[{'key':'a','score':1,'name':'A'}]", "a title's own catalog"},
        {"'480'\n{\n}", "KeyValues as text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_quoted(SOURCE, cases[i][0]);
        assert_contains(tool_error(1, IMPORT), cases[i][1]);
    }
    assert_contains(tool_error(2, "import", "steam", SOURCE), "needs -o");
}

Test(steam, the_web_apis_answer_and_its_bare_list_give_the_same_catalog)
{
    const char *list =
        "[{'name':'Win a "
        "Race','defaultvalue':0,'displayName':'Winner','hidden':0,'description':null,"
        "  'icon':'https://example.com/apps/480/win.jpg?t=1'},"
        " {'name':'B','displayName':{'english':'Bee','brazilian':'Abelha','de':'Biene'},"
        "  'description':{'english':'Buzz.'},'hidden':'1','icon':'art\\\\win.jpg'}]";
    const char *const files[] = {
        text("\xef\xbb\xbf%s", list),
        text("{'game':{'gameName':'ValveTestApp480','availableGameStats':{'achievements':%s}}}",
             list)};
    write_jpeg("steam/images/win.jpg", 16, 16, RED);
    write_jpeg("steam/art/win.jpg", 16, 16, BLUE);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        directory_remove_tree("title");
        write_quoted(SOURCE, files[i]);
        expect_at(import(), "leftOut", "[]");
        const struct json *catalog = read_json(GAME_CATALOG);
        expect_at(catalog, "0",
                  "{'key':'Win a Race','score':0,'name':'Winner',"
                  "'picture':'GamerServices/pictures/win.jpg'}");
        expect_has(catalog, "1",
                   "{'name':'Bee','description':'Buzz.','display':false,"
                   "'translations':{'pt-BR':{'name':'Abelha'},'de':{'name':'Biene'}}}");
        cr_expect_eq(file_status("title/GamerServices/Guide.json").kind, FILE_MISSING);
    }

    /* The two icons have one name, and each keeps its own pixels. */
    static struct game game;
    game_open(&game);
    const char *const keys[] = {"Win a Race", "B"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        playlog_picture *picture = NULL;
        assert_ok(playlog_get_picture(game.client, keys[i], &picture));
        expect_halves((struct span){picture->png, picture->size}, 16, 16, i == 0 ? RED : BLUE);
        playlog_free(picture);
    }
    game_close(&game);
}

Test(steam, what_a_title_cannot_hold_is_left_out_by_key)
{
    write_text("steam/broken.jpg", "<html>");
    write_jpeg("outside.jpg", 8, 8, RED);
    write_quoted(SOURCE, text("[{'name':'a','displayName':'%s','icon':'broken.jpg','points':5},"
                              "{'name':'a'},{'name':''},{'name':'b','displayName':'B\\u0000','icon'"
                              ":'../outside.jpg'},%s]",
                              repeated("я", "", 2049), repeated("{'name':'n#'}", ",", 1023)));
    const struct json *report = import();
    expect_has(report, "", "{'achievements':1024,'pictures':0}");
    expect_text(string_at(read_json(GAME_CATALOG), "0.name"), repeated("я", "", 2048));
    expect_left_out(report, "very long", "['a']");
    expect_left_out(report, "neither a PNG nor a JPEG", "['a']");
    expect_left_out(report, "\"points\"", "['a']");
    expect_left_out(report, "from a NUL on", "['b']");
    expect_left_out(report, "same key", "['a']");
    expect_left_out(report, "whose \"name\" is not", "[]");
    expect_left_out(report, "not beside", "['b']");
    expect_left_out(report, "after the first 1024", "['n1022']");
}

Test(steam, no_file_of_the_title_is_replaced)
{
    write_quoted("title/GamerServices/Guide.json", "{'title':'Mine'}");
    write_quoted(SOURCE, "{'game':{'gameName':'Theirs','achievements':[{'name':'a'}]}}");
    import();
    expect_at(read_json("title/GamerServices/Guide.json"), "title", "'Mine'");
    write_quoted(SOURCE, "[{'name':'b'}]");
    assert_contains(tool_error(1, IMPORT), "exists already");
    expect_at(read_json(GAME_CATALOG), "0.key", "'a'");
}

Test(steam, a_game_plays_709_achievements_in_its_language_and_replays)
{
    put_shipped_schema(&schema, 709);
    write_schema();
    expect_has(import(), "", "{'achievements':709,'secrets':71,'rules':71}");
    cr_expect_gt(file_status(GAME_CATALOG).size, 1 << 20);

    static struct game game;
    playlog_options options = game_options(&game);
    options.language = "zh-Hant";
    game_open_with(&game, options);
    game.gamer = game_sign_in(&game, "Pell");
    assert_ok(playlog_award(game.client, game.gamer, "Feat 708?"));
    assert_ok(playlog_report_stat(game.client, game.gamer, "Laps driven", PLAYLOG_STAT_SUM, 11));
    assert_ok(playlog_flush(game.client));
    assert_text(game_earned(&game, game.gamer), "Feat 1?;Feat 11?;Feat 708?;");
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(game.client, game.gamer, &list));
    cr_expect_str_eq(list->items[708]->name, "壯舉 708");
    cr_expect(!list->items[700]->display_before_earned && list->items[701]->threshold == 701);
    playlog_free(list);
    game_close(&game);
    assert_contains(tool_output("stat", "Pell", "Laps driven", "10", "--store", GAME_STORE),
                    "Feat 21?");
}
