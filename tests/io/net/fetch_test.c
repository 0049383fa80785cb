#include "io/net/control/picture_cache.h"
#include "tests/io/net/given_connection.h"
#include "tests/service/operations/given.h"

#include <stdlib.h>

#define CACHE ".cache/playlog/pictures"

enum {
    PICTURE_SIZE = 30000
};

CONNECTION_SUITE(connection_fetch);

static const struct response *fetched(struct connection *connection, account_handle account,
                                      const char *hash)
{
    uint64_t tag = new_tag();
    cr_assert(connection_fetch(connection, tag, account, span_of(hash)));
    return await_tag(connection, tag);
}

static void expect_picture(struct connection *connection, account_handle account, const char *hash)
{
    const struct response *response = fetched(connection, account, hash);
    expect_status(response, "OK");
    cr_expect_eq(response->bytes.size, PICTURE_SIZE);
    cr_expect(has_sha256(buffer_span(&response->bytes), hash));
}

Test(connection_fetch, a_picture_is_downloaded_once_unless_its_copy_is_damaged)
{
    const char *hash = import_png(GAME, PICTURE_SIZE);
    struct player who = new_account("Pell");
    struct connection *connection = proxied_connection();
    account_handle account = sign_in_as(connection, &who, 0);
    expect_picture(connection, account, hash);
    expect_picture(connection, account, hash);
    cr_expect_eq(proxy_count(network, "/files/"), 1);

    write_text(text(CACHE "/%s", hash), "damaged");
    pass_seconds(2 * HOUR);
    expect_picture(connection, account, hash);
    expect_status(fetched(connection, account, NO_SECRET), "NOT_FOUND");
    expect_status(fetched(connection, account, "../../" CERTIFICATE), "INVALID_ARGUMENT");
}

Test(connection_fetch, a_variable_moves_the_cache)
{
    const char *hash = import_png(GAME, PICTURE_SIZE);
    struct player who = new_account("Pell");
    setenv("CNA_GAMER_SERVICES_CACHE_DIR", "elsewhere", 1);
    struct connection *connection = direct_connection();
    expect_picture(connection, sign_in_as(connection, &who, 0), hash);
    close_connection(connection);
    cr_expect_eq(file_status(text("elsewhere/playlog/pictures/%s", hash)).size, PICTURE_SIZE);
}

Test(connection_fetch, a_download_with_another_hash_is_neither_given_nor_kept)
{
    const char *hash = import_png(GAME, PICTURE_SIZE);
    struct player who = new_account("Pell");
    struct connection *connection = proxied_connection();
    account_handle account = sign_in_as(connection, &who, 0);
    inject(PROXY_GARBLE, "/files/");
    const struct response *response = fetched(connection, account, hash);
    assert_contains(response->failure.message, "SHA-256");
    cr_expect_eq(response->bytes.size, 0);
    cr_expect_eq(file_status(text(CACHE "/%s", hash)).kind, FILE_MISSING);

    inject(PROXY_CUT_SHORT, "/files/");
    expect_picture(connection, account, hash);
}

Test(connection_fetch, without_the_file_route_it_comes_in_pieces)
{
    const char *hash = import_png(GAME, PICTURE_SIZE);
    struct player who = new_account("Pell");
    inject(PROXY_REPLACE, "\"hello\"", .old_text = "\"files\"", .text = "\"other\"");
    struct connection *connection = proxied_connection();
    account_handle account = sign_in_as(connection, &who, 0);
    inject(PROXY_REPLACE, "assets.read", .old_text = "\"hex\":\"", .text = "\"hex\":\"00");
    assert_contains(fetched(connection, account, hash)->failure.message, "malformed");
    expect_picture(connection, account, hash);
    cr_expect_eq(proxy_count(network, "assets.read"), 1 + 3);
    cr_expect_eq(proxy_count(network, "/files/"), 0);
}

Test(connection_fetch, the_cache_stays_within_its_size)
{
    struct picture_cache cache = {.folder = CACHE};
    struct span picture = {calloc(1, 3 << 20), 3 << 20};
    for (int i = 0; i < 25; i++)
        picture_cache_write(&cache, text("%064d", i), picture);
    free((char *)picture.data);

    struct listing listing;
    playlog_error error;
    assert_ok(directory_list(CACHE, &listing, &error));
    cr_expect_leq(listing.names.count * picture.size, PICTURE_CACHE_SIZE_MAX);
    cr_expect_geq(listing.names.count * picture.size, PICTURE_CACHE_SIZE_MAX / 2);
    cr_expect_eq(file_status(text(CACHE "/%064d", 24)).size, picture.size);
    listing_free(&listing);
}
