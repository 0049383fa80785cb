/* A tool's command line, in the one form from which its man page and completions are written. */
#ifndef DOCS_GENERATORS_COMMANDS_PROGRAM_H
#define DOCS_GENERATORS_COMMANDS_PROGRAM_H

#include "events/util/bytes.h"

enum {
    PROGRAM_OPTIONS_MAX = 64,
    PROGRAM_COMMANDS_MAX = 64,
    SLOTS_MAX = 8,
    CHOICES_SIZE = 8192
};

struct program_option {
    const char *heading; /* NULL if the options have no groups */
    const char *name;    /* without its dashes */
    char letter;         /* 0 if it has no short form */
    const char *value;   /* NULL if it takes none */
    const char *summary;
    bool repeats;
};

struct program_command {
    const char *heading;   /* NULL if the commands have no groups */
    const char *name;      /* A second word is completed as an argument. */
    const char *arguments; /* such as "NEEDED literal [OPTIONAL] [ANY...]" */
    const char *summary;
    uint64_t options; /* Bit N stands for the program's option N. */
    uint64_t needed;  /* those of them that must be given */
};

enum offer {
    OFFER_NOTHING,
    OFFER_PATHS,
    OFFER_COMMANDS,
    OFFER_CHOICE, /* one of `choices` */
    OFFER_LIST,   /* any of them, with commas between */
};

/* The place of an argument or of an option's value, and what a shell should offer there. */
struct slot {
    struct span name;
    bool repeats;
    enum offer offer;
    char choices[CHOICES_SIZE]; /* with spaces between */
};

struct slots {
    struct slot items[SLOTS_MAX];
    uint32_t count;
};

struct program {
    const char *name;
    bool accepts_equals;        /* as in --name=value */
    struct program_command top; /* Up to the command's name. Its own name is TOP_NAME. */
    struct program_command commands[PROGRAM_COMMANDS_MAX];
    uint32_t command_count;
    struct program_option options[PROGRAM_OPTIONS_MAX];
    uint32_t option_count;
    /* Says what a slot's name does not. `command` is NULL for an option's value. May be NULL. */
    void (*refine)(const struct program_command *command, struct slot *slot);
};

#define TOP_NAME "."

/* Each file in programs/ defines this, from the tables of its tool. */
void program_describe(struct program *program);

void program_add_command(struct program *program, struct program_command command);

/* Returns the option's bit. */
uint64_t program_add_option(struct program *program, struct program_option option);

static inline bool command_takes(const struct program_command *command, uint32_t option)
{
    return command->options >> option & 1;
}

/* What is typed in the command's own slot. */
struct span command_word(const struct program_command *command);

/* Makes "import cna|steam" of neighbours with one first word, as completions go by that word. */
void program_join_commands(struct program *program);

struct slots slots_of_command(const struct program *program, const struct program_command *command);
struct slot slot_of_option(const struct program *program, const struct program_option *option);

/* Which of the top's slots holds the command, counted from 0; -1 if there are no commands. */
int command_position(const struct program *program);

void slot_add_choice(struct slot *slot, struct span choice);

#endif
