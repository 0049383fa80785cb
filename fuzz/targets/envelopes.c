/* What the connection reads for itself: any response's envelope, a grant, and kept credentials. */
#include "fuzz/targets/targets.h"
#include "io/net/accounts/credential.h"

#define ID "00112233445566778899aabbccddeeff"

static void require_kept_whole(const struct credentials *credentials)
{
    struct buffer text = {0};
    struct credentials again = {0};
    credentials_write(credentials, &text);
    require(text.size < CREDENTIALS_TEXT_MAX);
    credentials_merge_text(&again, buffer_span(&text));
    require(again.count == credentials->count);
    for (uint32_t i = 0; i < again.count; i++) {
        const struct credential *kept = &credentials->items[i];
        require(strcmp(again.items[i].refresh_token, kept->refresh_token) == 0 &&
                strcmp(again.items[i].gamertag, kept->gamertag) == 0 &&
                again.items[i].player == kept->player && kept->player < PLAYLOG_PLAYERS_MAX);
    }
    buffer_free(&text);
}

/* The first line is a response, and the rest a file of credentials. */
static void run_envelope(struct span input)
{
    size_t end = span_find(input, span_of("\n"));
    if (end == SIZE_MAX) end = input.size;
    struct credentials credentials = {0};
    if (end < input.size)
        credentials_merge_text(&credentials, (struct span){input.data + end, input.size - end});

    struct response_envelope envelope;
    struct access_grant grant = {.credential.family = ID};
    playlog_error error;
    if (response_envelope_parse((struct span){input.data, end}, &envelope, &error) == PLAYLOG_OK &&
        grant_read(&grant, envelope.result, &error) == PLAYLOG_OK) {
        require(strlen(grant.token) == PROTOCOL_SECRET_DIGITS);
        if (grant.credential.refresh_token[0] && !credentials_find(&credentials, ID))
            credentials_put(&credentials, &grant.credential);
    }
    json_document_wipe(&envelope.document);
    require_kept_whole(&credentials);
}

static void put_envelope(struct buffer *out)
{
    static const struct credentials kept = {
        {{ID, ID ID, ID, "Ivo", .player = 1}}, 1, {{{ID ID, ID, .gamertag = "Ivo"}}, 1}};
    put_quoted(out,
               "{'v':1,'id':'a','error':'OK','result':{'token':'" ID ID "','refreshToken':'" ID ID
               "','serverTime':100,'expires':3700,'refreshExpires':99999,"
               "'identity':{'userId':'" ID "','gamertag':'Pell'},'privileges':{'trade':true}}}\n");
    credentials_write(&kept, out);
}

const struct fuzz_target envelope_target = {"envelope", run_envelope, put_envelope};
