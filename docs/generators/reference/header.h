/* A public header, taken apart into its comments and declarations. All texts point into it. */
#ifndef DOCS_GENERATORS_REFERENCE_HEADER_H
#define DOCS_GENERATORS_REFERENCE_HEADER_H

#include "io/file.h"

enum declaration_kind {
    DECLARES_CALL,
    DECLARES_CONSTANT,
    DECLARES_MACRO, /* with parameters */
    DECLARES_ALIAS, /* any typedef without a body */
    DECLARES_STRUCT,
    DECLARES_ENUM,
    DECLARES_MEMBER, /* of the struct or enum before it */
    DECLARES_GROUP,  /* A plain comment among those members. It has no code. */
};

struct declaration {
    enum declaration_kind kind;
    struct span name;
    struct span code; /* without the semicolon or comma at its end */
    struct span comment;
};

/* A comment, and the declarations below it up to an empty line. Either may be missing. */
struct entry {
    struct span comment;
    ARRAY(struct declaration) declarations;
};

struct header {
    char name[64]; /* without ".h" */
    struct buffer text;
    struct span introduction;
    ARRAY(struct entry) entries;
};

struct headers {
    ARRAY(struct header) list;
};

/* Adds those in a folder, keeping all in order of name. */
playlog_result headers_read(struct headers *headers, const char *folder, playlog_error *error);

bool is_identifier_character(char c);

#endif
