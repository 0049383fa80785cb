#include "service/admin/token_keys.h"

#include "io/system.h"
#include "service/wire/id_token.h"

#include <sodium.h>

enum {
    KEY_FILE_SIZE_MAX = 16 << 10
};

/* DER gives each Ed25519 public key this same start (RFC 8410). */
static const uint8_t der_start[] = {0x30, 0x2a, 0x30, 0x05, 0x06, 0x03,
                                    0x2b, 0x65, 0x70, 0x03, 0x21, 0x00};

static bool read_pem(struct span text, struct digest *key)
{
    struct span label = span_of("-----BEGIN PUBLIC KEY-----");
    size_t start = span_find(text, label);
    if (start == SIZE_MAX) return false;
    start += label.size;
    uint8_t der[sizeof der_start + sizeof key->bytes];
    size_t size = 0;
    const char *end = NULL;
    if (sodium_base642bin(der, sizeof der, text.data + start, text.size - start, " \t\r\n", &size,
                          &end, sodium_base64_VARIANT_ORIGINAL) != 0 ||
        size != sizeof der || memcmp(der, der_start, sizeof der_start) != 0)
        return false;
    memcpy(key->bytes, der + sizeof der_start, sizeof key->bytes);
    return true;
}

static enum wire_code read_key(struct admin_plan *plan, struct span text, struct digest *key)
{
    const char *path = plan->words[2];
    if (span_find(text, span_of("PRIVATE KEY")) != SIZE_MAX)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "%s has a private key, which the server must not get; make the public "
                           "one with \"openssl pkey -pubout\"",
                           json_quote(span_of(path)).text);
    if (read_pem(text, key) && crypto_core_ed25519_is_valid_point(key->bytes)) return CODE_OK;
    return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                       "%s is not an Ed25519 public key in PEM, as \"openssl pkey -pubout\" writes",
                       json_quote(span_of(path)).text);
}

enum wire_code prepare_token_key(struct admin_plan *plan)
{
    struct buffer text = {0};
    struct digest key;
    enum wire_code code = CODE_INVALID_ARGUMENT;
    if (file_read(plan->words[2], KEY_FILE_SIZE_MAX, &text, &plan->cause) == PLAYLOG_OK)
        code = read_key(plan, buffer_span(&text), &key);
    secret_buffer_free(&text);
    REQUIRE(code);
    return PLAN_ADD(plan, plan->command->operation, "issuer", plan->words[1], "key",
                    digest_hex(&key).text);
}

enum wire_code check_token(struct admin_plan *plan, struct executor *executor)
{
    const struct title_event *title = executor_find_title(executor, plan->title);
    if (!title)
        return PLAN_REFUSE(plan, CODE_UNKNOWN_TITLE, "there is no title %s",
                           json_quote(plan->title).text);
    const struct tables *tables = executor_tables(executor);
    struct id_token token;
    const char *fault = id_token_read(span_trim(buffer_span(&plan_last(plan)->bytes)), tables,
                                      title->number, executor->now, &token);
    if (!fault && FIND_ROW(tables, spent_token, .hash = id_span(&token.hash)))
        fault = "it has been used already";
    if (fault)
        return PLAN_REFUSE(plan, CODE_AUTHENTICATION_FAILED, "the token is refused: %s", fault);

    struct json_writer json = json_writer_of(&plan->result, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "subject"), strchr(token.subject, '\n') + 1);
    json_end_object(&json);
    return CODE_OK;
}
