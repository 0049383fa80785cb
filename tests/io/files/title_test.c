#include "tests/io/files/title_support.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(title);

#define ONE_ACHIEVEMENT "[{\"key\": \"dawn\", \"score\": 5}]"

Test(title, both_files_may_be_absent)
{
    static const char *const unrelated[] = {"game/readme.txt", "game/GamerServices/achievements/a"};
    for (size_t i = 0; i < COUNT_OF(unrelated); i++) {
        struct title_files files = title_with(unrelated[i], "");
        cr_expect(!files.has_catalog && files.boards.count == 0);
    }
}

Test(title, a_file_in_the_wrong_place_is_refused_unless_it_is_someone_elses)
{
    struct title_files files = title_with("game/Achievements.json", "[{\"name\": \"dawn\"}]");
    cr_expect_not(files.has_catalog);
    expect_invalid("game/Achievements.json", ONE_ACHIEVEMENT,
                   "it must be GamerServices/Achievements.json");
    expect_accepted(CATALOG, ONE_ACHIEVEMENT);
    expect_invalid(BOARDS ".txt", "[{\"key\": \"lap\"}]",
                   "Leaderboards.json.txt would not be read");
}

Test(title, an_empty_array_is_a_catalog)
{
    struct title_files files = title_with(CATALOG, "[]");
    cr_expect(files.has_catalog && files.catalog.count == 0);
}

Test(title, the_directory_must_exist)
{
    expect_title_error(PLAYLOG_NOT_FOUND, "game does not exist");
    write_text("game", "[]");
    expect_title_error(PLAYLOG_NOT_FOUND, "game is a file");
}

Test(title, a_windows_file_in_a_non_ascii_folder_reads_like_a_clean_one)
{
    struct title_files clean = title_with(CATALOG, ONE_ACHIEVEMENT);
    write_text("Závody 2/GamerServices/Achievements.json",
               "\xef\xbb\xbf\r\n[\r\n\r\n\t{\"score\": 5,\r\n\"key\": \"dawn\"}\r\n]\r\n\r\n");
    struct title_files saved;
    playlog_error error;
    assert_ok(title_read("Závody 2", &saved, &error));
    cr_expect(span_equal(buffer_span(&saved.catalog.bytes), buffer_span(&clean.catalog.bytes)));
    title_files_free(&clean);
    title_files_free(&saved);
}

Test(title, a_file_of_the_wrong_shape_is_refused)
{
    expect_invalid(CATALOG, "", "empty");
    expect_invalid(CATALOG, "[\n{},\n]", CATALOG ", line 2, column 3: JSON allows no trailing");
    expect_invalid(CATALOG, "{\"achievements\": []}", "line 1: the top level must be an array");
    expect_invalid(CATALOG, "[\"dawn\"]", "entry 1: expected an object, not \"dawn\"");
}

Test(title, broken_boards_take_the_catalog_with_them)
{
    write_text(CATALOG, ONE_ACHIEVEMENT);
    expect_invalid(BOARDS, "[", BOARDS);
}

Test(title, a_file_may_fill_16_mebibytes)
{
    size_t size = (16 << 20) + 2;
    char *text = calloc(size, 1);
    cr_assert_not_null(text);
    (void)snprintf(text, size, "%*s", 16 << 20, ONE_ACHIEVEMENT);
    expect_accepted(CATALOG, text);
    text[16 << 20] = ' ';
    expect_invalid(CATALOG, text, "the limit is 16777216");
    free(text);
}

Test(title, an_unreadable_catalog_is_not_an_absent_one)
{
    write_text(CATALOG "/inside", "");
    expect_title_error(PLAYLOG_STORAGE, CATALOG);
}

