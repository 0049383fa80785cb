/* A restore takes progress back, and leaves the accounts as they are. */
#include "tests/recovery/search.h"
#include "tests/service/tool/operator.h"

#include <stdio.h>

OPERATED_SUITE(served_restore);

static void back_up(const char *name)
{
    server_tool("backup", "-o", name);
}

static const struct json *restore(const char *name)
{
    if (server.process) server_stop();
    const struct json *report = tool_json("restore", name, ON_STORE);
    server_restart();
    return report;
}

static void refresh(struct player *player)
{
    take_credentials(player, ok(&stranger, "auth.refresh", "%s", refresh_token_of(player)));
}

static void expect_locked_out(const struct player *player)
{
    refused("UNAUTHENTICATED", player, "auth.ping", "{}");
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "%s", refresh_token_of(player));
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s", credentials_of(player));
}

Test(served_restore, an_erased_person_stays_erased_and_a_newcomer_keeps_the_name)
{
    struct player erased = new_player("Quillfeather");
    struct player namesake = new_player("Bo");
    send_rating_ok(&erased, "best", 0, 40);
    send_rating_ok(&namesake, "best", 0, 30);
    write_to(&erased, &namesake, "by the lighthouse");
    back_up("backup");
    server_tool("forget", "Quillfeather", "--yes");
    server_tool("forget", "Bo", "--yes");
    struct player newcomer = new_player("Bo");

    expect_has(restore("backup"), "", "{'erasures':2,'newAccounts':1,'knowsAllChanges':true}");
    expect_locked_out(&erased);
    expect_text(ratings_on(&newcomer, "best", 0), "");
    expect_text(signed_in(&newcomer, GAME).id, newcomer.id);
    const char *const *trace = WORDS("Quillfeather", "lighthouse", erased.id, namesake.id);
    for (; *trace; trace++)
        cr_expect_null(file_holding(DATABASE, *trace), "%s", *trace);
}

Test(served_restore, bans_passwords_and_privileges_stay_as_they_are_and_ratings_go_back)
{
    struct player banned = new_player("Ann");
    struct player hidden = new_player("Bo");
    struct player pardoned = new_player("Cy");
    struct player robbed = new_player("Di");
    send_rating_ok(&hidden, "best", 0, 40);
    send_rating_ok(&pardoned, "best", 0, 30);
    admin("ban", pardoned.username);
    back_up("backup");
    admin("ban", banned.username);
    admin("ban", hidden.username, "boards");
    admin("privilege", hidden.username, "communication", "blocked");
    admin("unban", pardoned.username);
    send_rating_ok(&robbed, "best", 0, 99);
    admin_fed("another password", "password", robbed.username);

    restore("backup");
    expect_locked_out(&banned);
    expect_at(ok(&stranger, "playlog.signOutReason", "%s", refresh_token_of(&banned)), "reason",
              "'banned'");
    expect_locked_out(&robbed);
    robbed.password = "another password";
    signed_in(&robbed, GAME);
    pardoned = signed_in(&pardoned, GAME);
    expect_text(ratings_on(&pardoned, "best", 0), "30");
    refused("NOT_AUTHORIZED", &hidden, "friends.add", "%s", naming(&pardoned));
}

Test(served_restore, sign_ins_go_on_and_those_that_have_ended_stay_ended)
{
    struct player ann = new_player("Ann");
    struct player left = signed_in(&ann, GAME);
    struct player thief = ann;
    back_up("backup");
    refresh(&ann);
    ok(&left, "auth.logout", "{}");
    admin("title", "rally", "Rally");
    struct player later = signed_in(&ann, "rally");
    struct player bo = new_player("Bo");

    for (int restores = 0; restores < 2; restores++) {
        restore("backup");
        refused("UNAUTHENTICATED", &stranger, "auth.refresh", "%s", refresh_token_of(&left));
        ok(&later, "auth.ping", "{}");
        refresh(&ann);
        refresh(&bo);
    }
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "%s", refresh_token_of(&thief));
    refused("UNAUTHENTICATED", &ann, "auth.ping", "{}");
}

