/* Reading and keeping a server's store with the tool. */
#include "io/thread.h"
#include "tests/recovery/search.h"
#include "tests/service/tool/operator.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

OPERATED_SUITE(served_tool);

Test(served_tool, reads_show_one_title_at_a_time)
{
    struct player ann = new_player("Ann");
    struct player ann_elsewhere = signed_in(&ann, OTHER_GAME);
    ok(&ann, "achievements.award", "{'key':'win'}");
    ok(&ann_elsewhere, "achievements.award", "{'key':'finish'}");
    send_rating_ok(&ann, "best", 0, 40);
    send_rating_ok(&ann_elsewhere, "best", 0, 99);

    assert_contains(tool_error(2, "board", ON_STORE, "best"), "--game");
    assert_contains(tool_error(1, "board", ON_STORE, "best", "--game", "chess"), OTHER_GAME);
    expect_each(tool_json("board", ON_GAME, "best"), "entries", "rating", "40");
    cr_expect_eq(count_at(tool_json("boards", ON_GAME), ""), 5);
    expect_each(tool_json("achievements", ON_GAME, "Ann"), "", "earned", "true false");
    expect_at(tool_json("profile", ON_GAME, "Ann"), "gamerScore", "20");
    expect_at(tool_json("why", ON_GAME, "Ann", "finish"), "cause", "'neverAsked'");

    new_account("Bo");
    expect_has(tool_json("state", ON_GAME), "", "{'gamers':1,'awards':1,'rows':1}");
    expect_has(tool_json("state", ON_STORE), "", "{'gamers':2,'awards':2,'rows':2}");

    const struct json *audit = tool_json("audit", ON_GAME, "--board", "best");
    expect_each(audit, "awards", "key", "win");
    expect_each(audit, "ratings", "rating", "40");
    const char *changes = tool_output("diff", ON_GAME, "0");
    assert_contains(changes, "win");
    cr_expect_null(strstr(changes, "99"), "%s", changes);

    tool_output("audit", ON_GAME, "--html", "audit.html");
    char *page = read_text("audit.html");
    assert_contains(page, "Ann");
    free(page);
}

Test(served_tool, the_log_shows_nothing_private)
{
    struct player ann = new_player("Ann");
    new_account("Bo");
    ok(&ann, "presence.set", "{'mode':1,'text':'moored at Saltmarsh'}");
    ok(&ann, "messages.send", "{'gamertags':['Bo'],'text':'by the lighthouse'}");
    const char *log = tool_output("log", ON_STORE, "--json");
    assert_contains(log, "messages.send");
    const char *const *secrets = WORDS(ann.username, ann.password, ann.token, ann.refresh_token,
                                       "argon2", "Saltmarsh", "lighthouse");
    for (; *secrets; secrets++)
        cr_expect_null(strstr(log, *secrets), "%s is in the log", *secrets);
}

static const char *statuses(void)
{
    return each_at(tool_json("sessions", ON_STORE), "", "status");
}

Test(served_tool, a_servers_session_is_running_until_it_ends_or_crashes)
{
    struct player ann = new_player("Ann");
    expect_text(statuses(), "ended ended ended running");
    server_kill();
    server_restart();
    expect_text(statuses(), "ended ended ended crashed");
    ok(&ann, "achievements.award", "{'key':'win'}");
    expect_text(statuses(), "ended ended ended crashed running");
    server_stop();
    expect_text(statuses(), "ended ended ended crashed ended");
}

Test(served_tool, what_only_a_game_does_is_refused_by_name)
{
    new_player("Ann");
    tool_output("award", "--store", "saves", "Pell", "win");
    const char *head = text("%s", string_at(tool_json("verify", ON_STORE), "head"));
    assert_contains(tool_error(1, "award", ON_STORE, "Ann", "win"), "server's store");
    assert_contains(tool_error(1, "reset", ON_GAME, "Ann", "--yes"), "server's store");
    assert_contains(tool_error(1, "merge", ON_STORE, "saves"), "server's store");
    assert_contains(tool_error(1, "merge", "--store", "saves", DATABASE), "server's store");
    assert_contains(tool_error(1, "bundle", ON_STORE, "-o", "report"), "server's store");
    expect_text(string_at(tool_json("verify", ON_STORE), "head"), head);
}

