#include "tests/replay/tool.h"

#include "io/files/characters.h"
#include "io/json/number.h"

#include <stdlib.h>
#include <unistd.h>

pid_t spawn_tool(const char *const *words, int in, int out, int err)
{
    return spawn_program(TOOL_PATH, words, in, out, err);
}

void write_whole(int descriptor, struct span bytes)
{
    cr_assert_eq(write(descriptor, bytes.data, (unsigned)bytes.size), (ssize_t)bytes.size);
}

bool has_sanitizer_report(const char *errors)
{
    return strstr(errors, "Sanitizer") || strstr(errors, "runtime error");
}

const struct tool_run *run_program(const char *path, const char *input, const char *const *words)
{
    static struct tool_run last;
    int in = open_empty("tool.in");
    write_whole(in, span_of(input));
    cr_assert_eq(lseek(in, 0, SEEK_SET), 0);
    int out = open_empty("tool.out");
    int err = open_empty("tool.err");
    int status = wait_for_process(spawn_program(path, words, in, out, err));
    close(in);
    close(out);
    close(err);

    free(last.out);
    free(last.err);
    last = (struct tool_run){status, read_text("tool.out"), read_text("tool.err")};
    /* A sanitizer's own exit status could pass for the tool's. */
    cr_assert(!has_sanitizer_report(last.err), "%s", last.err);
    return &last;
}

const struct tool_run *run_tool(const char *const *words)
{
    return run_program(TOOL_PATH, "", words);
}

const struct tool_run *run_tool_expecting(int status, const char *const *words)
{
    const struct tool_run *run = run_tool(words);
    cr_assert_eq(run->status, status, "playlog %s exited with %d, not %d: %s",
                 words[0] ? words[0] : "", run->status, status, run->err);
    return run;
}

const char *run_tool_for_output(const char *const *words)
{
    return run_tool_expecting(0, words)->out;
}

const char *run_tool_for_error(int status, const char *const *words)
{
    return run_tool_expecting(status, words)->err;
}

const struct json *parse_json(const char *text)
{
    static struct json_document last;
    playlog_error error;
    json_document_free(&last);
    playlog_result result =
        json_parse(span_of(text), "output", (struct json_options){0}, &last, &error);
    cr_assert_eq(result, PLAYLOG_OK, "%s", error.message);
    return last.root;
}

static const struct json *child_named(const struct json *parent, struct span name)
{
    uint64_t index = 0;
    bool is_item = json_kind(parent) == JSON_ARRAY && number_to_uint(name, &index);
    const struct json *child = json_first(parent);
    while (child && !(is_item ? index-- == 0 : span_equal(json_name(child), name)))
        child = json_next(child);
    return child;
}

const struct json *json_at(const struct json *root, const char *path)
{
    struct splitter steps = splitter_of(span_of(path), ".");
    for (struct span step; split_next(&steps, &step) && step.size > 0;) {
        root = child_named(root, step);
        if (!root) cr_assert_fail("the output has no %s", path);
    }
    return root;
}

static void replace_all(char *text, char old, char new)
{
    for (char *at = strchr(text, old); at; at = strchr(at, old))
        *at = new;
}

const char *json_text_at(const struct json *root, const char *path)
{
    static struct buffer text;
    buffer_rewind(&text, 0);
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_put_value(&json, json_at(root, path));
    put_byte(&text, 0);
    replace_all(text.data, '"', '\'');
    return text.data;
}

struct conversation start_conversation(const char *const *words)
{
    int in[2];
    int out[2];
    open_pipe(in);
    open_pipe(out);
    int err = open_empty("conversation.err");
    pid_t process = spawn_tool(words, in[0], out[1], err);
    close(in[0]);
    close(out[1]);
    close(err);
    return (struct conversation){process, fdopen(in[1], "w"), fdopen(out[0], "r"), {0}};
}

/* Free it. */
static char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    cr_assert(copy);
    replace_all(copy, '\'', '"');
    return copy;
}

void say(struct conversation *conversation, const char *line)
{
    char *json = with_double_quotes(line);
    cr_assert(fprintf(conversation->to, "%s\n", json) > 0 && fflush(conversation->to) == 0);
    free(json);
}

const char *hear(struct conversation *conversation)
{
    if (!fgets(conversation->line, sizeof conversation->line, conversation->from)) return NULL;
    conversation->line[strcspn(conversation->line, "\n")] = '\0';
    return conversation->line;
}

int end_conversation(struct conversation *conversation)
{
    (void)fclose(conversation->to);
    (void)fclose(conversation->from);
    return wait_for_process(conversation->process);
}

void write_quoted(const char *path, const char *text)
{
    char *json = with_double_quotes(text);
    write_text(path, json);
    free(json);
}
