#include "replay/play/account_ops.h"

#include "io/json/writer.h"

playlog_result run_sign_in(playlog_client *client, const struct run_request *request,
                           playlog_gamer *gamer)
{
    int32_t player = request->player;
    switch (request->op) {
    case OP_SIGN_UP:
        return playlog_sign_up(client, player, request->gamertag, gamer);
    case OP_SIGN_IN_ACCOUNT:
        return playlog_sign_in_account(client, player, request->subject, request->password, gamer);
    case OP_SIGN_IN_WITH_CODE:
        return playlog_sign_in_with_code(client, player, request->subject, gamer);
    case OP_SIGN_IN_WITH_TOKEN:
        return playlog_sign_in_with_token(client, player, request->subject, request->gamertag,
                                          gamer);
    default:
        return playlog_sign_in(client, player, request->gamertag, gamer);
    }
}

static void put_sign_in(struct json_writer *json, const playlog_account_sign_in *it)
{
    json_begin_object(json);
    json_put_text(json_key(json, "signIn"), it->id);
    json_put_text(json_key(json, "title"), it->title);
    json_put_text(json_key(json, "method"), sign_in_method_words.words[it->method]);
    json_put_int(json_key(json, "lastUsedTicks"), it->last_used_ticks);
    json_put_bool(json_key(json, "current"), it->is_current);
    json_end_object(json);
}

static playlog_result get_account(playlog_client *client, playlog_gamer gamer,
                                  struct json_writer *json)
{
    playlog_account *account = NULL;
    TRY(playlog_get_account(client, gamer, &account));
    json_begin_object(json);
    json_put_text(json_key(json, "username"), account->username);
    json_put_bool(json_key(json, "hasPassword"), account->has_password);
    json_put_bool(json_key(json, "hasToken"), account->has_token);
    json_put_uint(json_key(json, "recoveryCodes"), account->recovery_codes);
    json_begin_array(json_key(json, "signIns"));
    for (uint32_t i = 0; i < account->sign_in_count; i++)
        put_sign_in(json, account->sign_ins[i]);
    json_end_array(json);
    json_end_object(json);
    playlog_free(account);
    return PLAYLOG_OK;
}

static playlog_result make_codes(playlog_client *client, playlog_gamer gamer,
                                 const struct run_request *request, struct json_writer *json)
{
    playlog_codes *codes = NULL;
    TRY(request->op == OP_MAKE_LINK_CODE
            ? playlog_make_link_code(client, gamer, &codes)
            : playlog_make_recovery_codes(client, gamer, request->password, &codes));
    json_begin_object(json);
    json_begin_array(json_key(json, "codes"));
    for (uint32_t i = 0; i < codes->count; i++)
        json_put_text(json, codes->items[i]);
    json_end_array(json);
    json_end_object(json);
    playlog_free(codes);
    return PLAYLOG_OK;
}

/* The export is laid out for reading, and an answer must be one line. */
static playlog_result export_account(playlog_client *client, playlog_gamer gamer,
                                     struct json_writer *json)
{
    char *text = NULL;
    TRY(playlog_export_account(client, gamer, &text));
    struct json_document document;
    playlog_error error;
    if (json_parse(span_of(text), "the export", (struct json_options){0}, &document, &error) ==
        PLAYLOG_OK)
        json_put_value(json, document.root);
    else
        json->out->failed = true;
    json_document_free(&document);
    playlog_free(text);
    return PLAYLOG_OK;
}

playlog_result run_account_op(playlog_client *client, playlog_gamer gamer,
                              const struct run_request *request, struct buffer *result)
{
    struct json_writer json = json_writer_of(result, JSON_COMPACT);
    const char *password = request->password;
    switch (request->op) {
    case OP_END_SIGN_IN:
        return playlog_end_sign_in(client, gamer, request->subject);
    case OP_SET_GAMERTAG:
        return playlog_set_gamertag(client, gamer, request->subject);
    case OP_SET_LOGIN:
        return playlog_set_login(client, gamer, request->subject, request->new_password, password);
    case OP_LINK_TOKEN:
        return playlog_link_token(client, gamer, request->subject, password);
    case OP_MAKE_LINK_CODE:
    case OP_MAKE_RECOVERY_CODES:
        return make_codes(client, gamer, request, &json);
    case OP_EXPORT_ACCOUNT:
        return export_account(client, gamer, &json);
    case OP_DELETE_ACCOUNT:
        return playlog_delete_account(client, gamer, password);
    default:
        return get_account(client, gamer, &json);
    }
}
