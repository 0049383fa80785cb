/* Machine keys, and the list of sign-ins: `playlog.resume`, `playlog.account`, `playlog.endSignIn`.
 */
#include "service/rules/accounts/sign_ins.h"

#include <stdlib.h>

enum {
    KEYS_MAX = 32,
    LISTED_MAX = 64, /* An account has no more token families than keys. */
};

static struct walker keys_of(const struct request_context *context, gamer_id gamer)
{
    return SOME_ROWS(context->tables, machine_key, of_gamer, .gamer = gamer);
}

static const struct family_event *family_of_key(const struct request_context *context,
                                                const struct machine_key_event *key)
{
    return FIND_ROW(context->tables, family, .number = key->family);
}

static const struct machine_key_event *key_of_family(const struct request_context *context,
                                                     gamer_id gamer, uint64_t family)
{
    const struct machine_key_event *it = NULL;
    FOR_EACH_ROW (it, keys_of(context, gamer)) {
        if (it->family == family) return it;
    }
    return NULL;
}

const struct machine_key_event *callers_key(const struct request_context *context)
{
    return key_of_family(context, context->caller, context->event.family);
}

static int64_t key_last_used(const struct request_context *context,
                             const struct machine_key_event *key)
{
    const struct family_event *family = family_of_key(context, key);
    return family ? row_time(context->tables, family) : row_time(context->tables, key);
}

enum wire_code find_given_key(const struct request_context *context,
                              const struct machine_key_event **key)
{
    struct span hash = given_key_hash(context);
    *key = FIND_ROW(context->tables, machine_key, .hash = hash);
    bool is_useless = *key ? (*key)->title != context->title
                           : FIND_ROW(context->tables, key_end, .hash = hash) != NULL;
    return is_useless ? CODE_UNAUTHENTICATED : CODE_OK;
}

void end_key(struct request_context *context, const struct machine_key_event *key,
             playlog_sign_out_reason reason)
{
    if (!key) return;
    end_family(context, family_of_key(context, key), reason);
    PUT(context, key_end, key->hash, reason);
    REMOVE(context, machine_key, key);
}

void sign_in_with_key(struct request_context *context, struct machine_key_event key)
{
    REMOVE(context, family, family_of_key(context, &key));
    key.family = make_room_for_family(context, key.gamer);
    PUT_BODY(context, machine_key, key);
    begin_family(context, key.gamer, key.family);
}

static void make_room_for_key(struct request_context *context, gamer_id gamer)
{
    if (keys_of(context, gamer).count < KEYS_MAX) return;
    const struct machine_key_event *stalest = NULL;
    const struct machine_key_event *it = NULL;
    FOR_EACH_ROW (it, keys_of(context, gamer)) {
        if (!stalest || key_last_used(context, it) < key_last_used(context, stalest)) stalest = it;
    }
    end_key(context, stalest, PLAYLOG_REASON_EXPIRED);
}

void sign_in_with_new_key(struct request_context *context, gamer_id gamer,
                          playlog_sign_in_method method)
{
    make_room_for_key(context, gamer);
    struct id id = draw_id(context);
    sign_in_with_key(context, (struct machine_key_event){.hash = given_key_hash(context),
                                                         .id = id_span(&id),
                                                         .gamer = gamer,
                                                         .title = context->title,
                                                         .method = method,
                                                         .code = TEXT_OF(context, code),
                                                         .created = context->now});
}

enum wire_code handle_playlog_resume(struct request_context *context)
{
    const struct machine_key_event *key = NULL;
    REQUIRE(find_given_key(context, &key));
    if (!key) return CODE_NOT_FOUND;
    REQUIRE(may_sign_in(context, key->gamer));
    sign_in_with_key(context, *key);
    return CODE_OK;
}

/* A ban leaves the keys, as an account with no password could otherwise never come back from it. */
void end_sign_ins(struct request_context *context, gamer_id gamer, playlog_sign_out_reason reason)
{
    const struct family_event *family = NULL;
    FOR_EACH_ROW (family, SOME_ROWS(context->tables, family, of_gamer, .gamer = gamer))
        end_family(context, family, reason);
    if (reason == PLAYLOG_REASON_BANNED) return;
    const struct machine_key_event *key = NULL;
    FOR_EACH_ROW (key, keys_of(context, gamer))
        end_key(context, key, reason);
}

/* A sign-in has a key, a family, or both. */
struct listed_sign_in {
    const struct machine_key_event *key;
    const struct family_event *family;
    struct id id;
    uint32_t title;
    int64_t last_used;
    bool is_current;
};

struct sign_in_list {
    struct listed_sign_in items[LISTED_MAX];
    uint32_t count;
};

static struct id id_of_number(uint64_t number)
{
    struct id id = {0};
    for (size_t at = sizeof id.digits; at-- > 0; number >>= 4)
        id.digits[at] = "0123456789abcdef"[number & 15];
    return id;
}

