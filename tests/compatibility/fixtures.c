#include "tests/compatibility/fixtures.h"

#include "io/compress.h"

#include <stdlib.h>

enum {
    TAR_BLOCK = 512,
    TAR_SIZE_OFFSET = 124,
};

void fixture_leave(void)
{
    values_forget();
    sandbox_leave();
}

void fixture_unpack(const char *name)
{
    playlog_error error;
    struct buffer packed = {0};
    struct buffer tar = {0};
    assert_ok(file_read(text(RELEASE_ONE "/%s.tar.zst", name), SIZE_MAX, &packed, &error));
    assert_ok(put_decompressed(&tar, buffer_span(&packed), INT32_MAX));
    for (const char *header = tar.data; *header;) {
        size_t size = strtoul(header + TAR_SIZE_OFFSET, NULL, 8);
        write_file(header, (struct span){header + TAR_BLOCK, size});
        header += TAR_BLOCK + (size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK;
    }
    buffer_free(&packed);
    buffer_free(&tar);
}

const struct json *fixture_read_json(const char *path)
{
    char *content = read_text(path);
    const struct json *root = json_of(span_of(content));
    free(content);
    return root;
}

const struct json *fixture_expected(const char *store)
{
    return json_at(fixture_read_json(RELEASE_ONE "/expected.json"), store);
}

void expect_members(const char *what, const struct json *actual, const struct json *expected)
{
    const char *wanted = sorted_at(expected, "");
    const char *got = members_at(actual, "", wanted);
    cr_expect(strcmp(got, wanted) == 0, "%s gave %s\n  release one gave %s", what, got, wanted);
}

void expect_descends_from(const char *store, const char *fixture)
{
    const char *head = string_at(fixture_expected(fixture), "verify.head");
    expect_has(tool_json("verify", "--head", head, "--store", store), "", "{'ok':true}");
}
