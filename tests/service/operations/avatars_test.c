/* What CNA's clients get of avatars, with a generated catalog. */
#include "tests/recovery/search.h"
#include "tests/service/operations/given.h"
#include "tests/support/avatar_catalog.h"

COMPANY_SUITE(service_avatars);

#define VERSION_3 "'catalogVersion': 3,"
#define NEW_HAIR "{'id': 7, 'slot': 'hair', 'name': 'new'},"

static const char *import(const char *members, const char *items)
{
    write_catalog(catalog_manifest(members, items));
    return admin("avatar-catalog", "catalog");
}

static void expect_import_refused(const char *code, const char *manifest)
{
    write_catalog(manifest);
    admin_refused(code, "", "avatar-catalog", "catalog");
}

static const char *replaced(const char *whole, const char *part, const char *by)
{
    const char *at = strstr(whole, part);
    cr_assert(at, "%s is missing", part);
    return text("%.*s%s%s", (int)(at - whole), whole, by, at + strlen(part));
}

static const char *setting(struct description description)
{
    return text("{'description':'%s'}", description_digits(description));
}

static const struct json *wrens_avatar(const char *arguments)
{
    const char *asking = changed(text("{'userIds':['%s']}", wren.id), arguments);
    return json_first(json_member(ok(&pell, "avatars.get", "%s", asking), "avatars"));
}

static struct description with_item(struct description it, enum item_slot slot, uint32_t id,
                                    uint8_t format)
{
    description_set_item(&it, slot, id);
    it.fields[DESCRIPTION_FORMAT] = format;
    return it;
}

static struct description on_catalog(struct description it, uint8_t version)
{
    it.fields[DESCRIPTION_CATALOG] = version;
    return it;
}

Test(service_avatars, a_catalog_is_served_with_its_files_to_every_title)
{
    expect_text(import(VERSION_3 "'reader': 2,", ""), "3");
    const char *served = sorted(catalog_manifest(VERSION_3 "'reader': 2,", ""));
    const struct json *catalog = ok(&pell, "avatars.catalog", "{}");
    const char *hash = string_at(catalog, "manifestSha256");
    expect_text(sorted_at(catalog, "manifest"), served);
    expect_text(hash, sha256_of(span_of(double_quoted(served))));
    const char *head =
        text("'version':3,'manifestSha256':'%s','manifestSize':%zu", hash, strlen(served));
    expect_at(ok(&pell, "avatars.catalog", "{'version':3,'manifest':false}"), "", "{%s}", head);
    expect_at(ok(&pell, "avatars.catalogPack", "{'version':3}"), "",
              "{%s,'packFormat':1,'reader':2,'descriptionFormats':[1,2,3],'totalBytes':%zu}", head,
              strlen(BODY_FILE ATLAS_FILE));
    refused("NOT_FOUND", &pell, "avatars.catalogPack", "{'version':4}");

    struct player elsewhere = in_other_game(&pell);
    const char *body = sha256_of(span_of(BODY_FILE));
    expect_text(download(&elsewhere, hash), "200 application/json");
    expect_text(download(&elsewhere, body), "200 model/gltf-binary");
    expect_text(download(&pell, sha256_of(span_of(ATLAS_FILE))), "200 image/png");
    expect_has(ok(&pell, "assets.read", "{'hash':'%s','offset':0,'length':2}", body), "",
               "{'hex':'6120'}");
    refused("NOT_FOUND", &pell, "assets.read", "{'hash':'%s','offset':0,'length':2}", hash);

    /* A revision drops a file, and its manifest is too large for a response. */
    const char *large = text(VERSION_3 "'revision': 2, 'notes': '%s',", filler(70000));
    const char *manifest =
        replaced(catalog_manifest(large, ""), body, sha256_of(span_of("second")));
    write_catalog(manifest);
    write_text("catalog/body.glb", "second");
    admin("avatar-catalog", "catalog");
    server_restart();
    catalog = ok(&pell, "avatars.catalog", "{}");
    cr_expect_null(json_member(catalog, "manifest"));
    expect_text(download(&pell, string_at(catalog, "manifestSha256")), "200 application/json");
    expect_text(download(&pell, body), "404 NOT_FOUND");
    expect_text(download(&pell, hash), "404 NOT_FOUND");
}

