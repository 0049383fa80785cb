/* The keys, texts, counts and pictures of shipped games, on playlogd. */
#include "io/picture/picture.h"
#include "tests/online/sync/machines.h"
#include "tests/support/pictures.h"

SYNC_SUITE(sync_shipped);

static playlog_achievements *served_list(struct player *player)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(player->game.client, player->game.gamer, &list));
    return list;
}

/* The game then has only what the server gives it. */
static void start_without_files(struct player *player)
{
    directory_remove_tree("title/GamerServices");
    start(player);
}

Test(sync_shipped, any_key_and_a_long_name_reach_a_game_that_has_no_catalog)
{
    const char *russian = repeated("ж", "", 74);
    const char *escapes = repeated("\\u0001", "", 4096);
    game_write(
        GAME_CATALOG,
        text("[{'key':'Win a Race','score':5,'name':'%s'},"
             "{'key':'COINS_10,000','score':10,'name':'%s'},"
             "{'key':'WhoIsThere?','score':20,'stat':'Laps driven','threshold':3},"
             "{'key':'escapes','score':0,'name':'%s','description':'%s','howToEarn':'%s'},%s]",
             russian, filler(2196), escapes, escapes, escapes,
             repeated("{'key':'Feat #','score':1}", ",", 705)));
    game_write(GAME_BOARDS, text("[{'key':'Best Lap','title':'%s'}]", russian));
    tool_output("check", "title");
    admin("provision", GAME, "title");
    start(&home);
    award(&home, "Win a Race");
    award(&home, "Feat 704");
    rate(&home, "Best Lap", 83);
    assert_ok(
        playlog_report_stat(home.game.client, home.game.gamer, "Laps driven", PLAYLOG_STAT_SUM, 3));
    assert_ok(playlog_flush(home.game.client));
    sync_now(&home);
    player_close(&home);

    start_without_files(&away);
    assert_text(game_earned(&away.game, away.game.gamer), "Win a Race;WhoIsThere?;Feat 704;");
    cr_expect_eq(game_stat(&away.game, "Laps driven"), 3);
    assert_text(game_board(&away.game, "Best Lap"), "1 Pell 83;");
    playlog_achievements *list = served_list(&away);
    cr_assert_eq(list->count, 709);
    cr_expect_str_eq(list->items[0]->name, russian);
    cr_expect_str_eq(list->items[1]->name, filler(2196));
    cr_expect_str_eq(list->items[2]->stat, "Laps driven");
    playlog_free(list);
    player_close(&away);
}

static playlog_picture *fetch(const playlog_achievement *achievement)
{
    playlog_picture *picture = NULL;
    assert_ok(
        playlog_fetch_picture(home.game.client, home.game.gamer, achievement->picture, &picture));
    cr_expect(is_servable_png((struct span){picture->png, picture->size}));
    return picture;
}

Test(sync_shipped, provision_converts_and_scales_the_pictures_that_check_passes)
{
    write_jpeg("title/small.jpg", 64, 64, RED);
    write_jpeg("title/large.JPEG", 1024, 256, BLUE);
    write_noise("title/heavy.png", 400, 400);
    write_noise("title/fine.png", 40, 40);
    game_write(GAME_CATALOG, "[{'key':'a','score':1,'picture':'small.jpg'},"
                             " {'key':'b','score':1,'picture':'large.JPEG'},"
                             " {'key':'c','score':1,'picture':'heavy.png'},"
                             " {'key':'d','score':1,'picture':'fine.png'}]");
    tool_output("check", "title");
    admin("provision", GAME, "title");
    start_without_files(&home);
    playlog_achievements *list = served_list(&home);
    playlog_picture *pictures[4];
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        pictures[i] = fetch(list->items[i]);
    expect_halves((struct span){pictures[0]->png, pictures[0]->size}, 64, 64, RED);
    expect_halves((struct span){pictures[1]->png, pictures[1]->size}, 512, 128, BLUE);
    cr_expect_gt(file_status("title/heavy.png").size, 512 << 10);
    cr_expect_str_eq(list->items[3]->picture, admin("asset", GAME, "image/png", "title/fine.png"));
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        playlog_free(pictures[i]);
    playlog_free(list);
    player_close(&home);
}