static const char *import_model(void)
{
    static const char model[] = "glTF\2\0\0\0\x14\0\0\0hullmesh";
    write_file("boat.glb", (struct span){model, sizeof model - 1});
    return admin("asset", GAME, "model/gltf-binary", "boat.glb");
}

#define WHOLE_MODEL "{'hash':'%s','offset':0,'length':20}"

struct belongings {
    struct player ann;
    struct player bo;
    const char *asset;
};

static struct belongings given_notes_of_each_kind(void)
{
    struct belongings it = {new_player("Ann"), new_player("Bo"), import_model()};
    ok(&it.ann, "messages.send", "{'gamertags':['Bo'],'text':'by the lighthouse'}");
    return it;
}

static void expect_all_notes(const struct belongings *it)
{
    struct player bo = signed_in(&it->bo, GAME);
    expect_each(ok(&bo, "messages.list", "{'start':0,'limit':5}"), "messages", "text",
                "by the lighthouse");
    ok(&it->ann, "assets.read", WHOLE_MODEL, it->asset);
}

static void serve_instead(const char *store)
{
    if (server.process) server_stop();
    cr_assert(rename(DATABASE, "old") == 0 && rename(store, DATABASE) == 0);
    server_restart();
}

Test(served_tool, a_backup_of_a_live_store_can_be_served)
{
    struct belongings it = given_notes_of_each_kind();
    tool_output("backup", ON_STORE, "-o", "copy");
    serve_instead("copy");
    expect_all_notes(&it);
}

Test(served_tool, compacting_a_live_store_changes_nothing_for_games)
{
    struct belongings it = given_notes_of_each_kind();
    tool_output("compact", ON_STORE);
    expect_all_notes(&it);
}

Test(served_tool, salvage_keeps_intact_notes_and_not_deleted_ones)
{
    struct belongings it = given_notes_of_each_kind();
    ok(&it.ann, "presence.set", "{'mode':1,'text':'moored'}");
    ok(&it.ann, "presence.set", "{'mode':1,'text':'sailing'}");
    server_stop();
    const char *head = text("%s", string_at(tool_json("verify", ON_STORE), "head"));
    expect_has(tool_json("salvage", ON_STORE, "-o", "saved"), "",
               "{'lost':0,'lostNotes':0,'head':'%s'}", head);
    serve_instead("saved");
    expect_all_notes(&it);
}

Test(served_tool, salvage_reports_lost_notes_and_the_operator_can_replace_them)
{
    struct belongings it = given_notes_of_each_kind();
    server_stop();
    spoil_every_copy_of("$argon2id$");
    spoil_every_copy_of(it.ann.username);
    spoil_every_copy_of("hullmesh");
    assert_contains(run_tool_expecting(1, WORDS("verify", ON_STORE, "--json"))->out, "note");

    expect_has(tool_json("salvage", ON_STORE, "-o", "saved"), "",
               "{'lost':0,'lostNotes':4,'lostUsernames':['Ann'],'lostPasswords':['Bo']}");
    serve_instead("saved");
    refused("INTERNAL_ERROR", &it.ann, "assets.read", WHOLE_MODEL, it.asset);
    import_model();
    admin_fed(it.bo.password, "password", it.bo.username);
    expect_all_notes(&it);
}

Test(served_tool, a_gamer_whose_account_is_lost_does_not_trip_up_the_others)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    ok(&ann, "friends.add", "{'gamertag':'Bo'}");
    ok(&bo, "friends.accept", "{'gamertag':'Ann'}");
    ok(&ann, "parties.invite", "{'gamertag':'Bo'}");
    server_stop();
    spoil_every_copy_of(ann.id);

    expect_has(tool_json("salvage", ON_STORE, "-o", "saved"), "", "{'lostUsernames':['Ann']}");
    serve_instead("saved");
    refused("UNAUTHENTICATED", &ann, "auth.ping", "{}");
    bo = signed_in(&bo, GAME);
    expect_each(ok(&bo, "friends.list", "{}"), "friends", "gamertag", "Ann");
    ann.username = "lost-Ann";
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login",
            "{'username':'lost-Ann','password':'%s'}", ann.password);
    admin_fed(ann.password, "password", ann.username);
    ann = signed_in(&ann, GAME);
    expect_each(ok(&ann, "friends.list", "{}"), "friends", "gamertag", "Bo");
    tool_output("forget", ON_STORE, "Ann", "--yes");
    new_player("Ann");
    leave_salvaged_store();
}

