/* Comments as Markdown, in which each public name links to its entry. */
#ifndef DOCS_GENERATORS_REFERENCE_PROSE_H
#define DOCS_GENERATORS_REFERENCE_PROSE_H

#include "docs/generators/reference/header.h"

#include <stdio.h>

struct page {
    FILE *file;
    const struct headers *headers;
    const struct entry *entry; /* The one being written, which does not link to itself. */
};

__attribute__((format(printf, 2, 3))) void put(const struct page *page, const char *format, ...);

void put_heading(const struct page *page, const struct entry *entry);

/* As code, which links to the first public name in it. */
void put_linked_code(const struct page *page, const char *code);

/* On one line. */
void put_words(const struct page *page, struct span comment);

/* As paragraphs, code and lists. Ownership, thread and errors each become an item. */
void put_comment(const struct page *page, struct span comment);

#endif
