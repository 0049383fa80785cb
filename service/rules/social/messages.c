/* `messages.*`. */
#include "service/rules/social/social.h"

#include <stdlib.h>

enum {
    INBOX_MAX = 100,
    RECIPIENTS_MAX = 100,
    HOURLY_MAX = 200,
};

static uint32_t count_sent_lately(const struct call *call)
{
    uint32_t count = 0;
    const struct message_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, message, from, .sender = call->caller))
        count += call->now - it->created < AN_HOUR;
    return count;
}

static enum wire_code check_recipient(const struct call *call, uint32_t number)
{
    const struct event *recipients = ITEMS_OF(call, gamertags);
    const struct account_event *account = NULL;
    REQUIRE(find_account(call, recipients[number].argument.number, &account));
    if (account->gamer == call->caller) return CODE_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < number; i++) {
        if (recipients[i].argument.number == account->gamer) return CODE_INVALID_ARGUMENT;
    }
    REQUIRE(may_contact(call, account->gamer));
    bool is_full = SOME_ROWS(call->tables, message, to, .gamer = account->gamer).count >= INBOX_MAX;
    return is_full ? CODE_LIMIT_EXCEEDED : CODE_OK;
}

static enum wire_code send_message(struct call *call)
{
    uint32_t count = COUNT_IN(call, gamertags);
    if (count_sent_lately(call) + count > HOURLY_MAX) return CODE_RATE_LIMITED;
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(check_recipient(call, i));
    for (uint32_t i = 0; i < count; i++) {
        gamer_id recipient = (gamer_id)ITEMS_OF(call, gamertags)[i].argument.number;
        struct id id = call_draw_id(call);
        uint64_t note = call_keep_note(call, ARG_text, 0);
        PUT(call, message, .id = id_span(&id), .gamer = recipient, .sender = call->caller,
            .note = note, .created = call->now);
        call_hint(call, recipient, TOPIC_MESSAGES);
    }
    json_put_uint(result_key(call, "sent"), count);
    return CODE_OK;
}

static int compare_messages(const void *left, const void *right)
{
    const struct message_event *a = *(const struct message_event *const *)left;
    const struct message_event *b = *(const struct message_event *const *)right;
    if (a->created != b->created) return a->created > b->created ? -1 : 1;
    return span_compare(a->id, b->id);
}

static void result_message(struct call *call, const struct message_event *message)
{
    json_begin_object(&call->json);
    json_put_string(result_key(call, "message"), message->id);
    result_key(call, "sender");
    result_gamertag(call, message->sender);
    result_key(call, "text");
    result_note(call, message->note);
    json_put_int(result_key(call, "created"), message->created);
    json_put_bool(result_key(call, "read"), message->is_read);
    json_end_object(&call->json);
}

static enum wire_code list_messages(struct call *call)
{
    const struct message_event *inbox[INBOX_MAX] = {0};
    const struct message_event *it = NULL;
    uint32_t total = 0;
    uint32_t unread = 0;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, message, to, .gamer = call->caller)) {
        if (total < INBOX_MAX) inbox[total++] = it;
        unread += !it->is_read;
    }
    qsort(inbox, total, sizeof *inbox, compare_messages);

    uint32_t start = COUNT_IN(call, start);
    json_put_uint(result_key(call, "start"), start);
    json_put_uint(result_key(call, "total"), total);
    json_put_uint(result_key(call, "unread"), unread);
    json_begin_array(result_key(call, "messages"));
    for (uint32_t i = start; i < total && i - start < COUNT_IN(call, limit); i++)
        result_message(call, inbox[i]);
    json_end_array(&call->json);
    return CODE_OK;
}

static enum wire_code find_own_message(const struct call *call,
                                       const struct message_event **message)
{
    *message = FIND_ROW(call->tables, message, .id = TEXT_OF(call, message));
    return *message && (*message)->gamer == call->caller ? CODE_OK : CODE_NOT_FOUND;
}

static enum wire_code mark_read(struct call *call)
{
    const struct message_event *found = NULL;
    REQUIRE(find_own_message(call, &found));
    struct message_event message = *found;
    message.is_read = true;
    if (!found->is_read) PUT_BODY(call, message, message);
    return CODE_OK;
}

void delete_message(struct call *call, const struct message_event *message)
{
    REMOVE(call, message, message);
    call_drop_note(call, message->note);
}

static enum wire_code delete_own(struct call *call)
{
    const struct message_event *message = NULL;
    REQUIRE(find_own_message(call, &message));
    delete_message(call, message);
    return CODE_OK;
}

/* clang-format off */
const struct operation message_operations[] = {
    {"messages.send", FOR_ACCOUNTS, RECORDED, NULL, send_message,
     {ACCEPTS(gamertags, TAGS, .min = 1, .max = RECIPIENTS_MAX), ACCEPTS(text, PRIVATE, .max = 256)}},
    {"messages.list", FOR_ACCOUNTS, 0, NULL, list_messages,
     {NUMBER(start, 0, INBOX_MAX), NUMBER(limit, 1, 32)}},
    {"messages.read", FOR_ACCOUNTS, RECORDED, NULL, mark_read, {ID(message)}},
    {"messages.delete", FOR_ACCOUNTS, RECORDED, NULL, delete_own, {ID(message)}},
    END_OF_FAMILY,
};
/* clang-format on */
