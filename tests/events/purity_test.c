/* Deciders and folds must see the world only as recorded inputs. Their objects show if they do. */
#include "events/util/names.h"

#include <criterion/criterion.h>
#include <stdio.h>

static struct names symbols(const char *command)
{
    struct names names = {0};
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c): the command is a constant */
    cr_assert(output);
    for (char line[256]; fgets(line, sizeof line, output);) {
        size_t size = strcspn(line, ":\n");
        if (size > 0 && line[size] != ':') names_intern(&names, (struct span){line, size});
    }
    cr_assert_eq(pclose(output), 0);
    return names;
}

static bool is_harmless(const char *symbol)
{
    static const char *const functions[] = {"malloc",
                                            "calloc",
                                            "realloc",
                                            "free",
                                            "memchr",
                                            "memcmp",
                                            "memcpy",
                                            "memmove",
                                            "memset",
                                            "bcmp",
                                            "crypto_shorthash_siphash24",
                                            "strlen",
                                            "strcmp",
                                            "qsort",
                                            "bsearch"};
    static const char *const prefixes[] = {"__asan_", "__ubsan_",      "__stack_chk_",
                                           "__mem",   "__assert_fail", "_GLOBAL_OFFSET_TABLE_"};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(symbol, functions[i]) == 0) return true;
    }
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(symbol, prefixes[i], strlen(prefixes[i])) == 0) return true;
    }
    return false;
}

Test(purity, pure_code_imports_only_memory_and_string_functions)
{
    struct names defined = symbols("nm -j --defined-only '" PURE_LIBRARY "'");
    struct names imported = symbols("nm -j --undefined-only '" PURE_LIBRARY "'");
    cr_assert(names_find(&defined, span_of("decide")) &&
              names_find(&defined, span_of("state_fold")));
    cr_assert(names_find(&imported, span_of("realloc")));
    for (uint32_t i = 1; i <= names_count(&imported); i++) {
        struct span symbol = names_get(&imported, i);
        cr_expect(names_find(&defined, symbol) || is_harmless(symbol.data), "it imports %s",
                  symbol.data);
    }
    names_free(&defined);
    names_free(&imported);
}

/* The JSON writer and its numbers only append to a buffer. */
static bool writes_json(const char *symbol)
{
    static const char *const prefixes[] = {"json_put_", "json_begin_", "json_end_", "json_key",
                                           "put_uint_token"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(symbol, prefixes[i], strlen(prefixes[i])) == 0) return true;
    }
    return false;
}

Test(purity, the_servers_rules_import_only_pure_code_and_the_json_writer)
{
    struct names defined = symbols("nm -j --defined-only '" PURE_LIBRARY "' '" RULES_LIBRARY "'");
    struct names imported = symbols("nm -j --undefined-only '" RULES_LIBRARY "'");
    cr_assert(names_find(&defined, span_of("context_run")));
    cr_assert(names_find(&imported, span_of("state_fold")));
    for (uint32_t i = 1; i <= names_count(&imported); i++) {
        struct span symbol = names_get(&imported, i);
        cr_expect(names_find(&defined, symbol) || is_harmless(symbol.data) ||
                      writes_json(symbol.data),
                  "they import %s", symbol.data);
    }
    names_free(&defined);
    names_free(&imported);
}