Test(served_tool, a_full_disk_refuses_writes_serves_reads_and_loses_nothing)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "best", 0, 40);
    server_limit(RLIMIT_FSIZE, 1);
    refused("INTERNAL_ERROR", &ann, "achievements.award", "{'key':'win'}");
    expect_text(ratings_on(&ann, "best", 0), "40");
    expect_each(ok(&ann, "achievements.list", "{}"), "achievements", "earnedTicks", "0 0");

    server_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    while (strcmp(call(&ann, "achievements.award", "{'key':'finish'}").code, "OK") != 0)
        thread_pause(50 * 1000 * 1000);
    expect_each(tool_json("audit", ON_GAME), "awards", "key", "finish");
    expect_text(statuses(), "ended ended ended crashed running");
}

#ifndef _WIN32 /* There the files cannot change while they are open. */
Test(served_tool, a_server_writes_a_deleted_store_again_and_says_so)
{
    struct player ann = new_player("Ann");
    directory_remove_tree(DATABASE);
    ok(&ann, "achievements.award", "{'key':'win'}");
    assert_contains(server_errors(), "was deleted while in use");
    server_restart();
    expect_at(tool_json("profile", ON_GAME, "Ann"), "gamerScore", "20");
}

static void expect_log_put_back(const struct player *ann)
{
    ok(ann, "achievements.award", "{'key':'finish'}");
    assert_contains(server_errors(), "has been put back");
    assert_contains(statuses(), "running");
    server_kill();
    server_restart();
    expect_each(tool_json("achievements", ON_GAME, "Ann"), "", "earned", "true true");
}

Test(served_tool, a_server_puts_its_log_back_in_place_of_a_backup)
{
    struct player ann = new_player("Ann");
    tool_output("compact", ON_STORE);
    ok(&ann, "presence.set", "{'mode':1,'text':'moored'}");
    tool_output("backup", ON_STORE, "-o", "backup");
    ok(&ann, "achievements.award", "{'key':'win'}");
    tool_output("compact", ON_STORE); /* The backup's head is now inside a segment. */
    cr_assert_eq(rename("backup/data.mdb", DATABASE "/data.mdb"), 0);
    expect_log_put_back(&ann);
    cr_expect_eq(file_status(DATABASE "/unmerged").kind, FILE_MISSING);
}

/* The file is not cut short, as the server may be reading it. */
static void overwrite_with(const char *path)
{
    playlog_error error;
    struct buffer bytes = {0};
    assert_ok(file_read(path, SIZE_MAX, &bytes, &error));
    FILE *file = fopen(DATABASE "/data.mdb", "r+b");
    cr_assert(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
    buffer_free(&bytes);
}

Test(served_tool, a_server_that_is_overwritten_keeps_its_commits_and_its_notes)
{
    struct player ann = new_player("Ann");
    tool_output("backup", ON_STORE, "-o", "backup");
    ok(&ann, "achievements.award", "{'key':'win'}");
    ok(&ann, "presence.set", "{'mode':1,'text':'moored at Saltmarsh'}");
    ok(&ann, "presence.set", "{'mode':1,'text':'sailing by the lighthouse'}");
    overwrite_with("backup/data.mdb");
    expect_log_put_back(&ann);
    tool_output("compact", ON_STORE);
    cr_expect(file_holding(DATABASE, "lighthouse"));
    cr_expect_null(file_holding(DATABASE, "Saltmarsh"));
}

Test(served_tool, a_verifier_that_the_operator_replaced_does_not_return_with_the_log)
{
    struct player ann = new_player("Ann");
    tool_output("backup", ON_STORE, "-o", "backup");
    admin_fed(ann.password, "password", ann.username);
    ann = signed_in(&ann, GAME);
    ok(&ann, "achievements.award", "{'key':'win'}");
    overwrite_with("backup/data.mdb");
    expect_log_put_back(&ann);

    tool_output("compact", ON_STORE);
    playlog_error error;
    struct buffer data = {0};
    assert_ok(file_read(DATABASE "/data.mdb", SIZE_MAX, &data, &error));
    struct buffer older = {0};
    assert_ok(file_read("backup/data.mdb", SIZE_MAX, &older, &error));
    size_t at = span_find(buffer_span(&older), span_of("$argon2id$"));
    cr_assert_neq(at, SIZE_MAX);
    cr_expect_eq(span_find(buffer_span(&data), (struct span){older.data + at, 64}), SIZE_MAX);
    buffer_free(&data);
    buffer_free(&older);
}

Test(served_tool, an_erasure_that_was_reported_outlasts_an_overwriting_just_after)
{
    struct player ann = new_player("Ann");
    new_account("Quillon");
    tool_output("backup", ON_STORE, "-o", "backup");
    ok(&ann, "achievements.award", "{'key':'win'}");
    tool_output("forget", ON_STORE, "Quillon", "--yes");
    overwrite_with("backup/data.mdb");
    expect_log_put_back(&ann);
    assert_contains(tool_error(1, "profile", ON_GAME, "Quillon"), "Quillon");
}

Test(served_tool, a_ban_that_was_reported_outlasts_an_overwriting_just_after)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    tool_output("backup", ON_STORE, "-o", "backup");
    ok(&ann, "achievements.award", "{'key':'win'}");
    admin("ban", bo.username);
    overwrite_with("backup/data.mdb");
    ok(&ann, "achievements.award", "{'key':'win'}");
    assert_contains(server_errors(), "nothing is lost");
    expect_log_put_back(&ann);
    refused("UNAUTHENTICATED", &bo, "achievements.award", "{'key':'win'}");
}