Test(title, a_name_in_another_case_is_reported)
{
    static const char *const cases[][2] = {
        {"game/gamerservices/Achievements.json", "game/gamerservices differs from GamerServices"},
        {"game/GamerServices/achievements.json",
         "achievements.json differs from Achievements.json"},
        {"game/GamerServices/Leaderboards.JSON", "Leaderboards.JSON differs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_invalid(cases[i][0], "[]", cases[i][1]);
        directory_remove_tree("game");
    }
}

static void expect_picture(struct span picture, playlog_result expected)
{
    struct buffer png = {0};
    playlog_error error;
    assert_result(title_read_picture("game", picture, &png, &error), expected);
    expect_span(buffer_span(&png), expected == PLAYLOG_OK ? "pixels" : "");
    buffer_free(&png);
}

Test(title, a_picture_is_found_with_either_slash)
{
    write_text("game/art/cup..v2.png", "pixels");
    expect_picture(span_of("art/cup..v2.png"), PLAYLOG_OK);
    expect_picture(span_of("art\\cup..v2.png"), PLAYLOG_OK);
    expect_picture(span_of("art/absent.png"), PLAYLOG_NOT_FOUND);
    expect_picture(span_of(""), PLAYLOG_NOT_FOUND);
}

Test(title, a_picture_cannot_lead_out_of_the_title)
{
    write_text("game/art/cup.txt", "pixels");
    write_text("game2/cup.png", "pixels");
    static const char *const paths[] = {"../game2/cup.png", "art\\..\\..\\game2\\cup.png",
                                        "/cup.png",         "\\cup.png",
                                        "c:cup.png",        "art/cup.txt"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_picture(span_of(paths[i]), PLAYLOG_INVALID_TITLE);

    static const char cut_short[] = "art/cup.txt\0.png";
    expect_picture((struct span){cut_short, sizeof cut_short - 1}, PLAYLOG_INVALID_TITLE);
}

#ifndef _WIN32 /* Wine makes no links. */
Test(title, a_catalog_that_is_a_broken_link_is_not_an_absent_one)
{
    write_text("game/GamerServices/other", "");
    cr_assert_eq(symlink("moved.json", CATALOG), 0);
    expect_title_error(PLAYLOG_STORAGE, "a link that leads nowhere");
}

Test(title, a_link_to_a_picture_is_followed_only_within_the_title)
{
    write_text("game/art/cup.png", "pixels");
    write_text("game2/cup.png", "pixels");
    cr_assert_eq(symlink("art/cup.png", "game/cup.png"), 0);
    cr_assert_eq(symlink("../game2/cup.png", "game/link.png"), 0);
    cr_assert_eq(symlink("../game2", "game/folder"), 0);
    expect_picture(span_of("cup.png"), PLAYLOG_OK);
    expect_picture(span_of("link.png"), PLAYLOG_INVALID_TITLE);
    expect_picture(span_of("folder/cup.png"), PLAYLOG_INVALID_TITLE);
}
#endif

Test(title, a_huge_picture_is_refused)
{
    write_text("game/huge.png", "");
    cr_assert_eq(truncate("game/huge.png", PICTURE_SIZE_MAX + 1), 0);
    expect_picture(span_of("huge.png"), PLAYLOG_LIMIT_EXCEEDED);
}

static void expect_former_keys_refused(const char *first, const char *second, const char *message)
{
    char text[256];
    (void)snprintf(text, sizeof text,
                   "[{\"key\":\"a\",\"formerKeys\":%s},{\"key\":\"b\",\"formerKeys\":%s}]", first,
                   second);
    expect_invalid(BOARDS, text, message);
}

Test(title, a_former_key_has_one_meaning)
{
    expect_former_keys_refused("[\"b\"]", "[\"a\"]", "this entry and \"a\" list each other");
    expect_former_keys_refused("[\"b\"]", "[]", "still in use, but \"a\" lists it");
    expect_former_keys_refused("[]", "[\"a\"]", "\"a\" is still in use, by entry 1");
    expect_former_keys_refused("[\"x\"]", "[\"x\"]", "\"x\" is also a former key of \"a\"");
    expect_former_keys_refused("[\"x\",\"x\"]", "[]", "has \"x\" twice");
    expect_former_keys_refused("[\"a\"]", "[]", "the entry's own key");
    expect_former_keys_refused("\"x\"", "[]", "must be an array of keys");
    expect_former_keys_refused("[\"\"]", "[]", "must be a string of 1 to");
    expect_former_keys_refused("[7]", "[]", "must be a string of 1 to");
    expect_former_keys_refused("[1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7]", "[]", "the limit is 16");
    expect_invalid(CATALOG, "[{\"key\":\"a\",\"score\":1,\"formerKey\":\"x\"}]",
                   "a slip for \"formerKeys\"");
}
