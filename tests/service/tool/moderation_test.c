/* What support does: finds accounts, grants, bans, reads reports, and answers for all of it. */
#include "tests/recovery/search.h"
#include "tests/service/tool/operator.h"

#include <inttypes.h>
#include <stdlib.h>

OPERATED_SUITE(moderation);

static void report(const struct player *from, const struct player *about, const char *words)
{
    ok(from, "playlog.reportPlayer", "{'gamertag':'%s','kind':'cheating','text':'%s'}",
       about->gamertag, words);
}

static const struct json *sign_in_asking(const struct player *player)
{
    return ok(&stranger, "auth.login", "%s", changed(credentials_of(player), "{'tellBan':true}"));
}

Test(moderation, an_account_goes_by_its_gamertag_its_username_or_its_id)
{
    struct player ann = new_player("Ann");
    const char *const *name =
        WORDS("aNN", "USER-ann", "gamertag:Ann", "username:user-Ann", text("id:%s", ann.id));
    for (; *name; name++) {
        admin("revoke-user", *name);
        refused("UNAUTHENTICATED", &ann, "auth.ping", "{}");
        sign_in_again(&ann);
    }
    admin_refused("NOT_FOUND", "", "ban", "username:Ann");
    admin_refused("NOT_FOUND", "", "ban", "gamertag:user-Ann");
    server_tool("forget", "username:user-Ann", "--yes");
    admin_refused("NOT_FOUND", "", "account", "Ann");
}

Test(moderation, a_name_that_fits_two_accounts_is_refused_except_to_an_old_script)
{
    struct player ann = new_player("Ann");
    struct player mimic = new_player("user-Ann");
    admin_refused("CONFLICT", "", "ban", "user-Ann", "--reason", "aimbot");
    admin_refused("CONFLICT", "", "account", "user-Ann");
    admin_refused("CONFLICT", "", "grant", GAME, "user-Ann", "win", "--reason", "lost");
    admin("ban", "gamertag:user-Ann", "--reason", "aimbot");
    refused("UNAUTHENTICATED", &mimic, "auth.ping", "{}");
    ok(&ann, "auth.ping", "{}");

    const struct tool_run *run = run_admin("", WORDS("ban", "user-Ann"));
    cr_expect_eq(run->status, 0);
    assert_contains(run->err, "another account's gamertag too");
    refused("UNAUTHENTICATED", &ann, "auth.ping", "{}");

    admin_fed("12345678\n", "user", "--json", "--reason");
    expect_at(admin_json("account", "username:--json"), "gamertag", "'--reason'");
}

Test(moderation, accounts_are_listed_in_pages_searched_and_shown)
{
    new_account("Anna");
    new_account("Bo");
    struct player ann = new_player("Ann");
    const struct json *page = admin_json("accounts", "--limit", "2");
    expect_each(page, "accounts", "gamertag", "Ann Bo");
    page = admin_json("accounts", "--limit=2", "--start", sorted_at(page, "next"));
    expect_each(page, "accounts", "gamertag", "Anna");
    cr_expect_null(json_member(page, "next"));

    expect_each(admin_json("search", "aN"), "accounts", "gamertag", "Ann Anna");
    expect_each(admin_json("search", "user-b"), "accounts", "gamertag", "Bo");
    expect_each(admin_json("search", ann.id), "accounts", "gamertag", "Ann");
    expect_at(admin_json("search", "a", "--limit", "1"), "more", "true");

    ok(&ann, "achievements.award", "{'key':'win'}");
    admin("privilege", "Ann", "trade", "blocked");
    expect_has(admin_json("account", "Ann"), "",
               "{'username':'user-Ann','id':'%s','signIns':1,'restrictions':{'trade':'blocked'},"
               "'titles':[{'title':'" GAME "','achievements':1,'score':20,'revoked':0}]}",
               ann.id);
    expect_text(admin("search", "Ann", "--limit", "9"),
                text("GAMERTAG  USERNAME   ID\nAnn       user-Ann   %s\nAnna      user-Anna  %s",
                     ann.id, string_at(admin_json("account", "Anna"), "id")));
}

