#include "service/wire/argument_reader.h"

#include "io/digest.h"
#include "io/files/profile.h"
#include "service/rules/accounts/accounts.h"
#include "service/wire/id_token.h"

enum {
    /* Nothing that is kept is larger than its JSON, except for a few hashes. */
    KEPT_SIZE_MAX = 2 * PROTOCOL_MESSAGE_SIZE_MAX,
    WORD_SIZE_MAX = 16,
};

void argument_reader_free(struct argument_reader *reader)
{
    buffer_free(&reader->kept);
    buffer_free(&reader->scratch);
}

struct id hash_of_secret(struct span secret)
{
    struct id hash = {{0}};
    struct digest digest = digest_of(secret);
    hex_encode(digest.bytes, sizeof hash.digits / 2, hash.digits);
    return hash;
}

struct span keep_text(struct argument_reader *reader, struct span text)
{
    struct buffer *kept = &reader->kept;
    kept->failed |= text.size > kept->capacity - kept->size;
    if (kept->failed || text.size == 0) return (struct span){0};
    put_bytes(kept, text.data, text.size);
    return (struct span){kept->data + kept->size - text.size, text.size};
}

struct span canonical_json(struct argument_reader *reader, const struct json *value)
{
    buffer_rewind(&reader->scratch, 0);
    struct json_writer json = json_writer_of(&reader->scratch, JSON_COMPACT);
    json_put_sorted(&json, value);
    reader->kept.failed |= reader->scratch.failed;
    return buffer_span(&reader->scratch);
}

static struct span keep_hash(struct argument_reader *reader, struct span text)
{
    struct id hash = hash_of_secret(text);
    return keep_text(reader, id_span(&hash));
}

static bool get_sized(const struct json *value, int64_t min, int64_t max, struct span *text)
{
    return json_get_text(value, (size_t)max, text) && text->size >= (size_t)min;
}

static bool get_hex(const struct json *value, int64_t min, int64_t max, struct span *text)
{
    return get_sized(value, min, max, text) && is_lower_hex(*text);
}

static bool get_gamer(const struct argument_reader *reader, const struct json *value,
                      int64_t *gamer)
{
    struct span tag;
    if (!json_get_text(value, PROTOCOL_GAMERTAG_SIZE_MAX, &tag)) return false;
    *gamer = tag.size > 0 ? (int64_t)gamertag_owner(reader->context->state, tag) : -1;
    return true;
}

static bool skip_prefix(struct span *text, const char *prefix)
{
    size_t size = strlen(prefix);
    if (text->size <= size || memcmp(text->data, prefix, size) != 0) return false;
    *text = (struct span){text->data + size, text->size - size};
    return true;
}

int64_t find_named_account(const struct argument_reader *reader, const struct state *state,
                           struct span name)
{
    if (name.size == 0) return 0;
    if (skip_prefix(&name, "username:")) return reader->find_username(reader->owner, name);
    if (skip_prefix(&name, "gamertag:")) return gamertag_owner(state, name);
    if (skip_prefix(&name, "id:")) {
        const struct account_event *account =
            first_row(SOME_ROWS(state->service->tables, account, by_id, .id = name));
        return account ? account->gamer : 0;
    }
    gamer_id by_username = reader->find_username(reader->owner, name);
    gamer_id by_gamertag = gamertag_owner(state, name);
    if (by_username == 0) return by_gamertag;
    bool is_clear = by_gamertag == 0 || by_gamertag == by_username || reader->prefers_username;
    return is_clear ? (int64_t)by_username : AMBIGUOUS_ACCOUNT;
}

static struct argument_event read_account(const struct argument_reader *reader,
                                          const struct json *value)
{
    struct span name;
    if (!json_get_text(value, strlen("username:") + PROTOCOL_IDENTIFIER_SIZE_MAX, &name))
        return (struct argument_event){.fault = CODE_INVALID_ARGUMENT};
    int64_t gamer = find_named_account(reader, reader->context->state, name);
    if (gamer == AMBIGUOUS_ACCOUNT) return (struct argument_event){.fault = CODE_CONFLICT};
    return (struct argument_event){.number = gamer};
}

