#include "service/executor/outside.h"

#include "io/system.h"
#include "service/executor/executor.h"

/* Usernames are notes, which no snapshot holds. They are read when the first is wanted. */
static bool read_new_usernames(struct executor *executor)
{
    for (gamer_id gamer = names_count(&executor->usernames) + 1;
         gamer <= names_count(&executor->state.gamers); gamer++) {
        const struct account_event *account =
            FIND_ROW(executor_tables(executor), account, .gamer = gamer);
        struct span username =
            account ? executor_read_note(executor, account->username_note) : span_of("");
        if (!names_add(&executor->usernames, username)) return false;
    }
    return true;
}

static playlog_result look_at_usernames(struct transaction *view, void *context)
{
    struct executor *executor = context;
    executor->turn = view;
    read_new_usernames(executor);
    executor->turn = NULL;
    return PLAYLOG_OK;
}

void executor_read_usernames(struct executor *executor)
{
    playlog_error error; /* A turn reads whatever is left. */
    log_inspect(executor->log, look_at_usernames, executor, &error);
}

gamer_id find_username(void *context, struct span username)
{
    struct executor *executor = context;
    executor->has_failed |= !read_new_usernames(executor);
    for (gamer_id gamer; (gamer = names_find_any_case(&executor->usernames, username));) {
        if (FIND_ROW(executor_tables(executor), account, .gamer = gamer)) return gamer;
        names_blank(&executor->usernames, gamer);
    }
    return 0;
}

static bool record(void *context, const struct event *event)
{
    struct executor *executor = context;
    if (event->type == EVENT_note && event->note.gone)
        notes_delete(&executor->write_batch.notes, event->note.number);
    return write_batch_add(&executor->write_batch, executor->written + 1, event, NULL);
}

static gamer_id add_gamer(struct executor *executor, struct span gamertag)
{
    gamer_id gamer = names_add(&executor->write_batch.newcomers, gamertag)
                         ? names_add(&executor->state.gamers, gamertag)
                         : 0;
    executor->has_failed |= gamer == 0;
    return gamer;
}

static int64_t ask(void *context, enum question question, uint64_t number, struct span id)
{
    struct executor *executor = context;
    uint32_t limit = 0;
    switch (question) {
    case ASK_LIMIT:
        memcpy(&limit, (const char *)&executor->limits + number, sizeof limit);
        return limit;
    case ASK_ACTIVITY:
        return activity_of(&executor->liveness, executor_tables(executor), (gamer_id)number,
                           executor->now);
    case ASK_PASSWORD:
        return number == executor->proven_verifier;
    case ASK_SAME_TEXT:
        return span_equal(executor_read_note(executor, number),
                          executor->intake.private_texts[ARG_text]);
    case ASK_NEW_GAMER:
        return add_gamer(executor, executor->intake.private_texts[ARG_gamertag]);
    case ASK_TITLE_GRANTS:
    case ASK_MACHINE_GRANTS:
        return grants_count(&executor->liveness, (uint32_t)number, id);
    }
    return 0;
}

static void tell(void *context, enum tiding tiding, uint64_t number, struct span id)
{
    struct executor *executor = context;
    if (tiding == TELL_RENEW) {
        lease_renew(&executor->liveness, id, executor->now);
        return;
    }
    const struct family_event *family =
        FIND_ROW(executor_tables(executor), family, .number = executor->call.request.family);
    struct memo *heartbeat = heartbeat_note(&executor->liveness, family, executor->now);
    if (heartbeat) heartbeat->flag = number != 0;
}

static void draw(void *context, struct secret *secret)
{
    (void)context;
    uint8_t bytes[HASH_DIGITS / 2];
    random_bytes(bytes, sizeof bytes);
    hex_encode(bytes, sizeof bytes, secret->digits);
    secret->hash = hash_of_secret((struct span){secret->digits, HASH_DIGITS});
}

static struct id keep_note(void *context, uint64_t note, enum argument_name text, uint32_t piece)
{
    struct executor *executor = context;
    struct reader rest = reader_of(executor->intake.private_texts[text]);
    get_bytes(&rest, (uint64_t)piece * NOTE_SIZE_MAX);
    struct span bytes = get_bytes(&rest, rest.left < NOTE_SIZE_MAX ? rest.left : NOTE_SIZE_MAX);
    struct id hash = {{0}};
    notes_add(&executor->write_batch.notes, note, bytes, hash.digits);
    return hash;
}

static struct span read_note(void *context, uint64_t note)
{
    return executor_read_note(context, note);
}

const struct outside executor_outside = {record, ask, tell, draw, keep_note, read_note};
