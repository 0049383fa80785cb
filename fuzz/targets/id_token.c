/* A studio's token. The input is also signed, as no fuzzer would get past the signature. */
#include "service/wire/id_token.h"

#include "fuzz/targets/targets.h"
#include "io/digest.h"

#include <sodium.h>

enum {
    NOW = 1000
};

static void put_part(struct buffer *out, struct span bytes)
{
    const int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    size_t room = sodium_base64_encoded_len(bytes.size, variant);
    if (out->size > 0) put_byte(out, '.');
    require(buffer_reserve(out, room));
    char *digits = out->data + out->size;
    out->size +=
        strlen(sodium_bin2base64(digits, room, (const uint8_t *)bytes.data, bytes.size, variant));
}

static void add_row(struct tables *tables, struct event row)
{
    require(tables_put(tables, &row));
}

/* Returns whether the token is taken, and checks what it then gives. */
static bool try_token(struct span text, const struct tables *tables)
{
    struct id_token token;
    if (id_token_read(text, tables, 1, NOW, &token)) return false;
    require(strncmp(token.subject, "i\n", 2) == 0 && token.subject[2]);
    return true;
}

/* The input's first line is the header, and the rest is the claims. */
static bool try_signed(struct span input)
{
    struct digest key;
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(key.bytes, secret, (const uint8_t[crypto_sign_SEEDBYTES]){1});
    struct hex digits = digest_hex(&key);
    struct tables *tables = tables_create();
    require(tables != NULL);
    add_row(tables, (struct event){.type = EVENT_title, .title = {1, .id = span_of("g")}});
    add_row(tables, (struct event){.type = EVENT_token_key,
                                   .token_key = {false, 1, span_of(digits.text), span_of("i")}});
    require(!try_token(input, tables));

    struct reader rest = reader_of(input);
    size_t line = span_find(input, span_of("\n"));
    struct buffer token = {0};
    uint8_t signature[crypto_sign_BYTES];
    put_part(&token, get_bytes(&rest, line < rest.left ? line : rest.left));
    put_part(&token, reader_rest(&rest));
    crypto_sign_detached(signature, NULL, (const uint8_t *)token.data, token.size, secret);
    put_part(&token, (struct span){(const char *)signature, sizeof signature});
    bool is_taken = try_token(buffer_span(&token), tables);
    buffer_free(&token);
    tables_free(tables);
    return is_taken;
}

static void run_id_token(struct span input)
{
    try_signed(input);
}

static void put_id_token(struct buffer *out)
{
    put_quoted(out, "{'alg':'EdDSA','typ':'JWT'}\n"
                    "{'iss':'i','aud':['f','g'],'sub':'\\u00e9','iat':990,'nbf':990.5,'exp':1200}");
    require(try_signed(buffer_span(out)));
}

const struct fuzz_target id_token_target = {"id-token", run_id_token, put_id_token};
