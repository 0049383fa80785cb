/* The shape of the source tree: which folder may include which, and what a game's library holds. */
#include "events/codec.h"
#include "events/util/names.h"
#include "io/files/characters.h"
#include "tests/package/shell.h"

#include <stdio.h>

#define PRODUCT "events projections io engine guide service replay"
#define SEARCH_PRODUCT(options) \
    "cd '" SOURCE_ROOT "' && grep -r --include='*.[ch]' " options " " PRODUCT

enum {
    LAYERS_MAX = 16
};

/*
 * Each row is an order of layers, lowest first. A folder may include the layers before its own. It
 * may include neither a later layer, nor another folder of its own layer.
 */
static const char *const orders[][LAYERS_MAX + 1] = {
    {"events", "projections io", "engine", "guide service", "replay", "tests fuzz docs"},
    {"engine/session", "engine/views", "engine/names", "engine/history", "engine/replay",
     "engine/matches", "engine/online engine/lan", "engine/voice", "engine/corrections",
     "engine/client", "engine/cna", "engine/text", "engine/audit", "engine/recovery"},
    {"guide/screens", "guide/paint", "guide/view", "guide/host", "guide/adapters"},
};

/* The server's rules are pure. Of io/, they may include only these, which write JSON to memory. */
#define IO_OF_THE_RULES \
    "io/json/writer.h io/json/number.h io/json/column_json.h io/json/stat_json.h"

SANDBOXED_SUITE(structure);

/* Whether the path is `place`, or lies in a folder of that name. */
static bool is_in(struct span path, struct span place)
{
    return path.size >= place.size && memcmp(path.data, place.data, place.size) == 0 &&
           (path.size == place.size || path.data[place.size] == '/');
}

/* Returns the one of these space-separated places that has the path, or an empty span. */
static struct span find_place(struct span path, const char *places)
{
    struct splitter each = splitter_of(span_of(places), " ");
    for (struct span place; split_next(&each, &place);) {
        if (is_in(path, place)) return place;
    }
    return (struct span){0};
}

/* Returns the index of the path's layer in an order, or -1 if the order does not cover it. */
static int layer_of(struct span path, const char *const *order)
{
    for (int layer = 0; order[layer]; layer++) {
        if (find_place(path, order[layer]).size > 0) return layer;
    }
    return -1;
}

static bool may_include(struct span file, struct span header)
{
    if (is_in(file, span_of("service/rules")) && is_in(header, span_of("io")))
        return find_place(header, IO_OF_THE_RULES).size > 0;
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        int from = layer_of(file, orders[i]);
        int to = layer_of(header, orders[i]);
        if (from < 0 || to < from) continue;
        if (!is_in(header, find_place(file, orders[i][from]))) return false;
    }
    return true;
}

/* Takes the next line of grep's output, which is FILE:MATCH. Returns false at the end. */
static bool next_match(struct splitter *lines, struct span *file, struct span *match)
{
    struct span line;
    if (!split_next(lines, &line) || line.size == 0) return false;
    struct splitter parts = splitter_of(line, ":");
    return split_next(&parts, file) && split_next(&parts, match);
}

Test(structure, each_include_follows_the_order_of_the_folders)
{
    const char *includes = shell(SEARCH_PRODUCT("-oP '^\\s*#\\s*include \"\\K[^\"]+'"));
    struct splitter lines = splitter_of(span_of(includes), "\n");
    for (struct span file, header; next_match(&lines, &file, &header);) {
        cr_expect(may_include(file, header), "%.*s must not include %.*s", SPAN_PRINT(file),
                  SPAN_PRINT(header));
        cr_expect(layer_of(header, orders[0]) >= 0,
                  "%.*s must include %.*s by its path from the root", SPAN_PRINT(file),
                  SPAN_PRINT(header));
    }
}

Test(structure, each_folder_of_the_engine_and_the_guide_has_a_place_in_the_order)
{
    const char *sources = shell("cd '" SOURCE_ROOT "' && ls engine/*/*.c guide/*/*.c");
    struct splitter lines = splitter_of(span_of(sources), "\n");
    for (struct span file; split_next(&lines, &file) && file.size > 0;) {
        bool has_place = false;
        for (size_t i = 1; i < COUNT_OF(orders); i++)
            has_place |= layer_of(file, orders[i]) >= 0;
        cr_expect(has_place, "the folder of %.*s is in no order", SPAN_PRINT(file));
    }
}

/* A fuzzed game is told that it replays, although its driver is the live one. */
Test(structure, the_library_does_not_ask_itself_whether_it_replays)
{
    cr_expect_str_eq(shell(SEARCH_PRODUCT("-l playlog_is_replaying --exclude-dir=include")),
                     "engine/client/replay.c\n", "test client->playback instead");
}

static const char *const systems[] = {"/posix/", "/windows/", "/browser/"};

static bool is_for_another_system(struct span file, const char *system)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (span_find(file, span_of(systems[i])) != SIZE_MAX) return systems[i] != system;
    }
    return false;
}

/* A build takes the files of one system, so each system is checked without those of the others. */
static void expect_distinct_tags(const char *definitions, const char *system)
{
    struct names tags = {0};
    struct names files = {0}; /* numbered as the tags that they define */
    for (uint32_t type = 0; type < EVENT_TAG_LIMIT; type++) {
        if (!event_infos[type].name) continue;
        char tag[128];
        (void)snprintf(tag, sizeof tag, "%s_event", event_infos[type].name);
        cr_assert(names_add(&tags, span_of(tag)) && names_add(&files, span_of("events/schema")));
    }

    struct splitter lines = splitter_of(span_of(definitions), "\n");
    for (struct span file, tag; next_match(&lines, &file, &tag);) {
        if (is_for_another_system(file, system)) continue;
        uint32_t earlier = names_find(&tags, tag);
        cr_expect_eq(earlier, 0, "both %s and %.*s define the tag %.*s",
                     names_get(&files, earlier).data, SPAN_PRINT(file), SPAN_PRINT(tag));
        cr_assert(names_add(&tags, tag) && names_add(&files, file));
    }
    names_free(&tags);
    names_free(&files);
}

Test(structure, no_tag_is_defined_twice)
{
    const char *definitions = shell(SEARCH_PRODUCT("-oP '\\b(struct|enum|union) \\K\\w+(?= \\{)'"));
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        expect_distinct_tags(definitions, systems[i]);
}

/* The linker takes from an archive only the objects that are needed, and its map names them. */
Test(structure, a_public_function_reaches_each_object_of_a_games_library)
{
    const char *unreached = shell(
        "set -e\n"
        "calls=$(nm -j --defined-only --dynamic '" SHARED_LIBRARY
        "' | sed 's/^/-Wl,-u,/')\n" C_COMPILER " -r -nostdlib -o reached.o -Wl,-Map=map $calls "
        "-Wl,--start-group '" PURE_LIBRARY "' '" IMPURE_LIBRARY "' -Wl,--end-group\n"
        "grep -oP '[^/( ]+\\.c\\.o' map | sort -u > reached\n"
        "(ar t '" PURE_LIBRARY "'; ar t '" IMPURE_LIBRARY "') | sed 's|.*/||' | sort > all\n"
        "test -s all\n"
        "comm -23 all reached");
    cr_expect_str_eq(unreached, "", "no game needs these, so they belong in tool_sources:\n%s",
                     unreached);
}
