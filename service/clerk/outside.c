#include "service/clerk/outside.h"

#include "io/system.h"
#include "service/clerk/clerk.h"

/* Usernames are notes, which no snapshot holds. They are read when the first is wanted. */
static bool read_new_usernames(struct clerk *clerk)
{
    for (gamer_id gamer = names_count(&clerk->usernames) + 1;
         gamer <= names_count(&clerk->state.gamers); gamer++) {
        const struct account_event *account =
            FIND_ROW(clerk_tables(clerk), account, .gamer = gamer);
        struct span username =
            account ? clerk_read_note(clerk, account->username_note) : span_of("");
        if (!names_add(&clerk->usernames, username)) return false;
    }
    return true;
}

static playlog_result look_at_usernames(struct transaction *view, void *context)
{
    struct clerk *clerk = context;
    clerk->turn = view;
    read_new_usernames(clerk);
    clerk->turn = NULL;
    return PLAYLOG_OK;
}

void clerk_read_usernames(struct clerk *clerk)
{
    playlog_error error; /* A turn reads whatever is left. */
    log_look(clerk->log, look_at_usernames, clerk, &error);
}

gamer_id find_username(void *context, struct span username)
{
    struct clerk *clerk = context;
    clerk->has_failed |= !read_new_usernames(clerk);
    for (gamer_id gamer; (gamer = names_find_any_case(&clerk->usernames, username));) {
        if (FIND_ROW(clerk_tables(clerk), account, .gamer = gamer)) return gamer;
        names_blank(&clerk->usernames, gamer);
    }
    return 0;
}

static bool record(void *context, const struct event *event)
{
    struct clerk *clerk = context;
    if (event->type == EVENT_note && event->note.gone)
        notes_delete(&clerk->draft.notes, event->note.number);
    return draft_add(&clerk->draft, clerk->written + 1, event, NULL);
}

static gamer_id add_gamer(struct clerk *clerk, struct span gamertag)
{
    gamer_id gamer = names_add(&clerk->draft.newcomers, gamertag)
                         ? names_add(&clerk->state.gamers, gamertag)
                         : 0;
    clerk->has_failed |= gamer == 0;
    return gamer;
}

static int64_t ask(void *context, enum question question, uint64_t number, struct span id)
{
    struct clerk *clerk = context;
    uint32_t limit = 0;
    switch (question) {
    case ASK_LIMIT:
        memcpy(&limit, (const char *)&clerk->limits + number, sizeof limit);
        return limit;
    case ASK_ACTIVITY:
        return activity_of(&clerk->liveness, clerk_tables(clerk), (gamer_id)number, clerk->now);
    case ASK_PASSWORD:
        return number == clerk->proven_verifier;
    case ASK_SAME_TEXT:
        return span_equal(clerk_read_note(clerk, number), clerk->intake.private_texts[ARG_text]);
    case ASK_NEW_GAMER:
        return add_gamer(clerk, clerk->intake.private_texts[ARG_gamertag]);
    case ASK_TITLE_GRANTS:
    case ASK_MACHINE_GRANTS:
        return grants_count(&clerk->liveness, (uint32_t)number, id);
    }
    return 0;
}

static void tell(void *context, enum tiding tiding, uint64_t number, struct span id)
{
    struct clerk *clerk = context;
    if (tiding == TELL_RENEW) {
        lease_renew(&clerk->liveness, id, clerk->now);
        return;
    }
    const struct family_event *family =
        FIND_ROW(clerk_tables(clerk), family, .number = clerk->call.request.family);
    struct memo *heartbeat = heartbeat_note(&clerk->liveness, family, clerk->now);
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
    struct clerk *clerk = context;
    struct reader rest = reader_of(clerk->intake.private_texts[text]);
    get_bytes(&rest, (uint64_t)piece * NOTE_SIZE_MAX);
    struct span bytes = get_bytes(&rest, rest.left < NOTE_SIZE_MAX ? rest.left : NOTE_SIZE_MAX);
    struct id hash = {{0}};
    notes_add(&clerk->draft.notes, note, bytes, hash.digits);
    return hash;
}

static struct span read_note(void *context, uint64_t note)
{
    return clerk_read_note(context, note);
}

const struct outside clerk_outside = {record, ask, tell, draw, keep_note, read_note};
