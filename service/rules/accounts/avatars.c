/* Handles `avatars.*` as a server does that has no catalog, on which nobody has an avatar. */
#include "service/rules/context.h"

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

enum wire_code handle_avatars_get(struct request_context *context)
{
    REQUIRE(check_catalogs(context));
    json_begin_array(result_key(context, "avatars"));
    for (uint32_t i = 0; i < COUNT_IN(context, userIds); i++) {
        json_begin_object(&context->json);
        json_put_string(result_key(context, "userId"), ITEMS_OF(context, userIds)[i].argument.text);
        json_put_null(result_key(context, "description"));
        json_put_int(result_key(context, "revision"), 0);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    return CODE_OK;
}

enum wire_code handle_avatars_set(struct request_context *context)
{
    (void)context;
    return CODE_INVALID_ARGUMENT;
}

enum wire_code handle_avatars_catalog(struct request_context *context)
{
    int64_t version = NUMBER_OF(context, version);
    return version > 0 && version < PROTOCOL_CATALOG_MIN ? CODE_INVALID_ARGUMENT : CODE_NOT_FOUND;
}

enum wire_code handle_avatars_catalog_pack(struct request_context *context)
{
    return handle_avatars_catalog(context);
}
