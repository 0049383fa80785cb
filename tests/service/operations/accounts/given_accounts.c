#include "tests/service/operations/accounts/given_accounts.h"

#include <inttypes.h>
#include <sodium.h>

void sign_up_enter(void)
{
    served_enter();
    admin("sign-up", GAME, "open");
}

const char *with_key(int machine)
{
    return text("{'machineKey':'%064d'}", machine);
}

const char *signing_up(int machine, const char *gamertag)
{
    return changed(with_key(machine), text("{'gamertag':'%s'}", gamertag));
}

const char *redeeming(int machine, const char *code)
{
    return changed(with_key(machine), text("{'code':'%s'}", code));
}

struct player player_of(const struct json *credentials)
{
    struct player player = {string_at(credentials, "identity.gamertag"),
                            .id = string_at(credentials, "identity.userId"), .game = GAME};
    take_credentials(&player, credentials);
    return player;
}

struct player signed_up(int machine, const char *gamertag)
{
    return player_of(ok(&stranger, "playlog.signUp", "%s", signing_up(machine, gamertag)));
}

struct key_pair {
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    uint8_t secret_key[crypto_sign_SECRETKEYBYTES];
};

static struct key_pair key_pair(int number)
{
    struct key_pair pair;
    uint8_t seed[crypto_sign_SEEDBYTES] = {(uint8_t)number};
    crypto_sign_seed_keypair(pair.public_key, pair.secret_key, seed);
    return pair;
}

static const char *in_base64(const void *bytes, size_t size, int variant)
{
    char digits[2048];
    return text("%s", sodium_bin2base64(digits, sizeof digits, bytes, size, variant));
}

const char *trust_key(int number, const char *issuer)
{
    struct key_pair pair = key_pair(number);
    write_text(
        "key.pub",
        text("-----BEGIN PUBLIC KEY-----\r\nMCowBQYDK2VwAyEA%s\r\n-----END PUBLIC KEY-----\r\n",
             in_base64(pair.public_key, sizeof pair.public_key, sodium_base64_VARIANT_ORIGINAL)));
    return text("%s", admin("token-key", GAME, issuer, "key.pub"));
}

static const char *token_part(const void *bytes, size_t size)
{
    return in_base64(bytes, size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

const char *sign_token(int key, const char *header, const char *claims)
{
    header = double_quoted(header);
    claims = double_quoted(claims);
    const char *content =
        text("%s.%s", token_part(header, strlen(header)), token_part(claims, strlen(claims)));
    uint8_t signature[crypto_sign_BYTES];
    struct key_pair pair = key_pair(key);
    crypto_sign_detached(signature, NULL, (const uint8_t *)content, strlen(content),
                         pair.secret_key);
    return text("%s.%s", content, token_part(signature, sizeof signature));
}

const char *claims_for(const char *subject, const char *changes)
{
    static int serial;
    int64_t now =
        int_at(ok(&stranger, "playlog.signOutReason", "{'refreshToken':''}"), "serverTime");
    return changed(text("{'iss':'" ISSUER "','aud':'" GAME "','sub':'%s','jti':%d,'iat':%" PRId64
                        ",'exp':%" PRId64 "}",
                        subject, ++serial, now, now + 300),
                   changes);
}

const char *vouching(const char *token, const char *gamertag)
{
    static int attempts;
    const char *arguments = text("{'idToken':'%s','attempt':'%064d'}", token, ++attempts);
    return gamertag ? changed(arguments, text("{'gamertag':'%s'}", gamertag)) : arguments;
}
