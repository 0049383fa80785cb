/* What stands for the markers of the templates. Each prints on standard output. */
#ifndef DOCS_GENERATORS_COMMANDS_FORMATS_FORMATS_H
#define DOCS_GENERATORS_COMMANDS_FORMATS_FORMATS_H

#include "docs/generators/commands/program.h"

#include <stdio.h>

void roff_print_commands(const struct program *program);
void roff_print_options(const struct program *program);

void bash_print_tables(const struct program *program);

void zsh_print_tables(const struct program *program);
void zsh_print_cases(const struct program *program);

void fish_print_valued_options(const struct program *program);
void fish_print_rules(const struct program *program);

/* Puts a backslash before each of the `special` characters. */
static inline void print_escaped(struct span text, const char *special)
{
    for (size_t i = 0; i < text.size; i++) {
        if (strchr(special, text.data[i])) putchar('\\');
        putchar(text.data[i]);
    }
}

#endif
