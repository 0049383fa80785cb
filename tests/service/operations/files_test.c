#include "tests/service/operations/given.h"
#include "tests/support/avatar_catalog.h"

COMPANY_SUITE(service_files);

static const char *first_bytes_of(const char *hash)
{
    return text("{'hash':'%s','offset':0,'length':4}", hash);
}

/* Both ways to an asset obey one rule. */
#define expect_access(player, hash, code, answer)                         \
    do {                                                                  \
        refused(code, player, "assets.read", "%s", first_bytes_of(hash)); \
        expect_text(download(player, hash), answer);                      \
    } while (0)

static void write_model(uint32_t version, size_t stated_size, size_t size)
{
    struct buffer model = {0};
    put_bytes(&model, "glTF", 4);
    put_fixed(&model, version, 4);
    put_fixed(&model, stated_size, 4);
    for (uint64_t seed = 1; model.size < size && !model.failed;)
        put_fixed(&model, next_random(&seed), 8);
    write_file("model.glb", (struct span){model.data, size});
    buffer_free(&model);
}

Test(service_files, an_asset_is_read_in_pieces_of_hex)
{
    const char *hash = import_png(GAME, 20000);
    const char *start = first_bytes_of(hash);
    expect_at(ok(&pell, "assets.read", "%s", changed(start, "{'offset':1}")), "",
              "{'hash':'%s','size':20000,'mime':'image/png','offset':1,'hex':'504e470d'}", hash);
    expect_at(ok(&pell, "assets.read", "%s", changed(start, "{'offset':19999}")), "hex", "'00'");
    cr_expect(
        is_hex(string_at(ok(&pell, "assets.read", "%s", changed(start, "{'length':12288}")), "hex"),
               24576));

    refused_with_each("INVALID_ARGUMENT", &pell, "assets.read", start, "{'offset':20000}",
                      "{'offset':16777216}", "{'offset':-1}", "{'length':-1}", "{'hash':'abc'}");
    refused_with_each("LIMIT_EXCEEDED", &pell, "assets.read", first_bytes_of(NO_SECRET),
                      "{'offset':16777217}", "{'length':0}", "{'length':12289}");
    refused_with_each("NOT_FOUND", &pell, "assets.read", first_bytes_of(NO_SECRET), "{}",
                      "{'offset':20000}");
}

Test(service_files, the_file_route_serves_the_largest_asset_whatever_the_title_version)
{
    write_model(2, 16 << 20, 16 << 20);
    const char *hash = admin("asset", GAME, "model/gltf-binary", "model.glb");
    admin("title-minimum-version", GAME, "9");
    expect_text(download(&pell, hash), "200 model/gltf-binary");
}

Test(service_files, the_file_route_needs_a_hash_a_title_and_a_live_token)
{
    const char *hash = import_png(GAME, 24);
    expect_text(download(&pell, "abc"), "400 INVALID_ARGUMENT");
    expect_text(download(&pell, text("%s0", hash)), "400 INVALID_ARGUMENT");
    expect_text(download(&pell, repeated("A", "", 64)), "400 INVALID_ARGUMENT");
    const char *const *headers = WORDS(
        "X-CNA-Game: regatta\r\n", text("Authorization: Bearer %s\r\n", pell.token),
        headers_of("a/b", pell.token), headers_of(GAME, NO_ID), headers_of(GAME, NO_SECRET "0"),
        text("Authorization: Basic %s\r\nX-CNA-Game: regatta\r\n", pell.token));
    for (; *headers; headers++)
        expect_text(fetch_with(hash, *headers), "400 INVALID_ARGUMENT");

    headers = WORDS(headers_of(GAME, NO_SECRET), headers_of(GAME, in_other_game(&pell).token),
                    headers_of("nowhere", pell.token), headers_of(GAME, pell.refresh_token));
    for (; *headers; headers++)
        expect_text(fetch_with(hash, *headers), "401 UNAUTHENTICATED");
    expect_text(download(&pell, NO_SECRET), "404 NOT_FOUND");
    pass_seconds(HOUR);
    expect_text(download(&pell, hash), "401 UNAUTHENTICATED");
}

