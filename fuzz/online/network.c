#include "fuzz/online/network.h"

#include "io/net/line.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct network network;

struct signed_in {
    char token[HASH_DIGITS + 1];
};

struct line {
    struct news *first;
    struct news **end;
    bool is_reachable;
};

struct parcel {
    struct line *line; /* NULL once that is closed: the request may still arrive. */
    uint64_t tag;
    bool is_sign_in;
    uint32_t player;
    struct buffer body;
};

static ARRAY(struct parcel) parcels;
static ARRAY(struct signed_in) accounts;
static ARRAY(struct line *) lines;
static _Thread_local int64_t skipped_ns;

void network_pass(int64_t ns)
{
    skipped_ns += ns;
}

static void give(struct line *line, struct news news)
{
    *line->end = must_allocate(1, sizeof news);
    **line->end = news;
    line->end = &(*line->end)->next;
}

static void set_reachable(struct line *line, bool is_reachable)
{
    if (line->is_reachable != is_reachable) give(line, (struct news){.kind = NEWS_REACH});
    line->is_reachable = is_reachable;
}

static struct buffer serve(struct span body)
{
    struct errand errand = {0};
    put_bytes(&errand.body, body.data, body.size);
    box_serve(&network.box, &errand, NULL, NULL);
    struct buffer answer = errand.answer;
    errand.answer = (struct buffer){0};
    errand_free(&errand);
    network.requests++;
    return answer;
}

static void copy_member(const struct json *object, const char *name, char *to, size_t size)
{
    (void)snprintf(to, size, "%s", json_member(object, name)->text.data);
}

static void take_credentials(struct news *news)
{
    struct signed_in account;
    const struct json *identity = json_member(news->result, "identity");
    copy_member(news->result, "token", account.token, sizeof account.token);
    copy_member(identity, "userId", news->user_id, sizeof news->user_id);
    copy_member(identity, "gamertag", news->gamertag, sizeof news->gamertag);
    must_append(&accounts, account);
    news->kind = NEWS_SIGNED_IN;
    news->account = accounts.count;
}

static bool befalls(uint64_t *count, uint32_t odds)
{
    bool does = network.is_faulty && one_in(&network.dice, odds);
    *count += does;
    return does;
}

/* A member of the result, at any depth, gets a value of the wrong type. */
static void garble(struct news *news)
{
    struct json_document *document = &news->document;
    uint32_t first = (uint32_t)(news->result - document->values.items) + 1;
    if (first == document->values.count) return;
    struct json *value =
        &document->values.items[first + roll_below(&network.dice, document->values.count - first)];
    *value = (struct json){JSON_BOOL, .name = value->name, .text = span_of("false"),
                           .next = value->next};
}

static void answer(const struct parcel *parcel, struct span envelope)
{
    struct news news = {.tag = parcel->tag, .player = parcel->player};
    if (envelope.size == 0) {
        error_format(&news.failure, PLAYLOG_NETWORK, "no answer came");
    } else {
        if (json_parse(envelope, "answer", (struct json_options){0}, &news.document,
                       &news.failure) != PLAYLOG_OK)
            give_up(news.failure.message);
        news.code = (enum wire_code)vocabulary_find(&wire_code_words,
                                                    json_member(news.document.root, "error")->text);
        news.result = json_member(news.document.root, "result");
        if (parcel->is_sign_in && news.code == CODE_OK) take_credentials(&news);
        if (befalls(&network.garbled, 12)) garble(&news);
    }
    set_reachable(parcel->line, envelope.size > 0);
    give(parcel->line, news);
}

static void deliver(struct parcel parcel)
{
    struct buffer envelope = {0};
    if (!network.is_down && !befalls(&network.lost_requests, 15))
        envelope = serve(buffer_span(&parcel.body));
    if (envelope.size > 0 && befalls(&network.server_crashes, 60) &&
        box_restart(&network.box, true) != PLAYLOG_OK)
        give_up(network.box.error.message);
    if (befalls(&network.lost_replies, 10)) envelope.size = 0;
    if (parcel.line) answer(&parcel, buffer_span(&envelope));
    buffer_free(&envelope);

    /* Its twin may come at any later time, and nobody hears the answer. */
    parcel.line = NULL;
    if (befalls(&network.doubled, 10))
        must_append(&parcels, parcel);
    else
        buffer_free(&parcel.body);
}

uint32_t network_step(void)
{
    for (uint32_t left = parcels.count, place = 0; left > 0; left--) {
        if (befalls(&network.delayed, 3)) {
            place++;
            continue;
        }
        struct parcel parcel = parcels.items[place];
        memmove(&parcels.items[place], &parcels.items[place + 1],
                (--parcels.count - place) * sizeof parcel);
        deliver(parcel);
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        if (!network.is_down && one_in(&network.dice, 2)) set_reachable(lines.items[i], true);
    }
    return parcels.count;
}