Test(moderation, results_and_failures_come_as_json_and_a_piped_failure_has_its_cause)
{
    const struct json *made =
        json_of(span_of(admin_fed("12345678\n", "user", "ann", "Ann", "--json")));
    cr_expect(is_hex(string_at(made, "userId"), 32));
    expect_at(admin_json("inspect"), "", "{'accounts':1,'titles':2,'tokens':0,'earned':0}");
    expect_at(admin_json("unban", "Ann"), "", "{}");

    const struct tool_run *run =
        run_admin("", WORDS("grant", GAME, "Ann", "wim", "--reason", "x", "--json"));
    cr_expect_eq(run->status, 1);
    expect_text(run->err,
                "NOT_FOUND: the title has no achievement \"wim\"; did you mean \"win\"?\n");
    expect_at(json_of(span_of(run->out)), "error", "'NOT_FOUND'");
    admin_refused("INVALID_ARGUMENT", "", "grant", GAME, "Ann", "win");
    admin_refused("INVALID_ARGUMENT", "", "unban", "Ann", "--until", "7d");
    admin_refused("INVALID_ARGUMENT", "", "ban", "Ann", "--reason");
    admin_refused("INVALID_ARGUMENT", "", "ban", "Ann", "--raeson", "x");
    admin_refused("INVALID_ARGUMENT", "", "ban", "Ann", "--reason", filler(257));
    admin_refused("INVALID_ARGUMENT", "", "accounts", "--limit", "0");
}

Test(moderation, a_renamed_account_keeps_its_rows_and_is_found_by_its_old_gamertag)
{
    struct player rude = new_player("Rudename");
    struct player bo = new_player("Bo");
    send_rating_ok(&rude, "best", 0, 40);
    admin_refused("CONFLICT", "", "rename", "Rudename", "bO");
    admin_refused("INVALID_ARGUMENT", "", "rename", "Rudename", "a b");
    admin("rename", "Rudename", "Player7", "--reason", "offensive");
    expect_each(standings(&bo, "best"), "entries", "gamertag", "Player7");
    expect_has(admin_json("account", "Rudename"), "",
               "{'gamertag':'Player7','formerGamertags':['Rudename']}");
    expect_each(admin_json("search", "rude"), "accounts", "gamertag", "Player7");
    admin_refused("CONFLICT", "", "rename", "Bo", "Rudename");
    expect_has(admin_json("actions"), "actions.0", "{'command':'rename','account':'Player7'}");

    server_tool("forget", "Player7", "--yes", "--reason", "was Rudename");
    cr_expect_null(file_holding(DATABASE, "Rudename"));
}

Test(moderation, a_grant_shows_in_the_audit_and_brings_a_revoked_award_back)
{
    struct player ann = new_player("Ann");
    admin("grant", GAME, "Ann", "win", "--reason", "lost in a crash", "--operator", "support");
    expect_has(
        inspect("audit", "Ann"), "awards.0",
        "{'key':'win','source':'operator','grantedBy':'support','grantedFor':'lost in a crash'}");
    assert_contains(store_tool("why", "Ann", "win"), "An operator granted it");
    admin_refused("CONFLICT", "", "grant", GAME, "Ann", "win", "--reason", "again");
    admin_refused("UNKNOWN_TITLE", "", "grant", "nowhere", "Ann", "win", "--reason", "again");

    store_tool("revoke", "Ann", "win", "--reason", "a mistake");
    expect_at(ok(&ann, "profile.get", "%s", naming(&ann)), "gamerScore", "0");
    admin("grant", GAME, "Ann", "win", "--reason", "no mistake");
    expect_at(ok(&ann, "profile.get", "%s", naming(&ann)), "gamerScore", "20");
}

Test(moderation, a_reset_takes_one_players_progress_in_one_title_also_after_a_refold)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    struct player elsewhere = signed_in(&ann, OTHER_GAME);
    ok(&ann, "achievements.award", "{'key':'win'}");
    send_rating_ok(&ann, "best", 0, 90);
    send_rating_ok(&elsewhere, "best", 0, 80);
    send_rating_ok(&bo, "best", 0, 70);

    admin("reset-player", GAME, "Ann", "--reason", "asked for");
    expect_at(ok(&ann, "profile.get", "%s", naming(&ann)), "gamerScore", "0");
    send_rating_ok(&ann, "best", 0, 10);
    admin("bounds", GAME, "best", "0", "999");
    expect_text(ratings_on(&bo, "best", 0), "70 10");
    expect_text(ratings_on(&elsewhere, "best", 0), "80");
    expect_at(inspect("audit", "--board", "best"), "ratings.0.unranked", "'reset'");
}

