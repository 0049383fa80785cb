#include "io/system/windows/win32.h"
#include "tests/io/net/given_connection.h"

#include <wincrypt.h>

CONNECTION_SUITE(windows_credentials);

static struct buffer kept_after_signing_in(void)
{
    struct player pell = new_account("Pell");
    struct connection *connection = proxied_connection();
    sign_in_as(connection, &pell, 0);
    close_connection(connection);
    struct buffer file = {0};
    playlog_error error;
    assert_ok(file_read(credentials_path(), SIZE_MAX, &file, &error));
    return file;
}

Test(windows_credentials, the_token_is_in_the_file_only_for_dpapi)
{
    struct buffer file = kept_after_signing_in();
    struct span token = span_of(string_at(json_first(kept_credentials()), "refreshToken"));
    cr_assert_eq(token.size, 64);
    cr_expect_eq(span_find(buffer_span(&file), token), SIZE_MAX);
    cr_expect_eq(span_find(buffer_span(&file), span_of("refreshToken")), SIZE_MAX);

    DATA_BLOB sealed = {(DWORD)file.size, (BYTE *)file.data};
    DATA_BLOB opened = {0};
    cr_assert(CryptUnprotectData(&sealed, NULL, NULL, NULL, NULL, 0, &opened));
    cr_expect_neq(span_find((struct span){(char *)opened.pbData, opened.cbData}, token), SIZE_MAX);
    LocalFree(opened.pbData);
    buffer_free(&file);
    restore_one(proxied_connection());
}

/* A file from another account or machine fails in the same way. */
Test(windows_credentials, a_file_that_cannot_be_unsealed_signs_nobody_in_and_is_replaced)
{
    struct buffer file = kept_after_signing_in();
    file.data[file.size - 1] ^= 1;
    write_file(credentials_path(), buffer_span(&file));
    buffer_free(&file);

    struct connection *connection = proxied_connection();
    restore_kept(connection);
    cr_expect_eq(count_responses(connection, RESPONSE_SIGNED_IN), 0);
    struct player wren = new_account("Wren");
    sign_in_as(connection, &wren, 0);
    cr_expect_eq(json_count(kept_credentials()), 1);
}
