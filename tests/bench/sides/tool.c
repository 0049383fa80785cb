#include "tests/bench/sides/tool.h"

#include "io/file.h"
#include "io/json/reader.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/trial.h"

const char tool_path[] = BUILD_ROOT "/replay/playlog";

struct usage run_tool(const char *const *arguments)
{
    file_remove(OUTPUT);
    int64_t start_ns = clock_steady_ns();
    struct ending ending = process_wait(process_start(arguments, OUTPUT));
    if (!ending.succeeded) die("playlog %s failed", arguments[1]);
    return (struct usage){ns_since(start_ns), (double)ending.peak_bytes};
}

uint64_t output_count(const char *member)
{
    struct json_document document;
    MUST(json_read_file(OUTPUT, (struct json_options){0}, &document, &failure));
    const struct json *value = json_member(document.root, member);
    uint64_t count = 0;
    bool flag = false;
    if (json_is(value, JSON_ARRAY))
        count = json_count(value);
    else if (json_get_bool(value, &flag))
        count = flag;
    else if (!json_get_plain_uint(value, &count))
        die("the tool's output has no \"%s\"", member);
    json_document_free(&document);
    return count;
}
