/* Signing in, friends, blocks and inboxes. */
#include "fuzz/server/world.h"

#include <stdlib.h>

static struct model_account *caller_of(const struct request *request)
{
    return &model.accounts[request->caller];
}

void validate_sign_out(const struct request *request)
{
    player_of(request, request->caller)->token_ends = 0;
}

void sign_out_everywhere(uint32_t account)
{
    for (uint32_t title = 0; title < TITLES; title++)
        model.accounts[account].in[title].token_ends = 0;
}

void validate_sign_in(const struct request *request)
{
    struct player *player = player_of(request, request->caller);
    bool is_banned = caller_of(request)->is_banned;
    if (strcmp(request->move->operation, "auth.login") == 0)
        expect(request, is_banned ? CODE_AUTHENTICATION_FAILED : CODE_OK);
    else if (request->code != CODE_OK)
        expect(request, CODE_UNAUTHENTICATED);
    if (request->code == CODE_UNAUTHENTICATED) validate_sign_out(request);
    if (request->code != CODE_OK) return;

    require(!is_banned, "a banned account got a token");
    require(account_tagged(field(field(request->result, "identity"), "gamertag")) ==
                request->caller,
            "a sign-in is another account's");
    keep_secret(player->token, field(request->result, "token"));
    keep_secret(player->refresh_token, field(request->result, "refreshToken"));
    player->token_ends = number_field(request->result, "expires") - world.clock_error;
    require(player->token_ends <= world.now + AN_HOUR, "a token lasts too long");
}

static bool is_blocked(uint32_t a, uint32_t b)
{
    return model.accounts[a].blocks[b] || model.accounts[b].blocks[a];
}

bool may_talk(uint32_t a, uint32_t b)
{
    return !is_blocked(a, b) && !model.accounts[a].is_muted && !model.accounts[b].is_muted;
}

bool is_mutual(uint32_t a, uint32_t b)
{
    return model.accounts[a].befriends[b] && model.accounts[b].befriends[a];
}

void validate_profile(const struct request *request)
{
    bool is_hidden = is_blocked(request->caller, request->other);
    if (!expect(request, is_hidden ? CODE_NOT_AUTHORIZED : CODE_OK)) return;
    int64_t earned = 0;
    for (uint32_t title = 0; title < TITLES; title++) {
        for (uint32_t i = 0; i < ACHIEVEMENTS; i++)
            earned += model.accounts[request->other].in[title].awards[i] == EARNED;
    }
    require(number_field(request->result, "totalAchievements") == earned,
            "a profile miscounts its awards");
}

static enum wire_code unless_self(const struct request *request)
{
    return request->caller == request->other ? CODE_INVALID_ARGUMENT : CODE_OK;
}

static enum wire_code contact(const struct request *request)
{
    REQUIRE(unless_self(request));
    return may_talk(request->caller, request->other) ? CODE_OK : CODE_NOT_AUTHORIZED;
}

void validate_befriend(const struct request *request)
{
    if (expect(request, contact(request))) caller_of(request)->befriends[request->other] = true;
}

void validate_accept_friend(const struct request *request)
{
    if (contact(request) == CODE_OK && !model.accounts[request->other].befriends[request->caller])
        expect(request, CODE_INVALID_STATE);
    else
        validate_befriend(request);
}

void validate_unfriend(const struct request *request)
{
    if (!expect(request, unless_self(request))) return;
    caller_of(request)->befriends[request->other] = false;
    model.accounts[request->other].befriends[request->caller] = false;
}

void validate_friends(const struct request *request)
{
    expect(request, CODE_OK);
    const struct json *row = json_first(field(request->result, "friends"));
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        bool sent = caller_of(request)->befriends[i];
        bool received = model.accounts[i].befriends[request->caller];
        if (!sent && !received) continue;
        require(row && account_tagged(field(row, "gamertag")) == i, "a friend is not in place");
        require(flag_field(row, "accepted") == (sent && received) &&
                    flag_field(row, "requestSent") == !received &&
                    flag_field(row, "requestReceived") == !sent,
                "a friendship is in the wrong state");
        require((sent && received) || !flag_field(row, "online"), "a stranger is seen online");
        row = json_next(row);
    }
    require(!row, "a stranger is among the friends");
}