static int compare_sign_ins(const void *left, const void *right)
{
    const struct listed_sign_in *a = left;
    const struct listed_sign_in *b = right;
    if (a->is_current != b->is_current) return b->is_current - a->is_current;
    if (a->last_used != b->last_used) return a->last_used < b->last_used ? 1 : -1;
    return span_compare(id_span(&a->id), id_span(&b->id));
}

static void add_to_list(const struct request_context *context, struct sign_in_list *list,
                        struct listed_sign_in it)
{
    it.is_current = it.family && it.family->number == context->event.family;
    if (list->count < LISTED_MAX) list->items[list->count++] = it;
}

static void list_sign_ins(const struct request_context *context, struct sign_in_list *list)
{
    list->count = 0;
    const struct machine_key_event *key = NULL;
    FOR_EACH_ROW (key, keys_of(context, context->caller))
        add_to_list(context, list,
                    (struct listed_sign_in){key, family_of_key(context, key), id_of(key->id),
                                            key->title, .last_used = key_last_used(context, key)});
    const struct family_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, family, of_gamer, .gamer = context->caller)) {
        if (key_of_family(context, it->gamer, it->number)) continue;
        add_to_list(context, list,
                    (struct listed_sign_in){NULL, it, id_of_number(it->number), it->title,
                                            .last_used = row_time(context->tables, it)});
    }
    qsort(list->items, list->count, sizeof *list->items, compare_sign_ins);
}

static void result_sign_in(struct request_context *context, const struct listed_sign_in *it)
{
    const struct title_event *title = FIND_ROW(context->tables, title, .number = it->title);
    uint32_t method = it->key ? it->key->method % sign_in_method_words.count : PLAYLOG_METHOD_LOGIN;
    json_begin_object(&context->json);
    json_put_string(result_key(context, "signIn"), id_span(&it->id));
    json_put_string(result_key(context, "title"), title ? title->name : span_of(""));
    json_put_text(result_key(context, "method"), sign_in_method_words.words[method]);
    json_put_int(result_key(context, "lastUsed"), it->last_used);
    json_put_bool(result_key(context, "current"), it->is_current);
    json_end_object(&context->json);
}

static uint32_t count_recovery_codes(const struct request_context *context)
{
    return SOME_ROWS(context->tables, recovery_code, of_gamer, .gamer = context->caller).count;
}

void result_ways_in(struct request_context *context)
{
    const struct account_event *account = account_of(context, context->caller);
    result_note(context, "username", account->username_note);
    json_put_bool(result_key(context, "hasPassword"), has_password(context, account));
    json_put_bool(result_key(context, "hasToken"), has_subject(context, context->caller));
    json_put_uint(result_key(context, "recoveryCodes"), count_recovery_codes(context));
    struct sign_in_list list;
    list_sign_ins(context, &list);
    json_begin_array(result_key(context, "signIns"));
    for (uint32_t i = 0; i < list.count; i++)
        result_sign_in(context, &list.items[i]);
    json_end_array(&context->json);
}

enum wire_code handle_playlog_account(struct request_context *context)
{
    result_ways_in(context);
    json_put_bool(result_key(context, "asksForPassword"), asks_for_password(context));
    return CODE_OK;
}

void end_other_sign_ins(struct request_context *context, playlog_sign_out_reason reason)
{
    const struct machine_key_event *key = NULL;
    FOR_EACH_ROW (key, keys_of(context, context->caller)) {
        if (key->family != context->event.family) end_key(context, key, reason);
    }
    const struct family_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, family, of_gamer, .gamer = context->caller)) {
        if (it->number != context->event.family) end_family(context, it, reason);
    }
}

static bool has_other_way_in(const struct request_context *context)
{
    return has_password(context, account_of(context, context->caller)) ||
           has_subject(context, context->caller) || count_recovery_codes(context) > 0 ||
           keys_of(context, context->caller).count > 1;
}

enum wire_code handle_playlog_end_sign_in(struct request_context *context)
{
    if (!IS_GIVEN(context, signIn)) {
        end_other_sign_ins(context, PLAYLOG_REASON_PLAYER);
        return CODE_OK;
    }
    struct sign_in_list list;
    list_sign_ins(context, &list);
    for (const struct listed_sign_in *it = list.items; it < list.items + list.count; it++) {
        if (!span_equal(id_span(&it->id), TEXT_OF(context, signIn))) continue;
        if (it->is_current && !has_other_way_in(context)) return CODE_INVALID_STATE;
        if (it->key)
            end_key(context, it->key, PLAYLOG_REASON_PLAYER);
        else
            end_family(context, it->family, PLAYLOG_REASON_PLAYER);
        return CODE_OK;
    }
    return CODE_NOT_FOUND;
}
