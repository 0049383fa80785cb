/* Under Wine every sandbox has a name that is not ASCII. These ask Windows itself what was made. */
#include "io/system/windows/win32.h"
#include "tests/history/store.h"
#include "tests/support/values.h"

#include <stdlib.h>

SANDBOXED_SUITE(windows_paths);

static bool exists(const wchar_t *path)
{
    return GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

Test(windows_paths, a_path_is_utf8_whatever_the_code_page)
{
    cr_assert_neq(GetACP(), CP_UTF8);
    play_award("Závody 海 🏁", "Ada", "gold");
    cr_expect(exists(L"Závody 海 🏁\\data.mdb"));
    cr_expect_str_eq(visible_state("Závody 海 🏁"), "award Ada gold\n");
}

Test(windows_paths, the_tool_takes_and_prints_utf8)
{
    tool_output("award", "Ada", "zlatá 海", "--store", "Závody 🏁");
    cr_expect(exists(L"Závody 🏁\\data.mdb"));
    setenv("PLAYLOG_STORE", "Závody 🏁", 1);
    const char *log = tool_output("log");
    assert_contains(log, "zlatá 海");
    cr_expect_null(strchr(log, '\r'));
    assert_contains(tool_error(1, "log", "--store", "žádný"), "žádný");
}

Test(windows_paths, either_slash_and_any_case_name_the_same_store)
{
    playlog_client *one = open_store("saves\\Slot\\");
    playlog_client *other = open_store(text("%s/SAVES/slot", sandbox_path()));
    assert_ok(playlog_award(one, sign_in(one, "Ada"), "gold"));
    assert_ok(playlog_award(other, sign_in(other, "Bo"), "gold"));
    assert_ok(playlog_close(one));
    assert_ok(playlog_close(other));
    cr_expect_str_eq(visible_state("saves/slot"), "award Ada gold\naward Bo gold\n");
}

Test(windows_paths, a_path_may_be_longer_than_260_characters)
{
    const char *store = repeated(filler(60), "/", 6);
    play_award(store, "Ada", "gold");
    tool_output("bundle", "--store", store, "-o", text("%s/bug", store));
    expect_json(tool_json("replay", text("%s/bug", store)), "identical", "true");
}

Test(windows_paths, a_path_that_is_not_utf8_is_refused)
{
    playlog_options options = {.size = sizeof options, .store_directory = "Z\xe1vody"};
    playlog_client *client = NULL;
    playlog_error error;
    cr_expect_neq(playlog_open(&options, &client, &error), PLAYLOG_OK);
    assert_contains(error.message, "Unicode");
}