void validate_block(const struct request *request)
{
    validate_unfriend(request);
    if (request->code != CODE_OK) return;
    caller_of(request)->blocks[request->other] = true;
    drop_party_invitations(request->caller, request->other);
    drop_party_invitations(request->other, request->caller);
}

void validate_unblock(const struct request *request)
{
    if (expect(request, unless_self(request))) caller_of(request)->blocks[request->other] = false;
}

void validate_blocks(const struct request *request)
{
    expect(request, CODE_OK);
    const struct json *name = json_first(field(request->result, "blocked"));
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        if (!caller_of(request)->blocks[i]) continue;
        require(name && account_tagged(name) == i, "a block is not in place");
        name = json_next(name);
    }
    require(!name, "a block is listed that was not made");
}

void validate_send(const struct request *request)
{
    struct model_account *recipient = &model.accounts[request->other];
    enum wire_code code = contact(request);
    uint32_t own = 0;
    for (uint32_t i = 0; i < recipient->inbox_count; i++)
        own += recipient->inbox[i].sender == request->caller;
    if (code == CODE_OK && recipient->inbox_count >= INBOX_SIZE && own >= INBOX_SHARE)
        code = CODE_LIMIT_EXCEEDED;
    if (!expect(request, code)) return;
    recipient->inbox[recipient->inbox_count++] =
        (struct model_message){.serial = request->serial, .sender = request->caller};
}

static struct model_message *message_in(struct model_account *account, const struct json *row)
{
    struct span text = json_text(field(row, "text"));
    require(text.size > sizeof PRIVATE_MARK, "a message has lost its text");
    unsigned long serial = strtoul(text.data + sizeof PRIVATE_MARK, NULL, 10);
    for (uint32_t i = 0; i < account->inbox_count; i++) {
        if (account->inbox[i].serial == serial) return &account->inbox[i];
    }
    violation(__FILE__, __LINE__, "an inbox holds a message that is not its own");
}

void validate_inbox(const struct request *request)
{
    struct model_account *account = caller_of(request);
    expect(request, CODE_OK);
    int64_t unread = 0;
    for (uint32_t i = 0; i < account->inbox_count; i++)
        unread += !account->inbox[i].is_read;
    int64_t hidden = account->inbox_count > INBOX_SIZE ? account->inbox_count - INBOX_SIZE : 0;
    int64_t hidden_unread = unread - number_field(request->result, "unread");
    require(number_field(request->result, "total") == account->inbox_count - hidden &&
                hidden_unread >= 0 && hidden_unread <= hidden,
            "an inbox is miscounted");
    FOR_EACH_ITEM (row, field(request->result, "messages")) {
        struct model_message *message = message_in(account, row);
        require(account_tagged(field(row, "sender")) == message->sender &&
                    flag_field(row, "read") == message->is_read,
                "a message has changed");
        message->id = id_field(row, "message");
    }
}

/* Returns the message that the request names, or NULL if it is not the caller's. */
static struct model_message *named_message(const struct request *request)
{
    struct model_account *account = caller_of(request);
    struct model_message *found = NULL;
    for (uint32_t i = 0; i < account->inbox_count; i++) {
        if (is_same(account->inbox[i].id, request->message)) found = &account->inbox[i];
    }
    expect(request, found ? CODE_OK : CODE_NOT_FOUND);
    return found;
}

void validate_read_message(const struct request *request)
{
    struct model_message *message = named_message(request);
    if (message) message->is_read = true;
}

void validate_delete_message(const struct request *request)
{
    struct model_account *account = caller_of(request);
    struct model_message *message = named_message(request);
    if (message) *message = account->inbox[--account->inbox_count];
}

void drop_messages_from(uint32_t sender)
{
    for (struct model_account *it = model.accounts; it < model.accounts + ACCOUNTS; it++) {
        for (uint32_t i = it->inbox_count; i-- > 0;) {
            if (it->inbox[i].sender == sender) it->inbox[i] = it->inbox[--it->inbox_count];
        }
    }
}
