/* The manual says only what is so: its samples are code that tests run, and its links lead
 * somewhere. */
#include "tests/package/shell.h"

#include <ctype.h>
#include <stdlib.h>

SANDBOXED_SUITE(manual);

static const char *const sample_sources[] = {
    SOURCE_ROOT "/docs/examples/first_achievement.c",
    SOURCE_ROOT "/tests/manual/samples_test.c",
    SOURCE_ROOT "/tests/online/samples_test.c",
    SOURCE_ROOT "/tests/voice/relay_test.c",
    SOURCE_ROOT "/tests/voice/talk.c",
    SOURCE_ROOT "/tests/guide/sdl2/sample_test.c",
    SOURCE_ROOT "/docs/examples/adapters/glfw_opengl.c",
    SOURCE_ROOT "/docs/examples/adapters/sdl2_opengl.c",
};

static playlog_error error;

typedef void page_check(const char *path, struct span page);

static void check_page(const char *path, page_check *check)
{
    char *page = read_text(path);
    check(path, span_of(page));
    free(page);
}

static void check_each_page(page_check *check)
{
    struct listing listing;
    struct path path;
    check_page(SOURCE_ROOT "/README.md", check);
    assert_ok(directory_list(SOURCE_ROOT "/docs", &listing, &error));
    cr_assert_gt(listing.names.count, 10);
    for (uint32_t i = 0; i < listing.names.count; i++) {
        assert_ok(path_format(&path, &error, SOURCE_ROOT "/docs/%s", listing.names.items[i]));
        if (strstr(listing.names.items[i], ".md")) check_page(path.text, check);
    }
    listing_free(&listing);
}

/* Takes the text up to the next mark, or all of it, and moves past both. */
static struct span take_until(struct span *rest, const char *mark)
{
    size_t at = span_find(*rest, span_of(mark));
    struct span taken = {rest->data, at == SIZE_MAX ? rest->size : at};
    size_t passed = at == SIZE_MAX ? rest->size : at + strlen(mark);
    *rest = (struct span){rest->data + passed, rest->size - passed};
    return taken;
}

/* What stands between the next such marks. Empty at the end. */
static struct span take_between(struct span *rest, const char *opening, const char *closing)
{
    take_until(rest, opening);
    return take_until(rest, closing);
}

static void put_without_spaces(struct buffer *out, struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!isspace((unsigned char)text.data[i])) put_byte(out, (uint8_t)text.data[i]);
    }
}

static bool is_tested_code(struct span paragraph)
{
    struct buffer wanted = {0};
    struct buffer code = {0};
    put_without_spaces(&wanted, paragraph);
    for (size_t i = 0; i < COUNT_OF(sample_sources); i++) {
        char *source = read_text(sample_sources[i]);
        put_without_spaces(&code, span_of(source));
        free(source);
    }
    bool is_there = span_find(buffer_span(&code), buffer_span(&wanted)) != SIZE_MAX;
    buffer_free(&wanted);
    buffer_free(&code);
    return is_there;
}

static void check_samples(const char *path, struct span page)
{
    if (strstr(path, "/reference")) return;    /* It quotes the headers. */
    if (strstr(path, "/extending.md")) return; /* The tests of its recipes compile each sample. */
    for (struct span sample; (sample = take_between(&page, "```c\n", "```")).size > 0;) {
        while (sample.size > 0) {
            struct span paragraph = take_until(&sample, "\n\n");
            cr_expect(is_tested_code(paragraph), "%s: no test runs %.*s", path,
                      SPAN_PRINT(paragraph));
        }
    }
}

Test(manual, each_sample_in_c_is_code_that_a_test_runs)
{
    check_each_page(check_samples);
}

static bool has_heading(const char *path, struct span anchor)
{
    char *text = read_text(path);
    bool has = false;
    struct span rest = span_of(text);
    for (struct span line; !has && (line = take_between(&rest, "# ", "\n")).size > 0;) {
        struct buffer slug = {0};
        for (size_t i = 0; i < line.size; i++) {
            char letter = ascii_lower(line.data[i]);
            if (letter == ' ') letter = '-';
            if (isalnum((unsigned char)letter) || letter == '-' || letter == '_')
                put_byte(&slug, (uint8_t)letter);
        }
        has = span_equal(buffer_span(&slug), anchor);
        buffer_free(&slug);
    }
    free(text);
    return has;
}

static void check_links(const char *path, struct span page)
{
    struct span folder = {path, (size_t)(strrchr(path, '/') - path)};
    for (struct span link; (link = take_between(&page, "](", ")")).size > 0;) {
        struct span anchor = link;
        struct span file = take_until(&anchor, "#");
        struct path target;
        if (span_find(file, span_of("://")) != SIZE_MAX) continue;
        cr_expect(span_find(file, span_of("../")) == SIZE_MAX,
                  "%s links to %.*s, which is not installed with the manual", path,
                  SPAN_PRINT(link));
        assert_ok(path_format(&target, &error, "%.*s/%.*s", SPAN_PRINT(folder), SPAN_PRINT(file)));
        const char *found = file.size > 0 ? target.text : path;
        cr_expect(file_status(found).kind != FILE_MISSING &&
                      (anchor.size == 0 || has_heading(found, anchor)),
                  "%s links to %.*s", path, SPAN_PRINT(link));
    }
}

