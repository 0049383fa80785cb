/* Tests what the shared code relies on from each system. */
#include "io/file.h"
#include "io/system.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>

SANDBOXED_SUITE(files);

#define FOREIGN_NAME "žluť 日本 😀"

enum {
    MAPPING_SIZE = 64 << 10
};

static playlog_error error;

static void assert_text(const char *path, const char *expected)
{
    char *text = read_text(path);
    cr_assert_str_eq(text, expected);
    free(text);
}

static uint32_t count_names(const char *directory)
{
    struct listing listing;
    assert_ok(directory_list(directory, &listing, &error));
    uint32_t count = listing.names.count;
    listing_free(&listing);
    return count;
}

Test(files, going_up_stops_at_the_root_or_the_working_directory)
{
    static const struct {
        const char *path;
        const char *above; /* NULL if there is nothing */
    } cases[] = {
        {"/a/b", "/a"},
        {"/a//b/", "/a"},
        {"/a", "/"},
        {"/", NULL},
        {"a/b", "a"},
        {"a", "."},
        {".", NULL},
        {"", NULL},
        {"C:\\a\\b", SYSTEM_IS_WINDOWS ? "C:\\a" : "."},
        {"C:/a", SYSTEM_IS_WINDOWS ? "C:/" : "C:"},
        {"C:/", SYSTEM_IS_WINDOWS ? NULL : "."},
        {"//server/share", SYSTEM_IS_WINDOWS ? NULL : "//server"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct path path;
        assert_ok(path_format(&path, &error, "%s", cases[i].path));
        cr_expect_eq(path_go_up(&path), cases[i].above != NULL, "%s", cases[i].path);
        cr_expect_str_eq(path.text, cases[i].above ? cases[i].above : cases[i].path);
    }
}

Test(files, a_long_path_in_any_script_is_written_listed_and_removed)
{
    struct path directory = {"top"};
    struct path file;
    for (int depth = 0; depth < 40; depth++) {
        struct path above = directory;
        assert_ok(path_format(&directory, &error, "%s/" FOREIGN_NAME, above.text));
    }
    assert_ok(path_format(&file, &error, "%s/" FOREIGN_NAME, directory.text));
    assert_ok(directory_create(directory.text, &error));
    assert_ok(file_replace(file.text, span_of("one\ntwo\x1a"), UNSYNCED, &error));
    assert_ok(directory_sync_tree("top", &error));

    struct path resolved;
    struct listing listing;
    assert_ok(path_resolve(file.text, &resolved, &error));
    assert_contains(resolved.text, file.text);
    assert_text(resolved.text, "one\ntwo\x1a");
    assert_ok(directory_list(directory.text, &listing, &error));
    cr_assert_eq(listing.names.count, 1);
    cr_expect_str_eq(listing.names.items[0], FOREIGN_NAME);
    listing_free(&listing);

    directory_remove_tree("top");
    cr_expect_eq(file_status("top").kind, FILE_MISSING);
    assert_result(directory_sync_tree("top", &error), PLAYLOG_STORAGE);
}

Test(files, the_name_of_a_windows_device_serves_for_a_file)
{
    assert_ok(directory_create("awards", &error));
    cr_expect_eq(file_status("awards/Con.json").kind, FILE_MISSING);
    assert_ok(file_replace("awards/Con.json", span_of("{}"), SYNCED, &error));
    assert_text("awards/Con.json", "{}");
    cr_expect_eq(count_names("awards"), 1);
}

Test(files, a_mapped_file_can_be_read_and_removed_by_others)
{
    struct file_mapping mapping;
    assert_ok(directory_create("tapes", &error));
    assert_ok(file_map_new("tapes/tape", MAPPING_SIZE, &mapping, &error));
    memcpy(mapping.data, "first", sizeof "first");
    cr_expect_eq(file_status("tapes/tape").size, MAPPING_SIZE);
    cr_expect(file_is_locked("tapes/tape"));
    assert_text("tapes/tape", "first");

    file_remove("tapes/tape");
    cr_expect_eq(file_status("tapes/tape").kind, FILE_MISSING);
    mapping.data[0] = 'x';
    file_unmap(&mapping);
    cr_expect_eq(count_names("tapes"), 0);
}

Test(files, a_lock_keeps_out_a_second_holder_until_it_is_released)
{
    struct file_lock first;
    struct file_lock second;
    assert_ok(file_lock("lock", &first, &error));
    cr_expect(file_is_locked("lock"));
    assert_result(file_try_lock("lock", &second, &error), PLAYLOG_INVALID_OPERATION);

    file_unlock(&first);
    cr_expect_not(file_is_locked("lock"));
    assert_ok(file_try_lock("lock", &second, &error));
    file_unlock(&second);
}

Test(files, publishing_never_replaces_a_file)
{
    write_text("folder/first", "first");
    write_text("folder/second", "second");
    assert_ok(file_publish("folder/first", "folder/name", &error));
    assert_result(file_publish("folder/second", "folder/name", &error), PLAYLOG_INVALID_OPERATION);
    assert_text("folder/name", "first");
    cr_expect_eq(count_names("folder"), 1);
}

Test(files, a_variable_keeps_its_characters_and_counts_as_unset_when_empty)
{
    cr_assert(environment_set("PLAYLOG_STORE", FOREIGN_NAME));
    cr_expect_str_eq(environment_get("PLAYLOG_STORE"), FOREIGN_NAME);
    cr_assert(environment_set("PLAYLOG_STORE", ""));
    cr_expect_null(environment_get("PLAYLOG_STORE"));
}
