/*
 * Commands on a log that is long enough to have an index. Each test ends with a replay on the whole
 * state, which would differ wherever the index had misled a command.
 */
#include "service/admin/plan.h"
#include "service/corrections/served.h"
#include "tests/recovery/search.h"
#include "tests/service/tool/operator.h"
#include "tests/support/avatar_catalog.h"

#include <unistd.h>

#define INDEX_FILE DATABASE "/index/rows.mdb"
#define SEAL_FILE DATABASE "/index/seal"

enum {
    ACCOUNTS = 1700
};

static void indexed_enter(void)
{
    operated_enter();
    admin_fed(lines_of_accounts(ACCOUNTS), "import", "-");
    cr_assert_eq(file_status(INDEX_FILE).kind, FILE_REGULAR);
}

SERVICE_SUITE_FROM(operators_index, indexed_enter);

static struct player imported(int number)
{
    struct player account = {text("Tag%d", number), text("user%d", number),
                             .password = IMPORTED_PASSWORD};
    account.id = string_at(admin_json("account", account.gamertag), "id");
    return signed_in(&account, GAME);
}

static const char *all_views(void)
{
    return text("%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s", admin("inspect"),
                admin("accounts", "--limit", "4"), admin("search", "tag169"),
                admin("account", "Tag1"), admin("account", "user2"), admin("reports"),
                admin("actions"), admin("inspect-online", GAME));
}

/* The first command loads the whole state and builds a new index, which the others read. */
static void expect_same_views_when_rebuilt(void)
{
    const char *followed = all_views();
    file_remove(INDEX_FILE);
    expect_text(all_views(), followed);
}

Test(operators_index, commands_see_what_the_server_has_done_and_it_sees_theirs)
{
    /* A new index would be a new file, which this link would not lead to. */
    cr_assert_eq(link(INDEX_FILE, "first"), 0);
    struct player one = imported(1);
    struct player two = imported(2);
    ok(&one, "achievements.award", "{'key':'win'}");
    ok(&two, "achievements.award", "{'key':'win'}");
    ok(&two, "playlog.reportPlayer", "{'gamertag':'Tag1','kind':'name','text':'look'}");
    for (int i = 0; i < 12; i++)
        send_rating_ok(&one, "best", 0, 40 + i);
    host_session(&two, "{}");
    store_tool("revoke", "Tag2", "win", "--reason", "cheat");

    admin_refused("CONFLICT", "", "grant", GAME, "user1", "win", "--reason", "held");
    admin("grant", GAME, "Tag1", "finish", "--reason", "lost");
    admin_refused("CONFLICT", "12345678\n", "user", "USER7", "New");
    admin_refused("CONFLICT", "12345678\n", "user", "new", "tag7");
    struct player late = new_player("Late");
    admin_fed("another password\n", "password", "Late");
    refused("UNAUTHENTICATED", &late, "auth.ping", "{}");
    admin("display-name", "Tag1", "First");
    admin("picture", "Tag1", import_png(GAME, 24));
    admin("provision", GAME, "title");
    seed_row("best", &two, 5);
    admin("bounds", GAME, "best", "0", "45");
    admin("ban", "Tag2", "boards", "--until", "1d");
    server_restart(); /* A running server would take its time to rank so long a log anew. */
    expect_text(ratings_on(&one, "best", 0), "45");
    admin("reset-online", GAME);
    admin("close-report", sorted_at(admin_json("reports", "Tag1"), "reports.0.report"));
    admin("unban", "Tag2");
    admin("expire-access", "Tag2");
    expect_text(admin("inspect"), text("%d\n2\n2\n2", ACCOUNTS + 1));
    admin("reset-player", GAME, "Tag1", "--reason", "asked");
    admin("grant", GAME, "Tag2", "win", "--reason", "honest");
    expect_text(admin("inspect"), text("%d\n2\n2\n1", ACCOUNTS + 1));
    cr_expect_eq(file_status("first").modified_exactly, file_status(INDEX_FILE).modified_exactly);
    expect_same_views_when_rebuilt();
}

Test(operators_index, it_follows_changes_of_names_and_a_players_own_deletion)
{
    struct player one = imported(1);
    admin("rename", "Tag1", "TAG1");
    admin("rename", "tag1", "Quillfeather");
    admin("rename", "Tag1", "Tag1");
    admin_refused("CONFLICT", "", "rename", "Tag2", "quillfeather");
    ok(&one, "playlog.setGamertag", "{'gamertag':'Chosen'}");
    ok(&one, "playlog.setLogin", "{'username':'own','password':'" IMPORTED_PASSWORD "'}");
    admin_refused("NOT_FOUND", "", "account", "user1");
    expect_has(admin_json("account", "own"), "",
               "{'gamertag':'Chosen','formerGamertags':['TAG1','Quillfeather','Tag1']}");
    expect_each(admin_json("search", "quill"), "accounts", "gamertag", "Chosen");
    expect_same_views_when_rebuilt();

    ok(&one, "playlog.deleteAccount", "{'password':'" IMPORTED_PASSWORD "'}");
    server_stop();
    cr_expect_null(file_holding(DATABASE, "quillfeather"));
    cr_expect_eq(file_status(INDEX_FILE).kind, FILE_REGULAR);
    admin_refused("NOT_FOUND", "", "account", "Chosen");
    server_restart();
}