Test(manual, each_link_leads_to_a_file_and_a_heading)
{
    check_each_page(check_links);
}

/* Writes a page's sample of JSON with that index, from 0. */
static void write_sample(const char *page, uint32_t index, const char *path)
{
    char *text = read_text(page);
    struct span rest = span_of(text);
    struct span sample = {0};
    for (uint32_t i = 0; i <= index; i++)
        sample = take_between(&rest, "```json\n", "```");
    write_file(path, sample);
    free(text);
}

Test(manual, its_title_files_and_roster_are_read)
{
    write_sample(SOURCE_ROOT "/README.md", 0, "title/GamerServices/Leaderboards.json");
    assert_contains(
        tool_output("rate", "Pell", "best-lap", "83120", "--title", "title", "--store", "first"),
        "1:23.120");

    write_sample(SOURCE_ROOT "/docs/title-files.md", 0, "title/GamerServices/Achievements.json");
    write_sample(SOURCE_ROOT "/docs/title-files.md", 1, "title/GamerServices/Leaderboards.json");
    write_sample(SOURCE_ROOT "/docs/configuration.md", 0, "second/profiles.json");
    const char *output =
        tool_output("stat", "wren ash", "laps", "100", "--title", "title", "--store", "second");
    assert_contains(output, "Wren Ash has earned hundred-laps");
    assert_contains(tool_output("boards", "--store", "second"), "Coins");
}

/* Where each sample of extending.md goes, in order: after the line with the anchor, or at the end.
 */
static const struct recipe_step {
    const char *file;
    const char *anchor;
    bool is_declaration;
} recipe_steps[] = {
    {"events/schema/events.h", "#define EVENTS(", true},
    {"engine/session/decide.c", "    switch (event->type) {", false},
    {"projections/state.c", "    switch (event->type) {\n    case EVENT_rating:", false},
    {"engine/include/playlog/gamers.h", NULL, false},
    {"engine/client/gamers.c", NULL, false},
    {"events/protocol.h", "#define PROTOCOL_CAPABILITIES(", true},
    {"events/protocol.h", "#define PROTOCOL_OPERATIONS(", true},
    {"events/protocol.h", "#define SERVICE_CALLS(", true},
    {"service/rules/social/privacy.c", NULL, false},
    {"engine/include/playlog/online.h", NULL, false},
    {"engine/client/online/people.c", NULL, false},
    {"guide/pages.h", "#define PAGES(", true},
    {"guide/phrases.h", "#define PHRASES(", false},
    {"guide/screens/pages/credits.c", NULL, false},
    {"guide/view/pages/credits.c", NULL, false},
};

static void insert_sample(const struct recipe_step *step, struct span sample)
{
    char *text = file_status(step->file).kind == FILE_MISSING ? strdup("") : read_text(step->file);
    const char *anchor = step->anchor ? strstr(text, step->anchor) : NULL;
    cr_assert(anchor || !step->anchor, "%s lacks %s", step->file, step->anchor);
    size_t at = anchor ? (size_t)(strchr(anchor, '\n') + 1 - text) : strlen(text);
    struct buffer changed = {0};
    put_bytes(&changed, text, at);
    put_bytes(&changed, sample.data, sample.size);
    put_bytes(&changed, text + at, strlen(text + at));
    write_file(step->file, buffer_span(&changed));
    buffer_free(&changed);
    free(text);
}

/* Follows the recipes in a copy of the source, and returns what the compiler then says. */
static const char *follow_recipes(bool only_declares)
{
    shell("for folder in events projections io engine guide service; do cp -r '" SOURCE_ROOT
          "'/$folder .; done");
    char *page = read_text(SOURCE_ROOT "/docs/extending.md");
    struct span rest = span_of(page);
    for (const struct recipe_step *step = recipe_steps;
         step < recipe_steps + COUNT_OF(recipe_steps); step++) {
        struct span sample = take_between(&rest, "```c\n", "```");
        cr_assert_gt(sample.size, 0);
        if (step->is_declaration || !only_declares) insert_sample(step, sample);
    }
    cr_assert_eq(take_between(&rest, "```c\n", "```").size, 0, "a sample has no step");
    free(page);
    /* Drawing needs the renderer's headers, which a machine may lack. */
    return shell(
        "renderer=$(pkg-config --cflags harfbuzz freetype2) || rm -r guide/view; " C_COMPILER
        " -fsyntax-only -std=c11 -D_XOPEN_SOURCE=700 -Wall -Wextra -Wmissing-prototypes "
        "$renderer -I. -Ievents/include -Iengine/include "
        "events/protocol.c projections/state.c engine/session/decide.c "
        "engine/online/responses/decode.c "
        "engine/client/{gamers,online/calls,online/people}.c service/rules/operation.c "
        "service/rules/social/privacy.c "
        "guide/screens/system.c $(find guide -name credits.c) 2>&1 | grep -E 'warning|error' || "
        "true");
}

Test(manual, its_recipes_compile_without_a_warning)
{
    cr_assert_str_empty(follow_recipes(false));
}

Test(manual, the_compiler_names_what_a_declaration_still_lacks)
{
    const char *complaints = follow_recipes(true);
    assert_contains(complaints, "engine/session/decide.c:");
    assert_contains(complaints, "projections/state.c:");
    assert_contains(complaints, "EVENT_lucky_number");
    assert_contains(complaints, "PHRASE_credits");
}
