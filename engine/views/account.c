/* The results of the calls by which a player looks after an account. */
#include "engine/session/remote.h"
#include "engine/views/block.h"
#include "engine/views/views.h"

struct shown_account {
    const struct latest_answer *answer;
    const char *username;
};

static const playlog_account_sign_in *put_sign_in(struct block *block,
                                                  const struct sign_in_row_event *row)
{
    playlog_account_sign_in it = {.method = (playlog_sign_in_method)row->method,
                                  .last_used_ticks = row->last_used,
                                  .is_current = row->is_current};
    it.id = block_text(block, row->id);
    it.title = block_text(block, row->title);
    return block_copy(block, &it, sizeof it);
}

static void build_account(struct block *block, const void *context)
{
    const struct shown_account *shown = context;
    playlog_account *result = block_take(block, 1, sizeof *result);
    const playlog_account_sign_in **sign_ins =
        block_take(block, shown->answer->rows.count, sizeof(void *));
    playlog_account account = {.sign_ins = sign_ins};
    struct decoder rows = decoder_of(buffer_span(&shown->answer->rows.bytes));
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type == EVENT_account_row) {
            account.has_password = row.account_row.has_password;
            account.asks_for_password = row.account_row.asks_for_password;
            account.has_token = row.account_row.has_token;
            account.recovery_codes = row.account_row.recovery_codes;
        } else if (row.type == EVENT_sign_in_row) {
            const playlog_account_sign_in *it = put_sign_in(block, &row.sign_in_row);
            if (sign_ins) sign_ins[account.sign_in_count++] = it;
        }
    }
    const char *unrecorded = account.has_password ? PLAYLOG_SECRET_PLACEHOLDER : "";
    account.username = block_text(block, span_of(shown->username ? shown->username : unrecorded));
    if (result) *result = account;
}

playlog_account *view_own_account(const struct session *session, uint32_t seat,
                                  const char *username)
{
    struct shown_account shown = {remote_latest(session, seat, CALL_GET_ACCOUNT), username};
    return block_build(build_account, &shown);
}

struct shown_codes {
    struct span codes;
    uint32_t count;
};

static void build_codes(struct block *block, const void *context)
{
    const struct shown_codes *shown = context;
    playlog_codes *result = block_take(block, 1, sizeof *result);
    const char **items = block_take(block, shown->count, sizeof(void *));
    struct reader codes = reader_of(shown->codes);
    for (uint32_t i = 0; i < shown->count; i++) {
        struct span code = codes.left > 0 ? get_span(&codes) : span_of(PLAYLOG_SECRET_PLACEHOLDER);
        const char *text = block_text(block, code);
        if (items) items[i] = text;
    }
    if (result) *result = (playlog_codes){shown->count, items};
}

playlog_codes *view_codes(enum service_call request, struct span codes)
{
    uint32_t count = request == CALL_MAKE_LINK_CODE ? 1 : PLAYLOG_RECOVERY_CODES;
    return block_build(build_codes, &(struct shown_codes){codes, count});
}

static void build_text(struct block *block, const void *text)
{
    block_text(block, *(const struct span *)text);
}

char *view_export(struct span json)
{
    if (json.size == 0) json = span_of("{\"items\": []}\n");
    return block_build(build_text, &json);
}