static bool are_defaults(const struct json *object)
{
    for (const struct json *member = json_first(object); member; member = json_next(member)) {
        uint32_t value = 0;
        int setting = vocabulary_find(&setting_words, json_name(member));
        if (setting < SETTING_DIFFICULTY ||
            !setting_from_json((enum profile_setting)setting, member, &value))
            return false;
    }
    return json_kind(object) == JSON_OBJECT;
}

/* Reads an object of a `session` and one positive number. */
static bool read_numbered(const struct json *value, const char *name, int64_t max,
                          struct argument_event *argument)
{
    return json_count(value) == 2 &&
           get_hex(json_member(value, "session"), PROTOCOL_ID_DIGITS, PROTOCOL_ID_DIGITS,
                   &argument->text) &&
           json_get_int_within(json_member(value, name), 1, max, &argument->number);
}

static bool read_base64(struct argument_reader *reader, const struct operation_parameter *it,
                        const struct json *value, struct argument_event *argument)
{
    buffer_rewind(&reader->scratch, 0);
    bool is_valid = json_get_base64(value, (size_t)it->max, &reader->scratch);
    reader->kept.failed |= reader->scratch.failed;
    reader->private_texts[it->name] = keep_text(reader, buffer_span(&reader->scratch));
    argument->number = (int64_t)reader->scratch.size;
    return is_valid && argument->number >= it->min;
}

/* The first half of the digest is the same as the hash of any other secret. */
static bool read_machine_key(struct argument_reader *reader, const struct json *value,
                             struct argument_event *argument)
{
    struct span key;
    if (!json_get_hex(value, PROTOCOL_SECRET_DIGITS, &key)) return false;
    struct digest digest = digest_of(key);
    argument->text = keep_text(reader, span_of(digest_hex(&digest).text));
    return true;
}

/* A text that is no code gets a hash that no code has, and so fails like a wrong one. */
static bool read_code(struct argument_reader *reader, const struct json *value,
                      struct argument_event *argument)
{
    struct span typed;
    struct id hash = hash_of_secret(span_of(""));
    if (!json_get_string(value, &typed)) return false;
    argument->number = code_read(&reader->pepper, typed, &hash);
    argument->text = keep_text(reader, id_span(&hash));
    return true;
}

static bool read_id_token(struct argument_reader *reader, const struct json *value,
                          struct argument_event *argument)
{
    const struct request_context *context = reader->context;
    struct span text;
    struct id_token token;
    if (!json_get_string(value, &text)) return false;
    if (id_token_read(text, context->tables, context->title, context->now, &token)) {
        argument->fault = CODE_AUTHENTICATION_FAILED;
        return true;
    }
    reader->private_texts[ARG_idToken] = keep_text(reader, span_of(token.subject));
    argument->number = reader->find_subject(reader->owner, span_of(token.subject));
    argument->text = keep_text(reader, id_span(&token.hash));
    return true;
}

