#include "io/net/line/state.h"

enum {
    PROBE_PAUSE_MS_MIN = 1000,
    PROBE_PAUSE_MS_MAX = 30000,
};

bool line_is_reachable(const struct line *line)
{
    return !atomic_load(&line->greeting.is_unreachable);
}

static void set_reachable(struct line *line, bool is_reachable)
{
    if (line_is_reachable(line) == is_reachable) return;
    atomic_store(&line->greeting.is_unreachable, !is_reachable);
    news_post(line, news_new(NEWS_REACH, 0, 0));
    if (is_reachable) accounts_note_return(line);
}

static void plan_probe(struct line *line)
{
    struct greeting *greeting = &line->greeting;
    greeting->probe_at_ns =
        line_back_off(line, &greeting->probe_pause_ms, PROBE_PAUSE_MS_MIN, PROBE_PAUSE_MS_MAX);
}

void greeting_note_answer(struct line *line)
{
    /* Not after a mere hello, or a server that answers nothing else would be asked without rest. */
    line->greeting.probe_pause_ms = 0;
    set_reachable(line, true);
}

void greeting_note_outage(struct line *line)
{
    if (line_is_reachable(line)) plan_probe(line);
    line->greeting.is_current = false;
    set_reachable(line, false);
}

bool greeting_offers(const struct greeting *greeting, const char *capability)
{
    if (!greeting->capabilities) return false;
    struct span wanted = span_of(capability);
    for (const struct json *item = greeting->capabilities->first; item; item = item->next) {
        if (item->kind == JSON_STRING && span_equal(item->text, wanted)) return true;
    }
    return false;
}

static bool is_hello(const struct news *answer)
{
    int64_t version = 0;
    return answer->code == CODE_OK &&
           json_get_plain_int(json_member(answer->result, "version"), &version) && version == 1 &&
           json_is(json_member(answer->result, "capabilities"), JSON_ARRAY);
}

static void take_hello(struct line *line, struct call *call)
{
    struct greeting *greeting = &line->greeting;
    struct news *answer = call->answer;
    greeting->is_asking = false;
    if (answer->failure.result == PLAYLOG_OK && !is_hello(answer))
        error_format(&answer->failure, PLAYLOG_NETWORK,
                     "%s does not speak version 1 of the protocol: its answer to hello was %s",
                     line->configuration.endpoint,
                     answer->code == CODE_OK ? "malformed" : wire_code_words.words[answer->code]);

    if (answer->failure.result != PLAYLOG_OK) {
        if (!line_is_reachable(line) && greeting->probe_at_ns <= line->now_ns) plan_probe(line);
        greeting_note_outage(line);
        calls_fail_ungreeted(line, &answer->failure);
        return;
    }
    json_document_free(&greeting->document);
    greeting->document = answer->document;
    greeting->capabilities = json_member(answer->result, "capabilities");
    answer->document = (struct json_document){0};
    greeting->is_current = true;
    set_reachable(line, true);
}

void greeting_ask(struct line *line)
{
    if (line->greeting.is_asking) return;
    struct call *call = call_new("hello", NULL, 0, take_hello);
    if (!call) {
        playlog_error error;
        (void)fail_no_memory(&error);
        calls_fail_ungreeted(line, &error);
        return;
    }
    call->role = CALL_HELLO;
    line->greeting.is_asking = true;
    call_start(line, call);
}

void greeting_tend(struct line *line)
{
    struct greeting *greeting = &line->greeting;
    if (greeting->is_current || line->stage != LINE_OPEN) return;
    if (line_is_due(line, greeting->probe_at_ns)) greeting_ask(line);
}
