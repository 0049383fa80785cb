/* A studio vouches for its players with signed tokens. */
#include "tests/recovery/search.h"
#include "tests/service/operations/accounts/given_accounts.h"

#include <inttypes.h>

#define HEADER "{'alg':'EdDSA','typ':'JWT'}"

static const char *first_key;

/* Sign-up stays closed. */
static void enter(void)
{
    served_enter();
    first_key = trust_key(1, ISSUER);
}

SERVICE_SUITE_FROM(service_id_tokens, enter);

static const char *token_for(const char *subject)
{
    return sign_token(1, HEADER, claims_for(subject, "{}"));
}

static struct player vouched(const char *token, const char *gamertag)
{
    return player_of(ok(&stranger, "playlog.redeemToken", "%s", vouching(token, gamertag)));
}

static void expect_refused(const char *token, const char *cause)
{
    refused("AUTHENTICATION_FAILED", &stranger, "playlog.redeemToken", "%s",
            vouching(token, "Moss"));
    assert_contains(run_admin(token, WORDS("check-token", GAME))->err, cause);
}

Test(service_id_tokens, a_subject_has_one_account_and_a_token_works_once)
{
    const char *token = token_for("store:765");
    expect_text(admin_fed(token, "check-token", GAME), "store:765");
    expect_text(admin_fed(text("%s\n", token), "check-token", GAME), "store:765");
    expect_text(admin_fed(text("\ufeff%s\r\n", token), "check-token", GAME), "store:765");
    refused("NOT_FOUND", &stranger, "playlog.redeemToken", "%s", vouching(token, NULL));
    const char *attempt = vouching(token, "Wren");
    struct player made = player_of(ok(&stranger, "playlog.redeemToken", "%s", attempt));
    expect_text(player_of(ok(&stranger, "playlog.redeemToken", "%s", attempt)).id, made.id);
    expect_refused(token, "used already");

    server_restart();
    expect_text(vouched(token_for("store:765"), "Moss").gamertag, "Wren");
    refused("CONFLICT", &stranger, "playlog.redeemToken", "%s",
            vouching(token_for("STORE:765"), "Wren"));
    trust_key(2, "another");
    const char *claims = claims_for("store:765", "{'iss':'another','aud':['a','" GAME "']}");
    expect_text(vouched(sign_token(2, HEADER, claims), "Moss").gamertag, "Moss");
    cr_expect_null(file_holding(DATABASE, strrchr(token, '.') + 1));
}

Test(service_id_tokens, each_fault_gets_one_answer_and_the_operator_is_told_which)
{
    int64_t now = int_at(parsed(claims_for("s", "{}")), "iat");
    const char *const faults[][2] = {
        {"{'aud':'" OTHER_GAME "'}", "aud"},
        {"{'iss':'another'}", "no key for"},
        {"{'sub':''}", "sub"},
        {"{'sub':765}", "sub"},
        {"{'exp':'never'}", "exp"},
        {text("{'exp':%" PRId64 "}", now + 900), "more than 600 seconds"},
        {text("{'iat':%" PRId64 ",'exp':%" PRId64 "}", now - 400, now - 100), "expired"},
        {text("{'iat':%" PRId64 ",'exp':%" PRId64 "}", now + DAY, now + DAY), "future"},
        {text("{'nbf':%" PRId64 "}", now + DAY), "future"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect_refused(sign_token(1, HEADER, claims_for("s", faults[i][0])), faults[i][1]);
    const char *claims = claims_for("s", "{}");
    expect_refused(sign_token(2, HEADER, claims), "has signed it");
    expect_refused(sign_token(1, "{'alg':'none'}", claims), "alg");
    expect_refused(sign_token(1, "{'alg':'EdDSA','crit':['b64']}", claims), "crit");
    expect_refused("one.two", "three parts");
    expect_refused(filler(5000), "longer than");
}

Test(service_id_tokens, keys_are_changed_without_a_gap)
{
    struct player made = vouched(token_for("s"), "Wren");
    trust_key(2, ISSUER);
    expect_text(vouched(token_for("s"), NULL).id, made.id);
    admin("token-key-remove", GAME, first_key);
    expect_refused(token_for("s"), "has signed it");
    expect_text(vouched(sign_token(2, HEADER, claims_for("s", "{}")), NULL).id, made.id);

    assert_contains(run_admin("", WORDS("token-key", GAME, ISSUER, PRIVATE_KEY))->err,
                    "has a private key");
    assert_contains(run_admin("", WORDS("token-key", GAME, ISSUER, CERTIFICATE))->err,
                    "not an Ed25519 public key");
    cr_expect_eq(count_at(json_of(span_of(admin("sign-up-rules", GAME, "--json"))), "tokenKeys"),
                 1);
}

Test(service_id_tokens, a_subject_can_be_linked_to_an_account_and_goes_with_it)
{
    struct player owner = new_player("Wren");
    struct player other = vouched(token_for("taken"), "Moss");
    const char *linking = text("{'idToken':'%s'}", token_for("subject-of-wren"));
    const char *password = text("{'password':'%s'}", owner.password);
    refused("AUTHENTICATION_FAILED", &owner, "playlog.linkToken", "%s", linking);
    ok(&owner, "playlog.linkToken", "%s", changed(linking, password));
    refused("INVALID_STATE", &other, "playlog.linkToken", "{'idToken':'%s'}",
            token_for("subject-of-wren"));
    expect_text(vouched(token_for("subject-of-wren"), NULL).id, owner.id);

    server_tool("forget", "Wren", "--yes");
    cr_expect_null(file_holding(DATABASE, "subject-of-wren"));
    refused("NOT_FOUND", &stranger, "playlog.redeemToken", "%s",
            vouching(token_for("subject-of-wren"), NULL));
    cr_expect_str_neq(vouched(token_for("subject-of-wren"), "Wren").id, owner.id);
}