Test(service_files, an_asset_belongs_to_the_titles_that_imported_it)
{
    struct player elsewhere = in_other_game(&pell);
    const char *hash = import_png(GAME, 24);
    expect_access(&pell, hash, "OK", "200 image/png");
    expect_access(&elsewhere, hash, "NOT_FOUND", "404 NOT_FOUND");
    expect_text(import_png(GAME, 24), hash);
    expect_text(import_png(OTHER_GAME, 24), hash);
    server_restart();
    expect_access(&elsewhere, hash, "OK", "200 image/png");
}

Test(service_files, a_gamer_picture_is_for_those_who_may_view_one_of_its_owners)
{
    struct player elsewhere = in_other_game(&pell);
    const char *hash = import_png(OTHER_GAME, 24);
    expect_text(admin("picture", wren.username, hash), "");
    expect_text(string_at(ok(&pell, "profile.get", "%s", naming(&wren)), "picture"), hash);
    expect_access(&pell, hash, "OK", "200 image/png");

    ok(&wren, "privacy.block", "%s", naming(&pell));
    expect_access(&pell, hash, "NOT_AUTHORIZED", "403 NOT_AUTHORIZED");
    expect_access(&elsewhere, hash, "OK", "200 image/png");
    admin("picture", moss.username, hash);
    expect_access(&pell, hash, "OK", "200 image/png");

    const char *another = import_png(OTHER_GAME, 25);
    admin("picture", moss.username, another);
    admin("picture", wren.username, another);
    expect_access(&pell, hash, "NOT_FOUND", "404 NOT_FOUND");
}

Test(service_files, an_account_has_an_hourly_budget_in_each_title)
{
    struct player elsewhere = in_other_game(&pell);
    const char *hash = import_png(GAME, 1 << 19);
    import_png(OTHER_GAME, 1 << 19);
    server_start_with("--download-mib-per-hour", "1");
    expect_text(download(&pell, hash), "200 image/png");
    expect_text(download(&pell, hash), "200 image/png");
    sign_in_again(&pell);
    expect_text(download(&pell, hash), "429 RATE_LIMITED");
    expect_text(download(&wren, hash), "200 image/png");
    expect_text(download(&elsewhere, hash), "200 image/png");
    pass_seconds(HOUR + 1);
    sign_in_again(&pell);
    expect_text(download(&pell, hash), "200 image/png");
}

Test(service_files, only_a_small_png_or_a_whole_model_can_be_imported)
{
    const struct {
        uint32_t side;
        size_t size;
    } pictures[] = {{0, 24}, {513, 24}, {1, 23}, {1, (1 << 19) + 1}};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        write_png("picture.png", pictures[i].side, pictures[i].size);
        admin_refused("INVALID_ARGUMENT", "", "asset", GAME, "image/png", "picture.png");
    }
    write_png("picture.png", 512, 24);
    admin_refused("INVALID_ARGUMENT", "", "asset", GAME, "image/jpeg", "picture.png");
    admin_refused("INVALID_ARGUMENT", "", "asset", GAME, "model/gltf-binary", "picture.png");
    admin_refused("CONFLICT", "", "asset", "nowhere", "image/png", "picture.png");
    admin_refused("Administration failed", "", "asset", GAME, "image/png", "missing.png");
    admin_refused("NOT_FOUND", "", "picture", "nobody",
                  admin("asset", GAME, "image/png", "picture.png"));

    write_model(1, 24, 24);
    admin_refused("INVALID_ARGUMENT", "", "asset", GAME, "model/gltf-binary", "model.glb");
    admin_refused("INVALID_ARGUMENT", "", "asset", GAME, "image/png", "model.glb");
    write_model(2, 13, 12);
    admin_refused("INVALID_ARGUMENT", "", "asset", GAME, "model/gltf-binary", "model.glb");
    write_model(2, (16 << 20) + 1, (16 << 20) + 1);
    admin_refused("LIMIT_EXCEEDED", "", "asset", GAME, "model/gltf-binary", "model.glb");
    write_model(2, 12, 12);
    admin_refused("NOT_FOUND", "", "picture", pell.username,
                  admin("asset", GAME, "model/gltf-binary", "model.glb"));
    admin_refused("NOT_FOUND", "", "picture", pell.username, NO_SECRET);
}
