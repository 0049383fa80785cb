#include "docs/generators/reference/prose.h"

#include "io/files/characters.h"

#include <stdarg.h>

void put(const struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(page->file, format, arguments); /* Whoever closes the file checks it. */
    va_end(arguments);
}

/* Anchors have no case, so this keeps PLAYLOG_OPTIONS apart from playlog_options. May be NULL. */
static const char *qualifier_of(const struct entry *entry)
{
    enum declaration_kind kind = entry->declarations.items[0].kind;
    if (kind == DECLARES_CONSTANT) return entry->declarations.count > 1 ? "constants" : "constant";
    return kind == DECLARES_MACRO ? "macro" : NULL;
}

void put_heading(const struct page *page, const struct entry *entry)
{
    put(page, "### %.*s", SPAN_PRINT(entry->declarations.items[0].name));
    if (qualifier_of(entry)) put(page, " (%s)", qualifier_of(entry));
    put(page, "\n\n");
}

static void put_anchor(const struct page *page, const struct entry *entry)
{
    struct span name = entry->declarations.items[0].name;
    for (size_t i = 0; i < name.size; i++)
        put(page, "%c", ascii_lower(name.data[i]));
    if (qualifier_of(entry)) put(page, "-%s", qualifier_of(entry));
}

static bool has_prefix(struct span text, const char *prefix)
{
    return span_find(text, span_of(prefix)) == 0;
}

static struct span after(struct span text, size_t size)
{
    return (struct span){text.data + size, text.size - size};
}

/* The identifier that the text begins with, if any. The characters in `also` count as its own. */
static struct span leading_name(struct span text, const char *also)
{
    size_t size = 0;
    while (size < text.size &&
           (is_identifier_character(text.data[size]) || is_one_of(text.data[size], also)))
        size++;
    while (size > 0 && text.data[size - 1] == '.')
        size--;
    return (struct span){text.data, size};
}

static bool is_public(struct span name)
{
    return has_prefix(name, "playlog_") || has_prefix(name, "PLAYLOG_");
}

static bool declares(const struct entry *entry, struct span name)
{
    for (uint32_t i = 0; i < entry->declarations.count; i++) {
        if (span_equal(entry->declarations.items[i].name, name)) return true;
    }
    return false;
}

/* Shows `code`, as a link if another entry declares `name`. */
static void put_link(const struct page *page, struct span code, struct span name)
{
    for (uint32_t i = 0; i < page->headers->list.count; i++) {
        const struct header *header = &page->headers->list.items[i];
        for (uint32_t j = 0; j < header->entries.count; j++) {
            const struct entry *entry = &header->entries.items[j];
            if (entry == page->entry || !is_public(name) || !declares(entry, name)) continue;
            put(page, "[`%.*s`](%s.md#", SPAN_PRINT(code), header->name);
            put_anchor(page, entry);
            put(page, ")");
            return;
        }
    }
    put(page, "`%.*s`", SPAN_PRINT(code));
}

void put_linked_code(const struct page *page, const char *code)
{
    const char *name = strstr(code, "playlog_");
    if (!name) name = strstr(code, "PLAYLOG_");
    put_link(page, span_of(code), leading_name(span_of(name), ""));
}

/* Writes the name, path or character that `text` begins with, and returns its size. */
static size_t put_token(const struct page *page, struct span text)
{
    struct span name = leading_name(text, "");
    if (is_public(name)) {
        struct span code = leading_name(text, ".");
        if (has_prefix(after(text, code.size), "()")) code.size += strlen("()");
        put_link(page, code, name);
        return code.size;
    }
    struct span path = leading_name(text, "./-");
    if (has_prefix(path, "docs/")) {
        struct span file = after(path, strlen("docs/"));
        put(page, "[%.*s](../%.*s)", SPAN_PRINT(file), SPAN_PRINT(file));
        return path.size;
    }
    if (has_prefix(path, "playlog/")) {
        struct span header = leading_name(after(path, strlen("playlog/")), "");
        put(page, "[`%.*s`](%.*s.md)", SPAN_PRINT(path), SPAN_PRINT(header));
        return path.size;
    }
    if (name.size == 0) name.size = 1;
    put(page, "%s%.*s", is_one_of(name.data[0], "*<|") ? "\\" : "", SPAN_PRINT(name));
    return name.size;
}

/* A line of a comment, without the asterisk and the space that begin it. */
static bool next_line(struct splitter *lines, struct span *line)
{
    if (!split_next(lines, line)) return false;
    struct span trimmed = span_trim(*line);
    *line = has_prefix(trimmed, "*") ? after(trimmed, trimmed.size > 1 ? 2 : 1) : trimmed;
    return true;
}

struct flow {
    bool has_items; /* Whether a label begins one. */
    bool is_open;   /* A paragraph or an item has begun. */
    bool is_in_list;
    bool is_in_code; /* between backticks */
};

static void begin_item(const struct page *page, struct flow *flow)
{
    if (flow->is_open) put(page, flow->is_in_list ? "\n" : "\n\n");
    put(page, "-");
    flow->is_open = flow->is_in_list = true;
}

static void end_block(const struct page *page, struct flow *flow)
{
    if (flow->is_open) put(page, "\n\n");
    flow->is_open = flow->is_in_list = false;
}

static bool is_label(struct span word)
{
    return span_equal(word, span_of("Ownership:")) || span_equal(word, span_of("Thread:")) ||
           span_equal(word, span_of("Errors:"));
}

static void put_word(const struct page *page, struct flow *flow, struct span word)
{
    if (flow->is_open) put(page, " ");
    flow->is_open = true;
    while (word.size > 0) {
        size_t size = 1;
        if (word.data[0] == '`') flow->is_in_code = !flow->is_in_code;
        if (flow->is_in_code)
            put(page, "%c", word.data[0]);
        else
            size = put_token(page, word);
        word = after(word, size);
    }
}

static void put_line(const struct page *page, struct flow *flow, struct span line)
{
    if (flow->has_items && has_prefix(line, "- ")) {
        line = after(line, strlen("- "));
        if (!is_label(leading_name(line, ":"))) begin_item(page, flow);
    }
    struct splitter words = splitter_of(line, " ");
    for (struct span word; split_next(&words, &word);) {
        if (flow->has_items && is_label(word)) {
            begin_item(page, flow);
            put(page, " **%.*s**", SPAN_PRINT(word));
        } else if (word.size > 0) {
            put_word(page, flow, word);
        }
    }
}

void put_words(const struct page *page, struct span comment)
{
    struct flow flow = {0};
    struct splitter lines = splitter_of(comment, "\n");
    for (struct span line; next_line(&lines, &line);)
        put_line(page, &flow, line);
}

void put_comment(const struct page *page, struct span comment)
{
    struct flow flow = {.has_items = true};
    struct splitter lines = splitter_of(comment, "\n");
    for (struct span line; next_line(&lines, &line);) {
        if (line.size == 0) {
            end_block(page, &flow);
        } else if (!flow.is_open && has_prefix(line, "    ")) {
            put(page, "```c\n");
            do
                put(page, "%.*s\n", SPAN_PRINT(after(line, strlen("    "))));
            while (next_line(&lines, &line) && has_prefix(line, "    "));
            put(page, "```\n\n");
        } else {
            put_line(page, &flow, line);
        }
    }
    end_block(page, &flow);
}
