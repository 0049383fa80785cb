#include "tests/support/avatar_catalog.h"

#include "io/digest.h"
#include "tests/support/values.h"

#include <sodium.h>

const char *sha256_of(struct span bytes)
{
    struct digest digest;
    crypto_hash_sha256(digest.bytes, (const uint8_t *)bytes.data, bytes.size);
    return text("%s", digest_hex(&digest).text);
}

static const char *listing(const char *name, const char *content)
{
    return text("{'name': '%s', 'size': %zu, 'sha256': '%s'}", name, strlen(content),
                sha256_of(span_of(content)));
}

const char *catalog_manifest(const char *members, const char *items)
{
    return text("{%s 'rig': 'cna-avatar-71', 'format': 1, 'unused': {'b': 0.50, 'a': [1e2]},\n"
                " 'assets': [%s, %s],\n"
                " 'featureItems': [{'id': 120, 'slot': 'facialHair', 'name': 'beard'}],\n"
                " 'items': [%s {'id': 2, 'slot': 'hair', 'name': 'curls', 'format': 2},\n"
                "  {'id': 1, 'slot': 'hair', 'name': 'crop', 'random': {'female': 0}},\n"
                "  {'id': 20, 'slot': 'top', 'name': 'tee'},\n"
                "  {'id': 40, 'slot': 'bottom', 'name': 'jeans'},\n"
                "  {'id': 60, 'slot': 'shoes', 'name': 'boots'},\n"
                "  {'id': 80, 'slot': 'glasses', 'name': 'round'},\n"
                "  {'id': 140, 'slot': 'earrings', 'name': 'studs'}]}",
                members, listing("body.glb", BODY_FILE), listing("atlas.png", ATLAS_FILE), items);
}

void write_catalog(const char *manifest)
{
    write_text("catalog/catalog.json", double_quoted(manifest));
    write_text("catalog/body.glb", BODY_FILE);
    write_text("catalog/atlas.png", ATLAS_FILE);
}

/* CNA's layout gives these digits and this checksum. Nothing of ours has computed them. */
struct description plain_description(void)
{
    const char *digits = text("01434e41010807800300deaa844630225838223296c824345cf0f0ecdc3c38"
                              "0100140028003c0000000000%s1bb34ff8",
                              repeated("00", "", 974));
    struct description description;
    cr_assert(description_parse(span_of(digits), &description));
    return description;
}

const char *description_digits(struct description description)
{
    uint8_t bytes[DESCRIPTION_SIZE];
    char digits[DESCRIPTION_DIGITS + 1] = "";
    description_encode(&description, bytes);
    hex_encode(bytes, sizeof bytes, digits);
    return text("%s", digits);
}
