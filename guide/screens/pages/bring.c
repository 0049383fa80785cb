#include "guide/screens/pages/bring.h"

/* These rows come after the profiles. */
enum {
    ROW_LEAVE,
    ROW_DECLINE,
};

struct bringable bring_profiles(struct owner owner)
{
    return view_bringable(owner.viewer->stored, owner.seat->gamer);
}

static bool is_asking(struct owner owner)
{
    return owner.system->is_direct && !owner.system->has_brought;
}

enum phrase bring_label(struct owner owner, uint32_t past_profiles)
{
    if (past_profiles == ROW_DECLINE) return PHRASE_dont_ask_again;
    if (is_asking(owner)) return PHRASE_not_now;
    return owner.system->has_brought ? PHRASE_done : PHRASE_back;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    return bring_profiles(owner).count + (is_asking(owner) ? 2 : 1);
}

static bool has_content(struct owner owner, enum page_id page)
{
    (void)page;
    return bring_profiles(owner).count > 0;
}

/* A profile's key is its gamer, and the other rows have keys that no gamer can have. */
static uint64_t key_of_row(struct owner owner, enum page_id page, uint32_t row)
{
    (void)page;
    struct bringable list = bring_profiles(owner);
    return row < list.count ? list.profiles[row] : UINT64_MAX - (row - list.count);
}

/* Once a profile has gone from the list, the focus must not land on someone else's. */
static uint32_t row_of_key(struct owner owner, const struct page_place *place)
{
    struct bringable list = bring_profiles(owner);
    for (uint32_t row = 0; row < list.count; row++) {
        if (list.profiles[row] == place->focus_key) return row;
    }
    return list.count + (place->focus_key == UINT64_MAX - ROW_DECLINE ? ROW_DECLINE : ROW_LEAVE);
}

static bool act(struct action_context *context, struct owner owner)
{
    struct system_guide *system = &context->screen->system;
    struct bringable list = bring_profiles(owner);
    uint32_t row = system->place.list.focus;
    enum guide_action meaning = context->action->action;
    if (meaning == ACTION_ACCEPT) {
        meaning = row == list.count + ROW_DECLINE ? ACTION_DECLINE : ACTION_BACK;
        if (row < list.count) meaning = ACTION_PICK_PROFILE;
        context->reaction.meaning = meaning;
    }
    if (meaning == ACTION_PICK_PROFILE) {
        system->has_brought = true;
        context->reaction.effect =
            (struct effect){EFFECT_BRING, .source = row < list.count ? list.profiles[row] : 0};
        context->reaction.sound = SOUND_ACCEPT;
    } else if (meaning == ACTION_BACK || meaning == ACTION_DECLINE) {
        if (meaning == ACTION_DECLINE) context->reaction.effect.kind = EFFECT_DECLINE_BRINGING;
        system_go_back(context);
    } else if (meaning == ACTION_WITHDRAW) {
        context->screen->kind = SCREEN_NONE;
    } else {
        return false;
    }
    return true;
}

const struct page_rules bring_rules = {count_rows, has_content, .act = act,
                                       .key_of_row = key_of_row, .row_of_key = row_of_key};

/* An offer waits until the server has shown that it can take the progress. */
uint32_t bring_due_player(const struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = player_seat(session, player);
        if ((session->guide->offers_due >> player & 1) && seat &&
            can_send_brought(&session->stored, seat->gamer))
            return player;
    }
    return PLAYLOG_PLAYERS_MAX;
}

/* The action's target is the player. The focus starts where no stray key can consent or decline. */
void bring_open_prompt(struct action_context *context)
{
    uint32_t player = context->action->target;
    if (player >= PLAYLOG_PLAYERS_MAX ||
        !seat_is_account(player_seat(context->viewer.session, player)))
        return;
    struct screen *screen = context->screen;
    system_open_directly(context, player, PAGE_BRING, (struct selection){{0}, {0}}, 0);
    screen->system.place.focus_key = UINT64_MAX - ROW_LEAVE;
    system_keep_focus(screen, &context->viewer);
    context->reaction.sound = SOUND_NOTICE;
}

static bool is_worth_offering(const struct session *session, const struct seat *seat)
{
    const struct state *stored = &session->stored;
    return seat_is_account(seat) && !(session->guide->hidden & hiding_bit(PHRASE_bring_progress)) &&
           !bringings_has_answered(&stored->bringings, seat->gamer) &&
           view_bringable(stored, seat->gamer).count > 0;
}

void bring_follow(struct session *session, const struct event *event)
{
    struct guide *guide = session->guide;
    if (event->type == EVENT_sign_in) guide->offers_due |= UINT32_C(1) << event->sign_in.player;
    if (event->type == EVENT_guide_action && guide->screen.kind == SCREEN_SYSTEM &&
        event->guide_action.action == ACTION_WITHDRAW)
        guide->offers_due |= UINT32_C(1) << guide->screen.player;
    if (event->type == EVENT_guide_action && event->guide_action.action == ACTION_PROMPT_BRING)
        guide->offers_due &= ~(UINT32_C(1) << event->guide_action.target % PLAYLOG_PLAYERS_MAX);
    if (event->type != EVENT_sign_in && event->type != EVENT_delivery) return;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if ((guide->offers_due >> player & 1) &&
            !is_worth_offering(session, player_seat(session, player)))
            guide->offers_due &= ~(UINT32_C(1) << player);
    }
}
