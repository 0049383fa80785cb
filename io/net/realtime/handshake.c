#include "io/net/realtime/handshake.h"

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

/* `opening` is a line break, a field's name and its colon. Empty if there is no such field. */
static struct span find_field(struct span head, struct span opening)
{
    for (size_t at = 0; at + opening.size <= head.size; at++) {
        if (!span_equal_ignoring_case((struct span){head.data + at, opening.size}, opening))
            continue;
        size_t start = at + opening.size;
        while (start < head.size && is_blank(head.data[start]))
            start++;
        size_t end = start;
        while (end < head.size && head.data[end] != '\r' && !is_blank(head.data[end]))
            end++;
        return (struct span){head.data + start, end - start};
    }
    return span_of("");
}

bool handshake_is_accepted(struct span head)
{
    return span_find(head, span_of("HTTP/1.1 101 ")) == 0 &&
           span_equal(find_field(head, span_of("\r\nSec-WebSocket-Accept:")),
                      span_of(HANDSHAKE_PROOF));
}
