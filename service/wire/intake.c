#include "service/wire/intake.h"

#include "io/digest.h"
#include "io/files/profile.h"
#include "service/rules/accounts/accounts.h"
#include "service/wire/entries.h"

enum {
    /* Nothing that is kept is larger than its JSON, but for a few hashes. */
    KEPT_SIZE_MAX = 2 * MESSAGE_SIZE_MAX,
    WORD_SIZE_MAX = 16,
};

void intake_free(struct intake *intake)
{
    buffer_free(&intake->kept);
    buffer_free(&intake->scratch);
}

struct id hash_of_secret(struct span secret)
{
    struct id hash = {{0}};
    struct digest digest = digest_of(secret);
    hex_encode(digest.bytes, sizeof hash.digits / 2, hash.digits);
    return hash;
}

struct span intake_keep(struct intake *intake, struct span text)
{
    struct buffer *kept = &intake->kept;
    kept->failed |= text.size > kept->capacity - kept->size;
    if (kept->failed || text.size == 0) return (struct span){0};
    put_bytes(kept, text.data, text.size);
    return (struct span){kept->data + kept->size - text.size, text.size};
}

struct span intake_canonical(struct intake *intake, const struct json *value)
{
    buffer_rewind(&intake->scratch, 0);
    struct json_writer json = json_writer_of(&intake->scratch, JSON_COMPACT);
    json_put_sorted(&json, value);
    intake->kept.failed |= intake->scratch.failed;
    return buffer_span(&intake->scratch);
}

static struct span keep_hash(struct intake *intake, struct span text)
{
    struct id hash = hash_of_secret(text);
    return intake_keep(intake, id_span(&hash));
}

static bool get_sized(const struct json *value, int64_t min, int64_t max, struct span *text)
{
    return json_get_text(value, (size_t)max, text) && text->size >= (size_t)min;
}

static bool get_hex(const struct json *value, int64_t min, int64_t max, struct span *text)
{
    return get_sized(value, min, max, text) && is_lower_hex(*text);
}

static bool get_tag(const struct intake *intake, const struct json *value, int64_t *gamer)
{
    struct span tag;
    if (!json_get_text(value, TAG_SIZE_MAX, &tag)) return false;
    *gamer = tag.size > 0 ? (int64_t)names_find_any_case(&intake->call->state->gamers, tag) : -1;
    return true;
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

static bool read_arbitration(const struct json *value, struct argument_event *argument)
{
    return json_count(value) == 2 &&
           get_hex(json_member(value, "session"), ID_DIGITS, ID_DIGITS, &argument->text) &&
           json_get_int_within(json_member(value, "revision"), 1, INT32_MAX, &argument->number);
}

static bool read_single(struct intake *intake, const struct parameter *it, const struct json *value,
                        struct argument_event *argument)
{
    struct span text = {0};
    struct title_version version;
    bool is_true = false;
    if ((it->flags & MUST_BE_IDENT) && !json_get_identifier(value, &text)) return false;
    intake->private_texts[it->name] = json_text(value);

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
    case KIND_IDENT:
        return json_get_identifier(value, &argument->text);
    case KIND_TEXT:
        return get_sized(value, it->min, it->max, &argument->text);
    case KIND_HEX:
        return get_hex(value, it->min, it->max, &argument->text);
    case KIND_ANY_ID:
        if (get_hex(value, ID_DIGITS, ID_DIGITS, &text)) argument->text = text;
        return json_get_text(value, ID_DIGITS, &text);
    case KIND_VERSION:
        return json_get_string(value, &argument->text) &&
               (json_text(value).size == 0 || title_version_parse(json_text(value), &version));
    case KIND_PRIVATE:
        if (!get_sized(value, it->min, it->max, &text)) return false;
        argument->number = text.size > 0;
        return true;
    case KIND_SECRET:
        if (get_hex(value, HASH_DIGITS, HASH_DIGITS, &text))
            argument->text = keep_hash(intake, text);
        return json_get_text(value, HASH_DIGITS, &text);
    case KIND_TAG:
        return get_tag(intake, value, &argument->number);
    case KIND_USERNAME:
        if (!get_sized(value, it->min, it->max, &text)) return false;
        argument->number =
            text.size > 0 ? (int64_t)intake->find_username(intake->context, text) : -1;
        return true;
    case KIND_DEFAULTS:
        if (!are_defaults(value)) return false;
        argument->text = intake_keep(intake, intake_canonical(intake, value));
        return true;
    case KIND_ARBITRATION:
        return read_arbitration(value, argument);
    default:
        return false;
    }
}

static enum wire_code invalid_unless(bool is_valid)
{
    return is_valid ? CODE_OK : CODE_INVALID_ARGUMENT;
}