static bool read_single(struct argument_reader *reader, const struct operation_parameter *it,
                        const struct json *value, struct argument_event *argument)
{
    struct span text = {0};
    struct title_version version;
    bool is_true = false;
    if (it->is_new_name && !json_get_identifier(value, &text)) return false;
    reader->private_texts[it->name] = json_text(value);

    switch (it->kind) {
    case KIND_BOOL:
        if (!json_get_bool(value, &is_true)) return false;
        argument->number = is_true;
        return true;
    case KIND_INT:
        return json_get_int_within(value, it->min, it->max, &argument->number);
    case KIND_WORD:
    case KIND_ANY_WORD:
        if (!json_get_text(value, it->kind == KIND_WORD ? SIZE_MAX : WORD_SIZE_MAX, &text))
            return false;
        argument->number = vocabulary_find(it->words, text);
        return argument->number >= 0 || it->kind == KIND_ANY_WORD;
    case KIND_IDENTIFIER:
        return json_get_identifier(value, &argument->text);
    case KIND_TEXT:
        return get_sized(value, it->min, it->max, &argument->text);
    case KIND_HEX:
        return get_hex(value, it->min, it->max, &argument->text);
    case KIND_ANY_ID:
        if (get_hex(value, PROTOCOL_ID_DIGITS, PROTOCOL_ID_DIGITS, &text)) argument->text = text;
        return json_get_text(value, PROTOCOL_ID_DIGITS, &text);
    case KIND_VERSION:
        return json_get_string(value, &argument->text) &&
               (json_text(value).size == 0 || title_version_parse(json_text(value), &version));
    case KIND_PRIVATE:
        if (!get_sized(value, it->min, it->max, &text)) return false;
        argument->number = text.size > 0;
        return true;
    case KIND_BASE64:
        return read_base64(reader, it, value, argument);
    case KIND_DISPLAY_NAME:
        if (!json_get_string(value, &text)) return false;
        argument->number = text.size > 0;
        return text.size == 0 || is_display_name(text);
    case KIND_SECRET:
        if (get_hex(value, PROTOCOL_SECRET_DIGITS, PROTOCOL_SECRET_DIGITS, &text))
            argument->text = keep_hash(reader, text);
        return json_get_text(value, PROTOCOL_SECRET_DIGITS, &text);
    case KIND_GAMERTAG:
        return get_gamer(reader, value, &argument->number);
    case KIND_NEW_GAMERTAG:
        return json_get_string(value, &text) && is_new_gamertag(text) &&
               get_gamer(reader, value, &argument->number);
    case KIND_MACHINE_KEY:
        return read_machine_key(reader, value, argument);
    case KIND_CODE:
        return read_code(reader, value, argument);
    case KIND_ID_TOKEN:
        return read_id_token(reader, value, argument);
    case KIND_USERNAME:
        if (!get_sized(value, it->min, it->max, &text)) return false;
        argument->number = text.size > 0 ? (int64_t)reader->find_username(reader->owner, text) : -1;
        return true;
    case KIND_DEFAULTS:
        if (!are_defaults(value)) return false;
        argument->text = keep_text(reader, canonical_json(reader, value));
        return true;
    case KIND_ARBITRATION:
        return read_numbered(value, "revision", INT32_MAX, argument);
    case KIND_IDENTITY:
        return read_numbered(value, "sequence", INT64_MAX, argument);
    default:
        return false;
    }
}

static enum wire_code invalid_unless(bool is_valid)
{
    return is_valid ? CODE_OK : CODE_INVALID_ARGUMENT;
}

static enum wire_code read_token(const struct argument_reader *reader, const struct json *value,
                                 uint32_t earlier, struct argument_event *item)
{
    const struct request_context *context = reader->context;
    struct span token;
    if (!get_sized(value, PROTOCOL_SECRET_DIGITS, PROTOCOL_SECRET_DIGITS, &token))
        return CODE_INVALID_ARGUMENT;
    struct id hash = hash_of_secret(token);
    const struct family_event *family =
        family_of_access(context->tables, id_span(&hash), context->title, context->now);
    if (!family) return CODE_NOT_AUTHORIZED;
    item->number = (int64_t)family->number;
    for (uint32_t i = 0; i < earlier; i++) {
        if (participant(context, i) == family->gamer) return CODE_INVALID_ARGUMENT;
    }
    return CODE_OK;
}

