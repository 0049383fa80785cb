/* Commands whose effects belong to one family of operations are tested with that family. */
#include "engine/online/online.h"
#include "tests/service/operations/given.h"

SERVICE_SUITE(service_admin_alone);
COMPANY_SUITE(service_admin);

Test(service_admin_alone, it_creates_the_store_for_a_server_that_starts_later)
{
    expect_text(admin("inspect"), "0\n0\n0\n0");
    expect_text(admin("title", GAME, filler(128)), "");
    struct player early = new_account("Early");
    cr_expect(is_hex(early.id, 32));
    define_achievement("afloat", "{}");
    server_start(NULL);
    sign_in_again(&early);
    ok(&early, "achievements.award", "{'key':'afloat'}");

    server_kill();
    admin("revoke-user", early.username);
    server_restart();
    refused("UNAUTHENTICATED", &early, "auth.ping", "{}");
}

Test(service_admin_alone, a_password_is_the_same_however_an_editor_saved_it)
{
    admin("title", GAME, "Regatta");
    server_start(NULL);
    struct player ann = new_account("Ann");
    ann.password = filler(256);
    for (const char *const *end = WORDS("", "\n", "\r\n", "\rnote\r"); *end; end++) {
        admin_fed(text(u8"\ufeff%s%s", ann.password, *end), "password", ann.username);
        sign_in_again(&ann);
    }
    admin_refused("INVALID_ARGUMENT", text(u8"\ufeff%s", filler(257)), "password", ann.username);
}

Test(service_admin_alone, it_fills_a_store_that_a_running_server_created)
{
    server_start(NULL);
    refused("UNKNOWN_TITLE", &stranger, "auth.ping", "{}");
    admin("title", GAME, "Regatta");
    new_player("Pell");
}

Test(service_admin, an_unknown_command_or_a_wrong_count_is_an_invalid_argument)
{
    admin_refused("INVALID_ARGUMENT", "", "frobnicate");
    admin_refused("INVALID_ARGUMENT", "", "inspect", "more");
    const char *const *command =
        WORDS("title", "title-minimum-version", "user", "privilege", "game-defaults", "achievement",
              "leaderboard", "seed-leaderboard", "asset", "picture", "avatar-catalog", "avatar",
              "inspect-online", "reset-online", "reset-earned", "revoke-user", "expire-access",
              "provision", "password", "ban", "unban", "bounds");
    for (; *command; command++) {
        admin_refused("INVALID_ARGUMENT", "", *command);
        admin_refused("INVALID_ARGUMENT", "", *command, "1", "2", "3", "4", "5");
    }
}

Test(service_admin, a_title_needs_a_new_id_and_a_name)
{
    admin_refused("CONFLICT", "", "title", GAME, "Another name");
    admin_refused("INVALID_ARGUMENT", "", "title", "a b", "Name");
    admin_refused("INVALID_ARGUMENT", "", "title", "new", "");
    admin_refused("INVALID_ARGUMENT", "", "title", "new", filler(129));
    admin("title", "Regatta", "Differs in case");
    admin_refused("NOT_FOUND", "", "title-minimum-version", "nowhere", "1");
    admin_refused("INVALID_ARGUMENT", "", "title-minimum-version", GAME, "1.x");
}

Test(service_admin, an_account_needs_two_free_names_and_a_password)
{
    admin_refused("CONFLICT", "12345678\n", "user", "USER-pell", "Fern");
    admin_refused("CONFLICT", "12345678\n", "user", "fern", "pELL");
    admin_refused("INVALID_ARGUMENT", "12345678\n", "user", "a b", "Fern");
    admin_refused("INVALID_ARGUMENT", "12345678\n", "user", "fern", "a b");
    admin_refused("INVALID_ARGUMENT", "12345678\n", "user", filler(65), "Fern");
    admin_refused("INVALID_ARGUMENT", "12345678\n", "user", "fern", filler(33));
    for (const char *const *input = WORDS("", "1234567\n8\n", filler(257)); *input; input++)
        admin_refused("INVALID_ARGUMENT", *input, "user", "fern", "Fern");

    admin_fed("12345678\nignored\n", "user", "Pell", "user-Pell");
    signed_in(&(struct player){.username = "Pell", .password = "12345678"}, GAME);
    admin_fed(filler(256), "user", filler(64), filler(32));
    signed_in(&(struct player){.username = filler(64), .password = filler(256)}, GAME);
}

