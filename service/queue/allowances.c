/* The hourly limits on sign-ups, on wrong codes, and on changes to an account. */
#include "service/queue/dispatcher.h"
#include "service/rules/accounts/sign_ins.h"

enum allowance_kind {
    SIGN_UPS_OF_ADDRESS,
    SIGN_UPS_OF_TITLE,
    CODES_OF_ADDRESS,
    LINK_CODES_OF_TITLE,
    RECOVERY_CODES_OF_TITLE, /* Guesses at the short codes must not hold up a recovery. */
    CHANGES_OF_ACCOUNT,
};

struct allowance {
    struct {
        uint32_t kind;
        uint32_t number; /* It is a title or a gamer, or 0 if there is an address. */
        uint8_t address[ADDRESS_SIZE];
    } key;
    uint32_t limit;
};

struct allowances {
    struct allowance items[2];
    uint32_t count;
};

static struct span key_of(const struct allowance *it)
{
    return (struct span){(const char *)&it->key, sizeof it->key};
}

static struct allowance of_address(enum allowance_kind kind, const struct server_request *request,
                                   uint32_t limit)
{
    struct allowance it = {{.kind = kind}, limit};
    memcpy(it.key.address, request->address, ADDRESS_SIZE);
    return it;
}

static bool is_sign_up(const struct request_context *context)
{
    return context->operation->handle == handle_playlog_sign_up;
}

static struct allowances allowances_of(const struct executor *executor,
                                       const struct server_request *request)
{
    const struct request_context *context = &executor->context;
    const struct rule_limits *limits = &executor->limits;
    struct allowances all = {0};
    if (context->operation->flags & THROTTLED) {
        all.items[all.count++] = (struct allowance){{CHANGES_OF_ACCOUNT, .number = context->caller},
                                                    limits->account_changes};
    } else if (is_sign_up(context)) {
        all.items[all.count++] = of_address(SIGN_UPS_OF_ADDRESS, request, limits->sign_ups);
        all.items[all.count++] = (struct allowance){{SIGN_UPS_OF_TITLE, .number = context->title},
                                                    limits->title_sign_ups};
    } else if (IS_GIVEN(context, code)) {
        bool is_long = NUMBER_OF(context, code) == RECOVERY_CODE_SIZE;
        all.items[all.count++] = of_address(CODES_OF_ADDRESS, request, limits->wrong_codes);
        all.items[all.count++] = (struct allowance){
            {is_long ? RECOVERY_CODES_OF_TITLE : LINK_CODES_OF_TITLE, .number = context->title},
            limits->title_wrong_codes};
    }
    return all;
}

/* A sign-up with a key that the server knows makes no account. */
static bool is_returning(const struct request_context *context)
{
    return is_sign_up(context) && !FAULT_OF(context, machineKey) &&
           FIND_ROW(context->tables, machine_key, .hash = given_key_hash(context));
}

enum wire_code allowances_check(struct dispatcher *dispatcher, const struct server_request *request)
{
    const struct executor *executor = &dispatcher->executor;
    struct allowances all = allowances_of(executor, request);
    if (all.count == 0 || is_returning(&executor->context)) return CODE_OK;
    for (uint32_t i = 0; i < all.count; i++) {
        const struct ttl_entry *entry =
            ttl_cache_find(&dispatcher->allowances, key_of(&all.items[i]));
        int64_t spent = entry && executor->now < entry->ends ? entry->spent : 0;
        if (spent >= all.items[i].limit) return CODE_RATE_LIMITED;
    }
    return CODE_OK;
}

void allowances_spend(struct dispatcher *dispatcher, const struct server_request *request,
                      enum wire_code code, bool has_made_account)
{
    const struct executor *executor = &dispatcher->executor;
    if (is_sign_up(&executor->context) && !has_made_account) return;
    if (IS_GIVEN(&executor->context, code) && code != CODE_AUTHENTICATION_FAILED) return;
    struct allowances all = allowances_of(executor, request);
    for (uint32_t i = 0; i < all.count; i++) {
        struct ttl_entry *entry = ttl_cache_open(&dispatcher->allowances, key_of(&all.items[i]),
                                                 executor->now, executor->now + AN_HOUR);
        if (entry) entry->spent++;
    }
}
