/* `avatars.*`, for a server that has no catalog, and on which therefore nobody has an avatar. */
#include "service/rules/call.h"

enum {
    FIRST_CATALOG = 3,
    CATALOG_MAX = 65535,
};

static enum wire_code check_catalogs(const struct call *call)
{
    if (!IS_GIVEN(call, catalogs)) return CODE_OK;
    bool has_usable = false;
    for (uint32_t i = 0; i < COUNT_IN(call, catalogs); i++) {
        int64_t version = ITEMS_OF(call, catalogs)[i].argument.number;
        if (version < 1 || version > CATALOG_MAX) return CODE_INVALID_ARGUMENT;
        has_usable |= version >= FIRST_CATALOG;
    }
    bool is_whole =
        IS_GIVEN(call, reader) && IS_GIVEN(call, catalogUpdates) && IS_GIVEN(call, maxCatalogBytes);
    return has_usable && is_whole ? CODE_OK : CODE_INVALID_ARGUMENT;
}

static enum wire_code get_avatars(struct call *call)
{
    REQUIRE(check_catalogs(call));
    json_begin_array(result_key(call, "avatars"));
    for (uint32_t i = 0; i < COUNT_IN(call, userIds); i++) {
        json_begin_object(&call->json);
        json_put_string(result_key(call, "userId"), ITEMS_OF(call, userIds)[i].argument.text);
        json_put_null(result_key(call, "description"));
        json_put_int(result_key(call, "revision"), 0);
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    return CODE_OK;
}

static enum wire_code set_avatar(struct call *call)
{
    (void)call;
    return CODE_INVALID_ARGUMENT;
}

static enum wire_code get_catalog(struct call *call)
{
    int64_t version = NUMBER_OF(call, version);
    return version > 0 && version < FIRST_CATALOG ? CODE_INVALID_ARGUMENT : CODE_NOT_FOUND;
}

/* clang-format off */
const struct operation avatar_operations[] = {
    {"avatars.get", FOR_ACCOUNTS, 0, NULL, get_avatars,
     {ACCEPTS(userIds, IDS, .min = 1, .max = 16), ACCEPTS(formats, INTS, OPTIONAL, .max = 8),
      ACCEPTS(reader, INT, OPTIONAL, 1, 1000, NULL), ACCEPTS(catalogs, INTS, OPTIONAL, 1, 64, NULL),
      MAYBE(catalogUpdates, BOOL), ACCEPTS(maxCatalogBytes, INT, OPTIONAL, .max = INT64_C(1) << 40)}},
    {"avatars.set", FOR_ACCOUNTS, RECORDED, NULL, set_avatar, NO_PARAMETERS},
    {"avatars.catalog", FOR_ACCOUNTS, 0, NULL, get_catalog,
     {ACCEPTS(version, INT, OPTIONAL, .max = CATALOG_MAX), MAYBE(manifest, BOOL)}},
    {"avatars.catalogPack", FOR_ACCOUNTS, 0, NULL, get_catalog,
     {NUMBER(version, FIRST_CATALOG, CATALOG_MAX)}},
    END_OF_FAMILY,
};
/* clang-format on */