Test(service_admin, each_privilege_reaches_its_owner_at_the_next_ping)
{
    const char *const *setting = WORDS("communication", "friends", "profileViewing", "blocked",
                                       "userContent", "friends", "trade", "blocked", "purchase",
                                       "blocked", "premium", "blocked", "purchase", "allowed");
    for (; *setting; setting += 2)
        expect_text(admin("privilege", "USER-PELL", setting[0], setting[1]), "");
    expect_at(ok(&pell, "auth.ping", "{}"), "privileges",
              "{'communication':'friends','profileViewing':'blocked','userContent':'friends',"
              "'trade':false,'purchase':true,'premium':false}");
    admin_refused("INVALID_ARGUMENT", "", "privilege", pell.username, "trade", "friends");
    admin_refused("INVALID_ARGUMENT", "", "privilege", pell.username, "communication", "allowed");
    admin_refused("INVALID_ARGUMENT", "", "privilege", pell.username, "flying", "blocked");
    admin_refused("NOT_FOUND", "", "privilege", "nobody", "trade", "blocked");
}

Test(service_admin, json_input_obeys_the_rules_of_requests)
{
    const char *const *command = WORDS("achievement", GAME, "leaderboard", GAME, "seed-leaderboard",
                                       GAME, "game-defaults", pell.username);
    for (; *command; command += 2) {
        admin_refused("LIMIT_EXCEEDED", "", command[0], command[1]);
        admin_refused("LIMIT_EXCEEDED", text("{}%65535s", ""), command[0], command[1]);
        admin_refused("MALFORMED_MESSAGE", "{'key':", command[0], command[1]);
        admin_refused("MALFORMED_MESSAGE", "{'key':1,'key':1}", command[0], command[1]);
    }
    admin_fed(text("{}%65534s", ""), "game-defaults", pell.username);
}

static void expect_definitions_invalid(const char *command, const char *good,
                                       const char *const *changes)
{
    for (const struct json *it = json_first(parsed(good)); it; it = json_next(it))
        admin_refused("INVALID_ARGUMENT", without(good, json_name(it).data), command, GAME);
    for (; *changes; changes++)
        admin_refused("INVALID_ARGUMENT", changed(good, *changes), command, GAME);
    admin_refused("CONFLICT", good, command, "nowhere");
    admin_fed(good, command, GAME);
    admin_refused("CONFLICT", good, command, GAME);
}

Test(service_admin, an_achievement_needs_a_new_key_and_every_field_in_bounds)
{
    const char *good = achievement_definition("afloat");
    admin("title", OTHER_GAME, "Orchard");
    admin_refused("NOT_FOUND", changed(good, text("{'picture':'%s'}", import_png(OTHER_GAME, 24))),
                  "achievement", GAME);
    expect_definitions_invalid("achievement", good,
                               WORDS("{'key':'a b'}", "{'score':-1}", "{'score':1001}",
                                     "{'display':1}", text("{'name':'%s'}", filler(129)),
                                     text("{'description':'%s'}", filler(1025)),
                                     text("{'howToEarn':'%s'}", filler(1025))));
}

Test(service_admin, a_board_needs_a_new_key_and_mode_and_rules_that_suit_it)
{
    expect_definitions_invalid(
        "leaderboard", board_definition("catch"),
        WORDS("{'key':'a b'}", "{'mode':2147483648}", "{'aggregation':'sum'}", "{'ascending':0}",
              "{'columns':{'a b':'int32'}}", "{'columns':{'Laps':'int8'}}",
              text("{'columns':{%s}}", repeated("'c#':'int32'", ",", 33)),
              "{'key':'BestScoreRecent','ascending':true}", "{'key':'BestTimeRecent'}",
              "{'key':'BestScoreRecent','aggregation':'latest'}"));
}

