#include "io/files/remarks.h"

#include "io/json/writer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    REMARKS_MAX = 100, /* Nobody reads more, and a file could cause millions. */
    NAMED_SUBJECTS_MAX = 3
};

void remarks_add(struct remarks *remarks, struct span subject, const char *format, ...)
{
    char message[PLAYLOG_MESSAGE_SIZE + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    struct span text = span_truncate(span_of(message), PLAYLOG_MESSAGE_SIZE - 1);
    if (remarks_count(remarks) >= REMARKS_MAX && !names_find(&remarks->texts, text))
        text = span_of("there is more of this kind");
    uint32_t number =
        array_reserve(&remarks->subjects, 1) ? names_intern(&remarks->texts, text) : 0;
    if (number == 0) {
        remarks->failed = true;
        return;
    }
    if (number > remarks_count(remarks)) array_push(&remarks->subjects, (struct buffer){0});
    struct buffer *subjects = &remarks->subjects.items[number - 1];
    if (subject.size > 0) put_span(subjects, subject);
    remarks->failed |= subjects->failed;
}

void remarks_free(struct remarks *remarks)
{
    for (uint32_t i = 0; i < remarks_count(remarks); i++)
        buffer_free(&remarks->subjects.items[i]);
    free(remarks->subjects.items);
    names_free(&remarks->texts);
    *remarks = (struct remarks){0};
}

playlog_error remarks_get(const struct remarks *remarks, uint32_t index, playlog_result result)
{
    playlog_error remark;
    error_format(&remark, result, "%s", names_item(&remarks->texts, index).data);
    struct reader subjects = reader_of(buffer_span(&remarks->subjects.items[index]));
    uint32_t count = 0;
    for (; subjects.left > 0; count++) {
        struct span subject = get_span(&subjects);
        if (count < NAMED_SUBJECTS_MAX)
            error_format(&remark, result, "%s%s%s", remark.message, count == 0 ? " (" : ", ",
                         json_quote(subject).text);
    }
    if (count > NAMED_SUBJECTS_MAX)
        error_format(&remark, result, "%s and %" PRIu32 " more", remark.message,
                     count - NAMED_SUBJECTS_MAX);
    if (count > 0) error_format(&remark, result, "%s)", remark.message);
    return remark;
}
