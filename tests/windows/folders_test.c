#include "io/net/connection/options.h"
#include "tests/engine/game.h"
#include "tests/support/values.h"

SANDBOXED_SUITE(windows_folders);

/* As Windows sets it. */
static void set_local_app_data(void)
{
    char *folder = (char *)text("%s/Žofie/AppData/Local", sandbox_path());
    for (char *slash = folder; (slash = strchr(slash, '/'));)
        *slash = '\\';
    setenv("LOCALAPPDATA", folder, 1);
}

Test(windows_folders, all_is_kept_in_local_app_data_even_where_a_shell_sets_home)
{
    set_local_app_data();
    struct game game = {0};
    game_open_with(&game, (playlog_options)PLAYLOG_OPTIONS("Harbour Lights"));
    assert_ok(playlog_award(game.client, game_sign_in(&game, "Pell"), "dawn"));
    assert_ok(playlog_close(game.client));
    cr_expect_eq(file_status("Žofie/AppData/Local/Harbour Lights/playlog/data.mdb").kind,
                 FILE_REGULAR);
    cr_expect_eq(file_status("Žofie/AppData/Local/CNA/gamer-services/profiles.json").kind,
                 FILE_REGULAR);
    cr_expect_eq(file_status(".local").kind, FILE_MISSING);
    assert_contains(tool_output("log", "--app", "Harbour Lights"), "dawn");
}

Test(windows_folders, so_are_credentials_and_pictures)
{
    set_local_app_data();
    struct connection_options options;
    connection_options_read(&options);
    write_text(text("%s/mark", options.credentials.text), "");
    write_text(text("%s/mark", options.pictures.text), "");
    cr_expect_eq(file_status("Žofie/AppData/Local/playlog/credentials/mark").kind, FILE_REGULAR);
    cr_expect_eq(file_status("Žofie/AppData/Local/playlog/pictures/mark").kind, FILE_REGULAR);
}

Test(windows_folders, an_app_name_that_is_no_folder_name_there_is_refused)
{
    for (const char *const *name = WORDS("Kart: Two", "What?", "a|b", "*"); *name; name++) {
        playlog_options options = PLAYLOG_OPTIONS(*name);
        playlog_client *client = NULL;
        playlog_error error;
        assert_result(playlog_open(&options, &client, &error), PLAYLOG_INVALID_ARGUMENT);
        assert_contains(error.message, "app name");
    }
}
