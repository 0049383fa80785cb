/* What handlers get from an executor besides the stored state. */
#include "io/system.h"
#include "io/system/program/user.h"
#include "service/executor/executor.h"

#include <stdio.h>

/* An account whose username a salvage has lost goes by "lost-" and its gamertag. */
struct span read_username(void *owner, const struct account_event *account)
{
    struct executor *executor = owner;
    struct span username = executor_read_note(executor, account->username_note);
    if (username.size > 0) return username;
    (void)snprintf(executor->lost_username, sizeof executor->lost_username, "lost-%.*s",
                   SPAN_PRINT(names_get(&executor->state.gamers, account->gamer)));
    return span_of(executor->lost_username);
}

/* Usernames are notes, which no snapshot holds, so they are read when one is first needed. */
static bool read_new_usernames(struct executor *executor)
{
    for (gamer_id gamer = names_count(&executor->usernames) + 1;
         gamer <= names_count(&executor->state.gamers); gamer++) {
        const struct account_event *account =
            FIND_ROW(executor_tables(executor), account, .gamer = gamer);
        if (account ? !names_add(&executor->usernames, read_username(executor, account))
                    : !names_add(&executor->usernames, span_of("")))
            return false;
    }
    return true;
}

static playlog_result inspect_usernames(struct transaction *view, void *owner)
{
    struct executor *executor = owner;
    executor->transaction = view;
    read_new_usernames(executor);
    executor->transaction = NULL;
    return PLAYLOG_OK;
}

void executor_read_usernames(struct executor *executor)
{
    playlog_error error; /* After a failure, a transaction reads whatever is left. */
    if (!executor->index) log_inspect(executor->log, inspect_usernames, executor, &error);
}

gamer_id find_username(void *owner, struct span username)
{
    struct executor *executor = owner;
    if (executor->index) return state_index_find_username(executor->index, username);
    executor->has_failed |= !read_new_usernames(executor);
    for (gamer_id gamer; (gamer = names_find_any_case(&executor->usernames, username));) {
        if (FIND_ROW(executor_tables(executor), account, .gamer = gamer)) return gamer;
        names_blank(&executor->usernames, gamer);
    }
    return 0;
}

static bool starts_with(struct span name, struct span prefix)
{
    return name.size >= prefix.size &&
           span_equal_ignoring_case((struct span){name.data, prefix.size}, prefix);
}

void executor_search_names(struct executor *executor, struct span prefix, gamer_visitor *visit,
                           void *context)
{
    if (executor->index) {
        state_index_search(executor->index, prefix, visit, context);
        return;
    }
    const struct state *state = &executor->state;
    for (gamer_id gamer = 1; gamer <= names_count(&state->gamers); gamer++) {
        const struct account_event *account =
            FIND_ROW(executor_tables(executor), account, .gamer = gamer);
        bool is_match =
            starts_with(names_get(&state->gamers, gamer), prefix) ||
            (account && starts_with(executor_read_note(executor, account->username_note), prefix));
        if (is_match && !visit(context, gamer)) return;
    }
}

const char *operator_of_process(void)
{
    const char *const names[] = {environment_get("PLAYLOG_OPERATOR"), environment_get("SUDO_USER"),
                                 user_login_name()};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct span name = span_of(names[i]);
        if (name.size > 0 && name.size <= PROTOCOL_IDENTIFIER_SIZE_MAX && span_is_utf8(name))
            return names[i];
    }
    return "unknown";
}

static bool record(void *owner, const struct event *event)
{
    struct executor *executor = owner;
    if (event->type == EVENT_note && event->note.gone)
        notes_delete(&executor->write_batch.notes, event->note.number);
    return write_batch_add(&executor->write_batch, executor->written + 1, event, NULL);
}

static gamer_id add_gamer(struct executor *executor, struct span gamertag)
{
    gamer_id gamer = names_add(&executor->write_batch.new_gamertags, gamertag)
                         ? names_add(&executor->state.gamers, gamertag)
                         : 0;
    executor->has_failed |= gamer == 0;
    return gamer;
}

