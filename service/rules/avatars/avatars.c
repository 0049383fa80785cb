/* Handles the reading and setting of accounts' avatars. */
#include "events/avatar.h"
#include "service/rules/accounts/accounts.h"
#include "service/rules/avatars/descriptions.h"

enum {
    CHANGE_SECONDS_MIN = 2
};

/* These follow the order of the words that `admin.avatar` accepts. */
enum avatar_command {
    COMMAND_SET,
    COMMAND_RANDOM,
    COMMAND_CLEAR,
};

static struct served_avatar_event avatar_of_gamer(const struct request_context *context,
                                                  gamer_id gamer)
{
    const struct served_avatar_event *row =
        FIND_ROW(context->tables, served_avatar, .gamer = gamer);
    return row ? *row : (struct served_avatar_event){.gamer = gamer};
}

static enum wire_code check_catalogs(const struct request_context *context)
{
    if (!IS_GIVEN(context, catalogs)) return CODE_OK;
    bool has_usable = false;
    for (uint32_t i = 0; i < COUNT_IN(context, catalogs); i++) {
        int64_t version = ITEMS_OF(context, catalogs)[i].argument.number;
        if (version < 1 || version > PROTOCOL_CATALOG_MAX) return CODE_INVALID_ARGUMENT;
        has_usable |= version >= PROTOCOL_CATALOG_MIN;
    }
    bool is_whole = IS_GIVEN(context, reader) && IS_GIVEN(context, catalogUpdates) &&
                    IS_GIVEN(context, maxCatalogBytes);
    return has_usable && is_whole ? CODE_OK : CODE_INVALID_ARGUMENT;
}

static uint32_t callers_format(const struct request_context *context)
{
    int64_t highest = 1;
    for (uint32_t i = 0; i < COUNT_IN(context, formats); i++) {
        int64_t format = ITEMS_OF(context, formats)[i].argument.number;
        if (format > highest && format <= DESCRIPTION_FORMAT_MAX) highest = format;
    }
    return (uint32_t)highest;
}

static bool caller_reads(const struct request_context *context,
                         const struct avatar_catalog_event *catalog)
{
    return catalog->reader <= (IS_GIVEN(context, reader) ? NUMBER_OF(context, reader) : 1);
}

/* A caller who lists no catalogs is taken to have each one that it can read. */
static bool caller_has(const struct request_context *context,
                       const struct avatar_catalog_event *catalog)
{
    for (uint32_t i = 0; i < COUNT_IN(context, catalogs); i++) {
        if (ITEMS_OF(context, catalogs)[i].argument.number == catalog->version) return true;
    }
    return !IS_GIVEN(context, catalogs) && caller_reads(context, catalog);
}

static bool caller_would_install(const struct request_context *context,
                                 const struct avatar_catalog_event *catalog)
{
    return NUMBER_OF(context, catalogUpdates) && caller_reads(context, catalog) &&
           catalog->total_size <= (uint64_t)NUMBER_OF(context, maxCatalogBytes);
}

static const struct avatar_catalog_event *callers_newest(const struct request_context *context)
{
    const struct avatar_catalog_event *newest = NULL;
    const struct avatar_catalog_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, avatar_catalog)) {
        if (caller_has(context, it) && (!newest || it->version > newest->version)) newest = it;
    }
    return newest;
}

/* Adds the description, in a form that the caller can draw. */
static void result_drawable(struct request_context *context, struct description stored)
{
    /* A salvage may have lost the catalog. */
    const struct avatar_catalog_event *own =
        find_avatar_catalog(context, description_catalog(&stored));
    if (description_format(&stored) == 0 || !own) {
        json_put_null(result_key(context, "description"));
        return;
    }
    bool is_drawable = caller_has(context, own) || caller_would_install(context, own);
    const struct avatar_catalog_event *target = is_drawable ? own : callers_newest(context);
    struct description sent = target ? description_reduce(stored, target, callers_format(context))
                                     : description_reduce(stored, own, 1);
    result_description(context, &sent);
    if (is_drawable) return;
    json_put_bool(result_key(context, "projected"), true);
    json_put_uint(result_key(context, "catalogVersion"), own->version);
}

