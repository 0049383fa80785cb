/* The operations by which players make their accounts and look after them. */
#include "tests/recovery/search.h"
#include "tests/service/operations/accounts/given_accounts.h"

#include <unistd.h>

#define LOGIN "{'username':'wren','newPassword':'first password'}"

SIGN_UP_SUITE(service_sign_up);

#define sign_up_refused(code, machine, gamertag) \
    refused((code), &stranger, "playlog.signUp", "%s", signing_up((machine), (gamertag)))
#define code_refused(answer, machine, code) \
    refused((answer), &stranger, "playlog.redeemCode", "%s", redeeming((machine), (code)))

static const char *new_code(const struct player *player, const char *operation)
{
    return string_at(ok(player, operation, "{}"), "codes.0");
}

static struct player redeemed(int machine, const char *code)
{
    return player_of(ok(&stranger, "playlog.redeemCode", "%s", redeeming(machine, code)));
}

static struct player resumed(int machine)
{
    return player_of(ok(&stranger, "playlog.resume", "%s", with_key(machine)));
}

static struct player logged_in(const char *username, const char *password)
{
    return player_of(
        ok(&stranger, "auth.login", "{'username':'%s','password':'%s'}", username, password));
}

static const char *code_from(const char *source, const char *operation, const char *arguments)
{
    struct raw_connection connection = server_connect(source);
    const char *code =
        post_on(&connection, span_of(envelope(&stranger, operation, arguments))).code;
    raw_close(&connection);
    return code;
}

Test(service_sign_up, it_is_closed_in_a_title_until_the_operator_opens_it)
{
    admin("title", OTHER_GAME, "Orchard");
    struct player elsewhere = {.game = OTHER_GAME};
    refused("NOT_AUTHORIZED", &elsewhere, "playlog.signUp", "%s", signing_up(1, "Wren"));
    signed_up(1, "Wren");
    refused("UNAUTHENTICATED", &elsewhere, "playlog.resume", "%s", with_key(1));
    refused_with_each("INVALID_ARGUMENT", &stranger, "playlog.signUp", signing_up(2, "Moss"),
                      "{'machineKey':'short'}", "{'gamertag':''}", "{'gamertag':'-Moss'}",
                      "{'gamertag':'Moss Ash'}", text("{'gamertag':'%s'}", filler(33)),
                      "{'password':'unlisted'}");
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "{'username':'','password':''}");
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login",
            "{'username':'lost-Wren','password':''}");
    assert_contains(run_admin("a password", WORDS("password", "Wren"))->err, "recovery-code");
}

Test(service_sign_up, a_code_works_once_however_it_is_typed_and_no_file_has_it)
{
    struct player owner = signed_up(1, "Wren");
    const char *replaced = new_code(&owner, "playlog.makeLinkCode");
    const char *code = new_code(&owner, "playlog.makeLinkCode");
    code_refused("AUTHENTICATION_FAILED", 2, replaced);
    char typed[16] = " ";
    for (size_t i = 0; code[i]; i++)
        typed[i + 1] = (char)(code[i] == '-' ? ' ' : code[i] == '0' ? 'O' : ascii_lower(code[i]));
    expect_text(redeemed(2, typed).id, owner.id);
    expect_text(redeemed(2, code).id, owner.id);
    code_refused("AUTHENTICATION_FAILED", 3, code);

    code = new_code(&owner, "playlog.makeLinkCode");
    pass_seconds(10 * MINUTE + 1);
    code_refused("AUTHENTICATION_FAILED", 3, code);
    replaced = new_code(&owner, "playlog.makeRecoveryCodes");
    code = text("%s", admin("recovery-code", "Wren"));
    code_refused("AUTHENTICATION_FAILED", 3, replaced);
    server_restart();
    expect_text(redeemed(3, code).id, owner.id);
    code_refused("AUTHENTICATION_FAILED", 4, code);
    for (const char *const *secret = WORDS(code, replaced, text("%064d", 1)); *secret; secret++)
        cr_expect_null(file_holding(DATABASE, *secret), "%s", *secret);
}

Test(service_sign_up, sign_ups_have_limits_by_address_and_by_title)
{
    server_start_with("--sign-ups-per-hour", "2", "--title-sign-ups-per-hour", "3");
    signed_up(1, "Ann");
    sign_up_refused("CONFLICT", 2, "ann");
    signed_up(2, "Bo");
    sign_up_refused("RATE_LIMITED", 3, "Cy");
    signed_up(1, "Ann");
    expect_text(code_from("127.0.0.2", "playlog.signUp", signing_up(3, "Cy")), "OK");
    expect_text(code_from("127.0.0.3", "playlog.signUp", signing_up(4, "Di")), "RATE_LIMITED");
    pass_seconds(HOUR);
    signed_up(4, "Di");
}

