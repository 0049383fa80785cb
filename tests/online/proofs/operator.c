#include "tests/online/proofs/operator.h"

uint32_t count_recordings(void)
{
    const char *log = server_tool("log", "--type", "proof", "--json");
    uint32_t count = 0;
    for (const char *line = log; *line; line = strchr(line, '\n') + 1) {
        struct span event = {line, strcspn(line, "\n")};
        count += span_find(event, span_of("\"pending\"")) != SIZE_MAX &&
                 span_find(event, span_of("\"gone\":true")) == SIZE_MAX;
    }
    return count;
}