/* Leaves the arguments' object open. */
static struct json_writer begin_request(struct parcel *parcel, const char *operation,
                                        struct span id, line_account account)
{
    static uint64_t last_id;
    char fresh[32];
    (void)snprintf(fresh, sizeof fresh, "fresh-%" PRIu64, ++last_id);
    struct json_writer json = json_writer_of(&parcel->body, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), 1);
    json_put_string(json_key(&json, "id"), id.size > 0 ? id : span_of(fresh));
    json_put_text(json_key(&json, "game"), SIMULATED_TITLE);
    json_put_text(json_key(&json, "op"), operation);
    if (account) json_put_text(json_key(&json, "token"), accounts.items[account - 1].token);
    json_begin_object(json_key(&json, "args"));
    return json;
}

static bool end_request(struct parcel *parcel, struct json_writer *json)
{
    json_end_object(json);
    json_end_object(json);
    must_append(&parcels, *parcel);
    return true;
}

/* The linker sends each of the engine's calls of NAME to __wrap_NAME. */
#define WRAPPER(name) __typeof__(name) __wrap_##name
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int64_t __real_clock_steady_ns(void);
WRAPPER(clock_steady_ns);
WRAPPER(line_open);
WRAPPER(line_close);
WRAPPER(line_sign_in);
WRAPPER(line_sign_out);
WRAPPER(line_send);
WRAPPER(line_relay_close);
WRAPPER(line_has_news);
WRAPPER(line_take);
WRAPPER(news_free);
WRAPPER(line_wait);
WRAPPER(line_is_reachable);
WRAPPER(line_has_event_channel);

int64_t __wrap_clock_steady_ns(void)
{
    return __real_clock_steady_ns() + skipped_ns;
}

playlog_result __wrap_line_open(const struct configuration *configuration, struct line **line,
                                playlog_error *error)
{
    (void)configuration;
    (void)error;
    *line = must_allocate(1, sizeof **line);
    **line = (struct line){.end = &(*line)->first, .is_reachable = true};
    must_append(&lines, *line);
    return PLAYLOG_OK;
}

void __wrap_line_close(struct line *line)
{
    for (uint32_t i = 0; i < parcels.count; i++) {
        if (parcels.items[i].line == line) parcels.items[i].line = NULL;
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        if (lines.items[i] == line) lines.items[i] = lines.items[--lines.count];
    }
    while (line->first)
        __wrap_news_free(__wrap_line_take(line));
    free(line);
}

bool __wrap_line_sign_in(struct line *line, uint64_t tag, uint32_t player, struct span username,
                         struct span password)
{
    struct parcel parcel = {line, tag, true, .player = player};
    struct json_writer json = begin_request(&parcel, "auth.login", span_of(""), 0);
    json_put_string(json_key(&json, "username"), username);
    json_put_string(json_key(&json, "password"), password);
    return end_request(&parcel, &json);
}

void __wrap_line_sign_out(struct line *line, line_account account, bool forgets)
{
    (void)line;
    if (!forgets) return;
    struct parcel parcel = {0};
    struct json_writer json = begin_request(&parcel, "auth.logout", span_of(""), account);
    end_request(&parcel, &json);
}

bool __wrap_line_send(struct line *line, const struct line_request *request)
{
    struct parcel parcel = {line, .tag = request->tag};
    struct json_document arguments;
    if (wire_parse(request->arguments, &arguments) != CODE_OK)
        give_up("the engine has written bad arguments");
    struct json_writer json =
        begin_request(&parcel, request->operation, request->id, request->account);
    for (const struct json *member = arguments.root->first; member; member = member->next)
        json_put_value(json_key_span(&json, member->name), member);
    json_document_free(&arguments);
    if (request->participants[0]) {
        json_begin_array(json_key(&json, "participants"));
        for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX && request->participants[i]; i++)
            json_put_text(&json, accounts.items[request->participants[i] - 1].token);
        json_end_array(&json);
    }
    return end_request(&parcel, &json);
}

void __wrap_line_relay_close(struct line *line)
{
    (void)line;
}

bool __wrap_line_has_news(const struct line *line)
{
    return line->first != NULL;
}

struct news *__wrap_line_take(struct line *line)
{
    struct news *news = line->first;
    if (news) line->first = news->next;
    if (!line->first) line->end = &line->first;
    return news;
}

void __wrap_news_free(struct news *news)
{
    json_document_free(&news->document);
    free(news);
}

void __wrap_line_wait(struct line *line, int64_t timeout_ns)
{
    network_step();
    if (!line->first) network_pass(10 * timeout_ns);
}

bool __wrap_line_is_reachable(const struct line *line)
{
    return line->is_reachable;
}

bool __wrap_line_has_event_channel(const struct line *line, line_account account)
{
    (void)line;
    (void)account;
    return false;
}
/* NOLINTEND(bugprone-reserved-identifier) */
