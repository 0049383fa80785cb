/* What `playlog check` says of a title's pictures and members, and of CNA's server. */
#include "tests/engine/game.h"
#include "tests/support/pictures.h"
#include "tests/support/values.h"

VALUES_SUITE(tool_check);

static const char *fault_of_picture(const char *name)
{
    write_quoted(GAME_CATALOG, text("[{'key':'a','score':1,'picture':'%s'}]", name));
    return tool_error(1, "check", "title");
}

Test(tool_check, a_picture_that_cannot_be_shown_is_a_fault)
{
    write_text("title/fake.png", "GIF89a");
    assert_contains(fault_of_picture("fake.png"),
                    "the picture of \"a\", \"fake.png\": it is neither a PNG nor a JPEG");
    assert_contains(fault_of_picture("gone.jpg"), "does not exist");
    write_text("title/cut.png", "\x89PNG\r\n\x1a\n");
    assert_contains(fault_of_picture("cut.png"), "cannot be read as a PNG");
    write_jpeg("title/wide.jpeg", 4097, 1, RED);
    assert_contains(fault_of_picture("wide.jpeg"), "4097 by 1 pixels; the limit is 4096");

    struct buffer jpeg = {0};
    put_jpeg(&jpeg, 64, 64, RED);
    write_file("title/cut.jpg", (struct span){jpeg.data, jpeg.size - 40});
    assert_contains(fault_of_picture("cut.jpg"), "Premature end of JPEG file");
    write_file("title/cut.jpg", (struct span){jpeg.data, 40});
    assert_contains(fault_of_picture("cut.jpg"), "cannot be read as a JPEG");
    buffer_free(&jpeg);
}

Test(tool_check, it_says_what_a_cna_server_would_refuse)
{
    write_jpeg("title/a.jpg", 8, 8, RED);
    write_noise("title/wide.png", 513, 2);
    write_noise("title/small.png", 512, 2);
    write_quoted(GAME_CATALOG,
                 text("[{'key':'Win a Race','score':1,'picture':'a.jpg'},"
                      "{'key':'long','score':1,'name':'%s','howToEarn':'%s','picture':'wide.png'},"
                      "{'key':'fine','score':1,'name':'%s','picture':'small.png'},%s]",
                      filler(129), filler(1025), filler(128),
                      repeated("{'key':'a#','score':1}", ",", 126)));
    write_quoted(GAME_BOARDS, "[{'key':'Best Lap'},{'key':'coins','keep':'sum'},{'key':'fine'}]");
    const struct json *report = tool_json("check", "title");
    const char *const expected[][2] = {
        {"an achievement's key", "['Win a Race']"},
        {"not a PNG", "['Win a Race','long']"},
        {"over 128 bytes", "['long']"},
        {"over 1024 bytes", "['long']"},
        {"more than 128 achievements", "['a125']"},
        {"a board's key", "['Best Lap']"},
        {"keeps a sum", "['coins']"},
    };
    cr_assert_eq(count_at(report, "cnaRefusals"), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_contains(string_at(report, text("cnaRefusals.%zu.message", i)), expected[i][0]);
        expect_json(report, text("cnaRefusals.%zu.keys", i), expected[i][1]);
    }
    assert_contains(tool_output("check", "title"),
                    "A CNA server would refuse:\n  an achievement's");
}

Test(tool_check, long_texts_can_overfill_the_list_of_a_cna_server)
{
    const char *entry = text("{'key':'a#','score':1,'description':'%s'}", filler(1000));
    write_quoted(GAME_CATALOG, text("[%s]", repeated(entry, ",", 50)));
    expect_json(tool_json("check", "title"), "cnaRefusals", "[]");
    write_quoted(GAME_CATALOG, text("[%s]", repeated(entry, ",", 60)));
    assert_contains(tool_output("check", "title"), "takes over 65280 bytes (\"a57\", ");
}

Test(tool_check, a_half_converted_list_fails_while_a_member_of_ones_own_is_only_named)
{
    write_quoted(GAME_CATALOG,
                 text("[%s]", repeated("{'key':'a#','score':1,'icon':'a.jpg'}", ",", 5)));
    assert_contains(tool_error(1, "check", "title"),
                    "\"icon\" is not read; use \"picture\", or put _ before a member of your own "
                    "(\"a0\", \"a1\", \"a2\" and 2 more)");
    write_quoted(GAME_CATALOG, "[{'key':'a','score':1,'tier':3,'_icon':'a.jpg'}]");
    expect_at(tool_json("check", "title"), "ignored",
              "[{'keys':['a'],'message':'" GAME_CATALOG ": \\'tier\\' is ignored'}]");
}

Test(tool_check, a_translation_of_the_guide_that_no_player_would_get_is_a_fault)
{
    write_quoted("title/GamerServices/Guide.json", "{'translations':{'German':{'title':'Hafen'}}}");
    assert_contains(tool_error(1, "check", "title"), "language tag; write \"de\"");
}

Test(tool_check, a_code_that_is_no_languages_is_a_fault)
{
    write_quoted(GAME_CATALOG,
                 "[{'key':'a','score':1,'translations':{'jp':{},'kr':{},'cz-CZ':{},'qq':{}}}]");
    const char *faults = tool_error(1, "check", "title");
    assert_contains(faults, "\"jp\" is no player's language tag; write \"ja\"");
    assert_contains(faults, "write \"ko\"");
    assert_contains(faults, "write \"cs\"");
    assert_contains(faults, "\"qq\" is no player's language tag");
    write_quoted(GAME_CATALOG,
                 "[{'key':'a','score':1,'translations':{'eu':{},'fil':{},'iw':{},'x-pirate':{}}}]");
    tool_output("check", "title");
}
