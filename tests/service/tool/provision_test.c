/* A title that was provisioned from the files of an offline game. */
#include "tests/service/tool/operator.h"

OPERATED_SUITE(provisioned);

Test(provisioned, a_mode_reads_as_empty_until_its_first_rating_defines_it)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "best", 0, 5);
    expect_text(ratings_on(&ann, "best", -3), "");
    expect_has(ok(&ann, "leaderboards.definition", "{'key':'best','mode':-3}"), "",
               "{'aggregation':'best'}");
    cr_expect_eq(count_at(ok(&ann, "leaderboards.list", "{}"), "boards"), 5);

    send_rating_ok(&ann, "best", -3, 70);
    send_rating_ok(&ann, "best", -3, 60);
    expect_text(send_rating(&ann, "best", 4, 1001), "INVALID_ARGUMENT");
    server_restart();
    expect_text(ratings_on(&ann, "best", -3), "70");
    expect_text(ratings_on(&ann, "best", 0), "5");
    cr_expect_eq(count_at(ok(&ann, "leaderboards.list", "{}"), "boards"), 6);
    expect_at(tool_json("board", ON_GAME, "best", "--mode", "-3"), "entries.0.rating", "70");
}

Test(provisioned, a_board_that_was_added_by_itself_has_only_its_own_mode)
{
    admin_fed("{'key':'single','mode':0,'ascending':false,'aggregation':'best',"
              "'arbitrated':false,'columns':{}}",
              "leaderboard", GAME);
    struct player ann = new_player("Ann");
    expect_text(send_rating(&ann, "single", 1, 5), "NOT_FOUND");
}

Test(provisioned, an_arbitrated_board_takes_no_plain_rating_while_it_is_arbitrated)
{
    write_quoted("ranked/GamerServices/Leaderboards.json",
                 "[{'key':'duel','arbitrated':true},{'key':'solo','arbitrated':false}]");
    admin("provision", GAME, "ranked");
    admin("provision", GAME, "ranked");
    struct player ann = new_player("Ann");
    expect_text(send_rating(&ann, "duel", 0, 5), "NOT_AUTHORIZED");
    expect_text(send_rating(&ann, "duel", 3, 5), "NOT_AUTHORIZED");
    send_rating_ok(&ann, "solo", 0, 5);

    write_quoted("ranked/GamerServices/Leaderboards.json", "[{'key':'duel'}]");
    admin("provision", GAME, "ranked");
    send_rating_ok(&ann, "duel", 3, 5);
    expect_text(ratings_on(&ann, "duel", 3), "5");
    write_quoted("ranked/GamerServices/Leaderboards.json", "[{'key':'duel','arbitrated':'yes'}]");
    assert_contains(run_admin("", WORDS("provision", GAME, "ranked"))->err, "\"arbitrated\"");
}

Test(provisioned, new_bounds_reach_every_mode)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "best", 2, 900);
    write_quoted("tighter/GamerServices/Leaderboards.json",
                 "[{'key':'best','keep':'best','maximum':500}]");
    admin("provision", GAME, "tighter");
    expect_text(ratings_on(&ann, "best", 2), "");
    expect_text(send_rating(&ann, "best", 2, 501), "INVALID_ARGUMENT");

    admin("bounds", GAME, "best", "none", "100");
    expect_text(send_rating(&ann, "best", 2, 101), "INVALID_ARGUMENT");
    expect_text(send_rating(&ann, "best", 3, 101), "INVALID_ARGUMENT");
}

static void rate_128_modes(const struct player *player, int thousands)
{
    const struct json *begun = ok(player, "leaderboards.game.begin",
                                  "{'kind':'local','participants':['%s']}", player->token);
    const char *entry = text("{'userId':'%s','key':'best','mode':%d000#,'rating':1,'columns':{}}",
                             player->id, thousands);
    ok(player, "leaderboards.game.commit", "{'gameplay':'%s','entries':[%s]}",
       string_at(begun, "gameplay"), repeated(entry, ",", 128));
}

