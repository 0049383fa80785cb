#include "tests/bench/harness/scratch.h"

#include "io/file.h"
#include "tests/bench/harness/trial.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static struct path root;
static struct path own; /* the current row's directory */

static void enter(const struct path *directory)
{
    if (chdir(directory->text) != 0) die("cannot enter %s: %s", directory->text, strerror(errno));
}

static void keep_only_the_search_path(void)
{
    const char *inherited = environment_get("PATH");
    char *search_path = strdup(inherited ? inherited : "/usr/bin:/bin");
    if (!search_path || clearenv() != 0 || setenv("PATH", search_path, 1) != 0 ||
        setenv("HOME", root.text, 1) != 0 || setenv("TMPDIR", root.text, 1) != 0)
        die("cannot set up the environment");
    free(search_path);
}

void scratch_create(const char *parent)
{
    struct path made;
    MUST(path_format(&made, &failure, "%s/bench-XXXXXX", parent));
    if (!mkdtemp(made.text)) die("cannot create a directory in %s: %s", parent, strerror(errno));
    MUST(path_resolve(made.text, &root, &failure));
    MUST(path_format(&own, &failure, "%s/row", root.text));
    keep_only_the_search_path();
}

void scratch_remove(void)
{
    directory_remove_tree(root.text);
}

void scratch_enter_empty(void)
{
    directory_remove_tree(own.text);
    MUST(directory_create(own.text, &failure));
    enter(&own);
}

void scratch_enter_shared(const char *kind, const struct work *work,
                          void (*build)(const struct work *work))
{
    struct path shared;
    MUST(path_format(&shared, &failure, "%s/%s-%d-%" PRIu32 "-%" PRIu32 "-%" PRIu32, root.text,
                     kind, (int)work->shape, work->gamers, work->boards, work->count));
    if (file_status(shared.text).kind == FILE_MISSING) {
        scratch_enter_empty();
        build(work);
        if (rename(own.text, shared.text) != 0)
            die("cannot create %s: %s", shared.text, strerror(errno));
    }
    enter(&shared);
}

FILE *text_create(const char *path)
{
    struct path parent;
    MUST(path_format(&parent, &failure, "%s", path));
    MUST(directory_create(dirname(parent.text), &failure));
    FILE *file = fopen(path, "w");
    if (!file) die("cannot create %s: %s", path, strerror(errno));
    return file;
}

void text_print(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vfprintf(file, format, arguments);
    va_end(arguments);
    if (size < 0) die("cannot write: %s", strerror(errno));
}

void text_close(FILE *file)
{
    /* Otherwise the first commit that is timed could end up flushing this. */
    if (fflush(file) != 0 || fsync(fileno(file)) != 0 || fclose(file) != 0)
        die("cannot write: %s", strerror(errno));
}