Test(served_tool, an_account_that_is_made_just_after_the_store_was_deleted_can_sign_in)
{
    new_player("Ann");
    cr_assert_eq(rename(DATABASE, "deleted"), 0);
    struct player bo = new_player("Bo");
    ok(&bo, "achievements.award", "{'key':'win'}");
    cr_expect_eq(file_status(DATABASE "/unmerged").kind, FILE_MISSING);
}

Test(served_tool, an_idle_server_writes_a_deleted_store_again)
{
    new_player("Ann");
    cr_assert_eq(remove(DATABASE "/data.mdb"), 0);
    for (int tenths = 0; tenths < 40 && !strstr(server_errors(), "was deleted"); tenths++)
        thread_pause(100 * 1000 * 1000);
    assert_contains(server_errors(), "was deleted while in use");
    expect_at(tool_json("profile", ON_GAME, "Ann"), "gamerScore", "0");
}

Test(served_tool, another_history_is_set_aside_and_named_at_each_start)
{
    struct player ann = new_player("Ann");
    tool_output("backup", ON_STORE, "-o", "other");
    tool_output("forget", "--store", "other", "Ann", "--yes");
    ok(&ann, "achievements.award", "{'key':'win'}");
    cr_assert_eq(rename("other/data.mdb", DATABASE "/data.mdb"), 0);
    expect_log_put_back(&ann);

    assert_contains(server_errors(), "the store may lack");
    const char *kept = strstr(server_errors(), DATABASE "/unmerged/");
    cr_assert(kept, "%s", server_errors());
    kept = text("%.*s", (int)strcspn(kept, "\n"), kept);
    server_stop();
    tool_output("restore", kept, ON_STORE);
    server_restart();
    expect_text(server_errors(), "");
    assert_contains(tool_error(1, "profile", ON_GAME, "Ann"), "Ann");
}
#endif

Test(served_tool, forget_cleans_each_unmerged_copy_and_names_one_that_it_cannot)
{
    new_player("Quillfeather");
    tool_output("backup", ON_STORE, "-o", "sound");
    playlog_error error;
    assert_ok(directory_create(DATABASE "/unmerged/broken", &error));
    write_text(DATABASE "/unmerged/broken/data.mdb", "no store");
    cr_assert_eq(rename("sound", DATABASE "/unmerged/sound"), 0);
    cr_assert(file_holding(DATABASE "/unmerged", "Quillfeather"));
    assert_contains(tool_error(1, "forget", ON_STORE, "Quillfeather", "--yes"), "unmerged/broken");
    cr_expect_null(file_holding(DATABASE, "Quillfeather"));
    tool_output("verify", "--store", DATABASE "/unmerged/sound");
}