Test(provisioned, games_define_a_bounded_number_and_leave_the_operator_room)
{
    struct player ann = new_player("Ann");
    for (int i = 1; i <= 8; i++)
        rate_128_modes(&ann, i);
    expect_text(send_rating(&ann, "best", 7, 5), "LIMIT_EXCEEDED");
    send_rating_ok(&ann, "best", 10001, 5);

    write_quoted("more/GamerServices/Leaderboards.json", "[{'key':'zenith'}]");
    admin("provision", GAME, "more");
    const struct json *list = ok(&ann, "leaderboards.list", "{}");
    cr_expect_eq(count_at(list, "boards"), 128);
    expect_at(list, "boards.127.key", "'zenith'");
}

Test(provisioned, a_catalog_may_be_longer_than_cna_can_list)
{
    write_quoted("long/GamerServices/Achievements.json",
                 text("[%s]", repeated("{'key':'a#','score':1}", ",", 129)));
    admin("provision", GAME, "long");
    struct player ann = new_player("Ann");
    expect_has(ok(&ann, "achievements.award", "{'key':'a128'}"), "", "{'awarded':true}");
}

Test(provisioned, cnas_list_has_only_the_keys_and_as_much_text_as_its_protocol_allows)
{
    write_quoted("long/GamerServices/Achievements.json",
                 text("[{'key':'Win a Race','score':1},{'key':'a','score':1,'name':'x%s'}]",
                      repeated("ж", "", 74)));
    admin("provision", GAME, "long");
    struct player ann = new_player("Ann");
    const char *name = text("x%s", repeated("ж", "", 63));
    expect_each(ok(&ann, "achievements.list", "{}"), "achievements", "name", name);
    expect_text(string_at(ok(&ann, "achievements.award", "{'key':'a'}"), "name"), name);
}

/* With no fault, both must take the title. */
static void expect_check_and_provision(const char *fault)
{
    for (int is_check = 0; is_check <= 1; is_check++) {
        const struct tool_run *run =
            is_check ? tool("check", "new") : run_admin("", WORDS("provision", "new", "new"));
        cr_expect_eq(run->status, fault != NULL, "%s", run->err);
        if (fault) assert_contains(run->err, fault);
    }
}

Test(provisioned, check_and_provision_take_and_refuse_the_same_titles)
{
    static const struct {
        const char *file;
        const char *content;
        const char *fault;
    } cases[] = {
        {"Leaderboards", "[{'key':'Best Lap'}]", NULL},
        {"Leaderboards", "[{'key':'BestScoreRecent','keep':'best'}]", NULL},
        {"Leaderboards", "[{'key':'BestTimeRecent','keep':'best'}]", "no \"direction\""},
        {"Leaderboards", "[{'key':'BestTimeRecent','keep':'best','direction':'descending'}]",
         "no server allows"},
        {"Leaderboards", "[{'key':'BestScoreLifeTime','title':'Top'}]", "Porting.json"},
        {"Leaderboards", "[{'key':'BestScoreLifeTime','keep':'latest'}]", NULL},
        {"Porting", "{}", NULL},
        {"Achievements", "[{'key':'a','score':1,'displayName':'A'}]", "use \"name\""},
        {"Achievements", "[{'key':'a','score':1,'picture':'a.jpg'}]", "the picture of \"a\""},
        {"Guide", "{'title':'Regatta'}", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        directory_remove_tree("new");
        write_quoted(text("new/GamerServices/%s.json", cases[i].file), cases[i].content);
        expect_check_and_provision(cases[i].fault);
    }
}

static void write_catalog(int count, const char *members)
{
    struct buffer file = {0};
    for (int i = 0; i < count; i++) {
        put_text(&file, text("%c{'key':'a%d','score':1,", i == 0 ? '[' : ',', i));
        put_text(&file, members);
        put_byte(&file, '}');
    }
    put_bytes(&file, "]", sizeof "]");
    write_quoted("new/GamerServices/Achievements.json", file.data);
    buffer_free(&file);
}

Test(provisioned, check_and_provision_agree_on_how_large_a_title_may_be)
{
    const char *long_text = repeated("x", "", 4096);
    const char *texts = text("'name':'%s','description':'%s'", long_text, long_text);
    write_catalog(760, texts);
    expect_check_and_provision(NULL);
    write_catalog(1024, texts);
    expect_check_and_provision("a server takes 6291456");

    const char *translations =
        text("'translations':{%s}", repeated("'en-x#':{'name':'x'}", ",", 63));
    write_catalog(937, translations);
    expect_check_and_provision(NULL);
    write_catalog(1024, translations);
    expect_check_and_provision("a server takes 60000");
}
