/* Handles `messages.*`. */
#include "service/rules/social/social.h"

#include <stdlib.h>

enum {
    HOURLY_MAX = 200,
    SENDERS_SHARE = 10, /* A sender may have this many in an inbox, however full that is. */
};

static uint32_t count_sent_lately(const struct request_context *context)
{
    uint32_t count = 0;
    const struct message_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, message, from, .sender = context->caller))
        count += row_age(context->tables, it, it->created, context->now) < AN_HOUR;
    return count;
}

static bool has_room_for_caller(const struct request_context *context, gamer_id recipient)
{
    struct walker inbox = SOME_ROWS(context->tables, message, to, .gamer = recipient);
    if (inbox.count < PROTOCOL_INBOX_MAX) return true;
    uint32_t own = 0;
    const struct message_event *it = NULL;
    FOR_EACH_ROW (it, inbox)
        own += it->sender == context->caller;
    return own < SENDERS_SHARE;
}

static enum wire_code check_recipient(const struct request_context *context, uint32_t number)
{
    const struct event *recipients = ITEMS_OF(context, gamertags);
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, recipients[number].argument.number, &account));
    if (account->gamer == context->caller) return CODE_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < number; i++) {
        if (recipients[i].argument.number == account->gamer) return CODE_INVALID_ARGUMENT;
    }
    REQUIRE(may_contact(context, account->gamer));
    return has_room_for_caller(context, account->gamer) ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

enum wire_code handle_messages_send(struct request_context *context)
{
    uint32_t count = COUNT_IN(context, gamertags);
    if (count_sent_lately(context) + count > HOURLY_MAX) return CODE_RATE_LIMITED;
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(check_recipient(context, i));
    for (uint32_t i = 0; i < count; i++) {
        gamer_id recipient = (gamer_id)ITEMS_OF(context, gamertags)[i].argument.number;
        struct id id = draw_id(context);
        uint64_t note = keep_note(context, ARG_text, 0);
        PUT(context, message, .id = id_span(&id), .gamer = recipient, .sender = context->caller,
            .note = note, .created = context->now);
        send_hint(context, recipient, TOPIC_MESSAGES);
    }
    json_put_uint(result_key(context, "sent"), count);
    return CODE_OK;
}

/* `created` is corrected for an error of the server's clock. */
struct dated_message {
    const struct message_event *row;
    int64_t created;
};

/* The number of a message's note is the position at which it was sent. */
static struct dated_message dated(const struct request_context *context,
                                  const struct message_event *row)
{
    playlog_ticks shift = server_clock_jump_at(tables_clock(context->tables), row->note).shift;
    return (struct dated_message){row, row->created + shift / PLAYLOG_TICKS_PER_SECOND};
}

static int compare_messages(const void *left, const void *right)
{
    const struct dated_message *a = left;
    const struct dated_message *b = right;
    if (a->created != b->created) return a->created > b->created ? -1 : 1;
    return span_compare(a->row->id, b->row->id);
}

static void result_message(struct request_context *context, struct dated_message it)
{
    const struct message_event *message = it.row;
    json_begin_object(&context->json);
    json_put_string(result_key(context, "message"), message->id);
    result_gamertag(context, "sender", message->sender);
    result_note(context, "text", message->note);
    json_put_int(result_key(context, "created"), it.created);
    json_put_bool(result_key(context, "read"), message->is_read);
    json_end_object(&context->json);
}

/* The protocol's inbox has the newest messages. Any others show once those are deleted. */
enum wire_code handle_messages_list(struct request_context *context)
{
    struct walker rows = SOME_ROWS(context->tables, message, to, .gamer = context->caller);
    struct dated_message *inbox = calloc((size_t)rows.count + 1, sizeof *inbox);
    if (!inbox) return CODE_INTERNAL_ERROR;
    const struct message_event *it = NULL;
    uint32_t total = 0;
    FOR_EACH_ROW (it, rows)
        inbox[total++] = dated(context, it);
    qsort(inbox, total, sizeof *inbox, compare_messages);
    if (total > PROTOCOL_INBOX_MAX) total = PROTOCOL_INBOX_MAX;
    uint32_t unread = 0;
    for (uint32_t i = 0; i < total; i++)
        unread += !inbox[i].row->is_read;

    uint32_t start = COUNT_IN(context, start);
    json_put_uint(result_key(context, "start"), start);
    json_put_uint(result_key(context, "total"), total);
    json_put_uint(result_key(context, "unread"), unread);
    json_begin_array(result_key(context, "messages"));
    for (uint32_t i = start; i < total && i - start < COUNT_IN(context, limit); i++)
        result_message(context, inbox[i]);
    json_end_array(&context->json);
    free(inbox);
    return CODE_OK;
}

static enum wire_code find_own_message(const struct request_context *context,
                                       const struct message_event **message)
{
    *message = FIND_ROW(context->tables, message, .id = TEXT_OF(context, message));
    return *message && (*message)->gamer == context->caller ? CODE_OK : CODE_NOT_FOUND;
}

enum wire_code handle_messages_read(struct request_context *context)
{
    const struct message_event *found = NULL;
    REQUIRE(find_own_message(context, &found));
    struct message_event message = *found;
    message.is_read = true;
    if (!found->is_read) PUT_BODY(context, message, message);
    return CODE_OK;
}

void delete_message(struct request_context *context, const struct message_event *message)
{
    REMOVE(context, message, message);
    drop_note(context, message->note);
}

enum wire_code handle_messages_delete(struct request_context *context)
{
    const struct message_event *message = NULL;
    REQUIRE(find_own_message(context, &message));
    delete_message(context, message);
    return CODE_OK;
}