Test(service_admin, inspect_counts_accounts_titles_tokens_and_awards)
{
    in_other_game(&pell);
    define_achievement("afloat", "{}");
    ok(&pell, "achievements.award", "{'key':'afloat'}");
    expect_text(admin("inspect"), "3\n2\n4\n1");
}

Test(service_admin, a_reset_ends_the_sessions_of_one_title)
{
    struct player elsewhere = in_other_game(&pell);
    const char *kept = host_session(&elsewhere, "{}");
    const char *session = host_session(&pell, "{}");
    invite(&pell, session, &wren);
    invite(&pell, session, &moss);
    join_session(&wren, session);
    join_session(&moss, session);
    for (int i = 0; i < 4; i++)
        relay_ticket(&pell, session);
    expect_text(
        admin("inspect-online", GAME),
        double_quoted(
            "{'invitations':2,'members':3,'relayTickets':4,'senderLimits':1,'sessions':1}"));

    expect_text(admin("reset-online", GAME), "");
    refused("NOT_FOUND", &pell, "sessions.get", "%s", in_session(session));
    snapshot_for(&elsewhere, kept);
    expect_text(
        admin("inspect-online", GAME),
        double_quoted(
            "{'invitations':0,'members':0,'relayTickets':0,'senderLimits':1,'sessions':0}"));
    admin_refused("UNKNOWN_TITLE", "", "inspect-online", "nowhere");
    admin_refused("UNKNOWN_TITLE", "", "reset-online", "nowhere");
}

Test(service_admin, provisioning_creates_a_title_from_its_files_and_later_updates_it)
{
    struct span pixel = online_picture(NULL);
    write_file("title/art/afloat.png", pixel);
    write_quoted("title/GamerServices/Achievements.json",
                 "[{'key':'afloat','score':10,'name':'Afloat','picture':'art/afloat.png'}]");
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'lap','direction':'ascending','keep':'best','minimum':1}]");
    admin("provision", "harbour", "title");
    struct player sailor = signed_in(&pell, "harbour");
    const char *picture =
        string_at(ok(&sailor, "achievements.list", "{}"), "achievements.0.picture");
    expect_at(ok(&sailor, "assets.read", "{'hash':'%s','offset':0,'length':1}", picture), "size",
              "%zu", pixel.size);
    ok(&sailor, "achievements.award", "{'key':'afloat'}");
    expect_has(ok(&sailor, "leaderboards.definition", "{'key':'lap','mode':0}"), "",
               "{'ascending':true,'aggregation':'best','arbitrated':false}");
    submit_rating(&sailor, "lap", 70);
    refused("INVALID_ARGUMENT", &sailor, "leaderboards.game.commit", "%s",
            committing(begin_game(&sailor), row(&sailor, "lap", 0)));

    write_quoted("title/GamerServices/Achievements.json",
                 "[{'key':'afloat','score':15,'name':'Under Way'},{'key':'kraken','score':5}]");
    admin("provision", "harbour", "title");
    expect_each(ok(&sailor, "achievements.list", "{}"), "achievements", "score", "15 5");
    expect_at(ok(&sailor, "achievements.award", "{'key':'afloat'}"), "",
              "{'awarded':false,'name':'Under Way'}");
    expect_at(ok(&sailor, "profile.get", "%s", naming(&sailor)), "gamerScore", "15");
    expect_each(standings(&sailor, "lap"), "entries", "rating", "70");
}

Test(service_admin, provisioning_from_faulty_files_changes_nothing)
{
    const char *const *faulty =
        WORDS("[{'key':'afloat'}]", "[{'key':'a','score':1,'picture':'no.png'}]");
    for (; *faulty; faulty++) {
        write_quoted("title/GamerServices/Achievements.json", *faulty);
        const struct tool_run *run = run_admin("", WORDS("provision", "harbour", "title"));
        cr_expect(run->status == 1 && *run->err, "%s", *faulty);
    }
    refused("UNKNOWN_TITLE", &(struct player){.game = "harbour"}, "auth.ping", "{}");
}