enum award_standing executor_award_standing(struct executor *executor, uint32_t title,
                                            gamer_id gamer, struct span key)
{
    if (executor->index) return state_index_award(executor->index, title, gamer, key);
    const struct awards *awards = &service_title(executor->state.service, title)->awards;
    const struct award *award = awards_find(awards, gamer, key);
    if (!award) return AWARD_ABSENT;
    return award->is_revoked ? AWARD_REVOKED : AWARD_HELD;
}

static uint64_t count_awards(const struct executor *executor)
{
    if (executor->index) return state_index_count_awards(executor->index);
    const struct service *service = executor->state.service;
    uint64_t count = 0;
    for (uint32_t title = 0; title < service->titles.count; title++) {
        const struct awards *awards = &service->titles.items[title].awards;
        for (uint32_t i = 0; i < awards->all.count; i++)
            count += !awards->all.items[i].is_revoked;
    }
    return count;
}

static int64_t answer_query(void *owner, enum environment_query query, uint64_t number,
                            struct span id)
{
    struct executor *executor = owner;
    uint32_t limit = 0;
    switch (query) {
    case QUERY_LIMIT:
        memcpy(&limit, (const char *)&executor->limits + number, sizeof limit);
        return limit;
    case QUERY_ACTIVITY:
        return activity_of(&executor->ephemeral, executor_tables(executor), (gamer_id)number,
                           executor->now);
    case QUERY_PASSWORD:
        return number != 0 && number == executor->proven_verifier; /* A lost account has none. */
    case QUERY_SAME_TEXT:
        return span_equal(executor_read_note(executor, number),
                          executor->reader.private_texts[ARG_text]);
    case QUERY_NEW_GAMER:
        return add_gamer(executor, executor->reader.private_texts[ARG_gamertag]);
    case QUERY_AWARD_COUNT:
        return (int64_t)count_awards(executor);
    case QUERY_AWARD:
        return executor_award_standing(executor, executor->context.title, (gamer_id)number, id);
    case QUERY_TITLE_GRANTS:
    case QUERY_MACHINE_GRANTS:
        return grants_count(&executor->ephemeral, (uint32_t)number, id);
    }
    return 0;
}

static void extend_lease(void *owner, struct span id)
{
    struct executor *executor = owner;
    lease_renew(&executor->ephemeral, id, executor->now);
}

static void note_voice(void *owner, bool has_voice)
{
    struct executor *executor = owner;
    const struct family_event *family =
        FIND_ROW(executor_tables(executor), family, .number = executor->context.event.family);
    struct ttl_entry *heartbeat = record_heartbeat(&executor->ephemeral, family, executor->now);
    if (heartbeat) heartbeat->has_voice = has_voice;
}

static void draw_random_secret(void *owner, struct secret *secret)
{
    (void)owner;
    uint8_t bytes[PROTOCOL_SECRET_DIGITS / 2];
    random_bytes(bytes, sizeof bytes);
    hex_encode(bytes, sizeof bytes, secret->digits);
    secret->hash = hash_of_secret((struct span){secret->digits, PROTOCOL_SECRET_DIGITS});
}

static struct id store_note(void *owner, uint64_t note, enum argument_name text, uint32_t piece)
{
    struct executor *executor = owner;
    struct reader rest = reader_of(executor->reader.private_texts[text]);
    get_bytes(&rest, (uint64_t)piece * NOTE_SIZE_MAX);
    struct span bytes = get_bytes(&rest, rest.left < NOTE_SIZE_MAX ? rest.left : NOTE_SIZE_MAX);
    struct id hash = {{0}};
    notes_add(&executor->write_batch.notes, note, bytes, hash.digits);
    return hash;
}

static struct span read_note(void *owner, uint64_t note)
{
    return executor_read_note(owner, note);
}

const struct rule_environment executor_environment = {
    record, answer_query, draw_random_secret, store_note, read_note, extend_lease, note_voice};