static void result_avatar(struct request_context *context, struct span id)
{
    const struct account_event *account =
        first_row(SOME_ROWS(context->tables, account, by_id, .id = id));
    struct served_avatar_event row = avatar_of_gamer(context, account ? account->gamer : 0);
    json_begin_object(&context->json);
    json_put_string(result_key(context, "userId"), id);
    result_drawable(context, description_of(row.description));
    json_put_uint(result_key(context, "revision"), row.revision);
    if (NUMBER_OF(context, flat)) {
        if (row.avatar.size > 0) json_put_hex(result_key(context, "flatAvatar"), row.avatar);
        json_put_int(result_key(context, "stamp"), row.stamp);
    }
    json_end_object(&context->json);
}

enum wire_code handle_avatars_get(struct request_context *context)
{
    REQUIRE(check_catalogs(context));
    json_begin_array(result_key(context, "avatars"));
    for (uint32_t i = 0; i < COUNT_IN(context, userIds); i++)
        result_avatar(context, ITEMS_OF(context, userIds)[i].argument.text);
    json_end_array(&context->json);
    return CODE_OK;
}

static enum wire_code take_description(const struct request_context *context,
                                       struct description *description)
{
    if (!description_parse(TEXT_OF(context, description), description))
        return CODE_INVALID_ARGUMENT;
    const struct avatar_catalog_event *catalog =
        find_avatar_catalog(context, description_catalog(description));
    return catalog && description_fits(description, catalog) ? CODE_OK : CODE_INVALID_ARGUMENT;
}

/*
 * Stores a description, or none, and returns its revision. It is the latest word on how the gamer
 * looks, so the flat avatar goes, and the new stamp keeps games from sending that again.
 */
static uint32_t describe(struct request_context *context, gamer_id gamer,
                         const struct description *description)
{
    struct served_avatar_event old = avatar_of_gamer(context, gamer);
    uint32_t revision = description_format(description) ? old.revision + 1 : 0;
    int64_t stamp = context->time > old.stamp ? context->time : old.stamp + (old.stamp < INT64_MAX);
    PUT(context, served_avatar, .gamer = gamer, .stamp = stamp,
        .description = description_span(description), .revision = revision,
        .described = context->now);
    return revision;
}

enum wire_code handle_avatars_set(struct request_context *context)
{
    struct description description;
    REQUIRE(take_description(context, &description));
    const struct served_avatar_event *old =
        FIND_ROW(context->tables, served_avatar, .gamer = context->caller);
    if (old && old->revision > 0 &&
        row_age(context->tables, old, old->described, context->now) < CHANGE_SECONDS_MIN)
        return CODE_RATE_LIMITED;
    json_put_uint(result_key(context, "revision"),
                  describe(context, context->caller, &description));
    return CODE_OK;
}

enum wire_code handle_playlog_set_avatar(struct request_context *context)
{
    struct avatar avatar;
    if (!avatar_parse(TEXT_OF(context, flatAvatar), &avatar)) return CODE_INVALID_ARGUMENT;
    struct served_avatar_event row = avatar_of_gamer(context, context->caller);
    bool is_newer = NUMBER_OF(context, stamp) > row.stamp;
    row.avatar = avatar_span(&avatar);
    row.stamp = NUMBER_OF(context, stamp);
    if (is_newer) PUT_BODY(context, served_avatar, row);
    json_put_bool(result_key(context, "taken"), is_newer);
    return CODE_OK;
}

static enum wire_code roll_description(struct request_context *context,
                                       struct description *description)
{
    const struct avatar_catalog_event *catalog = find_avatar_catalog(context, 0);
    if (!catalog) return CODE_NOT_FOUND;
    struct id seed = draw_id(context);
    struct dice dice = {number_of_hex((struct span){seed.digits, 2 * sizeof dice.state})};
    bool is_male = IS_GIVEN(context, value) ? NUMBER_OF(context, value) : one_in(&dice, 2);
    *description = description_random(catalog, is_male, &dice);
    return CODE_OK;
}

enum wire_code handle_admin_avatar(struct request_context *context)
{
    const struct account_event *account = NULL;
    struct description description = {{0}};
    enum avatar_command command = (enum avatar_command)NUMBER_OF(context, kind);
    if (command != COMMAND_RANDOM && IS_GIVEN(context, value)) return CODE_INVALID_ARGUMENT;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    if (command == COMMAND_SET) REQUIRE(take_description(context, &description));
    if (command == COMMAND_RANDOM) REQUIRE(roll_description(context, &description));
    describe(context, account->gamer, &description);
    return CODE_OK;
}
