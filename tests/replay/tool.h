/* Running the real playlog binary, in the sandbox of the test. */
#ifndef TESTS_REPLAY_TOOL_H
#define TESTS_REPLAY_TOOL_H

#include "io/json/writer.h"
#include "tests/support/process.h"
#include "tests/support/sandbox.h"

#include <stdio.h>

struct tool_run {
    int status;
    char *out;
    char *err;
};

/* Runs any program to its end. The result lasts until the next run. */
const struct tool_run *run_program(const char *path, const char *input, const char *const *words);

/* Runs `playlog WORD...` likewise, with no input. */
const struct tool_run *run_tool(const char *const *words);
#define tool(...) run_tool(WORDS(__VA_ARGS__))

/* Runs it, and requires this exit status. */
const struct tool_run *run_tool_expecting(int status, const char *const *words);

/* Requires success, and returns the standard output. */
const char *run_tool_for_output(const char *const *words);
#define tool_output(...) run_tool_for_output(WORDS(__VA_ARGS__))

/* Requires this exit status, and returns the standard error. */
const char *run_tool_for_error(int status, const char *const *words);
#define tool_error(status, ...) run_tool_for_error((status), WORDS(__VA_ARGS__))

/* Adds --json, requires success, and returns the document as parse_json does. */
#define tool_json(...) parse_json(tool_output(__VA_ARGS__, "--json"))

/* Parses JSON. The value lasts until the next call. */
const struct json *parse_json(const char *text);

/* Returns the value at a path such as "entries.0.rank", which must be there. */
const struct json *json_at(const struct json *root, const char *path);

/* Returns that value as compact JSON with ' for ". The text lasts until the next call. */
const char *json_text_at(const struct json *root, const char *path);

#define expect_json(root, path, expected) cr_expect_str_eq(json_text_at((root), (path)), (expected))

bool has_sanitizer_report(const char *errors);

void write_whole(int descriptor, struct span bytes);

/* Starts the tool, as spawn_program starts any program. */
pid_t spawn_tool(const char *const *words, int in, int out, int err);

/* A running tool, with pipes to its standard input and from its standard output. */
struct conversation {
    pid_t process;
    FILE *to;
    FILE *from;
    char line[1024];
};

struct conversation start_conversation(const char *const *words);

/* Sends one line, given with ' for ". */
void say(struct conversation *conversation, const char *line);

/* Waits for the next line, and returns it without its newline, or NULL at the end. */
const char *hear(struct conversation *conversation);

/* Closes both pipes, and returns as wait_for_process. */
int end_conversation(struct conversation *conversation);

/* Writes a file whose text is given with ' for ". */
void write_quoted(const char *path, const char *text);

#endif
