#include "docs/generators/reference/pages.h"

#include "guide/wording.h"
#include "io/files/characters.h"

#define NOTICE "<!-- ./dev reference writes this from the headers. Change those instead. -->\n\n"

enum {
    CODE_WIDTH = 96,
    CODE_SIZE = 1024
};

struct code {
    char text[CODE_SIZE];
};

/* A line may have been broken after a parenthesis, or between a pointer and a function's name. */
static bool belong_together(char last, struct span word)
{
    return last == '(' || (last == '*' && span_find(word, span_of("playlog_")) == 0);
}

/* Two pieces of code joined, with each run of white space as one space, and none at the ends. */
static struct code on_one_line(struct span first, struct span second)
{
    struct code joined;
    (void)snprintf(joined.text, CODE_SIZE, "%.*s%.*s", SPAN_PRINT(first), SPAN_PRINT(second));
    struct code code = {{0}};
    size_t size = 0;
    struct splitter words = splitter_of(span_of(joined.text), " \n");
    for (struct span word; split_next(&words, &word);) {
        if (word.size == 0) continue;
        if (size > 0 && !belong_together(code.text[size - 1], word)) code.text[size++] = ' ';
        memcpy(code.text + size, word.data, word.size);
        size += word.size;
    }
    return code;
}

static struct span before_name(const struct declaration *it)
{
    return (struct span){it->code.data, (size_t)(it->name.data - it->code.data)};
}

static struct span after_name(const struct declaration *it)
{
    size_t start = before_name(it).size + it->name.size;
    return (struct span){it->code.data + start, it->code.size - start};
}

/* A long one breaks after its commas. */
static void put_prototype(const struct page *page, const struct declaration *it)
{
    struct code code = on_one_line(it->code, span_of(";"));
    size_t column = 0;
    struct splitter pieces = splitter_of(span_of(code.text), ",");
    for (struct span piece; split_next(&pieces, &piece);) {
        if (column > 0 && column + piece.size >= CODE_WIDTH) {
            put(page, "\n   ");
            column = strlen("   ");
        }
        put(page, "%.*s%c", SPAN_PRINT(piece), pieces.done ? '\n' : ',');
        column += piece.size + 1;
    }
}

static bool is_row(const struct declaration *it)
{
    return it->kind == DECLARES_CONSTANT || it->kind == DECLARES_MEMBER ||
           it->kind == DECLARES_GROUP;
}

static void put_code(const struct page *page, const struct entry *entry)
{
    bool is_open = false;
    for (uint32_t i = 0; i < entry->declarations.count; i++) {
        const struct declaration *it = &entry->declarations.items[i];
        if (is_row(it) || it->kind == DECLARES_STRUCT || it->kind == DECLARES_ENUM) continue;
        if (!is_open) put(page, "```c\n");
        is_open = true;
        if (it->kind == DECLARES_MACRO)
            put(page, "%.*s\n", (int)strcspn(it->code.data, ")") + 1, it->code.data);
        else
            put_prototype(page, it);
    }
    if (is_open) put(page, "```\n\n");
}

static void put_row(const struct page *page, const struct declaration *it, bool is_field)
{
    if (it->kind == DECLARES_GROUP) {
        put(page, "| | | **");
        put_words(page, it->comment);
        put(page, "** |\n");
        return;
    }
    struct code code = on_one_line(is_field ? before_name(it) : span_of(""), after_name(it));
    const char *shown = code.text + strspn(code.text, "= ");
    put(page, "| `%.*s` | ", SPAN_PRINT(it->name));
    if (*shown) put_linked_code(page, shown);
    put(page, " |");
    if (it->comment.size) put(page, " ");
    put_words(page, it->comment);
    put(page, " |\n");
}

