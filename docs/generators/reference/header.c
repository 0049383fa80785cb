/* It knows only as much of C as the public headers use, laid out as clang-format leaves them. */
#include "docs/generators/reference/header.h"

#include "io/files/characters.h"

#include <stdio.h>
#include <stdlib.h>

#define BLANKS " \n"

enum {
    HEADER_SIZE_MAX = 1 << 20
};

bool is_identifier_character(char c)
{
    return is_one_of(c, ASCII_LETTERS ASCII_DIGITS "_");
}

static bool begins_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Just past the next `end`, or at the end of the text. */
static const char *past(const char *text, const char *end)
{
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : text + strlen(text);
}

static struct span between(const char *start, const char *end)
{
    while (end > start && is_one_of(end[-1], BLANKS))
        end--;
    return (struct span){start, (size_t)(end - start)};
}

static struct span identifier_at(const char *start)
{
    const char *end = start;
    while (is_identifier_character(*end))
        end++;
    return between(start, end);
}

/* The name that a function, a function pointer, an array or a plain variable is given. */
static struct span declared_name(struct span code)
{
    size_t end = 0;
    while (end < code.size && !is_one_of(code.data[end], "(["))
        end++;
    if (end < code.size && begins_with(code.data + end, "(*"))
        return identifier_at(code.data + end + strlen("(*"));
    while (end > 0 && is_identifier_character(code.data[end - 1]))
        end--;
    return identifier_at(code.data + end);
}

static struct span take_comment(const char **at)
{
    const char *start = *at + strspn(*at, "/*<");
    *at = past(start, "*/");
    return between(start, *at - strlen("*/"));
}

/* Takes the code up to one of `ends`, that character, and a comment that follows on its line. */
static struct declaration take_code(const char **at, const char *ends)
{
    const char *start = *at;
    const char *end = start;
    while (*end && !is_one_of(*end, ends) && !begins_with(end, "/*"))
        end += begins_with(end, "\\\n") ? 2 : 1;
    struct declaration declaration = {.code = between(start, end)};
    *at = end + is_one_of(*end, ",;");
    *at += strspn(*at, " ");
    if (begins_with(*at, "/*")) declaration.comment = take_comment(at);
    return declaration;
}

static bool add(struct entry *entry, struct declaration declaration)
{
    if (!array_reserve(&entry->declarations, 1)) return false;
    array_push(&entry->declarations, declaration);
    return true;
}

static bool take_members(const char **at, bool is_enum, struct entry *entry)
{
    struct span comment = {0};
    for (*at += strspn(*at, BLANKS); **at && **at != '}'; *at += strspn(*at, BLANKS)) {
        if (begins_with(*at, "/**")) {
            comment = take_comment(at);
            continue;
        }
        struct declaration member = {.kind = DECLARES_GROUP};
        if (begins_with(*at, "/*")) {
            member.comment = take_comment(at);
        } else {
            member = take_code(at, is_enum ? ",}" : ";");
            member.kind = DECLARES_MEMBER;
            member.name = is_enum ? identifier_at(member.code.data) : declared_name(member.code);
            if (comment.size) member.comment = comment;
            comment.size = 0;
        }
        if (!add(entry, member)) return false;
    }
    *at = past(*at, ";");
    return true;
}

static bool take_declaration(const char **at, struct entry *entry)
{
    if (begins_with(*at, "#define ")) {
        struct declaration macro = take_code(at, "\n");
        macro.name = identifier_at(macro.code.data + strlen("#define "));
        macro.kind = macro.name.data[macro.name.size] == '(' ? DECLARES_MACRO : DECLARES_CONSTANT;
        return add(entry, macro);
    }

    bool is_enum = begins_with(*at, "typedef enum");
    bool is_type = begins_with(*at, "typedef");
    if (begins_with(*at, "PLAYLOG_API")) *at += strlen("PLAYLOG_API ");
    struct declaration declaration = take_code(at, "{;");
    declaration.name = declared_name(declaration.code);
    if (**at != '{') {
        declaration.kind = is_type ? DECLARES_ALIAS : DECLARES_CALL;
        return add(entry, declaration);
    }
    (*at)++;
    declaration.kind = is_enum ? DECLARES_ENUM : DECLARES_STRUCT;
    return add(entry, declaration) && take_members(at, is_enum, entry);
}

/* Of the preprocessor's lines, only a definition outside any condition is documented. */
static bool is_passed_over(const char *line)
{
    return *line == '#' && !begins_with(line, "#define");
}

static bool take_entry(const char **at, struct entry *entry)
{
    if (begins_with(*at, "/*")) {
        entry->comment = take_comment(at);
        *at = past(*at, "\n");
    }
    while (**at && **at != '\n' && !begins_with(*at, "/*") && !is_passed_over(*at)) {
        if (!take_declaration(at, entry)) return false;
        *at = past(*at, "\n");
    }
    return true;
}

static playlog_result parse(struct header *header, playlog_error *error)
{
    const char *at = header->text.data;
    if (!strstr(at, "@file "))
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s.h lacks its @file comment", header->name);
    at = past(at, "@file ");
    header->introduction = take_comment(&at);
    at = past(past(at, "#define"), "\n"); /* the include guard */

    for (at += strspn(at, BLANKS); *at; at += strspn(at, BLANKS)) {
        if (begins_with(at, "#if")) {
            at = past(at, "#endif");
        } else if (is_passed_over(at)) {
            at = past(at, "\n");
        } else {
            if (!array_reserve(&header->entries, 1)) return fail_no_memory(error);
            array_push(&header->entries, (struct entry){0});
            struct entry *entry = &header->entries.items[header->entries.count - 1];
            if (!take_entry(&at, entry)) return fail_no_memory(error);
        }
    }
    return PLAYLOG_OK;
}

static playlog_result read_header(struct headers *headers, const char *folder, const char *file,
                                  playlog_error *error)
{
    if (!array_reserve(&headers->list, 1)) return fail_no_memory(error);
    array_push(&headers->list, (struct header){0});
    struct header *header = &headers->list.items[headers->list.count - 1];
    (void)snprintf(header->name, sizeof header->name, "%.*s", SPAN_PRINT(identifier_at(file)));

    struct path path;
    TRY(path_format(&path, error, "%s/%s", folder, file));
    TRY(file_read(path.text, HEADER_SIZE_MAX, &header->text, error));
    put_byte(&header->text, '\0');
    return header->text.failed ? fail_no_memory(error) : parse(header, error);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct header *)a)->name, ((const struct header *)b)->name);
}

playlog_result headers_read(struct headers *headers, const char *folder, playlog_error *error)
{
    struct listing listing;
    playlog_result result = directory_list(folder, &listing, error);
    for (uint32_t i = 0; i < listing.names.count && result == PLAYLOG_OK; i++) {
        const char *file = listing.names.items[i];
        if (strcmp(file + identifier_at(file).size, ".h") == 0)
            result = read_header(headers, folder, file, error);
    }
    listing_free(&listing);
    if (headers->list.count)
        qsort(headers->list.items, headers->list.count, sizeof(struct header), compare_names);
    return result;
}
