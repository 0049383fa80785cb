/* Runs the console blocks of a manual's page. In what they show, "..." stands for any text. */
#include "tests/replay/tool.h"

#include <libgen.h>
#include <stdlib.h>

SANDBOXED_SUITE(walkthrough);

static void put_on_path(const char *program)
{
    playlog_error error;
    struct path directory;
    struct path search;
    assert_ok(path_format(&directory, &error, "%s", program));
    assert_ok(path_format(&search, &error, "%s:%s", dirname(directory.text), getenv("PATH")));
    cr_assert_eq(setenv("PATH", search.text, 1), 0);
}

static void run_in_shell(const char *command, char *output, size_t size)
{
    playlog_error error;
    struct path script;
    assert_ok(path_format(&script, &error, "ulimit -c 0; exec 2>errors; %s", command));
    FILE *shell = popen(script.text, "r"); /* NOLINT(cert-env33-c): the page is the script */
    cr_assert(shell);
    output[fread(output, 1, size - 1, shell)] = '\0';
    cr_assert_eq(pclose(shell), 0, "%s", command);
}

/* Returns where the output goes on after the line. */
static const char *find_line(const char *output, char *line)
{
    for (char *part = line, *gap = NULL; part; part = gap ? gap + strlen("...") : NULL) {
        gap = strstr(part, "...");
        if (gap) *gap = '\0';
        const char *found = strstr(output, part);
        cr_assert(found, "\"%s\" is not in: %s", part, output);
        output = found + strlen(part);
    }
    return output;
}

/* Returns how many commands the page has. */
static uint32_t run_page(const char *path)
{
    put_on_path(TOOL_PATH);
    put_on_path(DIG_PATH);
    char *page = read_text(path);
    char output[8192] = "";
    const char *unread = output;
    bool is_console = false;
    uint32_t commands = 0;
    char *rest = NULL;
    for (char *line = strtok_r(page, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, "```", 3) == 0) {
            is_console = strcmp(line, "```console") == 0;
        } else if (is_console && line[0] == '$') {
            run_in_shell(line + 1, output, sizeof output);
            unread = output;
            commands++;
        } else if (is_console) {
            unread = find_line(unread, line);
        }
    }
    free(page);
    return commands;
}

Test(walkthrough, goes_from_a_sound_session_to_a_crash_by_fuzzing)
{
    cr_assert_eq(run_page(SOURCE_ROOT "/docs/fuzzing.md"), 4);
}

Test(walkthrough, goes_from_a_crash_to_the_faulty_call)
{
    cr_assert_eq(run_page(SOURCE_ROOT "/docs/bug-reports.md"), 7);

    /* What remains is the sign-in, the seed, the mark, four digs and the award. */
    const struct json *again =
        parse_json(tool_output("minimize", "small.playlog", "--json", "--", "dig-with-bug"));
    expect_json(again, "inputs", "8");
}