Test(moderation, a_banned_player_is_told_why_and_until_when_and_the_ban_ends_by_itself)
{
    struct player ann = new_player("Ann");
    send_rating_ok(&ann, "best", 0, 90);
    int64_t now = server_time(&ann);
    admin("ban", "Ann", "--reason", "speed hack", "--until", "2h");
    const struct json *told = ok(&stranger, "playlog.signOutReason", "%s", refresh_token_of(&ann));
    expect_at(told, "ban.reason", "'speed hack'");
    cr_expect_lt(llabs(int_at(told, "ban.until") - now - 2 * HOUR), MINUTE);
    expect_text(sorted_at(sign_in_asking(&ann), ""), text("{\"ban\":%s}", sorted_at(told, "ban")));
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s", credentials_of(&ann));
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s",
            changed(credentials_of(&ann), "{'tellBan':true,'password':'only a guess'}"));

    pass_seconds(2 * HOUR - MINUTE);
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s", credentials_of(&ann));
    pass_seconds(2 * MINUTE);
    sign_in_again(&ann);
    expect_text(ratings_on(&ann, "best", 0), "90");
    admin_refused("INVALID_ARGUMENT", "", "ban", "Ann", "--until", "2001-01-01");
    admin_refused("INVALID_ARGUMENT", "", "ban", "Ann", "--until", "soon");
}

Test(moderation, a_ban_that_ends_leaves_the_other_ban_standing)
{
    new_account("Ann");
    struct player bo = new_player("Bo");
    new_account("Cy");
    admin("ban", "Ann", "boards");
    admin("ban", "Ann", "--until", "5m");
    admin("ban", "Cy");
    admin("ban", "Cy", "boards", "--until", "5m");
    pass_seconds(6 * MINUTE);
    ok(&bo, "auth.ping", "{}");
    expect_at(admin_json("account", "Ann"), "ban", "'boards'");
    expect_at(admin_json("account", "Cy"), "ban", "'whole'");
}

Test(moderation, each_action_is_in_the_log_with_who_and_why)
{
    struct player ann = new_player("Ann");
    ok(&ann, "achievements.award", "{'key':'win'}");
    setenv("PLAYLOG_OPERATOR", "night-shift", 1);
    store_tool("revoke", "Ann", "win", "--reason", "edited save");
    admin("ban", "Ann", "boards", "--reason", u8"\u00fc\x1b[2J", "--operator", "lead", "--until",
          "2999-05-17");
    admin("bounds", GAME, "best", "0", "none");
    admin("inspect");
    admin_refused("NOT_FOUND", "", "unban", "Nobody");

    const struct json *log = admin_json("actions", "--limit", "3");
    expect_each(log, "actions", "command", "bounds ban revoke");
    expect_each(log, "actions", "operator", "night-shift lead night-shift");
    expect_at(log, "actions.0.details", "'key=best minimum=0'");
    expect_at(log, "actions.1.details", "'boardsOnly=true until=2999-05-17T00:00Z'");
    expect_has(log, "actions.2",
               "{'title':'" GAME "','account':'Ann','details':'key=win','reason':'edited save'}");
    expect_each(admin_json("actions", "--start", sorted_at(log, "next")), "actions", "command",
                "user provision provision");
    expect_each(admin_json("actions", "Ann"), "actions", "command", "ban revoke user");
    assert_contains(admin("actions"), u8"\u00fc\\x1b[2J");
}

