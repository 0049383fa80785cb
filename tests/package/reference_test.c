/* docs/reference/, against the headers that it is drawn from. */
#include "tests/package/shell.h"

SANDBOXED_SUITE(reference);

Test(reference, is_as_the_headers_would_have_it)
{
    shell("mkdir fresh && '" WRITE_REFERENCE "' fresh '" SOURCE_ROOT "'/*/include/playlog");
    const char *changes =
        shell("diff -ru '" SOURCE_ROOT "/docs/reference' fresh 2>&1 | head -n 20");
    cr_expect_str_eq(changes, "", "docs/reference/ is stale; run ./dev reference\n%s", changes);
}

Test(reference, has_each_call_type_and_enumerator_of_the_headers)
{
    const char *missing =
        shell("cd '" SOURCE_ROOT "'\n"
              "declared=$(grep -ohP '^(PLAYLOG_API .*\\W|    |} )?\\Kplaylog_\\w+(?=[(;])|"
              "^    \\KPLAYLOG_\\w+(?= =)' */include/playlog/*.h) || exit\n"
              "listed=$(grep -ohP '^(\\[|\\| )`\\K\\w+' docs/reference/*.md)\n"
              "grep -vxF \"$listed\" <<<\"$declared\" || true");
    cr_expect_str_eq(missing, "", "the reference lacks:\n%s", missing);
}
