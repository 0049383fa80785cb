#include "tests/support/sandbox.h"

#include "io/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef _WIN32
extern char **environ;
#endif

static struct path sandbox;

static bool leads_outside(const char *assignment)
{
    static const char *const prefixes[] = {"CNA_", "PLAYLOG_", "XDG_",      "LOCALAPPDATA=", "LC_",
                                           "LANG", "TZ=",      "NO_COLOR=", "DBUS_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(assignment, prefixes[i], strlen(prefixes[i])) == 0) return true;
    }
    return false;
}

static void clear_variables(void)
{
    for (size_t i = 0; environ[i];) {
        if (!leads_outside(environ[i])) {
            i++;
            continue;
        }
        char *name = strdup(environ[i]);
        cr_assert(name);
        name[strcspn(name, "=")] = '\0';
        cr_assert_eq(unsetenv(name), 0);
        free(name);
    }
}

void sandbox_enter(void)
{
    playlog_error error;
    struct path scratch;
    assert_ok(system_start(&error));
    assert_ok(directory_create_scratch(&scratch, &error));
    assert_ok(path_resolve(scratch.text, &sandbox, &error));
    clear_variables();
    cr_assert_eq(setenv("PLAYLOG_LAN", "0", 1), 0); /* Only a namespace of its own lifts this. */
    cr_assert(setenv("HOME", sandbox.text, 1) == 0 && chdir(sandbox.text) == 0);
#ifdef _WIN32
    /* So that most of playlog's files have the same paths on both systems. */
    struct path data;
    assert_ok(path_format(&data, &error, "%s/.local/share", sandbox.text));
    cr_assert_eq(setenv("LOCALAPPDATA", data.text, 1), 0);
#endif
}

void sandbox_leave(void)
{
    /* Windows does not remove a working directory. */
    if (chdir("..") == 0) directory_remove_tree(sandbox.text);
}

const char *sandbox_path(void)
{
    /* On Windows a spawned function starts afresh, in the sandbox. */
    playlog_error error;
    if (!sandbox.text[0]) assert_ok(path_resolve(".", &sandbox, &error));
    return sandbox.text;
}

void write_file(const char *path, struct span content)
{
    playlog_error error;
    struct path parent;
    assert_ok(path_format(&parent, &error, "%s", path));
    if (path_go_up(&parent)) assert_ok(directory_create(parent.text, &error));
    assert_ok(file_replace(path, content, UNSYNCED, &error));
}

void write_text(const char *path, const char *text)
{
    write_file(path, span_of(text));
}

char *read_text(const char *path)
{
    playlog_error error;
    struct buffer text = {0};
    cr_assert_eq(file_read(path, SIZE_MAX, &text, &error), PLAYLOG_OK, "%s", error.message);
    put_byte(&text, 0);
    return text.data;
}

uint64_t next_random(uint64_t *seed)
{
    /* SplitMix64 */
    uint64_t mixed = *seed += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}