/* Reads one item. A fault that it returns is the fault of the whole list. */
static enum wire_code read_item(struct argument_reader *reader, enum item_kind kind,
                                const struct json *list, const struct json *value, uint32_t earlier,
                                struct event *item)
{
    struct argument_event *argument = &item->argument;
    *item = (struct event){.type = EVENT_argument};
    switch (kind) {
    case ITEM_GAMERTAG:
        return invalid_unless(get_gamer(reader, value, &argument->number));
    case ITEM_TOKEN:
        return read_token(reader, value, earlier, argument);
    case ITEM_INT:
        return invalid_unless(json_get_plain_int(value, &argument->number));
    case ITEM_ID:
        return invalid_unless(get_hex(value, 1, PROTOCOL_HASH_DIGITS, &argument->text));
    case ITEM_PROPERTY:
        if (json_kind(value) == JSON_NULL) argument->fault = CODE_NOT_FOUND;
        return invalid_unless(argument->fault ||
                              json_get_int_within(value, INT32_MIN, INT32_MAX, &argument->number));
    case ITEM_ENTRY:
        *item = entry_of_commit(reader, list, value);
    }
    return CODE_OK;
}

static enum wire_code check_list(const struct operation_parameter *it, const struct json *list)
{
    enum wire_code too_much = it->is_limited ? CODE_LIMIT_EXCEEDED : CODE_INVALID_ARGUMENT;
    if (!json_is(list, JSON_ARRAY) || json_count(list) > it->max) return too_much;
    return invalid_unless(json_count(list) >= it->min);
}

static void read_list(struct argument_reader *reader, const struct operation_parameter *it,
                      const struct json *list)
{
    struct arguments *arguments = &reader->context->arguments;
    struct argument_event whole = {.fault = check_list(it, list)};
    if (it->item_kind == ITEM_ENTRY && !whole.fault)
        whole.text = keep_hash(reader, canonical_json(reader, list));
    arguments_add(arguments, it->name, whole);

    for (const struct json *value = whole.fault ? NULL : json_first(list);
         value && !arguments->failed; value = json_next(value)) {
        struct event item;
        struct argument_event *added = arguments_find(arguments, it->name);
        added->fault =
            read_item(reader, it->item_kind, list, value, (uint32_t)added->number, &item);
        if (added->fault) return;
        added->number++;
        arguments_add_item(arguments, &item);
    }
}

static void add_list_of_one(struct arguments *arguments, enum argument_name name,
                            enum wire_code fault, struct event item)
{
    arguments_add(arguments, name, (struct argument_event){.fault = fault, .number = 1});
    arguments_add_item(arguments, &item);
}

static void read_parts(struct arguments *arguments, enum argument_name name, struct span parts)
{
    arguments_add(arguments, name, (struct argument_event){0});
    struct decoder decoder = decoder_of(parts);
    for (struct event part; !arguments->failed && decoder_next(&decoder, &part);) {
        arguments_find(arguments, name)->number++;
        arguments_add_item(arguments, &part);
    }
}

static void read_parameter(struct argument_reader *reader, const struct operation_parameter *it,
                           const struct json *value, const struct raw_arguments *raw)
{
    struct arguments *arguments = &reader->context->arguments;
    struct argument_event argument = {0};
    struct event item;
    if (it->kind == KIND_USERNAME && !it->is_new_name &&
        reader->context->operation->access == FOR_OPERATORS) {
        arguments_add(arguments, it->name, read_account(reader, value));
        return;
    }
    switch (it->kind) {
    case KIND_LIST:
        read_list(reader, it, value);
        break;
    case KIND_FACT_RUNS:
        read_fact_runs(reader, value);
        break;
    case KIND_SEED:
        add_list_of_one(arguments, it->name, CODE_OK, entry_of_seed(reader, raw->object));
        break;
    case KIND_COLUMN_TYPES:
        item = entry_of_column_types(reader, value);
        add_list_of_one(arguments, it->name, (enum wire_code)item.entry.fault, item);
        break;
    case KIND_PARTS:
        read_parts(arguments, it->name, raw->parts);
        break;
    case KIND_BYTES:
        reader->private_texts[it->name] = raw->bytes;
        arguments_add(arguments, it->name,
                      (struct argument_event){.number = (int64_t)raw->bytes.size});
        break;
    default:
        /* Nothing of a bad argument is kept, as it may be a secret in the wrong place. */
        if (!value || !read_single(reader, it, value, &argument))
            argument = (struct argument_event){.fault = CODE_INVALID_ARGUMENT};
        arguments_add(arguments, it->name, argument);
    }
}