Test(service_sign_up, past_its_limit_a_right_code_gets_the_answer_of_a_wrong_one)
{
    server_start_with("--wrong-codes-per-hour", "2", "--title-wrong-codes-per-hour", "3");
    struct player owner = signed_up(1, "Wren");
    const char *code = new_code(&owner, "playlog.makeLinkCode");
    code_refused("AUTHENTICATION_FAILED", 2, "AAA-AAA-AAA");
    code_refused("AUTHENTICATION_FAILED", 2, "no code at all");
    code_refused("RATE_LIMITED", 2, "AAA-AAA-AAA");
    code_refused("RATE_LIMITED", 2, code);
    expect_text(code_from("127.0.0.2", "playlog.redeemCode", redeeming(2, "AAA-AAA-AAA")),
                "AUTHENTICATION_FAILED");
    expect_text(code_from("127.0.0.3", "playlog.redeemCode", redeeming(2, code)), "RATE_LIMITED");
    code = new_code(&owner, "playlog.makeRecoveryCodes");
    expect_text(code_from("127.0.0.3", "playlog.redeemCode", redeeming(2, code)), "OK");
}

Test(service_sign_up, reserved_and_barred_names_are_as_unavailable_as_taken_ones)
{
    admin("reserve-name", "Admin");
    admin("bar-name", "bilge");
    for (const char *const *name = WORDS("admin", "Ad_m1n", "xB1LG3x"); *name; name++)
        sign_up_refused("CONFLICT", 1, *name);
    struct player owner = signed_up(1, "Badminton");
    refused("CONFLICT", &owner, "playlog.setGamertag", "{'gamertag':'ADMIN'}");
    refused("CONFLICT", &owner, "playlog.setDisplayName", "{'displayName':'B i l g e rat'}");
    expect_has(json_of(span_of(admin("sign-up-rules", GAME, "--json"))), "",
               "{'signUp':'open','reserved':['Admin'],'barred':['bilge']}");
    new_account("Admin");
    admin("release-name", "BILGE");
    signed_up(2, "Bilge");
    assert_contains(run_admin("", WORDS("bar-name", "..."))->err, "needs a letter");
}

Test(service_sign_up, a_former_gamertag_stays_with_its_account_until_that_is_erased)
{
    struct player owner = signed_up(1, "Quill");
    struct player other = signed_up(2, "Moss");
    define_board("catch", "{}");
    submit_rating(&owner, "catch", 7);
    befriend(&owner, &other);
    for (const char *const *name = WORDS("QUILL", "Inkwell", "Quill", "Nibs"); *name; name++)
        expect_at(ok(&owner, "playlog.setGamertag", "{'gamertag':'%s'}", *name), "gamertag", "'%s'",
                  *name);
    refused("LIMIT_EXCEEDED", &owner, "playlog.setGamertag", "{'gamertag':'Blot'}");
    refused("CONFLICT", &other, "playlog.setGamertag", "{'gamertag':'inkwell'}");

    for (int restarts = 0; restarts < 2; restarts++) {
        expect_each(standings(&other, "catch"), "entries", "gamertag", "Nibs");
        expect_each(friends_of(&other), "", "gamertag", "Nibs");
        expect_at(ok(&other, "gamer.lookup", "{'gamertag':'Inkwell'}"), "gamertag", "'Nibs'");
        admin("bounds", GAME, "catch", text("%d", restarts), "none"); /* It causes a refold. */
        server_restart();
    }
    server_tool("forget", "Inkwell", "--yes");
    for (const char *const *name = WORDS("Quill", "QUILL", "Inkwell", "Nibs"); *name; name++)
        cr_expect_null(file_holding(DATABASE, *name), "%s", *name);
    signed_up(3, "Inkwell");
    sign_up_refused("UNAUTHENTICATED", 1, "Nibs");
}

