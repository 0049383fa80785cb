#include "replay/reports/trial.h"

#include "engine/text/text.h"
#include "io/system.h"
#include "io/system/handle.h"
#include "replay/cli/invocation.h"

#define DIFFERENCE_NOTE "playlog: the replay differs"
#define END_NOTE "playlog: the recording has ended"

static void put_word(struct buffer *out, const char *word, const char *bundle)
{
    for (const char *slot; (slot = strstr(word, "{}")); word = slot + 2) {
        put_bytes(out, word, (size_t)(slot - word));
        put_text(out, bundle);
    }
    put_bytes(out, word, strlen(word) + 1);
}

static int run(const char *const *command, const char *bundle, const char *errors,
               uint32_t timeout_seconds, struct child_end *end)
{
    struct buffer text = {0};
    size_t count = 0;
    for (; command[count]; count++)
        put_word(&text, command[count], bundle);
    int failure =
        text.failed || count == 0 || !environment_set("PLAYLOG_REPLAY", bundle) ? ENOMEM : 0;
    const char *words[ARGUMENTS_MAX + 1] = {text.data};
    for (size_t i = 1; i < count && !failure; i++)
        words[i] = words[i - 1] + strlen(words[i - 1]) + 1;
    if (!failure) failure = child_run(words, errors, timeout_seconds, end);
    buffer_free(&text);
    return failure;
}

static int put_part(struct buffer *text, file_handle file, uint64_t offset, size_t size)
{
    if (size == 0) return 0;
    if (!buffer_reserve(text, size)) return ENOMEM;
    size_t got = 0;
    int failure = handle_read_at(file, offset, text->data + text->size, size, &got);
    text->size += got;
    return failure;
}

playlog_result read_errors(const char *errors, struct buffer *text, playlog_error *error)
{
    enum {
        PART_SIZE_MAX = 8 << 20
    };
    file_handle file;
    int failure = handle_open(errors, OPEN_TO_READ, &file);
    if (failure) return fail_system(error, failure, "read", errors);
    uint64_t size = file_status(errors).size;
    size_t start_size = size < PART_SIZE_MAX ? (size_t)size : PART_SIZE_MAX;
    size_t end_size =
        size - start_size < PART_SIZE_MAX ? (size_t)(size - start_size) : PART_SIZE_MAX;
    failure = put_part(text, file, 0, start_size);
    if (!failure) failure = put_part(text, file, size - end_size, end_size);
    handle_close(file);
    return failure ? fail_system(error, failure, "read", errors) : PLAYLOG_OK;
}

playlog_result run_trial(const char *const *command, const char *bundle, const char *errors,
                         uint32_t timeout_seconds, struct trial_outcome *outcome,
                         playlog_error *error)
{
    *outcome = (struct trial_outcome){0};
    int failure = run(command, bundle, errors, timeout_seconds, &outcome->end);
    if (failure) return fail_system(error, failure, "run", command[0]);

    struct buffer text = {0};
    playlog_result result = read_errors(errors, &text, error);
    outcome->has_differed = span_find(buffer_span(&text), span_of(DIFFERENCE_NOTE)) != SIZE_MAX;
    outcome->has_ended = span_find(buffer_span(&text), span_of(END_NOTE)) != SIZE_MAX;
    buffer_free(&text);
    return result;
}