static enum wire_code read_token(const struct intake *intake, const struct json *value,
                                 uint32_t earlier, struct argument_event *item)
{
    const struct call *call = intake->call;
    struct span token;
    if (!get_sized(value, HASH_DIGITS, HASH_DIGITS, &token)) return CODE_INVALID_ARGUMENT;
    struct id hash = hash_of_secret(token);
    const struct family_event *family =
        family_of_access(call->tables, id_span(&hash), call->title, call->now);
    if (!family) return CODE_NOT_AUTHORIZED;
    item->number = (int64_t)family->number;
    for (uint32_t i = 0; i < earlier; i++) {
        if (participant(call, i) == family->gamer) return CODE_INVALID_ARGUMENT;
    }
    return CODE_OK;
}

/* Returns the fault of the whole list. */
static enum wire_code read_item(struct intake *intake, enum parameter_kind kind,
                                const struct json *list, const struct json *value, uint32_t earlier,
                                struct event *item)
{
    struct argument_event *argument = &item->argument;
    *item = (struct event){.type = EVENT_argument};
    switch (kind) {
    case KIND_TAGS:
        return invalid_unless(get_tag(intake, value, &argument->number));
    case KIND_TOKENS:
        return read_token(intake, value, earlier, argument);
    case KIND_INTS:
        return invalid_unless(json_get_plain_int(value, &argument->number));
    case KIND_IDS:
        return invalid_unless(get_hex(value, 1, HASH_DIGITS, &argument->text));
    case KIND_PROPERTIES:
        if (json_kind(value) == JSON_NULL) argument->fault = CODE_NOT_FOUND;
        return invalid_unless(argument->fault ||
                              json_get_int_within(value, INT32_MIN, INT32_MAX, &argument->number));
    default:
        *item = entry_of_commit(intake, list, value);
        return CODE_OK;
    }
}

static enum wire_code check_list(const struct parameter *it, const struct json *list)
{
    enum wire_code too_much =
        it->flags & OVER_IS_LIMIT ? CODE_LIMIT_EXCEEDED : CODE_INVALID_ARGUMENT;
    if (!json_is(list, JSON_ARRAY) || json_count(list) > it->max) return too_much;
    return invalid_unless(json_count(list) >= it->min);
}

static void read_list(struct intake *intake, const struct parameter *it, const struct json *list)
{
    struct arguments *arguments = &intake->call->space->arguments;
    struct argument_event whole = {.fault = check_list(it, list)};
    if (it->kind == KIND_ENTRIES && !whole.fault)
        whole.text = keep_hash(intake, intake_canonical(intake, list));
    arguments_add(arguments, it->name, whole);

    for (const struct json *value = whole.fault ? NULL : json_first(list);
         value && !arguments->failed; value = json_next(value)) {
        struct event item;
        struct argument_event *added = arguments_find(arguments, it->name);
        added->fault = read_item(intake, it->kind, list, value, (uint32_t)added->number, &item);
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

static void read_parameter(struct intake *intake, const struct parameter *it,
                           const struct json *value, const struct offered *offered)
{
    struct arguments *arguments = &intake->call->space->arguments;
    struct argument_event argument = {0};
    struct event item;
    switch (it->kind) {
    case KIND_TAGS:
    case KIND_TOKENS:
    case KIND_INTS:
    case KIND_IDS:
    case KIND_PROPERTIES:
    case KIND_ENTRIES:
        read_list(intake, it, value);
        break;
    case KIND_SEED:
        add_list_of_one(arguments, it->name, CODE_OK, entry_of_seed(intake, offered->object));
        break;
    case KIND_COLUMN_TYPES:
        item = entry_of_column_types(intake, value);
        add_list_of_one(arguments, it->name, (enum wire_code)item.entry.fault, item);
        break;
    case KIND_PARTS:
        read_parts(arguments, it->name, offered->parts);
        break;
    case KIND_BYTES:
        intake->private_texts[it->name] = offered->bytes;
        arguments_add(arguments, it->name,
                      (struct argument_event){.number = (int64_t)offered->bytes.size});
        break;
    default:
        /* Of a bad one nothing is kept: it may be a secret in the wrong place. */
        if (!value || !read_single(intake, it, value, &argument))
            argument = (struct argument_event){.fault = CODE_INVALID_ARGUMENT};
        arguments_add(arguments, it->name, argument);
    }
}

void intake_read(struct intake *intake, const struct call *call, const struct offered *offered)
{
    struct arguments *arguments = &call->space->arguments;
    intake->call = call;
    memset(intake->private_texts, 0, sizeof intake->private_texts); /* They were the last call's. */
    buffer_rewind(&intake->kept, 0);
    buffer_reserve(&intake->kept, KEPT_SIZE_MAX);

    uint32_t listed = 0;
    for (const struct parameter *it = call->operation->parameters; it->kind != KIND_NONE; it++) {
        const struct json *value = json_member(offered->object, argument_words.words[it->name]);
        listed += value != NULL;
        if (value || !(it->flags & OPTIONAL)) read_parameter(intake, it, value, offered);
    }
    if ((call->operation->flags & EXACT) && offered->object && json_count(offered->object) > listed)
        arguments_add(arguments, ARG_unlisted, (struct argument_event){0});
    arguments->failed |= intake->kept.failed;
}