Test(operators_index, a_command_reads_nothing_of_the_history_before_the_index)
{
    server_stop();
    struct buffer original = {0};
    playlog_error error;
    assert_ok(file_read(DATABASE "/data.mdb", SIZE_MAX, &original, &error));
    directory_remove_tree(DATABASE "/snapshots");
    spoil_every_copy_of("Tag900");
    admin("privilege", "Tag5", "trade", "blocked");
    expect_at(admin_json("account", "user5"), "restrictions.trade", "'blocked'");

    file_remove(SEAL_FILE);
    admin_refused("INTERNAL_ERROR", "", "account", "user5");
    write_file(DATABASE "/data.mdb", buffer_span(&original));
    buffer_free(&original);
    server_restart();
}

Test(operators_index, one_that_is_damaged_outdated_or_of_another_history_is_built_again)
{
    struct player one = imported(1);
    ok(&one, "achievements.award", "{'key':'win'}");
    const char *shown = admin("account", "Tag1");
    uint64_t size = file_status(INDEX_FILE).size;
    FILE *file = fopen(INDEX_FILE, "r+b");
    cr_assert_not_null(file);
    for (uint64_t at = 0; at < size; at += 8)
        (void)fwrite("spoiled!", 8, 1, file);
    cr_assert_eq(fclose(file), 0);
    expect_text(admin("account", "Tag1"), shown);

    write_quoted("title/GamerServices/Achievements.json",
                 "[{'key':'won','formerKeys':['win'],'score':20}]");
    admin("provision", GAME, "title");
    admin_refused("CONFLICT", "", "grant", GAME, "Tag1", "won", "--reason", "held");
    admin("reset-earned", GAME);
    admin("grant", GAME, "Tag1", "win", "--reason", "lost");

    server_tool("backup", "-o", "other");
    admin_fed(repeated("{'username':'u#','gamertag':'G#','password':'12345678'}", "\n", 20),
              "import", "-");
    write_quoted("others",
                 repeated("{'username':'v#','gamertag':'H#','password':'12345678'}", "\n", 30));
    cr_assert_eq(run_program(ADMIN_PATH, "", WORDS("other", "import", "others"))->status, 0);
    directory_remove_tree("other/index");
    cr_assert_eq(rename(DATABASE "/index", "other/index"), 0);
    cr_expect_eq(run_program(ADMIN_PATH, "", WORDS("other", "account", "G1"))->status, 1);
    cr_expect_eq(run_program(ADMIN_PATH, "", WORDS("other", "account", "H1"))->status, 0);
}

Test(operators_index, sign_ins_expire_in_it_and_an_erasure_leaves_nothing_there)
{
    struct player erased = new_player("Quillfeather");
    imported(1);
    file_remove(INDEX_FILE);
    expect_at(admin_json("inspect"), "tokens", "2");
    cr_assert_not_null(file_holding(DATABASE "/index", "quillfeather"));
    server_tool("forget", "Quillfeather", "--yes");
    cr_expect_eq(file_status(INDEX_FILE).kind, FILE_REGULAR);
    for (const char *const *trace = WORDS("Quillfeather", "quillfeather", erased.id); *trace;
         trace++)
        cr_expect_null(file_holding(DATABASE, *trace), "%s", *trace);

    pass_days(31);
    imported(2);
    expect_at(admin_json("inspect"), "tokens", "1");
    admin("revoke-user", "Tag1");
    new_account("Quillfeather");
}

Test(operators_index, a_catalog_and_an_avatar_go_through_it)
{
    write_catalog(catalog_manifest("'catalogVersion': 3,", ""));
    admin("avatar-catalog", "catalog");
    write_catalog(catalog_manifest("'catalogVersion': 4,", ""));
    admin("avatar-catalog", "catalog");
    admin("avatar", "Tag1", "random");
    admin("avatar", "Tag1", "random");
    struct player one = imported(1);
    const struct json *result = ok(&one, "avatars.get", "{'userIds':['%s']}", one.id);
    struct description description;
    cr_assert(description_parse(span_of(string_at(result, "avatars.0.description")), &description));
    cr_expect(description_catalog(&description) == 4 && int_at(result, "avatars.0.revision") == 2);
}

Test(operators_index, a_servers_maintenance_brings_it_up_to_date)
{
    static struct executor executor;
    playlog_error error;
    playlog_ticks built = file_status(INDEX_FILE).modified_exactly;
    assert_ok(open_executor(&executor, DATABASE, &error));
    for (int i = 0; i < 30; i++) {
        struct admin_plan plan = {0};
        char *words[] = {"ban", (char *)text("Tag%d", i), NULL};
        if (i == 29) executor.maintenance.due_at = 0;
        cr_assert_eq(plan_prepare(&plan, words), CODE_OK);
        cr_assert_eq(plan_execute(&plan, &executor), CODE_OK);
        plan_free(&plan);
    }
    executor_close(&executor);
    playlog_ticks updated = file_status(INDEX_FILE).modified_exactly;
    cr_expect_gt(updated, built);
    expect_at(admin_json("account", "Tag29"), "ban", "'whole'");
    cr_expect_eq(file_status(INDEX_FILE).modified_exactly, updated,
                 "the command had nothing to add");
}

Test(operators_index, an_import_is_all_or_nothing_there_too)
{
    const char *lines =
        repeated("{'username':'late#','gamertag':'Late#','password':'12345678'}", "\n", 400);
    admin_refused("CONFLICT",
                  text("%s\n{'username':'x','gamertag':'X','password':'12345678','id':'%s'}", lines,
                       imported(1).id),
                  "import", "-");
    admin_refused("NOT_FOUND", "", "account", "Late0");
    admin_fed(lines, "import", "-");
    expect_each(
        admin_json("search", "late39"), "accounts", "gamertag",
        "Late39 Late390 Late391 Late392 Late393 Late394 Late395 Late396 Late397 Late398 Late399");
    signed_in(&(struct player){.username = "late399", .password = "12345678"}, GAME);
}
