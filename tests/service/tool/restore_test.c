/* A restore leaves the accounts, and what they have synced, as they are. */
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

/* Syncs one fact, which was earned now, with this sequence number. */
static void sync_fact(const struct player *player, int sequence, const char *fact)
{
    long long ticks = PLAYLOG_TICKS_UNIX_EPOCH + server_time(player) * PLAYLOG_TICKS_PER_SECOND;
    ok(player, "playlog.sync",
       "{'clockTicks':%lld,'runs':[{'session':'%032d','facts':[{'sequence':%d,'ticks':%lld,%s}]}]}",
       ticks, 1, sequence, ticks, fact);
}

static const struct json *audit_of(const char *board)
{
    return tool_json("audit", "--board", board, ON_GAME);
}

Test(served_restore, synced_facts_count_once_whichever_backup_comes_back)
{
    struct player ann = new_player("Ann");
    sync_fact(&ann, 1, "'board':'sum','rating':1");
    back_up("first");
    struct player bo = new_player("Bo");
    sync_fact(&ann, 2, "'board':'sum','rating':2");
    sync_fact(&bo, 1, "'award':'win'");
    back_up("second");
    sync_fact(&ann, 3, "'board':'sum','rating':4");
    sync_fact(&bo, 2, "'board':'sum','mode':3,'rating':20");
    ok(&ann, "achievements.award", "{'key':'finish'}");

    for (const char *const *backup = WORDS("first", "second", "first"); *backup; backup++) {
        restore(*backup);
        expect_text(ratings_on(&ann, "sum", 0), "7");
        sync_fact(&ann, 3, "'board':'sum','rating':4");
        expect_text(ratings_on(&ann, "sum", 0), "7");
        expect_text(ratings_on(&ann, "sum", 3), "20");
        expect_each(audit_of("sum"), "awards", "key", "win finish");
        expect_at(audit_of("sum"), "findings", "[]");
    }
}

Test(served_restore, bounds_and_resets_hold_and_what_is_undone_is_told)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    sync_fact(&ann, 1, "'award':'win'");
    admin("bounds", GAME, "latest", "0", "5");
    back_up("first");
    admin("bounds", GAME, "best", "0", "100");
    admin("bounds", GAME, "latest", "none", "none");
    sync_fact(&ann, 2, "'board':'best','rating':999");
    sync_fact(&ann, 3, "'board':'best','rating':50");
    admin("reset-earned", GAME);
    pass_seconds(MINUTE);
    ok(&ann, "achievements.award", "{'key':'finish'}");
    back_up("second");
    admin("title-minimum-version", OTHER_GAME, "2.0");
    send_rating_ok(&bo, "best", 0, 60);
    write_to(&ann, &bo, "well done");

    expect_has(restore("first"), "undone",
               "{'ratings':1,'provisioning':0,'minimumVersions':1,'profiles':0,'messages':1}");
    expect_each(audit_of("best"), "awards", "key", "finish");
    expect_text(ratings_on(&ann, "best", 0), "50");
    expect_text(send_rating(&bo, "best", 0, 101), "INVALID_ARGUMENT");
    send_rating_ok(&bo, "latest", 0, 6);
    server_stop();
    assert_contains(tool_output("restore", "second", ON_STORE), "1 rating from");
    server_restart();
    expect_each(audit_of("best"), "awards", "key", "finish");
}

static bool has_award(const struct player *player)
{
    return int_at(ok(player, "achievements.list", "{}"), "achievements.0.earnedTicks") != 0;
}

Test(served_restore, a_revocation_and_its_undoing_hold_under_a_key_that_the_backup_lacks)
{
    write_quoted("old/GamerServices/Achievements.json", "[{'key':'win','score':1}]");
    write_quoted("new/GamerServices/Achievements.json",
                 "[{'key':'victory','score':1,'formerKeys':['win']}]");
    admin("provision", GAME, "old");
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    struct player cy = new_player("Cy");
    sync_fact(&ann, 1, "'award':'win'");
    sync_fact(&bo, 1, "'award':'win'");
    server_tool("revoke", "Bo", "win", "--game", GAME, "--reason", "a test");
    back_up("backup");
    admin("provision", GAME, "new");
    sync_fact(&cy, 1, "'award':'victory'");
    server_tool("revoke", "Ann", "victory", "--game", GAME, "--reason", "a test");
    server_tool("revoke", "Bo", "victory", "--game", GAME, "--reason", "a test", "--undo");
    server_tool("revoke", "Cy", "victory", "--game", GAME, "--reason", "a test");

    restore("backup");
    sync_fact(&cy, 2, "'award':'win'");
    cr_expect(!has_award(&ann) && has_award(&bo) && !has_award(&cy));
    admin("provision", GAME, "new");
    cr_expect(!has_award(&ann) && has_award(&bo) && !has_award(&cy));
}