Test(service_avatars, a_faulty_catalog_is_refused_whole)
{
    admin_refused("NOT_FOUND", "", "avatar-catalog", "nowhere");
    const char *good = catalog_manifest(VERSION_3, "");
    const char *const faults[][2] = {
        {"cna-avatar-71", "other"},
        {"'catalogVersion': 3", "'catalogVersion': 2"},
        {"'catalogVersion': 3", "'catalogVersion': 4"},
        {"body.glb", "../body.glb"},
        {"body.glb", "absent.glb"},
        {"'size': 6", "'size': 5"},
        {sha256_of(span_of(ATLAS_FILE)), NO_SECRET},
        {"'id': 80", "'id': 120"},
        {"'glasses'", "'ears'"},
        {"'shoes'", "'hat'"},
        {"'format': 2", "'format': 2, 'random': {'female': 0}"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect_import_refused("INVALID_ARGUMENT", replaced(good, faults[i][0], faults[i][1]));
    expect_import_refused("MALFORMED_MESSAGE", catalog_manifest(VERSION_3 VERSION_3, ""));
    const char *wide = text(VERSION_3 "'wide': {%s},", repeated("'k#': 1", ",", 257));
    expect_import_refused("LIMIT_EXCEEDED", catalog_manifest(wide, ""));
    refused("NOT_FOUND", &pell, "avatars.catalog", "{}");
    expect_text(download(&pell, sha256_of(span_of(BODY_FILE))), "404 NOT_FOUND");
}

Test(service_avatars, revisions_and_versions_keep_every_item)
{
    import(VERSION_3, "");
    expect_text(import(VERSION_3, ""), "3");
    expect_import_refused("CONFLICT", catalog_manifest(VERSION_3, NEW_HAIR));
    const char *revised = catalog_manifest(VERSION_3 "'revision': 2,", NEW_HAIR);
    expect_import_refused("INVALID_ARGUMENT", replaced(revised, "'format': 2", "'format': 1"));
    expect_import_refused("INVALID_ARGUMENT", replaced(revised, "'glasses'", "'hat'"));
    import(VERSION_3 "'revision': 2,", NEW_HAIR);

    expect_import_refused("INVALID_ARGUMENT", catalog_manifest("'catalogVersion': 5,", ""));
    expect_text(import("'catalogVersion': 5,", NEW_HAIR), "5");
    expect_import_refused("CONFLICT", catalog_manifest(VERSION_3 "'revision': 3,", NEW_HAIR));
    expect_import_refused("INVALID_ARGUMENT", catalog_manifest("'catalogVersion': 4,", NEW_HAIR));
    cr_expect_eq(int_at(ok(&pell, "avatars.catalog", "{'version':0}"), "version"), 5);
}

Test(service_avatars, a_description_must_fit_its_catalog_and_changes_are_paced)
{
    struct description plain = plain_description();
    refused("INVALID_ARGUMENT", &wren, "avatars.set", "%s", setting(plain));
    import(VERSION_3, "");
    refused_with_each("INVALID_ARGUMENT", &wren, "avatars.set", "{}", "{}",
                      setting(on_catalog(plain, 4)), setting(with_item(plain, SLOT_HAIR, 20, 1)),
                      setting(with_item(plain, SLOT_HAT, 99, 1)),
                      setting(with_item(plain, SLOT_HAIR, 1, 2)),
                      setting(with_item(plain, SLOT_HAIR, HAIR_OF_FORMAT_2, 1)),
                      replaced(setting(plain), "1bb34ff8", "1bb34ff9"));

    expect_at(ok(&wren, "avatars.set", "%s", setting(plain)), "", "{'revision':1}");
    /* On a busy machine, the pause may run out between two requests. */
    int revision = 1;
    while (strcmp(call(&wren, "avatars.set", "%s", setting(plain)).code, "RATE_LIMITED") != 0)
        cr_assert_lt(++revision, 10);
    pass_seconds(2);
    expect_at(ok(&wren, "avatars.set", "%s", setting(plain)), "", "{'revision':%d}", ++revision);
    ok(&wren, "privacy.block", "%s", naming(&pell));
    expect_at(wrens_avatar("{}"), "", "{'userId':'%s','description':'%s','revision':%d}", wren.id,
              description_digits(plain), revision);
}

static void expect_sent(const char *arguments, struct description description, const char *more)
{
    expect_at(wrens_avatar(arguments), "", "{'userId':'%s','revision':1,'description':'%s'%s}",
              wren.id, description_digits(description), more);
}

Test(service_avatars, each_client_gets_a_description_that_it_can_draw)
{
    import(VERSION_3, "");
    import("'catalogVersion': 4, 'reader': 2,", NEW_HAIR);
    struct description first = with_item(plain_description(), SLOT_GLASSES, GLASSES_ID, 1);
    struct description second = with_item(first, SLOT_FACIAL_HAIR, BEARD_ID, 2);
    second.fields[DESCRIPTION_JAW_WIDTH] = 200;
    struct description third = with_item(second, SLOT_EARRINGS, EARRINGS_ID, 3);
    struct description stored = on_catalog(with_item(third, SLOT_HAIR, 7, 3), 4);
    ok(&wren, "avatars.set", "%s", setting(stored));

    const char *projected = ",'projected':true,'catalogVersion':4";
    expect_sent("{'formats':[1,2,3,9],'reader':2}", stored, "");
    expect_sent("{'formats':[2],'reader':2}", on_catalog(with_item(second, SLOT_HAIR, 7, 2), 4),
                "");
    expect_sent("{'formats':[3]}", third, projected);
    expect_sent("{}", first, projected);
    const char *listing = "{'formats':[3],'reader':2,'catalogs':[3],'catalogUpdates':true,"
                          "'maxCatalogBytes':14}";
    expect_sent(listing, stored, "");
    expect_sent(changed(listing, "{'maxCatalogBytes':13}"), third, projected);
    expect_sent(changed(listing, "{'catalogUpdates':false}"), third, projected);
    expect_sent(changed(listing, "{'catalogUpdates':false,'catalogs':[9]}"),
                on_catalog(with_item(first, SLOT_HAIR, 7, 1), 4), projected);
}

Test(service_avatars, the_operator_sets_rolls_and_clears_an_avatar)
{
    const char *digits = description_digits(plain_description());
    admin_refused("NOT_FOUND", "", "avatar", wren.username, "random");
    admin_refused("INVALID_ARGUMENT", digits, "avatar", wren.username, "set");
    import(VERSION_3, "");
    admin_refused("NOT_FOUND", "", "avatar", "nobody", "clear");
    admin_refused("INVALID_ARGUMENT", "", "avatar", wren.username, "paint");
    admin_refused("INVALID_ARGUMENT", "", "avatar", wren.username, "clear", "male");
    admin_refused("INVALID_ARGUMENT", text("%s00", digits), "avatar", wren.username, "set");
    expect_text(admin_fed(text("%s\r\n", digits), "avatar", wren.username, "set"), "");
    expect_sent("{}", plain_description(), "");

    admin("avatar", wren.username, "random", "female");
    const struct json *row = wrens_avatar("{'formats':[3]}");
    struct description rolled;
    cr_assert(description_parse(span_of(string_at(row, "description")), &rolled));
    cr_expect_eq(int_at(row, "revision"), 2);
    cr_expect(!rolled.fields[DESCRIPTION_IS_MALE]);
    cr_expect_eq(description_item(&rolled, SLOT_HAIR), HAIR_OF_FORMAT_2);
    ok(&moss, "avatars.set", "%s", setting(rolled));

    admin("avatar", wren.username, "clear");
    expect_has(wrens_avatar("{}"), "", "{'description':null,'revision':0}");
    expect_at(ok(&wren, "avatars.set", "%s", setting(rolled)), "", "{'revision':1}");
}

Test(service_avatars, forget_leaves_no_description)
{
    import(VERSION_3, "");
    admin_fed(description_digits(plain_description()), "avatar", wren.username, "set");
    pass_seconds(2);
    ok(&wren, "avatars.set", "%s", setting(plain_description()));
    const char *const colors[] = {"deaa84463022", "\xde\xaa\x84\x46\x30\x22"};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        cr_assert(file_holding(DATABASE, colors[i]));
    server_tool("forget", wren.gamertag, "--yes");
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        cr_expect_null(file_holding(DATABASE, colors[i]));
    expect_has(wrens_avatar("{}"), "", "{'description':null,'revision':0}");
}
