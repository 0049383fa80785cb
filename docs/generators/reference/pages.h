/* The pages of the reference. */
#ifndef DOCS_GENERATORS_REFERENCE_PAGES_H
#define DOCS_GENERATORS_REFERENCE_PAGES_H

#include "docs/generators/reference/prose.h"

/* `header` is the one that includes the others. */
void put_contents_page(struct page *page, const struct header *header);

void put_header_page(struct page *page, const struct header *header);

/* For translators: the Guide's texts, by name. */
void put_texts_page(const struct page *page);

#endif