/* Covers each mention of a name with asterisks, in a text that the reader has kept. */
static void mask_name(struct span text, struct span name)
{
    for (size_t at = 0; name.size > 0 && at + name.size <= text.size; at++) {
        if (span_equal_ignoring_case((struct span){text.data + at, name.size}, name))
            memset((char *)text.data + at, '*', name.size);
    }
}

/* The reason for an erasure outlasts the account, so it must not name it. */
static struct span without_names(struct argument_reader *reader,
                                 const struct request_context *context, struct span reason)
{
    const struct account_event *account = NULL;
    if (find_account(context, NUMBER_OF(context, gamertag), &account) != CODE_OK) return reason;
    buffer_reserve(&reader->kept, reason.size);
    struct span masked = keep_text(reader, reason);
    mask_name(masked, context->environment->read_note(context->owner, account->username_note));
    mask_name(masked, names_get(&context->state->gamers, account->gamer));
    mask_name(masked, account->id);
    const struct former_gamertag_event *it = NULL;
    FOR_EACH_ROW (it,
                  SOME_ROWS(context->tables, former_gamertag, of_gamer, .gamer = account->gamer))
        mask_name(masked, names_get(&context->state->gamers, it->holder));
    return masked;
}

static struct argument_event checked_text(struct span text, size_t size_max)
{
    bool is_valid = text.size <= size_max && is_storable_key(text);
    return (struct argument_event){.fault = is_valid ? CODE_OK : CODE_INVALID_ARGUMENT};
}

void read_attribution(struct argument_reader *reader, struct request_context *context,
                      struct span operator_name, struct span reason)
{
    struct argument_event who = checked_text(operator_name, PROTOCOL_IDENTIFIER_SIZE_MAX);
    if (!who.fault) who.text = operator_name;
    arguments_add(&context->arguments, ARG_operatorName, who);
    if (reason.size == 0) return;

    struct argument_event why = checked_text(reason, PROTOCOL_REASON_SIZE_MAX);
    why.number = !why.fault;
    bool erases = !why.fault && context->operation->handle == handle_admin_forget;
    reader->private_texts[ARG_reason] = erases ? without_names(reader, context, reason) : reason;
    arguments_add(&context->arguments, ARG_reason, why);
}

void read_arguments(struct argument_reader *reader, struct request_context *context,
                    const struct raw_arguments *raw)
{
    struct arguments *arguments = &context->arguments;
    reader->context = context;
    reader->prefers_username = raw->prefers_username;
    memset(reader->private_texts, 0, sizeof reader->private_texts); /* They are stale. */
    buffer_rewind(&reader->kept, 0);
    buffer_reserve(&reader->kept, KEPT_SIZE_MAX);

    uint32_t listed = 0;
    for (const struct operation_parameter *it = context->operation->parameters;
         it->kind != KIND_NONE; it++) {
        const struct json *value = json_member(raw->object, argument_words.words[it->name]);
        listed += value != NULL;
        if (value || !it->is_optional) read_parameter(reader, it, value, raw);
    }
    if ((context->operation->flags & EXACT) && raw->object && json_count(raw->object) > listed)
        arguments_add(arguments, ARG_unlisted, (struct argument_event){0});
    if (raw->operator_name.size > 0)
        read_attribution(reader, context, raw->operator_name, raw->reason);
    arguments->failed |= reader->kept.failed;
}
