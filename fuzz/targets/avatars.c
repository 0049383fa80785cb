/* Fuzzes the readers of avatars, of CNA's descriptions and of a catalog's manifest. */
#include "fuzz/targets/targets.h"
#include "service/admin/manifest.h"
#include "service/rules/avatars/descriptions.h"

enum {
    SIDE = 24
};

static void draw(const playlog_avatar *avatar, playlog_avatar_frame frame)
{
    uint8_t pixels[4 * SIDE * SIDE];
    require(playlog_draw_avatar(avatar, frame, SIDE, pixels) == PLAYLOG_OK);
}

/* The input is taken as an avatar, and as the fields of a description whose checksum is right. */
static void run_avatar(struct span input)
{
    playlog_avatar avatar;
    playlog_avatar_description bytes;
    if (input.size < DESCRIPTION_FIELDS_SIZE) return;
    memcpy(&avatar, input.data, sizeof avatar);
    draw(&avatar, (playlog_avatar_frame)(input.size % 4));

    struct description fields = description_of((struct span){input.data, DESCRIPTION_FIELDS_SIZE});
    description_encode(&fields, bytes.bytes);
    if (playlog_avatar_from_description(&bytes, &avatar) == PLAYLOG_OK)
        draw(&avatar, PLAYLOG_AVATAR_CUT_OUT);
    description_decode(input, &fields);
    description_parse(input, &fields);
}

static void put_description(struct buffer *out)
{
    struct description description = description_new();
    uint8_t bytes[DESCRIPTION_SIZE];
    store_fixed(description.fields + DESCRIPTION_HEIGHT, 1700, 2);
    description.fields[DESCRIPTION_CATALOG] = 3;
    for (enum item_slot slot = 0; slot < SLOT_COUNT; slot++)
        description_set_item(&description, slot, slot + 1);
    description.fields[DESCRIPTION_FORMAT] = DESCRIPTION_FORMAT_MAX;
    description_encode(&description, bytes);
    put_bytes(out, bytes, sizeof bytes);
}

const struct fuzz_target avatar_target = {"avatar", run_avatar, put_description};

static void require_fit(struct description description, const struct avatar_catalog_event *catalog)
{
    uint8_t bytes[DESCRIPTION_SIZE];
    description_encode(&description, bytes);
    require(description_decode((struct span){(const char *)bytes, sizeof bytes}, &description));
    require(description_fits(&description, catalog));
}

/* Whatever is accepted must give descriptions that a server would take, in every format. */
static void run_manifest(struct span input)
{
    struct manifest manifest;
    playlog_error error;
    struct dice dice = {input.size};
    if (manifest_read(input, &manifest, &error) == PLAYLOG_OK) {
        const struct avatar_catalog_event *catalog = &manifest.catalog;
        struct description rolled = description_random(catalog, one_in(&dice, 2), &dice);
        for (uint32_t format = 1; format <= DESCRIPTION_FORMAT_MAX; format++)
            require_fit(description_reduce(rolled, catalog, format), catalog);
    }
    manifest_free(&manifest);
}

static void put_manifest(struct buffer *out)
{
    put_quoted(out, "{'format':1,'rig':'cna-avatar-71','catalogVersion':3,'revision':2,'reader':2,"
                    "'assets':[{'name':'a.glb','size':9,'sha256':'0123456789abcdef0123456789abcdef"
                    "0123456789abcdef0123456789abcdef'}],"
                    "'items':[{'id':1,'slot':'hair','name':'a','random':{'male':0.5}},"
                    "{'id':2,'slot':'hair','name':'b','format':3},{'id':3,'slot':'top','name':'c'},"
                    "{'id':4,'slot':'bottom','name':'d'},{'id':5,'slot':'shoes','name':'e'}],"
                    "'featureItems':[{'id':6,'slot':'facialHair','name':'f'}],"
                    "'faceStyles':[{'id':7,'slot':'lips','name':'g'}]}");
}

const struct fuzz_target manifest_target = {"manifest", run_manifest, put_manifest};
