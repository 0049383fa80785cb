/* Handles the operations that make link codes and recovery codes, and the one that spends them. */
#include "service/rules/accounts/sign_ins.h"

/* Draws a code, adds it to the result in groups that are easy to copy, and returns its hash. */
static struct id result_new_code(struct request_context *context, uint32_t size, uint32_t group)
{
    struct secret code = draw_code(context, size);
    char text[2 * RECOVERY_CODE_SIZE];
    size_t used = 0;
    for (uint32_t i = 0; i < size; i++) {
        if (i > 0 && i % group == 0) text[used++] = '-';
        text[used++] = code.digits[i];
    }
    json_put_string(&context->json, (struct span){text, used});
    return code.hash;
}

enum wire_code handle_playlog_make_link_code(struct request_context *context)
{
    json_begin_array(result_key(context, "codes"));
    struct id hash = result_new_code(context, LINK_CODE_SIZE, 3);
    json_end_array(&context->json);
    PUT(context, link_code, .gamer = context->caller, .hash = id_span(&hash),
        .family = context->event.family);
    json_put_int(result_key(context, "expires"), context->now + PROTOCOL_LINK_CODE_SECONDS);
    return CODE_OK;
}

void make_recovery_codes(struct request_context *context, gamer_id gamer, uint32_t count)
{
    REMOVE_ALL(context, recovery_code, of_gamer, .gamer = gamer);
    json_begin_array(result_key(context, "codes"));
    for (uint32_t i = 0; i < count; i++) {
        struct id hash = result_new_code(context, RECOVERY_CODE_SIZE, 5);
        PUT(context, recovery_code, .hash = id_span(&hash), .gamer = gamer);
    }
    json_end_array(&context->json);
}

enum wire_code handle_playlog_make_recovery_codes(struct request_context *context)
{
    make_recovery_codes(context, context->caller, PROTOCOL_RECOVERY_CODES);
    return CODE_OK;
}

static const struct link_code_event *live_link_code(const struct request_context *context,
                                                    struct span hash)
{
    const struct link_code_event *code =
        first_row(SOME_ROWS(context->tables, link_code, by_hash, .hash = hash));
    bool is_live = code && live_family(context->tables, code->family, context->now) &&
                   context->now - row_time(context->tables, code) < PROTOCOL_LINK_CODE_SECONDS;
    return is_live ? code : NULL;
}

/* A code that is wrong, spent, too old or a banned account's gets one and the same answer. */
enum wire_code handle_playlog_redeem_code(struct request_context *context)
{
    struct span hash = TEXT_OF(context, code);
    const struct machine_key_event *key = NULL;
    REQUIRE(find_given_key(context, &key));
    if (key && span_equal(key->code, hash)) {
        REQUIRE(may_sign_in(context, key->gamer));
        sign_in_with_key(context, *key);
        return CODE_OK;
    }

    const struct link_code_event *link = live_link_code(context, hash);
    const struct recovery_code_event *recovery =
        FIND_ROW(context->tables, recovery_code, .hash = hash);
    if (!link && !recovery) return CODE_AUTHENTICATION_FAILED;
    gamer_id gamer = link ? link->gamer : recovery->gamer;
    REQUIRE(may_sign_in(context, gamer));
    if (key) return CODE_UNAUTHENTICATED;
    REMOVE(context, link_code, link);
    REMOVE(context, recovery_code, recovery);
    sign_in_with_new_key(context, gamer,
                         link ? PLAYLOG_METHOD_LINK_CODE : PLAYLOG_METHOD_RECOVERY_CODE);
    return CODE_OK;
}