static void put_table(const struct page *page, const struct entry *entry)
{
    bool is_struct = entry->declarations.items[0].kind == DECLARES_STRUCT;
    bool is_open = false;
    for (uint32_t i = 0; i < entry->declarations.count; i++) {
        const struct declaration *it = &entry->declarations.items[i];
        if (!is_row(it)) continue;
        if (!is_open)
            put(page, "| %s | Notes |\n|---|---|---|\n",
                is_struct ? "Member | Type" : "Constant | Value");
        is_open = true;
        put_row(page, it, is_struct);
    }
    if (is_open) put(page, "\n");
}

static void put_entry(struct page *page, const struct entry *entry)
{
    page->entry = entry;
    if (entry->declarations.count == 0) {
        put(page, "---\n\n");
        put_comment(page, entry->comment);
        return;
    }
    put_heading(page, entry);
    put_code(page, entry);
    put_comment(page, entry->comment);
    put_table(page, entry);
}

/* `label` and then the header's calls, or its types, if it has any. */
static void put_names(const struct page *page, const struct header *header, const char *label,
                      bool wants_calls)
{
    const char *separator = label;
    for (uint32_t i = 0; i < header->entries.count; i++) {
        const struct entry *entry = &header->entries.items[i];
        for (uint32_t j = 0; j < entry->declarations.count; j++) {
            const struct declaration *it = &entry->declarations.items[j];
            if (is_row(it) || it->kind == DECLARES_MACRO) continue;
            if ((it->kind == DECLARES_CALL) != wants_calls) continue;
            put(page, "%s", separator);
            put_linked_code(page, on_one_line(it->name, span_of("")).text);
            separator = ",\n";
        }
    }
    if (separator != label) put(page, "\n\n");
}

void put_header_page(struct page *page, const struct header *header)
{
    put(page, NOTICE "# playlog/%s.h\n\n", header->name);
    put_comment(page, header->introduction);
    put(page, "The [rules for every call](README.md) apply.\n\n");
    put_names(page, header, "**Calls:**\n", true);
    put_names(page, header, "**Types:**\n", false);
    for (uint32_t i = 0; i < header->entries.count; i++)
        put_entry(page, &header->entries.items[i]);
    put(page, "[All headers](README.md)\n");
}

static struct span first_sentence(struct span text)
{
    for (size_t i = 0; i + 1 < text.size; i++) {
        if (text.data[i] == '.' && is_one_of(text.data[i + 1], " \n"))
            return (struct span){text.data, i + 1};
    }
    return text;
}

void put_contents_page(struct page *page, const struct header *header)
{
    put(page, NOTICE "# Reference\n\n");
    put_comment(page, header->introduction);
    put(page, "| Header | Subject |\n|---|---|\n");
    for (uint32_t i = 0; i < page->headers->list.count; i++) {
        const struct header *other = &page->headers->list.items[i];
        if (other == header) continue;
        put(page, "| [`playlog/%s.h`](%s.md) | ", other->name, other->name);
        put_words(page, first_sentence(other->introduction));
        put(page, " |\n");
    }
    put(page, "\n[The Guide's texts](texts.md) are listed for translators.\n");
}

#define LIST_PHRASE(name, english) {#name, english},

void put_texts_page(const struct page *page)
{
    static const struct {
        const char *name;
        const char *english;
    } phrases[] = {PHRASES(LIST_PHRASE)};
    put(page, NOTICE "# The Guide's texts\n\n"
                     "A title replaces or translates these by name, in `GamerServices/Guide.json` "
                     "([the Guide](../guide.md)).\n`{0}` and `{1}` stand for values. A text that "
                     "counts may have plural forms, which go by its last value.\n\n"
                     "| Name | English | Counts |\n|---|---|---|\n");
    for (uint32_t i = 0; i < PHRASE_COUNT; i++)
        put(page, "| `%s` | %s | %s |\n", text_name_of(i).text, phrases[i].english,
            text_is_counted(i) ? "yes" : "");
    for (uint32_t mode = 1; mode < PLAYLOG_PRESENCE_MODE_COUNT; mode++)
        put(page, "| `%s` | %s%s |  |\n", text_name_of(PHRASE_COUNT + mode).text,
            presence_wordings[mode].text, presence_wordings[mode].ends_in_value ? "{0}" : "");
}