Test(moderation, reports_are_listed_and_closed)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    ok(&bo, "privacy.block", "%s", naming(&ann));
    report(&ann, &bo, "flies through walls");
    report(&bo, &ann, "");
    report(&bo, &ann, "");
    refused("INVALID_ARGUMENT", &ann, "playlog.reportPlayer",
            "{'gamertag':'Ann','kind':'name','text':''}");
    expect_each(admin_json("reports"), "reports", "about", "Ann Bo");

    const struct json *about_bo = admin_json("reports", "Bo");
    expect_has(about_bo, "reports.0",
               "{'from':'Ann','kind':'cheating','text':'flies through walls','title':'" GAME "'}");
    const char *number = sorted_at(about_bo, "reports.0.report");
    admin("close-report", number, "--reason", "banned");
    admin_refused("INVALID_STATE", "", "close-report", number);
    admin_refused("NOT_FOUND", "", "close-report", "1");
    expect_each(admin_json("reports"), "reports", "about", "Ann");
    expect_each(admin_json("reports", "--closed"), "reports", "about", "Bo");
    expect_has(admin_json("actions"), "actions.0", "{'command':'close-report','account':'Bo'}");
}

Test(moderation, one_player_cannot_flood_the_reports)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    const char *again = "{'gamertag':'Bo','kind':'abuse','text':'again'}";
    for (int sent = 0; sent < 32; sent++) {
        if (sent > 0 && sent % 10 == 0) {
            refused("RATE_LIMITED", &ann, "playlog.reportPlayer", "%s", again);
            pass_seconds(DAY);
            sign_in_again(&ann);
        }
        ok(&ann, "playlog.reportPlayer", "%s", again);
    }
    refused("LIMIT_EXCEEDED", &ann, "playlog.reportPlayer", "%s", again);
    sign_in_again(&bo);
    report(&bo, &ann, "spams");
    admin("close-report", sorted_at(admin_json("reports", "Bo"), "reports.0.report"));
    ok(&ann, "playlog.reportPlayer", "%s", again);
}

Test(moderation, an_erasure_takes_the_reasons_and_the_reports_by_and_of_the_person)
{
    struct player erased = new_player("Quillfeather");
    struct player bo = new_player("Bo");
    struct player cy = new_player("Cy");
    report(&erased, &bo, "text-by-them");
    report(&bo, &erased, "text-of-them");
    report(&bo, &cy, "text-of-others");
    admin("grant", GAME, "Quillfeather", "win", "--reason", "reason-of-grant");
    admin("reset-player", GAME, "Quillfeather", "--reason", "reason-of-reset");
    admin("ban", "Quillfeather", "--reason", "reason-of-ban");
    server_tool("forget", "Quillfeather", "--yes", "--reason", "quillFEATHER asked, in ticket 7");

    const char *const *trace =
        WORDS("Quillfeather", "quillFEATHER", "text-by-them", "text-of-them", "reason-of-");
    for (; *trace; trace++)
        cr_expect_null(file_holding(DATABASE, *trace), "%s", *trace);
    expect_each(admin_json("reports"), "reports", "text", "text-of-others");
    const struct json *log = admin_json("actions");
    expect_has(
        log, "actions.0",
        "{'command':'forget','account':'(erased)','reason':'************ asked, in ticket 7'}");
    expect_has(log, "actions.1", "{'command':'ban','account':'(erased)','reason':null}");
}

Test(moderation, a_restore_keeps_what_operators_and_reporters_did_since_the_backup)
{
    struct player ann = new_player("Ann");
    struct player bo = new_player("Bo");
    send_rating_ok(&bo, "best", 0, 70);
    report(&ann, &bo, "before");
    server_tool("backup", "-o", "backup");
    admin("close-report", sorted_at(admin_json("reports"), "reports.0.report"));
    report(&bo, &ann, "after");
    admin("grant", GAME, "Ann", "win", "--reason", "lost");
    admin("reset-player", GAME, "Bo", "--reason", "cheated");
    admin("ban", "Ann", "--reason", "rude", "--until", "1h");
    const char *actions = admin("actions");
    server_stop();
    tool_output("restore", "backup", ON_STORE);
    server_restart();

    expect_text(admin("actions"), actions);
    expect_each(admin_json("reports"), "reports", "text", "after");
    expect_each(admin_json("reports", "--closed"), "reports", "text", "before");
    expect_text(ratings_on(&bo, "best", 0), "");
    expect_at(sign_in_asking(&ann), "ban.reason", "'rude'");
    pass_seconds(HOUR + MINUTE);
    sign_in_again(&ann);
    expect_at(ok(&ann, "profile.get", "%s", naming(&ann)), "gamerScore", "20");
}
