#include "service/wire/id_token.h"

#include "io/digest.h"
#include "service/wire/argument_reader.h"

#include <sodium.h>
#include <stdio.h>

struct token_parts {
    struct span signed_text; /* It is the first two parts as they came, with their dot. */
    struct json_document header;
    struct json_document claims;
    uint8_t signature[crypto_sign_BYTES];
};

/* Returns the size of the bytes, or 0 unless all of the text is base64url and they fit. */
static size_t decode(struct span text, uint8_t *bytes, size_t room)
{
    size_t size = 0;
    int failure = sodium_base642bin(bytes, room, text.data, text.size, NULL, &size, NULL,
                                    sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return failure ? 0 : size;
}

static bool decode_object(struct span text, struct json_document *document)
{
    uint8_t bytes[PROTOCOL_ID_TOKEN_SIZE_MAX];
    struct span json = {(const char *)bytes, decode(text, bytes, sizeof bytes)};
    return wire_parse(json, document) == CODE_OK && json_is(document->root, JSON_OBJECT);
}

/* Takes the text up to the next dot. Returns false if there is none. */
static bool take_part(struct span *rest, struct span *part)
{
    size_t dot = span_find(*rest, span_of("."));
    if (dot == SIZE_MAX) return false;
    *part = (struct span){rest->data, dot};
    *rest = (struct span){rest->data + dot + 1, rest->size - dot - 1};
    return true;
}

static const char *split(struct span text, struct token_parts *parts)
{
    struct span header;
    struct span claims;
    if (text.size > PROTOCOL_ID_TOKEN_SIZE_MAX) return "it is longer than 4096 bytes";
    if (!take_part(&text, &header) || !take_part(&text, &claims))
        return "it does not have three parts with dots between them";
    parts->signed_text = (struct span){header.data, header.size + 1 + claims.size};
    if (!decode_object(header, &parts->header) || !decode_object(claims, &parts->claims))
        return "its header or its claims are not a JSON object in base64url with no padding";

    struct span algorithm = {0};
    json_get_string(json_member(parts->header.root, "alg"), &algorithm);
    if (!span_equal(algorithm, span_of("EdDSA")) && !span_equal(algorithm, span_of("Ed25519")))
        return "its \"alg\" is not EdDSA";
    if (json_member(parts->header.root, "crit")) return "its header has \"crit\"";
    if (decode(text, parts->signature, sizeof parts->signature) != sizeof parts->signature)
        return "its signature is not 64 bytes in base64url with no padding";
    return NULL;
}

/* An issuer has several keys only while it changes them, so each is tried, and `kid` is ignored. */
static const char *check_signature(const struct token_parts *parts, struct span issuer,
                                   struct walker keys)
{
    const char *fault = "the title has no key for its \"iss\"";
    const struct token_key_event *it = NULL;
    FOR_EACH_ROW (it, keys) {
        struct digest key;
        _Static_assert(sizeof key.bytes == crypto_sign_PUBLICKEYBYTES, "both have 64 hex digits");
        if (!span_equal(it->issuer, issuer) || !digest_parse(it->key, &key)) continue;
        if (crypto_sign_verify_detached(parts->signature, (const uint8_t *)parts->signed_text.data,
                                        parts->signed_text.size, key.bytes) == 0)
            return NULL;
        fault = "none of its issuer's keys has signed it";
    }
    return fault;
}

static bool is_string(const struct json *value, struct span text)
{
    return json_is(value, JSON_STRING) && span_equal(json_text(value), text);
}

static bool has_audience(const struct json *audience, struct span title)
{
    if (!json_is(audience, JSON_ARRAY)) return is_string(audience, title);
    for (const struct json *it = json_first(audience); it; it = json_next(it)) {
        if (is_string(it, title)) return true;
    }
    return false;
}

static const char *check_times(const struct json *claims, double now)
{
    double issued = 0;
    double expires = 0;
    double begins = 0;
    const struct json *not_before = json_member(claims, "nbf");
    if (!json_get_double(json_member(claims, "iat"), &issued) ||
        !json_get_double(json_member(claims, "exp"), &expires) ||
        (not_before && !json_get_double(not_before, &begins)))
        return "its \"iat\" or \"exp\" is missing, or a time is not a number";
    if (expires - issued > ID_TOKEN_SECONDS_MAX) return "it lasts for more than 600 seconds";
    if (now >= expires + ID_TOKEN_LEEWAY_SECONDS) return "it has expired";
    if (issued > now + ID_TOKEN_LEEWAY_SECONDS || begins > now + ID_TOKEN_LEEWAY_SECONDS)
        return "its \"iat\" or \"nbf\" is in the future";
    return NULL;
}

static const char *read_claims(const struct token_parts *parts, const struct tables *tables,
                               uint32_t title, int64_t now, struct id_token *token)
{
    const struct json *claims = parts->claims.root;
    struct span issuer;
    struct span subject;
    if (!json_get_text(json_member(claims, "iss"), ISSUER_SIZE_MAX, &issuer))
        return "it has no \"iss\"";
    const char *fault =
        check_signature(parts, issuer, SOME_ROWS(tables, token_key, of_title, .title = title));
    if (fault) return fault;
    if (!has_audience(json_member(claims, "aud"), FIND_ROW(tables, title, .number = title)->id))
        return "its \"aud\" is not the title's id";
    if (!json_get_text(json_member(claims, "sub"), SUBJECT_SIZE_MAX, &subject) || subject.size == 0)
        return "its \"sub\" is not a string of 1 to 255 bytes";

    (void)snprintf(token->subject, sizeof token->subject, "%.*s\n%.*s", SPAN_PRINT(issuer),
                   SPAN_PRINT(subject));
    token->hash =
        hash_of_secret((struct span){(const char *)parts->signature, sizeof parts->signature});
    return check_times(claims, (double)now);
}

const char *id_token_read(struct span text, const struct tables *tables, uint32_t title,
                          int64_t now, struct id_token *token)
{
    struct token_parts parts = {0};
    const char *fault = split(text, &parts);
    if (!fault) fault = read_claims(&parts, tables, title, now, token);
    json_document_free(&parts.header);
    json_document_wipe(&parts.claims);
    return fault;
}
