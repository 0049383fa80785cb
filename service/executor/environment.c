/* What handlers get from an executor besides the stored state. */
#include "io/system.h"
#include "io/system/program/user.h"
#include "service/executor/executor.h"
#include "service/executor/name_rules.h"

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

gamer_id executor_add_gamer(struct executor *executor, struct span gamertag)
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

/* The index finds a name in any case. */
static gamer_id find_exactly(const struct names *gamers, struct span gamertag)
{
    gamer_id gamer = names_find(gamers, gamertag);
    return span_equal(names_get(gamers, gamer), gamertag) ? gamer : 0;
}

static int64_t answer_query(void *owner, enum environment_query query, uint64_t number,
                            struct span id)
{
    struct executor *executor = owner;
    const struct span *texts = executor->reader.private_texts;
    uint32_t limit = 0;
    switch (query) {
    case QUERY_LIMIT:
        memcpy(&limit, (const char *)&executor->limits + number, sizeof limit);
        return limit;
    case QUERY_ACTIVITY:
        executor->ephemeral.was_used = true;
        return activity_of(&executor->ephemeral, executor_tables(executor), (gamer_id)number,
                           executor->now);
    case QUERY_PASSWORD:
        return number != 0 && number == executor->proven_verifier; /* A lost account has none. */
    case QUERY_SAME_TEXT:
        return span_equal(executor_read_note(executor, number),
                          executor->reader.private_texts[ARG_text]);
    case QUERY_NEW_GAMER:
        return executor_add_gamer(executor, executor->reader.private_texts[ARG_gamertag]);
    case QUERY_AWARD_COUNT:
        return (int64_t)count_awards(executor);
    case QUERY_AWARD:
        return executor_award_standing(executor, executor->context.title, (gamer_id)number, id);
    case QUERY_HAS_TEXT:
        return executor_read_note(executor, number).size > 0;
    case QUERY_NAME_HOLDER:
        return find_exactly(&executor->state.gamers, texts[ARG_gamertag]);
    case QUERY_SAME_NAME:
        return span_equal_ignoring_case(names_get(&executor->state.gamers, (gamer_id)number),
                                        texts[ARG_gamertag]);
    case QUERY_BROKEN_RULE:
        return find_broken_rule(executor, texts[number]);
    case QUERY_SAME_RULE:
        return find_same_rule(executor, texts[ARG_name]);
    case QUERY_TITLE_GRANTS:
    case QUERY_MACHINE_GRANTS:
        return grants_count(&executor->ephemeral, (uint32_t)number, id);
    }
    return 0;
}

static void extend_lease(void *owner, struct span id)
{
    struct executor *executor = owner;
    executor->ephemeral.was_used = true;
    lease_renew(&executor->ephemeral, id, executor->now);
}

static void note_voice(void *owner, bool has_voice)
{
    struct executor *executor = owner;
    const struct family_event *family =
        FIND_ROW(executor_tables(executor), family, .number = executor->context.event.family);
    executor->ephemeral.was_used = true;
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

static void draw_random_code(void *owner, uint32_t size, struct secret *code)
{
    const struct executor *executor = owner;
    code_draw(&executor->reader.pepper, size, code);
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

static void seal(void *owner, struct span result, struct buffer *sealed)
{
    const struct executor *executor = owner;
    if (executor->result_key) put_sealed(sealed, executor->result_key, result);
}

const struct rule_environment executor_environment = {
    record,       answer_query, draw_random_secret, store_note, read_note,
    extend_lease, note_voice,   draw_random_code,   seal};