static void expect_times_since(int64_t start, const struct player *player)
{
    const struct json *audit = audit_of("latest");
    const char *const *path = WORDS("awards.0.earnedTicks", "awards.0.receivedTicks",
                                    "ratings.0.ticks", "ratings.0.receivedTicks");
    for (; *path; path++) {
        int64_t time = (int_at(audit, *path) - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
        cr_expect(time >= start - MINUTE && time <= server_time(player) + MINUTE, "%s", *path);
    }
}

static void restore_after_clock_error(int64_t error)
{
    struct player ann = new_player("Ann");
    int64_t start = server_time(&ann);
    back_up("backup");
    pass_seconds(error);
    sign_in_again(&ann);
    sync_fact(&ann, 1, "'award':'win'");
    sync_fact(&ann, 2, "'board':'latest','rating':2");
    pass_seconds(-error);
    sign_in_again(&ann);
    pass_seconds(MINUTE);
    sync_fact(&ann, 3, "'board':'latest','rating':3");
    expect_times_since(start, &ann);

    restore("backup");
    expect_times_since(start, &ann);
    expect_text(ratings_on(&ann, "latest", 0), "3");
}

Test(served_restore, times_from_a_clock_that_was_ahead_are_audited_and_restored_as_corrected)
{
    restore_after_clock_error(365 * (int64_t)DAY);
}

Test(served_restore, times_from_a_clock_that_was_behind_are_audited_and_restored_as_corrected)
{
    restore_after_clock_error(-365 * (int64_t)DAY);
}

Test(served_restore, a_clock_that_is_set_right_just_before_the_restore_has_its_error_corrected)
{
    struct player ann = new_player("Ann");
    int64_t start = server_time(&ann);
    back_up("before");
    pass_seconds(365 * (int64_t)DAY);
    sign_in_again(&ann);
    sync_fact(&ann, 1, "'award':'win'");
    sync_fact(&ann, 2, "'board':'latest','rating':2");
    server_stop();
    pass_seconds(-365 * (int64_t)DAY);

    restore("before");
    sign_in_again(&ann);
    expect_times_since(start, &ann);
}

Test(served_restore, more_facts_than_one_commit_holds_are_carried_over)
{
    struct player ann = new_player("Ann");
    back_up("backup");
    const char *facts = repeated("{'sequence':1#,'ticks':1,'board':'sum','rating':1,'columns':"
                                 "{'Car':{'type':'string','value':'a long name for a small car'}}}",
                                 ",", 200);
    for (int session = 1; session <= 150; session++)
        ok(&ann, "playlog.sync", "{'clockTicks':1,'runs':[{'session':'%032d','facts':[%s]}]}",
           session, facts);
    restore("backup");
    expect_text(ratings_on(&ann, "sum", 0), "30000");
}

Test(served_restore, forget_cleans_the_stores_that_were_replaced)
{
    struct player erased = new_player("Quillfeather");
    back_up(DATABASE "-replaced-by-hand");
    restore(DATABASE "-replaced-by-hand");
    restore(DATABASE "-replaced-by-hand");
    cr_assert_not_null(file_holding(DATABASE "-replaced-1", erased.id));
    server_tool("forget", "Quillfeather", "--yes");
    cr_expect_null(file_holding(DATABASE "-replaced-1", erased.id));
    cr_expect_null(file_holding(DATABASE "-replaced-2", "Quillfeather"));
    cr_expect_not_null(file_holding(DATABASE "-replaced-by-hand", erased.id));
}

Test(served_restore, forget_cleans_a_replaced_store_that_has_only_a_former_gamertag)
{
    struct player erased = new_player("Quillfeather");
    back_up("backup");
    restore("backup");
    admin("rename", "Quillfeather", "Inkwhistle");
    cr_assert_not_null(file_holding(DATABASE "-replaced-1", erased.id));
    server_tool("forget", "Inkwhistle", "--yes");
    cr_expect_null(file_holding(DATABASE "-replaced-1", erased.id));
    cr_expect_null(file_holding(DATABASE "-replaced-1", "Quillfeather"));
}

Test(served_restore, an_audit_says_that_the_ratings_of_a_banned_account_do_not_rank)
{
    struct player ann = new_player("Ann");
    sync_fact(&ann, 1, "'board':'best','rating':50");
    admin("ban", ann.username, "boards");
    expect_at(audit_of("best"), "ratings.0.unranked", "'banned'");
    assert_contains(tool_output("audit", "--board", "best", ON_GAME), "banned from the boards");
    admin("unban", ann.username);
    cr_expect_null(json_member(json_at(audit_of("best"), "ratings.0"), "unranked"));
}