Test(service_sign_up, changing_a_login_needs_the_password_and_guesses_are_limited)
{
    struct player owner = signed_up(1, "Wren");
    struct player second = redeemed(2, new_code(&owner, "playlog.makeLinkCode"));
    refused("INVALID_ARGUMENT", &owner, "playlog.setLogin", "{'username':'wren'}");
    refused("INVALID_ARGUMENT", &owner, "playlog.setLogin", "{'newPassword':'first password'}");
    refused_with_each("INVALID_ARGUMENT", &owner, "playlog.setLogin", LOGIN,
                      "{'newPassword':'short'}", "{'username':'has space'}");
    refused("CONFLICT", &owner, "playlog.setLogin", "%s",
            changed(LOGIN, text("{'username':'%s'}", new_account("Moss").username)));
    struct player retrying = with_request_id(&owner, "once");
    ok(&retrying, "playlog.setLogin", LOGIN);
    ok(&retrying, "playlog.setLogin", LOGIN);
    ok(&second, "auth.ping", "{}");

    refused("AUTHENTICATION_FAILED", &second, "playlog.setLogin", "{'username':'other'}");
    ok(&owner, "playlog.setLogin",
       "{'username':'other','newPassword':'next password','password':'first password'}");
    refused("UNAUTHENTICATED", &second, "auth.ping", "{}");
    refused("UNAUTHENTICATED", &stranger, "playlog.resume", "%s", with_key(2));
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login",
            "{'username':'wren','password':'next password'}");
    expect_text(logged_in("OTHER", "next password").id, owner.id);

    server_start_with("--wrong-passwords-per-minute", "1", "--account-changes-per-hour", "1");
    refused("AUTHENTICATION_FAILED", &owner, "playlog.deleteAccount", "{'password':'a guess'}");
    refused("RATE_LIMITED", &owner, "playlog.deleteAccount", "{'password':'next password'}");
    ok(&owner, "playlog.makeLinkCode", "{}");
    refused("RATE_LIMITED", &owner, "playlog.makeLinkCode", "{}");
    cr_expect_null(file_holding(DATABASE, "next password"));
}

Test(service_sign_up, a_restore_keeps_all_that_players_have_done_since_the_backup)
{
    struct player early = signed_up(1, "Ann");
    const char *spent = new_code(&early, "playlog.makeRecoveryCodes");
    const char *old_key = trust_key(1, ISSUER);
    admin("reserve-name", "Admin");
    server_tool("backup", "-o", "backup");

    redeemed(2, spent);
    ok(&early, "playlog.setGamertag", "{'gamertag':'Anna'}");
    ok(&early, "playlog.setLogin", LOGIN);
    struct player late = signed_up(3, "Bo");
    ok(&late, "playlog.setGamertag", "{'gamertag':'Bob'}");
    const char *unspent = new_code(&late, "playlog.makeRecoveryCodes");
    trust_key(2, ISSUER);
    ok(&late, "playlog.linkToken", "{'idToken':'%s'}",
       sign_token(2, "{'alg':'EdDSA'}", claims_for("s", "{}")));
    admin("token-key-remove", GAME, old_key);
    admin("release-name", "Admin");
    admin("bar-name", "bilge");
    const char *rules = text("%s", admin("sign-up-rules", GAME));

    for (int restores = 0; restores < 2; restores++) {
        server_stop();
        expect_has(tool_json("restore", "backup", "--store", DATABASE), "", "{'newAccounts':1}");
        server_restart();
    }
    expect_text(admin("sign-up-rules", GAME), rules);
    expect_at(ok(&late, "gamer.lookup", "{'gamertag':'Ann'}"), "gamertag", "'Anna'");
    expect_at(ok(&early, "gamer.lookup", "{'gamertag':'Bo'}"), "gamertag", "'Bob'");
    expect_text(logged_in("wren", "first password").id, early.id);
    expect_text(resumed(2).id, early.id);
    expect_text(resumed(3).id, late.id);
    code_refused("AUTHENTICATION_FAILED", 4, spent);
    expect_text(redeemed(4, unspent).id, late.id);
    const char *token = sign_token(2, "{'alg':'Ed25519'}", claims_for("s", "{}"));
    expect_text(player_of(ok(&stranger, "playlog.redeemToken", "%s", vouching(token, NULL))).id,
                late.id);
}

Test(service_sign_up, a_deletion_is_finished_after_a_crash_and_in_a_replaced_store)
{
    server_tool("backup", "-o", "backup");
    struct player owner = signed_up(1, "Quillfeather");
    server_stop();
    tool_output("restore", "backup", "--store", DATABASE);
    server_restart();
    ok(&owner, "playlog.deleteAccount", "{}");
    server_kill();
    server_restart();
    for (int tries = 0; file_holding(DATABASE, "Quillfeather"); tries++) {
        cr_assert_lt(tries, 2400);
        usleep(50000);
    }
    server_stop();
    cr_expect_null(file_holding(DATABASE, owner.id));
    cr_expect_null(file_holding(DATABASE "-replaced-1", "Quillfeather"));
}

Test(service_sign_up, compacting_finishes_a_deletion_in_a_replaced_store_too)
{
    server_tool("backup", "-o", "backup");
    struct player early = signed_up(1, "Earlybird");
    struct player owner = signed_up(2, "Quillfeather");
    server_stop();
    tool_output("restore", "backup", "--store", DATABASE);
    server_restart();
    /* The first deletion keeps the server's own eraser from the second. */
    ok(&early, "playlog.deleteAccount", "{}");
    ok(&owner, "playlog.deleteAccount", "{}");
    server_kill();
    tool_output("compact", "--store", DATABASE);
    cr_expect_null(file_holding(DATABASE, "Quillfeather"));
    cr_expect_null(file_holding(DATABASE "-replaced-1", "Quillfeather"));
}