Test(served_restore, friends_and_blocks_stay_as_they_are)
{
    struct player ann = new_player("Ann");
    struct player pest = new_player("Bo");
    befriend(&ann, &pest);
    back_up("backup");
    struct player cy = new_player("Cy");
    befriend(&ann, &cy);
    ok(&ann, "privacy.block", "%s", naming(&pest));

    restore("backup");
    expect_each(friends_of(&ann), "", "gamertag", "Cy");
    refused("NOT_AUTHORIZED", &pest, "friends.add", "%s", naming(&ann));
}

Test(served_restore, an_older_store_takes_nothing_from_a_newer_backup)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    back_up("older");
    admin("ban", ann.username);
    refresh(&bo);
    new_account("Cy");
    server_stop();
    cr_assert(rename(DATABASE, "newer") == 0 && rename("older", DATABASE) == 0);
    admin("privilege", ann.username, "trade", "blocked");
    new_account("Cy");

    expect_has(restore("newer"), "", "{'lostAccounts':['Cy']}");
    expect_locked_out(&ann);
    refresh(&bo);
}

Test(served_restore, an_erasure_reaches_a_backup_from_before_an_earlier_restore)
{
    back_up("first");
    struct player erased = new_player("Quillfeather");
    back_up("second");
    restore("first");
    server_tool("forget", "Quillfeather", "--yes");
    expect_has(restore("second"), "", "{'erasures':1}");
    expect_locked_out(&erased);
}

Test(served_restore, damage_that_the_backup_covers_signs_nobody_out)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    back_up("backup");
    refresh(&ann);
    admin("ban", bo.username);
    server_stop();
    spoil_every_copy_of(ann.id);

    expect_has(restore("backup"), "", "{'knowsAllChanges':true}");
    refresh(&ann);
    expect_locked_out(&bo);
}

Test(served_restore, after_damage_to_later_commits_it_carries_over_the_rest_and_says_so)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    back_up("backup");
    struct player cy = new_player("Cy");
    admin("ban", bo.username);
    server_stop();
    spoil_every_copy_of(cy.id);

    expect_has(restore("backup"), "", "{'knowsAllChanges':false,'lostAccounts':['Cy']}");
    expect_locked_out(&bo);
    refused("UNAUTHENTICATED", &ann, "auth.ping", "{}");
    signed_in(&ann, GAME);
}

Test(served_restore, a_refusal_changes_nothing_and_a_missing_store_is_no_obstacle)
{
    struct player ann = new_player("Ann");
    back_up("backup");
    file_remove(DATABASE ".lock");
    assert_contains(run_program(LINUX_TOOL_PATH, "", WORDS("restore", "backup", ON_STORE))->err,
                    "stop it first");
    server_stop();
    const char *head = text("%s", string_at(tool_json("verify", ON_STORE), "head"));
    tool_output("award", "--store", "saves", "Pell", "win");
    assert_contains(tool_error(1, "restore", "saves", ON_STORE), "merge it");
    assert_contains(tool_error(1, "restore", "backup", "--store", "saves"), "no history in common");
    assert_contains(tool_error(1, "restore", "nowhere", ON_STORE), "no playlog store");
    expect_text(string_at(tool_json("verify", ON_STORE), "head"), head);
    cr_expect_eq(file_status(DATABASE ".restoring").kind, FILE_MISSING);

    const char *kept = string_at(tool_json("restore", "backup", ON_STORE), "oldStore");
    expect_text(string_at(tool_json("verify", "--store", kept), "head"), head);
    directory_remove_tree(DATABASE);
    assert_contains(tool_output("restore", "backup", ON_STORE), "there was no store");
    server_restart();
    ok(&ann, "auth.ping", "{}");
}
